"""The record of the models that the visitor has tried. It is one of the scene's settings, so it outlives a reload."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple, TypeAlias

import pandas as pd
from msgspec import Meta

from iaa_core.controls import Values
from iaa_core.data.phrases import counted
from iaa_core.errors import DataError
from iaa_core.stored import checked, damage_refused, json_text
from iaa_core.views.evaluation.measures import OF_A_CLASS, RMSE, Measure, OfClass
from iaa_core.views.evaluation.scores import unbroken
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, chooses, join, note, wide_table
from pages.evaluate.scoring import Validation
from pages.lab import rows
from pages.lab.apart import Apart
from pages.lab.rows import Part, Training
from pages.lab.trial import PREFIX, UNBALANCED, Trial
from pages.workspace.scene import LAB_RUNS, Scene

MOST_RUNS = 60
_MODEL = Html('<div class="iaa-lab-model"><b>{}</b> {} · {}</div>')


_Score: TypeAlias = Annotated[float, Meta(ge=0, le=1e300)]
"""A share or an RMSE. A run's `problem` and `training` are different for a number and for its classes."""


class Run(NamedTuple):
    """Links and files store these fields in this order."""

    model: str  # the trial's identity
    problem: str
    training: str  # the digest of the training rows
    settings: Values
    algorithm: str
    summary: str
    columns: int
    how: str  # how it came to be here: "Kept", "Tuned" or "Tested"
    mean: _Score | None
    sd: _Score | None
    tests: dict[str, _Score]  # its accuracy or RMSE, by the digest of the test rows
    rows: Annotated[int, Meta(ge=0)] = 0  # that it learnt from. A run without them may have used a sample
    measure: str = ""  # the key of the one that `mean`, `sd` and `folds` are in
    folds: Annotated[tuple[_Score, ...], Meta(max_length=10)] = ()

    @classmethod
    def of(cls, trial: Trial, how: str, validation: Validation | None) -> Run:
        training, name = trial.training, trial.setup.algorithm.name
        about = trial.identity, training.problem, training.digest, trial.settings, name, trial.summary
        run = cls(*about, len(trial.whole.columns), how, None, None, {}, trial.n_learnt, trial.measure.key)
        if validation is None:
            return run
        return run._replace(mean=validation.mean, sd=validation.sd, folds=tuple(validation.scores.tolist()))

    @property
    def way_back(self) -> Values:
        """The settings that bring it back. One that names no balance and no kind of split had none."""
        return {**UNBALANCED, **Apart().settings, **self.settings}


def stored_runs(settings: Values) -> list[Run]:
    """They may have come from a link, so one that is damaged is passed over."""
    stored, found = settings.get(LAB_RUNS), []
    for fields in stored[-2 * MOST_RUNS :] if isinstance(stored, list) else ():
        with suppress(DataError), damage_refused():
            run = checked(json.loads(json_text(fields)), Run)  # a new run holds NumPy's numbers
            found.append(run._replace(settings={k: v for k, v in run.settings.items() if k.startswith(f"{PREFIX}.")}))
    return _at_most(found)


def with_run(scene: Scene, run: Run) -> Values:
    """The settings that add a run, or bring it up to date. From then on, the Lab keeps to this table."""
    runs, run = stored_runs(scene.settings), run._replace(settings={**run.settings, **rows.split_settings(scene)})
    earlier = next((i for i, other in enumerate(runs) if other.model == run.model), None)
    if earlier is None:
        runs.append(run)
    else:
        old = runs[earlier]
        if old.how == "Tuned" and (run.how != "Tuned" or _is_better(run, old)):  # its own folds chose it
            run = run._replace(mean=old.mean, sd=old.sd, rows=old.rows, measure=old.measure, folds=old.folds)
        runs[earlier] = run._replace(how=run.how if run.how == "Tuned" else old.how, tests=old.tests | run.tests)
    return {LAB_RUNS: [list(each) for each in _at_most(runs)], **rows.chosen_tables(scene)}


def _is_better(run: Run, old: Run) -> bool:
    """A second search that starts from the winner of the first does not know of that first choice, and so flatters."""
    if run.mean is None or old.mean is None or (run.measure, len(run.folds)) != (old.measure, len(old.folds)):
        return False
    return run.mean < old.mean if run.measure == RMSE.key else run.mean > old.mean


