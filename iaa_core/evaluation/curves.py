"""ROC and precision–recall curves: what happens as the score needed to call a row positive is lowered."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, Rows
from iaa_core.base import Classifier, Model
from iaa_core.errors import DataError


@dataclass(frozen=True, eq=False)
class Curves:
    """At step i, the rows that score at least `thresholds[i]` are called positive. Step 0 calls none."""

    thresholds: Floats
    tp: Ints
    fp: Ints

    @classmethod
    def of(cls, positive: Bools, scores: Floats) -> Curves:
        if positive.all() or not positive.any():
            raise DataError("A curve needs both positive and negative rows.")
        order = np.argsort(-scores, kind="stable")
        ranked = scores[order]
        ends = np.flatnonzero(np.r_[ranked[1:] != ranked[:-1], True])  # equal scores cross the threshold together
        tp = np.cumsum(positive[order])[ends]
        return cls(np.r_[np.inf, ranked[ends]], np.r_[0, tp], np.r_[0, ends + 1 - tp])

    @property
    def recall(self) -> Floats:
        return self.tp / float(self.tp[-1])

    @property
    def false_positive_rate(self) -> Floats:
        return self.fp / float(self.fp[-1])

    @property
    def precision(self) -> Floats:
        """By convention it is 1 at step 0."""
        return np.concatenate([[1.0], self.tp[1:] / (self.tp[1:] + self.fp[1:])])

    @property
    def auc(self) -> float:
        """The area under the ROC curve: the chance that a positive row outscores a negative one."""
        return float(np.trapezoid(self.recall, self.false_positive_rate))

    @property
    def average_precision(self) -> float:
        """Σ (rise in recall) × precision: the area under the precision–recall steps."""
        return float(np.diff(self.recall) @ self.precision[1:])


def called_positive(scores: Floats, threshold: float, tie: float, predicted: Bools) -> Bools:
    """Which rows score at least the threshold, except those that lose a tie between classes.

    Classes tie at the score `tie`: a probability of ½, or a lead of 0. The model gives such a row to the first of
    them, so at that threshold it is positive only if the model `predicted` the positive class.
    """
    on_threshold = np.isclose(scores, threshold, rtol=1e-12, atol=0)  # equal, but for rounding errors
    return np.where(on_threshold, predicted if threshold == tie else True, scores > threshold)


def gives_probabilities(model: Model) -> bool:
    return hasattr(model, "predict_proba")


def confidence(model: Classifier, X: Rows, n_classes: int, probabilities: bool) -> Floats:
    """How strongly a model fitted on labels 0, 1, … favours each, as an (n, n_classes) matrix.

    It is the class's probability or else its lead over the best other class. A class that the model never saw gets
    probability 0, or a lead of −∞.
    """
    table = np.full((len(X), n_classes), 0.0 if probabilities else -np.inf)
    if len(model.classes_) == 1:
        table[:, model.classes_] = 1.0 if probabilities else np.inf
    elif probabilities:
        table[:, model.classes_] = model.predict_proba(X)  # type: ignore[attr-defined]
    else:
        scores = model.class_scores(X)
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        table[:, model.classes_] = scores - np.where(scores == best, second, best)
    return table
