"""A feed-forward network as a classifier. The arithmetic is in `backprop`, and the descent in `training`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, Targets
from iaa_core.base import check_choice, check_number, softmax
from iaa_core.data.matching import positions
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError
from iaa_core.neural import backprop
from iaa_core.neural.epochs import EpochClassifier, turns_note
from iaa_core.neural.training import Plan, Run, train

_BLOCK = 4_000  # rows predicted at a time, so that their activations stay in the processor's cache


class NeuralNetwork(EpochClassifier):
    """Layers of `hidden` units, then one sigmoid output for two classes or a softmax for more.

    `losses_[e]` is the mean training loss after e epochs, without the L2 penalty.
    """

    losses_: Floats

    def __init__(
        self,
        hidden: Sequence[int] = (8, 8),
        activation: str = "tanh",
        rate: float = 0.03,
        l2: float = 0.0,
        epochs: int = 200,
        loss: str = "cross-entropy",
        seed: int = 0,
        standardise: bool = False,
    ) -> None:
        self.hidden, self.activation, self.rate, self.l2 = hidden, activation, rate, l2
        self.epochs, self.loss, self.seed, self.standardise = epochs, loss, seed, standardise

    @property
    def layers_(self) -> list[backprop.Layer]:
        """Each layer's weights W, (units, inputs), and biases b, (units, 1)."""
        return backprop.unpack(self._now, self._plan.sizes)

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        models = [self.unfitted() for _ in samples]
        rows = [model._prepare(X, y) for model, (X, y) in zip(models, samples, strict=True)]
        plans = [model._plan_for(X) for model, (X, _) in zip(models, rows, strict=True)]
        for plan in dict.fromkeys(plans):  # a fold that lacks a class or a category needs a network of another shape
            alike = [i for i, other in enumerate(plans) if other == plan]
            for i, run in zip(alike, train(plan, [rows[i] for i in alike]), strict=True):
                models[i]._adopt(plan, run, *rows[i])
        return models

    def predict_proba(self, X: Rows) -> Floats:
        return softmax(self.class_scores(X))

    def hidden_outputs(self, X: Rows) -> list[Floats]:
        """What each hidden layer makes of the rows: one (rows, units) matrix for each."""
        return [a.T for a in backprop.forward(self.layers_, self._encode(X).T, self._plan.activation)[1:-1]]

    def losses_on(self, X: Rows, y: Targets) -> Floats:
        """The counterpart of `losses_` for other rows, such as held-out ones."""
        inputs, (classes, codes) = self._encode(X).T, encode_labels(y)
        known = positions(classes, self.classes_)
        if len(codes) != inputs.shape[1] or (known < 0).any():
            raise DataError("A loss needs one label for each row, of a class that the network was trained on.")
        if self._rows is not None:
            raise DataError("This network has too many weights to have kept those of every epoch.")
        wanted = backprop.targets(known[codes], self._n_outputs)
        curve, together = [], max(1, _BLOCK // len(codes))
        for start in range(0, len(self._history), together):  # each epoch's weights go through as one network
            layers = backprop.unpack(self._history[start : start + together].astype(float), self._plan.sizes)
            errors, _ = backprop.LOSSES[self.loss](backprop.forward(layers, inputs, self.activation)[-1], wanted)
            curve.append(errors.mean(axis=(1, 2)))
        return np.concatenate(curve)

    def _plan_for(self, X: Floats) -> Plan:
        self._check()
        if not isinstance(self.hidden, list | tuple):
            raise ValueError(f"hidden must list the units of each layer, such as (8, 8), not {self.hidden!r}.")
        for units in self.hidden:
            check_number("Each entry of hidden", units, 1, whole=True)
        check_choice("activation", self.activation, backprop.ACTIVATIONS)
        check_choice("loss", self.loss, backprop.LOSSES)
        check_number("l2", self.l2, 0)
        if X.shape[1] == 0:
            raise DataError("Every column is empty, so there is nothing to learn from.")
        sizes = (X.shape[1], *map(int, self.hidden), self._n_outputs)
        return Plan(sizes, self.activation, self.loss, self.rate, self.l2, self.epochs, self.seed)

    def _fit(self, X: Floats, y: Ints) -> None:
        plan = self._plan_for(X)
        self._adopt(plan, train(plan, [(X, y)])[0], X, y)

    def _adopt(self, plan: Plan, run: Run, X: Floats, y: Ints) -> None:
        self._plan, self._history, self.losses_ = plan, run.history, run.losses
        self._now = run.history[-1].astype(float)
        self._rows = None if len(run.history) == len(run.losses) else (X, y)
        self.notes_ = [*self._label_notes, *turns_note(len(X), plan.most_rows)]
        if not self.standardise and not 0.05 < np.abs(X).max() < 30:
            self.notes_.append("A network learns badly from numbers this far from 1 in size: try standardising.")

    def _scores(self, X: Floats) -> Floats:
        layers, sums = self.layers_, np.empty((self._n_outputs, len(X)))
        for i in range(0, len(X), _BLOCK):
            sums[:, i : i + _BLOCK] = backprop.forward(layers, X[i : i + _BLOCK].T, self._plan.activation)[-1]
        return self._class_columns(sums)

    @property
    def _epochs_run(self) -> int:
        return len(self.losses_) - 1

    def _notes(self) -> list[str]:
        return list(self.notes_)
