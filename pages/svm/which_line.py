"""Which line? The user's own line, with the best street that it allows, beside the optimum."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Handle, Switch, Values
from iaa_core.data.points import Points
from iaa_core.formatting import number, percent
from iaa_core.linear.machine import Machine, cost_terms, snapped
from iaa_core.linear.smo import best_pair, move_free_points, move_pair, smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import palette, regions
from iaa_core.views.frame import Frame, Lines, Mark, Panel
from iaa_core.views.linear import pictures
from iaa_core.views.linear.marks import street_marks, support_rings
from iaa_core.views.markup import Html, join, paragraph, table
from pages.lessons.tab import Focus, Tab
from pages.live.stage import MINE
from pages.svm.examples import APART, OUTLIER, OVERLAPPING
from pages.svm.two_classes import c_slider, chosen_c, trained, two_class_board, without_model

EXAMPLES = {"Apart": APART, "Overlapping": OVERLAPPING, "One outlier": OUTLIER}


def best_steepness(distances: Floats, C: float) -> float:
    """The t = ‖w‖ that minimises ½t² + C Σ max(0, 1 − t·dᵢ), where dᵢ is negative on the wrong side of the line.

    The slope is t − C Σ dᵢ over the points that still have slack. As t grows they lose it, the farthest first.
    """
    right = np.sort(distances[distances > 0])[::-1]
    if math.isinf(C):
        return 1 / float(right[-1]) if len(right) == len(distances) else math.inf
    level = C * (distances.sum() - np.append(0, right.cumsum()))  # where the slope is zero, for each count lost
    return max(float(np.minimum(level, np.append(1 / right, np.inf)).max()), 0.0)


def own_machine(points: Points, normal: Floats, offset: float, C: float) -> Machine:
    """The line normal·x + offset = 0, with ‖normal‖ = 1, as the cheapest machine that has that boundary.

    A line that breaks a hard margin gets no street and an infinite cost.
    """
    signs = np.where(points.labels == points.present[1], 1.0, -1.0)
    distances = signs * (points.xy @ normal + offset)
    if distances.sum() < 0:  # the classes' sides are the other way round
        normal, offset, distances = -normal, -offset, -distances
    norm = best_steepness(distances, C)
    steepness = norm if 0 < norm < math.inf else 1.0
    margins = snapped(steepness * distances) if norm else np.zeros(len(points))
    rows, w, b = np.arange(len(points)), steepness * normal, steepness * offset
    return Machine(0, 1, C, rows, signs, np.zeros(len(points)), margins, w, b, norm)


def _controls(points: Points, values: Values) -> list[Control]:
    left, right, bottom, top = points.view
    lean = -0.03 if values["data"] == "Apart" else 0.2  # a poor start, but one that separates where it must
    ends = [[left + x * (right - left), bottom + y * (top - bottom)] for x, y in ((0.5 + lean, 0.9), (0.5 - lean, 0.1))]
    start, end = _knobs(values)
    return [
        c_slider(None if values["data"] == "Apart" else 1.0),
        Switch("optimum", "Show the best line", False),
        Handle(start, "Knob 1 of your line", ends[0]),
        Handle(end, "Knob 2 of your line", ends[1]),
    ]


def _knobs(values: Values) -> tuple[str, str]:
    """The user's points may be in other units, so they have a line of their own."""
    return ("my_start", "my_end") if values["data"] == MINE else ("start", "end")


def _draw(points: Points, values: Values, earlier: Points | None) -> Frame:
    view, C = points.view, chosen_c(values)
    start, end = np.clip([values[key] for key in _knobs(values)], (view.left, view.bottom), (view.right, view.top))
    length = math.dist(start, end)
    if length == 0:
        return without_model("Both knobs are on one spot. Drag them apart to make a line.")
    normal = np.array([start[1] - end[1], end[0] - start[0]]) / length
    own = own_machine(points, normal, -float(normal @ start), C)
    model = trained(PlainSVM(C), points)
    best = model.machines_[0]
    assert own.w is not None
    has_street = 0 < own.norm < math.inf
    lines = street_marks(view, own.w, own.b, palette.ACCENT)
    marks: list[Mark] = [*lines, support_rings(points.xy[own.is_support])] if has_street else [lines[-1]]
    if values["optimum"]:
        marks.append(Lines(regions.straight_line(view, model.coef_[0], best.b), width=3, dash="dotted"))
    f = regions.grid(view, 2) @ own.w + own.b
    wrong = own.signs * (points.xy @ own.w + own.b) < 0
    return Frame(
        regions.areas(view, np.column_stack([-f, f]), points.present),
        marks,
        wrong=points.xy[wrong],
        panels=[Panel(_comparison(points, own, best, int(wrong.sum())), "Your line beside the best")],
        legend="Solid: your line, with the street that gives it the lowest cost."
        + (" Dotted: the best line." if values["optimum"] else ""),
        notes=model.notes_,
    )


def _comparison(points: Points, own: Machine, best: Machine, mistakes: int) -> Html:
    terms = [cost_terms(machine.norm, machine.margins, machine.C) for machine in (own, best)]
    rows = [
        ("Width 2/‖w‖", number(own.width), number(best.width)),
        ("Misclassified", mistakes, int((best.margins < 0).sum())),
        ("Margin term ½‖w‖²", *(number(term[0]) for term in terms)),
        ("Error term C Σ ξ", *(number(term[1]) for term in terms)),
        ("Cost", number(own.cost), number(best.cost)),
    ]
    farthest = float(np.abs(best.margins).max()) * best.width / 2 * 1.1 if best.norm else 0.0
    negative, positive = points.present.tolist()
    streets = [
        pictures.street(machine, negative, positive, lane=38, name=name, farthest=farthest)
        for name, machine in (("Yours", own), ("The best", best))
        if 0 < machine.norm < math.inf
    ]
    return join(
        paragraph(_verdict(own, best)),
        table(("", "Yours", "The best"), rows, marked=[len(rows) - 1]),
        *streets,
    )


def _verdict(own: Machine, best: Machine) -> str:
    if math.isinf(own.norm):
        return "Your line does not separate the classes, so it has no street."
    near = 0.04 if math.isinf(own.C) else 0.01  # a hard margin's cost changes much faster as the line moves
    if own.cost <= (1 + near) * best.cost:
        return f"You found it: your cost is within {percent(near, 0)} of the lowest possible."
    if math.isinf(own.C):
        return f"It separates them. Its street is {percent(own.width / best.width, 0)} as wide as the widest."
    return f"Your line costs {number(own.cost / best.cost, 2)} times as much as the best."


TAB = Tab(
    "Which line?",
    "svm.line",
    "The SVM looks for the line with the widest street around it, which leaves the most room for new points. Each "
    "point inside the street or on the wrong side adds to its cost. **Drag the two knobs** and try to match the SVM's "
    "line.",
    two_class_board(_draw, _controls, EXAMPLES),
    code=[cost_terms, Machine.width, smo, best_pair, move_pair, move_free_points],
    focus=Focus(controls=(".optimum", ".C")),
)
