"""k-fold cross-validation: train on all folds but one, test on that one, and let each fold take its turn.

A model is given only its training rows, so whatever it learns (scaling, filling gaps, pruning) comes from them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, overload

from iaa_core.arrays import Ints, Labels, Rows, Targets
from iaa_core.base import Classifier, Model, Regressor, check_lengths
from iaa_core.data.copies import find_originals, find_originals_with_numbers
from iaa_core.data.schema import as_table, encode_labels
from iaa_core.data.targets import as_numbers
from iaa_core.errors import FitError
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.evaluation.failures import M, try_to_fit
from iaa_core.evaluation.folds import Folds, make_folds, number_folds
from iaa_core.evaluation.results import CrossValidation, RegressionValidation
from iaa_core.evaluation.rows import rows_and_labels, take, training_rows

BATCH = 10
"""The most folds that are trained at once. This bounds the memory that leave-one-out takes."""


@overload
def cross_validate(model: Regressor, X: Rows, y: Targets, *args: Any, **options: Any) -> RegressionValidation: ...
@overload
def cross_validate(model: Classifier, X: Rows, y: Targets, *args: Any, **options: Any) -> CrossValidation: ...
def cross_validate(
    model: Classifier | Regressor,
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
    A regressor's folds are never stratified.
    Raises DataError if there are too few rows for two folds, and FitError, naming the fold, if one cannot be trained.
    """
    result: CrossValidation
    if isinstance(model, Regressor):
        X, y = as_table(X), as_numbers(y)
        compared = X if made_from is None else as_table(made_from)
        check_lengths(len(X), len(y))
        check_lengths(len(compared), len(y))
        folds = number_folds(y, k, seed, find_originals_with_numbers(compared, y))
        predictions, notes = _held_out_predictions(model, X, y, folds)
        result = RegressionValidation.of(y, predictions, folds)
    elif isinstance(model, Classifier):
        X, y = rows_and_labels(X, y)
        compared = X if made_from is None else rows_and_labels(made_from, y)[0]
        folds = make_folds(y, k, seed, stratified, find_originals(compared, encode_labels(y)[1]))
        predictions, notes = _held_out_predictions(model, X, y, folds)
        result = CrossValidation.of(y, predictions, folds)
    else:
        raise TypeError(f"cross_validate takes one of this package's classifiers or regressors, not {model!r}.")
    result.notes.extend(notes)
    return result


def _held_out_predictions(model: M, X: Rows, y: Labels, folds: Folds) -> tuple[Labels, list[str]]:
    """Each row's prediction by the model of the other folds. Each note on a fit is passed on once."""
    predictions, notes = y.copy(), dict[str, str]()
    for first in range(0, len(folds), BATCH):
        batch = range(first, min(first + BATCH, len(folds)))
        models = fit_parts(model, X, y, [folds.training(i) for i in batch])
        for i, fitted in zip(batch, models, strict=True):
            predictions[folds.held_out[i]] = predict_fold(fitted, X, folds, i)
            for note in fitted.notes_:
                notes.setdefault(note, f"Fold {i + 1}: {note}")
    return predictions, list(notes.values())


def fit_parts(model: M, X: Rows, y: Labels, parts: Sequence[Ints]) -> list[M]:
    """Train one fresh copy of the model on each part. A part lists the positions of the only rows that its copy sees.

    A part that is left with one class gets a `MajorityClass`, because most models refuse such rows. A part that cannot
    be trained gets an `Untrained`.
    """
    samples = [(training_rows(X, part), y[part]) for part in parts]
    if isinstance(model, Regressor):
        return _fit_together(model, samples)
    has_several = bool((y != y[:1]).any())
    one_class = [(has_several or len(part) < len(y)) and bool((y[part] == y[part[:1]]).all()) for part in parts]
    trained = iter(_fit_together(model, [sample for sample, skip in zip(samples, one_class, strict=True) if not skip]))
    return [
        MajorityClass().fit(*sample) if skip else next(trained) for sample, skip in zip(samples, one_class, strict=True)
    ]


def _fit_together(model: M, samples: Sequence[tuple[Rows, Labels]]) -> list[M]:
    try:
        return model.fit_batch(samples) if samples else []  # the same as model.unfitted().fit(X, y) for each sample
    except FitError:  # one failure spoils the whole batch, so find out which samples fail
        return [try_to_fit(model, *sample) for sample in samples]


def predict_fold(fitted: Model, X: Rows, folds: Folds, i: int) -> Labels:
    """Ask the model that was trained without fold i about that fold's rows."""
    try:
        return fitted.predict(take(X, folds.held_out[i]))
    except FitError as error:
        raise FitError(f"Fold {i + 1} has no score. {error}") from error


def predict_folds(models: Iterable[Model], X: Rows, y: Labels, folds: Folds) -> Labels:
    """In place of each row's y, the answer of its fold's model."""
    predictions = y.copy()
    for i, fitted in zip(range(len(folds)), models, strict=True):
        predictions[folds.held_out[i]] = predict_fold(fitted, X, folds, i)
    return predictions


def score_folds(models: Iterable[Classifier], X: Rows, y: Targets, folds: Folds) -> CrossValidation:
    """The testing half of `cross_validate`. It takes one model for each fold, and not the model of every row."""
    X, y = rows_and_labels(X, y)
    return CrossValidation.of(y, predict_folds(models, X, y, folds), folds)
