"""Asking a model that was trained on a study about any number of rows, in steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Labels
from iaa_core.base import Classifier, Model
from iaa_core.catalog.algorithm import Several
from iaa_core.evaluation.curves import confidence, gives_probabilities
from iaa_core.jobs import Job
from pages.evaluate.study import Study
from pages.live import budget


class Answers(NamedTuple):
    """`confidence` is (rows, classes): probabilities or, where the model has none, leads (see `curves.confidence`)."""

    predicted: Labels  # positions in the classes, or numbers
    confidence: Floats


def answer(study: Study, fitted: Model, X: Floats | pd.DataFrame) -> Job[Answers]:
    return (yield from _in_steps(study, fitted, X, lambda rows: [_answers(study, fitted, rows)]))[0]


def answers_for(
    study: Study, fitted: Model, several: Several, values: Sequence[int], X: Floats | pd.DataFrame
) -> Job[list[Answers]]:
    """What the model would say with each of these values of the parameter."""

    def answers(said: Floats) -> Answers:
        if not isinstance(fitted, Classifier):
            return Answers(said, np.empty((len(said), 0)))
        shares = np.zeros((len(said), len(study.classes)))
        shares[:, fitted.classes_] = said
        return Answers(fitted.classes_[said.argmax(axis=1)], shares)

    return _in_steps(study, fitted, X, lambda rows: list(map(answers, several.answers(fitted, rows, values))))


def _in_steps(
    study: Study, fitted: Model, X: Floats | pd.DataFrame, ask: Callable[[Floats | pd.DataFrame], list[Answers]]
) -> Job[list[Answers]]:
    step, parts = budget.predictions_in_a_step(study.size, fitted), []
    for start in range(0, len(X), step):
        parts.append(ask(X[start : start + step]))
        yield min(1.0, (start + step) / len(X))
    return [Answers(*map(np.concatenate, zip(*pieces, strict=True))) for pieces in zip(*parts, strict=True)]


def _answers(study: Study, fitted: Model, X: Floats | pd.DataFrame) -> Answers:
    """The class that is surest is the answer, so only rows where rounding may hide a winner are asked about twice."""
    if not isinstance(fitted, Classifier):
        return Answers(fitted.predict(X), np.empty((len(X), 0)))
    how_sure = confidence(fitted, X, len(study.classes), gives_probabilities(fitted))
    predicted = how_sure.argmax(axis=1)
    if len(tied := np.flatnonzero((how_sure == how_sure.max(axis=1, keepdims=True)).sum(axis=1) != 1)):
        predicted[tied] = fitted.predict(X.take(tied, axis=0))
    return Answers(predicted, how_sure)
