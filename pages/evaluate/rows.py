"""Where a table cannot be drawn, the rows in question are listed instead."""

from __future__ import annotations

import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.evaluation.rows import take
from iaa_core.formatting import number
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, chip, note, styled, table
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
    header = ["Row", "True class", "Predicted", *study.columns[:MOST_COLUMNS]]
    content = table(header, lines) + listing_note(len(rows), len(study.columns)) if lines else note("None.")
    return Panel(styled("iaa-evaluate-rows", content), title, name="rows")


def listing_note(n_rows: int, n_columns: int) -> Html:
    """It is empty if a listing of this size is shown whole."""
    sizes = (MOST_ROWS, n_rows, "rows"), (MOST_COLUMNS, n_columns, "columns")
    cut = [f"{most} of {size:,} {things}" for most, size, things in sizes if size > most]
    return note(f"Listing {' and '.join(cut)}.") if cut else Html()


def _text(value: object) -> str:
    if isinstance(value, float):
        return number(value)
    return "–" if value is None or value is pd.NA else str(value)
