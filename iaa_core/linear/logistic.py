"""Logistic regression: a linear score z = w·x + b, turned into a probability.

    probability   p = σ(z) for two classes; for more, each class has its own z, and p = softmax(z)
    cost          J = (1/m) Σ −ln P(yᵢ | xᵢ) + (λ/2m) Σ wⱼ²        over m examples; b is not penalised
    gradient      ∇J = (1/m) Σ (pᵢ − yᵢ) xᵢ + (λ/m) w

With two classes, yᵢ is 1 for the second class and 0 for the first. With more, it has a 1 for the true class only.
Each example is a column of `x`, and its last input is always 1. So each row of θ holds a w and then its b.
If the rows have weights, each example's term in both sums is multiplied by its weight, and m is the total weight.
"""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights
from iaa_core.base import ONE_CLASS, FittedInSteps, NumericClassifier, WeightedClassifier, check_number
from iaa_core.data.weights import weighted
from iaa_core.jobs import Job
from iaa_core.linear import solvers
from iaa_core.linear.lbfgs import lbfgs
from iaa_core.linear.solvers import HALVINGS, NEGLIGIBLE_FALL, Conditioned, Ending, fell_enough, newton_step
from iaa_core.probabilities import class_columns, negative_log_likelihood, probabilities, softmax, targets

_LARGE_CHANGE = 0.1  # of a score
_LONG = 6_000  # examples


def cost_and_gradient(
    theta: Floats, x: Floats, y: Floats, penalty: Floats, row_weights: RowWeights = None
) -> tuple[Floats, float, Floats]:
    """The probabilities, the cost m·J and its gradient. `penalty` holds each weight's λ, and 0 for the intercept."""
    z = theta @ x
    p = probabilities(z)
    cost = weighted(negative_log_likelihood(z, p, y), row_weights).sum() + 0.5 * np.vdot(penalty * theta, theta)
    gradient = weighted(p - y, row_weights) @ x.T + penalty * theta
    return p, float(cost), gradient


def descend(
    theta: Floats, x: Floats, y: Floats, penalty: Floats, max_steps: int, row_weights: RowWeights = None
) -> tuple[Floats, Ending]:
    """Walk downhill from θ by Newton's method, θ ← θ − H⁻¹∇J, and say how the walk ended.

    This is gradient descent in which the curvature H of the cost takes the place of a learning rate.
    """
    p, cost, gradient = cost_and_gradient(theta, x, y, penalty, row_weights)
    for _ in range(max_steps):
        step = newton_step(p, x, penalty, gradient, row_weights)
        expected = float(np.vdot(gradient, step))  # how far the cost would fall if its slope stayed as it is
        if expected < NEGLIGIBLE_FALL:
            # Near an optimum the steps become short. Where there is none, they go on changing the scores.
            return (theta, "no optimum") if np.abs(step @ x).max() > _LARGE_CHANGE else (theta - step, "optimum")
        for _ in range(HALVINGS):
            p, new_cost, gradient = cost_and_gradient(theta - step, x, y, penalty, row_weights)
            if fell_enough(cost, new_cost, expected):
                break
            step, expected = step / 2, expected / 2  # the step went too far, so try half of it
        else:
            return theta, "limit"  # no step lowers the cost
        theta, cost = theta - step, new_cost
    return theta, "limit"


class LogisticRegression(FittedInSteps, NumericClassifier, WeightedClassifier):
    """`l2` is λ, which is 1/C in scikit-learn.

    Two classes share one row of `coef_` and one `intercept_`, which give the score of the second class. More
    classes have one each. `cost_` is J.
    """

    coef_: Floats
    intercept_: Floats
    cost_: float

    def __init__(self, l2: float = 1.0, standardise: bool = False, max_steps: int = 10_000) -> None:
        self.l2 = l2
        self.standardise = standardise
        self.max_steps = max_steps

    def predict_proba(self, X: Rows) -> Floats:
        return softmax(self.class_scores(X))  # for two classes the scores are 0 and z, so this is 1 − σ(z) and σ(z)

    def decision_function(self, X: Rows) -> Floats:
        """w·x + b: the log-odds of the second class or, with more classes, a column for each."""
        scores = self.class_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def _scores(self, X: Floats) -> Floats:
        return class_columns(self.coef_ @ X.T + self.intercept_[:, None], len(self.learnt_classes_))

    def _fit_steps(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> Job[None]:
        check_number("l2", self.l2, 0)
        check_number("max_steps", self.max_steps, 1, whole=True)
        if len(self.learnt_classes_) == 1:
            self.coef_, self.intercept_, self.cost_ = np.zeros((1, X.shape[1])), np.zeros(1), 0.0
            self.notes_.append(ONE_CLASS)
            return
        columns = Conditioned.of(X, float(self.l2), row_weights)
        x, penalty, row_weights = columns.x, columns.penalty, columns.row_weights
        wanted = targets(y, len(self.learnt_classes_) if len(self.learnt_classes_) > 2 else 1)
        theta, ending = yield from self._minimise(x, wanted, penalty, row_weights)
        self.coef_, self.intercept_ = columns.in_original_units(theta)
        p, cost, _ = cost_and_gradient(theta, x, wanted, penalty, row_weights)
        self.cost_ = cost / len(y)
        if self.l2 == 0 and (ending == "no optimum" or (np.abs(p - wanted) < 0.5).all()):
            self.notes_.append(
                "The model separates some classes perfectly, so with λ = 0 the optimum does not exist: larger weights "
                "always cost less. Training stopped at finite weights. Any λ above 0 has an optimum."
            )
        elif ending == "limit":
            self.notes_.append("Training reached its limit of steps and did not converge. A larger λ helps.")

    def _minimise(self, x: Floats, y: Floats, penalty: Floats, row_weights: RowWeights) -> Job[tuple[Floats, Ending]]:
        """Only Newton's method can tell that there is no optimum. On a long or wide table, L-BFGS is quicker."""
        start, is_long = np.zeros((len(y), len(x))), x.shape[1] > _LONG
        problem: dict[str, Any] = {"x": x, "y": y, "penalty": penalty, "row_weights": row_weights}
        if solvers.newton_is_practical(len(self.learnt_classes_), *x.shape) and not (is_long and self.l2):
            steps = min(self.max_steps, solvers.MOST_NEWTON_STEPS)
            if is_long:
                return (yield from solvers.with_pauses(partial(descend, **problem), start, steps))
            return descend(start, x, y, penalty, steps, row_weights)
        guess = solvers.rough_newton_step(x, penalty, row_weights)
        return (yield from lbfgs(partial(cost_and_gradient, **problem), guess, start, self.max_steps))
