"""The look that every Plotly figure shares. The page adds its theme's fonts and text colours."""

from __future__ import annotations

import html
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike


def figure(x_title: str = "", y_title: str = "", height: int = 320) -> go.Figure:
    """An empty figure with tight margins and its legend on top."""
    layout = {
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 32, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1.0, "yanchor": "bottom"},
        "xaxis": {"title": {"text": literal(x_title)}, "automargin": True},
        "yaxis": {"title": {"text": literal(y_title)}, "automargin": True},
        "dragmode": False,
    }
    return go.Figure(layout=layout)


def on_paper(plot: go.Figure) -> go.Figure:
    """The figure in dark ink on white, for a file. There is no theme around it there."""
    font = {"family": "system-ui, Arial, sans-serif", "size": 13, "color": "#1B1E29"}
    return plot.update_layout(template="plotly_white", paper_bgcolor="white", plot_bgcolor="white", font=font)


def heat_map(
    values: ArrayLike, across: Sequence[str], up: Sequence[str], x_title: str, y_title: str, form: str, height: int
) -> go.Figure:
    """A grid of cells, each with its value written in the d3 format `form`. The names must be `literal` already."""
    plot = figure(x_title, y_title, height)
    cells = np.asarray(values, dtype=float)
    plot.add_heatmap(
        z=np.where(np.isnan(cells), None, cells.astype(object)).tolist(),  # type: ignore[call-overload]
        x=list(across),
        y=list(up),
        colorscale=[[0, "#EEEDFC"], [1, "#4A41C4"]],
        showscale=False,
        texttemplate=f"%{{z:{form}}}",
        hovertemplate=f"%{{x}}, %{{y}}: %{{z:{form}}}<extra></extra>",
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    axis = {"type": "category", "showgrid": False, "fixedrange": True}
    return plot.update_xaxes(axis).update_yaxes(axis)


def literal(text: object) -> str:
    """A user's text, safe from Plotly's reading of tags, TeX and %{templates}."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")
