"""What every kind of problem offers, and how it draws its numbers.

It draws whole numbers, so that it can be accepted or refused by exact arithmetic.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Protocol, Self, TypeVar

from numpy.random import RandomState

from iaa_core.practice.marking import Part
from iaa_core.views.markup import Html, join, paragraph

T = TypeVar("T")


class CourseProblem(Protocol):
    """A problem's fields are what the student is given. Its answers come from the real models.

    A class shares a problem by its seed, so `make` must keep drawing the same numbers in the same order. It uses
    RandomState, whose stream NumPy has frozen. Two problems are equal when they give the same numbers, so a field
    that holds only the story is not compared.
    """

    title: ClassVar[str]

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """A problem for `homework` is never a public one, so that no Practice address shows its solution."""

    def question(self) -> Html: ...

    def parts(self) -> list[Part]: ...

    def solution(self) -> Html: ...

    def hints(self) -> list[Html]:
        """The way to the answers, one step at a time. No hint gives an answer away."""


def worked_answer(problem: CourseProblem) -> Html:
    """The answers in one line, and then how to reach them."""
    answers = (Html("{}: <b>{}</b>").format(part.label, part.answer) for part in problem.parts())
    return join(paragraph(join(*answers, between=" · ")), problem.solution())


def pick(rng: RandomState, options: Sequence[T]) -> T:
    return options[rng.randint(len(options))]


def with_both_signs(*sizes: int) -> tuple[int, ...]:
    return (*sizes, *(-size for size in sizes))


def group_sizes(rng: RandomState, total: int, groups: int, fewest: int) -> list[int]:
    """So many rows, shared out at random. Each group gets at least `fewest` of them."""
    chosen = rng.randint(groups, size=total - groups * fewest, dtype="int64").tolist()
    return [fewest + chosen.count(group) for group in range(groups)]
