"""Each regressor on the board: its curve, and a panel that says how it arrives at that curve."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.base import Regressor
from iaa_core.data.phrases import counted
from iaa_core.data.points import Box, Points
from iaa_core.data.schema import Attribute
from iaa_core.formatting import digits
from iaa_core.linear import LinearRegression
from iaa_core.neighbours import RegressionNeighbours
from iaa_core.neural import RegressionNetwork
from iaa_core.terms import Powers
from iaa_core.trees import RegressionForest, RegressionTree
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.wording import NumberWording
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel, Rings
from iaa_core.views.linear.pictures import spread_sample
from iaa_core.views.markup import Html, join, note, paragraph
from iaa_core.views.neural.losses import thinned
from iaa_core.views.neural.wiring import wiring
from iaa_core.views.regression.board import along, curve
from iaa_core.views.regression.polynomial import equation, weight_bars
from iaa_core.views.regression.tree import NumberDiagram
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.regions import box_in_view

R_co = TypeVar("R_co", bound=Regressor, covariant=True)

_TREES_SHOWN = 5
_MOST_DOTS = 150


@dataclass(frozen=True)
class FittedCurve(Generic[R_co]):
    """`model` was fitted to the y of `points`, from their x or else from its `powers`. It gives them `predicted`."""

    points: Points
    model: R_co
    predicted: Floats
    powers: Powers | None = None
    folded: str = ""  # see `Diagram`

    @property
    def curve(self) -> Lines:
        x = along(self.points.view)
        return curve(x, self.model.predict(self.powers.of(x) if self.powers else x[:, None]))


def linear_frame(fitted: FittedCurve[LinearRegression]) -> Frame:
    model, powers = fitted.model, fitted.powers
    assert powers is not None
    weights = weight_bars(model.coef_, fitted.points.view, 160).html() if powers.degree > 1 else ""
    content = join(equation(model, powers), weights, _residual_chart(fitted, 150 if weights else 330))
    return Frame(marks=[fitted.curve], panels=[Panel(content, "The polynomial" if weights else "The line")])


def tree_frame(fitted: FittedCurve[RegressionTree]) -> Frame:
    """Each leaf is one step of the curve, and each node is linked to its stretch of x."""
    model, view = fitted.model, fitted.points.view
    tree, root = model.flat_, root_view(model.flat_)
    assert model.steps_ is not None
    thresholds, means = model.steps_
    steps = curve(np.concatenate([[view.left], thresholds.repeat(2), [view.right]]), means.repeat(2))
    wording = NumberWording(root, [Attribute(fitted.points.axes[0])], (), model.unit_)
    diagram = NumberDiagram(wording, folded=fitted.folded)
    return Frame(
        marks=[steps],
        spots={spot: box_in_view(root, node.path, view) for node, spot in diagram.ids.items()},
        panels=[Panel(diagram.svg(), size_text(tree), zoom=True)],
        legend="Click or tap a leaf to see its step, or a test to hide its branches.",
    )


def forest_frame(fitted: FittedCurve[RegressionForest]) -> Frame:
    x = along(fitted.points.view)
    answers = fitted.model.answers(x[:, None])
    trees = Lines([np.column_stack([x, h]) for h in answers[:_TREES_SHOWN]], palette.colour(1), 1, opacity=0.6)
    about = paragraph("Each tree learns from its own random sample of the points. The forest answers with their mean.")
    return Frame(
        marks=[trees, curve(x, answers.mean(axis=0))],
        panels=[Panel(about + _residual_chart(fitted, 320), f"The mean of {counted(len(answers), 'tree')}")],
        legend=f"Thin lines: the first {_TREES_SHOWN} trees."
        if len(answers) > _TREES_SHOWN
        else "Thin lines: the trees.",
    )


def neighbours_frame(fitted: FittedCurve[RegressionNeighbours]) -> Frame:
    model, points = fitted.model, fitted.points

    def under_pointer(x: float, y: float) -> list[Mark]:
        voters, h = model.voters([x]), float(model.predict([[x]])[0])
        chosen = points.xy[np.concatenate([voters.nearer, voters.tied])]
        band = Box(x - voters.radius, x + voters.radius, *points.view[2:])
        corners = np.array([band[:2] + band[1::-1], np.repeat(band[2:], 2)]).T
        return [
            Lines([corners], palette.ACCENT, 0, fill=0.12),
            Rings(chosen, colour=palette.ACCENT, width=2),
            Label(x, points.view.top, f"mean {digits(h, 4)}"),
        ]

    about = paragraph(f"At each x, the curve is the mean y of the {model.k_} points whose x is closest." if model.k_ > 1
                      else "At each x, the curve has the y of the point whose x is closest.")  # fmt: skip
    return Frame(
        marks=[fitted.curve],
        panels=[Panel(about + _residual_chart(fitted, 320), "The nearest neighbours")],
        legend="To see the neighbours, point at the board, or tap it with the Move tool.",
        on_hover=under_pointer,
    )


def network_frame(fitted: FittedCurve[RegressionNetwork]) -> Frame:
    model, (x, y) = fitted.model, fitted.points.axes
    epochs, errors = thinned(model.sd_ * np.sqrt(2 * model.losses_))
    up = Axis("Training RMSE", (0, float(np.nanmax(errors))))
    chart = Chart([Series(epochs, errors)], Axis("Epoch", whole=True), up, cursor=model.epochs, height=170)
    about = note("Solid lines are positive weights, and dashed lines negative. The network standardises x and y.")
    content = join(wiring(model.layers_, [x], [(0, y)], 180), about, chart.html())
    return Frame(marks=[fitted.curve], panels=[Panel(content, f"After {counted(model.epochs, 'epoch')}")])


def _residual_chart(fitted: FittedCurve[Regressor], height: int) -> Html:
    x, misses = fitted.points.xy[:, 0], fitted.points.xy[:, 1] - fitted.predicted
    shown, view = spread_sample(misses, _MOST_DOTS), fitted.points.view
    reach = max(1.1 * float(np.abs(misses).max()), 1e-3 * (view.top - view.bottom))
    some = f"{len(shown)} of the {len(x):,} training points" if len(shown) < len(x) else ""
    series = [
        Series(view[:2], [0, 0], colour=palette.ACCENT),
        Series(x[shown], misses[shown], some, palette.colour(0), "dots", radius=3),
    ]
    axes = Axis(fitted.points.axes[0], view[:2]), Axis("Residual y − h", (-reach, reach))
    return Chart(series, *axes, height=height).html()


FRAMES: Mapping[type[Regressor], Callable[[FittedCurve[Any]], Frame]] = {
    LinearRegression: linear_frame,
    RegressionTree: tree_frame,
    RegressionForest: forest_frame,
    RegressionNeighbours: neighbours_frame,
    RegressionNetwork: network_frame,
}
