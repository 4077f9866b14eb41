"""What the perceptron and the network share: they learn epoch by epoch, and can be wound back to any epoch."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.base import NumericClassifier, WeightedClassifier, check_number, seed_of

_HISTORY_BYTES = 2_500_000
_FEW_WEIGHTS, _HISTORY_BYTES_OF_FEW = 1_900, 3_900_000  # so that every network of the board can play its 500 epochs


class History:
    """The weights at the start and after each epoch. If those would take too much room, only the latest.

    `spare` is the size of the training rows. A model would need those to train again, so a history may be as large.
    """

    def __init__(self, epochs: int, shape: tuple[int, ...], dtype: DTypeLike = float, spare: int = 0) -> None:
        n_weights = int(np.prod(shape))
        room = max(spare, _HISTORY_BYTES_OF_FEW if n_weights <= _FEW_WEIGHTS else _HISTORY_BYTES)
        self.complete = (epochs + 1) * n_weights * np.dtype(dtype).itemsize <= room or epochs == 0
        self.weights = np.zeros((epochs + 1 if self.complete else 1, *shape), dtype)

    def record(self, epochs: int | slice, weights: Floats) -> None:
        self.weights[epochs if self.complete else 0] = weights


class EpochClassifier(NumericClassifier, WeightedClassifier):
    """Two classes share one output, which is positive for the second. More classes get one output each.

    An epoch visits every row, unless `rows_per_epoch` is set. Then the rows take turns.
    """

    rate: float
    epochs: int
    seed: int
    random_state: int | None
    rows_per_epoch: int | None
    _weights: Floats  # those that predict
    _layout = "C"

    def replayed(self, epochs: int) -> Self:
        """The model as it was after `epochs` epochs. Its curve is still that of all the epochs that were trained."""
        check_number("epochs", epochs, 0, self._epochs_trained, whole=True)
        model = copy.copy(self)
        model.epochs = epochs
        if self._training_rows is None:
            model._weights = self._history.weights[epochs].astype(float)
        else:
            again = copy.copy(model)
            again._fit(*self._training_rows)
            model._weights = again._weights
        model.notes_ = model._notes()
        return model

    def _remember(self, history: History, X: Floats, y: Ints, row_weights: RowWeights) -> None:
        """End a fit. Without every epoch's weights, the model holds on to its rows, so that it can train again."""
        self._history, self._weights = history, history.weights[-1].astype(float)
        self._epochs_trained, self._n_rows = self.epochs, len(X)
        self._training_rows = None if history.complete else (X, y, row_weights)
        self.notes_ = self._notes()

    def _notes(self) -> list[str]:
        return [*self._label_notes, *turn_notes(self._n_rows, self.rows_per_epoch)]

    @property
    def _n_outputs(self) -> int:
        return len(self.learnt_classes_) if len(self.learnt_classes_) > 2 else 1


def check_epochs(params: Mapping[str, Any]) -> None:
    check_number("rate", params["rate"], 0, 1e6, above=True)
    check_number("epochs", params["epochs"], 0, whole=True)
    seed_of(params)
    if params["rows_per_epoch"] is not None:
        check_number("rows_per_epoch", params["rows_per_epoch"], 1, whole=True)


def turn_notes(n_rows: int, rows_per_epoch: int | None) -> list[str]:
    if rows_per_epoch is None or n_rows <= rows_per_epoch:
        return []
    return [f"To stay quick, each epoch learns from {rows_per_epoch:,} of the {n_rows:,} rows, which take turns."]


def rows_of_each_epoch(n_rows: int, rows_per_epoch: int | None) -> Iterator[Ints | slice]:
    """Without end: every row or, if there are more than `rows_per_epoch`, the next so many."""
    for epoch in count():
        if rows_per_epoch is None or n_rows <= rows_per_epoch:
            yield slice(None)
        else:
            yield np.arange(epoch * rows_per_epoch, (epoch + 1) * rows_per_epoch) % n_rows
