"""Training a trial's model on every row, scoring it and testing it. Each result is kept, apart from its model.

A model may be large, so no result refers to one. Those that fit in `MODELS` are kept there for the next step.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from iaa_core.base import Model
from iaa_core.cache import key_of
from iaa_core.catalog import method_of
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.failures import Untrained, UntrainedRegressor
from iaa_core.jobs import Job, part_of
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from pages.evaluate.answers import Answers, answer
from pages.evaluate.scoring import Validation
from pages.lab.rows import Part
from pages.lab.trial import Trial
from pages.live.admission import MODELS, waited_for

T = TypeVar("T")

FEWEST_FOR_A_VERDICT = 10
"""Fewer test rows cannot show whether a model is better than the baseline."""


@dataclass(frozen=True, eq=False)
class Scored:
    """The scores are by the trial's measure. `validation` is a text if there can be no cross-validation."""

    trial: Trial
    training_score: float
    validation: Validation | str
    panels: list[Panel]  # the model's own view
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Tested:
    scored: Scored
    test: Part
    answers: Answers
    exhibits: list[Exhibit]  # the model's own view

    @property
    def score(self) -> float:
        """The accuracy or the RMSE."""
        return self.test.kind.measure.of(self.test.y, self.answers.predicted)


def train(trial: Trial) -> Job[Model]:
    return MODELS.find(_name(trial), trial.whole.owner) or (yield from _with_model(trial, "", _itself))


def train_and_score(trial: Trial) -> Job[Scored]:
    """The model of the training rows, its score on them, and its cross-validation."""
    study, scoring = trial.whole, trial.scoring
    measures = [scoring.measure, *scoring.others]

    def learnt(model: Model) -> Job[tuple[dict[str, float], list[Panel], list[str]]]:
        rows = np.unique(trial.learnt)
        answers = yield from answer(study, model, study.X.take(rows, axis=0))
        scores = {measure.key: measure.of(study.y[rows], *answers) for measure in measures}
        return scores, [exhibit.panel for exhibit in _own_view(trial, model)], model.notes_

    first, name = 1.5 / (trial.scheme.k + 1.5), ("learnt", *sorted({measure.key for measure in measures}))
    scores, panels, remarks = yield from part_of(_kept(trial, name, learnt, study.owner), 0, first)
    notes = [*trial.training.giveaway_note(study.columns), *trial.notes_on_rows(), *remarks]
    validation: Validation | str
    try:
        validation = yield from part_of(scoring.validate(trial.model), first, 1)
        notes += scoring.folds.notes
    except (DataError, FitError) as error:
        validation = str(error)
    return Scored(trial, scores[trial.measure.key], validation, panels, notes)


def folded_panels(trial: Trial, folded: str) -> list[Panel]:
    """The model's own view, with some nodes of its tree folded."""
    return [exhibit.panel for exhibit in _own_view(trial, waited_for(train(trial)), folded)]


def run_test(trial: Trial, test: Part) -> Job[Tested]:
    X = test.X[list(trial.whole.columns)]

    def tested(model: Model) -> Job[tuple[Answers, list[Exhibit]]]:
        return (yield from answer(trial.whole, model, X)), list(map(_without_model, _own_view(trial, model)))

    scored = yield from part_of(train_and_score(trial), 0, 0.7)
    return Tested(scored, test, *(yield from part_of(_kept(trial, ("test", _digest(X)), tested, test.owner), 0.7, 1)))


def predict(trial: Trial, X: pd.DataFrame, owner: str) -> Job[tuple[Answers, list[str]]]:
    """The answer for every row of X, and the model's notes. `owner` is that of the file that X is from."""
    X = X[list(trial.whole.columns)]

    def answered(model: Model) -> Job[tuple[Answers, list[str]]]:
        return (yield from answer(trial.whole, model, X)), model.notes_

    return _kept(trial, _digest(X), answered, owner)


def _digest(X: pd.DataFrame) -> str:
    return Dataset(X, pd.Series([])).digest


def _own_view(trial: Trial, model: Model, folded: str = "") -> list[Exhibit]:
    return method_of(model).table_view.of_model(model, trial.whole.classes, folded)


def _without_model(exhibit: Exhibit) -> Exhibit:
    forms = {name: getattr(exhibit, name) for name in ("table", "figure", "svg")}
    made: dict[str, Any] = {name: partial(_same, make()) for name, make in forms.items() if make}
    return replace(exhibit, **made)


def _same(value: T) -> T:
    return value


def _itself(model: Model) -> Job[Model]:
    yield 1.0
    return model


def _name(trial: Trial) -> Hashable:
    return key_of([__name__, trial.whole, trial.model])


def _kept(trial: Trial, what: object, use: Callable[[Model], Job[T]], owner: str | None) -> Job[T]:
    """`what` names all that `use` depends on, besides the trial's model."""
    shelf = trial.whole.results_of(trial.model)
    return shelf.of_job((_name(trial), what), partial(_with_model, trial, (what, owner), use), owner)


def _with_model(trial: Trial, what: object, use: Callable[[Model], Job[T]]) -> Job[T]:
    """The model is trained, if it is not kept, and used within one share of the server's memory."""
    study, name = trial.whole, _name(trial)
    study.check(trial.model)

    def fit() -> Job[Model]:
        (model,) = yield from study.fitting(trial.model, [trial.learnt])
        if isinstance(model, Untrained | UntrainedRegressor):
            raise FitError(model.reason)
        return model

    def job() -> Job[T]:
        model = yield from part_of(MODELS.of_job(name, fit, study.owner), 0, 0.7)
        return (yield from part_of(use(model), 0.7, 1))

    return study.admitted((name, what), trial.model, job)
