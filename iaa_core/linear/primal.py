"""The linear SVM as a quadratic programme.

Divided by C, its cost is ½ vᵀPv + Σ max(0, 1 − Aᵢ·v), where v = (w, b), Aᵢ = yᵢ(xᵢ, 1), and P is 1/C but 0 for b.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.linear.interior import Optimum, Programme, minimise
from iaa_core.linear.machine import ON_MARGIN, Solution

HARD = 1e14
"""A C of this size, on columns of unit spread, stands for any larger one. If it leaves no slack, the solution is
exactly the hard margin's: that is so wherever the gap between the classes is over a millionth of their spread."""

_MANY_ROWS = 800


def solve_linear(problems: Sequence[tuple[Floats, Floats]], C: float) -> list[Solution]:
    """The optimum for each (X, signs)."""
    scaled = [_Scaled(X, signs, C) for X, signs in problems]
    found = _by_screening({i: s for i, s in enumerate(scaled) if len(s.X) > _MANY_ROWS and len(s.P) <= 8})
    rest = {i: Programme(s.A, s.P, np.ones(len(s.X))) for i, s in enumerate(scaled) if i not in found}
    found |= zip(rest, minimise(list(rest.values())), strict=True)
    return [problem.solution(*found[i]) for i, problem in enumerate(scaled)]


def _by_screening(problems: dict[int, _Scaled]) -> dict[int, Optimum]:
    """A short cut for long tables, which returns only the optima that it can prove.

    A rough fit to a tenth of the rows shows which ones are near the margin. Those well outside it cost nothing, and
    those well inside it can be added up into one row. If all of them stay on their sides, the answer is exact.
    """
    pilots = []
    for problem in problems.values():
        by_class = np.argsort(problem.A[-1], kind="stable")
        tenth = by_class[np.linspace(0, len(by_class) - 1, len(by_class) // 10).astype(np.intp)]
        pilots.append(Programme(problem.A[:, tenth], problem.P / 10, np.ones(len(tenth))))
    margins = {i: rough.v @ problems[i].A for i, rough in zip(problems, minimise(pilots, gap=0.01), strict=True)}
    near = {i: np.zeros(len(margins[i]), dtype=bool) for i in problems}
    proved = {}
    for _ in range(3):
        inside, reduced = {}, []
        for i, margin in margins.items():
            near[i][np.argpartition(np.abs(margin - 1), len(margin) // 8)[: len(margin) // 8]] = True
            inside[i] = (margin < 1) & ~near[i]
            reduced.append(problems[i].reduced(near[i], inside[i]))
        for i, (v, near_alpha, gap) in zip(inside, minimise(reduced), strict=True):
            margins[i] = v @ problems[i].A
            strayed = ~near[i] & np.where(inside[i], margins[i] > 0.999, margins[i] < 1.001)
            if not strayed.any():
                alpha = inside[i].astype(float)
                alpha[near[i]] = near_alpha[:-1]
                proved[i] = Optimum(v, alpha, gap)
            if not strayed.any() or strayed.mean() > 0.25:
                del margins[i]
            near[i] |= strayed
    return proved


class _Scaled:
    """One problem with its columns centred and scaled, and P scaled to match, so that the optimum stays put."""

    def __init__(self, X: Floats, signs: Floats, C: float) -> None:
        columns = np.ascontiguousarray(X.T)
        size = np.abs(columns[:, 0])
        columns = columns - columns.mean(axis=1, keepdims=True)
        self.axes = None
        if len(columns) > len(signs):  # w is a mix of the rows, so a wide table needs no more columns than rows
            self.axes, lengths, directions = np.linalg.svd(columns, full_matrices=False)
            columns, size = lengths[:, None] * directions, np.full(len(lengths), lengths[0])
        variance = np.einsum("ji,ji->j", columns, columns) / len(signs)
        varies = variance > (1e-14 * size) ** 2 + 1e-280
        self.asked, self.C = C, min(C, HARD / variance[varies].min() if varies.any() else 1.0)
        self.scale = np.where(varies, np.sqrt(variance + 1 / self.C / len(signs)), np.inf)
        self.A = np.vstack([columns / self.scale[:, None] * signs, signs])
        self.P = np.append(np.where(varies, 1 / self.C / self.scale / self.scale, 1.0), 0.0)
        self.X = X

    def reduced(self, near: Bools, inside: Bools) -> Programme:
        """The rows that are `near`, and then the sum of those `inside`."""
        target = np.append(np.ones(np.count_nonzero(near)), np.count_nonzero(inside) or -1.0)
        return Programme(np.column_stack([self.A.compress(near, axis=1), self.A @ inside]), self.P, target)

    def solution(self, v: Floats, alpha: Floats, gap: float) -> Solution:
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
        return Solution(C * alpha, self.X @ w, math.hypot(*w), w, converged=gap < 1e-6)


def _polish(A: Floats, P: Floats, v: Floats, alpha: Floats) -> tuple[Floats, Floats]:
    """The path only nears the optimum. Once it shows which points are on the margin, linear equations give the rest."""
    margins = v @ A
    on, inside = np.abs(margins - 1) < 1e-4, margins <= 1 - 1e-4
    width, count, unit = len(v), int(on.sum()), P.max() or 1.0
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
