"""The Playground's way from a scene to a frame: its controls, its model with the scores, and a pinned model."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from iaa_core.base import Classifier
from iaa_core.cache import CACHE, key_of
from iaa_core.catalog import Algorithm
from iaa_core.controls import Control, Values, resolve, within
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.linear import SVM
from iaa_core.linear.checks import NOT_CONVERGED
from iaa_core.views.evaluation.pair import Outcome, pair_frame
from iaa_core.views.evaluation.scores import awaited_scores_panel, scores_panel
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import note
from pages.evaluate.setup import Setup
from pages.lessons.class_meaning import with_class_meaning
from pages.live import budget
from pages.live.stage import Lack, Stage, whole_frame
from pages.playground import pin
from pages.playground.fits import Fits
from pages.playground.judgement import Judgement
from pages.workspace.scene import ALGORITHM, DATA_KEYS, FOLDS, Scene


def playground_stage(scene: Scene) -> Stage:
    algorithm, points = scene.algorithm, scene.points
    own = own_controls(algorithm, points, within(algorithm.key, scene.settings))
    standardise = scene.standardise_switch
    rescales = "standardise" in algorithm.build({}).get_params()
    if not rescales:
        standardise = replace(
            standardise, label="Standardise (no effect)", help="Rescaling an axis does not change this model's answers."
        )
    model_values = shown_values(scene)
    controls = [
        *(replace(control, group="Points") for control in scene.data_controls),
        replace(ALGORITHM, group="Model", help=algorithm.summary),
        *(replace(control.under(algorithm.key), group="Model") for control in own),
        *(replace(control, group="Scoring") for control in (standardise, FOLDS)),
        *pin.pin_buttons(scene, model_values),
    ]
    values, origin = resolve(controls, scene.settings), scene.origin
    if rescales and values["standardise"] and "standardise" not in scene.settings:
        origin = replace(origin, notes=(*origin.notes, "Standardise starts on for a table."))
    hint = drawing_hint(points)
    draft = partial(ModelDraft, points, algorithm, model_values, pin.pinned_scene(scene))
    stage = Stage(
        controls,
        values,
        lambda earlier: _without_model(hint, algorithm) if hint else whole_frame(draft()),
        origin,
        points,
        data_keys=[key for key in DATA_KEYS if key in values],
        editable=True,
        draft=None if hint else draft,
    )
    return with_class_meaning(stage)


def own_controls(algorithm: Algorithm, points: Points, stored: Values) -> list[Control]:
    return [*algorithm.controls, *algorithm.extras(points, resolve(algorithm.controls, stored))]


def shown_values(scene: Scene) -> dict[str, Any]:
    """The values behind the model on show, by their plain keys."""
    stored = within(scene.algorithm.key, scene.settings)
    own = resolve(own_controls(scene.algorithm, scene.points, stored), stored)
    return own | resolve([scene.standardise_switch, FOLDS], scene.settings)


def shown_model(scene: Scene) -> Classifier:
    """The model on show, unfitted. It has only those of the app's limits that change it."""
    algorithm, points = scene.algorithm, scene.points
    values, _, _ = budget.lowered_controls(algorithm, points, shown_values(scene))
    model = algorithm.build(values)
    if isinstance(model, SVM):
        fits = Fits(points, model, values["folds"])
        while fits.whole is None:
            fits.step()
        if isinstance(fits.whole, SVM) and NOT_CONVERGED in fits.whole.notes_:
            return fits.whole.unfitted()
    return model.unfitted(**budget.row_limit(model, budget.Size.of(points)))


def shown_outcome(scene: Scene) -> Outcome | str:
    """How the model on show did. A text says why there is no model."""
    if hint := drawing_hint(scene.points):
        return hint
    judgement = Judgement(scene.points, scene.algorithm, _without_view(shown_values(scene)))
    while judgement.lacks:
        judgement.step()
    return _outcome(judgement)


