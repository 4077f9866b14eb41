"""A short cut for a long table with few columns, which returns only the optima that it can prove.

A rough fit to a tenth of the rows shows which ones are near the margin. Those well outside it cost nothing, and
those well inside it can be added up into one row. If all of them stay on their sides, the answer is exact.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.linear.fast.interior import Optimum, Programme, minimise

_MANY_ROWS, _FEW_UNKNOWNS = 800, 8


def screened_optima(programmes: Sequence[Programme], most_steps: int) -> dict[int, Optimum]:
    """The optima that the short cut finds, by the position of their programme."""
    suited = [i for i, (A, P, _) in enumerate(programmes) if A.shape[1] > _MANY_ROWS and len(P) <= _FEW_UNKNOWNS]
    rough = minimise([_tenth(programmes[i]) for i in suited], most_steps, gap=0.01)
    margins = {i: _margins(programmes[i], optimum.v) for i, optimum in zip(suited, rough, strict=True)}
    near = {i: np.zeros(len(margins[i]), dtype=bool) for i in suited}
    proved = {}
    for _ in range(3):
        inside, reduced = {}, []
        for i, margin in margins.items():
            near[i][np.argpartition(np.abs(margin - 1), len(margin) // 8)[: len(margin) // 8]] = True
            inside[i] = (margin < 1) & ~near[i]
            reduced.append(_reduced(programmes[i], near[i], inside[i]))
        for i, (v, near_alpha, gap) in zip(inside, minimise(reduced, most_steps), strict=True):
            margins[i] = _margins(programmes[i], v)
            strayed = ~near[i] & np.where(inside[i], margins[i] > 0.999, margins[i] < 1.001)
            if not strayed.any():
                alpha = inside[i].astype(float)
                alpha[near[i]] = near_alpha[:-1]
                proved[i] = Optimum(v, alpha, gap)
            if not strayed.any() or strayed.mean() > 0.25:
                del margins[i]
            near[i] |= strayed
    return proved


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
    return Programme(np.column_stack([A.compress(near, axis=1), A @ inside]), P, target)
