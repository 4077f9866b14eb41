"""The sigmoid, which turns the score z = θᵀx of a point into a probability."""

from __future__ import annotations

import numpy as np

from iaa_core.controls import Control, Handle, Slider, Switch, Values, steps
from iaa_core.data.points import Points
from iaa_core.formatting import number
from iaa_core.linear import LogisticRegression
from iaa_core.linear.logistic import cost_and_gradient
from iaa_core.probabilities import sigmoid
from iaa_core.views import palette, regions
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Label, Lines, Panel
from iaa_core.views.linear.marks import logistic_areas
from iaa_core.views.markup import Html, bold, chip, formula
from iaa_core.views.neural.worked import products
from pages.lessons.tab import Tab
from pages.svm.figures.common import EXAMPLES, centred
from pages.svm.two_classes import trained, two_class_board

CONTROLS: tuple[Control, ...] = (
    Switch("named", "Name the curve", True),
    Slider("z", "Score z", 2.0, steps(-6, 6, 0.25)),
    Handle("x", "The new point x", [1.5, 3.5]),
)


def sigmoid_frame(points: Points, values: Values, earlier: Points | None) -> Frame:
    view, model = points.view, trained(LogisticRegression(l2=1.0), points)
    x = np.clip(values["x"], (view.left, view.bottom), (view.right, view.top))
    w, b, z = model.coef_[0], float(model.intercept_[0]), model.decision_function([x])
    terms = products((number(theta, 2) for theta in (b, *w)), (number(value, 2) for value in (1, *x)))
    y = int(z[0] > 0)
    predicted = chip(int(points.present[y]), f"y = {y}")
    working = centred(
        formula(f"z = {terms} = ", bold(number(z[0], 2))),
        _curve(float(z[0]), "σ(z)", 420, 210),
        formula("h(x) = σ(z) = ", bold(number(sigmoid(z)[0])), ", so we predict ", predicted),
    )
    line = Lines(regions.straight_line(view, w, b), width=2.5)
    return Frame(
        logistic_areas(model, view),
        [line, Label(x[0], x[1] + 0.08 * (view.top - view.bottom), "x")],
        panels=[
            Panel(_alone(values["z"], values["named"]), name="curve"),
            Panel(working, name="working"),
        ],
    )


def _alone(z: float, named: bool) -> Html:
    reading = f"σ({number(z)}) = " if named else f"The height at z = {number(z)} is "
    height = bold(number(sigmoid(np.array([z]))[0]))
    return centred(_curve(z, "probability σ(z)" if named else "height", 460, 280), formula(reading, height))


def _curve(z: float, name: str, width: int, height: int) -> Html:
    """The sigmoid, with a dot at z."""
    reach = max(6.0, abs(z))
    along = np.union1d([-reach, reach], np.linspace(-6, 6, 61))
    series = [
        Series([-reach, reach], [0.5, 0.5], colour=palette.NEUTRAL, style="dashed"),
        Series(along, sigmoid(along)),
        Series([z], sigmoid(np.array([z])), colour="currentColor", style="dots", radius=5),
    ]
    return Chart(series, Axis("z = θᵀx"), Axis(name, (0, 1)), cursor=z, width=width, height=height).html()


TAB = Tab(
    "The sigmoid",
    "figures.sigmoid",
    "Logistic regression gives a point the score z = θᵀx, and the sigmoid turns z into a probability. **Drag x**.",
    two_class_board(sigmoid_frame, lambda points, values: CONTROLS, {"Overlapping": EXAMPLES["Overlapping"]}),
    code=[sigmoid, cost_and_gradient],
)
