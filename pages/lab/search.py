"""A grid search: every combination of some stops of one or two sliders, on the same folds of the training rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from iaa_core.evaluation.results import CrossValidation
from iaa_core.evaluation.sweeps import TIE, ErrorCurve
from iaa_core.jobs import Job, each
from pages.evaluate.held_out import folds_of
from pages.evaluate.setup import Parameter, Setup
from pages.evaluate.study import Study
from pages.evaluate.sweep import MOST_STOPS, Errors, Sweep, group_errors, joined, sharing_a_fit, spread
from pages.lab.trial import Trial
from pages.workspace.source import digest_of

MOST_STOPS_OF_TWO = 7
Cell: TypeAlias = tuple[Any, ...]
"""A stop for each of the parameters."""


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
    def study(self) -> Study:
        corners = product(*((axis[0], axis[-1]) for axis in self.axes))
        return self.trial.for_folds(*(self.setup(cell).model for cell in corners))

    @cached_property
    def identity(self) -> str:
        """It does not depend on where the varied sliders stand, so using the best setting leaves it the same."""
        first = self.trial.with_setup(self.setup(tuple(axis[0] for axis in self.axes)))
        return digest_of(repr((first.identity, first.scheme.k, self.keys)).encode())

    @property
    def keys(self) -> list[str]:
        return [parameter.slider.key for parameter in self.parameters]

    def setup(self, cell: Cell) -> Setup:
        setup = self.trial.setup
        for parameter, stop in zip(self.parameters, cell, strict=True):
            setup = setup.with_stop(parameter, stop)
        return setup

    def texts(self, cell: Cell) -> list[str]:
        return [parameter.slider.text(stop) for parameter, stop in zip(self.parameters, cell, strict=True)]

    def words(self, cell: Cell) -> str:
        return ", ".join(f"{p.slider.label} {text}" for p, text in zip(self.parameters, self.texts(cell), strict=True))


@dataclass(frozen=True, eq=False)
class Searched:
    """The `stops` of `found` are the cells that were tried: all of the grid's, unless the search was stopped."""

    grid: Grid
    found: Sweep

    @cached_property
    def scores(self) -> ErrorCurve:
        """The same curves, of the study's measure."""
        errors, score = self.found.curve, self.grid.study.measure.of_error
        return ErrorCurve(score(errors.training_by_fold), score(errors.held_out_by_fold))

    @cached_property
    def _unit(self) -> float:
        return self.grid.study.measure.unit(self.grid.study.y)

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
        return int(tied[errors.training[tied].round(9).argmax()])

    def is_beaten_by(self, other: CrossValidation) -> bool:
        """`other` is of the same rows as the search."""
        y, error = self.grid.study.y, self.grid.study.measure.error
        mean = np.mean([error(y[rows], other.predictions[rows]) for rows in other.folds.held_out])
        return bool(mean / self._unit < self.relative_errors.held_out[self.best_at] - TIE)

    @property
    def best(self) -> Cell:
        return tuple(self.found.stops[self.best_at])

    @property
    def best_score(self) -> tuple[float, float]:
        best = self.best_at
        return float(self.scores.held_out[best]), float(self.scores.sd[best])

    @property
    def fair_score(self) -> tuple[float, float]:
        """The mean and sd of the folds' scores, each with the setting that the other folds chose."""
        scores = self.grid.study.measure.of_error(self._unit * self.relative_errors.of_choosing)
        return float(scores.mean()), float(scores.std(ddof=1))


def search(grid: Grid, most: int | None, done: list[Errors]) -> Job[Searched]:
    """Try the cells, in groups that share a fit: all groups, or the first `most`. Each joins `done` as it ends."""
    groups = sharing_a_fit([grid.setup(cell) for cell in grid.cells])[:most]

    def one(group: list[Setup]) -> Job[None]:
        done.append((yield from group_errors(grid.study, group, grid.trial.scheme)))

    yield from each(groups, one)
    cells = grid.cells[: sum(map(len, groups))]
    return Searched(grid, joined(cells, done, folds_of(grid.study, grid.trial.scheme)))
