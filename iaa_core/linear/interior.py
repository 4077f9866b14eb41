"""The linear SVM by Mehrotra's interior-point method, which takes a dozen or two steps whatever C and the units are.

Divided by C, the problem is: minimise ½ vᵀPv + Σ ξᵢ with Aᵢ·v + ξᵢ − sᵢ = 1 and ξ, s ≥ 0, where v = (w, b) and
Aᵢ = yᵢ(xᵢ, 1). At the optimum Pv = Σ αᵢAᵢ, and αᵢsᵢ = (1 − αᵢ)ξᵢ = 0. Each step is Newton's on these equations,
with the zero replaced by a μ that shrinks.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.linear.machine import ON_MARGIN, Solution

MOST_STEPS = 120
HARD = 1e14
"""A C of this size, on columns of unit spread, stands for any larger one. If it leaves no slack, the solution is
exactly the hard margin's: that is so wherever the gap between the classes is over a millionth of their spread."""

_GAP = 1e-11  # how far the cost may be above the optimum, as a share of it
_BATCH = 20_000  # rows solved together: enough to hide NumPy's overhead, few enough to stay in the processor's cache


def solve_linear(problems: Sequence[tuple[Floats, Floats]], C: float, hard: float = HARD) -> list[Solution]:
    """The optimum for each (X, signs)."""
    scaled = [_Scaled(X, signs, C, hard) for X, signs in problems]
    solutions: dict[int, Solution] = {}
    for batch in batches([problem.A.shape for problem in scaled], _BATCH):
        width, n = np.max([scaled[i].A.shape for i in batch], axis=0)
        # Padding asks nothing: its rows read 0 ≥ −1, and its weights touch no row.
        A, P, target = np.zeros((len(batch), width, n)), np.ones((len(batch), width)), np.full((len(batch), n), -1.0)
        for slot, i in enumerate(batch):
            d, m = scaled[i].A.shape
            A[slot, :d, :m], P[slot, :d], target[slot, :m] = scaled[i].A, scaled[i].P, 1.0
        for i, v, alpha, gap in zip(batch, *_follow_path(A, P, target), strict=True):
            d, m = scaled[i].A.shape
            solutions[i] = scaled[i].solution(v[:d], alpha[:m], converged=bool(gap < 1e-6))
    return [solutions[i] for i in range(len(problems))]


def batches(shapes: Sequence[tuple[int, ...]], most_rows: int) -> Iterator[list[int]]:
    """The positions of (columns, rows) shapes, in groups that are cheap to pad to their largest."""
    batch: list[int] = []
    for i in sorted(range(len(shapes)), key=lambda i: -shapes[i][1]):
        if batch:
            columns, rows = shapes[batch[0]]
            if (len(batch) + 1) * max(rows, columns) * max(1, columns / 50) > most_rows or rows > 2 * shapes[i][1] + 50:
                yield batch
                batch = []
        batch.append(i)
    if batch:
        yield batch


class _Scaled:
    """One problem with its columns centred and scaled, and P scaled to match, so that the optimum stays put."""

    def __init__(self, X: Floats, signs: Floats, C: float, hard: float) -> None:
        columns = np.ascontiguousarray(X.T)
        size = np.abs(columns[:, 0])
        columns = columns - columns.mean(axis=1, keepdims=True)
        self.axes = None
        if len(columns) > len(signs):  # w is a mix of the rows, so a wide table needs no more columns than rows
            self.axes, lengths, directions = np.linalg.svd(columns, full_matrices=False)
            columns, size = lengths[:, None] * directions, np.full(len(lengths), lengths[0])
        variance = np.einsum("ji,ji->j", columns, columns) / len(signs)
        varies = variance > (1e-14 * size) ** 2 + 1e-280
        self.asked, self.C = C, min(C, hard / variance[varies].min() if varies.any() else 1.0)
        self.scale = np.where(varies, np.sqrt(variance + 1 / self.C / len(signs)), np.inf)
        self.A = np.vstack([columns / self.scale[:, None] * signs, signs])
        self.P = np.append(np.where(varies, 1 / self.C / self.scale / self.scale, 1.0), 0.0)
        self.X = X

    def solution(self, v: Floats, alpha: Floats, converged: bool) -> Solution:
        v, alpha = _polish(self.A, self.P, v, alpha)
        margins = v @ self.A
        has_slack = margins < 1 - ON_MARGIN
        alpha = np.where(has_slack, 1.0, np.where(margins > 1 + ON_MARGIN, 0.0, alpha))
        # A weight that moves no score, and is only what rounding left of Σ αyx, is zero.
        pull = np.abs(self.A[:-1])
        noise = (np.abs(v[:-1]) * pull.max(axis=1) < 1e-9) & (np.abs(v * self.P)[:-1] <= 1e-9 * (pull @ alpha))
        w = np.where(noise, 0.0, v[:-1]) / self.scale
        w = w if self.axes is None else self.axes @ w
        C = self.asked if has_slack.any() and math.isfinite(self.asked) else self.C
        return Solution(C * alpha, self.X @ w, math.hypot(*w), w, converged)


