"""The visitor's runs, compared on the same folds and by the same measure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from iaa_core.jobs import Job
from iaa_core.views.evaluation.scores import unbroken
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import note
from pages.evaluate.comparison import Comparison, Entrant
from pages.evaluate.scoring import Validation
from pages.lab.logbook import Run, model_cell
from pages.lab.trial import Trial

MOST_COMPARED = 12


def comparison_of(trial: Trial, runs: Sequence[Run]) -> Comparison[int]:
    """Of the latest runs on the trial's rows. Beside its scores, each has the number of rows that it learns from."""
    numbered = [(i, run) for i, run in enumerate(runs, 1) if run.training == trial.training.digest]
    entrants = [
        Entrant(f"Run {i}, {run.algorithm}", model_cell(run, f"{i}. "), partial(_scores, trial, run))
        for i, run in numbered[-MOST_COMPARED:]
    ]
    return Comparison(entrants, trial.measure)


def _scores(trial: Trial, run: Run) -> Job[tuple[Validation, int]]:
    """A run that was scored on these folds, and by this measure, is not trained again."""
    if run.rows and (run.measure, len(run.folds)) == (trial.measure.key, len(trial.scoring.folds)):
        return Validation(np.array(run.folds)), run.rows
    own = Trial.of(trial.training, run.settings)
    scoring = replace(trial.scoring, study=own.scoring.study)
    validation = yield from scoring.validate(own.model)
    lucky = ["It was tuned by another score or on other folds. This is its winner's score, which may flatter it."]
    return replace(validation, notes=[*validation.notes, *lucky * (run.how == "Tuned")]), own.n_learnt


def comparison_exhibit(comparison: Comparison[int]) -> Exhibit:
    """The comparison may still be under way."""
    measure, results, leaders = comparison.measure, comparison.results, comparison.leaders

    def cells(i: int, rows: int | None) -> list[object]:
        if rows is None or not leaders:
            return ["", "" if rows is None else f"{rows:,}"]
        behind = Validation(measure.of_error(results[i][0].scores) - measure.of_error(results[leaders[0]][0].scores))
        return ["best" if i in leaders else unbroken(measure.with_sd(behind.mean, behind.sd)), f"{rows:,}"]

    content = comparison.table("Run", ["Behind the best ± sd", "Rows"], cells) + note(
        "All runs have the same folds. A tuned run has the fair score of its search, unless a note says otherwise. "
        "If a run is behind the best by less than the sd beside that figure, the folds do not show that it is worse."
    )
    return Exhibit(Panel(content, "Your runs, compared", "comparison"), table=comparison.numbers)
