"""Any table as one matrix of floats, which is what every model works on.

A number stands for itself, a category for its position in `Attribute.categories`, and NaN for a missing cell.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.errors import DataError

UNSEEN = -1.0
"""The code of a category that the training rows did not have."""

LARGEST = 1e100
"""No value may be larger in size, so that sums of squares stay finite."""

_NUMBER_KINDS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}


@dataclass(frozen=True)
class Attribute:
    """One column: numeric, or categorical with its values in order."""

    name: str
    categories: tuple[Any, ...] | None = None

    @property
    def is_numeric(self) -> bool:
        return self.categories is None


@dataclass(frozen=True)
class Schema:
    """The columns that a model was trained on. Unnamed columns are called x1, x2, …"""

    attributes: tuple[Attribute, ...]
    named: bool = False

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    @property
    def all_numeric(self) -> bool:
        return all(attribute.is_numeric for attribute in self.attributes)

    @classmethod
    def of(cls, X: Rows) -> Schema:
        """Read the columns off training rows. A pandas Categorical keeps its declared values and their order."""
        table = as_table(X)
        if table.shape[1] == 0:
            raise DataError("X has no columns to learn from.")
        if isinstance(table, np.ndarray):
            return cls(tuple(Attribute(f"x{j + 1}") for j in range(table.shape[1])))
        named = not isinstance(table.columns, pd.RangeIndex)
        attributes = (
            Attribute(str(name) if named else f"x{j + 1}", _categories(column))
            for j, (name, column) in enumerate(table.items())
        )
        return cls(tuple(attributes), named)

    def encode(self, X: Rows) -> Floats:
        """The rows as an (n, d) matrix. Named columns are matched by name, others by position."""
        table = self._aligned(as_table(X))
        if isinstance(table, np.ndarray) and self.all_numeric:
            values = np.asarray(table, dtype=float)
        else:
            columns = pd.DataFrame(table).items()
            values = np.column_stack([_codes(a, c) for a, (_, c) in zip(self.attributes, columns, strict=True)])
        too_large = np.abs(values) > LARGEST
        if too_large.any():
            row, j = np.argwhere(too_large)[0]
            raise DataError(f"Column “{self.names[j]}” has the value {values[row, j]:g}, too large to work with.")
        return values

    def _aligned(self, table: Floats | pd.DataFrame) -> Floats | pd.DataFrame:
        if self.named and isinstance(table, pd.DataFrame) and not isinstance(table.columns, pd.RangeIndex):
            given = [str(name) for name in table.columns]
            if given == self.names:
                return table
            absent = [name for name in self.names if name not in given]
            if absent:
                raise DataError(f"The model was trained with the column “{absent[0]}”, which these rows lack.")
            return table.iloc[:, [given.index(name) for name in self.names]]
        if table.shape[1] != len(self.attributes):
            raise DataError(f"The model was trained on {len(self.attributes)} columns, not {table.shape[1]}.")
        return table


def as_table(X: Rows) -> Floats | pd.DataFrame:
    """X as a numeric matrix where it is one already, and as a DataFrame otherwise."""
    if isinstance(X, pd.DataFrame):
        return X
    if hasattr(X, "toarray"):  # a sparse matrix, such as word counts
        X = X.toarray()
    if isinstance(X, pd.Series):
        return X.to_frame()
    if isinstance(X, dict):
        return pd.DataFrame(X)
    if isinstance(X, list | tuple) and X and isinstance(X[0], dict):
        return pd.DataFrame(list(X))
    array = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if array.size == 0 and array.ndim < 2:
        raise DataError("X has no rows.")
    if array.ndim != 2:
        raise DataError("X must be a table: a list of rows, each with the same number of values.")
    return array if array.dtype.kind in "fiu" else pd.DataFrame(array)


def encode_labels(y: Targets) -> tuple[Labels, Ints]:
    """The classes in sorted order, and each row's position among them."""
    labels = np.asarray(y) if hasattr(y, "dtype") or isinstance(y, pd.DataFrame) else _label_array(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise DataError("y must hold one label for each row.")
    if labels.dtype.kind not in "iubUS" and (missing := pd.isna(labels)).any():
        raise DataError(f"Row {int(missing.argmax()) + 1} has no class.")
    if labels.dtype != object:
        classes, codes = np.unique(labels, return_inverse=True)
        return classes, codes
    classes = np.fromiter(in_order(set(labels)), dtype=object)
    position = {label: k for k, label in enumerate(classes)}
    return classes, np.fromiter((position[label] for label in labels), dtype=np.intp, count=len(labels))


def in_order(values: Iterable[Any]) -> list[Any]:
    """Sorted by value or, where values of different types cannot be compared, by their text."""
    values = list(values)
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=lambda value: (str(value), type(value).__name__))


def _label_array(y: Iterable[Any]) -> Labels:
    """A list of labels as an array, without NumPy's turning [1, "a"] into text or tuples into rows."""
    labels = np.fromiter(y, dtype=object)
    uniform = pd.api.types.infer_dtype(labels, skipna=False) in {"string", "integer", "floating", "boolean"}
    return np.array(labels.tolist()) if uniform or any(isinstance(label, list) for label in labels[:1]) else labels


def _categories(column: pd.Series[Any]) -> tuple[Any, ...] | None:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return tuple(column.cat.categories.tolist())
    if pd.api.types.infer_dtype(column, skipna=True) in _NUMBER_KINDS:
        return None
    return tuple(in_order(column.dropna().unique().tolist()))


def _codes(attribute: Attribute, column: pd.Series[Any]) -> Floats:
    if attribute.categories is None:
        numbers = pd.to_numeric(column, errors="coerce")
        text = column[numbers.isna() & column.notna()]
        if len(text):
            raise DataError(f"Column “{attribute.name}” holds numbers, but “{text.iloc[0]}” is not one.")
        return numbers.to_numpy(dtype=float, na_value=np.nan)
    position = {category: float(k) for k, category in enumerate(attribute.categories)}
    codes, present = pd.factorize(column)  # a missing cell gets code −1, which picks the NaN at the end
    lookup = np.array([*(position.get(category, UNSEEN) for category in present), np.nan])
    return lookup[codes]
