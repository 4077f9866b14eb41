"""Several networks of one shape, trained at once. The loop is that of `training.train`, with one more axis in front."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.neural import backprop
from iaa_core.neural.epochs import History
from iaa_core.neural.training import Adam, DivergenceWatch, Plan, examples_of_each_epoch, first_weights, is_penalised

_BATCH_WORK = 70_000  # in the units of `work_of_a_row`; a larger batch no longer fits the processor's cache
_EPOCHS_IN_A_STEP = 21


def work_of_a_row(sizes: Sequence[int]) -> int:
    """The cost of one row in one epoch, counted in units: thirty weights cost about as much as one unit."""
    return sum(sizes[1:]) + sizes[0] // 8 + backprop.n_weights(sizes) // 30


class Trained(NamedTuple):
    """A network's weights and losses. Only those up to `epoch` are known yet."""

    history: History
    losses: Floats
    epoch: int


def train_together(plan: Plan, samples: Sequence[tuple[Floats, Ints]]) -> Generator[Trained, None, list[Trained]]:
    """Returns what `training.train` gives for each (X, y). After every few epochs, yields the first one so far."""
    together = max(1, _BATCH_WORK // (_most_examples(plan, samples) * work_of_a_row(plan.sizes)))
    done: list[Trained] = []
    for start in range(0, len(samples), together):
        epochs = _train(plan, samples[start : start + together])
        while True:
            with np.errstate(over="ignore", invalid="ignore"):  # an overflow shows in J, and is reported as divergence
                *_, (histories, losses, epoch) = islice(epochs, _EPOCHS_IN_A_STEP)
            if epoch == plan.epochs:
                break
            yield done[0] if done else Trained(histories[0], losses[0], epoch)
        done += [Trained(history, curve.copy(), epoch) for history, curve in zip(histories, losses, strict=True)]
    return done


def _train(plan: Plan, samples: Sequence[tuple[Floats, Ints]]) -> Iterator[tuple[list[History], Floats, int]]:
    theta = np.tile(first_weights(plan), (len(samples), 1))  # (networks, weights)
    layers = backprop.unpack(theta, plan.sizes)
    decay = np.outer([plan.l2 / len(y) for _, y in samples], is_penalised(plan))
    adam, watch = Adam(), DivergenceWatch(plan)
    histories = [History(plan.epochs, theta.shape[1:], np.float32) for _ in samples]
    losses = np.full((len(samples), plan.epochs + 1), np.nan)

    for epoch, (x, wanted, share) in enumerate(_padded_examples(plan, samples)):
        values = backprop.forward(layers, x, plan.activation)
        errors, delta = backprop.LOSSES[plan.loss](values[-1], wanted)
        for history, weights in zip(histories, theta, strict=True):
            history.record(epoch, weights)
        losses[:, epoch] = loss = np.vecdot(errors, share)[:, 0]
        shrink = decay * theta
        watch.check(epoch, cost=loss + 0.5 * np.vecdot(shrink, theta))
        deltas = backprop.backward(layers, values, delta * share, plan.activation)
        theta -= adam.step(backprop.gradient(values, deltas) + shrink, plan.rate)
        yield histories, losses, epoch


def _padded_examples(plan: Plan, samples: Sequence[tuple[Floats, Ints]]) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Each epoch's inputs and targets, and each example's share of the mean, all as (networks, ·, examples).

    A network with fewer rows than the others is padded with examples that have no share.
    """
    width = _most_examples(plan, samples)
    x, wanted, share = (np.zeros((len(samples), height, width)) for height in (plan.sizes[0], plan.sizes[-1], 1))
    sources = {i: examples_of_each_epoch(plan, X, y) for i, (X, y) in enumerate(samples)}
    changing = {i: source for i, source in sources.items() if len(samples[i][1]) > width}  # their rows take turns
    for epoch in range(plan.epochs + 1):
        for i, source in (changing if epoch else sources).items():
            own_x, own_wanted, _ = next(source)
            m = own_x.shape[1]
            x[i, :, :m], wanted[i, :, :m], share[i, :, :m] = own_x, own_wanted, 1 / m
        yield x, wanted, share


def _most_examples(plan: Plan, samples: Sequence[tuple[Floats, Ints]]) -> int:
    """The most that any of these networks sees in one epoch."""
    longest = max(len(y) for _, y in samples)
    return min(longest, plan.rows_per_epoch or longest)
