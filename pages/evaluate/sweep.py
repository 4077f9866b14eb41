"""Error against one parameter, and against the number of training rows, always on the same folds."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, cast

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.base import Classifier, Model
from iaa_core.cache import cached
from iaa_core.controls import Slider, Values
from iaa_core.data.sampling import stratified_sample
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.failures import Untrained, UntrainedRegressor
from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.rows import take
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.jobs import Job, each
from pages.evaluate.held_out import Scheme, folds_of
from pages.evaluate.setup import Parameter, Setup
from pages.evaluate.study import Study
from pages.live import budget

MOST_STOPS = 16
SIZES = 9
FAIR_SCORE = (
    "The best setting won partly by luck, so its score tends to flatter. The fair figure predicts each fold with "
    "the setting that is best on the other folds. On few rows it is a rough guide."
)


@dataclass(frozen=True)
class Sweep:
    """`curve` has one setting for each of `stops`."""

    stops: list[Any]
    curve: ErrorCurve
    notes: list[str]


class Errors(NamedTuple):
    rates: Floats  # (2, models, folds): on the training rows, then on the held-out ones
    failure: str  # the first reason why a fit failed
    remark: str  # the first thing that a model said about its fit

    @classmethod
    def joined(cls, parts: Sequence[Errors], axis: int) -> Errors:
        rates, failures, remarks = zip(*parts, strict=True)
        return cls(np.concatenate(rates, axis), next(filter(None, failures), ""), next(filter(None, remarks), ""))


def sweep(study: Study, setup: Setup, parameter: Parameter, scheme: Scheme) -> Job[Sweep]:
    """Try the slider's stops from end to end, the visitor's own among them, with all else held still."""
    wanted = [*spread(parameter.slider), setup.values[parameter.slider.key]]
    stops = [stop for stop in parameter.slider.stops if stop in wanted]
    groups = sharing_a_fit([setup.with_stop(parameter, stop) for stop in stops])
    parts = yield from each(groups, lambda group: group_errors(study, group, scheme))
    return joined(stops, parts, folds_of(study, scheme))


def spread(slider: Slider, most: int = MOST_STOPS) -> list[Any]:
    """Up to so many of a slider's stops, evenly from end to end."""
    positions = np.unique(np.linspace(0, len(slider.stops) - 1, most).round().astype(int))
    return [slider.stops[i] for i in positions.tolist()]


def sharing_a_fit(setups: Sequence[Setup]) -> list[list[Setup]]:
    """The setups in groups of neighbours that can all be replayed from one fit, as a tree's depths can."""
    return [list(group) for _, group in groupby(setups, lambda one: repr(one.model.unfitted(**_widest(one))))]


def group_errors(study: Study, group: Sequence[Setup], scheme: Scheme) -> Job[Errors]:
    return _errors(study, [one.model for one in group], _widest(group[0]), scheme, len(study))


def _widest(setup: Setup) -> Values:
    return setup.algorithm.widest(setup.values)


def learning_curve(study: Study, model: Classifier, scheme: Scheme) -> Job[Sweep]:
    """Train on ever more of each fold's training rows, up to as many as every fold has."""
    most = len(study) - max(map(len, folds_of(study, scheme).held_out))
    fewest = max(2 * len(study.present), most // 50)
    if fewest >= most:
        raise DataError("There are too few rows for a learning curve: it needs several rows of each class.")
    sizes = np.unique((np.linspace(fewest**0.5, most**0.5, SIZES) ** 2).round().astype(int)).tolist()
    parts = yield from each(sizes, lambda size: _errors(study, [model], {}, scheme, size), sizes)
    return joined(sizes, parts, folds_of(study, scheme))


def training_rows(study: Study, scheme: Scheme, fold: int, size: int) -> Ints:
    """`size` of a fold's training rows, with the classes in proportion. A smaller size gives a subset of a larger."""
    rows = folds_of(study, scheme).training(fold)
    return rows[stratified_sample(study.labels[rows], size, seed=fold)]


def joined(stops: list[Any], parts: list[Errors], folds: Folds) -> Sweep:
    rates, failure, remark = Errors.joined(parts, axis=1)
    curve, notes = ErrorCurve(*rates), list(folds.notes)
    if not curve.scored.any():
        raise FitError(failure)
    if failure:
        notes.append(f"Where the curves have a gap, there is no model. {failure}")
    if remark:
        notes.append(f"In at least one fit: {remark}")
    return Sweep(stops, curve, notes)


def _errors(study: Study, models: Sequence[Model], widest: Values, scheme: Scheme, size: int) -> Job[Errors]:
    n_folds, parts = len(folds_of(study, scheme)), []
    widest = widest if len(models) > 1 else {}
    for batch in budget.folds_in_steps(models[0].unfitted(**widest), study.size, n_folds):
        parts.append(_batch_errors(study, models, widest, scheme, size, batch))
        yield batch.stop / n_folds
    return Errors.joined(parts, axis=2)


@cached
def _batch_errors(
    study: Study, models: Sequence[Model], widest: Values, scheme: Scheme, size: int, batch: range
) -> Errors:
    parts = [training_rows(study, scheme, i, size) for i in batch]
    errors, failure, remark = np.full((2, len(models), len(batch)), np.nan), "", ""
    for column, fit in enumerate(study.fit(models[0].unfitted(**widest), parts)):
        trained, tested = parts[column], folds_of(study, scheme).held_out[batch[column]]
        rows = np.concatenate([trained, tested])
        for m, model in enumerate(models):
            fitted = _replayed(fit, model, widest, study, trained)
            if isinstance(fitted, Untrained | UntrainedRegressor):
                failure = failure or fitted.reason
                continue
            remark = remark or next(iter(fitted.notes_), "")
            said = np.split(fitted.predict(take(study.X, rows)), [len(trained)])
            errors[:, m, column] = list(map(study.measure.error, (study.y[trained], study.y[tested]), said))
    return Errors(errors, failure, remark)


def _replayed(fit: Any, model: Model, widest: Values, study: Study, rows: Ints) -> Model:
    if not widest:
        return cast("Model", fit)
    if not isinstance(fit, Untrained | UntrainedRegressor):  # or the widest fit failed, but this one may not
        with suppress(FitError):  # a large network keeps only its last weights
            return cast("Model", fit.replayed(**{name: getattr(model, name) for name in widest}))
    return study.fit(model, [rows])[0]
