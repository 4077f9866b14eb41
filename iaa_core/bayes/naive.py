"""Naive Bayes treats the attributes as if they were independent within each class:

    P(class | x) ∝ P(class) Π P(xⱼ | class)

Training learns the priors P(class), and one table or one Gaussian for each attribute. Predicting multiplies them,
and `predict_proba` then divides each class's product by the sum of them all.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.bayes.classifier import BayesClassifier, Priors, class_priors, log
from iaa_core.bayes.explanation import ALL_ZERO, Explanation, factors_of, record_values
from iaa_core.bayes.likelihoods import Bell, Counts, Likelihood, Smoothing, Word
from iaa_core.bayes.likelihoods.bell import bell_notes
from iaa_core.bayes.likelihoods.words import check_word_counts, word_columns
from iaa_core.probabilities import softmax


class NaiveBayes(BayesClassifier):
    """Counts for categories, a Gaussian for numbers, and one multinomial over the `word_counts` columns.

    `smoothing` is "laplace", "none" or "m-estimate" (which uses `m`). Priors are never smoothed.
    `word_counts` is True for all numeric columns, or a list of their names or positions.
    """

    likelihoods_: list[Likelihood]
    """P(xⱼ | class) for each attribute j."""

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

    def _fit(self, X: Floats, y: Ints) -> None:
        """Learn the priors, and then each attribute on its own."""
        self.class_counts_ = np.bincount(y)
        self.priors_ = class_priors(self.class_counts_, self.priors, self.classes_)
        n_classes, smoothing = len(self.classes_), Smoothing(self.smoothing, self.m)
        words = self._fit_words(X, y, smoothing)
        self.likelihoods_ = []
        for j, attribute in enumerate(self.schema_.attributes):
            if j in words:
                self.likelihoods_.append(words[j])
            elif attribute.is_numeric:
                self.likelihoods_.append(Bell.of(X[:, j], y, n_classes))
            else:
                self.likelihoods_.append(Counts.of(X[:, j], y, n_classes, smoothing))
        self.notes_ += bell_notes([likelihood for likelihood in self.likelihoods_ if isinstance(likelihood, Bell)])

    def log_products(self, X: Floats) -> Floats:
        """ln [P(class) Π P(xⱼ | class)] for n encoded rows, as a (classes, n) matrix.

        A product of many small numbers would round to zero, so their logarithms are added instead.
        """
        logs = self._log_priors(len(X))
        for likelihood, column in zip(self.likelihoods_, X.T, strict=True):
            logs += likelihood.log_likelihood(column)
        return logs

    def _scores(self, X: Floats) -> Floats:
        check_word_counts(X, self._word_columns, self.schema_)
        scores = self.log_products(X)
        all_zero = scores.max(axis=0) == -np.inf
        if all_zero.any():
            scores[:, all_zero] = self._scores_without_zeros(X[all_zero])
        return scores.T

    def explain(self, record: Any) -> Explanation:
        """The arithmetic for one record: its values, a table of one row, or a dict or Series that may omit columns."""
        self._check_fitted()
        values = record_values(record, self.schema_)
        X = self._encode([values])
        factors, notes = factors_of(X[0], values, self.likelihoods_, self.schema_)
        log_products = sum((factor.logs for factor in factors), log(self.priors_))
        if np.isneginf(log_products).all():
            notes.append(ALL_ZERO)
        return Explanation(factors, log_products, softmax(self._scores(X))[0], notes)

    def _fit_words(self, X: Floats, y: Ints, smoothing: Smoothing) -> dict[int, Word]:
        self._word_columns = word_columns(self.word_counts, self.schema_)
        check_word_counts(X, self._word_columns, self.schema_)
        return Word.all_of(X, self._word_columns, y, len(self.classes_), smoothing)

    def _scores_without_zeros(self, X: Floats) -> Floats:
        """Where every product is zero, the classes with the fewest zeros are compared on their other factors.

        A prior of zero still rules a class out.
        """
        scores = self._log_priors(len(X))
        zeros = np.where(np.isneginf(scores), np.inf, 0.0)
        for likelihood, column in zip(self.likelihoods_, X.T, strict=True):
            logs = likelihood.log_likelihood(column)
            zeros += np.isneginf(logs)
            scores += np.where(np.isneginf(logs), 0.0, logs)
        return np.where(zeros == zeros.min(axis=0), scores, -np.inf)
