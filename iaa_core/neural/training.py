"""Training several networks of one shape at once, by gradient descent with Adam's step sizes.

    J(θ) = (1/m) Σ E + (λ/2m) Σ W²            the biases are not penalised

An epoch is one step down the gradient g of J. Adam moves each weight by η · mean(g) / √mean(g²), where both are
running means, so that weights with faint gradients learn as fast as the others.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats, Ints
from iaa_core.errors import FitError
from iaa_core.neural import backprop
from iaa_core.neural.epochs import HISTORY_BYTES, turn

DIVERGED = 25
"""Training has diverged once J is this many times what it was at the start, or what guessing costs if that is more."""

_MEMORY, _SQUARE_MEMORY = 0.9, 0.99  # Adam's β₁ and β₂
_EPOCH_WORK = 130_000  # about half a millisecond, in the units of `Plan.work`
_BATCH_WORK = 70_000  # a larger batch no longer fits the processor's cache


@dataclass(frozen=True)
class Run:
    """`history[e]` is θ after e epochs (only the last, if all would be too large), and `losses[e]` its mean E."""

    history: NDArray[np.floating]  # in single precision, to halve its size
    losses: Floats


@dataclass(frozen=True)
class Plan:
    """Everything about a training run but its rows. `sizes` counts the inputs, each hidden layer and the outputs."""

    sizes: tuple[int, ...]
    activation: str
    loss: str
    rate: float
    l2: float
    epochs: int
    seed: int

    @property
    def work(self) -> int:
        """The cost of one row in one epoch, counted in units: thirty weights cost about as much as one unit."""
        return sum(self.sizes[1:]) + self.sizes[0] // 8 + backprop.n_weights(self.sizes) // 30

    @property
    def most_rows(self) -> int:
        """The rows that one epoch can afford."""
        return max(100, round(_EPOCH_WORK // self.work, -2))

    def first_weights(self) -> Floats:
        """Random, on the scale that keeps a signal alive from layer to layer (Glorot's)."""
        rng = np.random.default_rng(self.seed)
        theta = np.zeros(backprop.n_weights(self.sizes))
        for W, b in backprop.unpack(theta, self.sizes):
            limit = np.sqrt(6 / sum(W.shape))
            W[:], b[:] = rng.uniform(-limit, limit, W.shape), rng.uniform(-limit, limit, b.shape)
        return theta


def train(plan: Plan, samples: Sequence[tuple[Floats, Ints]]) -> list[Run]:
    """One network for each (X, y). Each comes out as it would if it were trained alone."""
    rows = min(plan.most_rows, max(len(y) for _, y in samples))
    together = max(1, _BATCH_WORK // (rows * plan.work))
    return [run for i in range(0, len(samples), together) for run in _descend(plan, samples[i : i + together])]


@np.errstate(over="ignore", invalid="ignore")  # an overflow shows in J, and is reported as divergence
def _descend(plan: Plan, samples: Sequence[tuple[Floats, Ints]]) -> list[Run]:
    theta = np.tile(plan.first_weights(), (len(samples), 1))  # (networks, weights)
    layers = backprop.unpack(theta, plan.sizes)
    decay = np.zeros_like(theta)  # λ/m for each weight, 0 for each bias
    for layer in backprop.unpack(decay, plan.sizes):
        layer.W[:] = np.array([plan.l2 / len(y) for _, y in samples])[:, None, None]
    keep = 4 * theta.shape[1] * (plan.epochs + 1) <= HISTORY_BYTES
    history = np.empty((len(samples), plan.epochs + 1 if keep else 1, theta.shape[1]), dtype=np.float32)
    losses = np.empty((len(samples), plan.epochs + 1))
    mean, mean_square = np.zeros_like(theta), np.zeros_like(theta)

    for epoch, (x, y, share) in enumerate(_batches(plan, samples)):
        values = backprop.forward(layers, x, plan.activation)
        errors, delta = backprop.LOSSES[plan.loss](values[-1], y)
        loss, shrink = np.vecdot(errors, share)[:, 0], decay * theta
        history[:, epoch if keep else 0], losses[:, epoch] = theta, loss
        cost = loss + 0.5 * np.vecdot(shrink, theta)
        if epoch == 0:
            guessing = np.vecdot(backprop.LOSSES[plan.loss](np.zeros_like(y), y)[0], share)[:, 0]
            limit = DIVERGED * np.maximum(cost, guessing)
        if not (cost <= limit).all():
            raise FitError(
                f"Training diverged at epoch {epoch}: the cost shot up instead of falling. "
                f"Lower the learning rate{' or the L2 penalty' if plan.l2 else ''}."
            )
        g = backprop.gradient(values, backprop.backward(layers, values, delta * share, plan.activation)) + shrink
        mean += (g - mean) * ((1 - _MEMORY) / (1 - _MEMORY ** (epoch + 1)))
        mean_square += (g * g - mean_square) * ((1 - _SQUARE_MEMORY) / (1 - _SQUARE_MEMORY ** (epoch + 1)))
        theta -= plan.rate * mean / (np.sqrt(mean_square) + 1e-8)
    return [Run(weights.copy(), curve.copy()) for weights, curve in zip(history, losses, strict=True)]


def _batches(plan: Plan, samples: Sequence[tuple[Floats, Ints]]) -> Iterator[tuple[Floats, Floats, Floats]]:
    """The inputs, the targets and each example's share of the mean, at the start and after each epoch.

    Each is (networks, ·, examples). A network with fewer rows than the others is padded with examples of no share.
    """
    most = plan.most_rows
    width = min(most, max(len(labels) for _, labels in samples))
    x, y, share = (np.zeros((len(samples), height, width)) for height in (plan.sizes[0], plan.sizes[-1], 1))
    orders = [np.random.default_rng(plan.seed).permutation(len(labels)) for _, labels in samples]
    for epoch in range(plan.epochs + 1):
        for i, (X, labels) in enumerate(samples):
            if epoch == 0 or len(X) > most:
                rows = orders[i][turn(epoch, len(X), most)] if len(X) > most else np.arange(len(X))
                x[i, :, : len(rows)] = X[rows].T
                y[i, :, : len(rows)] = backprop.targets(labels[rows], plan.sizes[-1])
                share[i, :, : len(rows)] = 1 / len(rows)
        yield x, y, share
