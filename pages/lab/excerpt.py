"""The part of a lab that goes to other people. The six steps are one piece of work, so each brings the others."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.errors import DataError
from pages.lab import apart, logbook, rows
from pages.lab.apart import Apart
from pages.lab.carrying import OF_COLUMNS, carried_over, choice_of_columns, is_search_on
from pages.lab.opening import own_key
from pages.lab.training import chosen_trial
from pages.workspace.excerpt import (
    columns_in_use,
    matched_columns,
    stand_ins,
    texts_compared,
    with_columns,
    with_set_aside,
)
from pages.workspace.scene import LAB_FOUND, LAB_RUNS, LAB_SEARCHES, Scene
from pages.workspace.workspace import Workspace

_ON_SHOW = "lab.split.column"
_TO_PREDICT = (rows.NEW_KEY, "lab.record.", "lab.classify.")


def lab_settings(scene: Scene) -> dict[str, Any]:
    """The Lab's settings, without what is to be predicted, and without the runs and searches on other tables."""
    settings = {key: value for key, value in scene.settings.items() if key.startswith("lab.")}
    left_out, own = (*_TO_PREDICT, *OF_COLUMNS, LAB_SEARCHES, LAB_FOUND, LAB_RUNS), dict[str, Any]()
    with suppress(DataError):
        training = rows.training_rows(scene)
        own |= training.apart.settings | choice_of_columns(settings, training, training, {})
        own |= {key: value for key, value in settings.items() if is_search_on(training, key, value)}
        own[LAB_RUNS] = [list(run) for run in logbook.runs_on(training, settings)]
    shared = {key: value for key, value in settings.items() if not key.startswith(left_out)}
    return shared | own | rows.chosen_tables(scene)


def lab_excerpt(scene: Scene) -> Scene:
    """A column that is set aside goes only if the model learns from it. A second file has only the first's columns."""
    first, own = rows.table_of(scene), own_key(scene)
    learnt: Collection[str] = ()
    with suppress(DataError):
        learnt = chosen_trial(scene).whole.columns
    names = columns_in_use(first, learnt)
    tables = {own: with_columns(first, names)} if own else {}
    for key in rows.other_tables(scene):
        if key in (scene.settings.get(rows.TEST_KEY), scene.settings.get(rows.NEW_KEY)):
            with suppress(DataError):  # a file that does not fit shows none of its rows
                tables[key] = matched_columns(rows.second_table(first, scene.workspace.tables[key]), first, names)
        else:  # it is behind the board
            tables[key] = scene.workspace.tables[key]
    if scene.settings.get(_ON_SHOW) not in names:  # it would name a column that stays behind
        scene = scene.with_settings({_ON_SHOW: ""})
    shorter = replace(scene, workspace=Workspace(tables, scene.workspace.drawings))
    with suppress(DataError):
        if own and (how := apart.chosen(first, scene.settings)).column and how.column not in names:
            shorter = _with_marks(scene, shorter, how)
    with suppress(DataError):
        was, now = rows.training_rows(scene), rows.training_rows(shorter)
        if own and not (np.array_equal(was.rows, now.rows) and np.array_equal(was.originals, now.originals)):
            shorter = _with_stand_ins(
                scene,
                shorter,
                [name for name in texts_compared(first) if name not in shorter.workspace.tables[own].column_names],
            )
        return Scene(carried_over(scene, shorter, {}), shorter.workspace)
    return shorter


def _with_marks(scene: Scene, shorter: Scene, how: Apart) -> Scene:
    """The column that splits the rows is set aside, so it goes as the numbers of its groups or of its times."""
    first, key = rows.table_of(scene), own_key(scene)
    target = first.reading.values.columns[first.reading.target]
    numbers = pd.Series(apart.marks(first, how) + 1.0, target.dropna().index).reindex(target.index)
    made = shorter.workspace.with_item(key, with_set_aside(shorter.workspace.tables[key], numbers.to_frame(how.column)))
    return replace(shorter, workspace=made).with_settings(Apart(how.kind, how.column).settings)


def _with_stand_ins(scene: Scene, shorter: Scene, texts: list[str]) -> Scene:
    """Without these texts other rows would be taken for copies, and so the rows would be split in another way."""
    first, made = rows.table_of(scene), shorter.workspace
    frames = {own_key(scene): pd.DataFrame(first.reading.values.columns)}
    if file := rows.file_for_test(scene):
        frames[scene.settings[rows.TEST_KEY]] = rows.second_table(first, file).frame
    for key, numbered in zip(frames, stand_ins(list(frames.values()), texts), strict=True):
        made = made.with_item(key, with_set_aside(made.tables[key], numbered))
    return replace(shorter, workspace=made)
