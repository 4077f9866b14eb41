"""What the Bayes classifiers share:  P(class | x) = P(x | class) P(class) / Σ P(x | c) P(c)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels, Rows, RowWeights
from iaa_core.base import Classifier, check_number
from iaa_core.bayes.by_class import ByClass
from iaa_core.data.weights import as_counts
from iaa_core.errors import FitError
from iaa_core.probabilities import softmax

Priors: TypeAlias = str | Mapping[Any, float] | Sequence[float] | None
"""None for the classes' shares of the rows, "uniform", or a weight for each class: by class, or in their order."""


class BayesClassifier(Classifier):
    """A subclass's score for a class is the logarithm of its product: ln P(x | class) + ln P(class)."""

    priors: Priors
    class_counts_: Ints | Floats
    priors_: Floats

    def predict_proba(self, X: Rows) -> Floats:
        """The posterior of each class, in the order of `classes_`: its product, divided by the sum of them all."""
        return softmax(self.class_scores(X))

    def _learn_priors(self, y: Ints, row_weights: RowWeights = None) -> ByClass:
        by_class = ByClass(y, len(self.learnt_classes_), as_counts(row_weights))
        self.class_counts_ = by_class.count()
        self.priors_ = class_priors(self.class_counts_, self.priors, self.learnt_classes_)
        return by_class

    def _log_priors(self, n_rows: int) -> Floats:
        """A (classes, n) matrix to add log-likelihoods to. Classes come first because long rows are faster."""
        return np.repeat(log(self.priors_)[:, None], n_rows, axis=1)


def class_priors(counts: Ints | Floats, priors: Priors, classes: Labels) -> Floats:
    """P(class) is the class's share of the rows, unless `priors` gives other weights."""
    weights = counts.astype(float) if priors is None else _given_weights(priors, classes)
    shares: Floats = weights / weights.sum()
    return shares


def log(probabilities: Floats) -> Floats:
    """The natural logarithm, with ln 0 = −∞."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def _given_weights(priors: str | Mapping[Any, float] | Sequence[float], classes: Labels) -> Floats:
    if isinstance(priors, str) and priors == "uniform":
        return np.ones(len(classes))
    if isinstance(priors, Mapping | pd.Series):
        absent = [label for label in classes.tolist() if label not in priors]
        if absent:
            raise ValueError(f"priors has no weight for the class {absent[0]!r}.")
        weights = [priors[label] for label in classes.tolist()]
    elif not isinstance(priors, str) and np.ndim(priors) == 1:
        weights = list(priors)
        if len(weights) != len(classes):
            raise ValueError(f"priors must have one weight for each of the {len(classes)} classes, not {len(weights)}.")
    else:
        raise ValueError(f"priors must be None, 'uniform', or a weight for each class, not {priors!r}.")
    for weight in weights:
        check_number("Each prior", weight, 0, 1e100)
    if not any(weights):
        raise FitError("Every class has a prior of zero. Give at least one of them some weight.")
    return np.array(weights, dtype=float)
