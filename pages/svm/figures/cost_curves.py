"""What one example costs, for y = 1 and for y = 0: in logistic regression, and straightened for the SVM."""

from __future__ import annotations

from typing import Literal

import numpy as np

from iaa_core.controls import Control, Slider, Values, steps
from iaa_core.formatting import number
from iaa_core.linear.losses import hinge_loss, log_loss
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.svm.figures.common import centred

_REACH = 3
_NAMES = {1: ("−ln h(x)", "cost₁(z)"), 0: ("−ln(1 − h(x))", "cost₀(z)")}
CONTROLS: tuple[Control, ...] = (
    Slider("z", "Score z", 2.0, steps(-_REACH, _REACH, 0.25)),
    Slider("straight", "Curves made straight", 2, range(3)),
)


def curves_frame(values: Values) -> Frame:
    return Frame(
        panels=[_panel(1, values["z"], values["straight"] >= 1), _panel(0, values["z"], values["straight"] == 2)]
    )


def _panel(y: int, z: float, straight: bool) -> Panel:
    """The losses take the margin, which is z for y = 1 and −z for y = 0."""
    along, sign = np.linspace(-_REACH, _REACH, 61), 1 if y else -1
    curved_name, straight_name = _NAMES[y]
    curves = [(log_loss, curved_name, palette.CONTRAST), (hinge_loss, straight_name, palette.ACCENT)]
    series = []
    for loss, name, colour in curves[: 1 + straight]:
        cost = loss(np.array([sign * z]))
        style: Literal["dashed", "line"] = "dashed" if straight and loss is log_loss else "line"
        series.append(Series(along, loss(sign * along), f"{name} = {number(cost[0], 2, fixed=True)}", colour, style))
        series.append(Series([z], cost, "", colour, "dots", radius=5))
    drawn = Chart(series, Axis("z = θᵀx"), Axis("cost", (0, _REACH + 1)), cursor=z, width=430, height=245).html()
    return Panel(centred(drawn), f"If y = {y}", "positive" if y else "negative")


TAB = Tab(
    "The cost of one example",
    "figures.cost-curves",
    "An example costs little if its score z is far on the side of its true class y. **Move the score**.",
    Sheet(curves_frame, CONTROLS),
    code=[log_loss, hinge_loss],
)
