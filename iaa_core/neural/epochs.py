"""What the perceptron and the network share: they learn epoch by epoch, and can be wound back to any epoch."""

from __future__ import annotations

import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats, Ints
from iaa_core.base import NumericClassifier, check_number

HISTORY_BYTES = 2_500_000
"""A run whose weights would take more room keeps its rows instead, and is replayed by training again."""


class EpochClassifier(NumericClassifier):
    """Two classes share one output, which is positive for the second. More classes get one output each."""

    rate: float
    epochs: int
    seed: int
    _history: NDArray[np.floating]  # the weights at the start and after each epoch; only the last if `_rows` is kept
    _now: Floats  # the weights that predict
    _rows: tuple[Floats, Ints] | None

    def replayed(self, epochs: int) -> Self:
        """The model as it was after `epochs` epochs. Its curve is still that of the whole run."""
        check_number("epochs", epochs, 0, self._epochs_run, whole=True)
        model = copy.copy(self)
        model.epochs = epochs
        if self._rows is None:
            model._now = self._history[epochs].astype(float)
        else:
            again = copy.copy(model)
            again._fit(*self._rows)
            model._now = again._now
        model.notes_ = model._notes()
        return model

    @property
    def _n_outputs(self) -> int:
        return len(self.classes_) if len(self.classes_) > 2 else 1

    def _class_columns(self, sums: Floats) -> Floats:
        """The (outputs, rows) sums as one score for each class."""
        return sums.T if len(sums) > 1 else np.vstack([np.zeros_like(sums), sums])[: len(self.classes_)].T

    def _check(self) -> None:
        check_number("rate", self.rate, 0, 1e6, above=True)
        check_number("epochs", self.epochs, 0, whole=True)
        check_number("seed", self.seed, 0, whole=True)

    @property
    def _epochs_run(self) -> int:
        raise NotImplementedError

    def _notes(self) -> list[str]:
        raise NotImplementedError


def turn(epoch: int, n_rows: int, at_most: int) -> Ints:
    """The rows that an epoch visits when a long table's rows take turns."""
    return np.arange(epoch * at_most, (epoch + 1) * at_most) % n_rows


def turns_note(n_rows: int, at_most: int) -> list[str]:
    note = f"To stay quick, each epoch learns from {at_most:,} of the {n_rows:,} rows, which take turns."
    return [note] if n_rows > at_most else []
