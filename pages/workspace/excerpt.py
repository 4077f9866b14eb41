"""The part of a table that goes to other people. It has no file, no deleted row, and none of its author's notes.

Those notes may quote any cell of the file, so the excerpt gets its own, from the cells that it holds.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points
from iaa_core.data.projection import projected_rows
from iaa_core.data.readers.table import Column, Table
from pages.workspace.cells import table_of
from pages.workspace.second_table import SecondTable, class_tops
from pages.workspace.source import Source
from pages.workspace.table import OwnTable


def as_models_see_it(table: OwnTable) -> OwnTable:
    """The features and the target, of the rows that have one. A class that is cut comes without its numbers."""
    whole = table.dataset
    rows = Dataset(whole.X, whole.y, name=table.name, task=whole.task)
    if not np.array_equal(rows.originals, whole.originals):
        (numbered,) = stand_ins([whole.aside], texts_compared(table))
        rows = replace(rows, aside=numbered)
    return OwnTable.of_dataset(rows)


def texts_compared(table: OwnTable) -> list[str]:
    """The columns that are set aside, and yet have a say in which rows are copies."""
    return [name for name in map(str, table.dataset.compared) if name in table.reading.aside]


def stand_ins(frames: Sequence[pd.DataFrame], names: Sequence[str]) -> list[pd.DataFrame]:
    """For each frame, these columns with a number in place of each text. They tell only which texts are equal."""
    numbered = [pd.DataFrame(index=frame.index) for frame in frames]
    for j, name in enumerate(names, 1):
        sentences: dict[str, str] = {}  # they must still be taken for free text
        for frame, result in zip(frames, numbered, strict=True):
            if name in frame:
                for text in frame[name].dropna():
                    sentences.setdefault(text, f"This text has been left out. It is number {len(sentences) + 1}")
                result[f"text left out {j}"] = frame[name].astype(object).map(sentences).astype("str")
    return numbered


def with_set_aside(table: OwnTable, more: pd.DataFrame) -> OwnTable:
    """An excerpt with some more columns, which are set aside."""
    added = (replace(column, role="aside") for column in _columns_of(more))
    cells = replace(table.cells, columns=(*table.cells.columns, *added))
    return replace(table, source=Source.of_cells(cells))


def _columns_of(frame: pd.DataFrame) -> tuple[Column, ...]:
    columns = table_of(Dataset(frame, pd.Series("", frame.index))).columns[:-1]
    return tuple(replace(column, role=None, order=()) for column in columns)


def as_plotted(table: OwnTable, points: Points, x: str, y: str) -> OwnTable:
    """The table's points on these axes, as two columns and the class."""
    classes = table.dataset.y.iloc[projected_rows(table.dataset, x, y)].reset_index(drop=True)
    return OwnTable.of_dataset(Dataset(points.as_dataset().X, classes, name=table.name))


def columns_in_use(table: OwnTable, also: Collection[str] = ()) -> list[str]:
    """The class and the features, and `also` these of the columns that are set aside."""
    return [name for name in table.column_names if name not in table.reading.aside or name in also]


def with_columns(table: OwnTable, names: Collection[str]) -> OwnTable:
    """Every row of these columns, which include the class. They are read as they were."""
    whole = table.without_file()
    cells = replace(whole.cells, columns=tuple(column for column in whole.cells.columns if column.name in names))
    marks = whole.meaning.missing
    meaning = replace(
        whole.meaning,
        target=table.reading.target,
        missing=marks and tuple(mark for mark in marks if any(mark in column.texts for column in cells.columns)),
        missing_in={name: marks for name, marks in whole.meaning.missing_in.items() if name in names},
        kinds={name: kind for name, kind in whole.meaning.kinds.items() if name in names},
        used={name: used for name, used in whole.meaning.used.items() if name in names},
    )
    return OwnTable(table.name, Source.of_cells(cells), meaning)


def matched_columns(second: SecondTable, first: OwnTable, names: Collection[str]) -> OwnTable:
    """Every row of a second file, in those of these columns that it has. They take the first table's names."""
    kept = sorted(set(names) & set(second.frame.columns), key=lambda name: (second.positions.get(name, math.inf), name))
    frame, target = second.frame[kept], first.reading.target
    if target in kept and first.reading.bins:  # any number of a class stands for it
        frame = frame.assign(**{target: frame[target].map(class_tops(first).to_dict()).astype(float)})
    cells = Table(_columns_of(frame), np.arange(1, len(frame) + 1), "row", literal=True)
    table = OwnTable(second.name, Source.of_cells(cells))
    return replace(table, first_class=target) if target in kept else table
