"""The SVM without a kernel: rescale the columns, solve the quadratic programme, and remove the rounding errors."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats, RowWeights
from iaa_core.data.weights import weighted
from iaa_core.linear.fast.interior import MOST_STEPS, Programme, minimise
from iaa_core.linear.fast.screening import screened_optima
from iaa_core.linear.problem import ON_MARGIN, Problem, Solution

HARD = 1e14
"""A C of this size, on columns of unit spread, stands for any larger one. If it leaves no slack, the solution is
exactly the hard margin's: that is so wherever the gap between the classes is over a millionth of their spread."""


def solve_linear(problems: Sequence[Problem], max_work: float | None = None) -> list[Solution]:
    """The optimum of each problem, or as near to it as about `max_work` arithmetic operations get."""
    step = sum(len(X) * (X.shape[1] + 1) ** 2 for X, *_ in problems)
    most_steps = MOST_STEPS if max_work is None else int(min(MOST_STEPS, max_work / max(step, 1)))
    scaled = [_Scaled(*problem) for problem in problems]
    programmes = [problem.programme for problem in scaled]
    found = screened_optima(programmes, most_steps)
    rest = [i for i in range(len(programmes)) if i not in found]
    found |= zip(rest, minimise([programmes[i] for i in rest], most_steps), strict=True)
    return [problem.solution(*found[i]) for i, problem in enumerate(scaled)]


class _Scaled:
    """One problem with its columns centred and scaled. The penalty is scaled to match, so the optimum is the same."""

    def __init__(self, X: Floats, signs: Floats, C: float, row_weights: RowWeights) -> None:
        columns = np.ascontiguousarray(X.T)
        size = np.abs(columns[:, 0])
        columns = columns - columns.mean(axis=1, keepdims=True)
        self.axes, self.weighted = None, row_weights is not None
        if len(columns) > len(signs):  # w is a mix of the rows, so a wide table needs no more columns than rows
            self.axes, lengths, directions = np.linalg.svd(columns, full_matrices=False)
            columns, size = lengths[:, None] * directions, np.full(len(lengths), lengths[0])
        variance = np.einsum("ji,ji->j", columns, columns) / len(signs)
        varies = variance > (1e-14 * size) ** 2 + 1e-280
        self.asked, self.C = C, min(C, HARD / variance[varies].min() if varies.any() else 1.0)
        self.scale = np.where(varies, np.sqrt(variance + 1 / self.C / len(signs)), np.inf)
        penalty = np.where(varies, 1 / self.C / self.scale / self.scale, 1.0)
        # The unknowns are v = (w, b), so Aᵢ·v = yᵢ(w·xᵢ + b). The cost is divided by C, and b has no penalty.
        A, target = np.vstack([signs * (columns / self.scale[:, None]), signs]), np.ones(len(signs))
        self.X = X
        self.programme = Programme(weighted(A, row_weights), np.append(penalty, 0.0), weighted(target, row_weights))

    def solution(self, v: Floats, alpha: Floats, gap: float) -> Solution:
        A, P, weights = self.programme
        if self.weighted:  # back to constraints that read y·f(x) ≥ 1, where each α runs from 0 to its row's weight
            A, alpha = A / weights, alpha * weights
        v, alpha = _polish(A, P, v, alpha, weights)
        margins = v @ A
        has_slack = margins < 1 - ON_MARGIN
        alpha = np.where(has_slack, weights, np.where(margins > 1 + ON_MARGIN, 0.0, alpha))
        # A weight that moves no score, and is only what rounding left of Σ αyx, is zero.
        pull = np.abs(A[:-1])
        noise = (np.abs(v[:-1]) * pull.max(axis=1) < 1e-9) & (np.abs(v * P)[:-1] <= 1e-9 * (pull @ alpha))
        w = np.where(noise, 0.0, v[:-1]) / self.scale
        w = w if self.axes is None else self.axes @ w
        C = self.asked if has_slack.any() and math.isfinite(self.asked) else self.C
        return Solution(C * alpha, self.X @ w, math.hypot(*w), w, converged=gap < 1e-6)


def _polish(A: Floats, P: Floats, v: Floats, alpha: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The path only nears the optimum. Once it shows which points are on the margin, linear equations give the rest."""
    margins = v @ A
    on, inside = np.abs(margins - 1) < 1e-4, margins <= 1 - 1e-4
    width, count, unit = len(v), int(on.sum()), P.max() or 1.0
    if count > width + 50:
        return v, alpha
    exact = np.where(on, alpha, inside * weights)
    system = np.zeros((width + count, width + count))
    system[:width, :width], system[:width, width:], system[width:, :width] = np.diag(P / unit), -A[:, on], A[:, on].T
    change = np.linalg.lstsq(system, np.concatenate([(A @ exact - P * v) / unit, 1 - margins[on]]))[0]
    exact[on] += unit * change[width:]
    polished = v + change[:width]
    moved, noise = polished @ A, 1e-10 * exact.max()
    if np.abs(moved[on] - 1).max(initial=0) >= 1e-10 or ((moved < 1) != inside)[~on].any():
        return v, alpha
    in_bounds = exact.min() >= -noise and (exact <= weights + noise).all()
    if in_bounds and np.abs(A @ exact - P * polished).max() <= 10 * noise:
        return polished, np.where(exact < noise, 0.0, np.minimum(exact, weights))
    # With more points on the margin than it needs, many α fit these equations, and ours may be out of bounds.
    saving = 0.5 * P @ (v**2 - polished**2) + weights @ (np.maximum(1 - margins, 0) - inside * (1 - moved))
    return polished if saving >= 0 else v, alpha
