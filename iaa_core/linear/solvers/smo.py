"""Sequential minimal optimisation: improve two α at a time, which is the fewest that can keep Σ αy = 0.

With β = αy, point i would sit on its margin line if b were gᵢ = yᵢ − Σⱼ βⱼ K(xⱼ, xᵢ). At the optimum no β that can
rise has a larger g than one that can fall. Each round takes the worst offenders and works on them alone, so only a
small block of K is ever held. Arrays are (problems, rows): all the pairs of classes advance together.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.weights import weighted
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.problem import Problem, Solution
from iaa_core.linear.solvers.interior import batches

_GOAL, _GOOD_ENOUGH = 1e-6, 1e-3  # how far g may be out of order; LIBSVM stops at the second
_BLOCK = 256


def solve_smo(kernel: Kernel, problems: Sequence[Problem], C: float, max_work: float) -> list[Solution]:
    """The optimum of each problem, or as near to it as `max_work` arithmetic operations get."""
    solutions = {}
    rows_left, work_left = sum(len(problem.signs) for problem in problems), max_work
    for batch in batches([X.T.shape for X, *_ in problems], 20_000):
        n, d = np.max([problems[i][0].shape for i in batch], axis=0)
        X, y = np.zeros((len(batch), n, d)), np.zeros((len(batch), n))  # padding has y = 0, so its β cannot move
        limits = np.zeros_like(y)
        for slot, i in enumerate(batch):
            rows, signs, row_weights = problems[i]
            m, width = rows.shape
            X[slot, :, :width], X[slot, :m, :width], y[slot, :m] = rows[0], rows, signs
            limits[slot, :m] = weighted(C * signs, row_weights)
        count = int(np.count_nonzero(y))
        beta, g, disorder, work = _optimise(kernel, X, y, limits, work_left * count / rows_left)
        rows_left, work_left = rows_left - count, max(work_left - work, 0.0)
        for slot, i in enumerate(batch):
            real = y[slot] != 0
            projections, error = (y[slot] - g[slot])[real], float(disorder[slot])
            norm = max(float(beta[slot, real] @ projections), 0.0) ** 0.5
            tolerance = min(max(error, _GOAL), _GOOD_ENOUGH)
            solutions[i] = Solution(np.abs(beta[slot, real]), projections, norm, None, error <= _GOOD_ENOUGH, tolerance)
    return [solutions[i] for i in range(len(problems))]


def _optimise(
    kernel: Kernel, X: Floats, y: Floats, limits: Floats, max_work: float
) -> tuple[Floats, Floats, Floats, float]:
    """β, g, how far each problem's g is out of order, and the work done. Each β stays between 0 and its limit."""
    count, n, d = X.shape
    low, high = np.minimum(limits, 0), np.maximum(limits, 0)
    beta, g, work = np.zeros_like(y), y.copy(), 0.0
    size = min(n, max(32, int(_BLOCK / count**0.5)))
    shuffle = 1e-9 * np.random.default_rng(0).random(n)  # so that equal offenders are not all taken from one corner
    while True:
        rising, falling = np.where(beta < high, g, -np.inf), np.where(beta > low, g, np.inf)
        disorder = rising.max(axis=1) - falling.min(axis=1)
        active = np.flatnonzero(disorder > _GOAL)
        if len(active) == 0 or work > max_work:
            return beta, g, disorder, work
        rank = np.minimum(_ranks(shuffle - rising[active]), _ranks(shuffle + falling[active]))
        free = (low < beta)[active] & (beta < high)[active]
        block = active[:, None], np.argpartition(np.where(free, rank / 4, rank), size - 1, axis=1)[:, :size]
        moved, steps = _improve(kernel(X[block], X[block]), beta[block], g[block], low[block], high[block])
        work += steps * (30_000 + 12 * moved.size) + len(active) * (60 * n + size * size * (6 + d / 10) + 60_000)
        for slot, chosen, change in zip(active, block[1], moved - beta[block], strict=True):
            g[slot] -= kernel.sums(X[slot], X[slot, chosen[change != 0]], change[change != 0])
            work += np.count_nonzero(change) * n * (4 + d / 10)
        beta[block] = moved


def _ranks(values: Floats) -> Floats:
    ranks = np.empty_like(values)
    np.put_along_axis(ranks, values.argsort(axis=1), np.arange(values.shape[1]), axis=1)
    return np.where(np.isinf(values), np.inf, ranks)


def _improve(K: Floats, beta: Floats, g: Floats, low: Floats, high: Floats) -> tuple[Floats, int]:
    """Steps within one block of each problem, until its disorder has shrunk tenfold. Returns β and their number."""
    each = np.arange(len(K))
    diagonal = K.diagonal(axis1=1, axis2=2)
    curvature = np.maximum(diagonal[:, :, None] + diagonal[:, None] - 2 * K, 1e-12)
    goal = None
    for step in range(4 * K.shape[1]):
        rising = np.where(beta < high, g, -1e100)
        i = rising.argmax(axis=1)
        gain = np.maximum(rising[each, i][:, None] - g, 0) * (beta > low)
        if step % 8 == 0:
            disorder = gain.max(axis=1)
            goal = np.maximum(0.1 * disorder, _GOAL / 2) if goal is None else goal
            if (disorder <= goal).all():
                break
        ideal = gain / curvature[each, i]
        j = (gain * ideal).argmax(axis=1)  # the partner with which the objective rises most
        at_i, at_j = (each, i), (each, j)
        room_i, room_j = high[at_i] - beta[at_i], beta[at_j] - low[at_j]
        move = np.minimum(ideal[at_j], np.minimum(room_i, room_j))
        beta[at_i] = high[at_i] - (room_i - move)  # written so that a bound is met exactly
        beta[at_j] = low[at_j] + (beta[at_j] - low[at_j] - move)
        g -= move[:, None] * (K[at_i] - K[at_j])
    return beta, step + 1
