"""Tables about a tree: the rows at a node, the splits that it could make, its rules and what it relies on."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints
from iaa_core.data.builtin import class_hint
from iaa_core.data.schema import Attribute
from iaa_core.formatting import digits, percent
from iaa_core.trees.node import Split
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.wording import Wording, count_text, outcomes, threshold_text
from iaa_core.views.markup import Html, bar, join, note, table

MOST_ROWS = 50
MOST_COLUMNS = 12
SLIDE_ROWS, SLIDE_COLUMNS = 14, 4
_MOST_LINES = 150


def split_text(split: Split, attribute: Attribute) -> str:
    """“Income ≤ 97500”, “Outlook, 3 ways” or “Status: Single, Divorced | Married”."""
    if len(split.thresholds) == 1:
        return f"{attribute.name} ≤ {threshold_text(split.thresholds[0])}"
    if split.thresholds:
        return f"{attribute.name} at {', '.join(map(threshold_text, split.thresholds))}"
    if all(len(group) == 1 for group in split.groups):
        return attribute.name + (f", {len(split.groups)} ways" if len(split.groups) > 2 else "")
    return f"{attribute.name}: {' | '.join(branch_names(split, attribute))}"


def branch_names(split: Split, attribute: Attribute) -> list[str]:
    texts = outcomes(split, attribute, brief=True)
    return [text[4:-1] if text.startswith("in {") else text.removeprefix("= ") for text in texts]


def rows_table(
    data: LabelledTable,
    subset: Subset,
    classes: Sequence[Html],
    first: int | None = None,
    hint: str = "",
    answers: Ints | None = None,
) -> Html:
    """The first rows at a node. In a wide table the column `first` is sure to be among those shown.

    `answers` has a tree's class for each row of the table. The rows that it gets wrong are marked.
    """
    d = data.X.shape[1]
    columns = list(dict.fromkeys([*([first] if first is not None and d > 4 else []), *range(d)]))[:MOST_COLUMNS]
    attributes, partial = data.schema.attributes, bool((subset.weight < 1 - 1e-9).any())
    header = [_heading("Class", hint), *(["Share"] if partial else []), *(attributes[j].name for j in columns)]
    rows = [
        [
            classes[data.y[row]],
            *([count_text(weight)] if partial else []),
            *(cell_text(data.X[row, j], attributes[j]) for j in columns),
        ]
        for row, weight in zip(subset.index[:MOST_ROWS], subset.weight, strict=False)
    ]
    wrong = []
    if answers is not None:
        header.insert(1, join("Tree says"))
        for cells, row in zip(rows, subset.index, strict=False):
            cells.insert(1, classes[answers[row]])
        wrong = np.flatnonzero((answers != data.y)[subset.index[:MOST_ROWS]]).tolist()
    left_out = [f"{MOST_ROWS} of {len(subset):,} rows"] if len(subset) > MOST_ROWS else []
    left_out += [f"{MOST_COLUMNS} of {d} columns"] if d > MOST_COLUMNS else []
    return join(table(header, rows, wrong), note(f"Showing {' and '.join(left_out)}.") if left_out else "")


def typed_table(data: LabelledTable, classes: Sequence[Html], y: pd.Series[Any], marked: Iterable[int]) -> Html:
    """As much of a table as a slide can hold. Each heading gives its column's type, and the class `y` is last."""
    (n, d), attributes = data.X.shape, data.schema.attributes[:SLIDE_COLUMNS]
    header = [_heading(each.name, "numeric" if each.is_numeric else "categorical") for each in attributes]
    rows = [[i + 1, *map(cell_text, data.X[i], attributes), classes[data.y[i]]] for i in range(min(n, SLIDE_ROWS))]
    whole = (len(rows), len(attributes)) == (n, d)
    listing = table(["Row", *header, _heading(y.name, class_hint(y) or "class")], rows, marked)
    return join(
        Html('<div class="iaa-trees-typed">{}</div>').format(listing),
        "" if whole else note(f"Showing {len(rows)} of {n:,} rows, and {len(attributes)} of {d:,} attributes."),
    )


def _heading(name: object, under: str) -> Html:
    return join(name, Html('<small class="iaa-trees-type">{}</small>').format(under) if under else "")


def rules_text(wording: Wording) -> Html:
    lines = wording.text().split("\n")
    more = [f"… and {len(lines) - _MOST_LINES:,} more lines"] if len(lines) > _MOST_LINES else []
    return Html('<pre class="iaa-trees-rules">{}</pre>').format("\n".join(lines[:_MOST_LINES] + more))


def importance_table(names: Sequence[str], importances: Floats) -> Html:
    order = np.argsort(-importances, kind="stable")[:MOST_COLUMNS]
    rows = [[names[j], bar(importances[j]), percent(importances[j], 0)] for j in order]
    return table(["Attribute", "Importance", "Share"], rows)


def cell_text(value: float, attribute: Attribute) -> str:
    if math.isnan(value):
        return "?"
    return str(attribute.categories[int(value)]) if attribute.categories else digits(value, 8)
