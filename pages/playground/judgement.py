"""One setting of an algorithm on a board's points: fit once, replay to the setting, draw, and score."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from iaa_core.base import Classifier
from iaa_core.catalog import Algorithm
from iaa_core.controls import Values
from iaa_core.errors import FitError
from iaa_core.evaluation.cross_validation import score_folds
from iaa_core.evaluation.failures import Untrained
from iaa_core.evaluation.results import CrossValidation
from iaa_core.neural import NeuralNetwork
from iaa_core.views.evaluation.pair import Outcome
from iaa_core.views.evaluation.scores import mistakes_text
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame
from pages.live import budget
from pages.live.stage import Lack
from pages.playground.fits import Fits
from pages.playground.preparation import Prepared

ON_THEIR_WAY = "The folds are being trained."


class Judgement:
    """It is worked out by calling `step` until it `lacks` nothing. `values` has every control, and "folds"."""

    def __init__(self, prepared: Prepared, algorithm: Algorithm, values: Values, *, replays: bool = True) -> None:
        """Raises DataError if the model is too much work. With `replays`, one fit serves all the stops of a slider."""
        self.prepared, self.algorithm, self.asked = prepared, algorithm, values
        prepared.check()
        self.values, widest, self._remarks = budget.lowered_controls(algorithm, prepared.learnt, values)
        self.wanted = algorithm.build(self.values)
        budget.check_terms(prepared.size, self.wanted)
        self._widest = (
            widest if replays and not budget.has_too_many_terms(prepared.size, self.wanted.unfitted(**widest)) else {}
        )
        self.fits = Fits(prepared, self.wanted.unfitted(**self._widest), values["folds"])
        self._narrow_if_failed()

    @property
    def lacks(self) -> Lack:
        if self.failure or self.fits.of_folds is not None:
            return ""
        so_far = self.fits.whole_so_far
        has_epoch = isinstance(so_far, NeuralNetwork) and so_far.epochs >= self.values["epochs"]
        return "scores" if self.fits.whole or has_epoch else "model"

    @property
    def can_be_drawn(self) -> bool:
        return bool(self.fits.whole or self.fits.whole_so_far)

    @property
    def failure(self) -> str:
        """Why there is no model, or ""."""
        return whole.reason if isinstance(whole := self.fits.whole, Untrained) else ""

    def step(self) -> None:
        self.fits.step()
        self._narrow_if_failed()

    def result(self) -> tuple[Frame, Outcome]:
        """The frame without its scores, and how the model did, as far as these are known."""
        if self.fits.whole:
            frame, outcome = self._finished_drawing
        else:
            so_far = self.fits.whole_so_far
            assert isinstance(so_far, NeuralNetwork)
            frame, outcome = self._drawing(so_far.replayed(min(so_far.epochs, self.values["epochs"])))
        validation = self.validation()
        notes = [*outcome.notes, *(() if isinstance(validation, str) else validation.notes)]
        awaited = len(self.fits.folds) if validation is ON_THEIR_WAY else 0
        return replace(frame, notes=notes), replace(outcome, validation=validation, notes=notes, awaited=awaited)

    @cached_property
    def model(self) -> Classifier:
        """The model of all the training points, once it is trained."""
        assert self.fits.whole is not None
        return self._replayed(self.fits.whole)

    def validation(self) -> CrossValidation | str:
        """A text says why there is none."""
        folds, models = self.fits.folds, self.fits.of_folds
        if isinstance(folds, str) or models is None:
            return folds if isinstance(folds, str) else ON_THEIR_WAY
        try:
            return score_folds(map(self._replayed, models), self.prepared.X, self.prepared.training.labels, folds)
        except FitError as error:
            return str(error)

    def _narrow_if_failed(self) -> None:
        """The widest fit may fail where the one that is wanted does not."""
        if self.failure and self._widest:
            self._widest, self.fits = {}, Fits(self.prepared, self.wanted, self.values["folds"])

    def _replayed(self, model: Classifier) -> Classifier:
        params = {name: getattr(self.wanted, name) for name in self._widest}
        return model.replayed(**params) if params else model

    @cached_property
    def _finished_drawing(self) -> tuple[Frame, Outcome]:
        return self._drawing(self.model)

    def _drawing(self, model: Classifier) -> tuple[Frame, Outcome]:
        prepared, points = self.prepared, self.prepared.points
        frame = self.algorithm.view(Fitted(prepared.learnt, model, self.values, prepared.terms, prepared.unseen))
        predictions, notes = model.predict(prepared.terms.of(points.xy)), [*self._remarks, *model.notes_, *frame.notes]
        right, held = predictions == points.labels, prepared.held_out
        if frame.wrong is None:  # otherwise the view shows one part of the model, and has counted that part's mistakes
            wrong = points.xy[~right]
            legend = " · ".join(filter(None, [mistakes_text(len(wrong), len(points)), frame.legend]))
            frame = replace(frame, wrong=wrong, legend=legend)
        frame = prepared.shown_on(frame)
        if isinstance(model, NeuralNetwork) and model.epochs < self.values["epochs"]:
            frame = replace(frame, legend=f"Still training: epoch {model.epochs} of {self.values['epochs']}.")
        is_advised = any("standardising" in each for each in notes)
        if model.get_params().get("standardise") is False and prepared.has_uneven_features and not is_advised:
            notes.append("Some features are far larger than others. Try Standardise.")
        if prepared.test and not held.any():
            notes.append("There are too few points to hold out this share.")
        test = float(right[held].mean()) if held.any() else None
        return frame, Outcome(frame.regions, predictions, float(right[~held].mean()), test, ON_THEIR_WAY, notes)
