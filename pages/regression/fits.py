"""The frame of "Try a model", made in steps: first the model of all the training points, and then its folds."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.base import Regressor
from iaa_core.catalog.regressors import REGRESSORS
from iaa_core.controls import Values, within
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_parts, predict_folds
from iaa_core.evaluation.folds import Folds, number_folds
from iaa_core.evaluation.metrics import Errors
from iaa_core.evaluation.split import held_out_points
from iaa_core.neural import RegressionNetwork
from iaa_core.terms import Powers
from iaa_core.trees import RegressionForest, RegressionTree
from iaa_core.views import palette
from iaa_core.views.frame import Frame
from iaa_core.views.regression.board import HELD_OUT, beyond, residuals, scores_panel
from iaa_core.views.regression.models import FRAMES, FittedCurve
from pages.live import budget
from pages.live.stage import Lack
from pages.playground.fits import models_in_steps, shared_run

_Training = Generator[Regressor | None, None, list[Regressor]]
"""Yields after each step: the first model as far as it is trained, if that can be shown. Returns the models."""

_EPOCHS = 200, 500  # a network is trained for the first of these that is enough, and then wound back


class CurveDraft:
    """A forest or a network is costly, and is shown before its folds are trained."""

    def __init__(self, points: Points, values: Values) -> None:
        self._points, self._values = points, values
        self._held = held_out_points(points.labels, values["test"], points.originals)
        self._training = training = points.take(~self._held) if self._held.any() else points
        own = within(values["algorithm"], values)
        self._powers = Powers.across(points.view, own["degree"]) if "degree" in own else None
        self._X, self._y, self._epochs = self._features(training), training.xy[:, 1], own.get("epochs", 0)
        model = REGRESSORS[values["algorithm"]].build(own)
        if isinstance(model, RegressionNetwork):
            model.set_params(standardise=True, epochs=next(most for most in _EPOCHS if most >= self._epochs))
        model, self._notes = budget.for_a_curve(model, len(training), 1 + values["folds"])
        self._folds: Folds | str
        try:
            self._folds = folds = number_folds(self._y, values["folds"], originals=training.originals)
            parts = [folds.training(i) for i in range(len(folds))]
        except DataError as error:
            self._folds, parts = str(error), []
        self.is_costly, everything = isinstance(model, RegressionForest | RegressionNetwork), np.arange(len(training))
        k = len(parts)
        groups = {"all": [everything], k: parts} if self.is_costly else {("all", k): [everything, *parts]}
        self._runs = [
            shared_run([training, self._powers, model, which], _job(model, self._X, self._y, group))
            for which, group in groups.items()
            if group
        ]

    @property
    def lacks(self) -> Lack:
        return "" if all(run.is_done for run in self._runs) else "scores" if self._runs[0].is_done else "model"

    @property
    def can_be_drawn(self) -> bool:
        return self._runs[0].is_done or self._runs[0].so_far is not None

    def step(self) -> None:
        if unfinished := [run for run in self._runs if not run.is_done]:
            unfinished[0].step()

    def frame(self) -> Frame:
        points, held, lacks = self._points, self._held, self.lacks
        model = self._wound_back(self._runs[0].result[0] if self._runs[0].result else self._runs[0].so_far)
        predicted = model.predict(self._features(points))
        fitted = FittedCurve(self._training, model, predicted[~held], self._powers, self._values["folded"])
        frame = FRAMES[type(model)](fitted)
        scores: dict[str, Errors | str] = {"Training": Errors.of(self._y, fitted.predicted)}
        remark = self._cross_validate(scores, lacks)
        marks, legend = [residuals(self._training.xy, fitted.predicted)], "Vertical lines: residuals."
        if held.any():
            scores[HELD_OUT] = Errors.of(points.xy[held, 1], predicted[held])
            marks.append(residuals(points.xy[held], predicted[held], palette.HELD_OUT))
        if not self._values["residuals"]:
            marks, legend = [], ""
        if not np.ptp(self._y):
            remark = "Every training point has the same y, so there is nothing to explain, and there is no R²."
        unseen = f"Hollow: {held.sum():,} unseen points." if held.any() else ""
        return replace(
            frame,
            marks=[beyond(self._training.xy[:, 0], points.view), *marks, *frame.marks],
            panels=[*frame.panels, scores_panel(scores, remark)],
            legend=" ".join(filter(None, ["Shaded: beyond the training points.", legend, unseen, frame.legend])),
            notes=[*self._notes, *model.notes_],
            hollow=held if held.any() else None,
        )

    def _cross_validate(self, scores: dict[str, Errors | str], lacks: Lack) -> str:
        """Add the errors of every training point's prediction by the other folds. Returns what to say about them."""
        if isinstance(folds := self._folds, str):
            scores["Cross-validation"] = "–"
            return folds
        name = f"{len(folds)}-fold cross-validation"
        scores[name] = "…" if lacks else "–"
        if not lacks:
            models = [model for run in self._runs for model in run.result or ()][1:]
            try:
                predictions = predict_folds(map(self._wound_back, models), self._X, self._y, folds)
            except FitError as error:
                return str(error)
            scores[name] = Errors.of(self._y, predictions)
        return " ".join(folds.notes)

    def _features(self, points: Points) -> Floats:
        return self._powers.of(points.xy[:, 0]) if self._powers else points.xy[:, :1]

    def _wound_back(self, model: Regressor | None) -> Regressor:
        assert model is not None
        return model.replayed(min(self._epochs, model.epochs)) if isinstance(model, RegressionNetwork) else model


def _job(model: Regressor, X: Floats, y: Floats, parts: Sequence[Ints]) -> Callable[[], _Training]:
    def training() -> _Training:
        if isinstance(model, RegressionForest | RegressionNetwork):
            with suppress(FitError):  # one at a time, below, shows which of them fail
                return [*(yield from models_in_steps(model, [(X[part], y[part]) for part in parts]))]
        if isinstance(model, RegressionTree):
            return model.fit_with_folds(X, y, parts[1:])  # the first part is every row
        return fit_parts(model, X, y, parts)

    return training
