"""What a search has found: a table of the settings, and a curve for one parameter or a heat map for two."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from iaa_core.views.chart import Axis
from iaa_core.views.evaluation.errors import error_chart
from iaa_core.views.exhibit import Exhibit, Plot
from iaa_core.views.frame import Panel
from iaa_core.views.heat_map import HeatMap
from iaa_core.views.markup import table
from pages.lab.search import Searched


def search_exhibit(searched: Searched) -> Exhibit:
    grid, cells, scores, best = searched.grid, searched.found.stops, searched.scores, searched.best_at
    labels, held_out, sd = [parameter.slider.label for parameter in grid.parameters], scores.held_out, scores.sd
    errors, measure = np.nan_to_num(searched.relative_errors.held_out, nan=np.inf).round(9), grid.trial.measure
    order = sorted(range(len(cells)), key=lambda i: (i != best, errors[i]))
    trained, validated = measure.heading("Training, mean of folds"), measure.heading("Cross-validation")
    lines = [
        [
            *grid.texts(cells[i]),
            measure.text(scores.training[i]),
            measure.with_sd(held_out[i], sd[i]) if scores.scored[i] else "no model",
        ]
        for i in order
    ]

    def numbers() -> pd.DataFrame:
        stops = pd.DataFrame([grid.texts(cell) for cell in cells], columns=labels)
        return stops.assign(**{trained: scores.training, validated: held_out, "sd": sd})

    content = table([*labels, trained, validated], lines, [0])
    return Exhibit(Panel(content, "The settings tried", "search"), numbers, lambda: search_plot(searched).figure)


def search_plot(searched: Searched) -> Plot:
    grid, cells, measure = searched.grid, searched.found.stops, searched.grid.trial.measure
    if len(grid.parameters) == 1:
        stops, flags = [grid.texts(cell)[0] for cell in cells], {searched.best_at: "Best"}
        chart = error_chart(searched.scores, stops, grid.parameters[0].title, flags, scale=measure.scale)
        if grid.parameters[0].is_choice:  # its options have no order, so no line joins them
            dots = [replace(each, style="dots", radius=5) if each.with_dots else each for each in chart.series]
            chart = replace(chart, series=dots)
        return Plot(replace(chart, y=Axis(measure.axis)), "picture")
    (across, down), title = grid.axes, f"Cross-validation {measure.name}"
    scores = np.full((len(down), len(across)), np.nan)
    for (x, y), score in zip(cells, searched.scores.held_out, strict=True):
        scores[down.index(y), across.index(x)] = score
    x_axis, y_axis = (
        Axis(parameter.title, names=list(map(parameter.slider.text, stops)))
        for parameter, stops in zip(grid.parameters, grid.axes, strict=True)
    )
    best = across.index(searched.best[0]), down.index(searched.best[1])
    return Plot(
        HeatMap(scores, x_axis, y_axis, measure.form(searched.best_score[0]), title, ringed=best), "picture", title
    )
