"""Free text, such as a message or a review: how to tell it from a category, and how to split it into words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

_WORD = re.compile(r"\b\w\w+\b")
_PLAIN_WORD = re.compile(r"\D*[^\W\d_]\D*")  # it has a letter and no digit, so it is not a code such as “C85”
_CALENDAR_WORD = re.compile(
    r"\W*(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?"
    r"|dec(ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|[ap]\.?m|utc|gmt)\W*",
    re.IGNORECASE,
)
_SAMPLE = 100  # about so many values of a column are read


def words_of(text: str) -> list[str]:
    """A word is two or more letters or digits in a row, in lower case. “I won £100!” has “won” and “100”."""
    return _WORD.findall(text.lower())


def is_free_text(column: pd.Series[Any]) -> bool:
    """Whether most rows have a text of their own, of several words. Only the values that the rows have count."""
    if column.dtype.kind != "O":
        return False
    known = column.dropna()
    return are_free_texts(known.unique().tolist(), len(known))


def are_free_texts(distinct: Sequence[Any], n_cells: int) -> bool:
    """The same question, for the distinct values of a column that has `n_cells` filled cells."""
    n = len(distinct)
    rarely_repeated = n >= max(3, 0.8 * n_cells) or n > max(20, n_cells / 2)
    if not rarely_repeated and n <= 200:
        return False
    sample = distinct[:: max(1, n // _SAMPLE)]
    mean_words = sum(map(_count_plain_words, sample)) / len(sample)
    return mean_words > (2 if rarely_repeated else 6)  # hundreds of whole sentences are text even if they repeat


def _count_plain_words(value: object) -> int:
    pieces = value[:200].split() if isinstance(value, str) else []
    return sum(bool(_PLAIN_WORD.fullmatch(piece[:30])) and not _CALENDAR_WORD.fullmatch(piece) for piece in pieces)
