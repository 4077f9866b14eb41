"""Numbers as text. Every figure that a reader sees is written by `number`.

A half is rounded away from zero, as on paper: 0.3125 is 0.313. Python's own `round` and formats give 0.312.
"""

from __future__ import annotations

import math

_NOISE = 1e-13  # of a value: more than a short calculation in floats loses
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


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
        text = f"{_past_a_half(value, 1.0):,.0f}".replace(",", "\u202f")
    elif digits is None:
        text = repr(value).removesuffix(".0")
    elif fixed:
        text = f"{_past_a_half(value, 10.0**-digits):z.{digits}f}"
    elif value != 0 and not 0.1 <= abs(value) < 1e7:
        text = _significant_text(value, max(digits, 1))
    else:
        text = f"{_past_a_half(value, 10.0**-digits):.{digits}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    return text.replace("-", "−")


def digits(value: float, count: int = 6) -> str:
    """Written with so many significant digits, whatever the units."""
    return number(significant(value, count), None)


def superscript(power: int) -> str:
    return str(power).translate(_RAISED)


def percent(share: float, digits: int = 1) -> str:
    return "–" if math.isnan(share) else f"{number(100 * share, digits, fixed=True)}%"


def rounded(value: float, decimals: int = 0) -> float:
    """The value, rounded to so many decimals. It is never −0."""
    return round(_past_a_half(float(value), 10.0**-decimals), decimals) + 0.0


def significant(value: float, digits: int) -> float:
    """The value, rounded to so many significant digits."""
    return float(_significant_text(float(value), digits))


def _significant_text(value: float, digits: int) -> str:
    return f"{_past_a_half(value, abs(value) * 10.0**-digits):.{digits}g}"


def _past_a_half(value: float, unit: float) -> float:
    """The value, a little further from zero, but by far less than the `unit` of the last digit that is written.

    This also moves a half that floats hold as slightly less, such as 1.005.
    """
    step, most = abs(value) * _NOISE, unit * 1e-4
    return value + math.copysign(step if step < most else most, value)
