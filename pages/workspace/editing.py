"""Changing a table's cells and rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from iaa_core.data.phrases import in_full, quoted
from iaa_core.data.readers import numerals
from iaa_core.data.readers.choices import Kind, Role
from iaa_core.data.readers.decoding import tidy
from iaa_core.data.readers.reading import Reading
from iaa_core.data.readers.table import Table, compact
from iaa_core.data.readers.vocabulary import may_be_missing
from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError
from pages.workspace.memory import LIMITS


@dataclass(frozen=True)
class Edits:
    """Rows and columns are positions in the table as it was, with the added rows after its own. "" is an empty cell."""

    changed: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    added: tuple[Mapping[int, str], ...] = ()
    deleted: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.changed or self.added or self.deleted)

    def then(self, later: Edits, length: int) -> Edits:
        """These edits to a table of `length` rows, followed by `later` ones to the result."""
        rows = np.delete(np.arange(length + len(self.added)), list(self.deleted)).tolist()
        changed, added = dict(self.changed), list(self.added)
        for position, cells in later.changed.items():
            if (row := rows[position]) < length:
                changed[row] = {**changed.get(row, {}), **cells}
            else:
                added[row - length] = {**added[row - length], **cells}
        deleted = sorted([*self.deleted, *(rows[position] for position in later.deleted)])
        return Edits(changed, (*added, *later.added), tuple(deleted))


class Settled(NamedTuple):
    """How a column was read when a cell was edited. It stays so: one edit must not alter how other cells are read."""

    kind: Kind
    role: Role | None
    decimal: str | None
    reason: str


def settled(table: Table, reading: Reading) -> tuple[Settled, ...]:
    columns = []
    for column in table.columns:
        decimal, reason = reading.values.decimals.get(column.name), reading.aside.get(column.name)
        # The class column keeps the role that it had, and goes back to it when another column becomes the class.
        role = column.role if column.name == reading.target else "aside" if reason else "feature"
        columns.append(Settled("number" if decimal else "category", role, decimal, reason or column.reason))
    return tuple(columns)


def edited(table: Table, edits: Edits, fixed: Sequence[Settled]) -> Table:
    length = len(table) + len(edits.added)
    LIMITS.check_shape(length - len(edits.deleted), len(table.columns))
    if len(fixed) != len(table.columns) or not all(0 <= row < length for row in (*edits.changed, *edits.deleted)):
        raise DataError("The edits do not fit the table's rows and columns.")
    rows = {**edits.changed, **dict(enumerate(edits.added, len(table)))}
    columns = []
    for j, (column, how) in enumerate(zip(table.columns, fixed, strict=True)):
        column = column.declared(*how)
        cells = {i: row[j] for i, row in rows.items() if j in row}
        if cells or edits.added or edits.deleted:
            texts = column.texts.append(pd.Index(["", *cells.values()], dtype="str"))
            codes = np.concatenate([column.codes, np.full(len(edits.added), len(column.texts))])
            codes[list(cells)] = len(column.texts) + 1 + np.arange(len(cells))
            codes, texts = compact(np.delete(codes, list(edits.deleted)), texts)
            column = replace(column, codes=codes, texts=texts)
        columns.append(column)
    lines = np.concatenate([table.lines, table.lines.max(initial=0) + 1 + np.arange(len(edits.added))])
    return replace(table, columns=tuple(columns), lines=np.delete(lines, list(edits.deleted)))


def typed_cell(typed: str, column: str, reading: Reading, decimal: str | None) -> str:
    """The text to store for what was typed in a cell. A number is read as it would be in a file, so 3,75 is 3.75.

    `decimal` is the table's decimal mark, if that is known.
    """
    text = tidy(typed).strip()
    if column not in reading.values.decimals:
        return text
    if may_be_missing(text) or text in reading.values.marks_of(column):
        return ""
    number = numerals.parse(pd.Index([text], dtype="str"))
    mark = "."  # the grid shows every number with a decimal point
    if number.doubtful[0] and "," in text:
        if decimal is None:
            meanings = f"{in_full(number.comma[0])} or {in_full(number.point[0])}"
            raise DataError(f"{quoted(text)} in {quoted(column)} may mean {meanings}. Type the one that you mean.")
        mark = decimal
    value = float(number.values(mark)[0])
    if not abs(value) <= LARGEST:
        raise DataError(
            f"{quoted(column)} holds numbers, and {quoted(text)} is not one. "
            "To allow words, make it a category on the Columns tab."
        )
    return numerals.unambiguous(value)
