"""The support vector machine: the boundary with the widest margin between the classes.

`problem` states what is minimised, `smo` finds the optimum, and `machine` reads the margin from it.
With more than two classes this is done for each pair of them, and `voting` combines the answers.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import ONE_CLASS, FittedInSteps, NumericClassifier, WeightedClassifier
from iaa_core.data.weights import checked_weights
from iaa_core.jobs import Job, each, finished
from iaa_core.linear.checks import NOT_CONVERGED, check_hard_margin, check_svm
from iaa_core.linear.fast.primal import solve_in_steps, solve_linear
from iaa_core.linear.kernels import Kernel, KernelSums
from iaa_core.linear.machine import Machine, Pair
from iaa_core.linear.max_rows import chosen_rows, sample_notes
from iaa_core.linear.problem import Problem, Solution
from iaa_core.linear.solving import solve_kernel, solve_plainly
from iaa_core.linear.voting import class_pairs, vote

_SCORES_AT_ONCE = 500_000  # rows × machines, which bounds the memory that predicting takes
_CELLS_AT_ONCE = 300_000  # in the linear problems that are solved together


class SVM(FittedInSteps, NumericClassifier, WeightedClassifier):
    """`C=float("inf")` is the hard margin. `gamma="scale"` is 1 / (columns × the variance of all values).

    There is one machine in `machines_` for each pair of classes, and one row of `coef_` and `intercept_` for each
    machine. `support_` lists the rows that are on the margin, inside it or misclassified, class by class.
    """

    machines_: list[Machine]
    intercept_: Floats
    support_: Ints
    support_vectors_: Floats
    kernel_: Kernel | None
    _layout = "C"

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "linear",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        standardise: bool = False,
        max_rows: int | None = None,
        max_work: float | None = None,
    ) -> None:
        self.C, self.kernel, self.gamma, self.degree, self.coef0 = C, kernel, gamma, degree, coef0
        self.standardise, self.max_rows, self.max_work = standardise, max_rows, max_work

    def fit(self, X: Rows, y: Targets, sample_weight: Any = None) -> Self:
        super().fit(X, y, sample_weight)
        if sample_weight is not None:  # `support_` gives positions in X, where the rows of weight 0 still are
            given = np.asarray(sample_weight)
            self.support_ = np.flatnonzero(checked_weights(given, len(given)))[self.support_]
        return self

    def _fit(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        """State the problem, hand it to a solver, and read the margin from the solution."""
        if self.kernel == "linear" and self._is_long(X):
            finished(self._fit_steps(X, y, row_weights))
        else:
            problems = self._state_problems(X, y, row_weights)
            self._build_machines(X, y, self._solve(problems))

    def _state_problems(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> list[Problem]:
        return [self._problem(X, pair) for pair in self._pair_up(X, y, row_weights)]

    def _pair_up(self, X: Floats, y: Ints, row_weights: RowWeights) -> list[Pair]:
        """The kernel, and the rows and signs of each pair of classes."""
        check_svm(len(self.learnt_classes_), **self.get_params())
        linear = self.kernel == "linear"
        self.kernel_ = None if linear else Kernel.of(self.kernel, self.gamma, self.degree, self.coef0, X, row_weights)
        used = chosen_rows(y, self.max_rows)  # all of them, by default
        self.notes_ += sample_notes(len(used), len(y))
        hard = math.isinf(self.C)  # then no point may have slack, whatever its weight
        self._pairs = list(class_pairs(y, len(self.learnt_classes_), used, None if hard else row_weights))
        return self._pairs

    def _problem(self, X: Floats, pair: Pair) -> Problem:
        points = X if len(pair.rows) == len(X) else X.take(pair.rows, axis=0)
        return Problem.of(points, pair.signs, float(self.C), pair.row_weights)

    def _solve(self, problems: Sequence[Problem]) -> list[Solution]:
        if self.kernel_ is None:
            return solve_linear(problems, self.max_work)
        return solve_kernel(self.kernel_, problems, self.max_work)

    def _build_machines(self, X: Floats, y: Ints, solutions: Sequence[Solution]) -> None:
        """One machine for each pair of classes, and the support vectors of them all."""
        self.machines_, is_support, terms = [], np.zeros(len(y), dtype=bool), []
        for pair, found in zip(self._pairs, solutions, strict=True):
            machine = Machine.of(pair, float(self.C), found)
            if math.isinf(self.C):
                check_hard_margin(machine, found.converged)
            self.machines_.append(machine)
            is_support[pair.rows[machine.is_support]] = True
            terms.append((pair.rows, found.alpha * pair.signs if found.weights is None else found.weights))
        self.intercept_ = np.array([machine.b for machine in self.machines_])
        support = np.flatnonzero(is_support)
        self.support_ = support[np.argsort(y[support], kind="stable")]
        self.support_vectors_ = X[self.support_]
        if self.kernel_ is None:
            self._w = np.array([machine.w for machine in self.machines_]).reshape(len(self.machines_), X.shape[1])
        else:
            self._sums = KernelSums.of(self.kernel_, X, terms)
        if len(self.learnt_classes_) == 1:
            self.notes_.append(ONE_CLASS)
        if not all(found.converged for found in solutions):
            self.notes_.append(NOT_CONVERGED)

    def _pair_scores(self, X: Floats) -> Floats:
        """f(x) = w·x + b or, with a kernel, Σ αᵢyᵢ K(xᵢ, x) + b, as (machines, rows)."""
        projections = self._w @ X.T if self.kernel_ is None else self._sums(X)
        return projections + self.intercept_[:, None]

    def _scores(self, X: Floats) -> Floats:
        step = _SCORES_AT_ONCE // max(len(self.machines_), 1)
        parts = (self._pair_scores(X[i : i + step]) for i in range(0, max(len(X), 1), step))
        return np.hstack([vote(self.machines_, f, len(self.learnt_classes_)) for f in parts]).T

    def decision_function(self, X: Rows) -> Floats:
        """f(x) for two classes. For more, a column for each class: the largest is the predicted class's."""
        self._check_fitted()
        if len(self.classes_) != 2:
            return self.class_scores(X)
        return self.pair_scores(X)[:, 0] if self.machines_ else np.diff(self.class_scores(X))[:, 0]

    def pair_scores(self, X: Rows) -> Floats:
        """f(x) of every machine, as (rows, machines)."""
        return self._pair_scores(self._encode(X)).T

    def _fit_steps(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> Job[None]:
        """Each linear problem has a copy of its rows, so only a few are stated at a time."""
        if self.kernel != "linear":  # its solver does not pause, but `max_work` bounds its time
            self._fit(X, y, row_weights)
            return
        pairs = self._pair_up(X, y, row_weights)
        sizes = [len(pair.rows) for pair in pairs]
        together = max(1, _CELLS_AT_ONCE // (max(sizes, default=1) * (X.shape[1] + 1)))

        def solve(some: slice) -> Job[list[Solution]]:
            max_work = None if self.max_work is None else self.max_work * sum(sizes[some]) / sum(sizes)
            return solve_in_steps([self._problem(X, pair) for pair in pairs[some]], max_work)

        solved = yield from each([slice(at, at + together) for at in range(0, len(pairs), together)], solve)
        self._build_machines(X, y, [found for solutions in solved for found in solutions])

    def _is_long(self, X: Floats) -> bool:
        return X.size * (len(self.learnt_classes_) - 1) > _CELLS_AT_ONCE

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        """The engine is quicker when it takes the problems of all the samples together, unless they are long."""
        if self.kernel != "linear" or self.max_work is not None:
            return super().fit_batch(samples)
        models, short = [self.unfitted() for _ in samples], []
        for model, sample in zip(models, samples, strict=True):
            X, y = model._prepare(*sample)
            if model._is_long(X):
                model._fit(X, y)
            else:
                short.append((model, X, y, model._state_problems(X, y)))
        solutions = iter(solve_linear([problem for *_, problems in short for problem in problems]))
        for model, X, y, problems in short:
            model._build_machines(X, y, [next(solutions) for _ in problems])
        return models

    @property
    def coef_(self) -> Floats:
        if self.kernel_ is not None:
            raise AttributeError("Only a linear SVM has coef_.")
        return self._w

    @property
    def centres_(self) -> Floats:
        """With a kernel, the xᵢ of f(x) = Σ αᵢyᵢ K(xᵢ, x) + b."""
        return self._sums.centres


class PlainSVM(SVM):
    """The SVM of the lessons. SMO solves every problem of a lesson's size, even where the engine would be quicker."""

    def _solve(self, problems: Sequence[Problem]) -> list[Solution]:
        solutions = [found for problem in problems if (found := solve_plainly(self.kernel_, problem))]
        return solutions if len(solutions) == len(problems) else super()._solve(problems)
