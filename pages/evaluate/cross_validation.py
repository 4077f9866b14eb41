"""Cross-validation: one fold at a time, beside what a single hold-out split would have said."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.base import Classifier
from iaa_core.controls import Choice, Control, Slider, Values
from iaa_core.errors import FitError
from iaa_core.evaluation.cross_validation import fit_parts, predict_fold
from iaa_core.evaluation.folds import Folds, make_folds
from iaa_core.evaluation.results import CrossValidation
from iaa_core.formatting import percent
from iaa_core.jobs import Job, each
from iaa_core.views.evaluation.folds import MOST_LISTED, fold_table, spread_chart, worked_mean
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.markup import join, note
from pages.evaluate import choices
from pages.evaluate.held_out import Scheme, boundary, hold_out
from pages.evaluate.rows import rows_panel
from pages.evaluate.study import Study
from pages.lessons.tab import Focus, Tab
from pages.live import budget
from pages.live.stage import Board, Sheet, Work
from pages.workspace.scene import ALGORITHM, Scene

KEY = "evaluate.folds"
SPLIT = Choice(
    f"{KEY}.split", "Folds", "stratified",
    {"stratified": "Stratified", "plain": "Plain", "leave-one-out": "Leave-one-out"},
    help="Stratified folds keep the classes in proportion. Leave-one-out makes a fold of every row.",
)  # fmt: skip
SHUFFLES = 10


@dataclass(frozen=True)
class FoldByFold:
    """`single` and `averaged` hold the score of one split, and of all the folds, for each of several shuffles."""

    study: Study
    model: Classifier
    scheme: Scheme
    validation: CrossValidation
    single: Floats
    averaged: Floats
    current: int  # which of those shuffles is on show
    held_out_share: float  # by the single split

    @property
    def controls(self) -> list[Slider]:
        k = len(self.validation.folds)
        stops, tip = (*range(1, k + 1), None), "The part that is held out. The last stop shows them all."
        return [Slider("fold", "Fold", 1, stops, names={None: "all"}, play=True, ahead=k <= MOST_LISTED, help=tip)]

    def frame(self, values: Values) -> Frame:
        study, validation, fold = self.study, self.validation, values["fold"]
        step = fold or len(validation.folds)
        rows = validation.folds.held_out[fold - 1] if fold else np.arange(len(study))
        folds = join(fold_table(validation, study.labels, study.classes, step), worked_mean(validation, step))
        panels = [Panel(folds, "The rows held out in each fold", name="scores"), self._spread()]
        if study.points is None:
            title = f"Held out in fold {fold}" if fold else "Every row, as it was classified when held out"
            return Frame(
                panels=[*panels, rows_panel(study, rows, validation.predictions, title)], notes=validation.notes
            )
        xy = study.points.xy
        wrong = xy[rows[validation.predictions[rows] != study.labels[rows]]]
        if fold is None:
            legend = f"The model of all the points. ✕ marks the {len(wrong)} that were wrong when held out."
            return Frame(boundary(study, self.model), wrong=wrong, panels=panels, legend=legend, notes=validation.notes)
        marks = [Rings(xy[validation.folds.training(fold - 1)], "veil"), Rings(xy[rows])]
        legend = (
            f"Trained on the {len(study) - len(rows)} faded points. ○ held out: {len(rows)} · ✕ wrong: {len(wrong)}"
        )
        regions = boundary(study, self.model, self.scheme, fold - 1)
        return Frame(regions, marks, wrong, panels=panels, legend=legend, notes=validation.notes)

    def _spread(self) -> Panel:
        k = len(self.validation.folds)
        estimates = {
            f"One split, {percent(self.held_out_share, 0)} held out": self.single,
            "Leave-one-out" if self.scheme.k == len(self.study) else f"Mean of {k} folds": self.averaged,
        }
        content = (
            spread_chart(estimates, self.current) if len(self.single) > 1 else note("Training failed on the rest.")
        )
        return Panel(content, f"The score from each of {len(self.single)} shuffles", name="spread")


def fold_by_fold(study: Study, model: Classifier, scheme: Scheme, leave_one_out: bool = False) -> Job[FoldByFold]:
    """The single split of a shuffle is its first fold. Leave-one-out scores the same however it is shuffled."""
    shown = Scheme(len(study), scheme.seed, stratified=False) if leave_one_out else scheme
    first = scheme.seed - scheme.seed % SHUFFLES  # reshuffling moves among the same dots until it has used them all
    schemes = [scheme._replace(seed=seed) for seed in range(first, first + SHUFFLES)]

    def validate(one: Scheme) -> Job[CrossValidation | None]:
        try:
            return (yield from hold_out(study, model, one)).validation
        except FitError:
            if one in (shown, scheme):
                raise
            return None

    *shuffled, validation = yield from each([*schemes, shown], validate, [scheme.k] * SHUFFLES + [shown.k])
    assert validation is not None
    scored = [result for result in shuffled if result]
    return FoldByFold(
        study,
        model,
        shown,
        validation,
        single=np.array([result.scores[0] for result in scored]),
        averaged=np.array([validation.mean if leave_one_out else result.mean for result in scored]),
        current=sum(result is not None for result in shuffled[: scheme.seed - first]),
        held_out_share=len(scored[0].folds.held_out[0]) / len(study),
    )


def _inputs(scene: Scene) -> list[Control]:
    count = replace(choices.FOLD_COUNT, when={SPLIT.key: ("stratified", "plain")})
    return choices.inputs(scene, ALGORITHM, folds=[SPLIT, count])


def _view(scene: Scene) -> Work:
    split = SPLIT.value(scene.settings)
    one_by_one = split == "leave-one-out"
    scheme = choices.scheme(scene)._replace(stratified=split == "stratified")
    study, setup = choices.study_and_setup(scene, budget.LEAVE_ONE_OUT_ROWS if one_by_one else budget.EVALUATE_ROWS)

    def job() -> Job[Board | Sheet]:
        lesson = yield from fold_by_fold(study, setup.model, scheme, one_by_one)
        return choices.board_or_sheet(KEY, study, lesson.frame, lesson.controls)

    return Work("Training on each fold", job(), choices.caption(study))


TAB = Tab(
    "Cross-validation",
    KEY,
    "Step through the folds: each is **held out** once, to test a model trained on the others. Then reshuffle, and "
    "see that a single split's score changes much more than the mean of the folds.",
    _view,
    code=[make_folds, Folds.training, fit_parts, predict_fold, CrossValidation.of],
    inputs=_inputs,
    focus=Focus(controls=(".fold", ".table.fold", "folds")),
)
