"""Putting a new file to work in the Lab. A second file is added to the workspace, and the first table stays."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from iaa_core.data.phrases import quoted
from iaa_core.errors import DataError, Question
from pages.lab import rows
from pages.lab.training import chosen_trial
from pages.workspace.scene import Scene
from pages.workspace.second_layout import laid_out_like
from pages.workspace.second_table import read_like
from pages.workspace.table import OwnTable


def own_key(scene: Scene) -> str:
    """The key of the Lab's table if it is the visitor's, or else ""."""
    return scene.lab_table if scene.lab_table in scene.workspace.tables else ""


def with_table_in_use(scene: Scene) -> Scene:
    """Start on the table that has just been opened."""
    return scene.with_settings({rows.TABLE_KEY: scene.source})


def with_test_file(scene: Scene, file: OwnTable) -> Scene:
    """Raises DataError, naming the mismatch, if it has no rows to test on. It may lack some of the columns."""
    try:
        opened = _with_second(scene, file, rows.TEST_KEY, [rows.table_of(scene).reading.target])
    except Question:
        raise
    except DataError as error:
        with suppress(DataError):
            with_file_to_predict(scene, file)
            answer = rows.kind_of(rows.table_of(scene)).answer
            error = DataError(f"{error} A test needs each row's true {answer}. To predict its rows, open it in step 5.")
        raise error from None
    rows.rows_for_test(opened)
    return opened


def with_file_to_predict(scene: Scene, file: OwnTable) -> Scene:
    """Raises DataError, naming the mismatch, unless it has the columns that the model uses."""
    return _with_second(scene, file, rows.NEW_KEY, chosen_trial(scene).whole.columns)


def _with_second(scene: Scene, file: OwnTable, setting: str, wanted: Collection[str]) -> Scene:
    first = rows.table_of(scene)
    if file.source.digest == first.source.digest and len(file.findings.sheets) < 2:
        raise DataError(f"It is the same file as {quoted(first.name)}, whose rows the model learns from.")
    file, target = laid_out_like(first, file), first.reading.target
    second = read_like(first, file)
    second.require(wanted)
    file = file.with_target(file.cells.names[second.positions[target]]) if target in second.positions else file
    workspace, key = scene.workspace.with_new(file)
    return replace(scene, workspace=workspace).with_settings({**rows.chosen_tables(scene), setting: key})
