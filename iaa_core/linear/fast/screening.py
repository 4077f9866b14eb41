"""A short cut for a long table, which returns only the optima that it can prove.

A rough fit shows which rows are near the margin. Those well outside it cost nothing, and those well inside it can be
added up into one row. If all of them stay on their sides, the answer is exact. With few columns, the rough fit is
that of a tenth of the rows. With more, it comes from `smoothing`.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.jobs import Job
from iaa_core.linear.fast.interior import Optimum, Programme, minimise
from iaa_core.linear.fast.smoothing import Rough, rough_optimum

FEW_UNKNOWNS = 8
_MANY_ROWS, _ROWS_FOR_AN_UNKNOWN = 800, 15
_ROUNDS, _NEAREST_OF_A_COLUMN = 4, 3


def screened_optima(programmes: Sequence[Programme], most_steps: int) -> Job[dict[int, Optimum]]:
    """The optima that the short cut finds, by the position of their programme."""
    guesses = yield from _rough_fits(programmes, most_steps)
    near = {i: np.zeros(len(guess.margins), dtype=bool) for i, guess in guesses.items()}
    proved = {}
    for _ in range(_ROUNDS):
        inside, reduced = {}, []
        for i, guess in guesses.items():
            near[i][_nearest(guess, len(programmes[i].P))] = True
            inside[i] = (guess.margins < 1) & ~near[i]
            reduced.append(_reduced(programmes[i], near[i], inside[i]))
        for i, (v, near_alpha, gap) in zip(inside, (yield from minimise(reduced, most_steps)), strict=True):
            margins = _margins(programmes[i], v)
            guesses[i] = guesses[i]._replace(margins=margins)
            strayed = ~near[i] & np.where(inside[i], margins > 0.999, margins < 1.001)
            if not strayed.any():
                alpha = inside[i].astype(float)
                alpha[near[i]] = near_alpha[:-1]
                proved[i] = Optimum(v, alpha, gap)
            if not strayed.any() or strayed.mean() > 0.25:
                del guesses[i]
            near[i] |= strayed
    return proved


def _rough_fits(programmes: Sequence[Programme], most_steps: int) -> Job[dict[int, Rough]]:
    """For the programmes that are long enough to gain by it."""
    shapes = [programme.A.shape for programme in programmes]
    narrow = [i for i, (unknowns, rows) in enumerate(shapes) if unknowns <= FEW_UNKNOWNS and rows > _MANY_ROWS]
    tenths = yield from minimise([_tenth(programmes[i]) for i in narrow], most_steps, gap=0.01)
    fits = {i: Rough(_margins(programmes[i], optimum.v)) for i, optimum in zip(narrow, tenths, strict=True)}
    for i, (unknowns, rows) in enumerate(shapes):
        if unknowns > FEW_UNKNOWNS and rows > _MANY_ROWS + _ROWS_FOR_AN_UNKNOWN * unknowns:
            fits[i] = yield from rough_optimum(programmes[i])
    return fits


def _nearest(guess: Rough, unknowns: int) -> Ints:
    """The rows that are most likely to end on the margin, or to cross it."""
    distances = np.abs(guess.margins - 1) / guess.errors
    count = len(distances) // 8 if guess.rarest is None else len(distances) // 50 + 5 * unknowns
    nearest = np.argpartition(distances, count)[:count]
    if guess.rarest is None:
        return nearest
    # If a rare category is all of one class, one of its rows ends on the margin, however far off they all are now.
    order = distances.argsort()
    order = order[guess.rarest[order].argsort(kind="stable")]
    columns = guess.rarest[order]
    return np.append(nearest, order[np.arange(len(order)) - columns.searchsorted(columns) < _NEAREST_OF_A_COLUMN])


def _margins(programme: Programme, v: Floats) -> Floats:
    """y·f(x) of each row. Its constraint and its target have both been multiplied by its weight."""
    return v @ programme.A / programme.target


def _tenth(programme: Programme) -> Programme:
    """Every tenth row of each class."""
    by_class = np.argsort(programme.A[-1], kind="stable")
    rows = by_class[np.linspace(0, len(by_class) - 1, len(by_class) // 10).astype(np.intp)]
    return Programme(programme.A[:, rows], programme.P / 10, programme.target[rows])


def _reduced(programme: Programme, near: Bools, inside: Bools) -> Programme:
    """The rows that are `near`, and then the sum of those `inside`."""
    A, P, weights = programme
    target = np.append(weights[near], weights @ inside or -1.0)
    return Programme(np.column_stack([A.T[near].T, A @ inside]), P, target)
