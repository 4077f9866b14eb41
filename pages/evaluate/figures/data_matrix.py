"""A table in the notation of the course: m examples, n features, and the example (x⁽ⁱ⁾, y⁽ⁱ⁾)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Values
from iaa_core.data.builtin import CLASS_MEANINGS, TABLES
from iaa_core.data.dataset import Dataset
from iaa_core.data.schema import encode_labels
from iaa_core.formatting import number
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, formula, join, note, shortened, styled, table
from pages.bayes.tables import TABLE
from pages.lessons.tab import Tab
from pages.lessons.table_choice import TableChoice
from pages.live.stage import Sheet
from pages.workspace.scene import Scene

_TABLE = TableChoice(TABLE.key, tuple(TABLES))
_ROWS, _MOST_COLUMNS = 7, 4  # of the window
_LETTERS = 46  # that fit across a slide's figure, beside its words
_MOST_STOPS = 400
_LONGEST_CELL, _LONGEST_CLASS, _LONGEST_WORD = 11, 16, 12


def matrix_controls(data: Dataset) -> list[Control]:
    m, n = data.X.shape
    row = Slider("row", "Row i", 1, _stops(m), ahead=False)
    return [row, Slider("column", "Feature j", 1, _stops(n), ahead=False)] if n > _columns_that_fit(data) else [row]


def matrix_frame(data: Dataset, meaning: str, values: Values) -> Frame:
    (m, n), i = data.X.shape, values["row"] - 1
    rows, columns = window(m, i, _ROWS), window(n, values.get("column", 1) - 1, _columns_that_fit(data))

    def across(cell: Callable[[int], object]) -> list[object]:
        return ["⋯" if j is None else cell(j) for j in columns]

    def features(row: int) -> list[object]:
        return across(lambda j: _cell_text(data.X.iat[row, j]))

    header = [
        Html("<var>i</var>"),
        *across(lambda j: _heading(Html("<var>x</var><sub>{}</sub>").format(j + 1), data.X.columns[j])),
        _heading(Html("<var>y</var>"), data.y.name),
    ]
    lines = [
        ["⋮"] * len(header) if row is None else [f"{row + 1:,}", *features(row), _class_chip(data, row)] for row in rows
    ]
    of_row = Html("<sup>({})</sup> = ").format(i + 1)
    content = join(
        _facts(
            Html("<var>m</var> = <b>{:,}</b> {}").format(m, "example" if m == 1 else "examples"),
            Html("<var>n</var> = <b>{:,}</b> {}").format(n, "feature" if n == 1 else "features"),
        ),
        table(header, lines, marked=[rows.index(i)]),
        _facts(
            join(Html("<var>x</var>"), of_row, "(", join(*features(i), between=", "), ")"),
            join(Html("<var>y</var>"), of_row, _class_chip(data, i)),
        ),
        note(meaning) if meaning else "",
    )
    return Frame(panels=[Panel(styled("iaa-evaluation-data", content), name="matrix")])


def window(count: int, chosen: int, size: int) -> Sequence[int | None]:
    """At most `size` positions around the chosen one, with None on a side where some are left out."""
    first = max(0, min(chosen - size // 2, count - size))
    end = min(first + size, count)
    return [*([None] if first else []), *range(first, end), *([None] if end < count else [])]


@cached
def _columns_that_fit(data: Dataset) -> int:
    """Judged by the widest columns in the table's top left corner."""

    def width(column: pd.Series[Any], longest: int) -> int:
        texts = [*_short_name(column.name).split(), *(_cell_text(value, longest) for value in column.iloc[:100])]
        return max(map(len, texts), default=0)

    widths = sorted((width(column, _LONGEST_CELL) for _, column in data.X.iloc[:, :50].items()), reverse=True)
    return int(np.count_nonzero(np.cumsum(widths[:_MOST_COLUMNS]) <= _LETTERS - width(data.y, _LONGEST_CLASS)))


def _stops(count: int) -> list[int]:
    """1 to `count`, or as many of them as a slider can tell apart."""
    stops: list[int] = np.unique(np.linspace(1, count, min(count, _MOST_STOPS)).round().astype(int)).tolist()
    return stops


def _heading(symbol: Html, name: object) -> Html:
    return Html('{}<small title="{}">{}</small>').format(symbol, name, _short_name(name))


def _short_name(name: object) -> str:
    """A name may wrap, at its underscores too, so only its long words are cut."""
    words = shortened(name, 2 * _LONGEST_WORD).replace("_", " ").split()
    return " ".join(shortened(word, _LONGEST_WORD) for word in words)


def _cell_text(value: object, longest: int = _LONGEST_CELL) -> str:
    if isinstance(value, float):
        return "?" if np.isnan(value) else number(value, grouped=True)
    return "?" if value is None or value is pd.NA else shortened(value, longest)


def _class_chip(data: Dataset, row: int) -> Html:
    if data.task == "regression":
        return join(_cell_text(data.y.iloc[row]))
    return chip(int(_labels(data)[row]), _cell_text(data.y.iloc[row], _LONGEST_CLASS))


@cached
def _labels(data: Dataset) -> Ints:
    return encode_labels(data.y)[1]


def _facts(*facts: Html) -> Html:
    return formula(*map(Html("<span>{}</span>").format, facts))


def _view(scene: Scene) -> Sheet:
    data, source = _TABLE.table(scene), _TABLE.control(scene).value(scene.settings)
    return Sheet(partial(matrix_frame, data, CLASS_MEANINGS.get(source, "")), matrix_controls(data))


TAB = Tab(
    "The data matrix",
    "figures.data-matrix",
    "Each row is one example, and each column is one feature. The last column is what we predict. **Choose a row.**",
    _view,
    code=[encode_labels],
    inputs=_TABLE.inputs,
)
