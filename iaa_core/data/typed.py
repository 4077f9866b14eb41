"""One number as a person types it: 0.65, 0,65, 13/20 or 65%."""

from __future__ import annotations

import re
from fractions import Fraction

from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError

_DECIMAL = re.compile(r"[+-]?(\d{1,20}([.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d{1,3})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ]\d{3}){1,5}", re.ASCII)


def typed_measurement(text: str) -> float:
    """A value for a table's column, where 80K is 80,000. It may be of any size, so 120,000 could be read two ways."""
    cleaned = "".join(text.split())
    if _THOUSANDS.fullmatch(cleaned):
        whole, decimal = cleaned.replace(",", ""), cleaned.replace(",", ".", 1)
        if cleaned.count(",") == 1:
            raise DataError(f"“{cleaned}” could mean two things. Write {whole} or {decimal}.")
        cleaned = whole
    if cleaned[-1:] in ("k", "K") and _DECIMAL.fullmatch(cleaned[:-1]):
        return float(typed_number(cleaned[:-1]) * 1000)
    return float(typed_number(cleaned))


def typed_number(text: str) -> Fraction:
    """The exact value. A comma is a decimal mark, except between groups of three digits in a fraction: 1/50,000."""
    cleaned = text.strip().lower().replace("−", "-").replace("–", "-")
    sides = [side.strip() for side in cleaned.removesuffix("%").split("/")]
    if len(sides) == 2:
        sides = [re.sub("[, ]", "", side) if _THOUSANDS.fullmatch(side) else side for side in sides]
    if len(sides) > 2 or not all(_DECIMAL.fullmatch(side) for side in sides):
        raise DataError(f"“{text.strip()[:40]}” is not a number. Write it like 0.65, 0,65, 13/20 or 65%.")
    value, *divisors = (Fraction(side.replace(",", ".")) for side in sides)
    if divisors == [0]:
        raise DataError(f"“{text.strip()}” divides by zero.")
    value /= (divisors[0] if divisors else 1) * (100 if cleaned.endswith("%") else 1)
    if abs(value) > LARGEST or 0 < abs(value) < 1e-300:
        raise DataError(f"“{text.strip()}” is too {'large' if abs(value) > 1 else 'small'} to work with.")
    return value
