"""Any table as one matrix of floats, which is what every model works on.

A number stands for itself, a category for its position in `Attribute.categories`, and NaN for a missing cell.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.data.matching import numbers_against_words, positions
from iaa_core.data.phrases import listed
from iaa_core.errors import DataError
from iaa_core.formatting import number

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
            raise DataError(
                f"X has no columns to learn from: 0 feature(s) (shape={table.shape}) while a minimum of 1 is required."
            )
        if isinstance(table, np.ndarray):
            return cls(tuple(Attribute(f"x{j + 1}") for j in range(table.shape[1])))
        named = not isinstance(table.columns, pd.RangeIndex)
        attributes = (
            _attribute(str(name) if named else f"x{j + 1}", column) for j, (name, column) in enumerate(table.items())
        )
        return cls(tuple(attributes), named)

    def encode(self, X: Rows) -> Floats:
        """The rows as an (n, d) matrix. Named columns are matched by name, others by position.

        If X holds only floats, the matrix may share its memory. So copy it before you change it or keep it.
        """
        table = self._aligned(as_table([X] if isinstance(X, pd.Series) and self.is_one_row(X) else X))
        if self.all_numeric and (isinstance(table, np.ndarray) or all(map(_is_plain_number, table.dtypes))):
            values = np.asarray(table, dtype=float)
        else:
            values = np.empty(table.shape, order="F")  # each column is in one piece of memory
            for j, (_, column) in enumerate(pd.DataFrame(table).items()):
                values[:, j] = _codes(self.attributes[j], column)
        if max(np.fmax.reduce(values, None, initial=0), -np.fmin.reduce(values, None, initial=0)) > LARGEST:
            row, j = np.argwhere(np.abs(values) > LARGEST)[0]
            value = number(values[row, j], 6)
            raise DataError(f"Column “{self.names[j]}” has the value {value}, too large to work with.")
        return values

    def is_one_row(self, series: pd.Series[Any]) -> bool:
        """A Series may be one row of a table, or one of its columns."""
        if self.named and all(name in series.index for name in self.names):
            return True
        return len(self.attributes) > 1 and not (self.named and series.name in self.names)

    def _aligned(self, table: Floats | pd.DataFrame) -> Floats | pd.DataFrame:
        if self.named and isinstance(table, pd.DataFrame) and not isinstance(table.columns, pd.RangeIndex):
            given = [str(name) for name in table.columns]
            if given == self.names:
                return table
            absent = [name for name in self.names if name not in given]
            if absent:
                raise DataError(f"The model was trained with the column “{absent[0]}”, which these rows lack.")
            if repeated := [name for name in self.names if given.count(name) > 1 or self.names.count(name) > 1]:
                raise DataError(f"Several columns are called “{repeated[0]}”, so they cannot be matched by name.")
            return table.iloc[:, [given.index(name) for name in self.names]]
        if (width := table.shape[1]) != (trained := len(self.attributes)):
            raise DataError(
                f"The model was trained on {trained} columns, not {width}. "
                f"In scikit-learn's words, X has {width} features, but it is expecting {trained} features as input."
            )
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
        return _table_of_dict(X)
    if isinstance(X, list | tuple) and X and isinstance(X[0], dict | pd.Series):
        return _table_of_records(X)
    array = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if array.size == 0 and array.ndim < 2:
        raise DataError("X has no rows.")
    if array.ndim != 2:
        raise DataError(
            "X must be a table: a list of rows, each with the same number of values. One row is [row]. "
            "Reshape your data into rows and columns."
        )
    return array if array.dtype.kind in "fiu" else pd.DataFrame(array)


def encode_labels(y: Targets) -> tuple[Labels, Ints]:
    """The classes in sorted order, and each row's position among them."""
    if not (np.iterable(y) or hasattr(y, "__array__")):
        raise DataError("y must hold one label for each row, so y should be a 1d array or a list.")
    is_array = hasattr(y, "dtype") or isinstance(y, pd.DataFrame) or not np.iterable(y)
    labels = np.asarray(y) if is_array else _label_array(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise DataError("y must hold one label for each row.")
    if labels.dtype.kind not in "iubUS" and (missing := pd.isna(labels)).any():
        raise DataError(f"Row {int(missing.argmax()) + 1} has no class.")
    if labels.dtype == np.intp and len(labels) and 0 <= labels.min() <= labels.max() < len(labels):
        is_class = np.bincount(labels) > 0  # small whole numbers can be counted, which is quicker than sorting them
        return is_class.nonzero()[0], (is_class.cumsum() - 1).take(labels)
    if labels.dtype != object:
        classes, codes = np.unique(labels, return_inverse=True)
        return classes, codes
    _check_single_values("y", labels)
    cells = labels.tolist()
    classes = np.fromiter(in_order(set(cells)), dtype=object)
    position = {label: k for k, label in enumerate(classes)}
    return classes, np.fromiter(map(position.__getitem__, cells), dtype=np.intp, count=len(cells))


def in_order(values: Iterable[Any]) -> list[Any]:
    """Sorted by value or, where values of different types cannot be compared, by their text."""
    values = list(values)
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=lambda value: (str(value), type(value).__name__))


