"""Training a network by gradient descent.

    J(θ) = (1/m) Σ E + (λ₂/2m) Σ W² + (λ₁/m) Σ |W|        over m examples; the biases are not penalised

A step is a forward pass and a backward pass over a batch of examples, and then a move down the gradient of J. An epoch
takes one step for each batch. Unless a batch size is set, all the examples make one batch.
If the rows have weights, each example's E is multiplied by its weight, and m is the total weight.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import islice, repeat
from typing import Any, NamedTuple, cast

import numpy as np

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.base import check_choice, check_number, seed_of
from iaa_core.data.weights import total_weight, weighted, weights_of
from iaa_core.errors import DataError, FitError
from iaa_core.neural import backprop
from iaa_core.neural.epochs import History, check_epochs, rows_of_each_epoch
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
    batch_size: int | None
    optimiser: str
    l1: float

    @classmethod
    def of(cls, params: Mapping[str, Any], n_inputs: int, n_outputs: int, loss: str) -> Plan:
        """From a network's parameters, which are checked here."""
        if not isinstance(hidden := params["hidden"], list | tuple):
            raise ValueError(f"hidden must list the units of each layer, such as (8, 8), not {hidden!r}.")
        for units in hidden:
            check_number("Each entry of hidden", units, 1, whole=True)
        check_epochs(params)
        check_choice("activation", params["activation"], backprop.ACTIVATIONS)
        check_number("l2", params["l2"], 0)
        check_number("l1", params["l1"], 0)
        check_choice("optimiser", params["optimiser"], OPTIMISERS)
        if params["batch_size"] is not None:
            check_number("batch_size", params["batch_size"], 1, whole=True)
        if n_inputs == 0:
            raise DataError("Every column is empty, so there is nothing to learn from.")
        given = {each.name: params.get(each.name) for each in fields(cls)}
        own = {"sizes": (n_inputs, *map(int, hidden), n_outputs), "loss": loss, "seed": seed_of(params)}
        return cls(**cast("dict[str, Any]", given | own))

    def rows_in_an_epoch(self, n_rows: int) -> int:
        return min(n_rows, self.rows_per_epoch or n_rows)

    def steps_in_an_epoch(self, n_rows: int) -> int:
        return -(-self.rows_in_an_epoch(n_rows) // (self.batch_size or n_rows))


class Examples(NamedTuple):
    """An example to a column. Their loss is Σ weight · E / m."""

    x: Floats
    wanted: Floats
    weights: RowWeights
    m: float

    def take(self, columns: Ints) -> Examples:
        x, weights = self.x.take(columns, axis=1), weights_of(columns, self.weights)
        return Examples(x, self.wanted.take(columns, axis=1), weights, total_weight(len(columns), weights))


@np.errstate(over="ignore", invalid="ignore")  # an overflow shows in J, and is reported as divergence
def train(plan: Plan, X: Floats, y: Ints | Floats, row_weights: RowWeights = None) -> tuple[History, Floats]:
    """The weights θ and the mean loss, both at the start and after each epoch."""
    theta = first_weights(plan)
    layers = backprop.unpack(theta, plan.sizes)  # views of θ
    penalty = Penalty(plan, total_weight(len(y), row_weights))
    optimiser, watch = OPTIMISERS[plan.optimiser](), DivergenceWatch(plan)
    history, losses = History(plan.epochs, theta.shape, np.float32, spare=X.nbytes), np.empty(plan.epochs + 1)

    for epoch, examples in enumerate(examples_of_each_epoch(plan, X, y, row_weights)):
        values = backprop.forward(layers, examples.x, plan.activation)
        errors, delta = backprop.LOSSES[plan.loss](values[-1], examples.wanted)
        history.record(epoch, theta)
        losses[epoch] = weighted(errors, examples.weights).sum() / examples.m
        watch.check(epoch, cost=losses[epoch] + penalty.cost(theta))

        for batch in batches(examples, plan.batch_size):
            if batch is not examples:  # otherwise the forward pass above serves
                values = backprop.forward(layers, batch.x, plan.activation)
                _, delta = backprop.LOSSES[plan.loss](values[-1], batch.wanted)
            deltas = backprop.backward(layers, values, weighted(delta, batch.weights) * (1 / batch.m), plan.activation)
            gradient = penalty.added_to(backprop.gradient(values, deltas), theta)
            theta -= optimiser.step(gradient, plan.rate)
    return history, losses


def batches(examples: Examples, size: int | None) -> Iterator[Examples]:
    """So many examples at a time. The last batch has those that are left.

    A batch's m is its share of the whole m. Were it the batch's own weight, a batch of one would lose its weight.
    """
    x, wanted, weights, m = examples
    n = x.shape[1]
    if size is None or size >= n:
        yield examples
        return
    for start in range(0, n, size):
        own = slice(start, min(start + size, n))
        yield Examples(x[:, own], wanted[:, own], weights_of(own, weights), m * (own.stop - start) / n)


class Penalty:
    """The part of J that depends only on the weights. With a column of m's, it serves several networks."""

    def __init__(self, plan: Plan, m: Floats | float) -> None:
        self.l2 = plan.l2 / m * is_penalised(plan) if plan.l2 else None
        self.l1 = plan.l1 / m * is_penalised(plan) if plan.l1 else None

    def cost(self, theta: Floats) -> Floats | float:
        squares = 0.0 if self.l2 is None else 0.5 * np.vecdot(self.l2 * theta, theta)
        return squares if self.l1 is None else squares + np.vecdot(self.l1, np.abs(theta))

    def added_to(self, gradient: Floats, theta: Floats) -> Floats:
        """The gradient of J, from that of the loss. L2 pulls a large weight hardest, and L1 pulls all alike."""
        if self.l2 is not None:
            gradient = gradient + self.l2 * theta
        if self.l1 is not None:
            gradient = gradient + self.l1 * np.sign(theta)
        return gradient


class Descent:
    """Plain gradient descent."""

    def step(self, g: Floats, rate: float) -> Floats:
        """η · g."""
        return rate * g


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


OPTIMISERS: dict[str, type[Adam | Descent]] = {"adam": Adam, "descent": Descent}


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
    plan: Plan, X: Floats, y: Ints | Floats, row_weights: RowWeights = None
) -> Iterator[Examples]:
    """For each epoch, and once more for the last loss."""
    m = total_weight(len(y), row_weights)
    every = Examples(np.ascontiguousarray(X.T), targets(y, plan.sizes[-1]), row_weights, m)
    return (every if order is None else every.take(order) for order in order_of_each_epoch(plan, len(y)))


