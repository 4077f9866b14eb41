"""Row weights: a row of weight 3 counts as three copies of that row, and a row of weight 0 is left out.

Where `row_weights` is None, every row counts once.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError


def checked_weights(sample_weight: Any, n_rows: int) -> Floats:
    """A caller's weights as a new array. One that is too small to work with becomes 0."""
    try:
        given = np.asarray(sample_weight)
        if given.dtype.kind not in "biufO":
            raise TypeError(given.dtype)
        weights = given.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise DataError("sample_weight must hold one number for each row.") from error
    if weights.ndim != 1:
        raise DataError("sample_weight must be a flat list, with one number for each row.")
    if len(weights) != n_rows:
        raise DataError(f"sample_weight must hold one number for each row: {n_rows} in all, not {len(weights)}.")
    for wrong, fault in (
        (np.isnan(weights), "missing (NaN)"),
        (weights < 0, "negative"),
        (weights > LARGEST, "too large to work with"),
    ):
        if wrong.any():
            raise DataError(f"The sample_weight of row {int(wrong.argmax()) + 1} is {fault}.")
    weights[weights < 1 / LARGEST] = 0.0
    if n_rows and not weights.any():
        raise DataError("Every sample_weight is zero. At least one row needs a weight above zero.")
    return weights


def as_counts(row_weights: RowWeights) -> RowWeights:
    """The weights, scaled up if their mean is below 1, so that n rows weigh at least n.

    Boosting gives weights that add up to 1. To a method that counts its evidence, they would look like a single row.
    """
    return None if row_weights is None else row_weights / min(float(row_weights.mean()), 1.0)


def weighted(values: Floats, row_weights: RowWeights) -> Floats:
    """Each row's value times its weight. The rows run along the last axis."""
    return values if row_weights is None else values * row_weights


def weights_of(rows: Ints | Bools | slice, row_weights: RowWeights) -> RowWeights:
    """The weights of some of the rows."""
    return None if row_weights is None else row_weights[rows]


def total_weight(n_rows: int, row_weights: RowWeights) -> float:
    return n_rows if row_weights is None else float(row_weights.sum())


def mean_and_variance(X: Floats, row_weights: RowWeights) -> tuple[Floats, Floats]:
    """Of each column: μ = Σ wx / Σ w and σ² = Σ w(x − μ)² / Σ w."""
    if row_weights is None:
        return X.mean(axis=0), X.var(axis=0)
    shares = row_weights / row_weights.sum()
    mean = np.clip(shares @ X, X.min(axis=0), X.max(axis=0))  # rounding must not make a constant vary
    return mean, shares @ (X - mean) ** 2
