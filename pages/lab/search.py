"""A grid search: every combination of some stops of one or two controls, on the same folds of the training rows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Annotated, Any, TypeAlias

import numpy as np
from msgspec import Meta

from iaa_core.errors import DataError
from iaa_core.evaluation.sweeps import TIE, ErrorCurve
from iaa_core.jobs import Job, each
from iaa_core.stored import checked, damage_refused
from pages.evaluate.scoring import Errors, Validation
from pages.evaluate.setup import Parameter, Setup
from pages.evaluate.sweep import MOST_STOPS, Sweep, group_errors, joined, sharing_a_fit, spread
from pages.lab.trial import Trial
from pages.workspace.source import digest_of

MOST_STOPS_OF_TWO = 7
Cell: TypeAlias = tuple[Any, ...]
"""A stop for each of the parameters."""
_Error: TypeAlias = Annotated[float, Meta(ge=-1e-9, le=1e300)]


@dataclass(frozen=True, eq=False)
class Grid:
    """Everything but the `parameters` stays as the trial has it."""

    trial: Trial
    parameters: Sequence[Parameter]

    @cached_property
    def axes(self) -> list[list[Any]]:
        most = MOST_STOPS if len(self.parameters) == 1 else MOST_STOPS_OF_TWO
        return [spread(parameter.slider, most) for parameter in self.parameters]

    @cached_property
    def cells(self) -> list[Cell]:
        """In the order that lets the most of them share a fit."""
        orders = [list(product(*self.axes)), [cell[::-1] for cell in product(*self.axes[::-1])]]
        return min(orders, key=lambda cells: len(sharing_a_fit([self.setup(cell) for cell in cells])))

    @cached_property
    def groups(self) -> list[list[Setup]]:
        return sharing_a_fit([self.setup(cell) for cell in self.cells])

    @property
    def notes(self) -> list[str]:
        return self.trial.notes_on_rows(*(self.setup(cell).model for cell in self.cells))

    @cached_property
    def identity(self) -> str:
        """It does not depend on where the varied sliders stand, so using the best setting leaves it the same."""
        first = self.trial.with_setup(self.setup(tuple(axis[0] for axis in self.axes)))
        return digest_of(repr((first.identity, first.scheme.k, self.keys, first.measure.key)).encode())

    @property
    def keys(self) -> list[str]:
        return [parameter.slider.key for parameter in self.parameters]

    def setup(self, cell: Cell) -> Setup:
        needs = {key: value for parameter in self.parameters for key, value in parameter.needs.items()}
        return self.trial.setup.changed(needs | dict(zip(self.keys, cell, strict=True)))

    def texts(self, cell: Cell) -> list[str]:
        return [parameter.slider.text(stop) for parameter, stop in zip(self.parameters, cell, strict=True)]

    def words(self, cell: Cell) -> str:
        """Without a parameter that has no effect in this cell, as γ has none with the linear kernel."""
        values, sliders = self.setup(cell).values, [parameter.slider for parameter in self.parameters]
        return ", ".join(f"{each.label} {each.text(values[each.key])}" for each in sliders if each.applies(values))


@dataclass(frozen=True, eq=False)
class Searched:
    """The `stops` of `found` are the cells that were tried: all of the grid's, unless the search was stopped."""

    grid: Grid
    found: Sweep

    @cached_property
    def scores(self) -> ErrorCurve:
        """The same curves, of the trial's measure."""
        errors, score = self.found.curve, self.grid.trial.measure.of_error
        return ErrorCurve(score(errors.training_by_fold), score(errors.held_out_by_fold))

    @cached_property
    def _unit(self) -> float:
        return self.grid.trial.measure.unit(self.grid.trial.whole.y)

    @cached_property
    def relative_errors(self) -> ErrorCurve:
        """The errors without the target's unit, so that a tie is a tie in grams and in tonnes."""
        errors = self.found.curve
        return ErrorCurve(errors.training_by_fold / self._unit, errors.held_out_by_fold / self._unit)

    @cached_property
    def best_at(self) -> int:
        """Of the settings with the best score, the simplest: the one that fits its training rows least well."""
        errors = self.relative_errors
        tied = np.flatnonzero(errors.held_out <= np.nanmin(errors.held_out) + TIE)
        return int(tied[np.nan_to_num(errors.training[tied]).round(9).argmax()])

    def is_beaten_by(self, other: Validation) -> bool:
        """`other` is on the same folds as the search."""
        error = self.grid.trial.measure.of_error(other.mean)
        return bool(error / self._unit < self.relative_errors.held_out[self.best_at] - TIE)

    @property
    def best(self) -> Cell:
        return tuple(self.found.stops[self.best_at])

    @property
    def best_score(self) -> tuple[float, float]:
        best = self.best_at
        return float(self.scores.held_out[best]), float(self.scores.sd[best])

    @property
    def fair(self) -> Validation:
        """The folds' scores, each with the setting that the other folds chose."""
        return Validation(self.grid.trial.measure.of_error(self._unit * self.relative_errors.of_choosing))

    def stored(self) -> list[Any]:
        """For the visitor's browser to keep, because a search may have taken minutes."""
        curve = self.found.curve
        errors = np.array([curve.training_by_fold, curve.held_out_by_fold]).ravel().tolist()
        return [
            self.grid.identity,
            len(self.found.stops),
            [None if math.isnan(e) else e for e in errors],
            self.found.notes,
        ]


def restored(grid: Grid, stored: object, most: int | None) -> Searched | None:
    """What `Searched.stored` gave, if it is of this grid and of so many of its groups."""
    with suppress(DataError), damage_refused():
        identity, count, errors, notes = checked(stored, tuple[str, int, list[_Error | None], list[str]])
        if identity == grid.identity and count == sum(map(len, grid.groups[:most])):
            curve = ErrorCurve(*np.array(errors, dtype=float).reshape(2, count, len(grid.trial.scoring.folds)))
            return Searched(grid, Sweep(grid.cells[:count], curve, notes)) if curve.scored.any() else None
    return None


def search(grid: Grid, most: int | None, done: list[Errors]) -> Job[Searched]:
    """Try the cells, in groups that share a fit: all groups, or the first `most`. Each joins `done` as it ends."""
    groups, scoring = grid.groups[:most], grid.trial.scoring

    def one(group: list[Setup]) -> Job[None]:
        done.append((yield from group_errors(scoring, group)))

    yield from each(groups, one)
    return Searched(grid, joined(grid.cells[: sum(map(len, groups))], done, scoring.folds))
