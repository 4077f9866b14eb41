"""A table's size, target and columns, as HTML."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels
from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.reading import TARGET_WORD, Reading
from iaa_core.data.schema import encode_labels
from iaa_core.formatting import number, percent
from iaa_core.views import markup, palette
from iaa_core.views.markup import Html, shortened

_LONGEST_NAME = 30
_MOST_BARS, _MOST_CATEGORIES, _MOST_CLASSES = 10, 20, 6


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
    names, at = _parts(target.to_numpy(dtype=float))
    parts = list(zip(names, np.bincount(at, minlength=len(names)).tolist(), strict=True))
    most = max(n for _, n in parts)
    rows = [(name, f"{n:,}", percent(n / len(target)), markup.bar(n / most)) for name, n in parts]
    return markup.join(
        markup.stats(*((name, number(value, grouped=True)) for name, value in figures.items())),
        _scrolling(markup.table([shortened(target.name, _LONGEST_NAME), "Rows", "Share", ""], rows), 22),
    )


def distribution(column: pd.Series[Any], y: Labels, classes: Sequence[str]) -> Html:
    """The rows in each part of a column's values, by class. Without classes, each part has the mean of y."""
    names, at = _parts_of_column(column)
    sizes = np.bincount(at, minlength=len(names))
    if classes:
        counts = np.bincount(at * len(classes) + y, minlength=len(names) * len(classes)).reshape(len(names), -1)
        shown = sorted(np.argsort(-counts.sum(axis=0), kind="stable")[:_MOST_CLASSES].tolist())
        header = [markup.chip(k, shortened(classes[k], 14)) for k in shown]
        cells = [[percent(row[k] / row.sum(), 0) if row.any() else "" for k in shown] for row in counts]
        bars = [_stacked(row / sizes.max()) for row in counts]
    else:
        header = [Html("Mean target")]
        cells = [[number(y[at == i].mean(), grouped=True) if size else ""] for i, size in enumerate(sizes)]
        bars = [markup.bar(size / sizes.max()) for size in sizes]
    lines = [[name, f"{size:,}", bar, *rest] for name, size, bar, rest in zip(names, sizes, bars, cells, strict=True)]
    listing = markup.table([shortened(column.name, _LONGEST_NAME), "Rows", "", *header], lines)
    about = "A percentage is that class's share of the rows on its line."
    about += f" Only the {_MOST_CLASSES} largest classes have one." * (len(classes) > _MOST_CLASSES)
    return markup.styled("iaa-distribution", listing, *([markup.note(about)] if classes else []))


def _stacked(shares: Floats) -> Html:
    piece = Html('<span style="width:{}%;background:{}"></span>')
    pieces = (piece.format(f"{100 * share:.2f}", palette.colour(k)) for k, share in enumerate(shares) if share)
    return Html('<span class="iaa-bar">{}</span>').format(markup.join(*pieces))


def _parts_of_column(column: pd.Series[Any]) -> tuple[list[str], Ints]:
    """Ranges of numbers, or the commonest categories and the rest; and then the missing cells."""
    known = column.notna().to_numpy()
    if column.dtype.kind == "f":
        names, parts = _parts(column.to_numpy()[known])
    else:
        codes, values = pd.factorize(column[known], sort=True)
        common = np.sort(np.argsort(-np.bincount(codes), kind="stable")[:_MOST_CATEGORIES])
        names = [shortened(value, _LONGEST_NAME) for value in values[common]]
        names += [f"{len(values) - len(common):,} other values"] * (len(values) > len(common))
        parts = np.where(np.isin(codes, common), common.searchsorted(codes), len(common))
    at = np.full(len(column), len(names))
    at[known] = parts
    return [*names, *["missing"] * (not known.all())], at


def _parts(values: Floats) -> tuple[list[str], Ints]:
    """Each value if they are few, or else ranges of one round width: their names, and the part of each value."""
    distinct, at = np.unique(values, return_inverse=True)
    if len(distinct) <= _MOST_BARS:
        return [number(value, None) for value in distinct], at
    ends = [Decimal(str(end)) for end in distinct[[0, -1]]]  # as floats, 0.3 is less than 3 × 0.1
    least = (ends[1] - ends[0]) / _MOST_BARS
    width = next(w for w in (Decimal(k).scaleb(least.adjusted()) for k in (1, 2, 5, 10)) if w >= least)
    first, last = (math.floor(end / width) for end in ends)
    edges = [float(k * width) for k in range(first, last + 2)]
    texts = (number(edge, None, grouped=width >= 1) for edge in edges)
    return [f"{low} to under {high}" for low, high in pairwise(texts)], np.searchsorted(
        edges[1:-1], values, side="right"
    )


def columns(reading: Reading, marked: str) -> Html:
    rows, word = [], TARGET_WORD[reading.dataset.task]
    for name, column in reading.values.columns.items():
        role = word if name == reading.target else "set aside" if name in reading.aside else "feature"
        kind = "number" if column.dtype.kind == "f" else "category"
        missing, distinct = f"{column.isna().sum():,}", f"{column.nunique():,}"
        rows.append((shortened(name, _LONGEST_NAME), kind, role, missing, distinct, _extent(column)))
    header = ["Column", "Type", "Role", "Missing", "Distinct", "Values"]
    return _scrolling(markup.wide_table(header, rows, [list(reading.values.columns).index(marked)]), 17)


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
