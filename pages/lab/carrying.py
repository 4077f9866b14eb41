"""Carrying a lab over to the same rows under other columns: fewer of them in a link, or renamed ones."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from iaa_core.controls import Checklist, Values
from iaa_core.errors import DataError
from iaa_core.stored import json_text
from pages.lab import logbook, rows, trial, tuning
from pages.lab.apart import with_renamed_column
from pages.lab.rows import Training
from pages.lab.search import Grid
from pages.lab.trial import Trial
from pages.workspace.scene import LAB_RUNS, LAB_SEARCHES, Scene

OF_COLUMNS = ("lab.columns.", "lab.words.")  # the rest of such a key is a digest of column names


def is_search_on(training: Training, key: str, value: object) -> bool:
    return key.startswith(LAB_SEARCHES) and isinstance(value, list) and value[:1] == [training.digest]


def carried_over(before: Scene, after: Scene, names: Mapping[str, str]) -> Values:
    """The settings of `before`, for the table of `after`. `names` has any new names of columns, by the old ones.

    Runs, searches and tests name their rows and models by digests, and these change with the table's columns.
    """
    was, now = rows.training_rows(before), rows.training_rows(after)
    digests = {was.digest: now.digest, was.problem: now.problem}

    def moved(settings: Values, was: Training = was, now: Training = now) -> dict[str, Any]:
        changed = {key: value for key, value in settings.items() if not key.startswith(OF_COLUMNS)}
        changed = with_renamed_column(changed, names) | choice_of_columns(settings, was, now, names)
        changed |= now.apart.settings if was.apart.settings.items() <= settings.items() else {}
        with suppress(DataError):
            old, new = Trial.of(was, settings), Trial.of(now, changed)
            if tuple(names.get(name, name) for name in old.whole.columns) == new.whole.columns:
                digests[old.identity] = new.identity
        return changed

    def moved_run(run: logbook.Run) -> logbook.Run:
        """It may be of another split. If the new table cannot make that split, the run stays one on other rows."""
        with suppress(DataError):
            if run.problem == was.problem and run.training != was.digest:
                old = rows.training_rows(before.with_settings(run.way_back))
                new = rows.training_rows(after.with_settings(with_renamed_column(run.way_back, names)))
                if old.digest == run.training and np.array_equal(old.rows, new.rows):
                    digests[old.digest] = new.digest
                    return run._replace(settings=moved(run.settings, old, new))
        return run._replace(settings=moved(run.settings)) if run in own_runs else run

    settings, own_runs = moved(before.settings), logbook.runs_on(was, before.settings)
    settings[LAB_RUNS] = list(map(moved_run, logbook.stored_runs(before.settings)))
    for key, value in before.settings.items():
        if is_search_on(was, key, value) and len(value) > 1 and isinstance(value[1], dict):
            settings[key] = [value[0], own := moved(value[1]), *value[2:]]
            with suppress(DataError):
                if last := tuning.last_search(before, Trial.of(was, value[1])):
                    digests[last[0].identity] = Grid(Trial.of(now, own), last[0].parameters).identity
    return dict(json.loads(re.sub("|".join(digests), lambda digest: digests[digest[0]], json_text(settings))))


def choice_of_columns(settings: Values, was: Training, now: Training, names: Mapping[str, str]) -> dict[str, Any]:
    """The settings that choose the same columns of `now` as these settings do of `was`."""
    ticked: Collection[str] = ()
    for control in trial.inputs(was, settings):
        if isinstance(control, Checklist):
            ticked = [names.get(name, name) for name in (control.options[j] for j in control.value(settings))]
    chosen: dict[str, Any] = {}
    for control in trial.inputs(now, settings):
        if isinstance(control, Checklist):
            chosen[control.key] = [j for j, name in enumerate(control.options) if name in ticked]
    counted = zip(was.texts, trial.text_switches(was), strict=True)
    is_on = {names.get(name, name): switch.under(trial.PREFIX).value(settings) for name, switch in counted}
    for name, switch in zip(now.texts, trial.text_switches(now), strict=True):
        chosen[switch.under(trial.PREFIX).key] = is_on.get(name, switch.default)
    return chosen
