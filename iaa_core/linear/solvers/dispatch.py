"""Handing an SVM's problems to the solver that suits them. Solvers take many problems at once, which is quicker."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TypeAlias

import numpy as np

from iaa_core.data.weights import weighted
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.problem import Problem, Solution
from iaa_core.linear.solvers.dual import solve_kernel
from iaa_core.linear.solvers.interior import MOST_STEPS
from iaa_core.linear.solvers.primal import solve_linear

Task: TypeAlias = tuple[Kernel | None, Sequence[Problem]]
"""One SVM's kernel, if it has one, and a problem for each pair of its classes."""


def solve(tasks: Sequence[Task], C: float, max_work: float | None) -> list[list[Solution]]:
    """The solutions of each task. Either every task has a kernel or none has.

    `max_work` is about how many arithmetic operations a method may spend on one task before it gives up.
    """
    tasks, C = _with_mean_weight_one(tasks, float(C))
    if with_kernels := [(kernel, problems) for kernel, problems in tasks if kernel]:
        found = iter(solve_kernel(with_kernels, C, max_work))
    else:
        step = max((sum(len(X) * (X.shape[1] + 1) ** 2 for X, *_ in problems) for _, problems in tasks), default=0)
        steps = MOST_STEPS if max_work is None else int(min(MOST_STEPS, max_work / max(step, 1)))
        found = iter(solve_linear([problem for _, problems in tasks for problem in problems], C, steps))
    return [list(islice(found, len(problems))) for _, problems in tasks]


def _with_mean_weight_one(tasks: Sequence[Task], C: float) -> tuple[Sequence[Task], float]:
    """Only C times a row's weight matters. The solvers judge a problem by its C, so the weights' size moves into C."""
    means = [weights.mean() for _, problems in tasks for _, _, weights in problems if weights is not None]
    if not means:
        return tasks, C
    unit = float(np.mean(means))

    def rescaled(problem: Problem) -> Problem:
        return problem._replace(row_weights=weighted(np.full(len(problem.signs), 1 / unit), problem.row_weights))

    return [(kernel, list(map(rescaled, problems))) for kernel, problems in tasks], max(C * unit, 1e-100)
