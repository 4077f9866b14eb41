"""What a live class answered: how many chose each answer. It names no student, and all its strings are plain text."""

from __future__ import annotations

from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct

MOST_QUESTIONS = 500

Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Votes: TypeAlias = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=2)]
"""A count for each vote. A second vote is taken after the students have discussed the question."""


class CountedAnswer(Struct, frozen=True):
    """`right` is None if no answer is the right one. `slip` is the mistake that leads to this answer, or ""."""

    answer: str
    right: bool | None
    slip: str
    counts: Votes


class CountedPart(Struct, frozen=True):
    """One thing that a question asks for. `label` may be ""."""

    label: str
    answered: Votes
    rows: tuple[CountedAnswer, ...]

    def __post_init__(self) -> None:
        if any(len(row.counts) != len(self.answered) for row in self.rows):
            raise ValueError("Every answer needs one count for each vote.")


class CountedQuestion(Struct, frozen=True):
    text: str
    parts: tuple[CountedPart, ...]


class ClassResults(NamedTuple):
    """`joined` is the number of phones that joined the class."""

    name: str
    joined: Count
    questions: Annotated[tuple[CountedQuestion, ...], Meta(max_length=MOST_QUESTIONS)]
