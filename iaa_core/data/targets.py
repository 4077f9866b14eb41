"""The numbers that a regressor is to predict."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, RowWeights, Targets
from iaa_core.data.schema import LARGEST
from iaa_core.data.weights import total_weight, weighted
from iaa_core.errors import DataError


def as_numbers(y: Targets) -> Floats:
    """y as a new array of floats, refused with the cause unless it has one usable number for each row."""
    is_array = hasattr(y, "__array__") or not np.iterable(y)
    given = np.asarray(y) if is_array else np.array(list(y), dtype=object)
    given = given[:, 0] if given.ndim == 2 and given.shape[1] == 1 else given
    if given.ndim != 1:
        raise DataError("y must hold one number for each row, so y should be a 1d array or a list.")
    if given.dtype.kind in "OUS":
        numbers = pd.to_numeric(pd.Series(given, dtype=object), errors="coerce")
        if (is_text := numbers.isna().to_numpy() & pd.notna(given)).any():
            row = int(is_text.argmax())
            raise DataError(f"A regressor predicts a number, but row {row + 1} of y has “{given[row]}”.")
        given = numbers.to_numpy(na_value=np.nan)
    if given.dtype.kind not in "biuf":
        raise DataError("y must hold plain numbers. Complex data not supported, and neither are dates.")
    target = given.astype(float)
    if not (is_usable := np.abs(target) <= LARGEST).all():
        row = int(is_usable.argmin())
        fault = "none (NaN)" if np.isnan(target[row]) else "one that is infinite or too large to work with"
        raise DataError(f"y must hold one finite number for each row, but row {row + 1} has {fault}.")
    return target


def r_squared(truth: Floats, predicted: Floats, row_weights: RowWeights = None) -> float:
    """R² = 1 − Σ (h − y)² / Σ (mean − y)²: the share of the variance of y that the predictions h explain.

    As in scikit-learn, one row gives NaN, and a constant y gives 1 if it is predicted exactly, and otherwise 0.
    """
    if len(truth) < 2:
        return math.nan
    misses, spread = predicted - truth, truth - truth[0]  # so that a constant's spread is exactly 0
    spread -= weighted(spread, row_weights).sum() / total_weight(len(truth), row_weights)
    unexplained, variance = (float(np.vdot(weighted(each, row_weights), each)) for each in (misses, spread))
    return 1 - unexplained / variance if variance else float(unexplained == 0)
