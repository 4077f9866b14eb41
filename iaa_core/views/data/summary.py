"""A table's size, classes and columns, as HTML."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.reading import Reading
from iaa_core.data.schema import encode_labels
from iaa_core.formatting import number, percent
from iaa_core.views import markup, palette
from iaa_core.views.markup import Html, shortened

_LONGEST_NAME = 30


def size(dataset: Dataset) -> Html:
    gaps = int(dataset.X.isna().to_numpy().sum() + dataset.aside.isna().to_numpy().sum())
    figures = {"Rows": len(dataset.y), "Features": dataset.X.shape[1], "Classes": dataset.y.nunique()}
    return markup.stats(*((name, f"{count:,}") for name, count in (figures | {"Missing cells": gaps}).items()))


def class_counts(dataset: Dataset) -> Html:
    """Each class with the marker that it has on the board."""
    classes, labels = encode_labels(dataset.y)
    counts = np.bincount(labels)
    rows = []
    for k, (name, n) in enumerate(zip(classes, counts.tolist(), strict=True)):
        chip, bar = markup.chip(k, shortened(name, _LONGEST_NAME)), markup.bar(n / counts.max(), palette.colour(k))
        rows.append((chip, f"{n:,}", percent(n / len(labels)), bar))
    return _scrolling(markup.table(["Class", "Rows", "Share", ""], rows), 12.5)


def columns(reading: Reading, marked: str) -> Html:
    rows = []
    for name, column in reading.values.columns.items():
        role = "class" if name == reading.target else "set aside" if name in reading.aside else "feature"
        kind = "number" if column.dtype.kind == "f" else "category"
        missing, distinct = f"{column.isna().sum():,}", f"{column.nunique():,}"
        rows.append((shortened(name, _LONGEST_NAME), kind, role, missing, distinct, _extent(column)))
    header = ["Column", "Type", "Role", "Missing", "Distinct", "Values"]
    return _scrolling(markup.table(header, rows, [list(reading.values.columns).index(marked)]), 29)


def guesses(notes: list[str]) -> Html:
    items = markup.join(*(Html('<li style="margin-bottom:.15rem;font-size:.9rem">{}</li>').format(n) for n in notes))
    return Html('<ul data-testid="notes" style="margin:0;overflow-wrap:anywhere">{}</ul>').format(items)


def _scrolling(table: Html, rem: float) -> Html:
    return Html('<div style="--table-height:{}rem">{}</div>').format(rem, table)


def _extent(column: pd.Series[Any]) -> str:
    if column.count() == 0:
        return ""
    if column.dtype.kind == "f":
        return f"{number(column.min())} to {number(column.max())}"
    return shortened(", ".join(column.cat.categories[:8]), 44)