def order_of_each_epoch(plan: Plan, n: int) -> Iterator[Ints | None]:
    """The positions of those examples, or None for all n. If they make several batches, they are shuffled each time."""
    each_epoch = plan.rows_in_an_epoch(n)
    if each_epoch == n and plan.steps_in_an_epoch(n) == 1:
        return repeat(None, plan.epochs + 1)
    order = np.random.default_rng(plan.seed).permutation(n)
    turns: Iterator[Ints] = (order[rows] for rows in islice(rows_of_each_epoch(n, each_epoch), plan.epochs + 1))
    if plan.steps_in_an_epoch(n) > 1:
        turns = map(np.random.RandomState(plan.seed % 2**32).permutation, turns)
    return turns


class DivergenceWatch:
    """Ends the training, with a `FitError`, when the cost J has grown far beyond what it was at the start."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def check(self, epoch: int, cost: Floats) -> None:
        if epoch == 0:
            # To guess is to call every class equally likely, or to miss a standardised number by 1.
            wanted = targets(np.ones(1, dtype=np.intp), self.plan.sizes[-1])
            guessing, _ = backprop.LOSSES[self.plan.loss](np.zeros_like(wanted), wanted)
            self.limit = DIVERGED * np.maximum(cost, guessing.item())
        if not (cost <= self.limit).all():
            raise FitError(f"Training diverged at epoch {epoch}: the loss grew instead of falling. {self._advice()}")

    def _advice(self) -> str:
        penalties = "".join(
            f" or the {name} penalty" for name, on in (("L2", self.plan.l2), ("L1", self.plan.l1)) if on
        )
        return f"Lower the learning rate{penalties}{', or use larger batches' if self.plan.batch_size else ''}."
