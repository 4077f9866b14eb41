"""A feed-forward network that predicts a number: the classifier's network, with no sigmoid after its one output."""

from __future__ import annotations

import copy
from collections.abc import Generator, Sequence
from typing import Self

import numpy as np

from iaa_core.arrays import Floats, Rows, RowWeights, Targets
from iaa_core.base import FittedInSteps, NumericRegressor, Sample, WeightedRegressor, check_number
from iaa_core.data.weights import mean_and_variance
from iaa_core.errors import FitError
from iaa_core.jobs import Job, finished, passing_on
from iaa_core.neural import backprop
from iaa_core.neural.epochs import turn_notes
from iaa_core.neural.fast.long_tables import LONG, any_is_long, train_in_blocks
from iaa_core.neural.fast.networks import Trained, of_one_shape, train_together
from iaa_core.neural.network import scale_notes
from iaa_core.neural.training import Plan, train


class RegressionNetwork(FittedInSteps, NumericRegressor, WeightedRegressor):
    """The parameters are as in `NeuralNetwork`. It learns y standardised, so that one learning rate suits any units.

    It predicts `mean_` + `sd_` · output. `losses_[e]` is the mean of ½ (output − standardised y)² after e epochs.
    """

    losses_: Floats
    _layout = "C"

    def __init__(
        self,
        hidden: Sequence[int] = (8, 8),
        activation: str = "tanh",
        rate: float = 0.03,
        l2: float = 0.0,
        epochs: int = 200,
        seed: int = 0,
        standardise: bool = True,
        rows_per_epoch: int | None = None,
        random_state: int | None = None,
        batch_size: int | None = None,
        optimiser: str = "adam",
        l1: float = 0.0,
    ) -> None:
        self.hidden, self.activation, self.rate, self.l2 = hidden, activation, rate, l2
        self.epochs, self.seed, self.standardise = epochs, seed, standardise
        self.rows_per_epoch, self.random_state = rows_per_epoch, random_state
        self.batch_size, self.optimiser, self.l1 = batch_size, optimiser, l1

    def _fit(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> None:
        if len(X) > LONG:
            finished(self._fit_steps(X, y, row_weights))  # the same training, in less memory
        else:
            sample = self._begin(X, y, row_weights)
            self._finish(Trained(*train(self._plan, *sample), self.epochs))

    def _fit_steps(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> Job[None]:
        sample = self._begin(X, y, row_weights)
        self._finish((yield from train_in_blocks(self._plan, *sample)))

    def _begin(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> Sample:
        self._plan = Plan.of(self.get_params(), X.shape[1], 1, "least-squares")
        shift, variance = mean_and_variance(y - y[0], row_weights)  # so that a constant's variance is exactly 0
        self.mean_, self.sd_ = float(y[0] + shift), float(variance) ** 0.5
        self.notes_ += turn_notes(len(y), self.rows_per_epoch) + ([] if self.standardise else scale_notes(X))
        return X, (y - self.mean_) / (self.sd_ or 1.0), row_weights

    def _finish(self, trained: Trained) -> None:
        self._history, self.losses_, self._epochs_trained = trained
        self._weights = self._history.weights[trained.epoch if self._history.complete else 0].astype(float)

    def _predict(self, X: Floats) -> Floats:
        return np.asarray(self.mean_ + self.sd_ * backprop.outputs(self.layers_, X, self._plan.activation)[0])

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
        models, rows = [model for model, _ in begun], [model._begin(*sample) for model, sample in begun]
        for plan, alike in of_one_shape([model._plan for model in models], rows):
            steps = train_together(plan, [rows[i] for i in alike])
            for i, trained in zip(alike, (yield from passing_on(steps, models[alike[0]]._so_far)), strict=True):
                models[i]._finish(trained)
        return models

    def _so_far(self, trained: Trained) -> Self | None:
        if not trained.history.complete:
            return None
        model = copy.copy(self).set_params(epochs=trained.epoch)
        model._finish(trained._replace(losses=trained.losses.copy()))
        return model

    def replayed(self, epochs: int) -> Self:
        """The network as it was after `epochs` epochs. Its `losses_` are still those of all that were trained."""
        check_number("epochs", epochs, 0, self._epochs_trained, whole=True)
        if not self._history.complete:
            raise FitError("This network has too many weights to have stored those of every epoch.")
        model = copy.copy(self).set_params(epochs=epochs)
        model._weights = self._history.weights[epochs].astype(float)
        return model
