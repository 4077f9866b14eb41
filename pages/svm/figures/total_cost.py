"""The whole cost J(θ) of logistic regression or of the SVM, at the θ that makes it lowest."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.controls import Choice, Control, Slider, Values, log_steps
from iaa_core.data.points import Points
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.linear.logistic import cost_and_gradient
from iaa_core.linear.losses import hinge_loss, log_loss
from iaa_core.linear.machine import cost_terms
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import palette, regions
from iaa_core.views.frame import Frame, Lines, Panel
from iaa_core.views.linear.arithmetic import vector
from iaa_core.views.linear.board import printed_line
from iaa_core.views.linear.marks import logistic_areas, support_rings, svm_drawing
from iaa_core.views.linear.pictures import bars
from iaa_core.views.markup import chip, formula, join, paragraph
from pages.lessons.tab import Tab
from pages.svm.figures.common import EXAMPLES
from pages.svm.two_classes import c_slider, chosen_c, trained, two_class_board

CONTROLS: tuple[Control, ...] = (
    Choice("model", "Model", "logistic", {"logistic": "Logistic regression", "svm": "SVM"}),
    Slider("penalty", "Penalty λ", 1.0, log_steps(0.01, 1000), when={"model": ["logistic"]}),
    replace(c_slider(1.0, hard=False), when={"model": ["svm"]}),
)


def cost_frame(points: Points, values: Values, earlier: Points | None) -> Frame:
    if values["model"] == "svm":
        svm = trained(PlainSVM(chosen_c(values)), points)
        machine = svm.machines_[0]
        penalty, errors = cost_terms(machine.norm, machine.margins, machine.C)
        areas, lines = svm_drawing(svm, points.view)
        panel = _panel(points, svm, "(b, w₁, w₂)", errors, penalty)
        return Frame(areas, [*lines, support_rings(points.xy[svm.support_])], panels=[panel], notes=svm.notes_)
    model = trained(LogisticRegression(l2=values["penalty"]), points)
    w, signs = model.coef_[0], np.where(points.labels == points.present[1], 1, -1)
    errors = float(log_loss(signs * model.decision_function(points.xy)).mean())
    penalty = values["penalty"] / (2 * len(points)) * float(w @ w)
    line = Lines(regions.straight_line(points.view, w, model.intercept_[0]), width=2.5)
    panel = _panel(points, model, "(θ₀, θ₁, θ₂)", errors, penalty)
    return Frame(logistic_areas(model, points.view), [line], panels=[panel], notes=model.notes_)


def _panel(points: Points, model: LogisticRegression | SVM, names: str, errors: float, penalty: float) -> Panel:
    w, b = printed_line(model.coef_[0], model.intercept_[0], model, points.view)
    negative, positive = points.present.tolist()
    terms = [
        ("First term: errors", errors, palette.CONTRAST),
        ("Second term: weights", penalty, palette.ACCENT),
        ("Cost J(θ)", errors + penalty, palette.NEUTRAL),
    ]
    content = join(
        paragraph(f"m = {len(points):,} examples: ", chip(positive, "y = 1"), " and ", chip(negative, "y = 0")),
        formula(f"θ = {names} = {vector([b, *w])}"),
        bars(terms),
    )
    return Panel(content, name="terms")


TAB = Tab(
    "The whole cost",
    "figures.cost",
    "Training finds the θ with the lowest cost: one term for the errors, and one for the weights. **Change λ or C**.",
    two_class_board(cost_frame, lambda points, values: CONTROLS, EXAMPLES),
    code=[log_loss, cost_and_gradient, hinge_loss, cost_terms],
)
