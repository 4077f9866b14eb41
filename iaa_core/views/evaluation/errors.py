"""Training and cross-validated error, against a parameter or against the number of rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.views import palette
from iaa_core.views.figures import figure, literal


def error_figure(
    curve: ErrorCurve,
    x: Sequence[int] | Sequence[str],
    title: str,
    flags: Mapping[int, str] | None = None,
    height: int = 400,
) -> go.Figure:
    """Text in `x` is spaced evenly and numbers to scale. `flags` puts a word over some of the settings."""
    chart = figure(title, "Error", height)
    named = isinstance(x[0], str)
    at = [literal(stop) for stop in x] if named else list(x)
    chart.add_scatter(
        x=at,
        y=curve.training.tolist(),
        name="Training",
        mode="lines+markers",
        line={"color": palette.TRAINING, "dash": "dash"},
        marker={"symbol": "square", "size": 7},
    )
    below = np.minimum(curve.sd, curve.held_out)
    chart.add_scatter(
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
        chart.add_annotation(
            x=i if named else x[i], y=height_there, text=text, ax=inwards, ay=-26, arrowcolor=palette.NEUTRAL
        )
    chart.update_xaxes(type="category" if named else "linear", range=[-1, len(x)] if named else None, fixedrange=True)
    chart.update_yaxes(tickformat=".1~%", hoverformat=".1%", rangemode="tozero", fixedrange=True)
    chart.update_layout(hovermode="x unified", legend_font_size=14)
    return chart
