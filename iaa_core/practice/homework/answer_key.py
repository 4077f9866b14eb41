"""What an answer key accepts, and which problems are fair to set.

On paper or in Moodle, a number is right when it is within the tolerance or is `also_right`, and nothing more is looked
at. So a problem is set only if its typical slips are all outside the tolerance.
"""

from __future__ import annotations

from collections.abc import Iterable
from decimal import ROUND_DOWN, Decimal
from typing import NamedTuple

from iaa_core.formatting import rounded
from iaa_core.practice.marking import Number, OneOf, Part, tolerance

HOW_TO_ROUND = "Give each number to three decimals, or to three significant digits if it is smaller than 0.1."


class Accepted(NamedTuple):
    """Every number from `value` − `tolerance` to `value` + `tolerance`. Write either with the format "f"."""

    value: Decimal
    tolerance: Decimal

    @classmethod
    def around(cls, value: float) -> Accepted:
        """Four decimals, or four significant digits if that is more. The tolerance is Practice's, to two digits."""
        exact = _without_noise(value)
        allowed = _without_noise(tolerance(value))
        return cls(
            round(exact, max(4, 3 - exact.adjusted())).normalize(),
            allowed.quantize(Decimal(10) ** (allowed.adjusted() - 1), ROUND_DOWN).normalize(),
        )

    def holds(self, given: Decimal) -> bool:
        return abs(given - self.value) <= self.tolerance

    def overlaps(self, other: Accepted) -> bool:
        return abs(self.value - other.value) <= self.tolerance + other.tolerance


def also_right(part: Part) -> list[Accepted]:
    """The results of rounding on the way that are outside the tolerance, each to three decimals."""
    if not isinstance(part, Number):
        return []
    right, outside = Accepted.around(part.value), set()
    for value in part.on_paper:
        written = _without_noise(rounded(value, 3))
        if not (right.holds(written) and right.holds(_without_noise(value))):
            outside.add(written)
    return [Accepted(written, Decimal("0.0005")) for written in sorted(outside)]


def tells_methods_apart(parts: Iterable[Part]) -> bool:
    """Whether each choice has one right option, and no slip could pass for the truth, even when it is rounded."""
    for part in parts:
        if isinstance(part, OneOf) and len(part.right) > 1:
            return False
        if isinstance(part, Number):
            right = Accepted.around(part.value)
            for slip in (Accepted.around(value) for value, _ in part.slips):
                roundings = (round(slip.value + nudge, 2) for nudge in (Decimal("-1e-9"), Decimal("1e-9")))
                if right.overlaps(slip) or any(map(right.holds, roundings)):
                    return False
    return True


def _without_noise(value: float) -> Decimal:
    """The last digits of a float differ between machines, and must not decide which problems are set."""
    return Decimal(f"{round(value, 10) + 0.0:.10f}").normalize()
