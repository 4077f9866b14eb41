"""The step of Newton's method for logistic regression, H⁻¹∇J, where the Hessian H holds the second derivatives."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from iaa_core.arrays import Floats, RowWeights

MOST_NEWTON_STEPS = 100
_FEW_UNKNOWNS = 300
_CHEAP_HESSIAN = 4e8  # multiplications
_EXAMPLES_AT_ONCE = 10_000


def newton_is_practical(classes: int, inputs: int, examples: int) -> bool:
    """H has a row and a column for each unknown, so with many unknowns it costs more than the steps that it saves."""
    unknowns = classes * inputs
    return unknowns <= _FEW_UNKNOWNS or (examples + unknowns - classes) * (unknowns + 20) ** 2 <= _CHEAP_HESSIAN


def newton_step(p: Floats, x: Floats, penalty: Floats, gradient: Floats, row_weights: RowWeights = None) -> Floats:
    """H⁻¹∇J, in the shape of θ. `p` holds the probabilities at θ."""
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
        return (x * (p * (1 - p))) @ x.T
    weighted = (p[:, None] * x).reshape(k * width, -1)
    blocks = -(weighted @ weighted.T).reshape(k, width, k, width)
    each = np.arange(k)
    blocks[each, :, each] = 0.0
    blocks[each, :, each] = -blocks.sum(axis=2)  # as Σ p = 1; unlike p − p², this keeps its digits when p is near 1
    return blocks.reshape(k * width, -1)


def _solve(H: Floats, gradient: Floats) -> Floats:
    H.flat[:: len(H) + 1] += 1e-14 * H.trace() + 1e-300  # columns that repeat each other make H singular
    return np.asarray(np.linalg.solve(H, gradient.ravel())).reshape(gradient.shape)
