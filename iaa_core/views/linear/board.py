"""Logistic regression and the SVM in the Playground."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Values
from iaa_core.data.points import Box
from iaa_core.formatting import number
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.linear.machine import Machine, cost_terms
from iaa_core.probabilities import softmax
from iaa_core.terms import PLAIN, Terms
from iaa_core.views import regions
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Lines, Mark, Panel, Rings
from iaa_core.views.linear import pictures
from iaa_core.views.linear.arithmetic import linear_sum, without_noise
from iaa_core.views.linear.marks import MARGIN_LEGEND, logistic_areas, support_rings, svm_drawing
from iaa_core.views.markup import Html, chip, formula, fraction, join, note, paragraph, stats, styled, table

STANDARDISED = "The weights refer to the standardised columns."
_LOG_ODDS_OF_90 = float(np.log(9))


def logistic_frame(fitted: Fitted[LogisticRegression]) -> Frame:
    """Probability shading, and the equation with its weights."""
    model, view = fitted.model, fitted.points.view
    # A score that is linear in x and y is known everywhere from the board's corners.
    scores = model.class_scores(fitted.terms.of(regions.grid(view, 2 if fitted.terms.is_plain else regions.BENT_GRID)))
    if fitted.terms.is_plain:
        areas = logistic_areas(model, view)
    else:
        areas = regions.areas(view, scores, model.classes_, softmax(scores))
    remark = note(STANDARDISED) if model.standardise else Html()
    if len(model.classes_) > 2:
        panel = Panel(_softmax_panel(fitted) + remark, "One score for each class")
        return Frame(areas, panels=[panel], legend=regions.SHADING)
    z = scores[:, -1] - scores[:, 0]
    sure = regions.contour(view, z, -_LOG_ODDS_OF_90) + regions.contour(view, z, _LOG_ODDS_OF_90)
    return Frame(
        areas,
        [Lines(sure, dash="dotted"), Lines(regions.contour(view, z, 0.0), width=2.5)],
        panels=[Panel(_sigmoid_panel(fitted) + remark, "From a score to a probability")],
        legend="Solid line: 50% each. Dotted lines: 90% for one class.",
    )


def printed_line(
    w: Floats, b: float, model: LogisticRegression | SVM, view: Box, terms: Terms = PLAIN
) -> tuple[Floats, float]:
    """One of the model's w and b, without the rounding noise that has no effect anywhere on the board."""
    return without_noise(w, b, np.ptp(terms.of(regions.grid(view, 7)), axis=0) / model.scaler_.scale)


def _equation(left: str, right: Html) -> Html:
    """One of many terms scrolls in a few lines."""
    return styled("iaa-terms", formula(left, right)) if right.count("<i>") > 7 else formula(left, right)


def _logistic_figures(model: LogisticRegression, weights: Floats) -> Html:
    return stats(("Cost J", number(model.cost_)), ("Size of the weights ‖w‖", number(math.hypot(*weights.flat))))


def _sigmoid_panel(fitted: Fitted[LogisticRegression]) -> Html:
    """The two-class equation, and the sigmoid with each point at its score and its true class."""
    model, points = fitted.model, fitted.points
    second = int(model.classes_[-1])
    w, b = printed_line(model.coef_[0], model.intercept_[0], model, points.view, fitted.terms)
    return join(
        _logistic_figures(model, w),
        _equation("z = ", linear_sum(w, b, fitted.names)),
        formula("P(", chip(second, points.classes[second]), ") = σ(z) = ", fraction(1, Html("1 + e<sup>−z</sup>"))),
        pictures.sigmoid_chart(model, points, 300 if len(w) <= 4 else 200, fitted.X),
        note("Training pulls the curve towards each point's true class, 0 or 1."),
    )


def _softmax_panel(fitted: Fitted[LogisticRegression]) -> Html:
    model, points, labels = fitted.model, fitted.points, fitted.model.classes_.tolist()
    chips = [chip(label, points.classes[label]) for label in labels]
    scores = zip(model.coef_, model.intercept_, strict=True)
    lines = [printed_line(w, b, model, points.view, fitted.terms) for w, b in scores]
    weights = np.array([w for w, _ in lines])
    if fitted.terms.is_plain:
        rows = [(name, linear_sum(w, b, points.axes)) for name, (w, b) in zip(chips, lines, strict=True)]
        shown = join(
            pictures.weight_arrows(weights / model.scaler_.scale, labels, points),
            note("Each arrow is a class's weights: the direction in which its score rises."),
            table(("Class", "Score z"), rows),
        )
    else:
        columns = zip([*fitted.names, "Intercept b"], [*weights.T, [b for _, b in lines]], strict=True)
        shown = table(["Weight of", *chips], [[name, *map(number, column)] for name, column in columns])
    rule = formula("P(class k) = ", fraction(Html("exp(z<sub>k</sub>)"), Html("Σ exp(z<sub>j</sub>)")))
    return join(_logistic_figures(model, weights), rule, shown)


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
    areas, lines = svm_drawing(model, points.view, pair, fitted.terms)
    marks: list[Mark] = [*lines, support_rings(points.xy[machine.rows[machine.is_support]])]
    if len(labels) > 2:
        others = ~np.isin(points.labels, model.classes_[[machine.negative, machine.positive]])
        marks.append(Rings(points.xy[others], "veil"))
    return Frame(
        areas,
        marks,
        panels=[Panel(_svm_panel(fitted, machine), "Each point's distance from the boundary")],
        legend=MARGIN_LEGEND,
    )


def _svm_panel(fitted: Fitted[SVM], machine: Machine) -> Html:
    """One machine's figures, its street, its equation and its cost."""
    model, points = fitted.model, fitted.points
    negative, positive = model.classes_[[machine.negative, machine.positive]].tolist()
    remarks = [f"Support vectors: {pictures.place_counts(machine)}."]
    if machine.w is None:
        b = round(machine.b, 12)
        equation = Html("Σ αᵢyᵢ K(xᵢ, x) {} {}").format("−" if b < 0 else "+", number(abs(b)))
        remarks.append("The width is measured in the kernel's space, not on the board.")
        remarks += ["The kernel sees the standardised columns."] if model.standardise else []
    else:
        equation = linear_sum(*printed_line(machine.w, machine.b, model, points.view, fitted.terms), fitted.names)
        remarks += [] if fitted.terms.is_plain else ["The width is measured between the features, not on the board."]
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
        pictures.street(machine, negative, positive, 90 if len(fitted.terms) <= 4 else 50),
        _equation("f = ", equation),
        paragraph(above, " where f > 0, and ", below, " where f < 0."),
        pictures.cost_bars(*cost_terms(machine.norm, machine.margins, machine.C)),
        note(" ".join(remarks)),
    )