class ModelDraft:
    """The frame of the model on show. If one is pinned, a panel of both takes the place of the scores."""

    def __init__(self, points: Points, algorithm: Algorithm, values: Values, pinned: Scene | None) -> None:
        self._shown = Judgement(points, algorithm, values)
        self._pair: list[Judgement] = []
        if pinned:  # where the board shows one tree, it is still the forest that is compared
            now = Judgement(points, algorithm, _without_view(values)) if values.get("shown") else self._shown
            self._pair = [Judgement(points, pinned.algorithm, _without_view(shown_values(pinned))), now]
        self._all = [self._shown, *self._pair]
        self.is_costly = any(each.fits.is_costly for each in self._all)

    @property
    def lacks(self) -> Lack:
        return self._furthest_behind.lacks

    @property
    def can_be_drawn(self) -> bool:
        return self.lacks != "model" or (not self._pair and self._shown.can_be_drawn)

    def step(self) -> None:
        self._furthest_behind.step()

    def frame(self) -> Frame:
        shown = self._shown
        if shown.failure:
            frame, outcome = _without_model(shown.failure, shown.algorithm, with_scores=not self._pair), None
        else:
            frame, outcome = shown.result()
        if not self._pair:
            return replace(frame, panels=[*frame.panels, _scores(shown, outcome)]) if outcome else frame
        pinned, now = self._pair
        if now is not shown and outcome:
            frame = replace(frame, notes=[*frame.notes, "The comparison is with the whole forest, not with this tree."])
        outcomes = _outcome(pinned), (outcome or shown.failure) if now is shown else _outcome(now)
        return pair_frame(frame, shown.points, outcomes, *pin.described(*map(_setup, self._pair)))

    @property
    def _furthest_behind(self) -> Judgement:
        return min(self._all, key=lambda each: ("model", "scores", "").index(each.lacks))


def _scores(judgement: Judgement, outcome: Outcome) -> Panel:
    points, folds = judgement.points, judgement.fits.folds
    training, whose = float((outcome.predictions == points.labels).mean()), judgement.algorithm.whole(points)
    if judgement.lacks and not isinstance(folds, str):
        return awaited_scores_panel(None if judgement.lacks == "model" else training, len(folds), whose)
    if isinstance(outcome.validation, str):
        return scores_panel(training, None, outcome.validation, whose)
    return scores_panel(training, outcome.validation, whose=whose)


def _without_view(values: Values) -> Values:
    return {key: value for key, value in values.items() if key not in pin.VIEW_ONLY}


def _setup(judgement: Judgement) -> Setup:
    """The settings with which the model is really trained."""
    algorithm, values = judgement.algorithm, judgement.values
    return Setup(algorithm, own_controls(algorithm, judgement.points, values), values)


def _outcome(judgement: Judgement) -> Outcome | str:
    """A text says why there is no model. It is cached, so that a pinned model adds no work to the frames of a drag."""
    if judgement.failure or judgement.lacks:
        return judgement.failure or judgement.result()[1]
    name = __name__, key_of([judgement.points, judgement.algorithm.key, judgement.asked])
    return CACHE.get(name, lambda: judgement.result()[1])


def drawing_hint(points: Points) -> str:
    """What to draw next if there is nothing to learn yet, or ""."""
    if len(points) == 0:
        return "Click or tap on the board to add points, in at least two classes."
    if len(points.present) == 1:
        return "Now pick another class above the board and add some of its points."
    if (points.xy == points.xy[0]).all():
        return "All the points are on one spot. Move them apart, or add more elsewhere."
    return ""


def need_two_classes(points: Points) -> None:
    """Raise a DataError that says what to draw next, if there is nothing to learn yet."""
    if hint := drawing_hint(points):
        raise DataError(hint)


def _without_model(hint: str, algorithm: Algorithm, *, with_scores: bool = True) -> Frame:
    scores = [Panel(note("There is no model, so there is no score."), name="scores")] if with_scores else []
    return Frame(hint=hint, panels=[Panel(note(algorithm.summary), algorithm.name), *scores])
