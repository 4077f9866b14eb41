"""A kernel's problem as a linear one.

In a few dimensions a smooth kernel's matrix is GGᵀ for a narrow G. The rows of G are then the lifted points, and the
linear solver takes them, however large C is.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.problem import Problem, Solution
from iaa_core.linear.solvers.primal import solve_linear

_WIDEST = 600  # columns of one G, so that memory grows only in proportion to the rows
_WORK_OF_A_CELL = 8 / 3  # for each of rows × columns²
_WORK_OF_A_COLUMN = 4e8 / 3_000  # whatever its length


def solve_lifted(kernel: Kernel, problems: Sequence[Problem], C: float, work: float, exactly: bool) -> list[Solution]:
    """The optimum of each problem, if about `work` arithmetic operations allow a G that is wide enough.

    Otherwise, the best f that the first columns of G can give or, with `exactly`, no solutions at all.
    """
    if not problems:
        return []
    rows = sum(len(problem.signs) for problem in problems)
    columns = work / _WORK_OF_A_COLUMN
    if kernel.name == "poly":  # a polynomial's G is soon complete, so it is worth going on
        columns = max(2 * columns, 6_000)
    widest = max(1, int(min((work / _WORK_OF_A_CELL / rows) ** 0.5, columns / len(problems), _WIDEST) + 1e-9))
    lifts = []
    for X, *_ in problems:
        lifts.append(lift(kernel, X, widest))
        if exactly and not lifts[-1][2]:
            return []
    linear = solve_linear([problem._replace(X=G) for (G, _, _), problem in zip(lifts, problems, strict=True)], C)
    solutions = []
    for (X, signs, _), (G, pivots, exact), found in zip(problems, lifts, linear, strict=True):
        assert found.w is not None
        some = slice(None, None, 1 + len(X) // 20)  # enough rows to see whether rounding has spoilt Σ αyK
        if exact and np.abs(kernel.sums(X[some], X, found.alpha * signs) - found.projections[some]).max() < 1e-4:
            solutions.append(replace(found, w=None))
        else:  # G = K(X, pivots) G[pivots]⁻ᵀ, so Gw is a sum over the pivots alone
            weights = np.zeros(len(X))
            weights[pivots] = np.linalg.solve(np.tril(G[pivots]).T, found.w)
            solutions.append(replace(found, w=None, weights=weights, converged=found.converged and exact))
    return solutions


def lift(kernel: Kernel, X: Floats, widest: int) -> tuple[Floats, list[int], bool]:
    """G with GGᵀ ≈ K in at most `widest` columns, the row behind each column, and whether 13 digits agree.

    This is Cholesky's factorisation, taking next the point that the columns so far explain worst.
    """
    unexplained = kernel.diagonal(X)
    enough = 1e-13 * unexplained.max()
    columns = np.zeros((min(widest, len(X)), len(X)))
    pivots: list[int] = []
    for j in range(len(columns)):
        i = int(unexplained.argmax())
        if unexplained[i] <= enough:
            break
        columns[j] = (kernel.row(X, i) - columns[:j, i] @ columns[:j]) / unexplained[i] ** 0.5
        unexplained -= columns[j] ** 2
        unexplained[i] = 0.0
        pivots.append(i)
    return columns[: len(pivots)].T, pivots, bool(unexplained.max() <= enough)
