"""Numbers as text. Every figure that a reader sees is written by `number`."""

from __future__ import annotations

import math


def number(value: float, digits: int | None = 3, *, fixed: bool = False, grouped: bool = False) -> str:
    """A number with a true minus sign: `digits` decimals, or that many significant digits if it is tiny or huge.

    With `digits=None` it is written in full. With `fixed` it has exactly `digits` decimals, so that a column lines up.
    With `grouped`, a number of five digits or more is rounded, and thin spaces set its thousands apart.
    """
    value = float(value) + 0.0  # this turns −0 into 0
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif grouped and 10_000 <= abs(value) < 1e15:
        text = f"{value:,.0f}".replace(",", "\u202f")
    elif digits is None:
        text = repr(value).removesuffix(".0")
    elif fixed:
        text = f"{round(value, digits) + 0.0:.{digits}f}"
    elif value != 0 and not 0.1 <= abs(value) < 1e7:
        text = f"{value:.{max(digits, 1)}g}"
    else:
        text = f"{value:.{digits}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    return text.replace("-", "−")


def percent(share: float, digits: int = 1) -> str:
    return "–" if math.isnan(share) else f"{number(100 * share, digits, fixed=True)}%"


def significant(value: float, digits: int) -> float:
    """The value, rounded to so many significant digits."""
    return float(f"{value:.{digits}g}")
