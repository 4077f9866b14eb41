"""Naive Bayes:  P(x | class) = Π P(xⱼ | class),  as if the attributes were independent within each class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints
from iaa_core.base import softmax
from iaa_core.bayes.classifier import BayesClassifier, Priors, log
from iaa_core.bayes.likelihoods import Bell, Counts, Likelihood, Smoothing, Word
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
class Explanation:
    """One prediction, factor by factor. `log_products` is ln (prior × factors); `notes` says what was left out."""

    factors: list[Factor]
    log_products: Floats
    posterior: Floats
    notes: list[str]


class NaiveBayes(BayesClassifier):
    """Counts for categories, a Gaussian for numbers, and one multinomial over the `word_counts` columns.

    `smoothing` is "laplace", "none" or "m-estimate" (which uses `m`). Priors are never smoothed.
    `word_counts` is True for all numeric columns, or a list of their names or positions.
    """

    likelihoods_: list[Likelihood]

    def __init__(
        self,
        smoothing: str = "laplace",
        m: float = 1.0,
        priors: Priors = None,
        word_counts: bool | Sequence[str | int] = False,
    ) -> None:
        self.smoothing = smoothing
        self.m = m
        self.priors = priors
        self.word_counts = word_counts

    def explain(self, record: Any) -> Explanation:
        """The arithmetic for one record: its values, a table of one row, or a dict or Series that may omit columns."""
        if isinstance(record, pd.DataFrame | np.ndarray | list) and np.asarray(record, dtype=object).ndim == 2:
            if len(record) != 1:
                raise DataError(f"explain takes one record, not {len(record)}.")
            record = record.astype(object).iloc[0] if isinstance(record, pd.DataFrame) else record[0]
        if isinstance(record, dict | pd.Series) and hasattr(self, "schema_") and self.schema_.named:
            record = {str(name): value for name, value in record.items()}
            if unknown := [name for name in record if name not in self.schema_.names]:
                raise DataError(f"The model has no column called “{unknown[0]}”.")
            record = [record.get(name) for name in self.schema_.names]
        given = list(record.values() if isinstance(record, dict) else record)
        row = self._encode([given])
        factors, notes = [], []
        for j, (name, likelihood) in enumerate(zip(self.schema_.names, self.likelihoods_, strict=True)):
            cell = row[:, j]
            if likelihood.uses(cell)[0]:
                factors.append(Factor(j, float(cell[0]), likelihood.log_likelihood(cell)[:, 0]))
            elif isinstance(likelihood, Bell) and not np.isnan(cell[0]):
                notes.append(f"“{name}” is skipped: it does not vary in the training rows.")
            elif isinstance(likelihood, Counts) and not np.isnan(cell[0]):
                notes.append(f"“{name}” is skipped: no training row has the value “{given[j]}”.")
            elif cell[0] > 0:
                notes.append(f"“{name}” is skipped: no training row has that word.")
        log_products = sum((factor.logs for factor in factors), log(self.priors_))
        if np.isneginf(log_products).all():
            notes.append(ALL_ZERO)
        return Explanation(factors, log_products, softmax(self._scores(row))[0], notes)

    def _fit(self, X: Floats, y: Ints) -> None:
        smoothing, k = Smoothing(self.smoothing, self.m), len(self.classes_)
        words = self._word_columns()
        self._check_counts(X, words)
        shares = dict(zip(words, Word.all_of(X[:, words], y, k, smoothing), strict=True)) if words else {}
        self.likelihoods_ = [
            shares.get(j) or (Bell.of(X[:, j], y, k) if attribute.is_numeric else Counts.of(X[:, j], y, k, smoothing))
            for j, attribute in enumerate(self.schema_.attributes)
        ]
        self.notes_ += bell_notes([likelihood for likelihood in self.likelihoods_ if isinstance(likelihood, Bell)])

    def _scores(self, X: Floats) -> Floats:
        self._check_counts(X, [j for j, likelihood in enumerate(self.likelihoods_) if isinstance(likelihood, Word)])
        scores = self._log_priors(len(X))
        for likelihood, column in zip(self.likelihoods_, X.T, strict=True):
            scores += likelihood.log_likelihood(column)
        impossible = scores.max(axis=0) == -np.inf
        if impossible.any():
            scores[:, impossible] = self._without_zeros(X[impossible])
        return scores.T

    def _without_zeros(self, X: Floats) -> Floats:
        """Scores for rows that every class finds impossible: see ALL_ZERO. A prior of zero still rules a class out."""
        scores = self._log_priors(len(X))
        zeros = np.where(np.isneginf(scores), np.inf, 0.0)
        for likelihood, column in zip(self.likelihoods_, X.T, strict=True):
            logs = likelihood.log_likelihood(column)
            zeros += np.isneginf(logs)
            scores += np.where(np.isneginf(logs), 0.0, logs)
        return np.where(zeros == zeros.min(axis=0), scores, -np.inf)

    def _word_columns(self) -> list[int]:
        numeric = [j for j, attribute in enumerate(self.schema_.attributes) if attribute.is_numeric]
        if isinstance(self.word_counts, bool | np.bool_):
            return numeric if self.word_counts else []
        if np.ndim(self.word_counts) != 1:
            raise ValueError(f"word_counts must be True, False or a list of columns, not {self.word_counts!r}.")
        position: dict[object, int] = {j: j for j in numeric}
        position.update((self.schema_.attributes[j].name, j) for j in numeric)
        for column in self.word_counts:
            if column not in position:
                raise ValueError(f"word_counts has {column!r}, which is not one of the numeric columns.")
        return sorted({position[column] for column in self.word_counts})

    def _check_counts(self, X: Floats, words: list[int]) -> None:
        for j in words:
            if (X[:, j] < 0).any():
                raise DataError(f"Column “{self.schema_.names[j]}” has a negative value, so it cannot count words.")


def bell_notes(bells: Sequence[Bell]) -> list[str]:
    """Where the textbook's variance could not be used, and what stands in for it."""
    notes = []
    varying = [bell for bell in bells if bell.spread > 0]
    if len(varying) < len(bells):
        notes.append("An attribute with the same value in every row says nothing about the class, and is left out.")
    if any(bell.counts.min() < 2 for bell in varying):
        notes.append("A class needs two values to have a variance. One with fewer borrows it from the other rows.")
    if any(bell.floored.any() for bell in varying):
        notes.append("A class does not vary in one attribute, so its bell there is a narrow spike.")
    return notes
