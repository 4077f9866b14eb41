"""The problem that an SVM solves for two classes, whose points have the signs y = +1 and y = −1.

Its answer is a score f(x) = w·x + b. The boundary is f = 0, and the margin runs from f = −1 to f = +1, so it is 2/‖w‖
wide. A point on the wrong side of its class's edge of the margin has slack ξ. We want a wide margin and little slack:

    minimise  ½‖w‖² + C Σ ξᵢ      where  yᵢ(w·xᵢ + b) + ξᵢ ≥ 1  and  ξᵢ ≥ 0

At the optimum w = Σ αᵢyᵢxᵢ, with one α for each point. So the same problem can be put in terms of α alone. This dual
form needs only the dot products of points, and a kernel K may take their place:

    maximise  Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ)      where  0 ≤ αᵢ ≤ C  and  Σ αᵢyᵢ = 0

If the rows have weights, each point has a C of its own, which is C times its weight.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from iaa_core.arrays import Floats, RowWeights

ON_MARGIN = 1e-6
"""A point whose y·f(x) is this close to 1 is on the margin."""


class Problem(NamedTuple):
    """The points of two classes, one in each row of X, and the sign y of each."""

    X: Floats
    signs: Floats
    C: float
    row_weights: RowWeights = None

    @classmethod
    def of(cls, X: Floats, signs: Floats, C: float, row_weights: RowWeights) -> Problem:
        """Only C times a row's weight matters. The solvers judge a problem by its C, so the weights get a mean of 1."""
        if row_weights is None:
            return cls(X, signs, C)
        return cls(X, signs, max(C * float(row_weights.mean()), 1e-100), row_weights / row_weights.mean())


@dataclass(frozen=True)
class Solution:
    """What a solver finds. `projections` is f(x) − b for each point; `w` is None where only a kernel knows it."""

    alpha: Floats
    projections: Floats
    norm: float  # ‖w‖
    w: Floats | None
    converged: bool
    tolerance: float = ON_MARGIN
    weights: Floats | None = None  # each point's weight in a kernel's sum, if an approximation makes it other than αy
