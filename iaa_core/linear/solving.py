"""Which of the two solvers takes a problem: `smo`, or the engine in `fast`.

The engine takes the problems that have few columns: those without a kernel, and those whose kernel can be written as a
few columns. SMO takes the other kernels, and the lessons' small problems.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.weights import weighted
from iaa_core.errors import FitError
from iaa_core.linear.fast.lifting import affordable_columns, lift, solve_lifted
from iaa_core.linear.kernels import DOT_PRODUCT, Kernel, KernelMatrix
from iaa_core.linear.machine import best_intercept, cost_terms
from iaa_core.linear.problem import ON_MARGIN, Problem, Solution
from iaa_core.linear.smo import smo

_GOOD_ENOUGH = 1e-3  # the gap between slopes at which LIBSVM stops
_LARGEST_C = 1e9  # over the size of K; beyond it, rounding swamps Σ αyK
_FEW_POINTS = 200


def solve_kernel(kernel: Kernel, problems: Sequence[Problem], max_work: float | None) -> list[Solution]:
    """Each solver may spend about `max_work` arithmetic operations. With None, the limit grows with the rows."""
    problems = [_within_rounding(kernel, problem) for problem in problems]
    sizes = [len(problem.signs) for problem in problems]
    narrow = []
    for problem, n in zip(problems, sizes, strict=True):
        narrow.append(lift(kernel, problem.X, min(n // 8 + 1, 150)))
        if not narrow[-1].is_exact:
            break
    else:
        return solve_lifted(kernel, problems, narrow)
    work = max_work or max(4e8, sum(n * (4e6 + n * (2_000 + 50 * problems[0].X.shape[1])) for n in sizes))
    solutions, left = [], work * (2 if len(problems) > 10 else 1)  # many small problems need many short steps
    for at, problem in enumerate(problems):
        K = KernelMatrix(kernel, problem.X)
        solutions.append(_by_smo(K, problem, left * sizes[at] / sum(sizes[at:])))
        left -= K.work
    # Where SMO did not finish, the engine solves an approximation, and the cheaper of the two answers is kept.
    unfinished = {at: problems[at] for at, solution in enumerate(solutions) if not solution.converged}
    columns = affordable_columns(kernel, [sizes[at] for at in unfinished], work) if unfinished else 0
    lifts = [lift(kernel, problem.X, columns) for problem in unfinished.values()]
    for at, other in zip(unfinished, solve_lifted(kernel, list(unfinished.values()), lifts), strict=True):
        if other.converged or _cost(other, problems[at]) < _cost(solutions[at], problems[at]):
            solutions[at] = other
    return solutions


def solve_plainly(kernel: Kernel | None, problem: Problem) -> Solution | None:
    """SMO's solution, or None if the points are too many or rounding would spoil it."""
    X = problem.X if kernel else problem.X - problem.X.mean(axis=0)
    size = _size(kernel or DOT_PRODUCT, X) if len(X) <= _FEW_POINTS and np.abs(X).max(initial=0) < 1e9 else 0.0
    if not size or problem.C * size < 1e-4:
        return None
    C = min(problem.C, 1e7 / size)  # if no α reaches this C, any larger one has the same solution
    found = _by_smo(KernelMatrix(kernel or DOT_PRODUCT, X), problem._replace(C=C), max_work=1e8)
    if found.tolerance > ON_MARGIN or (problem.C > C and (found.alpha >= _limits(problem, C)).any()):
        return None
    if kernel:
        return found
    w = (found.alpha * problem.signs) @ X
    w[np.abs(w) <= 1e-13 * (found.alpha @ np.abs(X))] = 0.0  # only what rounding left of Σ αyx
    return replace(found, w=w, projections=problem.X @ w, norm=math.hypot(*w))


def _by_smo(K: KernelMatrix, problem: Problem, max_work: float) -> Solution:
    tolerance = 0.1 * ON_MARGIN * np.clip(problem.C * K.size, 1e-5, 1)
    beta, g, gap = smo(K, problem.signs, _limits(problem, problem.C), tolerance, max_work)
    error = max(gap, 1e-16 * K.size * float(np.abs(beta).sum()))  # the second is the rounding in Σ βK
    projections = problem.signs - g
    norm = max(float(beta @ projections), 0.0) ** 0.5
    return Solution(np.abs(beta), projections, norm, None, error <= _GOOD_ENOUGH, min(max(error, ON_MARGIN), 1e-3))


def _limits(problem: Problem, C: float) -> Floats:
    return weighted(np.full(len(problem.signs), C), problem.row_weights)


def _within_rounding(kernel: Kernel, problem: Problem) -> Problem:
    largest = _LARGEST_C / _size(kernel, problem.X)
    return problem._replace(C=min(problem.C, largest if math.isinf(problem.C) or kernel.name == "rbf" else 1e100))


def _size(kernel: Kernel, X: Floats) -> float:
    """The largest value of K."""
    with np.errstate(over="ignore"):
        size, reach = kernel.diagonal(X).max(), kernel.gamma * np.vecdot(X, X).max()
    if not (size < 1e100 and reach < 1e250):
        raise FitError("The kernel's values are too large to work with. Standardise the columns, or lower γ.")
    return max(float(size), 1e-100)


def _cost(found: Solution, problem: Problem) -> float:
    _, signs, C, row_weights = problem
    b = best_intercept(found.projections, signs, row_weights)
    return sum(cost_terms(found.norm, signs * (found.projections + b), C, row_weights))
