"""Finding new values among those that a model was trained on, even if they are written in another way.

One file gives the text "2" where another gives the number 2.0, and one has "low" where another has "Low.".
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Hashable
from decimal import Decimal
from typing import Any

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.data.phrases import listed
from iaa_core.errors import DataError

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+|\d+,(\d\d?|\d{4,}))(e[+-]?\d{1,3})?", re.ASCII)  # 1,000 is unclear
_TRUTH = {"false": Decimal(0), "true": Decimal(1)}


def positions(values: Collection[Any], known: Collection[Any]) -> Ints:
    """Each value's position among the `known` ones, or −1 if it is a new value.

    An equal value comes first, then one with the same `meaning`, and then one with the same `loose_meaning`.
    Spelling is not overlooked if it tells two known values apart, as with AA and Aa.
    """
    equal = {value: k for k, value in enumerate(known)}
    found = [equal.get(value, -1) for value in values]
    if -1 in found:
        meanings, spellings = _grouped(known, meaning), _grouped(known, loose_meaning)
        spelling_matters = len(spellings) < len(meanings)
        for i, value in enumerate(values):
            if found[i] < 0:
                exact = spelling_matters or case_is_meant(str(value))
                alike = meanings.get(meaning(value)) if exact else spellings.get(loose_meaning(value))
                found[i] = equal[alike[0]] if alike and _is_the_only_match(value, alike) else -1
    return np.array(found, dtype=np.intp)


def meaning(value: object) -> Decimal | str:
    """The number that a value stands for, whatever its type, or else its text. False is 0 and true is 1."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    lower = text.lower()
    return Decimal(lower.replace(",", ".")) if _NUMBER.fullmatch(lower) else _TRUTH.get(lower, text)


def plain_spelling(text: str) -> str:
    """The text without capitals, extra spaces or a final full stop."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().rstrip().removesuffix(".").split())


def case_is_meant(text: str) -> bool:
    """Whether capitals are what tells such labels apart, as in the genotypes Aa and AaBb or the ratings AAA and Aaa."""
    return re.fullmatch(r"(?:([a-z])\1+)+", text.lower()) is not None


def loose_meaning(value: object) -> Decimal | str:
    """A value's meaning, once its spelling is made plain."""
    text = meaning(value)
    if isinstance(text, Decimal):
        return text
    return meaning(plain_spelling(text))


def twins(values: Collection[Any]) -> list[Any]:
    """The first values that differ only in how they are written, or an empty list if none do."""
    return next((group for group in _grouped(values, loose_meaning).values() if len(group) > 1), [])


def numbers_against_words(values: Collection[Any], others: Collection[Any]) -> bool:
    """Whether the `values` are all numbers or truth values, and the `others` are all words."""
    numbers = all(not isinstance(value, str) and isinstance(meaning(value), Decimal) for value in values)
    return numbers and all(isinstance(meaning(other), str) for other in others)


def _grouped(values: Collection[Any], key: Callable[[Any], Hashable]) -> dict[Hashable, list[Any]]:
    groups: dict[Hashable, list[Any]] = {}
    for value in values:
        groups.setdefault(key(value), []).append(value)
    return groups


def _is_the_only_match(value: object, alike: list[Any]) -> bool:
    """Beside "7" and "07", the text "007" is a new value. The number 7 has lost its spelling, and could be either."""
    if len(alike) > 1 and not isinstance(value, str):
        raise DataError(
            f"The value {value} could be any of {listed(alike)}, which the model tells apart. Give it as text."
        )
    return len(alike) == 1
