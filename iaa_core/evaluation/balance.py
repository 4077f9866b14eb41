"""Three ways to make a rare class count for as much as a common one.

    weights       each row of class c weighs n / (classes × the rows of c), so all classes have the same total weight
    oversample    the rows of each class are repeated, until it has as many as the largest class
    undersample   each class keeps a random few of its rows, as many as the smallest class has

Only training rows may be balanced. If rows were repeated before they were dealt into folds, a model would be scored on
rows that it had seen. `Balanced` does its work inside `fit`, so cross-validation repeats it inside each fold.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import Any, Self, TypeVar

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.base import Classifier, WeightedClassifier, check_choice
from iaa_core.data.schema import encode_labels
from iaa_core.evaluation.rows import rows_and_labels, training_rows
from iaa_core.jobs import finished

C = TypeVar("C", bound=Classifier)

METHODS = ("weights", "oversample", "undersample")


def balancing_weights(labels: Ints) -> Floats:
    """A weight for each row. Their mean is 1."""
    counts = np.bincount(labels)
    weights: Floats = len(labels) / (np.count_nonzero(counts) * counts[labels])
    return weights


def balanced_rows(labels: Ints, method: str, seed: int = 0) -> Ints:
    """The positions, in order, of the rows to train on. Any method but the two that resample takes each row once."""
    if method not in ("oversample", "undersample"):
        return np.arange(len(labels))
    counts, tickets = np.bincount(labels), _tickets(max(len(labels), 10_000), seed)
    size = counts.max() if method == "oversample" else counts[counts > 0].min()
    uses = (size // np.maximum(counts, 1))[labels]
    for label in np.flatnonzero(counts):
        if left_over := size % counts[label]:  # the rows with the lowest tickets are used once more
            rows = np.flatnonzero(labels == label)
            uses[rows[tickets[rows].argpartition(left_over)[:left_over]]] += 1
    return np.arange(len(labels)).repeat(uses)


@lru_cache(1)  # starting a generator takes longer than all the rest, and every fold needs the same numbers
def _tickets(count: int, seed: int) -> Floats:
    return np.random.RandomState(seed).random_sample(count)


def fit_with_balancing_weights(model: C, samples: Sequence[tuple[Rows, Targets]]) -> Generator[Any, None, list[C]]:
    """The job `fit_in_steps`, with the same total weight for each class."""
    if "class_weight" in model.get_params():
        return model.unfitted(class_weight="balanced").fit_in_steps(samples)
    if not issubclass(type(model), WeightedClassifier):
        raise ValueError(f"A {type(model).__name__} takes no weights. Use oversample or undersample.")
    return model.fit_in_steps(samples, [balancing_weights(encode_labels(y)[1]) for _, y in samples])


class Balanced(Classifier):
    """A copy of `model` that is trained on balanced classes. The fitted copy is `model_`."""

    def __init__(self, model: Classifier, method: str = "weights", seed: int = 0) -> None:
        self.model, self.method, self.seed = model, method, seed

    def fit(self, X: Rows, y: Targets) -> Self:
        return self._holding(*finished(self._fitting([(X, y)])))

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        return [self.unfitted()._holding(model) for model in finished(self._fitting(samples))]

    def class_scores(self, X: Rows) -> Floats:
        self._check_fitted()
        return self.model_.class_scores(X)

    def predict(self, X: Rows) -> Labels:
        self._check_fitted()
        return self.model_.predict(X)

    def _fitting(self, samples: Sequence[tuple[Rows, Targets]]) -> Generator[Any, None, list[Classifier]]:
        check_choice("method", self.method, METHODS)
        if self.method == "weights":
            return fit_with_balancing_weights(self.model, samples)
        return self.model.fit_in_steps([self._resampled(*sample) for sample in samples])

    def _resampled(self, X: Rows, y: Targets) -> tuple[Rows, Targets]:
        table, labels = rows_and_labels(X, y)
        rows = balanced_rows(encode_labels(labels)[1], self.method, self.seed)
        return training_rows(table, rows), labels[rows]

    def _holding(self, model: Classifier) -> Self:
        self.model_, self.classes_, self.schema_, self.notes_ = model, model.classes_, model.schema_, model.notes_
        return self