def _follow_path(A: Floats, P: Floats, target: Floats) -> tuple[Floats, Floats, Floats]:
    """Several problems at once: A is (problems, d + 1, n). Returns each one's v, α and relative gap."""
    count, width, n = A.shape
    v = np.zeros((count, width))
    primal = np.stack([2 - target, np.full((count, n), 2.0)])  # s and ξ
    dual = np.full((2, count, n), 0.5)  # α and 1 − α
    found = np.zeros((count, width)), np.zeros((count, n)), np.zeros(count)
    active, diagonal = np.arange(count), np.arange(width)
    gap, wary = np.full(count, np.inf), np.zeros(count, dtype=bool)
    for step in range(MOST_STEPS + 1):
        gap, before = np.vecdot(primal, dual).sum(axis=0), gap
        wary |= (gap > before) & (step > 10)  # bold steps can go round in circles; plain, short ones do not
        relative = gap / (0.5 * (P * v * v).sum(axis=1) + primal[1].sum(axis=1) + 1e-60)
        done = (relative < _GAP) | (step == MOST_STEPS)
        if done.any():
            for result, value in zip(found, (v, dual[0], relative), strict=True):
                result[active[done]] = value[done]
            if done.all():
                break
            active, A, P, target, v, gap, wary = (array[~done] for array in (active, A, P, target, v, gap, wary))
            primal, dual = primal[:, ~done], dual[:, ~done]
        inverse = 1 / dual
        ratio = primal * inverse
        D = 1 / (ratio[0] + ratio[1])
        weighted = A * D[:, None]
        H = weighted @ A.mT
        H[:, diagonal, diagonal] = H[:, diagonal, diagonal] * (1 + 1e-15 * width) + P
        system = A, weighted, H, D, ratio, target - np.vecmat(v, A), np.matvec(A, dual[0]) - P * v

        # Predict with μ = 0; the further that gets, the smaller the μ that the corrected step aims for.
        _, d_primal, d_dual = _direction(*system, None)
        d_primal -= primal
        length = _longest(primal, d_primal, inverse, d_dual)
        second_order = d_primal * d_dual
        left = np.maximum(1 - length + length**2 * second_order.sum(axis=(0, 2)) / gap, 0.0)
        mu = left**3 * gap / (2 * n)
        if wary.any():
            mu[wary], second_order[:, wary] = 0.2 * gap[wary] / (2 * n), 0.0
        d_v, d_primal, d_dual = _direction(*system, (mu[:, None] - second_order) * inverse)
        d_primal -= primal
        length = (np.where(wary, 0.9, 0.995) * _longest(primal, d_primal, inverse, d_dual))[:, None]
        v = v + length * d_v
        primal += length * d_primal
        dual += length * d_dual
    return found


def _direction(
    A: Floats, weighted: Floats, H: Floats, D: Floats, ratio: Floats, short: Floats, pull: Floats, aim: Floats | None
) -> tuple[Floats, Floats, Floats]:
    """Newton's step: the change in v, the new (s, ξ) and the change in (α, 1 − α). `aim` is μ over (α, 1 − α).

    Eliminating everything else leaves (P + AᵀDA) Δv = …, which has only d + 1 unknowns however many rows there are.
    """
    wanted = short if aim is None else short + aim[0] - aim[1]
    d_v = np.linalg.solve(H, (pull + np.matvec(weighted, wanted))[..., None])[..., 0]
    d_dual = np.empty_like(ratio)
    np.multiply(D, wanted - np.vecmat(d_v, A), out=d_dual[0])
    np.negative(d_dual[0], out=d_dual[1])
    change = ratio * d_dual
    return d_v, -change if aim is None else aim - change, d_dual


def _longest(primal: Floats, d_primal: Floats, inverse_dual: Floats, d_dual: Floats) -> Floats:
    """The share of a step, up to all of it, that leaves every variable positive."""
    steepest = np.minimum((d_primal / primal).min(axis=(0, 2)), (d_dual * inverse_dual).min(axis=(0, 2)))
    return np.asarray(1 / np.maximum(-steepest, 1.0))


def _polish(A: Floats, P: Floats, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """The path only nears the optimum. Once it shows which points are on the margin, linear equations give the rest."""
    margins = v @ A
    on, inside = np.abs(margins - 1) < 1e-4, margins <= 1 - 1e-4
    width, count, unit = len(v), int(on.sum()), P.max()
    if count > width + 50:
        return v, alpha
    exact = np.where(on, alpha, inside)
    system = np.zeros((width + count, width + count))
    system[:width, :width], system[:width, width:], system[width:, :width] = np.diag(P / unit), -A[:, on], A[:, on].T
    change = np.linalg.lstsq(system, np.concatenate([(A @ exact - P * v) / unit, 1 - margins[on]]))[0]
    exact[on] += unit * change[width:]
    polished = v + change[:width]
    moved, noise = polished @ A, 1e-10 * exact.max()
    optimal = (
        np.abs(moved[on] - 1).max(initial=0) < 1e-10
        and np.abs(moved - margins).max() < 1e-3
        and ((moved < 1) == inside)[~on].all()
        and -noise <= exact.min() <= exact.max() <= 1 + noise
        and np.abs(A @ exact - P * polished).max() <= 10 * noise
    )
    return (polished, np.where(exact < noise, 0.0, np.minimum(exact, 1.0))) if optimal else (v, alpha)
