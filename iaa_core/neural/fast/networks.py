"""Several networks of one shape, trained at once. The loop is that of `training.train`, with one more axis in front."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.base import Sample
from iaa_core.data.weights import total_weight
from iaa_core.neural import backprop
from iaa_core.neural.epochs import History
from iaa_core.neural.training import OPTIMISERS, DivergenceWatch, Penalty, Plan, examples_of_each_epoch, first_weights
from iaa_core.probabilities import probabilities

_WORK_AT_ONCE = 70_000  # in the units of `work_of_a_row`; more no longer fits the processor's cache
_EPOCHS_BEFORE_A_PAUSE, _STEPS_BEFORE_A_PAUSE = 21, 100


def work_of_a_row(sizes: Sequence[int]) -> int:
    """The cost of one row in one epoch, counted in units: thirty weights cost about as much as one unit."""
    return sum(sizes[1:]) + sizes[0] // 8 + backprop.n_weights(sizes) // 30


def work_of_a_step(sizes: Sequence[int], batch_size: int) -> int:
    """In the same units: NumPy's calls, moving every weight, and the batch's rows, which the loss sees again."""
    return 2_000 * (len(sizes) - 1) + backprop.n_weights(sizes) + 3 * batch_size * work_of_a_row(sizes) // 2


class Trained(NamedTuple):
    """A network's weights and losses. Only those up to `epoch` are known yet."""

    history: History
    losses: Floats
    epoch: int


def of_one_shape(plans: Sequence[Plan], samples: Sequence[Sample]) -> Iterator[tuple[Plan, list[int]]]:
    """The groups of samples that can be trained together, by their positions.

    A fold that lacks a class or a category needs a network of another shape, and a shorter one has fewer batches.
    """
    kinds = [(plan, plan.steps_in_an_epoch(len(y))) for plan, (_, y, _) in zip(plans, samples, strict=True)]
    for kind in dict.fromkeys(kinds):
        yield kind[0], [i for i, other in enumerate(kinds) if other == kind]


def train_together(plan: Plan, samples: Sequence[Sample]) -> Generator[Trained, None, list[Trained]]:
    """Returns what `training.train` gives for each sample. After every few epochs, yields the first one so far.

    The samples must all have the same number of steps in an epoch.
    """
    width = _most_examples(plan, samples)
    together = max(1, _WORK_AT_ONCE // (min(width, plan.batch_size or width) * work_of_a_row(plan.sizes)))
    at_a_time = min(_EPOCHS_BEFORE_A_PAUSE, -(-_STEPS_BEFORE_A_PAUSE // plan.steps_in_an_epoch(width)))
    done: list[Trained] = []
    for start in range(0, len(samples), together):
        epochs = _train(plan, samples[start : start + together])
        while True:
            with np.errstate(over="ignore", invalid="ignore"):  # an overflow shows in J, and is reported as divergence
                *_, (histories, losses, epoch) = islice(epochs, at_a_time)
            if epoch == plan.epochs:
                break
            yield done[0] if done else Trained(histories[0], losses[0], epoch)
        done += [Trained(history, curve.copy(), epoch) for history, curve in zip(histories, losses, strict=True)]
    return done


def _train(plan: Plan, samples: Sequence[Sample]) -> Iterator[tuple[list[History], Floats, int]]:
    theta = np.tile(first_weights(plan), (len(samples), 1))  # (networks, weights)
    layers = backprop.unpack(theta, plan.sizes)
    penalty = Penalty(plan, np.array([[total_weight(len(y), row_weights)] for _, y, row_weights in samples]))
    optimiser, watch = OPTIMISERS[plan.optimiser](), DivergenceWatch(plan)
    histories = [History(plan.epochs, theta.shape[1:], np.float32, spare=X.nbytes) for X, _, _ in samples]
    losses = np.full((len(samples), plan.epochs + 1), np.nan)
    batches, enlarged = _batches(plan, samples)

    def step(values: list[Floats], delta: Floats) -> None:
        gradient = backprop.gradient(values, backprop.backward(layers, values, delta, plan.activation))
        np.subtract(theta, optimiser.step(penalty.added_to(gradient, theta), plan.rate), out=theta)

    for epoch, (x, wanted, share) in enumerate(_padded_examples(plan, samples)):
        values = backprop.forward(layers, x, plan.activation)
        errors, delta = backprop.LOSSES[plan.loss](values[-1], wanted)
        for history, weights in zip(histories, theta, strict=True):
            history.record(epoch, weights)
        losses[:, epoch] = loss = np.vecdot(errors, share)[:, 0]
        watch.check(epoch, cost=loss + penalty.cost(theta))
        if len(batches) == 1:
            step(values, delta * share)
        elif epoch < plan.epochs:
            in_batch = share * enlarged
            for batch in batches:
                values = backprop.forward(layers, x[..., batch], plan.activation)
                step(values, output_delta(plan.loss, values[-1], wanted[..., batch]) * in_batch[..., batch])
        yield histories, losses, epoch


def output_delta(loss: str, z: Floats, wanted: Floats) -> Floats:
    """δ without the logarithms of the loss, which a batch does not need."""
    return probabilities(z) - wanted if loss == "cross-entropy" else backprop.LOSSES[loss](z, wanted)[1]


def _batches(plan: Plan, samples: Sequence[Sample]) -> tuple[list[slice], Floats]:
    """Each batch's columns, and how many times an example's share of its batch is larger than that of its epoch."""
    width = _most_examples(plan, samples)
    size = min(width, plan.batch_size or width)
    counts = np.array([plan.rows_in_an_epoch(len(y)) for _, y, _ in samples])[:, None, None]
    in_its_batch = np.minimum(counts - np.arange(width) // size * size, size)
    return [slice(start, start + size) for start in range(0, width, size)], counts / in_its_batch


def _padded_examples(plan: Plan, samples: Sequence[Sample]) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Each epoch's inputs and targets, and each example's share of the mean, all as (networks, ·, examples).

    A network with fewer rows than the others is padded with examples that have no share.
    """
    width = _most_examples(plan, samples)
    x, wanted, share = (np.zeros((len(samples), height, width)) for height in (plan.sizes[0], plan.sizes[-1], 1))
    sources = {i: examples_of_each_epoch(plan, *sample) for i, sample in enumerate(samples)}
    shuffled = plan.steps_in_an_epoch(width) > 1
    changing = {i: source for i, source in sources.items() if shuffled or len(samples[i][1]) > width}
    for epoch in range(plan.epochs + 1):
        for i, source in (changing if epoch else sources).items():
            own = next(source)
            n = own.x.shape[1]
            x[i, :, :n], wanted[i, :, :n] = own.x, own.wanted
            share[i, :, :n] = (1 if own.weights is None else own.weights) / own.m
        yield x, wanted, share


def _most_examples(plan: Plan, samples: Sequence[Sample]) -> int:
    """The most that any of these networks sees in one epoch."""
    return plan.rows_in_an_epoch(max(len(y) for _, y, _ in samples))