def _table_of_dict(X: dict[Any, Any]) -> pd.DataFrame:
    """A dict holds a list for each column, or else the values of one row."""
    if not any(map(pd.api.types.is_list_like, X.values())):
        return pd.DataFrame([X])
    try:
        return pd.DataFrame(X)
    except (TypeError, ValueError) as error:
        raise DataError("Each column of X must be a list with one value for each row.") from error


def _table_of_records(rows: Sequence[Any]) -> pd.DataFrame:
    """Dicts and Series name their values, so the order within a row does not matter."""
    if not all(isinstance(row, dict | pd.Series) for row in rows):
        raise DataError("Some rows of X name their columns and others do not. Give every row in the same form.")
    return pd.DataFrame(list(rows) if all(isinstance(row, pd.Series) for row in rows) else list(map(dict, rows)))


def _label_array(y: Iterable[Any]) -> Labels:
    """A list of labels as an array, without NumPy's turning [1, "a"] into text or tuples into rows."""
    labels = np.fromiter(y, dtype=object)
    uniform = pd.api.types.infer_dtype(labels, skipna=False) in {"string", "integer", "floating", "boolean"}
    column = all(isinstance(label, list) and len(label) == 1 for label in labels)
    return np.array(labels.tolist()) if uniform or column else labels


def _check_single_values(where: str, cells: Labels | pd.Series[Any]) -> None:
    if cells.dtype == object and not pd.api.types.is_hashable(tuple(cells.tolist())):
        for row, cell in enumerate(cells, 1):
            if not pd.api.types.is_hashable(cell):
                raise DataError(f"Row {row} of {where} holds a whole {type(cell).__name__}, not a single value.")


def _is_plain_number(dtype: object) -> bool:
    """Whether a column of this type can hold nothing but numbers and NaN."""
    return isinstance(dtype, np.dtype) and dtype.kind in "fiu"


def _attribute(name: str, column: pd.Series[Any]) -> Attribute:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return Attribute(name, tuple(column.cat.categories.tolist()))
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in _NUMBER_KINDS:
        return Attribute(name)
    if kind == "complex":
        raise DataError(f"Complex data not supported: give the real and imaginary parts of “{name}” as two columns.")
    _check_single_values(f"column “{name}”", column)
    return Attribute(name, tuple(in_order(column.dropna().unique().tolist())))


def _codes(attribute: Attribute, column: pd.Series[Any]) -> Floats:
    _check_single_values(f"column “{attribute.name}”", column)
    if attribute.categories is None:
        if _is_plain_number(column.dtype):
            return column.to_numpy(dtype=float)
        numbers = pd.to_numeric(column, errors="coerce")
        text = column[numbers.isna() & column.notna()]
        if len(text):
            raise DataError(f"Column “{attribute.name}” holds numbers, but “{text.iloc[0]}” is not one.")
        return numbers.to_numpy(dtype=float, na_value=np.nan)
    codes, present = _factorised(column, attribute.categories)  # a missing cell's −1 picks the NaN at the end
    found = positions(present, attribute.categories)
    if len(found) and (found < 0).all():
        _warn_if_renamed(attribute.name, present, attribute.categories)
    return np.append(np.where(found < 0, UNSEEN, found), np.nan).take(codes)


def _factorised(column: pd.Series[Any], known: tuple[Any, ...]) -> tuple[Labels, list[Any]]:
    """Each cell's position in a list of values, and that list. A Categorical of the `known` values has both already."""
    if isinstance(cells := column.array, pd.Categorical) and tuple(cells.categories.tolist()) == known:
        return cells.codes, list(known)
    codes, present = pd.factorize(column)
    return codes, present.tolist()


def _warn_if_renamed(name: str, values: list[Any], categories: tuple[Any, ...]) -> None:
    """New categories are no mistake, but 0 and 1, or N and Y, in place of no and yes probably are."""
    if categories and (1 < len(values) == len(categories) or numbers_against_words(values, categories)):
        warnings.warn(
            f"Column “{name}” had the values {listed(categories)} in training, but now has only {listed(values)}. "
            "The model does not know these values, so it cannot use the column.",
            stacklevel=1,
        )
