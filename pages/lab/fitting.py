"""Training a trial's model, and asking it about any number of rows, in steps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Labels
from iaa_core.base import Model
from iaa_core.cache import cached
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.curves import gives_probabilities
from iaa_core.evaluation.failures import Untrained, UntrainedRegressor
from iaa_core.evaluation.results import CrossValidation
from iaa_core.jobs import Job, part_of
from pages.evaluate.held_out import Scheme, confidence_of, folds_of, predict_held_out
from pages.evaluate.study import Study
from pages.lab.rows import Part
from pages.lab.trial import Trial
from pages.live import budget

FEWEST_FOR_A_VERDICT = 10
"""Fewer test rows cannot show whether a model is better than the baseline."""


class Answers(NamedTuple):
    """`confidence` is (rows, classes): probabilities or, where the model has none, leads (see `curves.confidence`)."""

    predicted: Labels  # positions in the classes, or numbers
    confidence: Floats


@dataclass(frozen=True, eq=False)
class Trained:
    trial: Trial
    study: Study  # the rows that `model` was fitted on
    model: Model

    @property
    def digest(self) -> str:
        return self.trial.identity


@dataclass(frozen=True, eq=False)
class Scored:
    """`validation` is a text if there can be no cross-validation."""

    trained: Trained
    predicted: Labels  # for the rows that it was fitted on
    validation: CrossValidation | str
    notes: list[str]

    @property
    def trial(self) -> Trial:
        return self.trained.trial

    @property
    def training_score(self) -> float:
        return self.trained.study.measure.of(self.trained.study.y, self.predicted)


@dataclass(frozen=True, eq=False)
class Tested:
    scored: Scored
    test: Part
    answers: Answers

    @property
    def score(self) -> float:
        return self.test.kind.measure.of(self.test.y, self.answers.predicted)


def train(trial: Trial) -> Trained:
    study = trial.for_model
    budget.folds_in_steps(trial.model, study.size, 1)  # it refuses a model that is too large
    model = _fit(study, trial.model)
    if isinstance(model, Untrained | UntrainedRegressor):
        raise FitError(model.reason)
    return Trained(trial, study, model)


def train_and_score(trial: Trial) -> Job[Scored]:
    """The model of the training rows, its score on them, and its cross-validation."""
    yield 0.0
    trained, for_folds = train(trial), trial.for_folds()
    answers = yield from part_of(answer(trained, pd.DataFrame(trained.study.X)), 0.2, 0.3)
    notes = [*trial.training.giveaway_note(trial.whole.columns), *trial.sampling_notes(for_folds)]
    notes += trained.model.notes_
    validation: CrossValidation | str
    try:
        validation = yield from part_of(validate(for_folds, trial.model, trial.scheme), 0.3, 1.0)
        notes += validation.folds.notes
    except (DataError, FitError) as error:
        validation = str(error)
    return Scored(trained, answers.predicted, validation, notes)


def validate(study: Study, model: Model, scheme: Scheme) -> Job[CrossValidation]:
    """Each fold is scored by the study's measure: accuracy or RMSE."""
    predicted, _, _ = yield from predict_held_out(study, model, scheme)
    folds = folds_of(study, scheme)
    if study.numbers is None:
        return CrossValidation.of(study.labels, predicted, folds)
    scores = np.array([study.measure.of(study.y[rows], predicted[rows]) for rows in folds.held_out])
    return CrossValidation(scores, predicted, folds, list(folds.notes))


def answer(trained: Trained, X: pd.DataFrame) -> Job[Answers]:
    """The answer for every row of X, which may have more columns than the model uses."""
    X, step = X[list(trained.study.columns)], budget.predictions_in_a_step(trained.study.size, trained.model)
    parts = []
    for start in range(0, len(X), step):
        parts.append(_answers(trained, Dataset(X.iloc[start : start + step], pd.Series([]))))
        yield min(1.0, (start + step) / len(X))
    return Answers(*map(np.concatenate, zip(*parts, strict=True)))


@cached
def _fit(study: Study, model: Model) -> Model:
    return study.fit(model, [np.arange(len(study))])[0]


@cached
def _answers(trained: Trained, rows: Dataset) -> Answers:
    model = trained.model
    return Answers(model.predict(rows.X), confidence_of(model, rows.X, trained.study, gives_probabilities(model)))
