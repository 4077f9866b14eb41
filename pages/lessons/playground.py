"""The Playground's way from a scene to a frame: fit once, replay to the setting, score, and draw."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS, Algorithm
from iaa_core.controls import Control, Values, resolve, within
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_folds, score_folds
from iaa_core.evaluation.folds import Folds, make_folds
from iaa_core.linear import SVM
from iaa_core.linear.checks import NOT_CONVERGED
from iaa_core.scene import ALGORITHM, DATA_KEYS, FOLDS, Scene
from iaa_core.views.evaluation.pair import Outcome, pair_frame
from iaa_core.views.evaluation.scores import mistakes_text, scores_panel
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import note
from pages.lessons import pin
from pages.lessons.class_meaning import with_class_meaning
from pages.lessons.evaluate.setup import Setup
from pages.live import budget
from pages.live.stage import Stage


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
    stage = Stage(
        controls,
        values,
        lambda earlier: _scene_frame(scene, model_values),
        origin,
        points,
        data_keys=[key for key in DATA_KEYS if key in values],
        editable=True,
    )
    return with_class_meaning(stage)


def own_controls(algorithm: Algorithm, points: Points, stored: Values) -> list[Control]:
    return [*algorithm.controls, *algorithm.extras(points, resolve(algorithm.controls, stored))]


def shown_values(scene: Scene) -> dict[str, Any]:
    """The values behind the model on show, by their plain keys."""
    algorithm = scene.algorithm
    stored = within(algorithm.key, scene.settings)
    return scene.model_values(algorithm) | resolve(own_controls(algorithm, scene.points, stored), stored)


def shown_model(scene: Scene) -> Classifier:
    """The model on show, unfitted. It has only those of the app's limits that change it."""
    algorithm, points = scene.algorithm, scene.points
    values, _, _ = budget.lowered_controls(algorithm, points, shown_values(scene))
    model = algorithm.build(values)
    if isinstance(model, SVM) and not isinstance(fits := _fit(points, model, values["folds"]), str):
        fitted = fits[0][0]
        if NOT_CONVERGED in fitted.notes_:
            return fitted.unfitted()
    return model.unfitted(**budget.row_limit(model, budget.Size.of(points)))


def shown_outcome(scene: Scene) -> Outcome | str:
    """How the model on show did. A text says why there is no model."""
    return _outcome(scene.points, scene.algorithm.key, _without_view(shown_values(scene)))


def model_frame(points: Points, key: str, values: Values) -> Frame:
    """An algorithm's frame, with its scores. `values` may set any of its controls, "standardise" and "folds"."""
    frame, outcome = _judged(points, ALGORITHMS[key], values)
    if isinstance(outcome, str):
        scores = Panel(note("There is no model, so there is no score."), name="scores")
    else:
        training, whose = float((outcome.predictions == points.labels).mean()), ALGORITHMS[key].whole(points)
        if isinstance(outcome.validation, str):
            scores = scores_panel(training, None, outcome.validation, whose)
        else:
            scores = scores_panel(training, outcome.validation, whose=whose)
    return replace(frame, panels=[*frame.panels, scores])


def _scene_frame(scene: Scene, values: Values) -> Frame:
    """The frame of the model on show. If one is pinned, a panel of both takes the place of the scores."""
    points, algorithm, pinned = scene.points, scene.algorithm, pin.pinned_scene(scene)
    if pinned is None or drawing_hint(points):
        return model_frame(points, algorithm.key, values)
    frame, now = _judged(points, algorithm, values)
    if values.get("shown") and not frame.hint:  # the board shows one tree, but it is the forest that is compared
        now = _outcome(points, algorithm.key, _without_view(values))
        frame = replace(frame, notes=[*frame.notes, "The comparison is with the whole forest, not with this tree."])
    pinned_values = shown_values(pinned)
    outcomes = _outcome(points, pinned.algorithm.key, _without_view(pinned_values)), now
    setups = _setup(points, pinned.algorithm, pinned_values), _setup(points, algorithm, values)
    return pair_frame(frame, points, outcomes, *pin.described(*setups))


def _without_view(values: Values) -> Values:
    return {key: value for key, value in values.items() if key not in pin.VIEW_ONLY}


def _setup(points: Points, algorithm: Algorithm, values: Values) -> Setup:
    """The settings with which the model is really trained."""
    lowered, _, _ = budget.lowered_controls(algorithm, points, values)
    return Setup(algorithm, own_controls(algorithm, points, values), lowered)


@cached
def _outcome(points: Points, key: str, values: Values) -> Outcome | str:
    """It is cached, so that the pinned model adds no work to the frames of a drag."""
    return _judged(points, ALGORITHMS[key], values)[1]


def _judged(points: Points, algorithm: Algorithm, values: Values) -> tuple[Frame, Outcome | str]:
    """A model's frame without its scores, and how the model did. A text says why there is no model."""
    values = {**resolve([*own_controls(algorithm, points, values), FOLDS], {}), **values}
    if hint := drawing_hint(points):
        return _without_model(hint, algorithm), hint
    values, widest, remarks = budget.lowered_controls(algorithm, points, values)
    wanted = algorithm.build(values)
    fits = _fit(points, wanted.unfitted(**widest), values["folds"])
    if isinstance(fits, str) and widest:  # the widest fit failed, but this one may not
        widest, fits = {}, _fit(points, wanted, values["folds"])
    if isinstance(fits, str):
        return _without_model(fits, algorithm), fits
    models, folds = fits
    if widest:
        params = {name: getattr(wanted, name) for name in widest}
        models = [model.replayed(**params) for model in models]
    model, *fold_models = models
    frame = algorithm.view(Fitted(points, model, values))
    predictions, notes = model.predict(points.xy), [*remarks, *model.notes_, *frame.notes]
    try:
        validation = folds if isinstance(folds, str) else score_folds(fold_models, points.xy, points.labels, folds)
    except FitError as error:
        validation = str(error)
    if not isinstance(validation, str):
        notes += validation.notes
    if frame.wrong is None:  # otherwise the view shows one part of the model, and has counted that part's mistakes
        wrong = points.xy[predictions != points.labels]
        legend = " · ".join(filter(None, [mistakes_text(len(wrong), len(points)), frame.legend]))
        frame = replace(frame, wrong=wrong, legend=legend)
    return replace(frame, notes=notes), Outcome(frame.regions, predictions, validation, notes)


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


@cached
def _fit(points: Points, model: Classifier, k: int) -> tuple[list[Classifier], Folds | str] | str:
    """The model of all points, then one for each fold. A text in place of either says why there is none."""
    size = budget.Size.of(points)
    try:
        try:
            folds = make_folds(points.labels, k)
        except DataError as error:
            return [budget.limited(model, size).fit(points.xy, points.labels)], str(error)
        return fit_folds(budget.limited(model, size, fits=1 + len(folds)), points.xy, points.labels, folds), folds
    except FitError as error:
        return str(error)


def _without_model(hint: str, algorithm: Algorithm) -> Frame:
    return Frame(hint=hint, panels=[Panel(note(algorithm.summary), algorithm.name)])
