"""The ROC and precision–recall curves and the scores behind them, each with the current threshold marked."""

from __future__ import annotations

import numpy as np
import plotly.graph_objects as go

from iaa_core.arrays import Bools, Floats
from iaa_core.evaluation.curves import Curves
from iaa_core.evaluation.metrics import Outcomes
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.figures import figure
from iaa_core.views.markup import Html, shortened

_SIZE = {"width": 330, "height": 250}
_BINS = 20


def roc_chart(curves: Curves, now: Outcomes) -> Html:
    series = [
        Series(*_corners(curves.false_positive_rate, curves.recall), "Model"),
        Series([0, 1], [0, 1], "Guessing", palette.NEUTRAL, "dashed"),
        _marker(now.false_positive_rate, now.recall),
    ]
    return _unit_chart(series, "False positive rate", "Recall (true positive rate)")


def roc_figure(curves: Curves, now: Outcomes, positive: str) -> go.Figure:
    """The same curve at rest. `now` holds the counts of the model's own answers."""
    plot = figure("False positive rate", f"Recall of {shortened(positive, 24)}", 340)
    x, y = _corners(curves.false_positive_rate, curves.recall)
    line = {"color": palette.ACCENT, "width": 3}
    plot.add_scatter(x=x.tolist(), y=y.tolist(), name=f"ROC, area {number(curves.auc)}", mode="lines", line=line)
    plot.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line={"color": palette.NEUTRAL, "dash": "dash", "width": 2})
    plot.add_annotation(x=0.55, y=0.5, text="Guessing", showarrow=False, xanchor="left", yanchor="top")
    marker = {"color": palette.CONTRAST, "symbol": "diamond", "size": 12}
    plot.add_scatter(x=[now.false_positive_rate], y=[now.recall], name="This model", mode="markers", marker=marker)
    axis = {"range": [-0.02, 1.02], "fixedrange": True, "hoverformat": ".3f"}
    return plot.update_xaxes(axis).update_yaxes(axis).update_layout(legend_y=1.04)


def precision_recall_chart(curves: Curves, now: Outcomes) -> Html:
    """Drawn as steps, whose area is the average precision: straight lines between the points would overstate it."""
    steps = np.repeat(curves.recall, 2)[1:-1], np.repeat(curves.precision[1:], 2)
    series = [
        Series(*_corners(*steps), "Model"),
        Series([0, 1], [curves.precision[-1]] * 2, "Guessing", palette.NEUTRAL, "dashed"),
        _marker(now.recall, now.precision),
    ]
    return _unit_chart(series, "Recall", "Precision")


def score_chart(
    scores: Floats, positive: Bools, span: tuple[float, float], threshold: float, title: str, label: int, name: str
) -> Html:
    """How the scores of the class `label`, and of the other rows, lie on each side of the threshold."""
    edges = np.linspace(*span, _BINS + 1)

    def outline(rows: Bools) -> tuple[Floats, Floats]:
        counts = np.histogram(np.clip(scores[rows], *span), edges)[0]
        return np.repeat(edges, 2), np.concatenate([[0.0], np.repeat(counts, 2), [0.0]])

    series = [
        Series(*outline(positive), name, palette.colour(label)),
        Series(*outline(~positive), "The rest", palette.NEUTRAL, "dashed"),
    ]
    return chart(series, Axis(title, span), Axis("Rows", whole=True), cursor=threshold, **_SIZE)


def _unit_chart(series: list[Series], x: str, y: str) -> Html:
    return chart(series, Axis(x, (0, 1)), Axis(y, (0, 1)), **_SIZE)


def _marker(x: float, y: float) -> Series:
    return Series([x], [y], "Threshold", palette.CONTRAST, "dots", "diamond", 6)


def _corners(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The same line without the points that lie along a level or upright stretch."""
    keep = np.concatenate([[True], (x[2:] != x[:-2]) & (y[2:] != y[:-2]), [True]])
    return x[keep], y[keep]
