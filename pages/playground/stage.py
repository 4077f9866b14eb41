"""The Playground's way from a scene to a frame: its controls, and the draft that makes the frame."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from iaa_core.base import Classifier
from iaa_core.controls import Button, resolve, within
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.linear import SVM
from iaa_core.linear.checks import NOT_CONVERGED
from iaa_core.views.evaluation.pair import Outcome
from pages.lessons.class_meaning import with_class_meaning
from pages.live import budget
from pages.live.stage import Stage, whole_frame
from pages.playground import pin
from pages.playground.draft import ModelDraft, judged, outcome_of, without_model
from pages.playground.judgement import Judgement
from pages.playground.preparation import Prepared, feature_controls
from pages.playground.values import own_controls, shown_values, without_view
from pages.workspace.board_settings import BALANCE, DEGREE, GALLERY, RESAMPLES, TEST
from pages.workspace.scene import ALGORITHM, DATA_KEYS, FOLDS, Scene


def playground_stage(scene: Scene) -> Stage:
    algorithm, points = scene.algorithm, scene.points
    own = own_controls(algorithm, points, within(algorithm.key, scene.settings))
    standardise = scene.standardise_switch
    rescales = "standardise" in algorithm.build({}).get_params()
    if not rescales:
        tip = "Rescaling a feature does not change this model's answers."
        standardise = replace(standardise, label="Standardise (no effect)", help=tip)
    pin_buttons = [] if GALLERY.value(scene.settings) else pin.pin_buttons(scene, shown_values(scene))
    controls = [
        *(replace(control, group="Points") for control in (*scene.data_controls, *_suggestion(scene))),
        replace(ALGORITHM, group="Model", help=algorithm.summary),
        *(replace(control.under(algorithm.key), group="Model") for control in own),
        *(replace(control, group="Scoring") for control in (standardise, FOLDS)),
        *pin_buttons,
        *feature_controls(points.view),
        *(TEST, BALANCE, RESAMPLES, GALLERY),
    ]
    values, origin = resolve(controls, scene.settings), scene.origin
    if rescales and values["standardise"] and "standardise" not in scene.settings:
        origin = replace(origin, notes=(*origin.notes, "Standardise starts on for a table."))
    if origin.problem and scene.table is not None:
        origin = replace(origin, problem=f"{origin.problem} To learn from the whole table, open Evaluate or the Lab.")
    hint = drawing_hint(points)
    draft = partial(ModelDraft, scene)
    stage = Stage(
        controls,
        values,
        lambda earlier: without_model(hint, algorithm) if hint else whole_frame(draft()),
        origin,
        points,
        data_keys=[key for key in DATA_KEYS if key in values],
        editable=True,
        draft=None if hint else draft,
    )
    return with_class_meaning(stage)


def _suggestion(scene: Scene) -> list[Button]:
    """The island is made for one experiment, which a press sets up."""
    sets = {"algorithm": "logistic", "degree": 6, "logistic.l2": 0.0}
    if scene.source != "island" or (scene.algorithm.key, DEGREE.value(scene.settings)) == ("logistic", 6):
        return []
    return [
        Button("suggestion", "Try λ at degree 6", sets=sets, help="Raise λ, and go from overfitting to underfitting.")
    ]


def shown_model(scene: Scene) -> Classifier:
    """The model on show, unfitted. It has only those of the app's limits that change it."""
    judgement = Judgement(Prepared.of(scene.points, scene.settings), scene.algorithm, shown_values(scene))
    model, fits = judgement.wanted, judgement.fits
    if isinstance(model, SVM):
        while fits.whole is None:
            fits.step()
        if isinstance(fits.whole, SVM) and NOT_CONVERGED in fits.whole.notes_:
            return fits.whole.unfitted()
    return model.unfitted(**budget.row_limit(model, judgement.prepared.size))


def shown_outcome(scene: Scene) -> Outcome | str:
    """How the model on show did. A text says why there is no model."""
    if hint := drawing_hint(scene.points):
        return hint
    judgement = judged(Prepared.of(scene.points, scene.settings), scene.algorithm, without_view(shown_values(scene)))
    while isinstance(judgement, Judgement) and judgement.lacks:
        judgement.step()
    return outcome_of(judgement)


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
