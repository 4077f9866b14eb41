"""One network on a long table. The loop is that of `training.train`, but the rows go through a block at a time.

So the table is never copied, and there can be a pause in the middle of an epoch.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels, Rows, RowWeights, Targets
from iaa_core.data.weights import total_weight, weighted, weights_of
from iaa_core.jobs import Job
from iaa_core.neural import backprop
from iaa_core.neural.epochs import History
from iaa_core.neural.fast.networks import Trained, output_delta
from iaa_core.neural.training import (
    OPTIMISERS,
    DivergenceWatch,
    Examples,
    Penalty,
    Plan,
    batches,
    first_weights,
    order_of_each_epoch,
)
from iaa_core.probabilities import targets

LONG = 6_000
"""A table with more rows than this is long. No board is."""

_CELLS, _FEWEST_ROWS, _MOST_STEPS = 250_000, 200, 500  # of a block


def any_is_long(samples: Sequence[tuple[Rows, Targets]]) -> bool:
    return any(np.size(y) > LONG for _, y in samples)


def train_in_blocks(plan: Plan, X: Floats, y: Labels, row_weights: RowWeights = None) -> Job[Trained]:
    """Returns what `training.train` gives."""
    theta = first_weights(plan)
    layers = backprop.unpack(theta, plan.sizes)
    penalty = Penalty(plan, total_weight(len(y), row_weights))
    optimiser, watch = OPTIMISERS[plan.optimiser](), DivergenceWatch(plan)
    history, losses = History(plan.epochs, theta.shape, np.float32, spare=X.nbytes), np.zeros(plan.epochs + 1)
    in_batches, each_epoch = plan.steps_in_an_epoch(len(y)) > 1, plan.rows_in_an_epoch(len(y))

    def gradient(values: list[Floats], delta: Floats, examples: Examples, m: float) -> Floats:
        delta = weighted(delta, examples.weights) * (1 / m)
        return backprop.gradient(values, backprop.backward(layers, values, delta, plan.activation))

    def step(of_loss: Floats) -> None:
        np.subtract(theta, optimiser.step(penalty.added_to(of_loss, theta), plan.rate), out=theta)

    for epoch, order in enumerate(order_of_each_epoch(plan, len(y))):
        history.record(epoch, theta)
        at_start, of_epoch, seen = theta.copy(), np.zeros_like(theta), 0
        m = total_weight(each_epoch, row_weights if order is None else weights_of(order, row_weights))
        for block in _blocks(plan, X, y, row_weights, order, m):
            with np.errstate(over="ignore", invalid="ignore"):  # an overflow shows in J, and is reported as divergence
                values = backprop.forward(backprop.unpack(at_start, plan.sizes), block.x, plan.activation)
                errors, delta = backprop.LOSSES[plan.loss](values[-1], block.wanted)
                losses[epoch] += weighted(errors, block.weights).sum() / m
                if not in_batches:
                    of_epoch += gradient(values, delta, block, m)
                elif epoch < plan.epochs:
                    for batch in batches(block, plan.batch_size):
                        values = backprop.forward(layers, batch.x, plan.activation)
                        step(gradient(values, output_delta(plan.loss, values[-1], batch.wanted), batch, batch.m))
            seen += block.x.shape[1]
            yield (epoch + seen / each_epoch) / (plan.epochs + 1)
        with np.errstate(over="ignore", invalid="ignore"):
            watch.check(epoch, cost=losses[epoch] + penalty.cost(at_start))
            if not in_batches:
                step(of_epoch)
    return Trained(history, losses, plan.epochs)


def _blocks(
    plan: Plan, X: Floats, y: Labels, row_weights: RowWeights, order: Ints | None, m: float
) -> Iterator[Examples]:
    """An epoch's examples, whose total weight is m. A block is a whole number of batches, and has its share of m."""
    n, copied = plan.rows_in_an_epoch(len(y)), 0 if order is None else 2 * plan.sizes[0]
    size = max(_FEWEST_ROWS, _CELLS // (copied + 3 * sum(plan.sizes[1:])))
    if plan.batch_size is not None and plan.batch_size < n:
        size = plan.batch_size * int(np.clip(size // plan.batch_size, 1, _MOST_STEPS))
    for start in range(0, n, size):
        rows = slice(start, start + size) if order is None else order[start : start + size]
        x = X[rows].T
        yield Examples(x, targets(y[rows], plan.sizes[-1]), weights_of(rows, row_weights), m * x.shape[1] / n)
