"""k-fold cross-validation: train on all folds but one, test on that one, and let each fold take its turn.

A model is given only its training rows, so whatever it learns (scaling, filling gaps, pruning) comes from them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.base import Classifier
from iaa_core.data.copies import find_originals
from iaa_core.data.schema import encode_labels
from iaa_core.errors import FitError
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.evaluation.failures import try_to_fit
from iaa_core.evaluation.folds import Folds, make_folds
from iaa_core.evaluation.rows import rows_and_labels, take, training_rows

BATCH = 10
"""The most folds that are trained at once. This bounds the memory that leave-one-out takes."""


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


def cross_validate(
    model: Classifier,
    X: Rows,
    y: Targets,
    k: int = 5,
    seed: int = 0,
    stratified: bool = True,
    made_from: Rows | None = None,
) -> CrossValidation:
    """Score copies of `model` on k shuffled folds. For leave-one-out, pass k=len(y) and stratified=False.

    Rows that are copies of each other stay in one fold. If X was worked out from other columns, pass those as
    `made_from`: rows that are equal by chance would look like copies in many columns that follow from a few.
    Raises DataError if there are too few rows for two folds, and FitError, naming the fold, if one cannot be trained.
    """
    if not isinstance(model, Classifier):
        raise TypeError(f"cross_validate takes one of this package's classifiers, such as SVM(), not {model!r}.")
    X, y = rows_and_labels(X, y)
    compared = X if made_from is None else rows_and_labels(made_from, y)[0]
    folds = make_folds(y, k, seed, stratified, find_originals(compared, encode_labels(y)[1]))
    predictions = y.copy()
    notes: dict[str, str] = {}  # each note on a fit is passed on once, for the first fold that has it
    for first in range(0, len(folds), BATCH):
        batch = range(first, min(first + BATCH, len(folds)))
        models = fit_parts(model, X, y, [folds.training(i) for i in batch])
        for i, fitted in zip(batch, models, strict=True):
            predictions[folds.held_out[i]] = predict_fold(fitted, X, folds, i)
            for note in fitted.notes_:
                notes.setdefault(note, f"Fold {i + 1}: {note}")
    result = CrossValidation.of(y, predictions, folds)
    result.notes.extend(notes.values())
    return result


def fit_parts(model: Classifier, X: Rows, y: Labels, parts: Sequence[Ints]) -> list[Classifier]:
    """Train one fresh copy of the model on each part. A part lists the positions of the only rows that its copy sees.

    A part that is left with one class gets a `MajorityClass`, because most models refuse such rows. A part that cannot
    be trained gets an `Untrained`.
    """
    samples = [(training_rows(X, part), y[part]) for part in parts]
    has_several = bool((y != y[:1]).any())
    one_class = [(has_several or len(part) < len(y)) and bool((y[part] == y[part[:1]]).all()) for part in parts]
    usual = [sample for sample, skip in zip(samples, one_class, strict=True) if not skip]
    try:
        models = model.fit_batch(usual) if usual else []  # the same as model.unfitted().fit(X, y) for each sample
    except FitError:  # one failure spoils the whole batch, so find out which samples fail
        models = [try_to_fit(model, *sample) for sample in usual]
    trained = iter(models)
    return [
        MajorityClass().fit(*sample) if skip else next(trained) for sample, skip in zip(samples, one_class, strict=True)
    ]


def predict_fold(fitted: Classifier, X: Rows, folds: Folds, i: int) -> Labels:
    """Ask the model that was trained without fold i for the classes of that fold's rows."""
    try:
        return fitted.predict(take(X, folds.held_out[i]))
    except FitError as error:
        raise FitError(f"Fold {i + 1} has no score. {error}") from error


def score_folds(models: Iterable[Classifier], X: Rows, y: Targets, folds: Folds) -> CrossValidation:
    """The testing half of `cross_validate`. It takes one model for each fold, and not the model of every row."""
    X, y = rows_and_labels(X, y)
    predictions = y.copy()
    for i, fitted in zip(range(len(folds)), models, strict=True):
        predictions[folds.held_out[i]] = predict_fold(fitted, X, folds, i)
    return CrossValidation.of(y, predictions, folds)