def _at_most(runs: list[Run]) -> list[Run]:
    """The oldest go first, but tested runs go last: they say how often the test rows were used."""
    surplus = sorted(runs[:-1], key=lambda run: bool(run.tests))[: max(0, len(runs) - MOST_RUNS)]
    return [run for run in runs if run not in surplus]


def runs_on(training: Training, settings: Values) -> list[Run]:
    """The runs on this table and target, including those from before a new split or an edit."""
    return [run for run in stored_runs(settings) if run.problem == training.problem or run.training == training.digest]


def reuse_warning(training: Training, test: Part, settings: Values) -> str:
    """What to say if the test rows have had a part in choosing the model, or else ""."""
    tested = [run for run in runs_on(training, settings) if run.tests]
    here = sum(test.digest in run.tests for run in tested)
    if here > 1:
        return (
            f"These test rows have been used on {here} models. If you choose between models by their test scores, "
            "the winner's score is too optimistic. Choose by cross-validation instead."
        )
    if others := len({digest for run in tested for digest in run.tests} - {test.digest}):
        return (
            f"You have also tested models of this table on {counted(others, 'other set')} of test rows. If you "
            "choose a model or a split by those scores, this score is too optimistic."
        )
    return ""


def model_cell(run: Run, before: str = "") -> Html:
    return _MODEL.format(before + run.algorithm, counted(run.columns, "column"), run.summary)


def runs_exhibit(runs: Sequence[Run], training: Training, current: str, key: str = "") -> Exhibit:
    """The latest come first. With a `key`, a run's number is a button that sets it."""
    tests = [next(reversed(run.tests.values()), None) for run in runs]
    same_rows, usual = [run.training == training.digest for run in runs], training.kind.measure
    measures = [_measure_of(run, training) for run in runs]
    is_mixed = any(measure is not usual for measure in measures)
    validated, tested = usual.heading("Cross-validation"), "Test accuracy" if is_mixed else usual.heading("Test")

    def score(run: Run, measure: Measure) -> object:
        if run.mean is None or run.sd is None:
            return "–"
        return join(
            unbroken(measure.with_sd(run.mean, run.sd)), Html("<br>{}").format(measure.name) if is_mixed else ""
        )

    lines = [
        [
            chooses(key, str(i), i, chosen=run.model == current) if key else i,
            score(run, measure),
            "–" if test is None else usual.text(test),
            model_cell(run),
            f"{run.rows:,}" if run.rows else "?",
            run.how if same else f"{run.how} on other rows",
        ]
        for i, (run, test, same, measure) in enumerate(zip(runs, tests, same_rows, measures, strict=True), 1)
    ]
    marked = [len(runs) - 1 - i for i, run in enumerate(runs) if run.model == current]
    header = ["Run", validated, tested, "Model", "Rows", "How"]
    content = wide_table(header, reversed(lines), marked) if runs else note("There are no runs yet.")
    if not all(same_rows):
        content += note("A run on other rows had another split, or the table has changed since. Compare it with care.")
    if not all(run.rows for run in runs):
        content += note("A run with “?” is from an earlier version of the Lab, which took samples of long tables.")

    def numbers() -> pd.DataFrame:
        cells = [
            (i, run.algorithm, run.summary, run.columns, run.rows or None, run.how, measure.name, run.mean, run.sd)
            for i, (run, measure) in enumerate(zip(runs, measures, strict=True), 1)
        ]
        names = ["Run", "Algorithm", "Settings", "Columns", "Rows", "How", "Measure", validated, "sd"]
        return pd.DataFrame(cells, columns=names).join(pd.DataFrame({tested: tests, "Same training rows": same_rows}))

    return Exhibit(Panel(content, "Your runs", "runs"), table=numbers)


def _measure_of(run: Run, training: Training) -> Measure:
    every = (OfClass(kind, k, name) for kind in OF_A_CLASS for k, name in enumerate(training.classes))
    return next((measure for measure in every if measure.key == run.measure), training.kind.measure)
