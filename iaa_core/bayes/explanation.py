"""One prediction of naive Bayes, taken apart so that it can be shown factor by factor."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.bayes.classifier import log
from iaa_core.bayes.likelihoods import Bell, Counts, Likelihood, Text
from iaa_core.bayes.text_columns import Texts
from iaa_core.data.phrases import listed
from iaa_core.data.schema import Schema
from iaa_core.data.text import words_of
from iaa_core.errors import DataError

ALL_ZERO = (
    "Every class has a zero factor, which would make the posterior 0/0. "
    "Instead, the classes with the fewest zeros are compared on their other factors."
)


@dataclass(frozen=True)
class Factor:
    """What one attribute of a record contributes: ln P(value | class) for each class."""

    column: int
    code: float  # the value as the schema encodes it
    logs: Floats


@dataclass(frozen=True)
class WordFactor(Factor):
    """What one word of a text contributes: count × ln P(word | class). `code` is its position in the vocabulary."""

    word: str
    count: int


@dataclass(frozen=True)
class Explanation:
    """`log_products` is ln (prior × factors) for each class. `notes` says what was left out."""

    factors: list[Factor]
    log_products: Floats
    posterior: Floats
    notes: list[str]
    skipped_words: dict[int, list[str]] = field(default_factory=dict)  # for each text column, its unknown words


def record_values(record: Any, schema: Schema) -> list[Any]:
    """A record's values in the order of the columns, with None for a column that it omits."""
    if pd.api.types.is_scalar(record):  # one message, which may be missing
        return [record]
    if isinstance(record, pd.DataFrame | np.ndarray | list) and np.asarray(record, dtype=object).ndim == 2:
        if len(record) != 1:
            raise DataError(f"explain takes one record, not {len(record)}.")
        record = record.astype(object).iloc[0] if isinstance(record, pd.DataFrame) else record[0]
    if isinstance(record, dict | pd.Series) and schema.named:
        by_name = {str(name): value for name, value in record.items()}
        if unknown := [name for name in by_name if name not in schema.names]:
            raise DataError(f"The model has no column called “{unknown[0]}”.")
        return [by_name.get(name) for name in schema.names]
    return list(record.values() if isinstance(record, dict) else record)


def factors_of(
    row: Floats, texts: Texts, values: Sequence[Any], likelihoods: Sequence[Likelihood], schema: Schema
) -> tuple[list[Factor], list[str]]:
    """The factors of one encoded row and its texts, and a note for each of its `values` that gives no factor."""
    factors: list[Factor] = []
    notes = []
    for j, (name, likelihood) in enumerate(zip(schema.names, likelihoods, strict=True)):
        cell = row[j : j + 1]
        if isinstance(likelihood, Text):
            factors += _word_factors(j, texts[j][0], likelihood)
            notes += _word_notes(name, texts[j][0], likelihood)
        elif likelihood.uses(cell)[0]:
            factors.append(Factor(j, float(row[j]), likelihood.log_likelihood(cell)[:, 0]))
        elif isinstance(likelihood, Bell) and not np.isnan(row[j]):
            notes.append(f"“{name}” is skipped: it does not vary in the training rows.")
        elif isinstance(likelihood, Counts) and not np.isnan(row[j]):
            notes.append(f"“{name}” is skipped: no training row has the value “{values[j]}”.")
        elif row[j] > 0:
            notes.append(f"“{name}” is skipped: no training row has that word.")
    return factors, notes


def unknown_words(text: str, likelihood: Text) -> list[str]:
    """The words that no training text has, each once, in the order of the text."""
    return [word for word in dict.fromkeys(words_of(text)) if word not in likelihood.vocabulary]


def _word_factors(column: int, text: str, likelihood: Text) -> list[WordFactor]:
    factors = []
    for word, count in Counter(words_of(text)).items():
        if (at := likelihood.vocabulary.get(word)) is not None:
            factors.append(WordFactor(column, at, count * log(likelihood.probabilities[:, at]), word, count))
    return factors


def _word_notes(name: str, text: str, likelihood: Text) -> list[str]:
    if unknown := unknown_words(text, likelihood):
        verb, them = ("is", "that word") if len(unknown) == 1 else ("are", "those words")
        return [f"In “{name}”, {listed(unknown, 8)} {verb} skipped: no training row has {them}."]
    if text.strip() and not words_of(text):
        return [f"“{name}” is skipped: it has no word of two or more letters or digits."]
    return []
