"""Scoring models on the folds of a study. Each model's score on each fold is worked out once, and then kept."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.base import Model
from iaa_core.cache import key_of
from iaa_core.catalog import method_of
from iaa_core.controls import Values
from iaa_core.data.sampling import stratified_sample
from iaa_core.errors import FitError
from iaa_core.evaluation.failures import Untrained, UntrainedRegressor
from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.results import FoldScores
from iaa_core.evaluation.rows import take
from iaa_core.jobs import Job, each, part_of
from iaa_core.views.evaluation.measures import Measure
from pages.evaluate.answers import Answers, answer, answers_for
from pages.evaluate.held_out import Scheme, folds_of, mislabelled
from pages.evaluate.study import Study

_FITTING = 0.8  # the share of a fold's work


@dataclass(frozen=True, eq=False)
class Validation(FoldScores):
    notes: Sequence[str] = ()


class Errors(NamedTuple):
    rates: Floats  # (2, models, folds): on the training rows, then on the held-out ones
    failure: str  # the first reason why a fit failed
    remark: str  # the first thing that a model said about its fit

    @classmethod
    def joined(cls, parts: Sequence[Errors]) -> Errors:
        rates, failures, remarks = zip(*parts, strict=True)
        return cls(np.concatenate(rates, axis=1), next(filter(None, failures), ""), next(filter(None, remarks), ""))


class _Outcome(NamedTuple):
    """Of one model on one fold."""

    errors: dict[str, list[float]]  # by a measure's key: on the held-out rows, and then perhaps on the training rows
    failure: str = ""
    remark: str = ""


@dataclass(frozen=True, eq=False)
class Scoring:
    """The `others` are measured at the same time, so that a change of measure needs no training.

    With `noise`, that share of the labels is wrong in training. With `size`, a fold trains on only so many rows.
    """

    study: Study
    scheme: Scheme
    measure: Measure
    others: Sequence[Measure] = ()
    noise: float = 0.0
    size: int | None = None

    @property
    def folds(self) -> Folds:
        return folds_of(self.study, self.scheme)

    def training_rows(self, fold: int) -> Ints:
        """With the classes in proportion. A smaller `size` gives a subset of a larger."""
        rows = self.folds.training(fold)
        return rows if self.size is None else rows[stratified_sample(self.study.labels[rows], self.size, seed=fold)]

    def validate(self, model: Model) -> Job[Validation]:
        """Raises FitError, naming the fold, if one cannot be trained."""
        (outcomes,) = yield from self._outcomes([model], {}, with_training=False)
        for number, outcome in enumerate(outcomes, 1):
            if outcome.failure:
                raise FitError(f"Fold {number} has no score. {outcome.failure}")
        errors = np.array([outcome.errors[self.measure.key][0] for outcome in outcomes])
        remarks = [outcome.remark for outcome in outcomes if outcome.remark]
        return Validation(self.measure.of_error(errors), remarks[:1])  # folds repeat one another

    def errors(self, models: Sequence[Model], widest: Values) -> Job[Errors]:
        """The models differ only in the parameters of `widest`, with which one fit holds them all."""
        found = yield from self._outcomes(models, widest if len(models) > 1 else {}, with_training=True)
        rates = np.array([[one.errors.get(self.measure.key, [np.nan] * 2)[::-1] for one in row] for row in found])
        _, failures, remarks = zip(*(outcome for row in found for outcome in row), strict=True)
        return Errors(rates.transpose(2, 0, 1), next(filter(None, failures), ""), next(filter(None, remarks), ""))

    def is_known(self, model: Model) -> bool:
        return all(self._kept(model, fold, with_training=False) for fold in range(len(self.folds)))

    def _outcomes(self, models: Sequence[Model], widest: Values, *, with_training: bool) -> Job[list[list[_Outcome]]]:
        """For each model, its outcome on each fold."""
        self.measure.check_folds(self.study.y, self.folds)
        study, wide = self.study, models[0].unfitted(**widest)

        def of_batch(batch: range) -> Job[list[list[_Outcome]]]:
            kept = [[self._kept(model, fold, with_training=with_training) for model in models] for fold in batch]
            if all(map(all, kept)):
                return kept
            job = partial(self._worked_out, models, widest, batch, with_training)
            return (yield from study.admitted(self._name(models, batch, with_training), wide, job))

        batches = yield from each(study.folds_in_steps(wide, len(self.folds)), of_batch)
        return [list(row) for row in zip(*(fold for batch in batches for fold in batch), strict=True)]

    def _name(self, *parts: object) -> Hashable:
        measures = sorted({measure.key for measure in (self.measure, *self.others)})
        return __name__, key_of([self.study, self.scheme, measures, self.noise, self.size, *parts])

    def _kept(self, model: Model, fold: int, *, with_training: bool) -> Any:
        shelf = self.study.results_of(model)
        found = (shelf.find(self._name(model, fold, whole), self.study.owner) for whole in {True, with_training})
        return next(filter(None, found), None)

    def _worked_out(
        self, models: Sequence[Model], widest: Values, batch: range, with_training: bool
    ) -> Job[list[list[_Outcome]]]:
        study, wide = self.study, models[0].unfitted(**widest)
        taught = mislabelled(study.labels, self.noise, self.scheme.seed) if self.noise else None
        parts = [study.rows_to_learn(wide, self.training_rows(fold)) for fold in batch]
        fits = yield from part_of(study.fitting(wide, parts, taught), 0, _FITTING)

        def of_fold(i: int) -> Job[list[_Outcome]]:
            scored = [self.folds.held_out[batch[i]], *([np.unique(parts[i])] if with_training else [])]
            outcomes = yield from self._of_fit(fits[i], models, widest, parts[i], scored)
            for model, outcome in zip(models, outcomes, strict=True):
                study.results_of(model).put(self._name(model, batch[i], with_training), outcome, study.owner)
            return outcomes

        return (yield from part_of(each(range(len(batch)), of_fold), _FITTING, 1))

    def _of_fit(
        self, fit: Model, models: Sequence[Model], widest: Values, learnt: Ints, scored: Sequence[Ints]
    ) -> Job[list[_Outcome]]:
        """The outcome of each model that the fit holds, on each of the `scored` sets of rows."""
        study, measures = self.study, {self.measure, *self.others}
        X, ends = take(study.X, np.concatenate(scored)), np.cumsum([len(rows) for rows in scored])

        def outcome(fitted: Model, answers: Answers) -> _Outcome:
            said = list(zip(scored, *(np.split(part, ends[:-1]) for part in answers), strict=True))
            errors = {of.key: [of.error(study.y[rows], *given) for rows, *given in said] for of in measures}
            return _Outcome(errors, remark=next(iter(fitted.notes_), ""))

        several = method_of(fit).several
        at_once = several.parameter if several and several.parameter in widest else None
        groups: dict[Hashable, list[int]] = {}
        for i, model in enumerate(models):
            groups.setdefault(key_of(model.unfitted(**{at_once: 1})) if at_once else i, []).append(i)

        def of_group(group: list[int]) -> Job[list[_Outcome]]:
            """Its models differ at most in the parameter that is asked about at once."""
            model, replayed = models[group[0]], [name for name in widest if name != at_once]
            fitted = yield from part_of(self._replayed(fit, model, replayed, learnt), 0, 0)
            if isinstance(fitted, Untrained | UntrainedRegressor):
                return [_Outcome({}, fitted.reason)]
            if not (several and at_once):
                return [outcome(fitted, (yield from answer(study, fitted, X)))]
            values = [getattr(models[i], at_once) for i in group]
            return [outcome(fitted, answers) for answers in (yield from answers_for(study, fitted, several, values, X))]

        found = yield from each(list(groups.values()), of_group)
        by_model = dict(zip(chain(*groups.values()), chain(*found), strict=True))
        return [by_model[i] for i in range(len(models))]

    def _replayed(self, fit: Any, model: Model, names: Sequence[str], rows: Ints) -> Job[Any]:
        if not names:
            return fit
        if not isinstance(fit, Untrained | UntrainedRegressor):  # or the widest fit failed, but this one may not
            with suppress(FitError):  # a large network keeps only its last weights
                return fit.replayed(**{name: getattr(model, name) for name in names})
        return (yield from self.study.fitting(model, [rows]))[0]
