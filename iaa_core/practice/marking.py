"""The parts of a problem, and how an answer to each is marked."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from iaa_core.data.typed import typed_answer, typed_decimals
from iaa_core.errors import DataError
from iaa_core.formatting import number, significant

TOLERANCE = 0.006
"""Two decimals are enough, even after a little rounding on the way."""
RELATIVE_TOLERANCE = 0.05
"""A small answer must be within this share of itself too, so that 0 does not pass for 0.002."""
OR = " Or: "
"""It stands between the hints of slips that give the same number."""
_NOISE = 1e-9
_MORE_DIGITS = "That is close. Keep more digits on the way, and give three at the end."
OR_ROUNDING = "If that is not what you did, keep more digits."


class Mark(NamedTuple):
    verdict: Literal["right", "wrong", "blank", "unreadable"]
    hint: str = ""


@dataclass(frozen=True)
class Number:
    """A number to type. `slips` pairs the result of each typical mistake with its hint.

    `on_paper` has what the right method gives with rounding on the way, where that can move the answer far.
    """

    label: str
    value: float
    slips: Sequence[tuple[float, str]] = ()
    on_paper: Sequence[float] = ()

    @property
    def answer(self) -> str:
        return number(round(self.value, 12))

    def mark(self, text: str) -> Mark:
        """An answer near the truth is right, unless it is nearer to a slip and is not the truth correctly rounded."""
        if not text.strip():
            return Mark("blank")
        try:
            given = self.read(text)
        except DataError as error:
            return Mark("unreadable", str(error))
        off, rounding = abs(given - self.value), _rounding(text) if given else 0.0
        if any(_matches(given, value) and abs(given - value) <= rounding + _NOISE for value in self.on_paper):
            return Mark("right")
        near, rounded = _matches(given, self.value), off <= rounding + _NOISE
        close = near or off <= min(0.015, 0.3 * abs(self.value))
        if not rounded and (hint := self._slip_hint(given, rounding)):
            return Mark("wrong", f"{hint} {OR_ROUNDING}" if close else hint)
        if near:
            return Mark("right")
        if self.value and _matches(given / 100, self.value):
            return Mark("wrong", "If that is a percentage, add the % sign.")
        if rounded or close or given == significant(self.value, 2):
            return Mark("wrong", _MORE_DIGITS)
        return Mark("wrong")

    def read(self, text: str) -> float:
        """In 2/1,414 the comma is a decimal mark, and in 950/10,000 it is not. Only one reading is near an answer."""
        readings = [typed_answer(text)]
        with suppress(DataError):
            readings.append(typed_answer(text.replace(",", ".")))
        known = [self.value, *(value for value, _ in self.slips)]
        return min(readings, key=lambda reading: min(_apart(reading, value) for value in known))

    def _slip_hint(self, given: float, rounding: float) -> str:
        """The hint of the nearest slip that could have given this number, if that is nearer than the truth.

        If several slips give the digits that were typed, nobody can tell which was made, so each is named.
        """
        off = abs(given - self.value)
        possible = sorted(
            (apart, position, hint)
            for position, (value, hint) in enumerate(self.slips)
            if (apart := abs(given - value)) < off - _NOISE and (_matches(given, value) or apart <= rounding + _NOISE)
        )
        hints = (hint for apart, _, hint in possible if apart <= max(possible[0][0], rounding) + _NOISE)
        return OR.join(dict.fromkeys(hints))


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


def tolerance(value: float) -> float:
    return min(TOLERANCE, RELATIVE_TOLERANCE * abs(value))


def _matches(given: float, value: float) -> bool:
    return abs(given - value) <= tolerance(value) + _NOISE


def _apart(given: float, value: float) -> float:
    """From 0 to 1, whatever their size."""
    return abs(given - value) / (abs(given) + abs(value) or 1)


def _rounding(text: str) -> float:
    """How far rounding to the typed digits can have moved a number. 0.5 counts as 0.50, and a fraction is exact."""
    decimals = typed_decimals(text)
    return 0.0 if decimals is None else 0.5 * 10.0 ** -max(decimals, 2)
