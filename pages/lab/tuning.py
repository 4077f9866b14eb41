"""Step 3: choosing one or two parameters by cross-validation, and the runs so far, listed or compared."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from iaa_core.controls import Button, Choice, Control, Picked, Values
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.jobs import Job, part_of
from iaa_core.stored import checked, damage_refused
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note, stats
from pages.evaluate.scoring import Errors, Validation
from pages.evaluate.setup import Parameter, Setup
from pages.evaluate.sweep import FAIR_SCORE
from pages.lab import logbook
from pages.lab.logbook import Run
from pages.lab.runs_compared import comparison_exhibit, comparison_of
from pages.lab.search import Grid, Searched, restored, search
from pages.lab.search_views import search_exhibit, search_plot
from pages.lab.training import caption, chosen_trial, working
from pages.lab.trial import Trial, is_instant, measure_inputs
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import LAB_FOUND, LAB_SEARCHES, Scene

KEY = "lab.tune"
_STOPPED = f"{KEY}.stopped"  # a grid's identity, and how many of its groups were done
_NO_SECOND = "none"
_SHOW = Choice(f"{KEY}.show", "Show", "search", {"search": "A search", "runs": "Your runs, compared"})


def last_search(scene: Scene, trial: Trial) -> tuple[Grid, int | None] | None:
    """The latest search with this algorithm on these training rows, and the limit at which it was stopped."""
    with suppress(DataError), damage_refused():
        training, settings, keys, most = scene.settings[_search_key(trial)]
        searched = Trial.of(trial.training, settings)
        parameters = _parameters(searched.setup, *keys)
        if training == trial.training.digest and [each.slider.key for each in parameters] == keys:
            return Grid(searched, parameters), None if most is None else max(1, checked(most, int))
    return None


def searching(scene: Scene, grid: Grid, most: int | None, done: list[Errors]) -> Job[Searched]:
    stored = scene.settings.get(LAB_FOUND + grid.trial.setup.algorithm.key)
    return restored(grid, stored, most) or (yield from search(grid, most, done))


def default_grid(trial: Trial) -> Grid | None:
    return next((Grid(trial, [first]) for first in _tunable(trial.setup).values()), None)


def _tunable(setup: Setup) -> dict[str, Parameter]:
    return setup.parameters | setup.choices


def _search_key(trial: Trial) -> str:
    return LAB_SEARCHES + trial.setup.algorithm.key


def _partners(setup: Setup, first: Parameter) -> dict[str, Parameter]:
    """The parameters that can be varied together with the first. γ and the degree cannot: no kernel has both."""
    ready = setup.changed(first.needs)
    others = {key: other for key, other in _tunable(ready).items() if key != first.slider.key}
    return {key: other for key, other in others.items() if first.slider.applies(ready.changed(other.needs).values)}


def _parameters(setup: Setup, first: str, second: str = _NO_SECOND) -> list[Parameter]:
    one = _tunable(setup)[first]
    return [one] if second == _NO_SECOND else [one, _partners(setup, one)[second]]


def _choices(setup: Setup, settings: Values) -> list[Choice]:
    """An algorithm may have one thing to tune, or none."""
    parameters, key = _tunable(setup), f"{KEY}.{setup.algorithm.key}"
    if not parameters:
        return []
    titles = {name: parameter.title for name, parameter in parameters.items()}
    first = Choice(f"{key}.first", "Parameter", next(iter(titles)), titles)
    others = {name: other.title for name, other in _partners(setup, parameters[first.value(settings)]).items()}
    tip = "With two parameters, every pair of their values is tried."
    second = Choice(f"{key}.second", "Second parameter", _NO_SECOND, {_NO_SECOND: "None", **others}, help=tip)
    return [first, second] if others else [first]


def _stopped_at(scene: Scene, grid: Grid) -> int | None:
    match scene.settings.get(_STOPPED):
        case [grid.identity, done] if type(done) is int:
            return max(0, done)
    return None


def _with_runs(scene: Scene, trial: Trial, sheet: Sheet) -> Sheet:
    """The sheet with the table of runs under its panels, and a button that goes back to the run chosen there."""
    listed = logbook.runs_on(trial.training, {**scene.settings, **sheet.stores})

    def picked(values: Values) -> tuple[int, Run] | None:
        return next(((i, run) for i, run in enumerate(listed, 1) if str(i) == values.get("run")), None)

    def controls(stored: Values) -> list[Control]:
        assert not callable(sheet.controls)
        own = [*sheet.controls, Picked("run", "Chosen run", "")]
        if (chosen := picked(stored)) is None or chosen[1].model == trial.identity:
            return own
        return [*own, Button("use-run", f"Go back to run {chosen[0]}", sets={**chosen[1].way_back, f"{KEY}.run": ""})]

    def frame(values: Values) -> Frame:
        chosen, shown = picked(values), sheet.frame(values)
        panel = logbook.runs_exhibit(listed, trial.training, chosen[1].model if chosen else trial.identity, "run").panel
        return replace(shown, panels=[*shown.panels, panel])

    return replace(sheet, frame=frame, controls=controls)


def _found(scene: Scene, searched: Searched, now: Validation | None, most: int | None) -> Sheet:
    grid, exhibit = searched.grid, search_exhibit(searched)
    trial, best = grid.trial, grid.trial.with_setup(grid.setup(searched.best))
    in_use = best.identity == trial.identity
    label = "The best is in use" if in_use else f"Use the best: {grid.words(searched.best)}"
    buttons = [Button("adopt", label, sets=best.settings, enabled=not in_use)]
    notes = [*trial.training.giveaway_note(trial.whole.columns), *grid.notes]
    notes += searched.found.notes
    if len(searched.found.stops) < len(grid.cells):
        notes.insert(0, f"You stopped the search after {len(searched.found.stops)} of {len(grid.cells)} settings.")
        buttons.append(_GO_ON)
    if now and searched.is_beaten_by(now):
        notes.insert(0, "Your own setting was not among those tried, and it scores better than all of them.")
    measure, fair = trial.measure, searched.fair
    figures = [(measure.heading("Fair score of the search"), measure.with_sd(fair.mean, fair.sd))]
    figures += [(f"Best: {grid.words(searched.best)}", measure.with_sd(*searched.best_score))]
    figures += [] if in_use or now is None else [("Your setting now", measure.with_sd(now.mean, now.sd))]
    panels = [Panel(join(stats(*figures), note(FAIR_SCORE)), name="best"), exhibit.panel]
    stores = logbook.with_run(scene, Run.of(best, "Tuned", fair))
    stores = {**stores, _search_key(trial): [trial.training.digest, trial.settings, grid.keys, most]}
    stores |= {} if is_instant(trial) else {LAB_FOUND + trial.setup.algorithm.key: searched.stored()}
    return Sheet(lambda values: Frame(panels=panels, notes=notes), buttons, plot=search_plot(searched), stores=stores)


_GO_ON = Button("go-on", "Try the other settings", sets={_STOPPED: None})


def _compared(scene: Scene, trial: Trial) -> Sheet | Work:
    comparison = comparison_of(trial, logbook.runs_on(trial.training, scene.settings))
    about = caption(scene, trial, with_model=False)
    if not comparison.entrants:
        hint = "There are no runs on these training rows yet. Make a search, or add a model to your runs in step 2."
        return Sheet(lambda values: Frame(hint=hint), caption=about)

    def frame() -> Frame:
        return Frame(panels=[comparison_exhibit(comparison).panel], notes=comparison.notes)

    def job() -> Job[Sheet]:
        yield from comparison.job()
        return _with_runs(scene, trial, Sheet(lambda values: frame()))

    return working("Scoring your runs", job(), about, so_far=frame)


def _inputs(scene: Scene) -> list[Control]:
    trial = chosen_trial(scene)
    searches = [replace(choice, when={_SHOW.key: ("search",)}) for choice in _choices(trial.setup, scene.settings)]
    return [_SHOW, *searches, *measure_inputs(trial.training)]


def _view(scene: Scene) -> Sheet | Work:
    trial = chosen_trial(scene)
    if _SHOW.value(scene.settings) == "runs":
        return _compared(scene, trial)
    keys = [choice.value(scene.settings) for choice in _choices(trial.setup, scene.settings)]
    about = caption(scene, trial)

    def saying(text: str, *controls: Control) -> Sheet:
        return _with_runs(scene, trial, Sheet(lambda values: Frame(notes=[text]), controls, caption=about))

    if not keys:
        return saying("This algorithm has nothing to tune. Go on to the test, or choose another under Train.")
    grid, done = Grid(trial, _parameters(trial.setup, *keys)), list[Errors]()
    most = _stopped_at(scene, grid)
    if most == 0:
        return saying("You stopped the search before any setting was finished.", _GO_ON)

    def job() -> Job[Sheet]:
        now = None
        with suppress(FitError):
            now = yield from part_of(trial.scoring.validate(trial.model), 0, 0.05)
        searched = yield from part_of(searching(scene, grid, most, done), 0.05, 1)
        return _with_runs(scene, trial, _found(scene, searched, now, most))

    doing = f"Trying {len(grid.cells)} settings"
    return working(doing, job(), about, stop=lambda: {_STOPPED: [grid.identity, len(done)]})


TAB = Tab(
    "3. Tune",
    KEY,
    "Try many values of one or two parameters. Each setting is scored by cross-validation on the **training rows "
    "alone**. Then press **Use the best**. When you have tuned several algorithms, compare your runs.",
    _view,
    code=[fit_parts, ErrorCurve.held_out, ErrorCurve.of_choosing],
    inputs=_inputs,
    focus=Focus(controls=(".*.first", ".*.second")),
)
