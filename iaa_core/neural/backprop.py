"""The forward pass, the loss, and backpropagation.

    forward     z = W a + b,  a' = f(z)                    layer by layer; the last z goes to a sigmoid or softmax
    backward    δ = ∂E/∂z,  δ_before = f′ · (Wᵀ δ)         ∂E/∂W = δ aᵀ,  ∂E/∂b = δ

Each example is a column: activations are (units, examples), W is (units, inputs) and b is (units, 1).
Any axes in front of those hold separate networks, which is how several folds are trained at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.probabilities import negative_log_likelihood, probabilities, sigmoid

BLOCK = 4_000  # rows predicted at a time, so that their activations stay in the processor's cache


class Layer(NamedTuple):
    W: Floats
    b: Floats


class Activation(NamedTuple):
    """`f` may overwrite its argument. `slope` is f′(z), written in terms of the output a = f(z)."""

    f: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]


ACTIVATIONS = {
    "tanh": Activation(lambda z: np.tanh(z, out=z), lambda a: 1 - a * a),
    "relu": Activation(lambda z: np.maximum(z, 0, out=z), np.sign),
    "sigmoid": Activation(sigmoid, lambda a: a * (1 - a)),
}


def cross_entropy(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """E = −ln p(true class) for each example, and δ = p − y."""
    p = probabilities(z)
    return negative_log_likelihood(z, p, y), p - y


def squared_error(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """E = ½ Σ (p − y)² for each example, and δ, which for one output is (p − y) p (1 − p)."""
    p = probabilities(z)
    miss = p - y
    return 0.5 * (miss * miss).sum(axis=-2, keepdims=True), p * (miss - (miss * p).sum(axis=-2, keepdims=True))


def least_squares(z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """To predict a number, the last z is itself the answer. E = ½ (z − y)² for each example, and δ = z − y."""
    miss = z - y
    return 0.5 * miss * miss, miss


CLASS_LOSSES = {"cross-entropy": cross_entropy, "squared-error": squared_error}
LOSSES = {**CLASS_LOSSES, "least-squares": least_squares}


def weighted_sums(layer: Layer, a: Floats) -> Floats:
    """z = W a + b."""
    z = layer.W @ a
    z += layer.b
    return z


def forward(layers: Sequence[Layer], x: Floats, activation: str) -> list[Floats]:
    """The inputs, each hidden layer's outputs, and last the output layer's sums z."""
    values = [x]
    for layer in layers[:-1]:
        values.append(ACTIVATIONS[activation].f(weighted_sums(layer, values[-1])))
    return [*values, weighted_sums(layers[-1], values[-1])]


def outputs(layers: Sequence[Layer], X: Floats, activation: str) -> Floats:
    """The output layer's sums z alone, for any number of rows X."""
    z = np.empty((len(layers[-1].W), len(X)))
    for i in range(0, len(X), BLOCK):
        z[:, i : i + BLOCK] = forward(layers, X[i : i + BLOCK].T, activation)[-1]
    return z


def backward(layers: Sequence[Layer], values: Sequence[Floats], delta: Floats, activation: str) -> list[Floats]:
    """Every layer's δ, from the output layer's `delta` and the `values` of the forward pass."""
    deltas = [delta]
    for layer, a in zip(reversed(layers[1:]), reversed(values[1:-1]), strict=True):  # a is the layer's input
        delta = passed_back(layer.W, delta)
        delta *= ACTIVATIONS[activation].slope(a)  # δ_before = f′ · (Wᵀ δ)
        deltas.insert(0, delta)
    return deltas


def passed_back(W: Floats, delta: Floats) -> Floats:
    """Wᵀ δ. If the layer has one unit, * gives the same as @, and is quicker."""
    return W.mT * delta if W.shape[-2] == 1 else W.mT @ delta


def gradient(values: Sequence[Floats], deltas: Sequence[Floats]) -> Floats:
    """∂E/∂W and ∂E/∂b, summed over the examples, in the order that `unpack` reads."""
    ones, networks = np.ones(deltas[0].shape[-1]), deltas[0].shape[:-2]
    parts = []
    for a, delta in zip(values[:-1], deltas, strict=True):
        parts += [(delta @ a.mT).reshape(*networks, -1), delta @ ones]
    return np.concatenate(parts, axis=-1)


def unpack(theta: Floats, sizes: Sequence[int]) -> list[Layer]:
    """All the weights are stored in one vector θ. These layers are views of it: they change when it does."""
    layers, start, networks = [], 0, theta.shape[:-1]
    for inputs, units in pairwise(sizes):
        middle = start + units * inputs
        W, b = theta[..., start:middle], theta[..., middle : middle + units]
        layers.append(Layer(W.reshape(*networks, units, inputs), b[..., None]))
        start = middle + units
    return layers


def n_weights(sizes: Sequence[int]) -> int:
    return sum(units * (inputs + 1) for inputs, units in pairwise(sizes))
