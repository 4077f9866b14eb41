"""The SVM with a kernel: maximise Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ), with 0 ≤ α ≤ C and Σ αy = 0.

There are two ways to do it. SMO is quick unless C is large. And in a few dimensions a smooth kernel's matrix is GGᵀ
for a narrow G: the rows of G are then the lifted points, and the linear solver takes them, however large C is.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.errors import FitError
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.machine import Solution, best_intercept, cost_terms
from iaa_core.linear.primal import solve_linear
from iaa_core.linear.smo import solve_smo

SMO_WORK = 4e8  # arithmetic operations for one model
LIFT_WORK = 1.5e8  # rows × columns² of all the G of one model
_LIFT_COLUMNS = 6_000  # of all the G of one model
_MOST_ALLOWANCES = 4  # more models than this, as in cross-validation, share this many between them
_LARGE_C = 30
_LARGEST_C = 1e9  # over the size of K; beyond it, rounding swamps Σ αyK

Problems: TypeAlias = Sequence[tuple[Floats, Floats]]
"""The (X, signs) of each of one model's machines."""


def solve_kernel(models: Sequence[tuple[Kernel, Problems]], C: float) -> list[Solution]:
    """The solution of every problem of every model, in order. The models' kernels differ at most in γ."""
    models = [(kernel, problems) for kernel, problems in models if problems]
    if not models:
        return []
    size = max(_size(kernel, X) for kernel, problems in models for X, _ in problems)
    C = min(C, _LARGEST_C / size) if math.isinf(C) or models[0][0].name == "rbf" else min(C, 1e100)
    share = min(1.0, _MOST_ALLOWANCES / len(models))
    lift_first = C * size > _LARGE_C
    solved = [_by_lifting(*model, C, share, exactly=True) if lift_first else [] for model in models]
    waiting = [i for i, solutions in enumerate(solved) if not solutions]
    # Stretching the rows by √γ leaves every kernel with γ = 1, so that SMO can take all the models together.
    stretched = [(X * models[i][0].gamma ** 0.5, signs) for i in waiting for X, signs in models[i][1]]
    found = iter(solve_smo(replace(models[0][0], gamma=1.0), stretched, C, SMO_WORK * share * len(waiting)))
    for i in waiting:
        kernel, problems = models[i]
        solved[i] = [next(found) for _ in problems]
        short = [j for j, solution in enumerate(solved[i]) if not solution.converged]
        for j, other in zip(
            short, _by_lifting(kernel, [problems[j] for j in short], C, share, exactly=False), strict=True
        ):
            signs = problems[j][1]
            solved[i][j] = other if _cost(other, signs, C) < _cost(solved[i][j], signs, C) else solved[i][j]
    return [solution for solutions in solved for solution in solutions]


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


def _by_lifting(kernel: Kernel, problems: Problems, C: float, share: float, exactly: bool) -> list[Solution]:
    """Where G would be too wide, the best f that its first columns allow or, with `exactly`, no solutions at all."""
    if not problems:
        return []
    rows = sum(len(signs) for _, signs in problems)
    columns = _LIFT_COLUMNS * (1 if kernel.name == "poly" else share / 2)  # a polynomial's G is whole sooner
    widest = max(1, int(min((share * LIFT_WORK / rows) ** 0.5, columns / len(problems))))
    lifts = []
    for X, _ in problems:
        lifts.append(lift(kernel, X, widest))
        if exactly and not lifts[-1][2]:
            return []
    linear = solve_linear([(G, signs) for (G, _, _), (_, signs) in zip(lifts, problems, strict=True)], C)
    solutions = []
    for (X, signs), (G, pivots, exact), found in zip(problems, lifts, linear, strict=True):
        assert found.w is not None
        some = slice(None, None, 1 + len(X) // 20)  # enough rows to see whether rounding has spoilt Σ αyK
        if exact and np.abs(kernel.sums(X[some], X, found.alpha * signs) - found.projections[some]).max() < 1e-4:
            solutions.append(replace(found, w=None))
        else:  # G = K(X, pivots) G[pivots]⁻ᵀ, so Gw is a sum over the pivots alone
            weights = np.zeros(len(X))
            weights[pivots] = np.linalg.solve(np.tril(G[pivots]).T, found.w)
            solutions.append(replace(found, w=None, weights=weights, converged=found.converged and exact))
    return solutions


def _size(kernel: Kernel, X: Floats) -> float:
    """The largest value of K."""
    with np.errstate(over="ignore"):
        size, reach = kernel.diagonal(X).max(), kernel.gamma * np.vecdot(X, X).max()
    if not (size < 1e100 and reach < 1e250):
        raise FitError("The kernel's values are too large to work with. Standardise the columns, or lower γ.")
    return max(float(size), 1e-100)


def _cost(found: Solution, signs: Floats, C: float) -> float:
    return sum(cost_terms(found.norm, signs * (found.projections + best_intercept(found.projections, signs)), C))
