"""The model of all of a board's points, and one for each fold. Costly ones are trained a step at a time."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from iaa_core.arrays import Ints, Rows, Targets
from iaa_core.base import Classifier, Model
from iaa_core.cache import CACHE, key_of
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.balance import Balanced, balanced_rows
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.folds import Folds, make_folds
from iaa_core.jobs import Run, passing_on
from iaa_core.neural import NeuralNetwork
from iaa_core.trees import RandomForest
from pages.live import budget
from pages.playground.preparation import Prepared

A = TypeVar("A")
M = TypeVar("M", bound=Model)
T = TypeVar("T")

_Steps: TypeAlias = Generator[Classifier | None, None, list[Classifier]]
"""Yields after each step: the first model as far as it is trained, if that can be shown. Returns the models."""
_Training: TypeAlias = Run[Classifier | None, list[Classifier]]

_UNDER_WAY: WeakValueDictionary[Hashable, Run[Any, Any]] = WeakValueDictionary()
"""Everybody who waits for the same models takes steps of one training. It is dropped when nobody holds it."""


class Fits:
    """`folds` is a text if there are none, and says why. A model that cannot be trained is an `Untrained`."""

    def __init__(self, prepared: Prepared, model: Classifier, k: int) -> None:
        self.folds: Folds | str
        try:
            self.folds = folds = make_folds(prepared.training.labels, k, originals=prepared.training.originals)
            parts = [folds.training(i) for i in range(len(folds))]
        except DataError as error:
            self.folds, parts = str(error), []
        size, everything = prepared.size, np.arange(len(prepared.training))
        model = budget.limited(model, size, fits=1 + len(parts))
        self.is_costly = budget.is_costly(size, model)
        groups = {"all": [everything], k: parts} if self.is_costly else {("all", k): [everything, *parts]}
        self._trainings = [_training(prepared, model, *group, self.is_costly) for group in groups.items() if group[1]]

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


def _training(prepared: Prepared, model: Classifier, which: object, parts: Sequence[Ints], in_steps: bool) -> _Training:
    return shared_run([prepared, model, which], lambda: train(prepared, model, parts, in_steps))


def shared_run(inputs: Sequence[object], job: Callable[[], Generator[A, None, T]]) -> Run[A, T]:
    """The job's one run for these inputs, whoever asks. Its result is cached."""
    name = __name__, key_of(inputs)

    def caching() -> Generator[A, None, T]:
        result = yield from job()
        return CACHE.get(name, lambda: result)

    return _UNDER_WAY.setdefault(name, Run(caching, CACHE.find(name)))


def models_in_steps(model: M, samples: Sequence[tuple[Rows, Targets]]) -> Generator[M | None, None, list[M]]:
    """`model.fit_in_steps`, with None in place of each share that is done."""
    return passing_on(model.fit_in_steps(samples), lambda so_far: None if isinstance(so_far, float) else so_far)


def train(prepared: Prepared, model: Classifier, parts: Sequence[Ints], in_steps: bool) -> _Steps:
    """A model for each part of the training points. Each part is balanced on its own."""
    X, labels, method = prepared.X, prepared.training.labels, prepared.balance
    if in_steps and isinstance(model, NeuralNetwork | RandomForest) and method != "weights":
        balanced = [part[balanced_rows(labels[part], method)] for part in parts]
        if all(np.ptp(labels[part]) for part in parts):
            with suppress(FitError):  # one at a time, below, shows which of them fail
                return [*(yield from models_in_steps(model, [(X[part], labels[part]) for part in balanced]))]
    models: list[Classifier] = []
    for together in [[part] for part in parts] if in_steps else [parts]:
        if models:
            yield None
        fitted = fit_parts(model if method == "none" else Balanced(model, method), X, labels, together)
        models += [each.model_ if isinstance(each, Balanced) else each for each in fitted]
    return models
