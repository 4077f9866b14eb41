"""Error against one parameter, and against the number of training rows, always on the same folds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from iaa_core.base import Classifier
from iaa_core.controls import Slider, Values
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.jobs import Job, each
from pages.evaluate.held_out import Scheme, folds_of
from pages.evaluate.scoring import Errors, Scoring
from pages.evaluate.setup import Parameter, Setup
from pages.evaluate.study import Study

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


def sweep(study: Study, setup: Setup, parameter: Parameter, scheme: Scheme) -> Job[Sweep]:
    """Try the slider's stops from end to end, the visitor's own among them, with all else held still."""
    wanted = [*spread(parameter.slider), setup.values[parameter.slider.key]]
    stops = [stop for stop in parameter.slider.stops if stop in wanted]
    groups = sharing_a_fit([setup.with_stop(parameter, stop) for stop in stops])
    parts = yield from each(groups, partial(group_errors, Scoring(study, scheme, study.measure)))
    return joined(stops, parts, folds_of(study, scheme))


def spread(slider: Slider, most: int = MOST_STOPS) -> list[Any]:
    """Up to so many of a slider's stops, evenly from end to end."""
    positions = np.unique(np.linspace(0, len(slider.stops) - 1, most).round().astype(int))
    return [slider.stops[i] for i in positions.tolist()]


def sharing_a_fit(setups: Sequence[Setup]) -> list[list[Setup]]:
    """The setups in groups of neighbours that can all be replayed from one fit, as a tree's depths can."""
    return [list(group) for _, group in groupby(setups, lambda one: repr(one.model.unfitted(**_widest(one))))]


def group_errors(scoring: Scoring, group: Sequence[Setup]) -> Job[Errors]:
    models, first = [one.model for one in group], group[0]
    varied = {name for name in first.algorithm.nested if len({getattr(model, name) for model in models}) > 1}
    widest = {
        name: value for name, value in _widest(first).items() if name in varied or name not in first.algorithm.nested
    }
    return scoring.errors(models, widest)


def _widest(setup: Setup) -> Values:
    return {**setup.algorithm.widest(setup.values), **setup.algorithm.nested}


def learning_curve(study: Study, model: Classifier, scheme: Scheme) -> Job[Sweep]:
    """Train on ever more of each fold's training rows, up to as many as every fold has."""
    most = len(study) - max(map(len, folds_of(study, scheme).held_out))
    fewest = max(2 * len(study.present), most // 50)
    if fewest >= most:
        raise DataError("There are too few rows for a learning curve: it needs several rows of each class.")
    sizes = np.unique((np.linspace(fewest**0.5, most**0.5, SIZES) ** 2).round().astype(int)).tolist()
    parts = yield from each(sizes, lambda n: Scoring(study, scheme, study.measure, size=n).errors([model], {}), sizes)
    return joined(sizes, parts, folds_of(study, scheme))


def joined(stops: list[Any], parts: list[Errors], folds: Folds) -> Sweep:
    rates, failure, remark = Errors.joined(parts)
    curve, notes = ErrorCurve(*rates), list(folds.notes)
    if not curve.scored.any():
        raise FitError(failure)
    if failure:
        notes.append(f"Where the curves have a gap, there is no model. {failure}")
    if remark:
        notes.append(f"In at least one fit: {remark}")
    return Sweep(stops, curve, notes)
