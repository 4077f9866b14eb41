"""Setting test rows aside. They are used once, at the end, so their score is a fair estimate for new rows."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.arrays import Bools, Ints
from iaa_core.data.copies import count_copies, without_copies
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import in_order
from iaa_core.errors import DataError


def split_rows(labels: Ints, share: float, seed: int = 0, originals: Ints | None = None) -> tuple[Ints, Ints]:
    """The positions of the training rows and of the test rows. Both have the classes in about the same proportions.

    Every class keeps at least one training row. A copy (see `find_originals`) goes where its original goes.
    """
    n_rows, n_classes = len(labels), len(np.unique(labels))
    n_test = min(max(round(share * n_rows), 1), n_rows - n_classes)
    is_test = ~np.isin(np.arange(n_rows), stratified_sample(labels, n_rows - n_test, seed))
    if originals is not None and count_copies(originals):
        is_test = _with_copies(labels, originals, np.bincount(labels[is_test], minlength=labels.max() + 1), seed)
    if not is_test.any():
        raise DataError("Each class has only one row, so there is no row to set aside for the test.")
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def held_out_points(labels: Ints, share: float, originals: Ints) -> Bools:
    """Whether each point of a drawing is held out: this share of each class, but never a whole class.

    Unlike `split_rows`, it makes nearly the same choice after a point is added. A larger share only adds to it.
    """
    if share == 0:
        return np.zeros(len(labels), dtype=bool)
    distinct, which = without_copies(originals)
    shuffled = np.random.RandomState(1).random_sample(len(distinct)).argsort()
    held = np.zeros(len(distinct), dtype=bool)
    for label in np.unique(labels):
        rows = shuffled[labels[distinct[shuffled]] == label]
        held[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return held[which]


def _with_copies(labels: Ints, originals: Ints, wanted: Ints, seed: int) -> Bools:
    """Draw rows with all their copies, for as long as they fit in the number of test rows `wanted` of each class."""
    distinct, which = without_copies(originals)
    classes, sizes, drawn = labels[distinct], np.bincount(which), np.zeros(len(distinct), dtype=bool)
    taken, has_several = np.zeros(len(wanted)), np.bincount(classes) > 1
    for i in np.random.RandomState(seed).permutation(len(distinct)):
        c = classes[i]
        if taken[c] + sizes[i] <= wanted[c] or (taken[c] == 0 < wanted[c] and has_several[c]):
            drawn[i], taken[c] = True, taken[c] + sizes[i]
    return drawn[which]


def rows_alone(X: pd.DataFrame, rows: Ints) -> pd.DataFrame:
    """These rows, with no trace of the others: a column lists only the categories that these rows have, sorted."""
    is_whole = np.array_equal(rows, np.arange(len(X)))  # then the part can share the table's memory
    part = (X if is_whole else X.take(rows)).reset_index(drop=True)
    for name, column in part.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            part[name] = column.cat.set_categories(in_order(column.dropna().unique().tolist()), ordered=False)
    return part
