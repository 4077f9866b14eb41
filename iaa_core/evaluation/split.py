"""Setting test rows aside. They are used once, at the end, so their score is a fair estimate for new rows."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.data.copies import without_copies
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import in_order
from iaa_core.errors import DataError


def split_rows(labels: Ints, share: float, seed: int = 0, originals: Ints | None = None) -> tuple[Ints, Ints]:
    """The positions of the training rows and of the test rows. Both have the classes in about the same proportions.

    Every class keeps at least one training row. A copy (see `find_originals`) goes where its original goes.
    """
    distinct, which = without_copies(np.arange(len(labels)) if originals is None else originals)
    n_rows, n_classes = len(distinct), len(np.unique(labels))
    if n_rows <= n_classes:
        raise DataError("Each class has only one row, so there is no row to set aside for the test.")
    n_test = min(max(round(share * n_rows), 1), n_rows - n_classes)
    training = np.isin(which, stratified_sample(labels[distinct], n_rows - n_test, seed))
    return np.flatnonzero(training), np.flatnonzero(~training)


def rows_alone(X: pd.DataFrame, rows: Ints) -> pd.DataFrame:
    """These rows, with no trace of the others: a column lists only the categories that these rows have, sorted."""
    part = X.take(rows).reset_index(drop=True)
    for name, column in part.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            part[name] = column.cat.set_categories(in_order(column.dropna().unique().tolist()), ordered=False)
    return part
