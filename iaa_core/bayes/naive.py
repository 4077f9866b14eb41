"""Naive Bayes treats the attributes as if they were independent within each class:

    P(class | x) ∝ P(class) Π P(xⱼ | class)

Training learns the priors P(class), and one table or one Gaussian for each attribute. Predicting multiplies them,
and `predict_proba` then divides each class's product by the sum of them all.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any, Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import WeightedClassifier
from iaa_core.bayes.classifier import BayesClassifier, Priors, class_priors, log
from iaa_core.bayes.explanation import ALL_ZERO, Explanation, factors_of, record_values, unknown_words
from iaa_core.bayes.likelihoods import Bell, Counts, Likelihood, Smoothing, Text, Word
from iaa_core.bayes.likelihoods.bell import bell_notes
from iaa_core.bayes.likelihoods.words import check_word_counts, word_columns
from iaa_core.bayes.text_columns import Texts, as_rows, take_texts, text_columns, training_texts
from iaa_core.data.weights import as_counts


class NaiveBayes(BayesClassifier, WeightedClassifier):
    """Counts for categories, a Gaussian for numbers, and one multinomial over the `word_counts` columns.

    `smoothing` is "laplace", "none" or "m-estimate" (which uses `m`). Priors are never smoothed.
    `word_counts` is True for all numeric columns, or a list of their names or positions.
    `text` lists the names or positions of columns of free text. The words of each form a multinomial.
    """

    likelihoods_: list[Likelihood]
    """P(xⱼ | class) for each attribute j."""
    text: Sequence[str | int] = ()  # for a subclass whose own `__init__` does not set it

    def __init__(
        self,
        smoothing: str = "laplace",
        m: float = 1.0,
        priors: Priors = None,
        word_counts: bool | Sequence[str | int] = False,
        text: Sequence[str | int] = (),
    ) -> None:
        self.smoothing = smoothing
        self.m = m
        self.priors = priors
        self.word_counts = word_counts
        self.text = text

    def fit(self, X: Rows, y: Targets, sample_weight: Any = None) -> Self:
        return super().fit(as_rows(X) if np.size(self.text) else X, y, sample_weight)

    def _fit(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        """Learn the priors, and then each attribute on its own."""
        row_weights = as_counts(row_weights)
        self.class_counts_ = np.bincount(y, row_weights)
        self.priors_ = class_priors(self.class_counts_, self.priors, self.learnt_classes_)
        n_classes, smoothing = len(self.learnt_classes_), Smoothing(self.smoothing, self.m)
        words, text = self._fit_words(X, y, smoothing, row_weights), self._text_columns()
        self.likelihoods_ = []
        for j, attribute in enumerate(self.schema_.attributes):
            if j in text:
                texts = training_texts(attribute, X[:, j])
                self.likelihoods_.append(Text.of(texts, y, n_classes, smoothing, row_weights))
            elif j in words:
                self.likelihoods_.append(words[j])
            elif attribute.is_numeric:
                self.likelihoods_.append(Bell.of(X[:, j], y, n_classes, row_weights))
            else:
                self.likelihoods_.append(Counts.of(X[:, j], y, n_classes, smoothing, row_weights))
        self.notes_ += bell_notes([likelihood for likelihood in self.likelihoods_ if isinstance(likelihood, Bell)])

    def log_products(self, X: Floats, texts: Texts | None = None) -> Floats:
        """ln [P(class) Π P(xⱼ | class)] for n encoded rows and their texts, as a (classes, n) matrix.

        A product of many small numbers would round to zero, so their logarithms are added instead.
        """
        logs = self._log_priors(len(X))
        for likelihood, column in zip(self.likelihoods_, _columns(X, texts), strict=True):
            logs += likelihood.log_likelihood(column)
        return logs

    def class_scores(self, X: Rows) -> Floats:
        """ln of each class's product, as an (n, classes) matrix."""
        values, texts = self._encode_with_texts(X)
        scores = self._scores(values, texts) if texts else self._scores(values)  # a subclass's may take X alone
        return self._for_every_class(scores)

    def _scores(self, X: Floats, texts: Texts | None = None) -> Floats:
        check_word_counts(X, self._word_columns, self.schema_)
        scores = self.log_products(X, texts)
        all_zero = scores.max(axis=0) == -np.inf
        if all_zero.any():
            their_texts = {j: list(compress(column, all_zero)) for j, column in (texts or {}).items()}
            scores[:, all_zero] = self._scores_without_zeros(X[all_zero], their_texts)
        return scores.T

    def explain(self, record: Any) -> Explanation:
        """The arithmetic for one record: its values, a table of one row, or a dict or Series that may omit columns."""
        self._check_fitted()
        values = record_values(record, self.schema_)
        X, texts = self._encode_with_texts([values])
        factors, notes = factors_of(X[0], texts, values, self.likelihoods_, self.schema_)
        log_products = sum((factor.logs for factor in factors), log(self.priors_))
        if np.isneginf(log_products).all():
            notes.append(ALL_ZERO)
        skipped = {j: unknown_words(texts[j][0], of) for j, of in enumerate(self.likelihoods_) if isinstance(of, Text)}
        posterior = self.predict_proba([values])[0, self._learnt_columns]
        return Explanation(factors, log_products, posterior, notes, skipped)

    def _text_columns(self) -> list[int]:
        return text_columns(self.text, self.schema_)

    def _encode_with_texts(self, X: Rows) -> tuple[Floats, Texts]:
        self._check_fitted()
        columns = [j for j, likelihood in enumerate(self.likelihoods_) if isinstance(likelihood, Text)]
        others, texts = take_texts(X, self.schema_, columns)
        return self._encode(others), texts

    def _fit_words(self, X: Floats, y: Ints, smoothing: Smoothing, row_weights: RowWeights) -> dict[int, Word]:
        self._word_columns = word_columns(self.word_counts, self.schema_)
        check_word_counts(X, self._word_columns, self.schema_)
        return Word.all_of(X, self._word_columns, y, len(self.learnt_classes_), smoothing, row_weights)

    def _scores_without_zeros(self, X: Floats, texts: Texts) -> Floats:
        """Where every product is zero, the classes with the fewest zeros are compared on their other factors.

        A prior of zero still rules a class out.
        """
        scores = self._log_priors(len(X))
        zeros = np.where(np.isneginf(scores), np.inf, 0.0)
        for likelihood, column in zip(self.likelihoods_, _columns(X, texts), strict=True):
            if isinstance(likelihood, Text):
                own_zeros, logs = likelihood.zeros_apart(column)
            else:
                logs = likelihood.log_likelihood(column)
                own_zeros = np.isneginf(logs).astype(float)
            zeros += own_zeros
            scores += np.where(np.isneginf(logs), 0.0, logs)
        return np.where(zeros == zeros.min(axis=0), scores, -np.inf)


def _columns(X: Floats, texts: Texts | None) -> list[Any]:
    """What each likelihood reads: a column of the encoded rows, or a list of texts."""
    return [texts[j] if texts and j in texts else column for j, column in enumerate(X.T)]
