"""A model fitted to the board's points, as the views receive it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from iaa_core.arrays import Floats
from iaa_core.base import Classifier
from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.terms import PLAIN, Terms
from iaa_core.views.frame import Areas
from iaa_core.views.regions import GRID, model_areas

M_co = TypeVar("M_co", bound=Classifier, covariant=True)


@dataclass(frozen=True)
class Fitted(Generic[M_co]):
    """`model` was fitted on (X, points.labels): its `classes_` are labels, and it calls its columns x1, x2 and so on.

    Take the names to show from `points.classes` and `names`. `values` holds the algorithm's controls. `points` has only
    those that the model trained on, and `unseen` has those that were held out, if any were.
    """

    points: Points
    model: M_co
    values: Values
    terms: Terms = PLAIN
    unseen: Points | None = None

    @cached_property
    def X(self) -> Floats:
        return self.terms.of(self.points.xy)

    @property
    def names(self) -> list[str]:
        """Of the columns of X."""
        return self.terms.names(self.points.axes)

    def areas(self, to_probabilities: Callable[[Floats], Floats] | None = None, size: int = GRID) -> Areas:
        """The model's regions in the plane."""
        return model_areas(self.model, self.points.view, to_probabilities, size, self.terms)
