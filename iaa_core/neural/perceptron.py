"""The perceptron as a classifier: the rule in `rule`, applied epoch after epoch."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, Targets
from iaa_core.errors import DataError
from iaa_core.neural import rule
from iaa_core.neural.epochs import HISTORY_BYTES, EpochClassifier, turn, turns_note

MOST_ROWS, MOST_ROWS_ON_A_PLANE = 1_500, 20_000
_MOST_PRODUCTS = 600_000  # rows × weights in one epoch


class Perceptron(EpochClassifier):
    """ŷ = sign(Σ wᵢxᵢ − t), corrected at each mistake.

    `seed` picks the first weights and the order of the rows, which is the same in every epoch.
    `mistakes_[e]` counts the corrections made during epoch e + 1.
    """

    mistakes_: Ints

    def __init__(self, rate: float = 0.1, epochs: int = 50, seed: int = 0, standardise: bool = False) -> None:
        self.rate, self.epochs, self.seed, self.standardise = rate, epochs, seed, standardise

    @property
    def coef_(self) -> Floats:
        """The weights, (neurons, inputs)."""
        return self._now[:, :-1]

    @property
    def intercept_(self) -> Floats:
        """Minus each neuron's threshold."""
        return -self._now[:, -1]

    @property
    def settled_(self) -> int | None:
        """The epoch after which every training row was right, or None if that has not happened yet."""
        return self._settled if self._settled is not None and self._settled <= self.epochs else None

    def updates(self, X: Rows, y: Targets) -> Iterator[tuple[int, int, rule.Update]]:
        """Train on two classes in slow motion: the epoch, the row and the arithmetic of each correction."""
        self._check()
        model = self.unfitted()
        numbers, labels = model._prepare(X, y)
        if len(model.classes_) != 2:
            raise DataError("One neuron tells two classes apart, no more and no fewer.")
        W, order = model._start(numbers)
        inputs, neuron = rule.with_threshold(numbers[order]), rule.Neuron.of(W[0])
        for epoch in range(1, self.epochs + 1):
            for row in map(order.item, rule.mistakes(W, inputs, labels[order], self.rate)):
                yield epoch, row, neuron.learn(numbers[row], 1 if labels[row] else -1, self.rate)
                neuron = rule.Neuron.of(W[0])

    def _start(self, X: Floats) -> tuple[Floats, Ints]:
        """Random weights, because from zero the rate would only scale the weights and never move the line.

        They are not round numbers, or sums would land on 0 and rounding errors would decide what is a mistake.
        """
        rng = np.random.default_rng(self.seed)
        return rng.uniform(-1, 1, (self._n_outputs, X.shape[1] + 1)), rng.permutation(len(X))

    def _fit(self, X: Floats, y: Ints) -> None:
        self._check()
        W, order = self._start(X)
        inputs, labels, n = rule.with_threshold(X[order]), y[order], len(X)
        on_a_plane = W.shape == (1, 3) and n <= MOST_ROWS_ON_A_PLANE
        plain_rows = list(zip(*X[order].T.tolist(), (labels > 0).tolist(), strict=True)) if on_a_plane else []
        most = n if on_a_plane else min(MOST_ROWS, max(100, _MOST_PRODUCTS // W.size))
        keep = W.nbytes * (self.epochs + 1) <= HISTORY_BYTES
        history, counts = np.empty((self.epochs + 1 if keep else 1, *W.shape)), np.zeros(self.epochs, dtype=np.intp)
        history[0], epoch, clean = W, 0, 0  # `clean` counts the rows visited since the last epoch with a mistake
        while epoch < self.epochs and clean < n:
            if on_a_plane:
                counts[epoch] = rule.count_mistakes_on_a_plane(W, plain_rows, self.rate)
            else:
                rows = turn(epoch, n, most) if n > most else slice(None)
                counts[epoch] = sum(1 for _ in rule.mistakes(W, inputs[rows], labels[rows], self.rate))
            clean = 0 if counts[epoch] else clean + most
            epoch += 1
            history[epoch if keep else 0] = W
        history[epoch:] = W
        last_mistake = int(np.flatnonzero(counts).max(initial=-1)) + 1
        self._settled = last_mistake if np.array_equal(rule.answers(W, inputs), labels) else None
        self.mistakes_, self._history, self._now, self._rows = counts, history, W, None if keep else (X, y)
        self._turns = turns_note(n, most)
        self.notes_ = self._notes()

    def _scores(self, X: Floats) -> Floats:
        return self._class_columns(self.coef_ @ X.T + self.intercept_[:, None])

    @property
    def _epochs_run(self) -> int:
        return len(self.mistakes_)

    def _notes(self) -> list[str]:
        notes = [*self._label_notes, *self._turns]
        if self.settled_ is not None or self.epochs == 0:
            return notes
        return [*notes, "The perceptron has not settled: it can only if lines can separate the classes."]
