"""The perceptron's epochs with fewer calls of NumPy, each of which costs more than a row's arithmetic."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.data.weights import weights_of
from iaa_core.neural import rule
from iaa_core.neural.epochs import rows_of_each_epoch

_LOOK_AHEAD = 32


def train_quickly(
    W: Floats, X: Floats, y: Ints, rate: float, rows_per_epoch: int | None, row_weights: RowWeights = None
) -> Iterator[int]:
    """The same as `rule.train`."""
    if W.shape == (1, 3) and len(X) <= (rows_per_epoch or len(X)) and row_weights is None:
        points = list(zip(*X[:, :2].T.tolist(), (y > 0).tolist(), strict=True))
        return (_epoch_on_a_plane(W, points, rate) for _ in repeat(None))
    turns = rows_of_each_epoch(len(X), rows_per_epoch)
    return (_epoch_looking_ahead(W, X[rows], y[rows], rate, weights_of(rows, row_weights)) for rows in turns)


def _epoch_on_a_plane(W: Floats, points: list[tuple[float, float, bool]], rate: float) -> int:
    """One neuron with two inputs, in Python's own numbers."""
    (w1, w2, t), mistakes = W[0].tolist(), 0
    for x1, x2, truth in points:
        if (w1 * x1 + w2 * x2 > t) != truth:
            step = 2 * rate if truth else -2 * rate
            w1, w2, t, mistakes = w1 + step * x1, w2 + step * x2, t - step, mistakes + 1
    W[0] = w1, w2, t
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
