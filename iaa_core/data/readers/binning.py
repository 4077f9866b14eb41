"""A column of numbers cut into classes."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.data.phrases import quoted
from iaa_core.data.points import MOST_CLASSES
from iaa_core.errors import DataError


def cut(column: pd.Series[Any], bins: int, *, equal_widths: bool = False) -> pd.Series[Any]:
    """Up to `bins` classes of about equal counts, or equal widths, with labels that sort in order: "2: 10 to 25"."""
    if column.dtype.kind != "f":
        raise DataError(f"{quoted(column.name)} does not hold numbers, so it cannot be cut into classes.")
    if not 2 <= bins <= MOST_CLASSES:
        raise DataError(f"A column can be cut into 2 to {MOST_CLASSES} classes, not {bins}.")
    values = column.to_numpy()
    shares = np.arange(1, bins) / bins
    low, high = values.min(), values.max()
    edges = low + shares * (high - low) if equal_widths else np.quantile(values, shares, method="lower")
    if low < high:  # a value that fills the top shares must not swallow the rest
        edges = np.where(edges < high, edges, values[values < high].max())
    _, codes = np.unique(np.searchsorted(edges, values), return_inverse=True)
    ends = pd.Series(values).groupby(codes).agg(["min", "max"]).to_numpy()
    digits = next(d for d in range(4, 18) if all(f"{a[1]:.{d}g}" != f"{b[0]:.{d}g}" for a, b in pairwise(ends)))
    labels = []
    for position, pair in enumerate(ends, 1):
        span = " to ".join(dict.fromkeys(_label_text(end, digits) for end in pair))
        labels.append(f"{position:0{len(str(len(ends)))}}: {span}")
    return pd.Series(np.array(labels)[codes], name=column.name, dtype="str")


def _label_text(value: float, digits: int) -> str:
    """Links and drawings store these labels, so they must not follow a change in how figures are shown."""
    return f"{value:.0f}" if 10**digits <= abs(value) + 0.5 < 1e15 else f"{value:.{digits}g}"
