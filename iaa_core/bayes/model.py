"""The naive Bayes classifier: the method of `naive`, with row weights, columns of words, and a rule for zeros."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any, Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import WeightedClassifier
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.classifier import BayesClassifier, Priors, log
from iaa_core.bayes.explanation import ALL_ZERO, Explanation, factors_of, record_values, unknown_words
from iaa_core.bayes.likelihoods import Bell, Likelihood, Smoothing, Text, Word
from iaa_core.bayes.likelihoods.bell import bell_notes
from iaa_core.bayes.likelihoods.words import check_word_counts
from iaa_core.bayes.naive import learn_likelihoods, log_products
from iaa_core.bayes.text_columns import Texts, as_rows, chosen_columns, take_texts, training_texts


class NaiveBayes(BayesClassifier, WeightedClassifier):
    """Counts for categories, a Gaussian for numbers, and one multinomial over the `word_counts` columns.

    `smoothing` is "laplace", "none" or "m-estimate" (which uses `m`). Priors are never smoothed.
    `word_counts` is True for all numeric columns, or a list of their names or positions.
    `text` lists the names or positions of columns of free text. The words of each form a multinomial.
    """

    likelihoods_: list[Likelihood]
    """P(xⱼ | class) for each attribute j."""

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
        by_class = self._learn_priors(y, row_weights)
        smoothing = Smoothing(self.smoothing, self.m)
        words = self._learn_words(X, by_class, smoothing)
        others = {j: attribute for j, attribute in enumerate(self.schema_.attributes) if j not in words}
        learnt = words | learn_likelihoods(others, X, by_class, smoothing)
        self.likelihoods_ = [learnt[j] for j in sorted(learnt)]
        self.notes_ += bell_notes([likelihood for likelihood in self.likelihoods_ if isinstance(likelihood, Bell)])

    def class_scores(self, X: Rows) -> Floats:
        """ln of each class's product, as an (n, classes) matrix."""
        return self._for_every_class(self._scores(*self._encode_with_texts(X)))

    def _scores(self, X: Floats, texts: Texts | None = None) -> Floats:
        check_word_counts(X, self._word_columns, self.schema_)
        scores = log_products(self.priors_, self.likelihoods_, _columns(X, texts))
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
        logs = sum((factor.logs for factor in factors), log(self.priors_))
        if np.isneginf(logs).all():
            notes.append(ALL_ZERO)
        skipped = {j: unknown_words(texts[j][0], of) for j, of in enumerate(self.likelihoods_) if isinstance(of, Text)}
        posterior = self.predict_proba([values])[0, self._learnt_columns]
        return Explanation(factors, logs, posterior, notes, skipped)

    def _text_columns(self) -> list[int]:
        return chosen_columns("text", self.text, self.schema_)

    def _encode_with_texts(self, X: Rows) -> tuple[Floats, Texts]:
        self._check_fitted()
        columns = [j for j, likelihood in enumerate(self.likelihoods_) if isinstance(likelihood, Text)]
        others, texts = take_texts(X, self.schema_, columns)
        return self._encode(others), texts

    def _learn_words(self, X: Floats, by_class: ByClass, smoothing: Smoothing) -> dict[int, Likelihood]:
        """The likelihoods of the columns that `word_counts` and `text` name."""
        self._word_columns = chosen_columns("word_counts", self.word_counts, self.schema_, numeric=True)
        check_word_counts(X, self._word_columns, self.schema_)
        learnt: dict[int, Likelihood] = {**Word.all_of(X, self._word_columns, by_class, smoothing)}
        for j in self._text_columns():
            learnt[j] = Text.of(training_texts(self.schema_.attributes[j], X[:, j]), by_class, smoothing)
        return learnt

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
