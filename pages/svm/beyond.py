"""Beyond a line: lift the points into a third dimension by hand, or let a kernel do it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Choice, Control, Slider, Switch, Values, steps
from iaa_core.data.generators import GENERATORS, generate
from iaa_core.data.points import Box, Points
from iaa_core.formatting import number, percent
from iaa_core.linear import SVM
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.smo import best_pair, move_pair, smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import regions
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.linear.marks import MARGIN_LEGEND, margin_contours, support_rings, svm_drawing
from iaa_core.views.linear.space import MESH, Landscape, landscape_picture
from iaa_core.views.markup import Html, join, note, stats
from pages.lessons.tab import Focus, Tab
from pages.svm.two_classes import c_slider, chosen_c, trained, two_class_board

_METHODS = {"line": "A line", "lift": "Lift to 3-D, then a plane", "rbf": "RBF kernel", "poly": "Polynomial kernel"}
_EXPLAINED = {
    "line": "Without a lift, the boundary can only be a straight line.",
    "lift": "A point's height is lift × (x² + y²)/10. From above, a flat cut through the bowl is a circle or an arc.",
    "rbf": "K = exp(−γ‖x − z‖²): each support vector adds a hill or a valley. The height is f(x), cut at 0.",
    "poly": "K = (γ x·z + 1)ᵈ lifts to every product of up to d coordinates. The height is f(x), cut at 0.",
}
EXAMPLES = {
    GENERATORS[key]: generate(key, size, 0.15)
    for key, size in (("circles", 120), ("moons", 120), ("xor", 120), ("spirals", 200))
}


def lifted(xy: Floats, view: Box, lift: float) -> Floats:
    """(x, y, lift × (x² + y²)/10), with x and y measured so that the view runs from −5 to 5."""
    flat = 10 * (xy - (view.left, view.bottom)) / (view.right - view.left, view.top - view.bottom) - 5
    return np.column_stack([flat, lift * (flat**2).sum(axis=1) / 10])


def _controls(points: Points, values: Values) -> list[Control]:
    shared = {control.key: control for control in ALGORITHMS["svm"].controls}
    kernels = {"method": ("rbf", "poly")}
    turns, tilts = range(-180, 181, 10), range(0, 91, 5)
    return [
        Choice("method", "Boundary", "lift", _METHODS),
        Slider("lift", "Lift", 1.0, steps(0, 1, 0.02), when={"method": ("lift",)}, play=True),
        replace(shared["gamma"], when={"method": ("rbf",)}),
        replace(shared["degree"], when={"method": ("poly",)}),
        c_slider(1.0, hard=False),
        Switch("standardise", "Standardise", values["data"] not in EXAMPLES, when=kernels),
        Slider("turn", "Turn", -30, turns, names={t: f"{number(t)}°" for t in turns}, play=True, group="3-D view"),
        Slider("tilt", "Tilt", 15, tilts, names={t: f"{t}°" for t in tilts}, group="3-D view"),
    ]


def _draw(points: Points, values: Values, earlier: Points | None) -> Frame:
    method, C = values["method"], chosen_c(values)
    if method == "lift" and values["lift"] == 0:
        method = "line"
    if method in ("line", "lift"):
        frame, landscape, figures = _by_hand(points, C, values["lift"] if method == "lift" else 0.0)
    else:
        gamma = values["gamma"] if method == "rbf" else "scale"
        model = PlainSVM(C, method, gamma, values["degree"], standardise=values["standardise"])
        frame, landscape, figures = _by_kernel(points, model)
    words = note(_outcome(method, separates=frame.wrong is None or not len(frame.wrong)), " ", _EXPLAINED[method])
    content = join(figures, landscape_picture(landscape, values["turn"], values["tilt"]), words)
    return replace(frame, panels=[Panel(content, "The points in 3-D: drag to turn")])


def _outcome(method: str, separates: bool) -> str:
    """How this boundary does on the points on show, and what to try next."""
    if separates:
        return "This boundary separates the classes." + (" Move Lift down to 0 and back." if method == "lift" else "")
    advice = {"line": " Try a lift.", "lift": " Try the RBF kernel."}.get(method, "")
    return f"This boundary leaves points on the wrong side.{advice}"


@cached
def _by_hand(points: Points, C: float, lift: float) -> tuple[Frame, Landscape, Html]:
    view = points.view
    rows = lifted(points.xy, view, lift)
    model = PlainSVM(C).fit(rows, points.labels)
    scores = model.class_scores(lifted(regions.grid(view, 100), view, lift))
    frame = Frame(regions.areas(view, scores, model.classes_), margin_contours(view, scores[:, 1]))
    frame, figures = _finished(frame, points, model, rows)
    cut = [lifted(line, view, lift) for line in regions.contour(view, scores[:, 1], 0.0)]
    ceiling = 1.15 * float(lifted(points.xy, view, 1.0)[:, 2].max()) or 1.0
    surface = lifted(regions.grid(view, MESH), view, lift)
    return (
        frame,
        Landscape(rows, points.labels, surface, cut, model.coef_[0], model.intercept_[0], (0, ceiling)),
        figures,
    )


@cached
def _by_kernel(points: Points, model: SVM) -> tuple[Frame, Landscape, Html]:
    view, model = points.view, trained(model, points)
    areas, marks = svm_drawing(model, view)
    frame, figures = _finished(Frame(areas, marks), points, model, points.xy)
    mesh = regions.grid(view, MESH)
    rows, surface = (
        np.column_stack([lifted(xy, view, 0)[:, :2], model.decision_function(xy)]) for xy in (points.xy, mesh)
    )
    cut = [lifted(line, view, 0) for line in marks[-1].paths]
    span = 1.3 * min(float(rows[:, 2].min()), -1.0), 1.3 * max(float(rows[:, 2].max()), 1.0)
    return frame, Landscape(rows, points.labels, surface, cut, np.array([0.0, 0.0, 1.0]), 0.0, span), figures


def _finished(frame: Frame, points: Points, model: SVM, rows: Floats) -> tuple[Frame, Html]:
    """The frame with its support vectors and mistakes, and their counts."""
    wrong = model.predict(rows) != points.labels
    marks = [*frame.marks, support_rings(points.xy[model.support_])]
    figures = stats(
        ("Training score", percent(1 - wrong.mean())),
        ("Support vectors", f"{len(model.support_):,} of {len(points):,}"),
    )
    return replace(frame, marks=marks, wrong=points.xy[wrong], legend=MARGIN_LEGEND, notes=model.notes_), figures


TAB = Tab(
    "Beyond a line",
    "svm.beyond",
    "Where no line separates two classes, a flat plane may do so once the points are lifted onto a bowl. A kernel "
    "gives the dot products of points lifted to many more dimensions, without lifting them. "
    "**Change Boundary and Data**, and see "
    "which boundary suits which data.",
    two_class_board(_draw, _controls, EXAMPLES),
    code=[Kernel.__call__, smo, best_pair, move_pair, SVM._pair_scores],
    focus=Focus(controls=(".method", ".lift", ".gamma", ".degree", ".C")),
)
