"""What cross-validation finds: a prediction for every row, and a score for every fold."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.data.targets import r_squared
from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.metrics import Errors


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """`scores[i]` is the accuracy on fold i. `predictions[r]` comes from the model that did not train on row r."""

    scores: Floats
    predictions: Labels
    folds: Folds
    notes: list[str]

    @classmethod
    def of(cls, labels: Labels, predictions: Labels, folds: Folds) -> CrossValidation:
        """The score of a fold is the share of its rows that were predicted correctly while they were held out."""
        right = predictions == labels
        scores = np.array([np.count_nonzero(right[held_out]) / len(held_out) for held_out in folds.held_out])
        return cls(scores, predictions, folds, list(folds.notes))

    @property
    def mean(self) -> float:
        return float(self.scores.mean())

    @property
    def sd(self) -> float:
        """The sample standard deviation of the scores, with n − 1."""
        return float(self.scores.std(ddof=1))


@dataclass(frozen=True, eq=False)
class RegressionValidation(CrossValidation):
    """`scores[i]` is R² on fold i. `errors` are those of all the predictions together, so they suit small folds too."""

    truth: Floats

    @classmethod
    def of(cls, labels: Floats, predictions: Floats, folds: Folds) -> RegressionValidation:
        scores = np.array([r_squared(labels[held_out], predictions[held_out]) for held_out in folds.held_out])
        single = ["A fold of one row has no R² of its own."] if np.isnan(scores).any() else []
        return cls(scores, predictions, folds, [*folds.notes, *single], labels)

    @property
    def errors(self) -> Errors:
        return Errors.of(self.truth, self.predictions)

    @property
    def fold_errors(self) -> list[Errors]:
        return [Errors.of(self.truth[held_out], self.predictions[held_out]) for held_out in self.folds.held_out]
