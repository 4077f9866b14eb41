"""Splitting in time order. A model learns only from the past of the rows that it is scored on.

`times` are in rising order, and so are the rows. Rows of the same time always stay together.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.errors import DataError
from iaa_core.evaluation.folds import Folds


def time_split(times: Ints, share: float) -> tuple[Ints, Ints]:
    """The positions of the training rows and of the test rows, which are about the latest `share` of the rows."""
    earlier, later = _periods(times, [1 - share])
    return earlier, later


def time_folds(times: Ints, k: int = 5) -> Folds:
    """The rows are cut into k + 1 periods. Each but the first is a fold, whose model learns from those before it."""
    _, *held_out = _periods(times, [i / (k + 1) for i in range(1, k + 1)])
    if len(held_out) < 2:
        raise DataError("Cross-validation in time order needs training rows of more different times.")
    notes = [f"{len(held_out)} folds instead of {k}: rows of the same time stay together."] if len(held_out) < k else []
    return Folds(held_out, notes, in_time_order=True)


def _periods(times: Ints, shares: Sequence[float]) -> list[Ints]:
    """Cut where the time changes, as near as can be to each of these shares of the rows."""
    changes = np.flatnonzero(np.diff(times)) + 1
    if len(changes) == 0:
        raise DataError("These rows all have the same time, so they cannot be split in time order.")
    cuts = {changes[np.abs(changes - share * len(times)).argmin()] for share in shares}
    return np.split(np.arange(len(times)), sorted(cuts))
