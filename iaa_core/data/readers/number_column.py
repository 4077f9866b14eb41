"""A target that is a number: which column it is where the file does not say, and whether a column can be one."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.data.phrases import in_full, quoted
from iaa_core.data.readers.class_column import guess_class
from iaa_core.data.readers.roles import is_continuous
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.values import ColumnValues
from iaa_core.data.readers.vocabulary import hints_at_class, is_class_name, is_quantity_name, may_be_missing
from iaa_core.errors import DataError


def guess_number(table: Table, values: ColumnValues, aside: Collection[str]) -> str:
    """The column of numbers whose name says so, or else the last. One of only two values is the last resort.

    A column with a few words among its numbers counts too, so that they are reported and not passed over.
    """
    varying = [column for column in table.columns if values.columns[column.name].nunique() > 1]
    numeric = [column.name for column in varying if column.name in values.decimals or _is_mostly_numbers(column)]
    if len(varying) < 2 or not numeric:
        return table.names[-1]

    def merit(name: str) -> tuple[bool, ...]:
        if len(table.columns) == 2:
            return (_is_named(name, numeric),)
        return values.columns[name].nunique() > 2, _is_named(name, numeric), name not in aside

    return max(reversed(numeric), key=merit)


def guess_class_or_number(columns: Mapping[str, pd.Series[Any]]) -> tuple[str, tuple[str, ...]]:
    """The likeliest target of either kind, and its rivals. A price tells a house's bedrooms, but they are no class."""
    best, rivals = guess_class(columns)
    names, last = list(columns), list(columns)[-1]
    measured = [name for name in reversed(names) if is_continuous(columns[name])]
    named = [name for name in measured if _is_named(name, names) and not (name == "y" and "x" in names)]
    is_count = columns[best].dtype.kind == "f" and best != names[0]
    numbers = named or ([last] if last in measured and is_count else [])
    if best == last and best in named:
        return best, tuple(filter(hints_at_class, rivals))
    if not numbers or best in numbers or is_class_name(best):
        return best, rivals
    number = numbers[0]
    if not hints_at_class(best) and named and (number == last or best in measured):
        return number, () if is_count or best in measured else (best,)
    return best, (number, *[name for name in rivals if name != number][:2])


def _is_named(name: str, names: Sequence[str]) -> bool:
    return is_quantity_name(name) and not (name == "y" and "z" in names)  # then y is an axis


def check_numbers(table: Table, column: Column, read: pd.Series[Any]) -> None:
    """Raises DataError unless the column, which was read as `read`, holds numbers that vary."""
    refusal = f"{quoted(column.name)} cannot be predicted as a number, because"
    if read.dtype.kind != "f":
        words = _words(column) or np.flatnonzero(~column.numbers.valid & (column.texts != "")).tolist()
        if not words:
            raise DataError(f"{refusal} it is read as categories.")
        word = quoted(column.texts[words[0]])
        if _is_mostly_numbers(column):
            raise DataError(f"{refusal} {word} on {table.place(column, words[0])} is not a number.")
        raise DataError(f"{refusal} it holds text, such as {word}.")
    if read.nunique() == 1:
        raise DataError(f"{refusal} it is {in_full(read.max())} in every row.")


def _words(column: Column) -> list[int]:
    """The codes of the texts that are neither numbers nor marks for a missing cell."""
    codes = np.flatnonzero(~column.numbers.valid)
    return [int(code) for code, text in zip(codes, column.texts[codes], strict=True) if not may_be_missing(text)]


def _is_mostly_numbers(column: Column) -> bool:
    return bool(column.counts[column.numbers.valid].sum() > column.counts[_words(column)].sum())
