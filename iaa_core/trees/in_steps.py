"""A fit as a job (see `jobs`), which pauses often as the trees grow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from iaa_core.arrays import Floats, Rows, RowWeights, Targets
from iaa_core.base import Model
from iaa_core.jobs import Job, finished, part_of


class GrownInSteps(Model):
    """A subclass writes `_growing` in place of `_fit`."""

    def _growing(self, X: Floats, y: Any, row_weights: RowWeights = None) -> Job[None]:
        raise NotImplementedError

    def _fit(self, X: Floats, y: Any, row_weights: RowWeights = None) -> None:
        finished(self._growing(X, y, row_weights))

    def fit_in_steps(
        self, samples: Sequence[tuple[Rows, Targets]], row_weights: Sequence[Floats] = ()
    ) -> Job[list[Self]]:
        """`fit_batch` as a job that yields the share that is done."""
        models = []
        for i, (model, sample) in enumerate(self._prepare_copies(samples, row_weights)):
            yield from part_of(model._growing(*sample), i / len(samples), (i + 1) / len(samples))
            models.append(model)
            yield len(models) / len(samples)
        return models
