"""Logistic regression: P(class k | x) = softmax(Wx + b)ₖ, which for two classes is σ(w·x + b).

It minimises J = (1/m) Σ −ln P(yᵢ | xᵢ) + (λ/2m) Σ wⱼ². The intercept is not penalised.
"""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows
from iaa_core.base import NumericClassifier, check_number, softmax
from iaa_core.linear.limits import ONE_CLASS, affordable_rows

MOST_STEPS = 100
_NEWTON_WORK = 4e8  # multiplications for one Hessian; a larger problem goes to L-BFGS, which needs none
_TOTAL_WORK = 4e9


class LogisticRegression(NumericClassifier):
    """`l2` is λ, which is 1/C in scikit-learn.

    Two classes share one row of `coef_` and one `intercept_`, which speak for the second class; more classes have
    one each. `cost_` is J.
    """

    coef_: Floats
    intercept_: Floats
    cost_: float

    def __init__(self, l2: float = 1.0, standardise: bool = False) -> None:
        self.l2 = l2
        self.standardise = standardise

    def predict_proba(self, X: Rows) -> Floats:
        return softmax(self.class_scores(X))

    def decision_function(self, X: Rows) -> Floats:
        """w·x + b: the log-odds of the second class or, with more classes, a column for each."""
        scores = self.class_scores(X)
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def _scores(self, X: Floats) -> Floats:
        z = self.coef_ @ X.T + self.intercept_[:, None]
        return (np.vstack([np.zeros_like(z), z]) if len(self.classes_) == 2 else z).T

    def _fit(self, X: Floats, y: Ints) -> None:
        check_number("l2", self.l2, 0)
        k, d = len(self.classes_), X.shape[1]
        if k == 1:
            self.coef_, self.intercept_, self.cost_ = np.zeros((1, d)), np.zeros(1), 0.0
            self.notes_.append(ONE_CLASS)
            return
        row_work = (d + 40) * (k + 10)  # of one gradient
        unknowns = k * (d + 1)
        newton_rows = int(_NEWTON_WORK / (unknowns + 20) ** 2) - unknowns
        rows = affordable_rows(y, max(newton_rows, int(_TOTAL_WORK / MOST_STEPS / row_work)), self.notes_)
        cost, m = _Cost(X[rows], y[rows], k, float(self.l2)), len(rows)
        if m <= newton_rows + k:  # a sample rounds each class's share up
            theta, converged, growing = _newton(cost)
        else:
            theta, converged, growing = _lbfgs(cost, int(min(_TOTAL_WORK / (m * row_work), 20 * MOST_STEPS)))
        if self.l2 == 0 and growing:
            self.notes_.append(
                "A line separates some classes perfectly, so with λ = 0 the optimum does not exist: larger weights "
                "always cost less. Training stopped at finite weights. Any λ above 0 has an optimum."
            )
        elif not converged:
            self.notes_.append("Training reached its limit of steps and did not converge. A larger λ helps.")
        weights = theta if k == 2 else cost.spread @ theta
        self.coef_ = weights[:, :-1] / cost.scale
        self.intercept_ = weights[:, -1] - self.coef_ @ cost.centre
        self.cost_ = cost.at(theta)[0] / m


