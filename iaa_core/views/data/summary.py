"""A table's size, target and columns, as HTML."""

from __future__ import annotations

import math
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.reading import TARGET_WORD, Reading
from iaa_core.data.schema import encode_labels
from iaa_core.formatting import number, percent
from iaa_core.views import markup, palette
from iaa_core.views.markup import Html, shortened

_LONGEST_NAME = 30
_MOST_BARS = 10


def size(dataset: Dataset) -> Html:
    gaps = int(dataset.X.isna().to_numpy().sum() + dataset.aside.isna().to_numpy().sum())
    figures = {"Rows": len(dataset.y), "Features": dataset.X.shape[1]}
    if dataset.task == "classification":
        figures["Classes"] = dataset.y.nunique()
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


def histogram(target: pd.Series[Any]) -> Html:
    """A number's range and mean, and the rows in each part of that range."""
    figures = {"Lowest": target.min(), "Mean": target.mean(), "Highest": target.max()}
    parts = _parts(target.to_numpy(dtype=float))
    most = max(n for _, n in parts)
    rows = [(name, f"{n:,}", percent(n / len(target)), markup.bar(n / most)) for name, n in parts]
    return markup.join(
        markup.stats(*((name, number(value, grouped=True)) for name, value in figures.items())),
        _scrolling(markup.table([shortened(target.name, _LONGEST_NAME), "Rows", "Share", ""], rows), 22),
    )


def _parts(values: Floats) -> list[tuple[str, int]]:
    """The count of each value if they are few, or else of each range. The ranges have one round width."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) <= _MOST_BARS:
        return [(number(value, None), int(count)) for value, count in zip(distinct, counts, strict=True)]
    ends = [Decimal(str(end)) for end in distinct[[0, -1]]]  # as floats, 0.3 is less than 3 × 0.1
    least = (ends[1] - ends[0]) / _MOST_BARS
    width = next(w for w in (Decimal(k).scaleb(least.adjusted()) for k in (1, 2, 5, 10)) if w >= least)
    first, last = (math.floor(end / width) for end in ends)
    edges = [float(k * width) for k in range(first, last + 2)]
    totals = np.bincount(np.searchsorted(edges[1:-1], values, side="right"), minlength=len(edges) - 1)
    texts = (number(edge, None, grouped=width >= 1) for edge in edges)
    names = (f"{low} to under {high}" for low, high in pairwise(texts))
    return list(zip(names, totals.tolist(), strict=True))


def columns(reading: Reading, marked: str) -> Html:
    rows, word = [], TARGET_WORD[reading.dataset.task]
    for name, column in reading.values.columns.items():
        role = word if name == reading.target else "set aside" if name in reading.aside else "feature"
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
