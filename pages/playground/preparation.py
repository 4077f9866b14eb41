"""What is done to the board's points before any algorithm sees them: features, a held-out share, and balancing."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.controls import Control, Values, resolve
from iaa_core.data.points import Box, Points
from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError
from iaa_core.evaluation.balance import balanced_rows, balancing_weights
from iaa_core.evaluation.split import held_out_points
from iaa_core.terms import FEATURES, PLAIN, Terms
from iaa_core.views.frame import Frame, Rings
from iaa_core.views.regions import grid
from pages.live import budget
from pages.workspace.board_settings import BALANCE, DEGREE, FEATURE_LIST, TEST

_PICTURE = 14  # cells along each side
_LARGEST_SIZE = 1.8
_UNEVEN = 100  # features whose spreads differ by more than this factor are worth standardising


@dataclass(frozen=True, eq=False)
class Prepared:
    """The board's `points`, with the settings that all algorithms share."""

    points: Points
    terms: Terms = PLAIN
    test: float = 0.0
    balance: str = "none"

    @classmethod
    def of(cls, points: Points, settings: Values) -> Prepared:
        features, degree, test, balance = resolve([FEATURE_LIST, DEGREE, TEST, BALANCE], settings).values()
        return cls(points, Terms(tuple(features)) if degree == 1 else Terms(degree=degree), test, balance)

    @cached_property
    def held_out(self) -> Bools:
        points = self.points
        return held_out_points(points.labels, self.test, points.originals) if self.test else np.zeros(len(points), bool)

    @cached_property
    def training(self) -> Points:
        """The model and the folds are made from these points alone."""
        return self.points.take(~self.held_out) if self.held_out.any() else self.points

    @cached_property
    def unseen(self) -> Points | None:
        return self.points.take(self.held_out) if self.held_out.any() else None

    @cached_property
    def X(self) -> Floats:
        """The features of the training points."""
        return self.terms.of(self.training.xy)

    @cached_property
    def rows(self) -> Ints:
        """The positions, among the training points, of those that the model on show learns from. Some may repeat."""
        return balanced_rows(self.training.labels, self.balance)

    @cached_property
    def learnt(self) -> Points:
        return self.training if self.balance == "none" else self.training.take(self.rows)

    @property
    def size(self) -> budget.Size:
        return budget.Size(len(self.rows), len(self.terms), len(self.terms), len(self.training.present))

    @cached_property
    def digest(self) -> str:
        """Of all that a fit depends on. So moving a held-out point needs no new fit."""
        return f"{self.training.digest} {self.terms} {self.balance}"

    def check(self) -> None:
        """Raise DataError if no model can be trained, before any memory is spent on the features."""
        if not len(self.terms):
            raise DataError("No feature is on, so there is nothing to learn from. Switch one on under Features.")
        if len(self.rows) > budget.MOST_OVERSAMPLED:
            raise DataError(
                f"Oversampling would make {len(self.rows):,} points, and the board stops at "
                f"{budget.MOST_OVERSAMPLED:,}. Use class weights or undersampling instead."
            )
        if self.terms.is_plain:
            return
        reach = np.abs(np.vstack([self.points.xy, grid(self.points.view, 2)])).max(axis=0)
        with np.errstate(over="ignore", invalid="ignore"):
            too_large = ~(np.abs(self.terms.of([reach])[0]) <= LARGEST)
        if too_large.any():
            name = self.terms.names(self.points.axes)[too_large.argmax()]
            way = "Lower the degree" if self.terms.degree > 1 else "Switch it off"
            raise DataError(
                f"The feature {name} overflows: it passes 10¹⁰⁰ on this board. {way}, or use smaller units."
            )

    def shown_on(self, frame: Frame) -> Frame:
        """The frame of a model of the `learnt` points, marked with what became of each of the board's points."""
        if self.learnt is self.points and frame.sizes is None:
            return frame
        held, legend, marks = self.held_out, [frame.legend.removesuffix(".")], [*frame.marks]
        legend += ["Hollow points are held out"] if held.any() else []
        uses = np.bincount(self.rows, minlength=len(self.training))
        if not uses.all():
            marks.append(Rings(self.training.xy[uses == 0], "veil"))
            legend.append("The points that undersampling left out are faded")
        sizes = np.ones(len(self.points))
        if frame.sizes is not None:
            sizes[np.flatnonzero(~held)[self.rows]] = frame.sizes
        elif self.balance in ("weights", "oversample"):
            say = balancing_weights(self.training.labels) if self.balance == "weights" else uses
            sizes[~held] = np.minimum(np.sqrt(say / say.min()), _LARGEST_SIZE)
            larger = "weigh more" if self.balance == "weights" else "are repeated"
            legend += [f"Larger points {larger}"] if sizes.max() > 1 else []
        return replace(frame, marks=marks, hollow=held, sizes=sizes, legend=". ".join(legend) + ".")

    @property
    def has_uneven_features(self) -> bool:
        spreads = np.ptp(self.X, axis=0)
        return not self.terms.is_plain and bool(spreads.max() > _UNEVEN * spreads[spreads > 0].min(initial=np.inf))


def feature_controls(view: Box) -> list[Control]:
    return [DEGREE, replace(FEATURE_LIST, pictures=_pictures(view))]


@lru_cache(100)
def _pictures(view: Box) -> tuple[str, ...]:
    """Each feature over the board, from its lowest value to its highest."""
    values = Terms(FEATURES).of(grid(view, _PICTURE)).T.reshape(-1, _PICTURE, _PICTURE)[:, ::-1]
    shades = ((each - each.min()) / (np.ptp(each) or 1.0) for each in values)
    return tuple("".join(map(str, np.rint(9 * each).astype(int).flat)) for each in shades)
