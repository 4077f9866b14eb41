"""The SVM without a kernel: rescale the columns, solve the quadratic programme, and remove the rounding errors."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats, RowWeights
from iaa_core.data.weights import weighted
from iaa_core.jobs import Job, finished
from iaa_core.linear.fast.interior import MOST_STEPS, Programme, minimise
from iaa_core.linear.fast.screening import FEW_UNKNOWNS, screened_optima
from iaa_core.linear.problem import ON_MARGIN, Problem, Solution

HARD = 1e14
"""A C of this size, on columns of unit spread, stands for any larger one. If it leaves no slack, the solution is
exactly the hard margin's: that is so wherever the gap between the classes is over a millionth of their spread."""


def solve_linear(problems: Sequence[Problem], max_work: float | None = None) -> list[Solution]:
    """The optimum of each problem, or as near to it as about `max_work` arithmetic operations get."""
    return finished(solve_in_steps(problems, max_work))


def solve_in_steps(problems: Sequence[Problem], max_work: float | None = None) -> Job[list[Solution]]:
    """`solve_linear` as a job. Nothing says how many steps are left, so its share stays at 0."""
    step = sum(len(X) * (X.shape[1] + 1) ** 2 for X, *_ in problems)
    most_steps = MOST_STEPS if max_work is None else int(min(MOST_STEPS, max_work / max(step, 1)))
    scaled = [_Scaled(*problem) for problem in problems]
    programmes = [problem.programme for problem in scaled]
    found = yield from screened_optima(programmes, most_steps)
    rest = [i for i in range(len(programmes)) if i not in found]
    found |= zip(rest, (yield from minimise([programmes[i] for i in rest], most_steps)), strict=True)
    return [problem.solution(*found[i]) for i, problem in enumerate(scaled)]


class _Scaled:
    """One problem with its columns centred and scaled. The penalty is scaled to match, so the optimum is the same."""

    def __init__(self, X: Floats, signs: Floats, C: float, row_weights: RowWeights) -> None:
        A, size = _centred_with_ones(X), np.abs(X[0])
        self.axes, self.weighted = None, row_weights is not None
        if X.shape[1] > len(signs):  # w is a mix of the rows, so a wide table needs no more columns than rows
            self.axes, lengths, directions = np.linalg.svd(A[:-1], full_matrices=False)
            A, size = np.vstack([lengths[:, None] * directions, A[-1]]), np.full(len(lengths), lengths[0])
        variance = np.einsum("ji,ji->j", A[:-1], A[:-1]) / len(signs)
        varies = variance > (1e-14 * size) ** 2 + 1e-280
        self.asked, self.C = C, min(C, HARD / variance[varies].min() if varies.any() else 1.0)
        self.scale = np.where(varies, np.sqrt(variance + 1 / self.C / len(signs)), np.inf)
        penalty = np.where(varies, 1 / self.C / self.scale / self.scale, 1.0)
        # The unknowns are v = (w, b), so Aᵢ·v = yᵢ(w·xᵢ + b). The cost is divided by C, and b has no penalty.
        A *= np.append(1 / self.scale, 1.0)[:, None]
        A *= weighted(signs, row_weights)
        self.X, self.spread = X, np.sqrt(variance) / self.scale
        self.programme = Programme(A, np.append(penalty, 0.0), weighted(np.ones(len(signs)), row_weights))

    def solution(self, v: Floats, alpha: Floats, gap: float) -> Solution:
        """This uses up the programme."""
        A, P, weights = self.programme
        if self.weighted:  # back to constraints that read y·f(x) ≥ 1, where each α runs from 0 to its row's weight
            A, alpha = np.divide(A, weights, out=A), alpha * weights
        v, alpha = _polish(A, P, v, alpha, weights)
        margins = v @ A
        has_slack = margins < 1 - ON_MARGIN
        alpha = np.where(has_slack, weights, np.where(margins > 1 + ON_MARGIN, 0.0, alpha))
        # A weight that moves no score, and is only what rounding left of Σ αyx, is zero.
        w = v[:-1] / self.scale
        for j in np.flatnonzero((np.abs(v[:-1]) * self.spread < 1e-9) & (w != 0)):
            pull = np.abs(A[j])
            if abs(v[j]) * pull.max() < 1e-9 and abs(v[j] * P[j]) <= 1e-9 * (pull @ alpha):
                w[j] = 0.0
        w = w if self.axes is None else self.axes @ w
        C = self.asked if has_slack.any() and math.isfinite(self.asked) else self.C
        return Solution(C * alpha, self.X @ w, math.hypot(*w), w, converged=gap < 1e-6)


def _centred_with_ones(X: Floats) -> Floats:
    """(columns + 1, rows): each column minus its mean, and then ones. NumPy is quickest along the longer pieces."""
    A = np.empty((X.shape[1] + 1, len(X)), order="C" if X.shape[1] < FEW_UNKNOWNS else "F")
    np.subtract(X.T, X[0, :, None], out=A[:-1])  # so that a constant column becomes exactly 0
    A[-1] = 0.0
    A -= A.mean(axis=1, keepdims=True)
    A[-1] = 1.0
    return A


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
