"""The support vector machine: minimise ½‖w‖² + C Σ max(0, 1 − yᵢ(w·xᵢ + b)), with y = ±1 and b not penalised."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, Targets
from iaa_core.base import NumericClassifier, check_choice, check_number
from iaa_core.errors import DataError, FitError
from iaa_core.linear.dual import solve_kernel
from iaa_core.linear.kernels import KERNELS, Kernel
from iaa_core.linear.limits import ONE_CLASS, affordable_rows
from iaa_core.linear.machine import Machine, Solution, best_intercept, snapped
from iaa_core.linear.primal import solve_linear
from iaa_core.linear.voting import vote

MOST_CLASSES = 100
_Pair = tuple[int, int, Ints, Floats]  # the negative class, the positive class, their rows, and each row's sign


class SVM(NumericClassifier):
    """`C=float("inf")` is the hard margin. `gamma="scale"` is 1 / (columns × the variance of all values).

    There is one machine in `machines_` for each pair of classes, in the order (0, 1), (0, 2), …, (1, 2), …, and one
    row of `coef_` and `intercept_` for each machine. As in scikit-learn, a positive score speaks for the second of
    two classes, but for the first of a pair when there are more. `support_` lists the rows that are on the margin,
    inside it or misclassified, class by class.
    """

    machines_: list[Machine]
    intercept_: Floats
    support_: Ints
    support_vectors_: Floats
    kernel_: Kernel | None
    centres_: Floats
    """With a kernel, the xᵢ of f(x) = Σ αᵢyᵢ K(xᵢ, x) + b."""

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "linear",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        standardise: bool = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.standardise = standardise

    @property
    def coef_(self) -> Floats:
        if self.kernel_ is not None:
            raise AttributeError("Only a linear SVM has coef_.")
        return self._weights.T

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        models = [self.unfitted() for _ in samples]
        self._train(models, [model._prepare(X, y) for model, (X, y) in zip(models, samples, strict=True)])
        return models

    def decision_function(self, X: Rows) -> Floats:
        """f(x) for two classes. For more, a column for each class: the largest is the predicted class's."""
        return self.pair_scores(X)[:, 0] if len(self.classes_) == 2 else self.class_scores(X)

    def pair_scores(self, X: Rows) -> Floats:
        """f(x) of every machine, as (n, machines)."""
        return self._pair_scores(self._encode(X)).T

    def _pair_scores(self, X: Floats) -> Floats:
        if self.kernel_ is None:
            return self._weights.T @ X.T + self.intercept_[:, None]
        with np.errstate(over="ignore", invalid="ignore"):  # a polynomial, far outside the training rows
            sums = self.kernel_.sums(X, self.centres_, self._weights)
        return np.ascontiguousarray(np.nan_to_num(sums, posinf=1e300, neginf=-1e300).T) + self.intercept_[:, None]

    def _scores(self, X: Floats) -> Floats:
        step = 500_000 // max(len(self.machines_), 1)  # rows at a time, which bounds the memory
        parts = (self._pair_scores(X[i : i + step]) for i in range(0, max(len(X), 1), step))
        return np.hstack([vote(self.machines_, f, len(self.classes_)) for f in parts]).T

    def _fit(self, X: Floats, y: Ints) -> None:
        self._train([self], [(X, y)])

    def _train(self, models: Sequence[SVM], tables: Sequence[tuple[Floats, Ints]]) -> None:
        """Fit each model to its table. The solvers take every pair of every table at once."""
        self._check()
        pairs = [model._pairs(X, y) for model, (X, y) in zip(models, tables, strict=True)]
        problems = [[(X[rows], signs) for *_, rows, signs in own] for (X, _), own in zip(tables, pairs, strict=True)]
        kernels = [self._kernel_for(X) for X, _ in tables]
        if self.kernel == "linear":
            solutions = iter(solve_linear([problem for own in problems for problem in own], float(self.C)))
        else:
            solutions = iter(solve_kernel(list(zip(filter(None, kernels), problems, strict=True)), float(self.C)))
        for model, (X, y), own, kernel in zip(models, tables, pairs, kernels, strict=True):
            model.kernel_ = kernel
            model._adopt(X, y, own, [next(solutions) for _ in own])

    def _check(self) -> None:
        if math.inf != self.C:
            check_number("C", self.C, 1e-100)
        check_choice("kernel", self.kernel, KERNELS)
        if isinstance(self.gamma, str):
            check_choice("gamma, unless it is a number,", self.gamma, ["scale"])
        else:
            check_number("gamma", self.gamma, 0, above=True)
        check_number("degree", self.degree, 1, 10, whole=True)
        check_number("coef0", self.coef0, 0)

    def _kernel_for(self, X: Floats) -> Kernel | None:
        if self.kernel == "linear":
            return None
        variance = float(X.var()) * X.shape[1] if X.size else 0.0
        gamma = (1 / variance if variance > 1e-300 else 1.0) if self.gamma == "scale" else float(self.gamma)
        return Kernel(self.kernel, gamma, int(self.degree), float(self.coef0))

    def _pairs(self, X: Floats, y: Ints) -> list[_Pair]:
        k, d = len(self.classes_), X.shape[1]
        if k > MOST_CLASSES:
            raise DataError(f"An SVM trains a machine for each pair of classes, and {k:,} classes are too many.")
        if k == 1:
            self.notes_.append(ONE_CLASS)
            return []
        if self.kernel == "linear":  # each row meets k − 1 machines, and costs each of them d² a step
            most = max(int(6e8 / ((k - 1) * (d * d + 2_000))), min(500, int(2e7 / ((k - 1) * (d + 1)))))
        else:
            most = min(int(6_000 / max(1, d / 20) ** 0.5), 25_000 // (k - 1))
        used = affordable_rows(y, most, self.notes_)
        pairs = []
        for first, second in combinations(range(k), 2):
            negative, positive = (first, second) if k == 2 else (second, first)
            rows = used[(y[used] == first) | (y[used] == second)]
            pairs.append((negative, positive, rows, np.where(y[rows] == positive, 1.0, -1.0)))
        return pairs

    def _adopt(self, X: Floats, y: Ints, pairs: Sequence[_Pair], solutions: Sequence[Solution]) -> None:
        machines, is_support = [], np.zeros(len(y), dtype=bool)
        for (negative, positive, rows, signs), found in zip(pairs, solutions, strict=True):
            b = best_intercept(found.projections, signs)
            rounding = 1e-14 * abs(b)  # far from the origin, w·x and b are huge and nearly cancel
            margins = snapped(signs * (found.projections + b), min(found.tolerance + rounding, 0.01))
            if math.inf == self.C and margins.min() < 1:
                raise FitError(self._no_hard_margin(found.converged))
            machine = Machine(
                negative, positive, float(self.C), rows, signs, found.alpha, margins, found.w, b, found.norm
            )
            machines.append(machine)
            is_support[rows[machine.is_support]] = True
        if not all(found.converged for found in solutions):
            self.notes_.append(
                "The solver reached its limit and did not converge, so this boundary is approximate. "
                "A smaller C, or standardising, helps."
            )
        support = np.flatnonzero(is_support)
        self.machines_, self.intercept_ = machines, np.array([machine.b for machine in machines])
        self.support_ = support[np.argsort(y[support], kind="stable")]
        self.support_vectors_ = X[self.support_]
        # A column for each machine: its w or, with a kernel, the αy of each row.
        weights = np.zeros((X.shape[1] if self.kernel_ is None else len(y), len(machines)))
        for column, machine, found in zip(weights.T, machines, solutions, strict=True):
            if machine.w is None:
                column[machine.rows] = machine.alpha * machine.signs if found.weights is None else found.weights
            else:
                column[:] = machine.w
        if self.kernel_ is not None:
            used = weights.any(axis=1)
            self.centres_, weights = X[used], weights[used]
        self._weights = weights

    def _no_hard_margin(self, converged: bool) -> str:
        if self.kernel == "linear" and not converged:
            return "The solver reached its limit before it found a hard margin. A finite C allows some slack."
        if self.kernel == "linear":
            return "There is no hard margin: no line separates these points. A finite C allows some slack."
        return "No hard margin was found with this kernel. A finite C allows some slack."
