"""One trained SVM for two classes: its margin, and where each point stands to it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.data.weights import weighted
from iaa_core.linear.losses import hinge_loss
from iaa_core.linear.problem import ON_MARGIN, Solution


class Place(IntEnum):
    """Where a point stands. All but the first are support vectors."""

    OUTSIDE = 0  # y·f(x) > 1 and α = 0
    ON = 1  # y·f(x) = 1 and 0 ≤ α ≤ C
    INSIDE = 2  # 0 ≤ y·f(x) < 1 and α = C
    ACROSS = 3  # y·f(x) < 0 and α = C: misclassified


class Pair(NamedTuple):
    """Two classes, by their positions in `classes_`. `rows` are their training rows, and `signs` each row's y = ±1."""

    negative: int
    positive: int
    rows: Ints
    signs: Floats
    row_weights: RowWeights = None


@dataclass(frozen=True)
class Machine:
    """f(x) = w·x + b = Σ αᵢyᵢ K(xᵢ, x) + b, between the classes at the positions `negative` and `positive`.

    `rows` says which training rows it saw. `signs` (y = ±1), `alpha` and `margins` (y·f(x)) follow that order.
    """

    negative: int
    positive: int
    C: float
    rows: Ints
    signs: Floats
    alpha: Floats
    margins: Floats
    w: Floats | None
    b: float
    norm: float  # ‖w‖
    row_weights: RowWeights = None

    @classmethod
    def of(cls, pair: Pair, C: float, found: Solution) -> Machine:
        """From the solver's w and α: the intercept b, and then y·f(x) for every point."""
        negative, positive, rows, signs, row_weights = pair
        b = best_intercept(found.projections, signs, row_weights)
        rounding = 1e-14 * abs(b)  # far from the origin, w·x and b are huge and nearly cancel
        margins = snapped(signs * (found.projections + b), min(found.tolerance + rounding, 0.01))
        return cls(negative, positive, C, rows, signs, found.alpha, margins, found.w, b, found.norm, row_weights)

    @property
    def width(self) -> float:
        """The distance between the two margin lines, 2/‖w‖."""
        return 2 / self.norm if self.norm else math.inf

    @property
    def slacks(self) -> Floats:
        """ξ: how far each point falls short of its margin line, in half-widths."""
        return hinge_loss(self.margins)

    @property
    def places(self) -> Ints:
        """Each point's `Place`, from its y·f(x): above 1, exactly 1, from 0 up to 1, or below 0."""
        return (self.margins <= 1).astype(np.intp) + (self.margins < 1) + (self.margins < 0)

    @property
    def is_support(self) -> Bools:
        """The support vectors are the points that are not outside the margin. Only they can have α above 0."""
        return (self.margins <= 1) | (self.alpha > 0)

    @property
    def cost(self) -> float:
        return sum(cost_terms(self.norm, self.margins, self.C, self.row_weights))


def cost_terms(norm: float, margins: Floats, C: float, row_weights: RowWeights = None) -> tuple[float, float]:
    """The margin term ½‖w‖² and the error term C Σ ξ, of any line."""
    slack = float(weighted(hinge_loss(margins), row_weights).sum())
    return 0.5 * norm * norm, C * slack if slack else 0.0


def best_intercept(projections: Floats, signs: Floats, row_weights: RowWeights = None) -> float:
    """The b with the least hinge loss. Where a range of them is equally good, its middle, as in LIBSVM.

    Point i meets its margin line at b = yᵢ − w·xᵢ. The loss starts with a slope of minus the number of positive
    points, and each meeting adds one to it, so it is level after that many meetings.
    """
    reach = min(1.0, 2 * float(np.ptp(projections))) or 1.0  # keeps the order where 1 − w·x would round to 1
    turning = _level_between(reach * signs - projections, signs > 0, row_weights)
    return float(signs[turning].sum() - projections[turning].sum()) / 2


def _level_between(meetings: Floats, positive: Bools, row_weights: RowWeights) -> Ints:
    """The two points between whose meetings the loss is level. With weights it may turn at once, at a single point."""
    if row_weights is None:
        count = int(positive.sum())
        return np.argpartition(meetings, [count - 1, count])[count - 1 : count + 1]
    order = meetings.argsort()
    slopes = (row_weights[order].cumsum() - row_weights[positive].sum()) / row_weights.sum()  # after each meeting
    turning: Ints = order.take(slopes.searchsorted([-1e-13, 1e-13]), mode="clip")
    return turning


def snapped(margins: Floats, tolerance: float = ON_MARGIN) -> Floats:
    """Margins, with those that are 1 or 0 but for rounding made exactly so."""
    zero = np.abs(margins) < 1e-10 * min(1.0, np.abs(margins).max())
    return np.where(np.abs(margins - 1) <= tolerance, 1.0, np.where(zero, 0.0, margins))
