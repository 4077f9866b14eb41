"""Training and cross-validated error, against a parameter or against the number of rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.figures import figure, literal
from iaa_core.views.markup import Html


def error_figure(
    curve: ErrorCurve,
    x: Sequence[int] | Sequence[str],
    title: str,
    flags: Mapping[int, str] | None = None,
    height: int = 400,
) -> go.Figure:
    """Text in `x` is spaced evenly and numbers to scale. `flags` puts a word over some of the settings."""
    plot = figure(title, "Error", height)
    named = isinstance(x[0], str)
    at = [literal(stop) for stop in x] if named else list(x)
    plot.add_scatter(
        x=at,
        y=curve.training.tolist(),
        name="Training",
        mode="lines+markers",
        line={"color": palette.TRAINING, "dash": "dash"},
        marker={"symbol": "square", "size": 7},
    )
    below = np.minimum(curve.sd, curve.held_out)
    plot.add_scatter(
        x=at,
        y=curve.held_out.tolist(),
        name="Cross-validation ± sd",
        mode="lines+markers",
        line={"color": palette.HELD_OUT, "width": 3},
        marker={"size": 8},
        error_y={"array": curve.sd.tolist(), "arrayminus": below.tolist(), "thickness": 1, "width": 3},
    )
    for i, word in (flags or {}).items():
        height_there = float(max(curve.held_out[i] + curve.sd[i], curve.training[i]))
        text = f"<b>{literal(word)}</b>"
        inwards = 20 * ((i == 0) - (i == len(x) - 1))  # or a phone would cut the word off
        plot.add_annotation(
            x=i if named else x[i], y=height_there, text=text, ax=inwards, ay=-26, arrowcolor=palette.NEUTRAL
        )
    plot.update_xaxes(type="category" if named else "linear", range=[-1, len(x)] if named else None, fixedrange=True)
    plot.update_yaxes(tickformat=".1~%", hoverformat=".1%", rangemode="tozero", fixedrange=True)
    plot.update_layout(hovermode="x unified", legend_font_size=14)
    return plot


def error_chart(
    curve: ErrorCurve,
    x: Sequence[int] | Sequence[str],
    title: str,
    flags: Mapping[int, str] | None = None,
    *,
    cursor: float | None = None,
    held_out_shown: bool = True,
    height: int = 300,
) -> Html:
    """The same curves for a panel. Each of the `flags` gets a marker, which the key explains."""
    named = isinstance(x[0], str)
    at = np.arange(len(x)) if named else np.array(x)
    across = Axis(title, (-0.5, len(x) - 0.5), names=list(map(str, x))) if named else Axis(title, whole=True)
    training, held_out = 100 * curve.training, 100 * curve.held_out
    series = [Series(at, training, "Training", palette.TRAINING, "dashed")]
    series.append(Series(at, training, "", palette.TRAINING, "dots", "square", 2.5))
    if held_out_shown:
        series.append(Series(at, held_out, "Cross-validation", palette.HELD_OUT))
        series.append(Series(at, held_out, "", palette.HELD_OUT, "dots", radius=3))
        for i, word in (flags or {}).items():
            marker = "star" if i == curve.best else "triangle-left" if i < curve.best else "triangle-right"
            series.append(Series(at[i], held_out[i], word, "currentColor", "dots", marker, 6))
    top = 1.15 * max(float(np.nanmax([training, held_out])), 1.0)
    return chart(series, across, Axis("Error, %", (0, top)), cursor=cursor, width=480, height=height)
