"""Step 4: the test. It waits for the visitor to ask, because every look at the test rows uses them up a little."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.controls import Button, Control, Values
from iaa_core.data.phrases import counted
from iaa_core.evaluation.curves import Curves
from iaa_core.evaluation.metrics import Outcomes, confusion_matrix, wilson_interval
from iaa_core.jobs import Job
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, paragraph
from pages.lab import logbook, rows
from pages.lab.exhibits import exhibits_for
from pages.lab.fitting import Tested, run_test, train_and_score
from pages.lab.rows import Part
from pages.lab.training import caption, chosen_trial, run_of, scores_exhibit, working
from pages.lab.trial import UNBALANCED, Trial
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene

KEY = "lab.test"
ASKED = f"{KEY}.asked"  # names the model and the test rows for which the button was pressed


def is_asked_for(scene: Scene, trial: Trial, test: Part) -> bool:
    earlier = (run for run in logbook.stored_runs(scene.settings) if run.model == trial.identity)
    return scene.settings.get(ASKED) == _request(trial, test) or any(test.digest in run.tests for run in earlier)


def invitation(scene: Scene, trial: Trial, test: Part, first_words: str = "") -> Work:
    """What stands in the place of the test until it is asked for."""
    tested = [run for run in logbook.runs_on(trial.training, scene.settings) if run.tests]
    before = [run for run in tested if test.digest in run.tests]
    words = (
        f"These test rows have already been used on {counted(len(before), 'other model')}. If you choose between "
        "models by their test scores, the test is no longer fair. Compare them by cross-validation."
        if before
        else f"No model has been tested on the {counted(len(test), 'test row')} yet. Finish training and tuning first. "
        "Then press “Test this model”, and only for the model that you have chosen."
    )
    model = Html("<p><b>{}</b> {}</p>").format(trial.setup.algorithm.name, trial.summary)
    ready = Panel(join(model, paragraph(f"{first_words} {words}".strip())), "Is this your final model?", "ready")
    buttons = [Button("test-it", "Test this model", sets={ASKED: _request(trial, test)})]
    for run in (before or tested)[-1:]:
        now = {**UNBALANCED, **trial.settings, **rows.split_settings(scene)}
        if any(now.get(key) != value for key, value in run.way_back.items()):  # or only the table has changed
            buttons.append(Button("back", f"Go back to the tested model: {run.algorithm}", sets=run.way_back))

    def job() -> Job[Sheet]:
        scored = yield from train_and_score(trial)
        return Sheet(lambda values: Frame(panels=[ready, scores_exhibit(scored).panel], notes=scored.notes), buttons)

    return working("Training", job(), caption(scene, trial, with_model=False))


def recorded(scene: Scene, tested: Tested) -> Values:
    """The settings that put this test among the runs."""
    run = run_of(tested.scored, "Tested")._replace(tests={tested.test.digest: tested.score})
    return {**logbook.with_run(scene, run), ASKED: _request(tested.scored.trial, tested.test)}


def headline(tested: Tested, settings: Values) -> Exhibit:
    """The test's score, with a warning if these settings show that the test rows have been used before."""
    exhibit = exhibits_for(tested.test).headline(tested)
    if not (warning := logbook.reuse_warning(tested.scored.trial.training, tested.test, settings)):
        return exhibit
    content = exhibit.panel.content + Html('<p class="iaa-lab-warning" role="note">{}</p>').format(warning)
    return replace(exhibit, panel=replace(exhibit.panel, content=content))


def _request(trial: Trial, test: Part) -> str:
    return f"{trial.identity} {test.digest}"


def _sheet(scene: Scene, trial: Trial, test: Part) -> Job[Sheet]:
    tested = yield from run_test(trial, test)
    stores, details = recorded(scene, tested), exhibits_for(test).test_sheet(tested, scene.settings)
    first = replace(headline(tested, stores).panel, title="")

    def frame(values: Values) -> Frame:
        shown = details.frame(values)
        return Frame(panels=[first, *shown.panels], notes=[*tested.scored.notes, *test.notes, *shown.notes])

    return replace(details, frame=frame, stores=stores, result=tested)


def _inputs(scene: Scene) -> list[Control]:
    trial, test = chosen_trial(scene), rows.rows_for_test(scene)
    return exhibits_for(test).test_inputs(trial.training) if is_asked_for(scene, trial, test) else []


def _view(scene: Scene) -> Work:
    trial = chosen_trial(scene)
    test = rows.rows_for_test(scene, trial.whole.columns)
    if not is_asked_for(scene, trial, test):
        return invitation(scene, trial, test)
    return working("Testing", _sheet(scene, trial, test), caption(scene, trial))


TAB = Tab(
    "4. Test",
    KEY,
    "The test rows give one fair score for your final model. Other test rows would give a different score. "
    "Compare yours with the **baseline**, which gives every row the same answer.",
    _view,
    code=[confusion_matrix, wilson_interval, Outcomes.of_class, Curves.of],
    inputs=_inputs,
    focus=Focus(("ready", "scores", "accuracy", "matrix", "errors", "predicted"), (".test-it",)),
)
