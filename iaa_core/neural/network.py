"""A feed-forward network as a classifier. The arithmetic is in `backprop`, and the descent in `training`."""

from __future__ import annotations

import copy
from collections.abc import Generator, Sequence
from functools import partial
from typing import Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import FittedInSteps, Sample, check_choice
from iaa_core.data.matching import positions
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError
from iaa_core.jobs import Job, finished, passing_on
from iaa_core.neural import backprop
from iaa_core.neural.epochs import EpochClassifier, History
from iaa_core.neural.fast.long_tables import LONG, any_is_long, train_in_blocks
from iaa_core.neural.fast.networks import Trained, of_one_shape, train_together
from iaa_core.neural.training import Plan, train
from iaa_core.probabilities import class_columns, softmax, targets


class NeuralNetwork(FittedInSteps, EpochClassifier):
    """Layers of `hidden` units, then one sigmoid output for two classes or a softmax for more.

    `losses_[e]` is the mean training loss after e epochs, without the penalties.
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
        rows_per_epoch: int | None = None,
        random_state: int | None = None,
        batch_size: int | None = None,
        optimiser: str = "adam",
        l1: float = 0.0,
    ) -> None:
        self.hidden, self.activation, self.rate, self.l2 = hidden, activation, rate, l2
        self.epochs, self.loss, self.seed, self.standardise = epochs, loss, seed, standardise
        self.rows_per_epoch, self.random_state = rows_per_epoch, random_state
        self.batch_size, self.optimiser, self.l1 = batch_size, optimiser, l1

    def _fit(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        if len(X) > LONG:
            finished(self._fit_steps(X, y, row_weights))  # the same training, in less memory
        else:
            plan = self._plan_for(X)
            history, losses = train(plan, X, y, row_weights)
            self._finish(plan, history, losses, X, y, row_weights)

    def _fit_steps(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> Job[None]:
        plan = self._plan_for(X)
        history, losses, _ = yield from train_in_blocks(plan, X, y, row_weights)
        self._finish(plan, history, losses, X, y, row_weights)

    def _scores(self, X: Floats) -> Floats:
        return class_columns(backprop.outputs(self.layers_, X, self._plan.activation), len(self.learnt_classes_))

    @property
    def layers_(self) -> list[backprop.Layer]:
        """Each layer's weights W, (units, inputs), and biases b, (units, 1)."""
        return backprop.unpack(self._weights, self._plan.sizes)

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        return finished(self.fit_in_steps(samples))

    def fit_in_steps(
        self, samples: Sequence[tuple[Rows, Targets]], row_weights: Sequence[Floats] = ()
    ) -> Generator[Self | float | None, None, list[Self]]:
        """`fit_batch` with a pause after every few epochs. It yields the first network as it is then, if it can.

        On a long table it pauses within the epochs too, and yields the share that is done.
        """
        if any_is_long(samples):
            return (yield from super().fit_in_steps(samples, row_weights))
        begun = list(self._prepare_copies(samples, row_weights))
        models, rows = [model for model, _ in begun], [sample for _, sample in begun]
        plans = [model._plan_for(X) for model, (X, _, _) in zip(models, rows, strict=True)]
        for plan, alike in of_one_shape(plans, rows):
            steps = train_together(plan, [rows[i] for i in alike])
            trained = yield from passing_on(steps, partial(models[alike[0]]._so_far, plan, rows[alike[0]]))
            for i, (history, losses, _) in zip(alike, trained, strict=True):
                models[i]._finish(plan, history, losses, *rows[i])
        return models

    def _so_far(self, plan: Plan, sample: Sample, trained: Trained) -> Self | None:
        if not trained.history.complete:
            return None
        model = copy.copy(self).set_params(epochs=trained.epoch)
        model._finish(plan, trained.history, trained.losses.copy(), *sample)
        return model.replayed(trained.epoch)

    def predict_proba(self, X: Rows) -> Floats:
        return softmax(self.class_scores(X))

    def hidden_outputs(self, X: Rows) -> list[Floats]:
        """What each hidden layer makes of the rows: one (rows, units) matrix for each."""
        return [a.T for a in backprop.forward(self.layers_, self._encode(X).T, self._plan.activation)[1:-1]]

    def losses_on(self, X: Rows, y: Targets, epochs: slice = slice(None)) -> Floats:
        """The counterpart of `losses_[epochs]` for other rows, such as held-out ones."""
        inputs, (classes, codes) = self._encode(X).T, encode_labels(y)
        known = positions(classes, self.learnt_classes_)
        if len(codes) != inputs.shape[1] or (known < 0).any():
            raise DataError("A loss needs one label for each row, of a class that the network was trained on.")
        if not self._history.complete:
            raise DataError("This network has too many weights to have stored those of every epoch.")
        wanted = targets(known[codes], self._n_outputs)
        weights, together = self._history.weights[epochs], max(1, backprop.BLOCK // len(codes))
        curve = np.empty(len(weights))
        for start in range(0, len(weights), together):  # several epochs' weights go through at once
            layers = backprop.unpack(weights[start : start + together].astype(float), self._plan.sizes)
            errors, _ = backprop.LOSSES[self.loss](backprop.forward(layers, inputs, self.activation)[-1], wanted)
            curve[start : start + together] = errors.mean(axis=(1, 2))
        return np.where(np.isnan(self.losses_[epochs]), np.nan, curve)  # those epochs are still to be trained

    def _plan_for(self, X: Floats) -> Plan:
        check_choice("loss", self.loss, backprop.CLASS_LOSSES)
        return Plan.of(self.get_params(), X.shape[1], self._n_outputs, self.loss)

    def _finish(
        self, plan: Plan, history: History, losses: Floats, X: Floats, y: Ints, row_weights: RowWeights
    ) -> None:
        self._plan, self.losses_ = plan, losses
        self._scale_notes = [] if self.standardise else scale_notes(X)
        self._remember(history, X, y, row_weights)

    def _notes(self) -> list[str]:
        return [*super()._notes(), *self._scale_notes]


def scale_notes(X: Floats) -> list[str]:
    is_usual = 0.05 < max(X.max(), -X.min()) < 30
    return [] if is_usual else ["A network learns badly from numbers this far from 1 in size: try standardising."]
