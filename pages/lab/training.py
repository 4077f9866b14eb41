"""Step 2: training a model, beside its cross-validation score and its own view."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.catalog import method_of
from iaa_core.controls import Button, Picked, Values
from iaa_core.data.phrases import counted
from iaa_core.evaluation.cross_validation import fit_parts, predict_fold
from iaa_core.evaluation.folds import make_folds
from iaa_core.evaluation.results import CrossValidation
from iaa_core.jobs import Job, finished
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Frame
from pages.lab import logbook, rows, trial
from pages.lab.exhibits import exhibits_for
from pages.lab.fitting import Scored, train_and_score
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
    result = scored.validation
    return Run.of(scored.trial, how, *((None, None) if isinstance(result, str) else (result.mean, result.sd)))


def scores_exhibit(scored: Scored) -> Exhibit:
    return exhibits_for(scored.trial.training).scores(scored)


def own_view(scored: Scored, folded: str | None = None) -> list[Exhibit]:
    model = scored.trained.model
    return method_of(model).table_view.of_model(model, scored.trained.study.classes, folded)


def _sheet(scene: Scene, chosen: Trial) -> Job[Sheet]:
    scored = yield from train_and_score(chosen)
    run = run_of(scored, "Kept")
    kept = any(other.model == run.model for other in logbook.stored_runs(scene.settings))
    keep = Button("keep", "It is in your runs" if kept else "Add to your runs", sets=logbook.with_run(scene, run))
    notes = [*scored.notes, *trial.unused_text_note(scored.trial)]

    def frame(values: Values) -> Frame:
        exhibits = [scores_exhibit(scored), *own_view(scored, values["folded"])]
        return Frame(panels=[exhibit.panel for exhibit in exhibits], notes=notes)

    return Sheet(frame, [replace(keep, sets={}, enabled=False) if kept else keep, Picked("folded", "Folded tests", "")])


def _view(scene: Scene) -> Sheet | Work:
    chosen = chosen_trial(scene)
    job, about = _sheet(scene, chosen), caption(scene, chosen, with_model=False)
    return replace(finished(job), caption=about) if trial.is_instant(chosen) else Work("Training", job, about)


TAB = Tab(
    "2. Train",
    "lab.train",
    "Choose an algorithm and its columns, and **move the sliders**. Judge the model by its cross-validation score. "
    "The training score is too optimistic, because the model has seen those rows.",
    _view,
    code=[make_folds, fit_parts, predict_fold, CrossValidation.of],
    inputs=lambda scene: trial.inputs(rows.training_rows(scene), scene.settings),
)
