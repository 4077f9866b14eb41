"""What a search has found: a table of the settings, and a curve for one parameter or a heat map for two."""

from __future__ import annotations

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from iaa_core.arrays import Floats
from iaa_core.formatting import percent
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.evaluation.errors import error_figure
from iaa_core.views.evaluation.scores import mean_and_sd
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.figures import heat_map, literal
from iaa_core.views.frame import Panel
from iaa_core.views.markup import table
from iaa_core.views.models.bars import tinted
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
    picture = _curve if len(labels) == 1 else _heat_map
    return Exhibit(Panel(content, "The settings tried", "search"), table=numbers, figure=lambda: picture(searched))


def _curve(searched: Searched) -> go.Figure:
    grid = searched.grid
    stops = [grid.texts(cell)[0] for cell in searched.found.stops]
    plot = error_figure(searched.accuracy, stops, grid.parameters[0].title, {searched.best_at: "Best"}, 420)
    return plot.update_yaxes(title_text="Accuracy", rangemode="normal")


def _heat_map(searched: Searched) -> go.Figure:
    grid = searched.grid
    (first, second), (across, up) = grid.parameters, grid.axes
    columns, rows = ([*map(literal, names)] for names in _stop_names(searched))
    plot = heat_map(_by_cell(searched), columns, rows, first.title, second.title, ".1%", 420)
    x, y = across.index(searched.best[0]), up.index(searched.best[1])
    plot.add_shape(x0=x - 0.5, x1=x + 0.5, y0=y - 0.5, y1=y + 0.5, line={"color": palette.CONTRAST, "width": 4})
    title = {"text": "Cross-validation accuracy", "font": {"size": 14}, "x": 0, "xref": "paper"}
    return plot.update_layout(title=title)


def picture_panel(searched: Searched) -> Panel:
    """The curve or the heat map for a slide, where a Plotly figure cannot stand."""
    grid, accuracy = searched.grid, searched.accuracy
    if len(grid.parameters) == 1:
        stops = [grid.texts(cell)[0] for cell in searched.found.stops]
        at, best, held_out = np.arange(len(stops)), searched.best_at, 100 * accuracy.held_out
        series = [
            Series(at, 100 * accuracy.training, "Training", palette.TRAINING, "dashed"),
            Series(at, held_out, "Cross-validation", palette.HELD_OUT),
            Series(at[best], held_out[best], "Best", "currentColor", "dots", "star", 6),
        ]
        across = Axis(grid.parameters[0].title, (-0.5, len(stops) - 0.5), names=stops)
        return Panel(chart(series, across, Axis("Accuracy, %"), width=480, height=300), name="picture")
    scores, (columns, rows) = _by_cell(searched), _stop_names(searched)
    lowest, spread = np.nanmin(scores), np.nanmax(scores) - np.nanmin(scores) or 1.0
    lines = [
        [name, *("–" if np.isnan(score) else tinted(score - lowest, spread, percent(score)) for score in row)]
        for name, row in zip(rows, scores, strict=True)
    ]
    corner = f"{grid.parameters[1].title} ↓ {grid.parameters[0].title} →"
    return Panel(table([corner, *columns], lines), "Cross-validation accuracy", "picture")


def _by_cell(searched: Searched) -> Floats:
    """A column for each stop of the first parameter, and a row for each of the second's. NaN means no score."""
    across, up = searched.grid.axes
    scores = np.full((len(up), len(across)), np.nan)
    for (x, y), score in zip(searched.found.stops, searched.accuracy.held_out, strict=True):
        scores[up.index(y), across.index(x)] = score
    return scores


def _stop_names(searched: Searched) -> list[list[str]]:
    grid = searched.grid
    return [list(map(each.slider.text, axis)) for each, axis in zip(grid.parameters, grid.axes, strict=True)]
