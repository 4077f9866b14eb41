"""Fit a line by hand: the squares of the errors, the visitor's cost beside the lowest, and the normal equation."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Handle, Switch, Values
from iaa_core.data.points import Box, Points
from iaa_core.formatting import digits, percent
from iaa_core.linear import LinearRegression
from iaa_core.linear.descent import cost
from iaa_core.linear.least_squares import least_squares
from iaa_core.views import palette
from iaa_core.views.frame import Frame, Lines, Panel
from iaa_core.views.linear.pictures import spread_sample
from iaa_core.views.markup import bold, formula, join, note, paragraph, table
from iaa_core.views.neural.worked import bracketed
from iaa_core.views.regression.board import straight
from pages.lessons.tab import Focus, Tab
from pages.regression.board import CurveBoard

_MOST_SQUARES = 150
_NEAR = 0.02


def _controls(points: Points, stored: Values) -> list[Control]:
    left, right, bottom, top = points.view
    start, end = ([left + x * (right - left), bottom + y * (top - bottom)] for x, y in ((0.1, 0.46), (0.9, 0.54)))
    return [
        Switch("squares", "Show the squares", True),
        Switch("optimum", "Show the best line", False),
        Handle("start", "Knob 1 of your line", start),
        Handle("end", "Knob 2 of your line", end),
    ]


def _draw(points: Points, values: Values) -> Frame:
    (x0, y0), (x1, y1), view = values["start"], values["end"], points.view
    if abs(x1 - x0) < 1e-4 * (view.right - view.left):
        return Frame(hint="A vertical line predicts nothing. Drag one knob to the left or to the right.")
    slope = (y1 - y0) / (x1 - x0)
    own, model = np.array([y0 - slope * x0, slope]), LinearRegression().fit(points.xy[:, :1], points.xy[:, 1])
    best = np.array([model.intercept_, model.coef_[0]])
    X, y = np.array([np.ones(len(points)), points.xy[:, 0]]).T, points.xy[:, 1].copy()
    shown = spread_sample(X @ own - y, _MOST_SQUARES)
    marks, legend = [straight(view, own, palette.ACCENT)], "Solid: your line."
    if values["squares"]:
        marks.insert(0, _squares(points.xy[shown], own, view))
        legend += " The side of each square is one point's error."
        legend += f" {len(shown)} of the {len(y):,} squares are drawn." * (len(shown) < len(y))
    if values["optimum"]:
        marks.append(straight(view, best, None, 2.5, dashed=True))
        legend += " Dashed: the best line."
    return Frame(marks=marks, panels=[_costs(X, y, own, best), _normal_equation(X, y, own, best)], legend=legend)


def _squares(xy: Floats, theta: Floats, view: Box) -> Lines:
    """The board is square, so equal shares of its width and height look equal. Each square lies clear of the line."""
    x, y = xy.T
    h = theta[0] + theta[1] * x
    beside = x + np.copysign(1, theta[1]) * (h - y) * (view.right - view.left) / (view.top - view.bottom)
    corners = np.array([[x, y], [x, h], [beside, h], [beside, y]]).transpose(2, 0, 1)
    return Lines(corners, palette.CONTRAST, 1, opacity=0.7 if len(x) <= 30 else 0.4, fill=0.14)


def _costs(X: Floats, y: Floats, own: Floats, best: Floats) -> Panel:
    yours, lowest = (cost(theta, X, y) for theta in (own, best))
    lowest *= lowest > 1e-28 * float(y @ y) / len(y)  # what is left of a perfect fit is rounding
    if yours <= (1 + _NEAR) * lowest:
        verdict = f"You found it: your cost is within {percent(_NEAR, 0)} of the lowest possible."
    elif lowest == 0:
        verdict = "The points lie on one line, so the lowest cost is 0."
    else:
        verdict = f"Your line costs {digits(yours / lowest, 3)} times as much as the best."
    rows = [
        ("θ₀, the height at x = 0", digits(own[0]), digits(best[0])),
        ("θ₁, the slope", digits(own[1]), digits(best[1])),
        ("Sum of squares Σ(h − y)²", digits(2 * len(y) * yours), digits(2 * len(y) * lowest)),
        ("Cost J = Σ(h − y)² / 2m", digits(yours), digits(lowest)),
    ]
    content = join(paragraph(verdict), table(("h = θ₀ + θ₁x", "Yours", "The best"), rows, marked=[3]))
    return Panel(content, "Your line beside the best", "costs")


def _normal_equation(X: Floats, y: Floats, own: Floats, best: Floats) -> Panel:
    gram, moments, rows = X.T @ X, y @ X, []
    for symbols, (first, second), wanted, yours in zip(
        ("m·θ₀ + Σx·θ₁ = Σy", "Σx·θ₀ + Σx²·θ₁ = Σxy"), gram, moments, gram @ own, strict=True
    ):
        numbers = f"{digits(first)}·θ₀ + {bracketed(digits(second))}·θ₁ = {digits(wanted)}"
        rows.append((join(bold(symbols), formula(numbers)), digits(yours)))
    content = join(
        note(f"At the lowest cost, the gradient of J is 0. That gives two equations, with m\u00a0=\u00a0{len(y):,}."),
        table(("Equation", "Left side with your θ"), rows),
        formula("Their solution is ", bold(f"θ₀ = {digits(best[0])}"), " and ", bold(f"θ₁ = {digits(best[1])}"), "."),
    )
    return Panel(content, "The normal equation, XᵀXθ = Xᵀy", "equation")


TAB = Tab(
    "Fit a line by hand",
    "regression.line",
    "**Least squares** chooses the line whose errors have the smallest sum of squares. **Drag the two knobs**, and "
    "make the squares as small as you can.",
    CurveBoard(_draw, _controls, example=lambda stored: "line", tool="move"),
    code=[cost, LinearRegression._fit, least_squares],
    focus=Focus(controls=(".optimum", ".squares")),
)
