"""The numerical parts of logistic regression: Newton's step, L-BFGS for a wide table, and rescaling the columns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from iaa_core.arrays import Floats, RowWeights
from iaa_core.data.weights import mean_and_variance

MOST_NEWTON_STEPS = 100
_FEW_UNKNOWNS = 300
_CHEAP_HESSIAN = 4e8  # multiplications
_EXAMPLES_AT_ONCE = 10_000


def newton_is_practical(classes: int, inputs: int, examples: int) -> bool:
    """H has a row and a column for each unknown, so with many unknowns it costs more than the steps that it saves."""
    unknowns = classes * inputs
    return unknowns <= _FEW_UNKNOWNS or (examples + unknowns - classes) * (unknowns + 20) ** 2 <= _CHEAP_HESSIAN


def newton_step(p: Floats, x: Floats, penalty: Floats, gradient: Floats, row_weights: RowWeights = None) -> Floats:
    """H⁻¹∇J, in the shape of θ. The Hessian H holds the second derivatives, and `p` the probabilities at θ."""
    k, width = gradient.shape
    x = x if row_weights is None else x * np.sqrt(row_weights)  # each term of H has x in it twice
    H = np.diag(penalty if k == 1 else np.tile(penalty, k))
    for i in range(0, x.shape[1], _EXAMPLES_AT_ONCE):
        H += _curvature(p[:, i : i + _EXAMPLES_AT_ONCE], x[:, i : i + _EXAMPLES_AT_ONCE])
    if k == 1:
        return _solve(H, gradient)
    # Adding one number to every class's score changes no probability, so step only in the other directions.
    others = _differences(k)
    for _ in ("rows", "columns"):
        H = (others.T @ H.reshape(k, -1)).reshape((k - 1) * width, -1).T
    return others @ _solve(H.copy(), others.T @ gradient)


@lru_cache(maxsize=32)
def _differences(k: int) -> Floats:
    """k − 1 orthogonal unit vectors, as columns, each of whose k entries add up to zero."""
    return np.linalg.qr(np.eye(k) - 1 / k)[0][:, :-1]


def _curvature(p: Floats, x: Floats) -> Floats:
    """Σ pᵢ(1 − pᵢ) xᵢxᵢᵀ for two classes, and Σ (diag pᵢ − pᵢpᵢᵀ) ⊗ xᵢxᵢᵀ for more."""
    k, width = len(p), len(x)
    if k == 1:
        scaled = x * np.sqrt(p * (1 - p))
        return scaled @ scaled.T  # NumPy works out only half of a symmetric product
    weighted = (p[:, None] * x).reshape(k * width, -1)
    blocks = -(weighted @ weighted.T).reshape(k, width, k, width)
    each = np.arange(k)
    blocks[each, :, each] = 0.0
    blocks[each, :, each] = -blocks.sum(axis=2)  # as Σ p = 1; unlike p − p², this keeps its digits when p is near 1
    return blocks.reshape(k * width, -1)


def _solve(H: Floats, gradient: Floats) -> Floats:
    H.flat[:: len(H) + 1] += 1e-14 * H.trace() + 1e-300  # columns that repeat each other make H singular
    return np.asarray(np.linalg.solve(H, gradient.ravel())).reshape(gradient.shape)


def lbfgs(
    cost_and_gradient: Callable[[Floats], tuple[float, Floats]], start: Floats, examples: int, max_steps: int
) -> tuple[Floats, bool]:
    """The θ that minimises a cost summed over so many examples, and whether it was reached in `max_steps` gradients.

    L-BFGS is like Newton's method, but it estimates the curvature from the last few gradients.
    """
    from scipy.optimize import minimize  # slow to import

    def flattened(theta: Floats) -> tuple[float, Floats]:
        cost, gradient = cost_and_gradient(theta.reshape(start.shape))
        return cost, gradient.ravel()

    result = minimize(
        flattened,
        start.ravel(),
        jac=True,
        method="L-BFGS-B",
        options={"maxfun": max_steps, "maxiter": max_steps + 1, "ftol": 1e-14, "gtol": 1e-7},
    )
    return result.x.reshape(start.shape), bool(np.abs(result.jac).max() < 1e-5 * examples)


@dataclass(frozen=True)
class Conditioned:
    """The columns centred and scaled, because columns of very different sizes make a cost hard to minimise.

    Unlike standardising, this keeps the optimum: the penalty is scaled to match.
    """

    x: Floats  # (columns + 1, examples); the last row is all ones
    penalty: Floats  # for each row of x
    centre: Floats
    scale: Floats
    row_weights: RowWeights  # scaled to a mean of 1, and the penalty with them

    @classmethod
    def of(cls, X: Floats, l2: float, row_weights: RowWeights = None) -> Conditioned:
        if row_weights is not None:
            l2, row_weights = l2 / float(row_weights.mean()), row_weights / row_weights.mean()
        columns = np.ascontiguousarray(X.T)
        centre, variance = mean_and_variance(columns.T, row_weights)
        varies = variance > (1e-14 * centre) ** 2
        scale = np.where(varies, np.sqrt(variance + l2 / len(X)), np.inf)  # a constant column gets weight 0
        x = np.vstack([(columns - centre[:, None]) / scale[:, None], np.ones(len(X))])
        return cls(x, np.append(np.where(varies, l2 / scale / scale, 1.0), 0.0), centre, scale, row_weights)

    def in_original_units(self, theta: Floats) -> tuple[Floats, Floats]:
        """The weights and intercepts that give the original columns the scores that θ gives `x`."""
        weights = theta[:, :-1] / self.scale
        return weights, theta[:, -1] - weights @ self.centre
