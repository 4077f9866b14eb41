"""One example, forward and backward through a network, with every number that the training functions work out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.neural import backprop
from iaa_core.probabilities import probabilities


@dataclass(frozen=True)
class WorkedExample:
    """Sigmoid units, one output and squared error. Each list has one vector for each layer after the inputs."""

    sizes: tuple[int, ...]
    theta: Floats
    layers: list[backprop.Layer]  # views of θ
    x: Floats
    target: float
    sums: list[Floats]
    outputs: list[Floats]
    error: float
    deltas: list[Floats]
    gradient: Floats

    @classmethod
    def of(cls, sizes: tuple[int, ...], theta: Floats, x: Floats, target: float) -> WorkedExample:
        layers = backprop.unpack(theta, sizes)
        values = backprop.forward(layers, x[:, None], "sigmoid")
        error, delta = backprop.squared_error(values[-1], np.array([[target]]))
        deltas = backprop.backward(layers, values, delta, "sigmoid")
        sums = [backprop.weighted_sums(layer, a).ravel() for layer, a in zip(layers, values[:-1], strict=True)]
        outputs = [a.ravel() for a in (*values[1:-1], probabilities(values[-1]))]
        gradient = backprop.gradient(values, deltas)
        return cls(sizes, theta, layers, x, target, sums, outputs, error.item(), [d.ravel() for d in deltas], gradient)

    def stepped(self, rate: float) -> WorkedExample:
        """The same example after one step of plain gradient descent: θ ← θ − η ∂E/∂θ."""
        return self._with(self.theta - rate * self.gradient)

    def measured_gradient(self, nudge: float = 1e-6) -> Floats:
        """The gradient without backpropagation: move each weight a little either way, and see how E changes."""
        moves = nudge * np.eye(len(self.theta))
        changes = (self._with(self.theta + move).error - self._with(self.theta - move).error for move in moves)
        return np.array([change / (2 * nudge) for change in changes])

    def _with(self, theta: Floats) -> WorkedExample:
        return WorkedExample.of(self.sizes, theta, self.x, self.target)
