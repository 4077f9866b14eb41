"""One number as a person types it: 0.65, 0,65, 13/20, 65% or, as an answer, 2/√5."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from fractions import Fraction

from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError

_DECIMAL = re.compile(r"[+-]?(\d{1,20}([.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d{1,3})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ]\d{3}){1,5}", re.ASCII)
_OPERAND = r"[\d.,]{1,40}|\([\d.,/ +-]{1,40}\)"
_ROOT = re.compile(rf"(?:({_OPERAND}) ?[*·×]? ?)?√ ?({_OPERAND})")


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
    """The exact value. A comma is a decimal mark, except between groups of three digits in a fraction: 1/50,000.

    A decimal comma on one side of a fraction holds for the other side too: 0,247/1,577.
    """
    cleaned = _cleaned(text)
    sides = [side.strip() for side in cleaned.removesuffix("%").split("/")]
    if len(sides) == 2 and not any(re.search(r",\d", side) and not _THOUSANDS.fullmatch(side) for side in sides):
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


def typed_answer(text: str) -> float:
    """A number that may have a square root on either side of a fraction: √5, sqrt(5), 2√5/5, 1/(2√5) or √(4/5)."""
    cleaned = _cleaned(text).replace("sqrt", "√")
    if "√" not in cleaned:
        return float(typed_number(text))
    shown = text.strip()[:40]
    if re.search(r"/ ?[\d.,]+ ?[*·×]? ?√", cleaned):
        raise DataError(f"“{shown}” could mean two things. Use brackets, as in 1/(2√5) or (1/2)√5.")
    try:
        sides = _ROOT.sub(_root_in_brackets, cleaned).split("/")
        return float(typed_number("/".join(map(_unbracketed, sides))))
    except (DataError, ValueError):
        raise DataError(f"“{shown}” is not a number. Write a root like √5, sqrt(5), 2√5 or 2/√5.") from None


def typed_decimals(text: str) -> int | None:
    """The decimal place at which a number stops: 3 for 0.650 and for 65.0%. A fraction or a root does not stop."""
    cleaned = _cleaned(text)
    digits = cleaned.removesuffix("%").strip()
    if not _DECIMAL.fullmatch(digits):
        return None
    return 2 * cleaned.endswith("%") - int(Decimal(digits.replace(",", ".")).as_tuple().exponent)


def _cleaned(text: str) -> str:
    return " ".join(text.split()).lower().replace("−", "-").replace("–", "-")


def _root_in_brackets(root: re.Match[str]) -> str:
    """The brackets keep its digits apart from any that stand beside it."""
    factor, square = (typed_number(operand.strip("()")) for operand in root.groups("1"))
    return f"({factor * math.sqrt(square):.17e})"


def _unbracketed(side: str) -> str:
    """One number without the brackets around it. Anything else stays as it is."""
    return re.sub("[() ]", "", side) if re.fullmatch(r"[-+( ]*[^() ]+[) ]*", side) else side
