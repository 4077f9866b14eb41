"""The controls that the tabs share, and what they come to. The model, its settings and k are the Playground's own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.base import Classifier
from iaa_core.catalog import Algorithm
from iaa_core.controls import Button, Choice, Control, Slider, Switch, Values
from iaa_core.data.phrases import listed
from iaa_core.errors import DataError
from iaa_core.jobs import Job
from iaa_core.views.frame import Frame
from pages.evaluate.held_out import HeldOut, Scheme, hold_out, stored_seed
from pages.evaluate.setup import Setup
from pages.evaluate.study import (
    EXAMPLES,
    Study,
    starting_source,
    study_of_example,
    study_of_points,
    study_of_table,
)
from pages.live import budget
from pages.live.stage import MINE, Board, Sheet, Work
from pages.workspace.board_settings import BALANCE, DEGREE, FEATURE_LIST, TEST
from pages.workspace.scene import ALGORITHM, FOLDS, Scene

FOLD_COUNT = replace(FOLDS, ahead=False)
AS_SET = "As set in the Playground:"
TIE_RULE = "If classes tie, the row goes to the one that is first in the Positive class list."
_SEED = "evaluate.folds.seed"


def inputs(scene: Scene, *model: Control, folds: Sequence[Control] = (FOLD_COUNT,)) -> list[Control]:
    """The data, the tab's controls for its model or models, and how they are scored."""
    reshuffle = Button("evaluate.reshuffle", "Reshuffle", sets={_SEED: scheme(scene).seed + 1})
    standardise = _standardise(scene)
    if ALGORITHM in model and "standardise" not in scene.algorithm.build({}).get_params():
        standardise = replace(standardise, label="Standardise (no effect)")
    own = _model_controls(scene) if ALGORITHM in model else []
    with_own = [each for control in model for each in (control, *(own if control is ALGORITHM else ()))]
    return [_data(scene), *with_own, standardise, *folds, reshuffle]


def one_model_inputs(scene: Scene) -> list[Control]:
    return inputs(scene, ALGORITHM)


def scheme(scene: Scene) -> Scheme:
    return Scheme(FOLDS.value(scene.settings), stored_seed(scene.settings, _SEED))


def chosen_study(scene: Scene) -> Study:
    source = _data(scene).value(scene.settings)
    if source in EXAMPLES:
        return study_of_example(source)
    if source != "points":
        return study_of_table(scene.dataset(source))
    if scene.origin.problem and not scene.points:
        raise DataError(scene.origin.problem + " Choose the table itself under Data." * (scene.table is not None))
    study = study_of_points(scene.points)
    return replace(study, notes=(*study.notes, *_playground_only_note(scene.settings)))


def setup_of(scene: Scene, study: Study, algorithm: Algorithm) -> Setup:
    return Setup.of(algorithm, study, scene.settings, _standardise(scene).value(scene.settings))


def study_and_setup(scene: Scene, most_rows: int = budget.EVALUATE_ROWS) -> tuple[Study, Setup]:
    """The chosen model, and as many of the chosen rows as the budget allows for it."""
    study = chosen_study(scene).sampled(most_rows)
    setup = setup_of(scene, study, scene.algorithm)
    return study.within_budget(setup.model), setup


def positive_choice(labels: Ints, classes: Sequence[str]) -> Choice:
    """It starts on the rarest class, which is usually the one worth finding."""
    counts = np.bincount(labels)
    present = np.flatnonzero(counts).tolist()
    rarest = min(reversed(present), key=lambda label: counts[label])
    options = {str(label): classes[label] for label in present}
    return Choice("positive", "Positive class", str(rarest), options, help="Every other class counts as negative.")


def caption(study: Study, settings: str = "") -> str:
    """One line on what is being judged. `settings` names those that have no control on show."""
    size = f"{len(study):,} rows, {len(study.columns)} {'column' if len(study.columns) == 1 else 'columns'}."
    return " ".join([size, *study.notes, *([f"{AS_SET} {settings}."] if settings else [])])


def held_out_view(view: Callable[[Study, Classifier, HeldOut], Board | Sheet], scene: Scene) -> Work:
    """The work of a tab that shows what the chosen model says about the rows that it did not see."""
    study, setup = study_and_setup(scene)

    def job() -> Job[Board | Sheet]:
        return view(study, setup.model, (yield from hold_out(study, setup.model, scheme(scene))))

    return Work("Training on each fold", job(), caption(study))


def board_or_sheet(
    key: str, study: Study, frame: Callable[[Values], Frame], controls: Sequence[Control]
) -> Board | Sheet:
    """A board, if the rows can be drawn."""
    if study.points is None:
        return Sheet(frame, controls, key=f"{key}.table")
    return Board(lambda points, values: frame(values), controls, {"": study.points}, mine=False, editable=False)


def _playground_only_note(settings: Values) -> list[str]:
    """These settings make the same points score differently on the board."""
    changed = [each.label for each in (DEGREE, FEATURE_LIST, TEST, BALANCE) if each.value(settings) != each.default]
    return [f"Your choice of {listed(changed)} applies only to the Playground, not to these scores."] if changed else []


def _model_controls(scene: Scene) -> list[Control]:
    """Each stop means new work, so no frame is made ahead."""
    try:
        controls = setup_of(scene, chosen_study(scene), scene.algorithm).model_controls
    except DataError:  # the view says why
        return []
    return [replace(each, ahead=False, play=False) if isinstance(each, Slider) else each for each in controls]


def _data(scene: Scene) -> Choice:
    options = scene.told_apart({"points": MINE, **scene.data_options})
    tip = "A table is used with all its columns. My points are those on the Playground's board."
    return Choice("evaluate.rows.data", "Data", starting_source(scene), options, help=tip)


def _standardise(scene: Scene) -> Switch:
    """As in the Playground, it starts on for tables."""
    switch, source = scene.standardise_switch, _data(scene).value(scene.settings)
    default = switch.default if source in ("points", scene.source) else source not in EXAMPLES
    tip = "Rescale each column using only a fold's training rows. It makes no difference to trees or Bayes models."
    return replace(switch, default=default, help=tip)
