"""What a search has found: a table of the settings, and a curve for one parameter or a heat map for two."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from iaa_core.formatting import percent
from iaa_core.views.chart import Axis
from iaa_core.views.evaluation.errors import error_chart
from iaa_core.views.evaluation.scores import mean_and_sd
from iaa_core.views.exhibit import Exhibit, Plot
from iaa_core.views.frame import Panel
from iaa_core.views.heat_map import HeatMap
from iaa_core.views.markup import table
from pages.lab.search import Searched

_IN_FOLDS = "Training, mean of folds"


def search_exhibit(searched: Searched) -> Exhibit:
    grid, cells, accuracy, best = searched.grid, searched.found.stops, searched.accuracy, searched.best_at
    labels, held_out, sd = [parameter.slider.label for parameter in grid.parameters], accuracy.held_out, accuracy.sd
    merit = np.nan_to_num(held_out, nan=-1).round(9)
    order = sorted(range(len(cells)), key=lambda i: (i != best, -merit[i]))
    lines = [
        [
            *grid.texts(cells[i]),
            percent(accuracy.training[i]),
            mean_and_sd(held_out[i], sd[i]) if accuracy.scored[i] else "no model",
        ]
        for i in order
    ]

    def numbers() -> pd.DataFrame:
        stops = pd.DataFrame([grid.texts(cell) for cell in cells], columns=labels)
        return stops.assign(**{_IN_FOLDS: accuracy.training, "Cross-validation": held_out, "sd": sd})

    content = table([*labels, _IN_FOLDS, "Cross-validation"], lines, [0])
    return Exhibit(Panel(content, "The settings tried", "search"), numbers, lambda: search_plot(searched).figure)


def search_plot(searched: Searched) -> Plot:
    grid, cells = searched.grid, searched.found.stops
    if len(grid.parameters) == 1:
        stops = [grid.texts(cell)[0] for cell in cells]
        chart = error_chart(searched.accuracy, stops, grid.parameters[0].title, {searched.best_at: "Best"})
        return Plot(replace(chart, y=Axis("Accuracy, %")), "picture")
    (across, down), title = grid.axes, "Cross-validation accuracy"
    scores = np.full((len(down), len(across)), np.nan)
    for (x, y), score in zip(cells, searched.accuracy.held_out, strict=True):
        scores[down.index(y), across.index(x)] = score
    x_axis, y_axis = (
        Axis(parameter.title, names=list(map(parameter.slider.text, stops)))
        for parameter, stops in zip(grid.parameters, grid.axes, strict=True)
    )
    best = across.index(searched.best[0]), down.index(searched.best[1])
    return Plot(HeatMap(scores, x_axis, y_axis, ".1%", title, ringed=best), "picture", title)
