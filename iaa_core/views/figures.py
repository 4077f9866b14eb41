"""The look that every Plotly figure shares. The page adds its theme's fonts and text colours."""

from __future__ import annotations

import html

import plotly.graph_objects as go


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


def literal(text: object) -> str:
    """A user's text, safe from Plotly's reading of tags, TeX and %{templates}."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")
