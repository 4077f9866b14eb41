"""What the user has settled about a file, and what the reader made of the rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from iaa_core.data.dataset import Task
from iaa_core.errors import DataError

Kind: TypeAlias = Literal["number", "category"]
Role: TypeAlias = Literal["feature", "class", "aside"]


@dataclass(frozen=True)
class Layout:
    """Where the cells are in a file. None leaves it to the reader."""

    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    skip: int | None = None  # lines above the table
    header: bool | None = None
    like: tuple[str, ...] | None = None  # for a second file, the first table's column names: see `second_file`

    def __post_init__(self) -> None:
        if self.skip is not None and self.skip < 0:
            raise DataError(f"skip counts lines, so it cannot be {self.skip}.")


@dataclass(frozen=True)
class Meaning:
    """What the cells stand for. None, or a column that is not named, leaves it to the reader."""

    target: str | int | None = None
    decimal: str | None = None  # settles numbers such as 1,234 that can be read both ways
    missing: tuple[str, ...] | None = None  # the marks for a missing cell, besides an empty one
    merge_case: bool | None = None  # whether labels that are spelt alike are one label
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    used: Mapping[str, bool] = field(default_factory=dict)  # True for a feature, False for a column set aside
    bins: int | None = None  # classes to cut a numeric target into; 0 for no cut
    equal_widths: bool = False  # cut into equal ranges, not equal counts
    missing_in: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a column's own marks, in place of those
    edition: Literal[1, 2, 3] = 3
    """Of the reader's guesses. A stored table keeps its edition, so that it opens as its owner last saw it."""
    task: Task | None = None
    """With neither this nor `bins`, a continuous target stays a number. Editions 1 and 2 cut it into classes."""


@dataclass
class Findings:
    """Filled in as a file is read, so that it can be shown even when reading stops half way."""

    format: str = ""
    opening: str = ""  # the first lines of a text file
    sheets: list[str] = field(default_factory=list)
    guesses: dict[str, Any] = field(default_factory=dict)  # the value used for each field of Layout that applies
    notes: list[str] = field(default_factory=list)
