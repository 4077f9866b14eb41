"""Free text, such as a message or a review: how to tell it from a category, and how to split it into words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.data.phrases import listed
from iaa_core.data.schema import Schema

_PLAIN_WORD = re.compile(r"\D*[^\W\d_]\D*")  # it has a letter and no digit, so it is not a code such as “C85”
_CALENDAR_WORD = re.compile(
    r"\W*(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?"
    r"|dec(ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|[ap]\.?m|utc|gmt)\W*",
    re.IGNORECASE,
)
# Chinese, Japanese and Thai put no spaces between words. This many of their characters are taken for one word.
_UNSPACED_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{2}|[\u0e00-\u0e7f]{6}")
_ASCII_WORDS = re.sub(rb"\W", b" ", bytes(range(256))).lower()  # a table that makes spaces of all other characters
_SAMPLE = 100  # about so many values of a column are read


def words_of(text: str) -> list[str]:
    """A word is two or more letters or digits in a row, in lower case. “I won £100!” has “won” and “100”."""
    if text.isascii():
        return [word for word in text.encode().translate(_ASCII_WORDS).decode().split() if len(word) > 1]
    text, words = unicodedata.normalize("NFC", text).lower(), []
    # An accent or a vowel sign may be a character of its own. It belongs to its word.
    marks = "".join(sorted(c for c in set(text) if unicodedata.category(c)[0] == "M"))
    for word in re.findall(rf"\w[\w{marks}]+", text):
        # Thai, Japanese and Chinese have no spaces, so each pair of neighbours is a word.
        runs = re.split(r"([\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{2,})", word)
        words += [run for run in runs[::2] if len(run) > 1]
        words += [run[i : i + 2] for run in runs[1::2] for i in range(len(run) - 1)]
    return words


def is_free_text(column: pd.Series[Any]) -> bool:
    """Whether most rows have a text of their own, of several words. Only the values that the rows have count."""
    if column.dtype.kind != "O":
        return False
    known = column.dropna()
    return _are_free_texts(known.unique().tolist(), len(known))


def free_text_notes(schema: Schema, X: Floats, as_words: Collection[int] = ()) -> list[str]:
    """A note if these encoded rows have free text in a column, other than those whose words the model counts."""
    names = []
    for j, attribute in enumerate(schema.attributes):
        values = attribute.categories or ()
        if len(values) >= 3 and j not in as_words and _may_have_words(values):
            codes = X[X[:, j] >= 0, j].astype(np.intp)
            if _are_free_texts([values[code] for code in np.flatnonzero(np.bincount(codes))], len(codes)):
                names.append(attribute.name)
    if not names:
        return []
    return [
        f"{hold_free_text(names)}, but this model takes each whole text as one category, so a new text tells it "
        f"nothing. {how_to_count_words(names)}"
    ]


def hold_free_text(names: Sequence[str]) -> str:
    return f"{listed(names)} {'holds' if len(names) == 1 else 'hold'} free text"


def how_to_count_words(names: Sequence[str]) -> str:
    columns = repr(list(names)) if len(names) <= 4 else "[…]"
    return f"Naive Bayes can count the words instead: use the Lab page, or NaiveBayes(text={columns}) in Python."


def _may_have_words(values: Sequence[Any]) -> bool:
    """A quick look at a short list of categories, which spares most columns the count of their rows."""
    texts = (value for value in values if isinstance(value, str))
    return len(values) > _SAMPLE or any(len(text.split()) > 2 or _UNSPACED_WORD.search(text) for text in texts)


def _are_free_texts(distinct: Sequence[Any], n_cells: int) -> bool:
    """Whether a column that has these distinct values in `n_cells` filled cells is free text."""
    n = len(distinct)
    rarely_repeated = n >= max(3, 0.8 * n_cells) or n > max(20, n_cells / 2)
    many = n > 200 or n > max(20, n_cells / 5)
    if not (rarely_repeated or many):
        return False
    sample = distinct[:: max(1, n // _SAMPLE)]
    mean_words = sum(map(_count_plain_words, sample)) / len(sample)
    return mean_words > (2 if rarely_repeated else 6)  # many whole sentences are text even if they repeat


def _count_plain_words(value: object) -> int:
    text = value[:200] if isinstance(value, str) else ""
    spaced = [piece for piece in text.split() if _PLAIN_WORD.fullmatch(piece[:30])]
    return max(sum(not _CALENDAR_WORD.fullmatch(piece) for piece in spaced), len(_UNSPACED_WORD.findall(text)))
