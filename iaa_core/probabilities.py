"""From scores to probabilities: the sigmoid for two classes, and the softmax for more.

Logistic regression and the last layer of a network use them in the same way. Their scores `z` are (outputs, examples).
Two classes share one output, which is the score of the second class. More classes have one output each.
"""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ). That equals ½ + ½ tanh(z/2), which cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def softplus(z: Floats) -> Floats:
    """ln(1 + eᶻ), written so that it cannot overflow."""
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def softmax(scores: Floats, axis: int = -1) -> Floats:
    """exp(s) / Σ exp(s) along an axis. Subtracting the largest score first changes nothing, and prevents overflow."""
    powers: Floats = np.exp(scores - scores.max(axis=axis, keepdims=True))
    powers /= powers.sum(axis=axis, keepdims=True)
    return powers


def probabilities(z: Floats) -> Floats:
    """The sigmoid of one output, or the softmax of several."""
    return sigmoid(z) if z.shape[-2] == 1 else softmax(z, axis=-2)


def targets(y: Ints | Floats, n_outputs: int) -> Floats:
    """What each output should be for each example, as (outputs, examples): 0 and 1 for classes, or else y itself."""
    if y.dtype.kind == "f":
        return y.astype(float)[None]
    wanted = np.arange(n_outputs)[:, None] if n_outputs > 1 else np.array([[1]])
    return np.equal(y, wanted).astype(float)


def negative_log_likelihood(z: Floats, p: Floats, y: Floats) -> Floats:
    """−ln P(true class) for each example, from its scores z, its probabilities p and its targets y.

    That probability may round to 0, so its logarithm is found from the scores: −ln P = ln Σ exp(z) − z(true class).
    """
    if z.shape[-2] == 1:
        return np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))
    lead = z.max(axis=-2) - np.einsum("...ki,...ki->...i", y, z)  # of the likeliest class over the true one
    return np.asarray(lead - np.log(p.max(axis=-2)))[..., None, :]


def class_columns(z: Floats, n_classes: int) -> Floats:
    """The scores as (examples, classes). Where two classes share an output, the first class scores 0."""
    return z.T if len(z) > 1 else np.vstack([np.zeros_like(z), z])[:n_classes].T


def with_exact_ties(shares: Floats, tolerance: float) -> Floats:
    """The (classes, …) shares, where any within `tolerance` of the largest equal it. So rounding settles no tie."""
    best = shares.max(axis=0)
    return np.where(shares >= best - tolerance, best, shares)
