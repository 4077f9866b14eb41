"""The parts of a question to a class, as its phones ask them. All their words are plain text.

A part with no right answer is a poll: its answers are counted, but not marked.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from iaa_core.data.points import Box
from iaa_core.data.typed import typed_answer
from iaa_core.errors import DataError
from iaa_core.formatting import digits
from iaa_core.practice.marking import AllOf, Mark, Number, OneOf

_NOISE = 1e-12  # of a value: in floats, 0.66 is a little more than 0.01 from 0.65


@dataclass(frozen=True)
class Estimate:
    """A lecturer's own number. An answer counts as `value`, or as a slip, if it is no further than `within` from it."""

    label: str
    value: float | None
    within: float
    slips: Sequence[tuple[float, str]] = ()

    @property
    def answer(self) -> str:
        return "" if self.value is None else digits(self.value, 10)

    def mark(self, text: str) -> Mark:
        """The nearest of the value and the slips decides. Without a value, no answer is right."""
        if not text.strip():
            return Mark("blank")
        try:
            given = typed_answer(text)
        except DataError as error:
            return Mark("unreadable", str(error))
        known = [] if self.value is None else [(self.value, Mark("right"))]
        known += [(value, Mark("wrong", hint)) for value, hint in self.slips]
        near = [(value, mark) for value, mark in known if abs(given - value) <= self.within + _NOISE * abs(value)]
        return min(near, key=lambda each: abs(given - each[0]))[1] if near else Mark("wrong")


@dataclass(frozen=True)
class Tap:
    """A choice that is made by tapping the picture. `place_of(x, y)` gives the option at a place in the board's units.

    With no options, the taps are only shown. That needs no board.
    """

    label: str
    options: Sequence[str] = ()
    right: Sequence[str] = ()
    slips: Mapping[str, str] = field(default_factory=dict)
    place_of: Callable[[float, float], str] = field(default=lambda x, y: "", compare=False, repr=False)
    box: Box | None = None  # the right place, if it is a rectangle that the reveal can draw

    @property
    def answer(self) -> str:
        return " or ".join(self.right)

    def mark(self, chosen: str | None) -> Mark:
        return OneOf(self.label, self.options, self.right, self.slips).mark(chosen)


Asked: TypeAlias = Number | OneOf | AllOf | Estimate | Tap
