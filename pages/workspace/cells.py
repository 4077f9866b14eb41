"""The source of a table that has no file, such as a copy of a built-in one: its cells, written as JSON."""

from __future__ import annotations

import json
import re
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.choices import Findings, Role
from iaa_core.data.readers.numerals import unambiguous
from iaa_core.data.readers.table import Column, Table, compact, distinct_names, narrowed
from iaa_core.errors import DataError
from iaa_core.stored import damage_refused
from pages.workspace.editing import Settled
from pages.workspace.json_outline import outline
from pages.workspace.memory import LIMITS

_SPARE = 200  # bytes of an outline, for the fields that do not grow with the table


class _StoredColumn(msgspec.Struct):
    name: str
    cells: list[str]
    order: tuple[str, ...]
    settled: Settled


class _StoredCells(msgspec.Struct):
    columns: list[msgspec.Raw]  # parsed one by one, so that only one at a time is held as Python's own strings
    separator: str
    literal: bool
    sparse: bool = False


def cells_json(table: Table) -> bytes:
    columns = [
        {"name": c.name, "cells": c.texts.take(c.codes).tolist(), "order": c.order}
        | {"settled": (c.kind, c.role, c.decimal, c.reason)}
        for c in table.columns
    ]
    document = {"columns": columns, "separator": table.separator, "literal": table.literal}
    document |= {"sparse": True} if table.sparse else {}
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False).encode()


def read_cells(content: bytes) -> Table:
    with damage_refused():
        _check_size(content)
        stored = msgspec.json.decode(content, type=_StoredCells)
        columns = tuple(_column(msgspec.json.decode(column, type=_StoredColumn)) for column in stored.columns)
        length = len(columns[0].codes)
        LIMITS.check_shape(length, len(columns))
        if any(len(c.codes) != length for c in columns) or len({c.name for c in columns}) < len(columns):
            raise DataError("The table has columns of different lengths, or two columns of one name.")
        return Table(columns, np.arange(1, length + 1), "row", stored.separator, stored.literal, sparse=stored.sparse)


def _check_size(content: bytes) -> None:
    """Refuse too many rows or columns without parsing them. A column lists its cells and its declared values."""
    form = b"".join(outline(content))
    LIMITS.check_shape(0, form.count(b"{") - 1)
    columns = [column.end() - column.start() for column in re.finditer(rb"\{[^{}]*+\}", form)]
    LIMITS.check_shape((max(columns) - _SPARE) // len(b'",",'), 0)
    if len(form) - sum(columns) > len(columns) + _SPARE:
        raise ValueError("There is more beside the columns than a table has.")


def _column(stored: _StoredColumn) -> Column:
    codes, texts = pd.factorize(pd.Index(stored.cells, dtype="str"))
    return Column(stored.name, narrowed(codes, len(texts)), texts, order=stored.order, **stored.settled._asdict())


def table_of(dataset: Dataset) -> Table:
    """A table that reads back as this Dataset: its columns set aside, then its features, then its class."""
    parts: list[tuple[pd.Series[Any], Role]] = [(column, "aside") for _, column in dataset.aside.items()]
    parts += [*((column, "feature") for _, column in dataset.X.items()), (dataset.y, "class")]
    names = [str(name) for name in (*dataset.aside.columns, *dataset.X.columns, dataset.y.name or "class")]
    columns = []
    for name, (values, role) in zip(distinct_names(names, Findings()), parts, strict=True):
        codes, present = pd.factorize(values)
        cells = pd.Index([*map(_cell, present.tolist()), ""], dtype="str")
        declared = values.cat.categories.tolist() if isinstance(values.dtype, pd.CategoricalDtype) else []
        order = tuple(dict.fromkeys(map(_cell, declared)))
        numeric = values.dtype.kind in "fiu"
        columns.append(Column(name, *compact(codes, cells), "number" if numeric else "category", role, order))
    return Table(tuple(columns), np.arange(1, len(dataset.y) + 1), "row", literal=True)


def _cell(value: Any) -> str:
    return unambiguous(value) if isinstance(value, float) else str(value)
