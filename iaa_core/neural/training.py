"""Training a network by gradient descent.

    J(θ) = (1/m) Σ E + (λ/2m) Σ W²            over m examples; the biases are not penalised

An epoch is a forward pass, a backward pass, and one step down the gradient of J. Adam sets the size of the step.
If the rows have weights, each example's E is multiplied by its weight, and m is the total weight.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, repeat

import numpy as np

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.data.weights import total_weight, weighted, weights_of
from iaa_core.errors import FitError
from iaa_core.neural import backprop
from iaa_core.neural.epochs import History, rows_of_each_epoch
from iaa_core.probabilities import targets

BETA_1, BETA_2 = 0.9, 0.99
DIVERGED = 25
"""Training has diverged once J is this many times what it was at the start, or what guessing costs if that is more."""


@dataclass(frozen=True)
class Plan:
    """A network's shape, and how to train it. `sizes` counts the inputs, each hidden layer's units and the outputs."""

    sizes: tuple[int, ...]
    activation: str
    loss: str
    rate: float
    l2: float
    epochs: int
    seed: int
    rows_per_epoch: int | None


@np.errstate(over="ignore", invalid="ignore")  # an overflow shows in J, and is reported as divergence
def train(plan: Plan, X: Floats, y: Ints, row_weights: RowWeights = None) -> tuple[History, Floats]:
    """The weights θ and the mean loss, both at the start and after each epoch."""
    theta = first_weights(plan)
    layers = backprop.unpack(theta, plan.sizes)  # views of θ
    decay = plan.l2 / total_weight(len(y), row_weights) * is_penalised(plan)
    adam, watch = Adam(), DivergenceWatch(plan)
    history, losses = History(plan.epochs, theta.shape, np.float32), np.empty(plan.epochs + 1)

    for epoch, (x, wanted, example_weights) in enumerate(examples_of_each_epoch(plan, X, y, row_weights)):
        m = total_weight(x.shape[1], example_weights)
        values = backprop.forward(layers, x, plan.activation)
        errors, delta = backprop.LOSSES[plan.loss](values[-1], wanted)
        history.record(epoch, theta)
        losses[epoch] = weighted(errors, example_weights).sum() / m
        watch.check(epoch, cost=losses[epoch] + 0.5 * np.vdot(decay * theta, theta))

        deltas = backprop.backward(layers, values, weighted(delta, example_weights) * (1 / m), plan.activation)
        gradient = backprop.gradient(values, deltas) + decay * theta
        theta -= adam.step(gradient, plan.rate)
    return history, losses


class Adam:
    """Step sizes under which weights with faint gradients learn as fast as the others."""

    def __init__(self) -> None:
        self.steps = 0
        self.mean: Floats | float = 0.0
        self.mean_square: Floats | float = 0.0

    def step(self, g: Floats, rate: float) -> Floats:
        """η · mean(g) / √mean(g²) for each weight. Both are running means, in which recent gradients count most."""
        self.steps += 1
        self.mean += (g - self.mean) * ((1 - BETA_1) / (1 - BETA_1**self.steps))
        self.mean_square += (g * g - self.mean_square) * ((1 - BETA_2) / (1 - BETA_2**self.steps))
        return np.asarray(rate * self.mean / (np.sqrt(self.mean_square) + 1e-8))


def first_weights(plan: Plan) -> Floats:
    """Random, on Glorot's scale, at which values neither fade nor grow from layer to layer."""
    rng = np.random.default_rng(plan.seed)
    theta = np.zeros(backprop.n_weights(plan.sizes))
    for W, b in backprop.unpack(theta, plan.sizes):
        limit = np.sqrt(6 / sum(W.shape))
        W[:], b[:] = rng.uniform(-limit, limit, W.shape), rng.uniform(-limit, limit, b.shape)
    return theta


def is_penalised(plan: Plan) -> Floats:
    """In the order of θ: 1 for each weight, and 0 for each bias."""
    flags = np.zeros(backprop.n_weights(plan.sizes))
    for layer in backprop.unpack(flags, plan.sizes):
        layer.W[:] = 1
    return flags


def examples_of_each_epoch(
    plan: Plan, X: Floats, y: Ints, row_weights: RowWeights = None
) -> Iterator[tuple[Floats, Floats, RowWeights]]:
    """The inputs, targets and row weights, an example to a column: for each epoch, and once more for the last loss."""
    x, wanted = np.ascontiguousarray(X.T), targets(y, plan.sizes[-1])
    if plan.rows_per_epoch is None or len(y) <= plan.rows_per_epoch:
        return repeat((x, wanted, row_weights), plan.epochs + 1)
    order = np.random.default_rng(plan.seed).permutation(len(y))
    turns = (order[rows] for rows in islice(rows_of_each_epoch(len(y), plan.rows_per_epoch), plan.epochs + 1))
    return ((x.take(rows, axis=1), wanted.take(rows, axis=1), weights_of(rows, row_weights)) for rows in turns)


class DivergenceWatch:
    """Ends the training, with a `FitError`, when the cost J has grown far beyond what it was at the start."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def check(self, epoch: int, cost: Floats) -> None:
        if epoch == 0:
            wanted = targets(np.zeros(1, dtype=np.intp), self.plan.sizes[-1])
            guessing, _ = backprop.LOSSES[self.plan.loss](np.zeros_like(wanted), wanted)  # every class equally likely
            self.limit = DIVERGED * np.maximum(cost, guessing.item())
        if not (cost <= self.limit).all():
            raise FitError(
                f"Training diverged at epoch {epoch}: the loss grew instead of falling. "
                f"Lower the learning rate{' or the L2 penalty' if self.plan.l2 else ''}."
            )
