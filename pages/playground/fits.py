"""The model of all of a board's points, and one for each fold. Costly ones are trained a step at a time."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Sequence
from contextlib import suppress
from typing import TypeAlias
from weakref import WeakValueDictionary

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.base import Classifier
from iaa_core.cache import CACHE, key_of
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.folds import Folds, make_folds
from iaa_core.jobs import Run
from iaa_core.neural import NeuralNetwork
from iaa_core.trees import RandomForest
from pages.live import budget

_Steps: TypeAlias = Generator[Classifier | None, None, list[Classifier]]
"""Yields after each step: the first model as far as it is trained, if that can be shown. Returns the models."""
_Training: TypeAlias = Run[Classifier | None, list[Classifier]]

_UNDER_WAY: WeakValueDictionary[Hashable, _Training] = WeakValueDictionary()
"""Everybody who waits for the same models takes steps of one training. It is dropped when nobody holds it."""


class Fits:
    """`folds` is a text if there are none, and says why. A model that cannot be trained is an `Untrained`."""

    def __init__(self, points: Points, model: Classifier, k: int) -> None:
        self.folds: Folds | str
        try:
            self.folds = folds = make_folds(points.labels, k, originals=points.originals)
            parts = [folds.training(i) for i in range(len(folds))]
        except DataError as error:
            self.folds, parts = str(error), []
        size, everything = budget.Size.of(points), np.arange(len(points))
        model = budget.limited(model, size, fits=1 + len(parts))
        self.is_costly = budget.is_costly(size, model)
        groups = {"all": [everything], k: parts} if self.is_costly else {("all", k): [everything, *parts]}
        self._trainings = [_training(points, model, *group, self.is_costly) for group in groups.items() if group[1]]

    @property
    def whole(self) -> Classifier | None:
        """The model of all the points, once it is trained."""
        return models[0] if (models := self._trainings[0].result) else None

    @property
    def whole_so_far(self) -> Classifier | None:
        return self._trainings[0].so_far

    @property
    def of_folds(self) -> list[Classifier] | None:
        """Each fold's model, once all the models are trained."""
        groups = [training.result for training in self._trainings]
        return None if None in groups else [model for models in groups for model in models or ()][1:]

    def step(self) -> None:
        """The model of all the points comes first."""
        if unfinished := [training for training in self._trainings if not training.is_done]:
            unfinished[0].step()


def _training(points: Points, model: Classifier, which: object, parts: Sequence[Ints], in_steps: bool) -> _Training:
    name = __name__, key_of([points, model, which])

    def job() -> _Steps:
        models = yield from _train(points, model, parts, in_steps)
        return CACHE.get(name, lambda: models)

    return _UNDER_WAY.setdefault(name, Run(job, CACHE.find(name)))


def _train(points: Points, model: Classifier, parts: Sequence[Ints], in_steps: bool) -> _Steps:
    if not in_steps:
        return fit_parts(model, points.xy, points.labels, parts)
    samples = [(points.xy[part], points.labels[part]) for part in parts]
    if isinstance(model, NeuralNetwork | RandomForest) and all(np.ptp(labels) for _, labels in samples):
        with suppress(FitError):  # one at a time, below, shows which of them fail
            return [*(yield from model.fit_in_steps(samples))]
    models: list[Classifier] = []
    for part in parts:
        if models:
            yield None
        models += fit_parts(model, points.xy, points.labels, [part])
    return models
