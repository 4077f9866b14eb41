"""The ROC and precision–recall curves and the scores behind them, each with the current threshold marked."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.evaluation.curves import Curves
from iaa_core.evaluation.metrics import Outcomes
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.markup import Html, shortened

_WIDTH, _HEIGHT = 330, 250
_BINS = 20


def roc_chart(curves: Curves, now: Outcomes, positive: str = "") -> Chart:
    """With the name of the `positive` class, it needs no title, and `now` counts the model's own answers."""
    curve, point = (f"ROC, area {number(curves.auc)}", "This model") if positive else ("Model", "Threshold")
    series = [
        Series(*_corners(curves.false_positive_rate, curves.recall), curve),
        Series([0, 1], [0, 1], "Guessing", palette.NEUTRAL, "dashed"),
        _marker(now.false_positive_rate, now.recall, point),
    ]
    recall = f"Recall of {shortened(positive, 24)}" if positive else "Recall (true positive rate)"
    return _unit_chart(series, "False positive rate", recall)


def precision_recall_chart(curves: Curves, now: Outcomes) -> Chart:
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
    return Chart(
        series, Axis(title, span), Axis("Rows", whole=True), cursor=threshold, width=_WIDTH, height=_HEIGHT
    ).html()


def _unit_chart(series: list[Series], x: str, y: str) -> Chart:
    return Chart(series, Axis(x, (0, 1)), Axis(y, (0, 1)), width=_WIDTH, height=_HEIGHT)


def _marker(x: float, y: float, name: str = "Threshold") -> Series:
    return Series([x], [y], name, palette.CONTRAST, "dots", "diamond", 6)


def _corners(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The same line without the points that lie along a level or upright stretch."""
    keep = np.concatenate([[True], (x[2:] != x[:-2]) & (y[2:] != y[:-2]), [True]])
    return x[keep], y[keep]
