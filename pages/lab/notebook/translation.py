"""A plan in scikit-learn's terms: its estimator, the grid of its search, its folds, and how the method differs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.base import Model
from iaa_core.catalog import method_of
from iaa_core.counterparts import Counterpart, Estimator, Training
from iaa_core.errors import FitError
from pages.lab.notebook.plan import Plan

_MOST_DIFFERENCES = 3  # a longer sentence would be hard to read
_WEIGHTED = {"DecisionTreeClassifier", "RandomForestClassifier", "LogisticRegression", "SVC", "LinearSVC", "Perceptron"}
_NO_WEIGHTS = "has no class weights for this model, so the notebook repeats the rows of the rare classes"

Setting = dict[str, Any]
"""Values for the parameters of the pipeline, by their names in it."""


def differences(plan: Plan) -> str:
    """One sentence on how scikit-learn's method is not the page's, or "" if it is the same."""
    return Translation(plan).sentence


@dataclass(frozen=True, eq=False)
class Translation:
    plan: Plan

    @cached_property
    def training(self) -> Training:
        plan = self.plan
        return Training(plan.training[list(plan.columns)], plan.texts, _fewest(plan))

    @cached_property
    def counterparts(self) -> list[Counterpart]:
        """That of the page's model, and then those of the search."""
        return [self._counterpart(model) for model in (self.plan.model, *self.plan.tried)]

    @property
    def estimator(self) -> Estimator:
        return self.counterparts[0].estimator

    @property
    def estimators(self) -> set[str]:
        return {each.estimator.name for each in self.counterparts}

    @cached_property
    def sample(self) -> int | None:
        """How many rows the notebook learns from, if that is not all."""
        limits = [each.most_rows for each in self.counterparts if each.most_rows]
        return min(limits) if limits and min(limits) < len(self.plan.training) else None

    @property
    def resampling(self) -> str:
        """How the notebook chooses rows, if it does. It oversamples for an estimator that has no class weights."""
        if self.plan.balance == "weights":
            return "" if self.estimators <= _WEIGHTED else "oversample"
        return "" if self.plan.balance == "none" else self.plan.balance

    @cached_property
    def settings(self) -> list[Setting]:
        """The different settings of the search, with only the parameters that it changes."""
        tried = [each.estimator for each in self.counterparts[1:]]
        first_of_kind = {each.estimator.name: each.estimator for each in reversed(self.counterparts)}
        changes = {
            (each.name, key)
            for each in tried
            for key, value in _flat(each).items()
            if _flat(first_of_kind[each.name]).get(key, ()) != value
        }
        settings = [
            ({"model": _without(first_of_kind[each.name], changes)} if len(self.estimators) > 1 else {})
            | {key: value for key, value in _flat(each).items() if (each.name, key) in changes}
            for each in tried
        ]
        return _distinct(settings) if len(_distinct(settings)) > 1 else []

    @property
    def sentence(self) -> str:
        by_size = chain.from_iterable(zip_longest(*(each.differences for each in self.counterparts)))
        ways = list(dict.fromkeys(filter(None, by_size)))
        if self.plan.balance == "weights" and self.resampling:
            ways.insert(0, _NO_WEIGHTS)
        if not ways:
            return ""
        consequence = next((way for way in ways if ", so " in way), None)  # only the end of a sentence can have one
        ways = [*[way for way in ways if ", so " not in way][: _MOST_DIFFERENCES - bool(consequence)], consequence]
        *others, last = filter(None, ways)
        return f"Unlike the page, scikit-learn {', '.join(others)}{', and ' * bool(others)}{last}."

    def _counterpart(self, model: Model) -> Counterpart:
        if len(self.training.fewest) == 1 and self.plan.classes:
            return Counterpart(Estimator("DummyClassifier", {}))
        if (translate := method_of(model).counterpart) is None:
            raise FitError("This model has no counterpart in scikit-learn, so there is no notebook.")
        counterpart = translate(model, self.training)
        name, parameters = counterpart.estimator
        if self.plan.balance == "weights" and name in _WEIGHTED:
            return replace(counterpart, estimator=Estimator(name, {**parameters, "class_weight": "balanced"}))
        return counterpart


def fold_count(plan: Plan) -> int:
    """The page's number of folds, or as many as scikit-learn can make of these rows."""
    most = len(plan.training) - (plan.split == "time")
    if plan.split == "group":
        most = plan.training[plan.split_column].nunique(dropna=False)
    elif plan.split == "random" and plan.classes:
        most = plan.training[plan.target].value_counts().max()
    return max(2, min(plan.folds, int(most)))


def grids(settings: Sequence[Setting]) -> list[dict[str, list[Any]]]:
    """A few grids whose combinations are exactly these settings."""
    keys = _distinct([list(setting) for setting in settings])
    if len(keys) > 1:
        return [grid for each in keys for grid in grids([setting for setting in settings if list(setting) == each])]
    grid = {key: _distinct([setting[key] for setting in settings]) for key in keys[0]}
    if math.prod(map(len, grid.values())) == len(settings):
        return [grid]
    key = min((key for key in grid if len(grid[key]) > 1), key=lambda key: len(grid[key]))
    return [part for value in grid[key] for part in grids([each for each in settings if each[key] == value])]


def _distinct(values: Sequence[Any]) -> list[Any]:
    return [value for position, value in enumerate(values) if value not in values[:position]]


def _flat(estimator: Estimator, prefix: str = "model") -> Setting:
    """The parameters by their names in the pipeline, such as model__estimator__max_depth."""
    flat: Setting = {}
    for name, value in estimator.parameters.items():
        key = f"{prefix}__{name}"
        flat |= _flat(value, key) if isinstance(value, Estimator) else {key: value}
    return flat


def _without(estimator: Estimator, changes: set[tuple[str, str]]) -> Estimator:
    name, parameters = estimator
    return Estimator(name, {key: value for key, value in parameters.items() if (name, f"model__{key}") not in changes})


def _fewest(plan: Plan) -> pd.Series[int]:
    """For each class, the fewest rows that a fold learns from. A number to predict counts as one class."""
    rows, k = plan.training, fold_count(plan)
    labels = pd.Series(pd.Index(plan.classes).get_indexer(pd.Index(rows[plan.target], dtype=object)))
    counts = labels.value_counts().sort_index()
    if plan.split == "time":
        held_out = labels.tail(k * (len(rows) // (k + 1))).value_counts()
    elif plan.split == "group":
        folds = _group_folds(rows[plan.split_column], k)
        held_out = pd.crosstab(labels, folds).max(axis=1)
    else:
        held_out = (counts + k - 1) // k
    fewest = counts - held_out.reindex(counts.index, fill_value=0)
    return fewest.clip(upper=fewest.where(fewest > 0).min()).astype(int) if plan.balance == "undersample" else fewest


def _group_folds(column: pd.Series[Any], k: int) -> Ints:
    """Each row's fold, as `GroupKFold` deals them: the largest group first, and each to the fold with fewest rows."""
    groups = pd.factorize(column, use_na_sentinel=False)[0]
    sizes, rows_of_fold = np.bincount(groups), [0] * k
    fold = np.empty(len(sizes), dtype=np.intp)
    for group in np.argsort(sizes, kind="stable")[::-1]:
        fold[group] = rows_of_fold.index(min(rows_of_fold))
        rows_of_fold[fold[group]] += sizes[group]
    return fold[groups]
