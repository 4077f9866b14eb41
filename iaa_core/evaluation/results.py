"""What cross-validation finds: a prediction for every row, and a score for every fold."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.data.targets import r_squared
from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.metrics import Errors


@dataclass(frozen=True, eq=False)
class FoldScores:
    """`scores[i]` is the score on fold i."""

    scores: Floats

    @property
    def mean(self) -> float:
        return float(self.scores.mean())

    @property
    def sd(self) -> float:
        """The sample standard deviation of the scores, with n − 1."""
        return float(self.scores.std(ddof=1))


@dataclass(frozen=True, eq=False)
class CrossValidation(FoldScores):
    """`predictions[r]` comes from the model that did not train on row r."""

    predictions: Labels
    folds: Folds
    notes: list[str]

    @classmethod
    def of(cls, labels: Labels, predictions: Labels, folds: Folds) -> CrossValidation:
        """The score of a fold is the share of its rows that were predicted correctly while they were held out."""
        right = predictions == labels
        scores = np.array([np.count_nonzero(right[held_out]) / len(held_out) for held_out in folds.held_out])
        return cls(scores, predictions, folds, list(folds.notes))

    def _repr_html_(self) -> str:
        """What Jupyter shows."""
        from iaa_core.display.validation import validation_html

        return validation_html(self)


@dataclass(frozen=True, eq=False)
class RegressionValidation(CrossValidation):
    """`scores[i]` is R² on fold i. `errors` are those of all the predictions together, so they suit small folds too."""

    truth: Floats

    @classmethod
    def of(cls, labels: Floats, predictions: Floats, folds: Folds) -> RegressionValidation:
        parts, notes = [(labels[rows], predictions[rows]) for rows in folds.held_out], list(folds.notes)
        if all(np.ptp(truth) for truth, _ in parts):
            scores = [r_squared(*part) for part in parts]
        elif np.ptp(labels):  # as when a fold is one row
            scores = [1 - float(np.mean((predicted - truth) ** 2) / labels.var()) for truth, predicted in parts]
            notes.append("In some folds y does not vary, so each R² is measured against the variance of all the rows.")
        else:
            scores = [float(np.allclose(*part, rtol=1e-12, atol=0)) for part in parts]
            notes.append("Every row has the same y, so there is nothing to learn.")
        return cls(np.array(scores), predictions, folds, notes, labels)

    @property
    def errors(self) -> Errors:
        return Errors.of(self.truth, self.predictions)

    @property
    def fold_errors(self) -> list[Errors]:
        return [Errors.of(self.truth[held_out], self.predictions[held_out]) for held_out in self.folds.held_out]
