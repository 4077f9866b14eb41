"""A target that is a number: which column it is where the file does not say, and whether a column can be one."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.data.phrases import in_full, quoted
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.values import ColumnValues
from iaa_core.data.readers.vocabulary import is_quantity_name, may_be_missing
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
        is_axis = name == "y" and "z" in numeric
        several = values.columns[name].nunique() > 2
        return several, is_quantity_name(name) and not is_axis, name not in aside or len(table.columns) == 2

    return max(reversed(numeric), key=merit)


def check_numbers(table: Table, column: Column, read: pd.Series[Any]) -> None:
    """Raises DataError unless the column, which was read as `read`, holds numbers that vary."""
    refusal = f"{quoted(column.name)} cannot be predicted as a number, because"
    if read.dtype.kind != "f":
        words = _words(column) or [code for code in np.flatnonzero(~column.numbers.valid) if column.texts[code]]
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
