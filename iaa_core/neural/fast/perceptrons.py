"""The perceptron's epochs with fewer calls of NumPy, each of which costs more than a row's arithmetic."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.data.weights import weighted, weights_of
from iaa_core.neural import rule
from iaa_core.neural.epochs import rows_of_each_epoch

_LOOK_AHEAD = 32


def train_quickly(
    W: Floats, X: Floats, y: Ints, rate: float, rows_per_epoch: int | None, row_weights: RowWeights = None
) -> Iterator[int]:
    """The same as `rule.train`."""
    turns = rows_of_each_epoch(len(X), rows_per_epoch)
    if len(W) > 1:
        return (_epoch_looking_ahead(W, X[rows], y[rows], rate, weights_of(rows, row_weights)) for rows in turns)
    truths, steps = y > 0, weighted(np.full(len(y), rate), row_weights) * np.where(y > 0, 2, -2)  # η (y − ŷ)
    if W.shape == (1, 3) and len(X) <= (rows_per_epoch or len(X)):
        points = list(zip(*X[:, :2].T.tolist(), truths.tolist(), steps.tolist(), strict=True))
        return (_epoch_on_a_plane(W, points) for _ in turns)
    corrections = steps[:, None] * X
    return (_epoch_of_one_neuron(W[0], X[rows], truths[rows], corrections[rows]) for rows in turns)


def _epoch_on_a_plane(W: Floats, points: list[tuple[float, float, bool, float]]) -> int:
    """One neuron with two inputs, in Python's own numbers."""
    (w1, w2, t), mistakes = W[0].tolist(), 0
    for x1, x2, truth, step in points:
        if (w1 * x1 + w2 * x2 > t) is not truth:
            w1, w2, t, mistakes = w1 + step * x1, w2 + step * x2, t - step, mistakes + 1
    W[0] = w1, w2, t
    return mistakes


def _epoch_of_one_neuron(w: Floats, X: Floats, truths: Bools, corrections: Floats) -> int:
    """As `_epoch_looking_ahead`. Python finds the first mistake among a few sums sooner than NumPy does."""
    start, mistakes, wanted = 0, 0, truths.tolist()
    while start < len(wanted):
        for row, total in enumerate(X[start : start + _LOOK_AHEAD].dot(w).tolist(), start):
            if (total > 0) is not wanted[row]:
                w += corrections[row]
                mistakes += 1
                break
        start = row + 1
    return mistakes


def _epoch_looking_ahead(W: Floats, X: Floats, y: Ints, rate: float, row_weights: RowWeights) -> int:
    """Nothing changes until the next mistake, so several rows can be tried at once."""
    start = mistakes = 0
    while start < len(X):
        given = rule.answers(W, X[start : start + _LOOK_AHEAD])
        wrong = given != y[start : start + _LOOK_AHEAD]
        first = int(wrong.argmax())
        if wrong[first]:
            row = start + first
            own_rate = rate if row_weights is None else rate * row_weights.item(row)
            rule.correct(W, X[row], y.item(row), given.item(first), own_rate)
            start, mistakes = row + 1, mistakes + 1
        else:
            start += _LOOK_AHEAD
    return mistakes
