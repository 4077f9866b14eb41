"""Solving the SVM's dual problem by sequential minimal optimisation (SMO).

Write βᵢ = αᵢyᵢ. Then f(x) = Σ βᵢ K(xᵢ, x) + b, the β add up to 0, and each one lies between 0 and Cyᵢ.
The slope of the dual objective along βᵢ is

    gᵢ = yᵢ − Σⱼ βⱼ K(xⱼ, xᵢ)

which is also the b that would put point i exactly on its edge of the margin. The sum of the β must not change, so we
raise a β with a large slope, and lower a β with a small slope by the same amount. When no such pair is left, we are at
the optimum.
"""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.linear.kernels import KernelMatrix

_MOST_FREE = 400  # with more unknowns than this, solving their equations costs more than the pairs that it saves


def smo(K: KernelMatrix, y: Floats, C: Floats, tolerance: float, max_work: float) -> tuple[Floats, Floats, float]:
    """β, the slopes g, and the gap between the slopes that is left. `C` holds each point's largest α."""
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    beta, g = np.zeros(len(y)), y.copy()
    steps = min(20 + len(y) // 3, 200)  # at first, pairs are the cheapest way to find out which points matter
    while True:
        for _ in range(steps):
            i, j = best_pair(K, g, can_rise=beta < high, can_fall=beta > low)
            if g[i] - g[j] <= 0 or K.work > max_work:
                break
            move_pair(K, beta, g, low, high, i, j)
        free = np.flatnonzero((low < beta) & (beta < high))  # 0 < α < C: these points belong on the margin
        if 2 <= len(free) <= _MOST_FREE and K.work <= max_work:
            move_free_points(K, beta, g, low, high, free)
        gap = float(g[beta < high].max() - g[beta > low].min())
        if gap <= tolerance or K.work > max_work:
            return beta, g, gap
        steps = 20 + len(free)


def best_pair(K: KernelMatrix, g: Floats, can_rise: Bools, can_fall: Bools) -> tuple[int, int]:
    """The β to raise, which has the largest slope, and the β to lower, which is the one that gains most with it."""
    i = int(np.where(can_rise, g, -np.inf).argmax())
    gains = np.maximum(g[i] - g, 0) ** 2 / K.squared_distances(i)
    return i, int(np.where(can_fall, gains, -1).argmax())


def move_pair(K: KernelMatrix, beta: Floats, g: Floats, low: Floats, high: Floats, i: int, j: int) -> None:
    """Raise βᵢ and lower βⱼ until their slopes are equal, or until one of them meets its bound."""
    change = K[i] - K[j]  # what a step of 1 adds to each point's score
    room_i, room_j = high[i] - beta[i], beta[j] - low[j]
    step = min((g[i] - g[j]) / max(change[i] - change[j], K.rounding), room_i, room_j)
    beta[i] = beta[i] + step if step < room_i else high[i]
    beta[j] = beta[j] - step if step < room_j else low[j]
    g -= step * change


def move_free_points(K: KernelMatrix, beta: Floats, g: Floats, low: Floats, high: Floats, free: Ints) -> None:
    """Put all the free points on the margin at once, as one does by hand. Pairs alone need many small steps for this.

    If a β meets its bound on the way, it stays there, and the others go on.
    """
    start, among, slopes = beta[free], np.array([K[i][free] for i in free]), g[free]
    moving = np.arange(len(free))
    while len(moving) >= 2:
        rows = free[moving]
        change = K.levelling(among[moving][:, moving], slopes[moving])
        bounds = np.where(change > 0, high[rows], low[rows])
        room = bounds - beta[rows]
        shares = np.divide(room, change, out=np.ones(len(rows)), where=np.abs(change) > np.abs(room))
        first = shares.argmin()  # the first β to meet its bound, after this share of the change
        change *= min(shares[first], 1)
        beta[rows] = np.clip(beta[rows] + change, low[rows], high[rows])
        slopes -= change @ among[moving]
        if shares[first] >= 1:
            break
        beta[rows[first]], moving = bounds[first], moving[moving != moving[first]]
    for i, moved in zip(free, beta[free] - start, strict=True):
        g -= moved * K[i]
