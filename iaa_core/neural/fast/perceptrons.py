"""The perceptron's epochs with fewer calls of NumPy, each of which costs more than a row's arithmetic.

The sums w·x of a group of rows are found at once. A correction adds step · xᵢ to w, and so it adds step · xᵢ·xⱼ to the
sum of each row j. Those dot products are worked out beforehand and stored in front of xᵢ, and the sums are stored in
front of w. So one addition corrects both the weights and the sums.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, repeat

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels, RowWeights
from iaa_core.data.blocks import blocks
from iaa_core.data.weights import weighted
from iaa_core.neural.epochs import rows_of_each_epoch

_GROUP = 16


def train_quickly(
    W: Floats, X: Floats, y: Ints, order: Ints, rate: float, rows_per_epoch: int | None, row_weights: RowWeights = None
) -> Iterator[int]:
    """The same as `rule.train` on the rows in this `order`. Here X does not have the threshold's input."""
    every_row = len(X) <= (rows_per_epoch or len(X))
    truths: Labels = y
    steps = weighted(np.full(len(y), 2.0 * rate), row_weights)
    if len(W) == 1:
        truths, steps = y > 0, np.where(y > 0, steps, -steps)  # η (y − ŷ)
    if W.shape == (1, 3) and every_row:
        points = list(zip(*X[order].T.tolist(), truths[order].tolist(), steps[order].tolist(), strict=True))
        return map(_epoch_on_a_plane, repeat(W), repeat(points))
    turns = (_Turn(X, truths, steps, order[rows]) for rows in rows_of_each_epoch(len(X), rows_per_epoch))
    epoch = _epoch_of_one_neuron if len(W) == 1 else _epoch_of_several_neurons
    return map(epoch, repeat(W), repeat(next(turns)) if every_row else turns)


class _Turn:
    """The rows of an epoch. For each, `table` holds its dot products with its group, its inputs, and then −1.

    Rows of zeros fill up the last group. They are of the first class, so they are never mistakes.
    """

    def __init__(self, X: Floats, truths: Labels, steps: Floats, rows: Ints) -> None:
        self.width = _GROUP + X.shape[1] + 1
        table = np.zeros((-(-len(rows) // _GROUP), _GROUP, self.width))
        lines = table.reshape(-1, self.width)[: len(rows)]
        for block in blocks(*lines.shape):
            lines[block, _GROUP:-1], lines[block, -1] = X.take(rows[block], axis=0), -1.0
        inputs = table[:, :, _GROUP:]
        for block in blocks(len(table), _GROUP * self.width, fewest=1):
            table[block, :, :_GROUP] = inputs[block] @ inputs[block].mT.copy()
        self.table, self.groups = table.ravel(), list(zip(count(0, _GROUP), inputs))
        self.truths, self.steps = truths[rows].tolist() + [False] * _GROUP, steps[rows].data


def _epoch_on_a_plane(W: Floats, points: list[tuple[float, float, bool, float]]) -> int:
    """One neuron with two inputs, in Python's own numbers."""
    (w1, w2, t), mistakes = W[0].tolist(), 0
    for x1, x2, truth, step in points:
        if (w1 * x1 + w2 * x2 > t) is not truth:
            w1, w2, t, mistakes = w1 + step * x1, w2 + step * x2, t - step, mistakes + 1
    W[0] = w1, w2, t
    return mistakes


def _epoch_of_one_neuron(W: Floats, turn: _Turn) -> int:
    from scipy.linalg.blas import daxpy  # y += a·x, in a fifth of NumPy's time; it is slow to import

    state = np.concatenate([np.zeros(_GROUP), W[0]])
    sums, w, mistakes = state[:_GROUP], state[_GROUP:], 0
    table, width, truths, steps = turn.table, turn.width, turn.truths, turn.steps
    latest = sums.data  # a loop over this reads each sum only when its turn comes
    for start, inputs in turn.groups:
        inputs.dot(w, sums)
        for row, total in enumerate(latest, start):
            if (total > 0.0) is not truths[row]:
                daxpy(table, state, width, steps[row], row * width)
                mistakes += 1
    W[0] = w
    return mistakes


def _epoch_of_several_neurons(W: Floats, turn: _Turn) -> int:
    """As `_epoch_of_one_neuron`, with a row of `state` for each neuron."""
    from scipy.linalg.blas import daxpy

    state = np.hstack([np.zeros((len(W), _GROUP)), W])
    sums, weights, mistakes = state[:, :_GROUP], state[:, _GROUP:], 0
    table, width, truths, steps = turn.table, turn.width, turn.truths, turn.steps
    latest, neurons = [own.data for own in sums], list(state)
    for start, inputs in turn.groups:
        np.matmul(weights, inputs.T, sums)
        for row, totals in enumerate(zip(*latest, strict=False), start):
            if (given := totals.index(max(totals))) != (truth := truths[row]):
                step, offset = steps[row], row * width
                daxpy(table, neurons[truth], width, step, offset)
                daxpy(table, neurons[given], width, -step, offset)
                mistakes += 1
    W[:] = weights
    return mistakes
