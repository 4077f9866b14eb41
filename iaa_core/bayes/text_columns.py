"""The way in for the columns that `NaiveBayes(text=…)` names.

A schema writes each cell as a number, and has no number for a text that it has not seen. So new texts are taken out of
their rows before the rest is encoded.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Rows
from iaa_core.data.phrases import listed, quoted
from iaa_core.data.schema import Attribute, Schema, as_table
from iaa_core.errors import DataError

Texts: TypeAlias = dict[int, list[str]]
"""The texts of some rows, by the position of their column. A missing text is ""."""


def chosen_columns(parameter: str, chosen: Any, schema: Schema, *, numeric: bool = False) -> list[int]:
    """The positions of the columns that a parameter names. Among `numeric` ones, True is all and False is none."""
    allowed = {j: column.name for j, column in enumerate(schema.attributes) if column.is_numeric or not numeric}
    if numeric and isinstance(chosen, bool | np.bool_):
        return list(allowed) if chosen else []
    if np.ndim(chosen) != 1:
        raise ValueError(f"{parameter} must be a list of columns, such as ['message'] or [0], not {chosen!r}.")
    position = {key: j for j, name in allowed.items() for key in (j, name)}
    for column in chosen:
        if isinstance(column, bool | np.bool_) or column not in position:
            raise ValueError(
                f"{parameter} has {column!r}, which is not one of the {'numeric ' * numeric}columns: "
                f"{listed(allowed.values(), 8)}. Give a column's name, or its position counted from 0."
            )
    return sorted({position[column] for column in chosen})


def as_rows(X: Rows) -> Rows:
    """A plain list of messages is a table of one column. Any other X stays as it is."""
    is_flat = isinstance(X, list | tuple) or getattr(X, "ndim", None) == 1
    if is_flat and not isinstance(X, pd.Series) and len(X) and all(map(pd.api.types.is_scalar, X)):
        return pd.DataFrame({0: list(X)}, dtype=object).set_axis(pd.RangeIndex(1), axis=1)
    return X


def training_texts(attribute: Attribute, codes: Floats) -> list[str]:
    """The texts of the training rows. The schema may list others too, as a Categorical declares them: they stay out."""
    if attribute.is_numeric and not np.isnan(codes).all():
        raise DataError(f"Column {quoted(attribute.name)} holds numbers, so it has no words to count.")
    values = (*(attribute.categories or ()), None)  # a missing cell gets the last
    return _as_texts(map(values.__getitem__, np.nan_to_num(codes, nan=-1).astype(np.intp).tolist()), attribute.name)


def take_texts(X: Rows, schema: Schema, columns: Sequence[int]) -> tuple[Rows, Texts]:
    """New rows with these columns left blank, and the texts that they held."""
    if not columns:
        return X, {}
    if isinstance(X, pd.Series) and schema.is_one_row(X):
        X = [X]
    elif len(schema.names) == 1:
        X = as_rows([X] if isinstance(X, str) else X.tolist() if isinstance(X, pd.Series) and len(X) else X)
    table, texts = pd.DataFrame(as_table(X)).copy(deep=False), {}
    given, by_name = [str(name) for name in table.columns], not isinstance(table.columns, pd.RangeIndex)
    for j in columns:
        name = schema.names[j]
        at = given.index(name) if schema.named and by_name and given != schema.names and name in given else j
        if at < len(given):  # if the column is absent, the schema will say so
            texts[j] = _as_texts(table.iloc[:, at].tolist(), name)
            table.isetitem(at, np.full(len(table), np.nan))
    return table, texts


def _as_texts(cells: Iterable[Any], name: str) -> list[str]:
    return [cell if isinstance(cell, str) else _as_text(cell, name) for cell in cells]


def _as_text(cell: Any, name: str) -> str:
    """A reader may have made a number of a message such as “87121”."""
    if pd.api.types.is_list_like(cell):
        raise DataError(f"A cell of column {quoted(name)} holds a whole {type(cell).__name__}, not one text.")
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "" if pd.isna(cell) else str(cell)
