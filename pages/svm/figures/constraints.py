"""The SVM's three lines with their equations, the points that break the constraints, and the two terms of its cost."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Switch, Values
from iaa_core.data.points import Box, Points
from iaa_core.formatting import number, percent
from iaa_core.linear.machine import Machine, cost_terms
from iaa_core.linear.smo import smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import palette
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel
from iaa_core.views.linear.arithmetic import width_working
from iaa_core.views.linear.marks import support_rings, svm_drawing
from iaa_core.views.linear.pictures import cost_bars
from iaa_core.views.markup import join
from pages.lessons.tab import Tab
from pages.svm.figures.common import EXAMPLES
from pages.svm.support import slack_lines
from pages.svm.two_classes import c_slider, chosen_c, trained, two_class_board

_EQUATIONS = {-1: "w·x + b = −1", 0: "w·x + b = 0", 1: "w·x + b = +1"}


def _controls(points: Points, values: Values) -> list[Control]:
    return [
        c_slider(None if values["data"] == "Apart" else 1.0),
        Switch("equations", "Show the equations", True),
        Switch("rings", "Ring the support vectors", True),
        Switch("slack", "Show the slack", False),
    ]


def constraints_frame(points: Points, values: Values, earlier: Points | None) -> Frame:
    model = trained(PlainSVM(chosen_c(values)), points)
    machine, wrong = model.machines_[0], model.predict(points.xy) != points.labels
    areas, lines = svm_drawing(model, points.view)
    marks: list[Mark] = [*lines]
    if values["rings"]:
        marks.append(support_rings(points.xy[model.support_]))
    legend = f"{percent(1 - wrong.mean(), 0)} of the points are right." + " A cross marks a mistake." * bool(
        wrong.any()
    )
    if values["equations"] and machine.norm:
        marks += _equations(model.coef_[0], machine.b, points.view)
        legend = f"‖w‖ = {number(machine.norm)}, so the margin is 2/‖w‖ = {number(machine.width)} wide."
    if values["slack"]:
        marks += slack_lines(points, machine)
        legend = (
            f"‖w‖² = {number(machine.norm**2, 2)}, and the slack adds up to Σ ξ = {number(machine.slacks.sum(), 2)}."
        )
    terms = join(width_working(machine), cost_bars(*cost_terms(machine.norm, machine.margins, machine.C)))
    return Frame(areas, marks, points.xy[wrong], panels=[Panel(terms, name="terms")], legend=legend, notes=model.notes_)


def _equations(w: Floats, b: float, view: Box) -> list[Mark]:
    """The three equations near the upper end of the boundary, and a bar across the margin near its lower end."""
    across, size = w / (w @ w), view.top - view.bottom  # a move of `across` adds 1 to w·x + b
    centre = np.array([view.left + view.right, view.bottom + view.top]) / 2
    middle = centre - (w @ centre + b) * across
    up = np.array([-w[1], w[0]]) / np.hypot(*w) * (1 if w[0] >= 0 else -1)
    ends = middle - 0.42 * size * up + np.outer([-1, 1], across)
    places = {text: middle + 0.38 * size * up + level * across for level, text in _EQUATIONS.items()}
    places["2/‖w‖"] = middle - 0.35 * size * up + across / 2
    labels = [
        Label(x, y, text)
        for text, (x, y) in places.items()
        if view.left < x < view.right and view.bottom < y < view.top
    ]
    return [Lines([ends], palette.ACCENT, width=4), *labels]


TAB = Tab(
    "The margin's equations",
    "figures.constraints",
    "The edges of the margin are the lines w·x + b = ±1. A point that passes its own edge has slack. **Change C**.",
    two_class_board(constraints_frame, _controls, EXAMPLES),
    code=[smo, Machine.width, cost_terms],
)
