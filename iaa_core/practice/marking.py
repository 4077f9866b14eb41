"""The parts of a problem, and how an answer to each is marked."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from iaa_core.data.typed import typed_number
from iaa_core.errors import DataError
from iaa_core.views.markup import number

TOLERANCE = 0.006
"""Two decimals are enough, even after a little rounding on the way."""
RELATIVE_TOLERANCE = 0.05
"""A small answer must be within this share of itself too, so that 0 does not pass for 0.002."""


class Mark(NamedTuple):
    verdict: Literal["right", "wrong", "blank", "unreadable"]
    hint: str = ""


@dataclass(frozen=True)
class Number:
    """A number to type. `slips` pairs the result of each typical mistake with its hint."""

    label: str
    value: float
    slips: Sequence[tuple[float, str]] = ()

    @property
    def answer(self) -> str:
        return number(round(self.value, 12))

    def mark(self, text: str) -> Mark:
        if not text.strip():
            return Mark("blank")
        try:
            given = float(typed_number(text))
        except DataError as error:
            return Mark("unreadable", str(error))
        if _matches(given, self.value):
            return Mark("right")
        made = [(abs(given - value), hint) for value, hint in self.slips if _matches(given, value)]
        if made:
            return Mark("wrong", min(made, key=lambda slip: round(slip[0], 9))[1])
        if self.value and _matches(given / 100, self.value):
            return Mark("wrong", "If that is a percentage, add the % sign.")
        if given and abs(given - self.value) <= min(0.015, 0.3 * abs(self.value)):
            return Mark("wrong", "That is close. Keep more digits on the way, and give three at the end.")
        return Mark("wrong")


@dataclass(frozen=True)
class OneOf:
    """One option to choose. Where several tie, any of them is right."""

    label: str
    options: Sequence[str]
    right: Sequence[str]
    slips: Mapping[str, str] = field(default_factory=dict)

    @property
    def answer(self) -> str:
        return " or ".join(self.right)

    def mark(self, chosen: str | None) -> Mark:
        if chosen is None:
            return Mark("blank")
        if chosen not in self.right:
            return Mark("wrong", self.slips.get(chosen, ""))
        others = [option for option in self.right if option != chosen]
        return Mark("right", f"It ties with {' and '.join(others)}." if others else "")


@dataclass(frozen=True)
class AllOf:
    """Every right option must be chosen, and no other."""

    label: str
    options: Sequence[str]
    right: Sequence[str]
    too_few: str
    too_many: str

    @property
    def answer(self) -> str:
        return ", ".join(self.right)

    def mark(self, chosen: Collection[str]) -> Mark:
        if not chosen:
            return Mark("blank")
        if set(chosen) == set(self.right):
            return Mark("right")
        return Mark("wrong", self.too_few if set(chosen) < set(self.right) else self.too_many)


Part: TypeAlias = Number | OneOf | AllOf


def _matches(given: float, value: float) -> bool:
    return abs(given - value) <= min(TOLERANCE, RELATIVE_TOLERANCE * abs(value)) + 1e-9
