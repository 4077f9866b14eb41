"""A model fitted to the board's points, as the views receive it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from iaa_core.base import Classifier
from iaa_core.controls import Values
from iaa_core.data.points import Points

M_co = TypeVar("M_co", bound=Classifier, covariant=True)


@dataclass(frozen=True)
class Fitted(Generic[M_co]):
    """`model` was fitted on (points.xy, points.labels): its `classes_` are labels, and it calls the axes x1 and x2.

    Take the names to show from `points.classes` and `points.axes`. `values` holds the algorithm's controls.
    """

    points: Points
    model: M_co
    values: Values
