"""A hypothesis with three parameters, set by hand or learnt from the examples."""

from __future__ import annotations

import numpy as np

from iaa_core.controls import Choice, Control, Slider, Values, steps
from iaa_core.data.points import Box, Points
from iaa_core.formatting import number
from iaa_core.linear import LogisticRegression
from iaa_core.views import regions
from iaa_core.views.frame import Frame, Lines, Panel
from iaa_core.views.markup import Html, bold, chip, formula, join, stats, styled
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.workspace.scene import Scene

_BY_HAND = {"chosen": ("hand",)}
CONTROLS: tuple[Control, ...] = (
    Slider("theta0", "θ₀", -6, steps(-20, 0, 0.5), when=_BY_HAND),
    Slider("theta1", "θ₁", 1, steps(0, 4, 0.1), when=_BY_HAND),
    Slider("theta2", "θ₂", 0, steps(-4, 4, 0.2), when=_BY_HAND),
    Choice("chosen", "θ is", "hand", {"hand": "Set by hand", "learnt": "Learnt"}),
)


def hypothesis_frame(points: Points, values: Values) -> Frame:
    if values["chosen"] == "learnt":
        model = LogisticRegression().fit(points.xy, points.labels)
        theta = np.concatenate([model.intercept_, model.coef_[0]]).round(2)  # so that it is the line on show
    else:
        theta = np.array([values[f"theta{j}"] for j in range(3)], dtype=float)
    wrong = (theta[0] + points.xy @ theta[1:] > 0) != points.labels
    scores = theta[0] + regions.grid(points.view, 2) @ theta[1:]
    terms = [
        Html(" {} <b>{}</b> <var>x</var><sub>{}</sub>").format("−" if theta[j] < 0 else "+", number(abs(theta[j])), j)
        for j in (1, 2)
    ]
    rule = join(
        formula(Html("<var>h</var>(<var>x</var>) = "), chip(1, points.classes[1]), " if"),
        formula(bold(number(theta[0])), *terms, " > 0,"),
        formula("and ", chip(0, points.classes[0]), " otherwise."),
        stats(("Mistakes (✕)", f"{wrong.sum()} of {len(points)}")),
    )
    return Frame(
        regions.areas(points.view, np.column_stack([np.zeros_like(scores), scores]), np.arange(2)),
        [Lines(regions.straight_line(points.view, theta[1:], theta[0]), width=2.5)],
        points.xy[wrong],
        panels=[Panel(styled("iaa-evaluation-hypothesis", rule), name="rule")],
    )


def _view(scene: Scene) -> Board:
    iris = Scene({"source": "iris", "x": "petal length (cm)", "y": "petal width (cm)"}).points
    xy, labels = iris.xy[iris.labels > 0], iris.labels[iris.labels > 0] - 1
    points = Points(xy, labels, iris.classes[1:], (f"x₁: {iris.axes[0]}", f"x₂: {iris.axes[1]}"), Box.around(xy))
    return Board(hypothesis_frame, CONTROLS, {"Iris": points}, mine=False, editable=False)


TAB = Tab(
    "A hypothesis and its parameters",
    "figures.hypothesis",
    "The hypothesis h is a line, and its parameters θ say which line. **Set θ by hand**, or let it be learnt.",
    _view,
    code=[LogisticRegression._fit_steps],
)
