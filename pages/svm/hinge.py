"""From logistic to hinge: two losses, and the two boundaries that they give with C = 1/λ."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.controls import Control, Values
from iaa_core.data.points import Points
from iaa_core.formatting import number
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.linear.logistic import cost_and_gradient, descend
from iaa_core.linear.losses import hinge_loss, log_loss
from iaa_core.linear.svm import PlainSVM
from iaa_core.probabilities import sigmoid
from iaa_core.views import palette, regions
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Lines, Mark, Panel
from iaa_core.views.linear import pictures
from iaa_core.views.linear.marks import support_rings
from iaa_core.views.markup import Html, join, paragraph
from pages.lessons.tab import Tab
from pages.svm.examples import APART, OUTLIER, OVERLAPPING
from pages.svm.two_classes import C_STOPS, c_slider, chosen_c, trained, two_class_board

EXAMPLES = {"One outlier": OUTLIER, "Overlapping": OVERLAPPING, "Apart": APART}


def _controls(points: Points, values: Values) -> list[Control]:
    names = {stop: f"{number(stop)} (λ = {number(1 / stop, 2)})" for stop in C_STOPS}
    tip = "The SVM's C, and 1/λ for logistic regression: both then weigh their loss equally against ½‖w‖²."
    return [replace(c_slider(1.0, hard=False), names=names, help=tip)]


def both_models(points: Points, C: float) -> tuple[LogisticRegression, SVM]:
    return trained(LogisticRegression(l2=1 / C), points), trained(PlainSVM(C), points)


def _draw(points: Points, values: Values, earlier: Points | None) -> Frame:
    logistic, svm = both_models(points, chosen_c(values))
    marks: list[Mark] = [support_rings(points.xy[svm.support_])]
    change = f"Log loss is never 0, so all {len(points):,} points affect the logistic line."
    change += f" Only {len(svm.support_):,} affect the SVM's line."
    if earlier is not None:
        before = both_models(earlier, chosen_c(values))
        marks += [replace(line, opacity=0.35) for line in _boundaries(points, *before)]
        moves = _movement(points, before[0], logistic), _movement(points, before[1], svm)
        change = "After that edit, the logistic line {}; the SVM's {}.".format(*moves)
    content = join(
        paragraph(change),
        pictures.sigmoid_chart(logistic, points, height=180),
        _losses(points, logistic, svm),
    )
    return Frame(
        marks=[*marks, *_boundaries(points, logistic, svm)],
        panels=[Panel(content, "From a probability to a loss")],
        legend="Dashed: logistic. Solid: SVM, with its support vectors ringed."
        + (" Faint: before." if earlier else ""),
        notes=[*logistic.notes_, *svm.notes_],
    )


def _boundaries(points: Points, logistic: LogisticRegression, svm: SVM) -> list[Lines]:
    soft, firm = (regions.straight_line(points.view, m.coef_[0], m.intercept_[0]) for m in (logistic, svm))
    return [Lines(firm, palette.ACCENT, 3), Lines(soft, palette.CONTRAST, 3, "dashed")]


def _movement(points: Points, before: LogisticRegression | SVM, after: LogisticRegression | SVM) -> str:
    if np.abs(after.decision_function(points.xy) - before.decision_function(points.xy)).max() < 1e-9:
        return "did not move"
    (a, b), (c, d) = before.coef_[0], after.coef_[0]
    degrees = abs(float(np.degrees(np.arctan2(a * d - b * c, a * c + b * d))))
    return f"turned {number(degrees, 1)}°" if degrees > 1e-6 else "shifted"


def _losses(points: Points, logistic: LogisticRegression, svm: SVM) -> Html:
    """Each point twice: on each curve, at the margin that that curve's model gives it."""
    hinged = svm.machines_[0].margins
    logged = svm.machines_[0].signs * logistic.decision_function(points.xy)
    low, high = min(hinged.min(), logged.min(), -2.5), max(hinged.max(), logged.max(), 3.0)
    along = np.union1d([low, 1.0, high], np.linspace(max(low, -6), min(high, 6), 49))
    series = [
        Series(along, log_loss(along), "log loss: −ln σ(m)", palette.CONTRAST, "dashed"),
        Series(along, hinge_loss(along), "hinge loss: max(0, 1 − m)", palette.ACCENT),
        *pictures.class_dots(logged, log_loss(logged), points.labels),
        *pictures.class_dots(hinged, hinge_loss(hinged), points.labels),
    ]
    axes = Axis("margin m = y·z, with y = ±1: below 0 is wrong"), Axis("loss")
    return pictures.enlarged(Chart(series, *axes, cursor=1.0, height=200).html())


TAB = Tab(
    "From logistic to hinge",
    "svm.hinge",
    "In logistic regression, a point's loss is −ln of the probability that the sigmoid σ gives its true class. "
    "The SVM's hinge loss is that curve made straight, with C = 1/λ. **Drag a ringed point**, then a point far from "
    "both lines, and see which line moves.",
    two_class_board(_draw, _controls, EXAMPLES),
    code=[sigmoid, log_loss, hinge_loss, cost_and_gradient, descend],
)
