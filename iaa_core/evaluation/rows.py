"""Taking some of the rows of a table, whether it is an array or a DataFrame."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.base import check_lengths
from iaa_core.data.schema import Schema, as_table, encode_labels, in_order


def rows_and_labels(X: Rows, y: Targets) -> tuple[Floats | pd.DataFrame, Labels]:
    """X and y, checked, in forms from which rows can be taken by position."""
    table = as_table(X)
    if isinstance(y, np.ndarray) and y.ndim == 1 and y.dtype.kind == "i":
        labels = y
    else:
        classes, codes = encode_labels(y)
        labels = classes[codes]
    check_lengths(len(table), len(labels))
    return table, labels


def take(table: Floats | pd.DataFrame, rows: Ints) -> Floats | pd.DataFrame:
    """The rows at these positions."""
    return table.take(rows, axis=0)


def training_rows(table: Floats | pd.DataFrame, rows: Ints) -> Floats | pd.DataFrame:
    """The rows at these positions. A column of categories stays one, even if they hold only its numbers or gaps."""
    part = take(table, rows)
    if isinstance(part, pd.DataFrame) and any(dtype == np.object_ for dtype in part.dtypes):
        for j, (whole, own) in enumerate(zip(Schema.of(table).attributes, Schema.of(part).attributes, strict=True)):
            if own.is_numeric and not whole.is_numeric:
                column = part.iloc[:, j]
                part.isetitem(j, pd.Categorical(column, in_order(set(column.dropna()))))
    return part
