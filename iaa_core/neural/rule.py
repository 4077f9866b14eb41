"""One neuron, and the perceptron rule that teaches it.

    ŷ = sign(Σ wᵢxᵢ − t)          +1 if the sum is above 0, and −1 otherwise
    wᵢ ← wᵢ + η (y − ŷ) xᵢ        t ← t − η (y − ŷ)

The threshold t is kept as the last weight, on a last input that is always −1, so that one formula serves both.
More than two classes get one neuron each and the largest sum wins. A mistake then makes the same step towards the
example for the true class's neuron, and away from it for the winner's.

`W` is (neurons, inputs + 1), `X` is (rows, inputs + 1), and `y` holds class positions: with one neuron, 1 means +1.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from iaa_core.arrays import Floats, Ints

_LOOK_AHEAD = 32


def with_threshold(X: ArrayLike) -> Floats:
    """The rows, each followed by the constant input −1."""
    rows = np.asarray(X, dtype=float)
    return np.column_stack([rows, np.full(len(rows), -1.0)])


def answers(W: Floats, X: Floats) -> Ints:
    """The class that the neurons give to each row."""
    winners: Ints = (X.dot(W[0]) > 0).astype(np.intp) if len(W) == 1 else X.dot(W.T).argmax(axis=1)
    return winners


def correct(W: Floats, x: Floats, truth: int, answer: int, rate: float) -> None:
    """Apply the rule to `W`, in place, for one example that got the wrong answer."""
    step = 2 * rate * x  # y − ŷ is 2 or −2
    if len(W) == 1:
        W[0] += step if truth else -step
    else:
        W[truth] += step
        W[answer] -= step


def mistakes(W: Floats, X: Floats, y: Ints, rate: float) -> Iterator[int]:
    """One epoch: visit the rows in order, correct `W` in place at each mistake, and then yield that row."""
    start = 0
    while start < len(X):
        # Nothing changes until the next mistake, so several rows can be tried at once.
        given = answers(W, X[start : start + _LOOK_AHEAD])
        wrong = given != y[start : start + _LOOK_AHEAD]
        first = int(wrong.argmax())
        if wrong[first]:
            row = start + first
            correct(W, X[row], y[row], given[first], rate)
            yield row
        start += first + 1 if wrong[first] else _LOOK_AHEAD


def count_mistakes_on_a_plane(W: Floats, rows: list[tuple[float, float, int]], rate: float) -> int:
    """The same epoch for one neuron and rows of (x₁, x₂, y). Plain floats are many times quicker at this size."""
    (w1, w2, t), count = W[0].tolist(), 0
    for x1, x2, truth in rows:
        if (w1 * x1 + w2 * x2 > t) != truth:
            step = 2 * rate if truth else -2 * rate
            w1, w2, t, count = w1 + step * x1, w2 + step * x2, t - step, count + 1
    W[0] = w1, w2, t
    return count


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
