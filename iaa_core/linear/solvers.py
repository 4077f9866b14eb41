"""The numerical parts of logistic regression: Newton's step, exact or rough, and rescaling the columns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

import numpy as np

from iaa_core.arrays import Floats, RowWeights
from iaa_core.data.blocks import blocks
from iaa_core.data.encoding import column_moments
from iaa_core.data.weights import weighted
from iaa_core.jobs import Job
from iaa_core.linear.curvature import sampled_products

Ending: TypeAlias = Literal["optimum", "no optimum", "limit"]
Guess: TypeAlias = Callable[[Floats], Floats]
"""It turns a gradient g into a guess at H⁻¹g."""

MOST_NEWTON_STEPS, HALVINGS = 100, 40
NEGLIGIBLE_FALL = 1e-9  # of the cost
_WIDEST_GUESS, _LARGEST_GUESS = 600, 2_000_000  # inputs, and cells over all the classes
_FEW_UNKNOWNS = 300
_CHEAP_HESSIAN = 4e8  # multiplications


def newton_is_practical(classes: int, inputs: int, examples: int) -> bool:
    """H has a row and a column for each unknown, so with many unknowns it costs more than the steps that it saves."""
    unknowns = classes * inputs
    return unknowns <= _FEW_UNKNOWNS or (examples + unknowns - classes) * (unknowns + 20) ** 2 <= _CHEAP_HESSIAN


def newton_step(p: Floats, x: Floats, penalty: Floats, gradient: Floats, row_weights: RowWeights = None) -> Floats:
    """H⁻¹∇J, in the shape of θ. The Hessian H holds the second derivatives, and `p` the probabilities at θ."""
    k, width = gradient.shape
    H = np.diag(penalty if k == 1 else np.tile(penalty, k))
    for block in blocks(x.shape[1], k * width, fewest=2_000):
        own = x[:, block] if row_weights is None else x[:, block] * np.sqrt(row_weights[block])  # H has x in it twice
        H += _curvature(p[:, block], own)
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
    scaled = (p[:, None] * x).reshape(k * width, -1)
    parts = -(scaled @ scaled.T).reshape(k, width, k, width)
    each = np.arange(k)
    parts[each, :, each] = 0.0
    parts[each, :, each] = -parts.sum(axis=2)  # as Σ p = 1; unlike p − p², this keeps its digits when p is near 1
    return parts.reshape(k * width, -1)


def _solve(H: Floats, gradient: Floats) -> Floats:
    H.flat[:: len(H) + 1] += 1e-14 * H.trace() + 1e-300  # columns that repeat each other make H singular
    return np.asarray(np.linalg.solve(H, gradient.ravel())).reshape(gradient.shape)


def rough_newton_step(x: Floats, penalty: Floats, row_weights: RowWeights) -> Callable[[Floats], Guess]:
    """For the probabilities p, a function that guesses H⁻¹∇J: from a sample of the examples, and class by class."""
    squares, (width, examples) = np.einsum("ji,ji->i", x, x), x.shape

    def for_probabilities(p: Floats) -> Guess:
        if width > _WIDEST_GUESS or len(p) * width**2 > _LARGEST_GUESS:
            return lambda gradient: gradient / examples
        inverses = np.empty((len(p), width, width))
        for inverse, c in zip(inverses, weighted(p * (1 - p), row_weights), strict=True):
            H = sampled_products(x, c, (c + c.mean()) * squares, 1_000 + 20 * width) + np.diag(penalty)
            inverse[:] = np.linalg.inv(H + (1e-12 * H.trace() + 1e-12) * np.eye(width))
        return lambda gradient: _without_common_part(np.matvec(inverses, _without_common_part(gradient)))

    return for_probabilities


def _without_common_part(theta: Floats) -> Floats:
    """Adding the same weights to every class changes no probability."""
    return theta if len(theta) == 1 else theta - theta.mean(axis=0)


def fell_enough(cost: float, new_cost: float, expected: float) -> bool:
    """Armijo's rule: a step must give a small share of the expected fall. The last term allows for rounding."""
    return cost - new_cost >= 1e-4 * expected - 1e-13 * cost


def with_pauses(walk: Callable[..., tuple[Floats, Ending]], theta: Floats, steps: int) -> Job[tuple[Floats, Ending]]:
    """`walk(theta, max_steps=steps)`, with a pause after each step."""
    ending: Ending = "limit"
    for _ in range(steps):
        before, (theta, ending) = theta, walk(theta, max_steps=1)
        if ending != "limit" or theta is before:
            break
        yield 0.0
    return theta, ending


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
        centre, variance = column_moments(np.asfortranarray(X), row_weights)
        varies = variance > (1e-14 * centre) ** 2
        scale = np.where(varies, np.sqrt(variance + l2 / len(X)), np.inf)  # a constant column gets weight 0
        x = np.empty((X.shape[1] + 1, len(X)))
        np.subtract(X.T, centre[:, None], out=x[:-1])
        x[:-1] *= 1 / scale[:, None]
        x[-1] = 1.0
        return cls(x, np.append(np.where(varies, l2 / scale / scale, 1.0), 0.0), centre, scale, row_weights)

    def in_original_units(self, theta: Floats) -> tuple[Floats, Floats]:
        """The weights and intercepts that give the original columns the scores that θ gives `x`."""
        weights = theta[:, :-1] / self.scale
        return weights, theta[:, -1] - weights @ self.centre
