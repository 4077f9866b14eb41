"""One neuron, and the perceptron rule that teaches it.

    ŷ = sign(Σ wᵢxᵢ − t)          +1 if the sum is above 0, and −1 otherwise
    wᵢ ← wᵢ + η (y − ŷ) xᵢ        t ← t − η (y − ŷ)

The threshold t is stored as the last weight, whose input is always −1, so that one formula serves both.
More than two classes get one neuron each and the largest sum wins. A mistake then makes the same step towards the
example for the true class's neuron, and away from it for the winner's. If the rows have weights, a row's step is
multiplied by its weight.

`W` is (neurons, inputs + 1), `X` is (rows, inputs + 1), and `y` holds class positions: with one neuron, 1 means +1.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.data.weights import weights_of
from iaa_core.neural.epochs import rows_of_each_epoch


def with_threshold(X: ArrayLike) -> Floats:
    """The rows, each followed by the constant input −1."""
    rows = np.asarray(X, dtype=float)
    return np.column_stack([rows, np.full(len(rows), -1.0)])


def answer(W: Floats, x: Floats) -> int:
    """The class that the neurons give to one example."""
    if len(W) == 1:
        return 1 if W[0].dot(x) > 0 else 0
    return int(W.dot(x).argmax())


def answers(W: Floats, X: Floats) -> Ints:
    """The `answer` for every row."""
    winners: Ints = (X.dot(W[0]) > 0).astype(np.intp) if len(W) == 1 else X.dot(W.T).argmax(axis=1)
    return winners


def correct(W: Floats, x: Floats, truth: int, given: int, rate: float) -> None:
    """The perceptron rule, w ← w + η (y − ŷ) x, for one example that got the wrong answer. It changes `W`."""
    if len(W) == 1:
        error = 2 if truth else -2  # y − ŷ, where each is +1 or −1
        W[0] += rate * error * x
    else:
        step = rate * 2 * x
        W[truth] += step
        W[given] -= step


def epoch(W: Floats, X: Floats, y: Ints, rate: float, row_weights: RowWeights = None) -> Iterator[int]:
    """Visit the rows in order. At each mistake, correct `W` and then yield the position of that row."""
    for row, (x, truth) in enumerate(zip(X, y.tolist(), strict=True)):
        given = answer(W, x)
        if given != truth:
            correct(W, x, truth, given, rate if row_weights is None else rate * row_weights[row])
            yield row


def train(
    W: Floats, X: Floats, y: Ints, rate: float, rows_per_epoch: int | None, row_weights: RowWeights = None
) -> Iterator[int]:
    """Epoch after epoch, for as long as the caller asks. After each one, yield its number of mistakes."""
    for rows in rows_of_each_epoch(len(X), rows_per_epoch):
        yield len(list(epoch(W, X[rows], y[rows], rate, weights_of(rows, row_weights))))


@dataclass(frozen=True)
class Neuron:
    """A neuron whose numbers are set, or followed, by hand."""

    weights: tuple[float, ...]
    threshold: float

    @classmethod
    def of(cls, row: Floats) -> Neuron:
        return cls(tuple(row[:-1].tolist()), float(row[-1]))

    @property
    def row(self) -> Floats:
        return np.array([*self.weights, self.threshold], dtype=float)

    def sums(self, X: ArrayLike) -> Floats:
        """Σ wᵢxᵢ − t for each row. A sum that is zero on paper, such as 0.1 + 0.2 − 0.3, is zero here too."""
        terms = with_threshold(X) * self.row
        sums = terms.sum(axis=1)
        return np.where(np.abs(sums) <= 1e-15 * np.abs(terms).sum(axis=1), 0.0, sums)

    def outputs(self, X: ArrayLike) -> Ints:
        return np.where(self.sums(X) > 0, 1, -1)

    def learn(self, x: ArrayLike, target: int, rate: float) -> Update:
        """What the rule does with one example whose `target` is +1 or −1."""
        rows, W = np.array([x], dtype=float), self.row[None]
        output = int(self.outputs(rows)[0])
        if output != target:
            correct(W, with_threshold(rows)[0], target > 0, output > 0, rate)
        return Update(self, tuple(rows[0].tolist()), target, rate, float(self.sums(rows)[0]), output, Neuron.of(W[0]))


@dataclass(frozen=True)
class Update:
    """One application of the rule. `after` equals `before` if the output was right."""

    before: Neuron
    x: tuple[float, ...]
    target: int
    rate: float
    total: float  # Σ wᵢxᵢ − t, before the update
    output: int
    after: Neuron
