"""A column that tells the target on its own is often the target under another name, or follows from it."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints

_FEWEST_ROWS = 20
_ALMOST_NEVER = 0.05  # of the changes that an unrelated column would show
_SAME_ORDER = 0.999  # Spearman's correlation


def gives_away(column: pd.Series[Any], labels: Ints) -> bool:
    """Whether the class almost never changes from one row to the next, once the rows are sorted by this column.

    It may change from one category to the next, and once between each two classes along a column of numbers.
    """
    codes, values = pd.factorize(column, sort=True, use_na_sentinel=False)
    shuffled = np.random.RandomState(0).permutation(len(labels))  # a table may be sorted by class
    order = shuffled[codes[shuffled].argsort(kind="stable")]
    changes, same_value = np.diff(labels[order]) != 0, np.diff(codes[order]) == 0
    shares = np.bincount(labels) / len(labels)
    unlike = 1 - shares @ shares  # the chance that two rows have different classes
    if len(labels) < _FEWEST_ROWS or unlike * len(labels) < _FEWEST_ROWS / 2:
        return False
    if len(values) <= len(labels) / 4 and changes[same_value].mean() <= _ALMOST_NEVER * unlike:
        return True
    needless = changes[same_value].sum() + max(0, changes[~same_value].sum() - (np.count_nonzero(shares) - 1))
    return column.dtype.kind == "f" and bool(needless <= _ALMOST_NEVER * unlike * len(labels))


def gives_number_away(column: pd.Series[Any], y: Floats) -> bool:
    """Whether this column of numbers puts the rows in almost the same order as the target, or in the reverse order."""
    if column.dtype.kind != "f" or column.count() < max(_FEWEST_ROWS, 0.9 * len(y)):
        return False
    ranks = pd.DataFrame({"x": column.to_numpy(), "y": y}).dropna().rank()
    return bool(ranks.nunique().min() > 1 and abs(ranks["x"].corr(ranks["y"])) >= _SAME_ORDER)
