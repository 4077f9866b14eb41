"""Where a table cannot be drawn, the rows in question are listed instead."""

from __future__ import annotations

import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.evaluation.rows import take
from iaa_core.formatting import number
from iaa_core.views.frame import Panel
from iaa_core.views.markup import chip, note, styled, table
from pages.evaluate.study import Study

MOST_ROWS, MOST_COLUMNS = 60, 24


def rows_panel(study: Study, rows: Ints, predictions: Ints, title: str) -> Panel:
    """The rows with their true class and held-out answer, mistakes first."""
    wrong = predictions[rows] != study.labels[rows]
    shown = rows[(~wrong).argsort(kind="stable")][:MOST_ROWS]
    cells = pd.DataFrame(take(study.X, shown)).iloc[:, :MOST_COLUMNS].to_numpy(dtype=object)
    lines = [
        [
            int(study.rows[row]) + 1,
            chip(truth, study.classes[truth]),
            chip(called, f"{study.classes[called]} {'✓' if truth == called else '✗'}"),
            *map(_text, values),
        ]
        for row, truth, called, values in zip(shown, study.labels[shown], predictions[shown], cells, strict=True)
    ]
    parts = [
        table(["Row", "True class", "Predicted", *study.columns[:MOST_COLUMNS]], lines) if lines else note("None.")
    ]
    sizes = ((MOST_ROWS, len(rows), "rows"), (MOST_COLUMNS, len(study.columns), "columns"))
    if lines and (cut := [f"{most} of {size:,} {things}" for most, size, things in sizes if size > most]):
        parts.append(note(f"Listing {' and '.join(cut)}."))
    return Panel(styled("iaa-evaluate-rows", *parts), title, name="rows")


def _text(value: object) -> str:
    if isinstance(value, float):
        return number(value)
    return "–" if value is None or value is pd.NA else str(value)
