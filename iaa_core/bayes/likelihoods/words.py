"""Columns that count the words of a text. Together they make one multinomial distribution for each class."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.classifier import log
from iaa_core.bayes.likelihoods.counts import Smoothing
from iaa_core.data.schema import Schema
from iaa_core.errors import DataError


@dataclass(frozen=True)
class Word:
    """One word of the vocabulary. A text that has it x times gets the factor P(word | class)ˣ."""

    probabilities: Floats  # this word's share of all the words that each class uses

    @classmethod
    def all_of(cls, X: Floats, columns: list[int], by_class: ByClass, smoothing: Smoothing) -> dict[int, Word]:
        """The word of each of these columns."""
        if not columns:
            return {}
        counts = np.column_stack([by_class.sum(np.nan_to_num(X[:, j])) for j in columns])
        shares = smoothing.probabilities(counts)
        return {j: cls(shares[:, i]) for i, j in enumerate(columns)}

    def log_likelihood(self, column: Floats) -> Floats:
        logs = np.zeros((len(self.probabilities), len(column)))
        np.multiply(log(self.probabilities)[:, None], column, out=logs, where=self.uses(column))
        return logs

    def uses(self, column: Floats) -> Bools:
        """Which of these values give a factor."""
        return (column > 0) & self.probabilities.any()


def check_word_counts(X: Floats, columns: list[int], schema: Schema) -> None:
    for j in columns:
        if (X[:, j] < 0).any():
            raise DataError(f"Column “{schema.names[j]}” has a negative value, so it cannot count words.")
