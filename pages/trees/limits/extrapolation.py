"""Extrapolation: a regression tree cannot predict beyond its rows."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Slider, Values
from iaa_core.formatting import number
from iaa_core.trees.induction import grow
from iaa_core.trees.number_table import NumberTable
from iaa_core.trees.regression import PlainRegressionTree
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note, stats
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

CONTROLS: list[Control] = [
    Slider("depth", "Max depth", 3, range(9)),
    Slider("reach", "Training data ends at", 6, range(3, 10)),
]


def regression_frame(values: Values) -> Frame:
    def truth(x: Floats) -> Floats:
        return x + np.sin(1.5 * x)

    random = np.random.default_rng(0)
    x = np.sort(random.uniform(0, 10, 100))
    y, seen = truth(x) + random.normal(0, 0.4, len(x)), x <= values["reach"]
    model = PlainRegressionTree(max_depth=values["depth"]).fit(x[seen, None], y[seen])
    grid = np.linspace(0, 10, 801)
    predicted, inside = model.predict(grid[:, None]), grid <= values["reach"]
    rows = Series(x[seen], y[seen], "Training rows", palette.NEUTRAL, "dots")
    series = [rows, replace(rows, x=grid[::8], y=truth(grid[::8]), name="The truth", style="dashed")]
    series.append(Series(grid, predicted, "The tree"))
    plot = Chart(series, Axis("x", (0, 10)), Axis("y", (-1, 12)), cursor=values["reach"], height=300).html()
    misses = np.abs(predicted - truth(grid))
    content = join(
        stats(("Leaves", model.tree_.n_leaves), ("Highest prediction", number(predicted.max(), 2))),
        stats(
            ("Mean error within the data", number(misses[inside].mean(), 2)),
            ("Beyond it", number(misses[~inside].mean(), 2)),
        ),
        note("Splits are chosen to lower the variance of y. A leaf predicts the mean of its rows."),
    )
    return Frame(
        panels=[Panel(plot, "The prediction is flat beyond the data"), Panel(content, "At this setting", "summary")]
    )


TAB = Tab(
    "Extrapolation",
    "trees.regression",
    "A regression tree predicts a number: the mean of a leaf's rows. Past its last row it can only repeat its last "
    "leaf. **Add depth**: the fit improves, but never beyond the data.",
    Sheet(regression_frame, CONTROLS),
    code=[grow, NumberTable.counts_by_group, NumberTable.as_two_classes],
)
