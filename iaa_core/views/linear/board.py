"""Logistic regression and the SVM in the Playground."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Values
from iaa_core.data.points import Box, Points
from iaa_core.formatting import number
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.linear.machine import Machine, cost_terms
from iaa_core.views import regions
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Lines, Mark, Panel, Rings
from iaa_core.views.linear import pictures
from iaa_core.views.linear.arithmetic import linear_sum, without_noise
from iaa_core.views.linear.marks import MARGIN_LEGEND, in_data_units, logistic_areas, support_rings, svm_drawing
from iaa_core.views.markup import Html, chip, formula, fraction, join, note, paragraph, stats, table

STANDARDISED = "The weights refer to the standardised columns."
_LOG_ODDS_OF_90 = float(np.log(9))


def logistic_frame(fitted: Fitted[LogisticRegression]) -> Frame:
    """Probability shading, and the equation with its weights."""
    points, model = fitted.points, fitted.model
    areas = logistic_areas(model, points.view)
    remark = note(STANDARDISED) if model.standardise else Html()
    if len(model.classes_) > 2:
        panel = Panel(_softmax_panel(model, points) + remark, "One score for each class")
        return Frame(areas, panels=[panel], legend="A stronger colour means a higher probability of that class.")
    w, b = in_data_units(model.coef_[0], model.intercept_[0], model.scaler_)
    sure = [line for z in (-_LOG_ODDS_OF_90, _LOG_ODDS_OF_90) for line in regions.straight_line(points.view, w, b - z)]
    return Frame(
        areas,
        [Lines(sure, dash="dotted"), Lines(regions.straight_line(points.view, w, b), width=2.5)],
        panels=[Panel(_sigmoid_panel(model, points) + remark, "From a score to a probability")],
        legend="Solid line: 50% each. Dotted lines: 90% for one class.",
    )


def printed_line(w: Floats, b: float, model: LogisticRegression | SVM, view: Box) -> tuple[Floats, float]:
    """One of the model's w and b, without the rounding noise that has no effect anywhere on the board."""
    return without_noise(w, b, np.array([view.right - view.left, view.top - view.bottom]) / model.scaler_.scale)


def _logistic_figures(model: LogisticRegression, weights: Floats) -> Html:
    return stats(("Cost J", number(model.cost_)), ("Size of the weights ‖w‖", number(math.hypot(*weights.flat))))


def _sigmoid_panel(model: LogisticRegression, points: Points) -> Html:
    """The two-class equation, and the sigmoid with each point at its score and its true class."""
    second = int(model.classes_[-1])
    w, b = printed_line(model.coef_[0], model.intercept_[0], model, points.view)
    return join(
        _logistic_figures(model, w),
        formula("z = ", linear_sum(w, b, points.axes)),
        formula("P(", chip(second, points.classes[second]), ") = σ(z) = ", fraction(1, Html("1 + e<sup>−z</sup>"))),
        pictures.sigmoid_chart(model, points, height=300),
        note("Training pulls the curve towards each point's true class, 0 or 1."),
    )


def _softmax_panel(model: LogisticRegression, points: Points) -> Html:
    labels = model.classes_.tolist()
    lines = [printed_line(w, b, model, points.view) for w, b in zip(model.coef_, model.intercept_, strict=True)]
    weights = np.array([w for w, _ in lines])
    rows = [
        (chip(label, points.classes[label]), linear_sum(w, b, points.axes))
        for label, (w, b) in zip(labels, lines, strict=True)
    ]
    return join(
        _logistic_figures(model, weights),
        formula("P(class k) = ", fraction(Html("exp(z<sub>k</sub>)"), Html("Σ exp(z<sub>j</sub>)"))),
        pictures.weight_arrows(weights / model.scaler_.scale, labels, points),
        note("Each arrow is a class's weights: the direction in which its score rises."),
        table(("Class", "Score z"), rows),
    )


def chosen_pair(labels: Sequence[int], values: Values) -> tuple[int, int]:
    """The two labels that values["pair"] names as "i-j" or, if it names none of these, the first two."""
    pairs = {f"{i}-{j}": (i, j) for i, j in combinations(labels, 2)}
    return pairs.get(values.get("pair", ""), (labels[0], labels[1]))


def svm_frame(fitted: Fitted[SVM]) -> Frame:
    """The boundary, margins and support vectors of one pair of classes. The other classes' points are faded."""
    points, model = fitted.points, fitted.model
    labels = model.classes_.tolist()
    pair = list(combinations(labels, 2)).index(chosen_pair(labels, fitted.values))
    machine = model.machines_[pair]
    areas, lines = svm_drawing(model, points.view, pair)
    marks: list[Mark] = [*lines, support_rings(points.xy[machine.rows[machine.is_support]])]
    if len(labels) > 2:
        others = ~np.isin(points.labels, model.classes_[[machine.negative, machine.positive]])
        marks.append(Rings(points.xy[others], "veil"))
    return Frame(
        areas,
        marks,
        panels=[Panel(_svm_panel(model, machine, points), "Each point's distance from the boundary")],
        legend=MARGIN_LEGEND,
    )


def _svm_panel(model: SVM, machine: Machine, points: Points) -> Html:
    """One machine's figures, its street, its equation and its cost."""
    negative, positive = model.classes_[[machine.negative, machine.positive]].tolist()
    remarks = [f"Support vectors: {pictures.place_counts(machine)}."]
    if machine.w is None:
        b = round(machine.b, 12)
        equation = Html("Σ αᵢyᵢ K(xᵢ, x) {} {}").format("−" if b < 0 else "+", number(abs(b)))
        remarks.append("The width is measured in the kernel's space, not on the board.")
        remarks += ["The kernel sees the standardised columns."] if model.standardise else []
    else:
        equation = linear_sum(*printed_line(machine.w, machine.b, model, points.view), points.axes)
        remarks += ["The weights and the width refer to the standardised columns."] if model.standardise else []
    if machine.norm == 0:
        remarks.append("The cost is lowest with no boundary at all, so w = 0.")
    above, below = (chip(label, points.classes[label]) for label in (positive, negative))
    return join(
        stats(
            ("Width 2/‖w‖", number(machine.width)),
            ("Support vectors", f"{machine.is_support.sum():,} of {len(machine.rows):,}"),
            ("Cost", number(machine.cost)),
        ),
        pictures.street(machine, negative, positive),
        formula("f = ", equation),
        paragraph(above, " where f > 0, and ", below, " where f < 0."),
        pictures.cost_bars(*cost_terms(machine.norm, machine.margins, machine.C)),
        note(" ".join(remarks)),
    )
