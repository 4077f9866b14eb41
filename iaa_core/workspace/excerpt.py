"""The part of a table that goes to other people. It has no file, no deleted row, and none of its author's notes.

Those notes may quote any cell of the file, so the excerpt gets its own, from the cells that it holds.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points
from iaa_core.data.projection import projected_rows
from iaa_core.workspace.cells import table_of
from iaa_core.workspace.second_table import SecondTable, class_tops
from iaa_core.workspace.source import Source
from iaa_core.workspace.table import OwnTable


def as_models_see_it(table: OwnTable) -> OwnTable:
    """The features and the class, of the rows that have a class. A class that is cut comes without its numbers."""
    return OwnTable.of_dataset(Dataset(table.dataset.X, table.dataset.y, name=table.name))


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
    kept = sorted(set(names) & set(second.frame.columns), key=second.positions.__getitem__)
    frame, target = second.frame[kept], first.reading.target
    if target in kept and first.reading.bins:  # any number of a class stands for it
        frame = frame.assign(**{target: frame[target].map(class_tops(first).to_dict()).astype(float)})
    cells = table_of(Dataset(frame, pd.Series("", frame.index)))
    columns = tuple(replace(column, role=None, order=()) for column in cells.columns[:-1])
    table = OwnTable(second.name, Source.of_cells(replace(cells, columns=columns)))
    return replace(table, first_class=target) if target in kept else table
