"""k-fold cross-validation: train on all folds but one, test on that one, and let each fold take its turn.

A model is only ever handed its training rows, so whatever it learns (scaling, filling gaps, pruning) comes from them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.base import Classifier, check_lengths
from iaa_core.data.schema import Schema, as_table, encode_labels, in_order
from iaa_core.errors import FitError
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.evaluation.folds import Folds, make_folds

BATCH = 10
"""Folds trained at once, which bounds the memory that leave-one-out takes."""


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """`scores[i]` is the accuracy on fold i. `predictions[r]` comes from the model that did not train on row r."""

    scores: Floats
    predictions: Labels
    folds: Folds
    notes: list[str]

    @classmethod
    def of(cls, labels: Labels, predictions: Labels, folds: Folds) -> CrossValidation:
        right = predictions == labels
        return cls(np.array([right[rows].mean() for rows in folds.held_out]), predictions, folds, list(folds.notes))

    @property
    def mean(self) -> float:
        return float(self.scores.mean())

    @property
    def sd(self) -> float:
        """The sample standard deviation of the scores, with n − 1."""
        return float(self.scores.std(ddof=1))


class Untrained(Classifier):
    """Keeps the place of a fold whose training failed, and raises that failure when asked to predict."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def replayed(self, **params: Any) -> Self:
        return self

    def class_scores(self, X: Rows) -> Floats:
        raise FitError(self.reason)


def cross_validate(
    model: Classifier, X: Rows, y: Targets, k: int = 5, seed: int = 0, stratified: bool = True
) -> CrossValidation:
    """Score copies of `model` on k shuffled folds. For leave-one-out, pass k=len(y) and stratified=False.

    Raises DataError if there are too few rows for two folds, and FitError, naming the fold, if one cannot be trained.
    """
    if not isinstance(model, Classifier):
        raise TypeError(f"cross_validate takes one of this package's classifiers, such as SVM(), not {model!r}.")
    table, labels = _checked(X, y)
    folds = make_folds(labels, k, seed, stratified)
    first_fold: dict[str, int] = {}  # for each thing that a model had to say about its fit

    def models() -> Iterator[Classifier]:
        for start in range(0, len(folds), BATCH):
            parts = [folds.training(i) for i in range(start, min(start + BATCH, len(folds)))]
            for i, fitted in enumerate(fit_parts(model, table, labels, parts), start):
                yield fitted
                for note in fitted.notes_:
                    first_fold.setdefault(note, i)

    result = score_folds(models(), table, labels, folds)
    result.notes.extend(f"Fold {i + 1}: {note}" for note, i in first_fold.items())
    return result


def fit_folds(model: Classifier, X: Rows, y: Targets, folds: Folds, whole: bool = True) -> list[Classifier]:
    """A fitted copy for each fold, all from one `fit_batch`. With `whole`, a copy fitted on every row comes first.

    Only a failure on every row raises here: see `fit_parts` for what becomes of a fold.
    """
    table, labels = _checked(X, y)
    parts = [folds.training(i) for i in range(len(folds))]
    models = fit_parts(model, table, labels, [np.arange(len(labels)), *parts] if whole else parts)
    if whole and isinstance(models[0], Untrained):
        raise FitError(models[0].reason)
    return models


def fit_parts(model: Classifier, X: Rows, y: Labels, parts: Sequence[Ints]) -> list[Classifier]:
    """A fitted copy for each set of row positions.

    A part that is left with one class gets a `MajorityClass`, and one that cannot be trained an `Untrained`.
    """
    samples = [(_training_rows(X, rows), y[rows]) for rows in parts]
    trivial = [len(labels) < len(y) and bool((labels == labels[:1]).all()) for _, labels in samples]
    wanted = [sample for sample, skip in zip(samples, trivial, strict=True) if not skip]
    fitted: Iterator[Classifier]
    try:
        fitted = iter(model.fit_batch(wanted) if wanted else [])
    except FitError:
        fitted = (_attempt(model, *sample) for sample in wanted)
    return [
        MajorityClass().fit(*sample) if skip else next(fitted) for sample, skip in zip(samples, trivial, strict=True)
    ]


def score_folds(models: Iterable[Classifier], X: Rows, y: Targets, folds: Folds) -> CrossValidation:
    """Test each model on its fold. If `fit_folds` put a model of every row first, leave that one out."""
    table, labels = _checked(X, y)
    predictions = labels.copy()
    for i, (model, rows) in enumerate(zip(models, folds.held_out, strict=True)):
        with naming_fold(i):
            predictions[rows] = model.predict(take(table, rows))
    return CrossValidation.of(labels, predictions, folds)


@contextmanager
def naming_fold(i: int) -> Iterator[None]:
    """Say which fold a failure belongs to."""
    try:
        yield
    except FitError as error:
        raise FitError(f"Fold {i + 1} has no score. {error}") from error


def take(table: Floats | pd.DataFrame, rows: Ints) -> Floats | pd.DataFrame:
    """The rows at these positions."""
    return table.take(rows, axis=0)


def _training_rows(table: Floats | pd.DataFrame, rows: Ints) -> Floats | pd.DataFrame:
    """A column of categories stays one, even if these rows hold only its numbers or its gaps."""
    part = take(table, rows)
    if isinstance(part, pd.DataFrame) and any(dtype == np.object_ for dtype in part.dtypes):
        for j, (whole, own) in enumerate(zip(Schema.of(table).attributes, Schema.of(part).attributes, strict=True)):
            if own.is_numeric and not whole.is_numeric:
                column = part.iloc[:, j]
                part.isetitem(j, pd.Categorical(column, in_order(set(column.dropna()))))
    return part


def _checked(X: Rows, y: Targets) -> tuple[Floats | pd.DataFrame, Labels]:
    table = as_table(X)
    if isinstance(y, np.ndarray) and y.ndim == 1 and y.dtype.kind == "i":
        labels = y
    else:
        classes, codes = encode_labels(y)
        labels = classes[codes]
    check_lengths(len(table), len(labels))
    return table, labels


def _attempt(model: Classifier, X: Rows, y: Targets) -> Classifier:
    try:
        return model.unfitted().fit(X, y)
    except FitError as error:
        return Untrained(str(error))
