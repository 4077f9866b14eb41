"""Changing a table's cells and rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.choices import Role
from iaa_core.data.readers.decoding import tidy
from iaa_core.data.readers.limits import check_shape
from iaa_core.data.readers.numerals import exact
from iaa_core.data.readers.reading import Reading
from iaa_core.data.readers.table import Column, Table, compact


@dataclass(frozen=True)
class Edits:
    """Rows and columns are positions in the table as it was. A value is a number, text, or None for an empty cell."""

    changed: Mapping[int, Mapping[int, Any]] = field(default_factory=dict)
    added: Sequence[Mapping[int, Any]] = ()
    deleted: Sequence[int] = ()


def edited(table: Table, edits: Edits) -> Table:
    check_shape(len(table) + len(edits.added) - len(edits.deleted), len(table.columns))
    rows = {**edits.changed, **dict(enumerate(edits.added, len(table)))}
    columns = []
    for j, column in enumerate(table.columns):
        cells = {i: _text(row[j]) for i, row in rows.items() if j in row}
        if cells or edits.added or edits.deleted:
            texts = column.texts.append(pd.Index(["", *cells.values()], dtype="str"))
            codes = np.concatenate([column.codes, np.full(len(edits.added), len(column.texts))])
            codes[list(cells)] = len(column.texts) + 1 + np.arange(len(cells))
            codes, texts = compact(np.delete(codes, list(edits.deleted)), texts)
            column = replace(column, codes=codes, texts=texts)
        columns.append(column)
    lines = np.concatenate([table.lines, table.lines[-1] + 1 + np.arange(len(edits.added))])
    return replace(table, columns=tuple(columns), lines=np.delete(lines, list(edits.deleted)))


def settled(table: Table, reading: Reading) -> Table:
    """The table with what was guessed about its columns written in, so that no edit changes a type or a role."""
    columns = []
    for column in table.columns:
        decimal, reason = reading.values.decimals.get(column.name), reading.aside.get(column.name)
        role: Role = "class" if column.name == reading.target else "aside" if reason else "feature"
        kind: Any = "number" if decimal else "category"
        if (column.kind, column.role, column.decimal) != (kind, role, decimal):
            column = replace(column, kind=kind, role=role, decimal=decimal, reason=reason or column.reason)
        columns.append(column)
    return replace(table, columns=tuple(columns))


def table_of(dataset: Dataset, names: Sequence[str]) -> Table:
    """A table that reads back as this Dataset. `names` are for its columns set aside, its features and its class."""
    parts: list[tuple[pd.Series[Any], Role]] = [(column, "aside") for _, column in dataset.aside.items()]
    parts += [(column, "feature") for _, column in dataset.X.items()]
    columns = []
    for name, (values, role) in zip(names, [*parts, (dataset.y, "class")], strict=True):
        codes, present = pd.factorize(values)
        texts = pd.Index([*map(_text, present.tolist()), ""], dtype="str")
        declared = values.cat.categories.tolist() if isinstance(values.dtype, pd.CategoricalDtype) else []
        order = tuple(dict.fromkeys(map(_text, declared)))
        numeric = values.dtype.kind in "fiu"
        columns.append(Column(name, *compact(codes, texts), "number" if numeric else "category", role, order))
    return Table(tuple(columns), np.arange(1, len(dataset.y) + 1), "row", literal=True)


def _text(value: Any) -> str:
    return "" if value is None else exact(value) if isinstance(value, float) else tidy(str(value)).strip()