class _Cost:
    """m·J and its derivatives, in terms that suit a solver and leave the optimum where it is.

    `Z` is (d + 1, m): the columns centred and scaled, with the penalty scaled to match, and then a row of ones.
    Adding one number to every class's score changes nothing, so θ has k − 1 rows, which `spread` turns into k.
    """

    def __init__(self, X: Floats, y: Ints, k: int, l2: float) -> None:
        columns = np.ascontiguousarray(X.T)
        self.centre = columns.mean(axis=1)
        variance = columns.var(axis=1)
        varies = variance > (1e-14 * self.centre) ** 2
        self.scale = np.where(varies, np.sqrt(variance + l2 / len(y)), np.inf)  # a constant column gets weight 0
        self.Z: Floats = np.vstack([(columns - self.centre[:, None]) / self.scale[:, None], np.ones(len(y))])
        self.penalty: Floats = np.append(np.where(varies, l2 / self.scale / self.scale, 1.0), 0.0)
        self.truth: Floats = (np.arange(k)[:, None] == y).astype(float)
        self.spread: Floats = np.array([[-0.5], [0.5]]) if k == 2 else np.linalg.qr(np.eye(k) - 1 / k)[0][:, :-1]
        self.start = np.zeros((k - 1, len(self.Z)))

    def at(self, theta: Floats) -> tuple[float, Floats]:
        """The cost, and the (k, m) probabilities P."""
        scores = self.spread @ theta @ self.Z
        scores -= scores.max(axis=0)
        powers = np.exp(scores)
        totals = powers.sum(axis=0)
        loss = np.log(totals).sum() - np.vdot(self.truth, scores)
        return float(loss + 0.5 * (self.penalty * theta**2).sum()), powers / totals

    def gradient(self, theta: Floats, P: Floats) -> Floats:
        """Σ (pᵢ − truthᵢ) xᵢ + λw."""
        return self.spread.T @ ((P - self.truth) @ self.Z.T) + self.penalty * theta

    def hessian(self, P: Floats) -> Floats:
        """Σ (diag pᵢ − pᵢpᵢᵀ) ⊗ xᵢxᵢᵀ + λI, which for two classes is Σ pᵢ(1 − pᵢ) xᵢxᵢᵀ + λI."""
        (k, m), width = P.shape, len(self.Z)
        if k == 2:
            return np.asarray((self.Z * (P[0] * P[1])) @ self.Z.T + np.diag(self.penalty))
        weighted = (P[:, None] * self.Z).reshape(-1, m)
        full = -(weighted @ weighted.T).reshape(k, width, k, width)
        each = np.arange(k)
        full[each, :, each] = 0.0
        full[each, :, each] = -full.sum(axis=2)  # as Σ p = 1; unlike p − p², this keeps its digits when p is near 1
        spread = np.kron(self.spread, np.eye(width))
        return np.asarray(spread.T @ full.reshape(k * width, -1) @ spread + np.diag(np.tile(self.penalty, k - 1)))


def _newton(cost: _Cost) -> tuple[Floats, bool, bool]:
    """θ ← θ − H⁻¹∇J, halving a step that overshoots. Returns θ, whether it converged and whether it still grows."""
    theta, growing = cost.start, False
    value, P = cost.at(theta)
    for _ in range(MOST_STEPS):
        gradient, H = cost.gradient(theta, P), cost.hessian(P)
        H.flat[:: len(H) + 1] += 1e-14 * H.trace() + 1e-300  # columns that repeat each other make H singular
        step = np.linalg.solve(H, gradient.ravel()).reshape(theta.shape)
        promised = float(np.vdot(gradient, step))
        if promised < 1e-9:
            # Near an optimum the steps vanish. Where there is none, they stay long while they gain almost nothing.
            growing = bool(np.abs(step @ cost.Z).max() > 0.1)
            return theta if growing else theta - step, True, growing
        for halvings in range(40):
            trial = theta - step / 2**halvings
            lower, P = cost.at(trial)
            if lower <= value - 1e-4 * promised / 2**halvings + 1e-13 * value:
                break
        else:
            break
        theta, value = trial, lower
    return theta, False, _separates(cost, theta)


def _lbfgs(cost: _Cost, most_steps: int) -> tuple[Floats, bool, bool]:
    """As `_newton`, with the curvature estimated from the last few gradients."""
    from scipy.optimize import minimize

    def value_and_gradient(flat: Floats) -> tuple[float, Floats]:
        theta = flat.reshape(cost.start.shape)
        value, P = cost.at(theta)
        return value, cost.gradient(theta, P).ravel()

    most_steps = min(most_steps, max(20, int(_TOTAL_WORK / 400 / cost.start.size)))
    result = minimize(
        value_and_gradient,
        cost.start.ravel(),
        jac=True,
        method="L-BFGS-B",
        options={"maxfun": most_steps, "ftol": 1e-14, "gtol": 1e-7},
    )
    theta = result.x.reshape(cost.start.shape)
    return theta, bool(np.abs(result.jac).max() < 1e-5 * cost.Z.shape[1]), _separates(cost, theta)


def _separates(cost: _Cost, theta: Floats) -> bool:
    """Whether every row's own class is the likely one."""
    return bool(((cost.at(theta)[1] * cost.truth).sum(axis=0) > 0.5).all())
