"""A kernel's problem as a linear one.

In a few dimensions a smooth kernel's matrix is GGᵀ for a narrow G. The rows of G are then the lifted points.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.linear.fast.primal import solve_linear
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.problem import Problem, Solution

_WIDEST = 600  # columns of one G, so that memory grows only in proportion to the rows
_WORK_OF_A_CELL = 8 / 3  # for each of rows × columns²
_WORK_OF_A_COLUMN = 4e8 / 3_000  # whatever its length


class Lift(NamedTuple):
    G: Floats
    pivots: list[int]  # the point behind each column
    is_exact: bool  # whether GGᵀ and K agree in 13 digits


def lift(kernel: Kernel, X: Floats, widest: int) -> Lift:
    """Cholesky's factorisation, taking next the point that the columns so far explain worst."""
    unexplained, row = kernel.diagonal(X), kernel.rows(X)
    enough = 1e-13 * unexplained.max()
    columns = np.zeros((min(widest, len(X)), len(X)))
    pivots: list[int] = []
    for j in range(len(columns)):
        i = int(unexplained.argmax())
        if unexplained[i] <= enough:
            break
        columns[j] = (row(i) - columns[:j, i] @ columns[:j]) / unexplained[i] ** 0.5
        unexplained -= columns[j] ** 2
        unexplained[i] = 0.0
        pivots.append(i)
    return Lift(columns[: len(pivots)].T, pivots, bool(unexplained.max() <= enough))


def affordable_columns(kernel: Kernel, sizes: Sequence[int], work: float) -> int:
    """How wide each G may be, if problems with so many rows are to be solved in `work` arithmetic operations."""
    columns = work / _WORK_OF_A_COLUMN
    if kernel.name == "poly":  # a polynomial's G is soon complete, so it is worth going on
        columns = max(2 * columns, 6_000)
    return max(1, int(min((work / _WORK_OF_A_CELL / sum(sizes)) ** 0.5, columns / len(sizes), _WIDEST) + 1e-9))


def solve_lifted(kernel: Kernel, problems: Sequence[Problem], lifts: Sequence[Lift]) -> list[Solution]:
    """The optimum of each problem or, where G is not exact, the best f that its columns can give."""
    linear = solve_linear([problem._replace(X=G) for (G, _, _), problem in zip(lifts, problems, strict=True)])
    solutions = []
    for (X, signs, *_), (G, pivots, exact), found in zip(problems, lifts, linear, strict=True):
        assert found.w is not None
        some = slice(None, None, 1 + len(X) // 20)  # enough rows to see whether rounding has spoilt Σ αyK
        if exact and np.abs(kernel.sums(X[some], X, found.alpha * signs) - found.projections[some]).max() < 1e-4:
            solutions.append(replace(found, w=None))
        else:  # G = K(X, pivots) G[pivots]⁻ᵀ, so Gw is a sum over the pivots alone
            weights = np.zeros(len(X))
            weights[pivots] = np.linalg.solve(np.tril(G[pivots]).T, found.w)
            solutions.append(replace(found, w=None, weights=weights, converged=found.converged and exact))
    return solutions
