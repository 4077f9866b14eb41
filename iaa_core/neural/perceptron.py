"""The perceptron as a classifier: the rule in `rule`, applied epoch after epoch."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import FittedInSteps, seed_of
from iaa_core.data.blocks import blocks
from iaa_core.data.weights import as_counts, weights_of
from iaa_core.errors import DataError
from iaa_core.jobs import Job
from iaa_core.neural import rule
from iaa_core.neural.epochs import EpochClassifier, History, check_epochs, rows_of_each_epoch
from iaa_core.neural.fast.perceptrons import train_quickly
from iaa_core.probabilities import class_columns

_MANY_ROWS = 16


class Perceptron(FittedInSteps, EpochClassifier):
    """ŷ = sign(Σ wᵢxᵢ − t), corrected at each mistake.

    `seed` picks the first weights and the order of the rows, which is the same in every epoch.
    `mistakes_[e]` counts the corrections made during epoch e + 1.
    """

    mistakes_: Ints

    def __init__(
        self,
        rate: float = 0.1,
        epochs: int = 50,
        seed: int = 0,
        standardise: bool = False,
        rows_per_epoch: int | None = None,
        random_state: int | None = None,
    ) -> None:
        self.rate, self.epochs, self.seed, self.random_state = rate, epochs, seed, random_state
        self.standardise, self.rows_per_epoch = standardise, rows_per_epoch

    def _fit_steps(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> Job[None]:
        """Start from random weights, and record the weights and the mistakes of each epoch."""
        check_epochs(self.get_params())
        W, order = self._random_start(X)
        epochs = self._train(W, X, y, order, as_counts(row_weights))
        history, self.mistakes_ = History(self.epochs, W.shape, spare=X.nbytes), np.zeros(self.epochs, dtype=np.intp)
        history.record(0, W)
        for done in range(1, self.epochs + 1):
            self.mistakes_[done - 1] = next(epochs)
            history.record(done, W)
            if self.mistakes_[done - 1] == 0 and self._all_right(W, X, y):  # then W can never change again
                history.record(slice(done, None), W)
                break
            yield done / self.epochs
        last_mistake = int(np.flatnonzero(self.mistakes_).max(initial=-1)) + 1
        self._settled = last_mistake if self._all_right(W, X, y) else None
        self._remember(history, X, y, row_weights)

    def _train(self, W: Floats, X: Floats, y: Ints, order: Ints, row_weights: RowWeights) -> Iterator[int]:
        if len(X) >= _MANY_ROWS:  # it makes the same corrections
            return train_quickly(W, X, y, order, self.rate, self.rows_per_epoch, row_weights)
        inputs = rule.with_threshold(X[order])
        return rule.train(W, inputs, y[order], self.rate, self.rows_per_epoch, weights_of(order, row_weights))

    def _random_start(self, X: Floats) -> tuple[Floats, Ints]:
        """The first weights, and the order of the rows.

        The weights are not zero, because from zero the rate would only scale them and never move the line.
        They are not round numbers, or sums would land on 0 and rounding errors would decide what is a mistake.
        """
        rng = np.random.default_rng(seed_of(self.get_params()))
        return rng.uniform(-1, 1, (self._n_outputs, X.shape[1] + 1)), rng.permutation(len(X))

    def _all_right(self, W: Floats, X: Floats, y: Ints) -> bool:
        return all((rule.answers(W, rule.with_threshold(X[rows])) == y[rows]).all() for rows in blocks(*X.shape))

    def _scores(self, X: Floats) -> Floats:
        return class_columns(self.coef_ @ X.T + self.intercept_[:, None], len(self.learnt_classes_))

    def decision_function(self, X: Rows) -> Floats:
        """Σ wᵢxᵢ − t, which is above 0 for the second class. With more classes, a column for each class's neuron."""
        scores = self.class_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    @property
    def coef_(self) -> Floats:
        """The weights, (neurons, inputs)."""
        return self._weights[:, :-1]

    @property
    def intercept_(self) -> Floats:
        """Minus each neuron's threshold."""
        return -self._weights[:, -1]

    @property
    def settled_(self) -> int | None:
        """The epoch after which every training row was right, or None if that has not happened yet."""
        return self._settled if self._settled is not None and self._settled <= self.epochs else None

    def updates(self, X: Rows, y: Targets) -> Iterator[tuple[int, int, rule.Update]]:
        """Train on two classes one correction at a time, and yield the epoch, the row and the arithmetic of each."""
        check_epochs(self.get_params())
        model = self.unfitted()
        numbers, labels = model._prepare(X, y)
        if len(model.classes_) != 2:
            raise DataError("One neuron tells two classes apart, no more and no fewer.")
        W, order = model._random_start(numbers)
        inputs, neuron = rule.with_threshold(numbers[order]), rule.Neuron.of(W[0])
        for epoch, rows in enumerate(islice(rows_of_each_epoch(len(order), self.rows_per_epoch), self.epochs), 1):
            for position in rule.epoch(W, inputs[rows], labels[order][rows], self.rate):
                row = int(order[rows][position])
                yield epoch, row, neuron.learn(numbers[row], 1 if labels[row] else -1, self.rate)
                neuron = rule.Neuron.of(W[0])
            if self._all_right(W, numbers, labels):
                return

    def _notes(self) -> list[str]:
        notes = super()._notes()
        if self.settled_ is None and self.epochs > 0:
            notes.append("The perceptron has not settled. It can settle only if weighted sums separate the classes.")
        return notes
