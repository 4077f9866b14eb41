"""The SVM with a kernel: maximise Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ), with 0 ≤ α ≤ C and Σ αy = 0.

In a few dimensions a smooth kernel's matrix is GGᵀ for a narrow G. The rows of G are then the lifted points, and the
linear solver finds the exact optimum, however large C is. Any other problem goes to SMO.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.errors import FitError
from iaa_core.linear.interior import solve_linear
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.machine import Solution
from iaa_core.linear.smo import solve_smo

_LIFT_WORK = 1.5e8  # rows × columns² of all the G of one model
_LIFT_COLUMNS = 4_000
_LARGEST_C = 1e9  # over the size of K. Beyond it, rounding swamps Σ αyK.


def solve_kernel(models: Sequence[tuple[Kernel, Sequence[tuple[Floats, Floats]]]], C: float) -> list[Solution]:
    """The optimum of every (X, signs) of every model, in order. The problems of one model share its allowance of work."""
    solutions: list[Solution] = []
    for kernel, problems in models:
        if not problems:
            continue
        with np.errstate(over="ignore"):
            size = max(float(kernel.diagonal(X).max()) for X, _ in problems)
            reach = kernel.gamma * max(float(np.ptp(X, axis=0).max(initial=0)) for X, _ in problems) ** 2
        if not max(size, reach) < 1e100:
            raise FitError("The kernel's values are too large to work with. Standardise the columns, or lower γ.")
        rows = sum(len(signs) for _, signs in problems)
        widest = min(int((_LIFT_WORK / rows) ** 0.5), _LIFT_COLUMNS // len(problems))
        lifted = []
        for X, signs in problems:
            if (G := lift(kernel, X, widest)) is None:
                break
            lifted.append((G, signs))
        usable = C if kernel.name == "poly" and np.inf > C else min(C, _LARGEST_C / (size or 1.0))
        if len(lifted) < len(problems):
            solutions += solve_smo(kernel, problems, usable)
        else:
            found = solve_linear(lifted, usable)
            solutions += [_checked(kernel, *problem, one) for problem, one in zip(problems, found, strict=True)]
    return solutions


def lift(kernel: Kernel, X: Floats, widest: int) -> Floats | None:
    """G with GGᵀ = K to 13 digits, or None if that takes more than `widest` columns.

    This is Cholesky's factorisation, taking next the point that the columns so far explain worst.
    """
    unexplained = kernel.diagonal(X)
    enough = 1e-13 * unexplained.max()
    columns = np.zeros((min(widest, len(X)), len(X)))
    for j in range(len(columns)):
        i = int(unexplained.argmax())
        if unexplained[i] <= enough:
            return columns[: max(j, 1)].T
        columns[j] = (kernel.row(X, i) - columns[:j, i] @ columns[:j]) / unexplained[i] ** 0.5
        unexplained -= columns[j] ** 2
        unexplained[i] = 0.0
    return columns.T if unexplained.max() <= enough else None


def _checked(kernel: Kernel, X: Floats, signs: Floats, found: Solution) -> Solution:
    """Predictions come from α and the kernel, not from G: see on a few rows that the two agree."""
    some = slice(None, None, 1 + len(X) // 20)
    error = np.abs(kernel.sums(X[some], X, found.alpha * signs) - found.projections[some]).max()
    return replace(found, w=None, converged=found.converged and bool(error < 1e-2))
