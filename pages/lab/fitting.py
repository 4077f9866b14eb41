"""Training a trial's model, and asking it about any number of rows, in steps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints
from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import CrossValidation
from iaa_core.evaluation.curves import confidence, gives_probabilities
from iaa_core.evaluation.failures import Untrained
from iaa_core.jobs import Job, part_of
from pages.evaluate.held_out import hold_out
from pages.evaluate.study import Study
from pages.lab.trial import Trial
from pages.live import budget


class Answers(NamedTuple):
    """`confidence` is (rows, classes): probabilities or, where the model has none, leads (see `curves.confidence`)."""

    labels: Ints
    confidence: Floats


@dataclass(frozen=True, eq=False)
class Trained:
    trial: Trial
    study: Study  # the rows that `model` was fitted on
    model: Classifier

    @property
    def digest(self) -> str:
        return self.trial.identity


@dataclass(frozen=True, eq=False)
class Scored:
    """`validation` is a text if there can be no cross-validation."""

    trained: Trained
    training_score: float
    validation: CrossValidation | str
    notes: list[str]

    @property
    def trial(self) -> Trial:
        return self.trained.trial


def train(trial: Trial) -> Trained:
    study = trial.for_model
    budget.folds_in_steps(trial.model, study.size, 1)  # it refuses a model that is too large
    model = _fit(study, trial.model)
    if isinstance(model, Untrained):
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
        validation = (yield from part_of(hold_out(for_folds, trial.model, trial.scheme), 0.3, 1.0)).validation
        notes += validation.folds.notes
    except (DataError, FitError) as error:
        validation = str(error)
    return Scored(trained, float(np.mean(answers.labels == trained.study.labels)), validation, notes)


def answer(trained: Trained, X: pd.DataFrame) -> Job[Answers]:
    """The answer for every row of X, which may have more columns than the model uses."""
    X, step = X[list(trained.study.columns)], budget.predictions_in_a_step(trained.study.size, trained.model)
    parts = []
    for start in range(0, len(X), step):
        parts.append(_answers(trained, Dataset(X.iloc[start : start + step], pd.Series([]))))
        yield min(1.0, (start + step) / len(X))
    return Answers(*map(np.concatenate, zip(*parts, strict=True)))


@cached
def _fit(study: Study, model: Classifier) -> Classifier:
    return study.fit(model, [np.arange(len(study))])[0]


@cached
def _answers(trained: Trained, rows: Dataset) -> Answers:
    model = trained.model
    return Answers(
        model.predict(rows.X), confidence(model, rows.X, len(trained.study.classes), gives_probabilities(model))
    )
