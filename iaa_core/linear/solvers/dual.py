"""The SVM with a kernel, which is solved in its dual form.

SMO is quick unless C is large. Lifting is quick for any C, but only if the points have few dimensions. The likelier
of the two goes first, and the other takes over where that one does not finish.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.errors import FitError
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.machine import best_intercept, cost_terms
from iaa_core.linear.problem import Problem, Solution
from iaa_core.linear.solvers.lifting import solve_lifted
from iaa_core.linear.solvers.smo import solve_smo

_LARGE_C = 30
_LARGEST_C = 1e9  # over the size of K; beyond it, rounding swamps Σ αyK


def solve_kernel(models: Sequence[tuple[Kernel, Sequence[Problem]]], C: float, work: float | None) -> list[Solution]:
    """The solution of every problem of every model, in order. The models' kernels differ at most in γ.

    Each of the two methods may spend `work` arithmetic operations on a model. With None, the limit grows with the rows.
    """
    models = [(kernel, problems) for kernel, problems in models if problems]
    if not models:
        return []
    size = max(_size(kernel, X) for kernel, problems in models for X, *_ in problems)
    C = min(C, _LARGEST_C / size) if math.isinf(C) or models[0][0].name == "rbf" else min(C, 1e100)
    limits = [work or _ample_work(problems) for _, problems in models]
    solved = [
        solve_lifted(kernel, problems, C, limit, exactly=True) if C * size > _LARGE_C else []
        for (kernel, problems), limit in zip(models, limits, strict=True)
    ]
    waiting = [i for i, solutions in enumerate(solved) if not solutions]
    # Stretching the rows by √γ leaves every kernel with γ = 1, so that SMO can take all the models together.
    stretched = [each._replace(X=each.X * models[i][0].gamma ** 0.5) for i in waiting for each in models[i][1]]
    found = iter(solve_smo(replace(models[0][0], gamma=1.0), stretched, C, sum(limits[i] for i in waiting)))
    for i in waiting:
        kernel, problems = models[i]
        solved[i] = [next(found) for _ in problems]
        unfinished = [j for j, solution in enumerate(solved[i]) if not solution.converged]
        lifted = solve_lifted(kernel, [problems[j] for j in unfinished], C, limits[i], exactly=False)
        for j, other in zip(unfinished, lifted, strict=True):
            if _cost(other, problems[j], C) < _cost(solved[i][j], problems[j], C):
                solved[i][j] = other
    return [solution for solutions in solved for solution in solutions]


def _ample_work(problems: Sequence[Problem]) -> float:
    """Enough for SMO to change each α about a hundred times, which is far more than most problems need."""
    return max(4e8, sum(len(X) * (2e6 + len(X) * (400 + 10 * X.shape[1])) for X, *_ in problems))


def _size(kernel: Kernel, X: Floats) -> float:
    """The largest value of K."""
    with np.errstate(over="ignore"):
        size, reach = kernel.diagonal(X).max(), kernel.gamma * np.vecdot(X, X).max()
    if not (size < 1e100 and reach < 1e250):
        raise FitError("The kernel's values are too large to work with. Standardise the columns, or lower γ.")
    return max(float(size), 1e-100)


def _cost(found: Solution, problem: Problem, C: float) -> float:
    _, signs, row_weights = problem
    b = best_intercept(found.projections, signs, row_weights)
    return sum(cost_terms(found.norm, signs * (found.projections + b), C, row_weights))
