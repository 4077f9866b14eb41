"""The failures that a visitor may cause. Their messages are plain text, written to be shown as they are."""

from collections.abc import Mapping
from typing import Any


class DataError(ValueError):
    """The data cannot be used. The message names the cause and, for a file, the line."""


class FitError(ValueError):
    """Training gave no model: it diverged, say, or no line separates the classes."""


class Question(DataError):
    """A file can be read in several ways that give different data, so its owner must choose.

    `answers` has, under the words of each answer, the arguments of `read_dataset` that it stands for.
    """

    def __init__(self, message: str, answers: Mapping[str, Mapping[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.answers = answers or {}
