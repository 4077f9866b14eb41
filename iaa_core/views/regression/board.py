"""What every board of a regressor has: its curve, its residuals and its scores."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.evaluation.metrics import Errors
from iaa_core.formatting import digits, number
from iaa_core.views import palette
from iaa_core.views.frame import Lines, Panel
from iaa_core.views.markup import Html, join, note, styled, table
from iaa_core.views.regions import straight_line

HELD_OUT = "Held out"
_POSITIONS = 601


def along(view: Box) -> Floats:
    """Values of x from one edge of the view to the other."""
    return np.linspace(view.left, view.right, _POSITIONS)


def curve(x: Floats, h: Floats, colour: str | None = palette.ACCENT, width: float = 3, dashed: bool = False) -> Lines:
    return Lines([np.column_stack([x, h])], colour, width, "dashed" if dashed else "solid")


def straight(view: Box, theta: Floats, colour: str | None, width: float = 3, dashed: bool = False) -> Lines:
    """The part of the line θ₀ + θ₁x that is in view, however steep it is."""
    return Lines(
        straight_line(view, np.array([theta[1], -1.0]), theta[0]), colour, width, "dashed" if dashed else "solid"
    )


def residuals(xy: Floats, predicted: Floats, colour: str = palette.NEUTRAL) -> Lines:
    """A vertical line from each point to its prediction. They are fainter the more there are."""
    ends = xy[:, None].repeat(2, axis=1)
    ends[:, 1, 1] = predicted
    return Lines(ends, colour, 1.5 if len(xy) <= 200 else 1, opacity=min(max(300 / (len(xy) + 1), 0.2), 0.9))


def beyond(x: Floats, view: Box) -> Lines:
    """Shading on both sides of the points, where a model has to extrapolate."""
    sides = (view.left, x.min()), (x.max(), view.right)
    boxes = [[(a, view.bottom), (b, view.bottom), (b, view.top), (a, view.top)] for a, b in sides]
    return Lines(np.array(boxes), palette.NEUTRAL, 0, fill=0.1)


def line_text(theta: Sequence[float] | Floats, x: str = "x", text: Callable[[float], str] = digits) -> str:
    return f"{text(theta[0])} {'−' if theta[1] < 0 else '+'} {text(abs(theta[1]))}·{x}"


def scores_panel(rows: Mapping[str, Errors | str], remark: str = "") -> Panel:
    """RMSE and R² for each named set of points. A text stands in for both."""
    cells: list[list[object]] = []
    for name, errors in rows.items():
        rmse, r2 = (errors, errors) if isinstance(errors, str) else (digits(errors.rmse, 4), _r2_text(errors.r2))
        cells.append(
            [name, rmse, Html('<span data-testid="test-score">{}</span>').format(r2) if name == HELD_OUT else r2]
        )
    content = styled("iaa-regression-scores", table(["", "RMSE", "R²"], cells))
    return Panel(join(content, note(remark) if remark else ""), name="scores")


def _r2_text(r2: float) -> str:
    return digits(r2, 3) if r2 <= -100 else number(r2, 3, fixed=True)
