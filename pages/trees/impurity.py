"""Impurity: three measures of one set of class counts."""

from __future__ import annotations

import numpy as np

from iaa_core.controls import Slider, Values
from iaa_core.trees import impurity
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, paragraph
from iaa_core.views.trees.worked import NAMES, impurity_arithmetic
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

CONTROLS = [
    Slider(name.lower(), f"Rows of class {name} {palette.glyph(label)}", count, range(21))
    for label, (name, count) in enumerate({"A": 1, "B": 5, "C": 0}.items())
]
_FORMULAS = {
    "entropy": "−Σ p log₂ p: the average number of bits needed to give a row's class. 0 · log 0 counts as 0.",
    "gini": "1 − Σ p²: the chance that two rows, drawn with replacement, differ in class.",
    "error": "1 − max p: the share of rows that the majority class gets wrong.",
}


def impurity_frame(values: Values) -> Frame:
    counts = np.array([values[control.key] for control in CONTROLS], dtype=float)
    if counts.sum() == 0:
        return Frame(hint="A node needs at least one row: move a slider.")
    counts = counts if counts[2] else counts[:2]
    others = counts[1:] / counts[1:].sum() if counts[1:].any() else np.ones(1)
    p, here = np.linspace(0, 1, 181), counts[0] / counts.sum()
    mixes = np.vstack([p, np.outer(others, 1 - p)])
    entropy, gini, error = (IMPURITIES[measure](mixes) for measure in NAMES)
    series = [
        Series(p, entropy, "Entropy"),
        Series(p, gini, "Gini", palette.CONTRAST, "dashed"),
        Series(p[::3], error[::3], "Error", palette.NEUTRAL, "dots", radius=1.6),
        Series(
            [here] * 3,
            [IMPURITIES[measure](counts) for measure in NAMES],
            "Your node",
            "currentColor",
            "dots",
            "diamond",
        ),
    ]
    y = Axis("impurity", (0, 1.6 if len(counts) > 2 else 1))
    curves = Chart(series, Axis("share of class A", (0, 1)), y, cursor=here, height=330).html()
    mark = Html('<span style="color:{}">{}</span>')
    rows = join(*(mark.format(palette.colour(k), f"{palette.glyph(k)} " * int(n)) for k, n in enumerate(counts)))
    worked = (join(note(_FORMULAS[measure]), impurity_arithmetic(counts, measure)) for measure in NAMES)
    return Frame(
        panels=[
            Panel(join(curves, note("B and C keep their proportions.") if len(counts) > 2 else ""), "The three curves"),
            Panel(join(paragraph(rows), *worked), "With your numbers", "arithmetic"),
        ]
    )


TAB = Tab(
    "Impurity",
    "trees.impurity",
    "A good split has branches that hold mostly one class, so a tree measures how mixed a node is. **Change the "
    "counts**: all three measures are 0 for a pure node and highest for an even mix.",
    Sheet(impurity_frame, CONTROLS),
    code=[impurity.shares, impurity.entropy, impurity.gini, impurity.error],
)
