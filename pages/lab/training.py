"""Step 2: training a model, beside its cross-validation score and its own view."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

from iaa_core.controls import Button, Picked, Values
from iaa_core.data.phrases import counted
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.folds import Folds, make_folds
from iaa_core.jobs import Job, finished, part_of
from iaa_core.views.evaluation.measures import Accuracy
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Frame
from pages.lab import logbook, rows, trial
from pages.lab.exhibits import exhibits_for
from pages.lab.fitting import Scored, folded_panels, train_and_score
from pages.lab.logbook import Run
from pages.lab.trial import Trial
from pages.lessons.tab import Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene


def chosen_trial(scene: Scene) -> Trial:
    return Trial.of(rows.training_rows(scene), scene.settings)


def caption(scene: Scene, chosen: Trial, *, with_model: bool = True) -> str:
    """One line on what a step works on."""
    size = f"{counted(len(chosen.whole), 'training row')}, {counted(len(chosen.whole.columns), 'column')}."
    model = f"{chosen.setup.algorithm.name}. {chosen.summary}." if with_model else ""
    return f"{rows.table_of(scene).name}: {size} {model}".strip()


def run_of(scored: Scored, how: str) -> Run:
    return Run.of(scored.trial, how, None if isinstance(scored.validation, str) else scored.validation)


def scores_exhibit(scored: Scored) -> Exhibit:
    return exhibits_for(scored.trial.training).scores(scored)


def working(doing: str, job: Job[Sheet], about: str, **more: Any) -> Work:
    """The Lab's work has to be finished, so it never pauses. It gives way to lighter work all the same."""
    return Work(doing, job, about, pauses=False, **more)


def _sheet(scene: Scene, chosen: Trial) -> Job[Sheet]:
    scored = yield from train_and_score(chosen)
    run = run_of(scored, "Kept")
    kept = any(other.model == run.model and other.rows for other in logbook.stored_runs(scene.settings))
    keep = Button("keep", "It is in your runs" if kept else "Add to your runs", sets=logbook.with_run(scene, run))
    notes = [*scored.notes, *trial.unused_text_note(chosen)]

    def frame(values: Values) -> Frame:
        is_folded = values["folded"] and chosen.setup.algorithm.table_view.folds
        own = folded_panels(chosen, values["folded"]) if is_folded else scored.panels
        return Frame(panels=[scores_exhibit(scored).panel, *own], notes=notes)

    return Sheet(frame, [replace(keep, sets={}, enabled=False) if kept else keep, Picked("folded", "Folded tests", "")])


def _estimate(chosen: Trial) -> Job[Frame | None]:
    """What a sample gives, to look at until every row has been learnt. It is never recorded."""
    with suppress(DataError, FitError):
        if (sample := chosen.estimate) and not chosen.scoring.is_known(chosen.model):
            scored = yield from train_and_score(sample)
            title = f"An estimate from {len(sample.whole):,} of the {len(chosen.whole):,} training rows"
            own = [replace(panel, title=f"{panel.title} (estimate)".strip()) for panel in scored.panels]
            return Frame(panels=[replace(scores_exhibit(scored).panel, title=title), *own])
    return None


def _view(scene: Scene) -> Sheet | Work:
    chosen, estimate = chosen_trial(scene), None
    about = caption(scene, chosen, with_model=False)
    if trial.is_instant(chosen):
        return replace(finished(_sheet(scene, chosen)), caption=about)

    def job() -> Job[Sheet]:
        nonlocal estimate
        estimate = yield from part_of(_estimate(chosen), 0, 0.05)
        return (yield from part_of(_sheet(scene, chosen), 0.05, 1))

    return working("Training", job(), about, so_far=lambda: estimate)


TAB = Tab(
    "2. Train",
    "lab.train",
    "Choose an algorithm and its columns, and **move the sliders**. Judge the model by its cross-validation score. "
    "The training score is too optimistic, because the model has seen those rows.",
    _view,
    code=[make_folds, Folds.training, fit_parts, Accuracy.of],
    inputs=lambda scene: trial.inputs(rows.training_rows(scene), scene.settings),
)
