"""A second file, read in the way that a first table was: the rows to test on, or the rows to predict.

Nothing is guessed that the first table can tell: not the header, a column's kind, the decimal mark or a missing mark.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.data.matching import positions
from iaa_core.data.phrases import listed, quoted
from iaa_core.data.readers.choices import Kind, Meaning
from iaa_core.data.readers.delimited import WHOLE_LINES
from iaa_core.data.readers.reading import TARGET_WORD
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.values import ColumnValues, read_values
from iaa_core.data.readers.vocabulary import ORDINARY_WORDS, may_be_missing
from iaa_core.data.text import is_free_text
from iaa_core.errors import DataError
from pages.workspace.pairing import are_paired_by_name, paired
from pages.workspace.second_layout import laid_out_like
from pages.workspace.table import OwnTable


@dataclass(frozen=True, eq=False)
class SecondTable:
    """`frame` has every row. Its columns have the first table's names and kinds, and any classes are text."""

    name: str
    frame: pd.DataFrame
    given: pd.DataFrame  # the same rows, as the file has them
    positions: Mapping[str, int]  # where each of those columns stands in the file
    notes: list[str]
    unusable: Mapping[str, str]  # for each column of the first table that the frame lacks, the reason
    decimal: str  # the mark with which the file writes its numbers

    def require(self, names: Collection[str]) -> None:
        """Raises DataError, naming the mismatch, unless the frame has all of these columns."""
        if reasons := list(dict.fromkeys(self.unusable[name] for name in names if name in self.unusable)):
            raise DataError(" ".join(reasons[:3]))


def read_like(first: OwnTable, second: OwnTable) -> SecondTable:
    """Raises DataError if its columns cannot be paired with the first table's, or a number can be read in two ways."""
    second = laid_out_like(first, second)
    reading, table = first.reading, second.cells
    if len(table) == 0:
        raise DataError(f"{quoted(second.name)} has no rows.")
    found = paired(first, table, second.name)
    columns = {name: replace(table.columns[j], name=name) for name, j in found.items()}
    if table.sparse:
        zeros = np.zeros(len(table), dtype=np.intp), pd.Index(["0"], dtype="str")
        columns |= {name: Column(name, *zeros) for name in reading.values.decimals if name not in found}
    unusable = _absent(first, second, found, columns)
    for name in reading.values.decimals.keys() & columns.keys():
        if what := _in_place_of_numbers(columns[name], reading.values, quoted(second.name)):
            unusable[name] = f"{quoted(name)} {what}"
            del columns[name]
    kinds: dict[str, Kind] = {name: "number" if name in reading.values.decimals else "category" for name in columns}
    marks = {name: _missing_marks(first, second, column) for name, column in columns.items()}
    shown = {mark for name in columns if kinds[name] == "number" for mark in columns[name].numbers.marks}
    decimal = second.meaning.decimal or (None if shown else _inherited_mark(first, table))
    meaning = Meaning(decimal=decimal, missing=(), merge_case=False, kinds=kinds, missing_in=marks)
    values = read_values(replace(table, columns=tuple(columns.values())), meaning)
    frame = pd.DataFrame(values.columns, index=range(len(table)))
    by_name = are_paired_by_name(first, table)
    notes = [f"The columns are matched {'by name' if by_name else 'by position, because a header is missing'}."]
    notes += [note for note in second.findings.notes if second.source.layout.like]
    if unused := [name for j, name in enumerate(table.names) if j not in found.values()]:
        notes.append(f"The first table does not have {listed(unused)}, so the model cannot use that.")
    for name in columns:
        own, known = frame[name], reading.values.columns[name]
        if name == reading.target and first.task == "classification":
            frame[name] = _classes(first, own)
        elif name not in reading.aside:
            notes += values.remarks[name] + ([] if kinds[name] == "number" else _new_categories(own, known))
    at = {name: j for name, j in found.items() if name in columns}
    given = pd.DataFrame({c.name: pd.Categorical.from_codes(c.codes, c.texts) for c in table.columns})
    return SecondTable(second.name, frame, given, at, notes, unusable, _written_mark(table, decimal))


def _inherited_mark(first: OwnTable, table: Table) -> str | None:
    """The first table's decimal mark. With another separator, the other mark is not taken to group thousands."""
    shown = first.reading.values.shown_marks
    mark = first.meaning.decimal or (next(iter(shown)) if len(shown) == 1 else None)
    if mark is None or table.literal:
        return None
    if table.separator in (first.source.guesses.separator or first.cells.separator, WHOLE_LINES):
        return mark
    doubtful = (column.texts[column.numbers.doubtful] for column in table.columns)
    return mark if all(texts.str.contains(mark, regex=False).all() for texts in doubtful) else None


def _written_mark(table: Table, decimal: str | None) -> str:
    numeric = [column.numbers for column in table.columns if column.numbers.valid.mean() >= 0.5]
    if decimal == "," and (table.separator in (";", WHOLE_LINES) or any(numbers.doubtful.any() for numbers in numeric)):
        return ","
    return "," if any("," in numbers.marks for numbers in numeric) else "."


def _missing_marks(first: OwnTable, second: OwnTable, column: Column) -> tuple[str, ...]:
    """The first table's, and any usual mark that is not one of its categories."""
    known = first.reading.values.columns[column.name]
    usual = [text for text in column.texts[~column.numbers.valid].tolist() if text and may_be_missing(text)]
    if known.dtype.kind != "f":
        new = positions(usual, known.cat.categories) < 0
        usual = [text for text, is_new in zip(usual, new, strict=True) if is_new and text.lower() not in ORDINARY_WORDS]
    return (*first.reading.values.marks_of(column.name), *(second.meaning.missing or ()), *usual)


def _absent(first: OwnTable, second: OwnTable, found: Mapping[str, int], present: Collection[str]) -> dict[str, str]:
    absent = [name for name in first.column_names if name not in present]
    features = [name for name in absent if name in first.dataset.X.columns]
    others = [name for j, name in enumerate(second.cells.names) if j not in found.values()]
    instead = f" It has {listed(others)}, which the first table does not." if others else ""
    reasons = {}
    for name in absent:
        what = f"{TARGET_WORD[first.task]} column" if name == first.reading.target else "column"
        names = listed(features if name in features else [name], 6)
        reasons[name] = f"{quoted(second.name)} has no {what} {names}.{instead}"
    return reasons


def _in_place_of_numbers(column: Column, first: ColumnValues, file: str) -> str:
    """Why a column cannot stand for the first table's column of numbers, or ""."""
    unit = first.units[column.name]
    if {unit, column.numbers.unit} == {"%", ""}:  # 45% is read as 0.45, so a bare 45 would be a hundred times as much
        bare = column.numbers.values() if unit else first.columns[column.name].to_numpy()
        if (np.abs(bare) > 1.5).any():
            return f"has a % sign in only one of the two files. In {file}, write it as in the first table."
    if unit and column.numbers.unit not in ("", unit):
        return f"is in {quoted(unit)}, but in {file} it is in {quoted(column.numbers.unit)}."
    words = np.flatnonzero(~column.numbers.valid)
    words = words[[not may_be_missing(text) for text in column.texts[words]]]
    if column.counts[words].sum() <= column.counts[column.numbers.valid].sum():
        return ""
    return f"holds numbers, but in {file} it holds {quoted(column.texts[words[column.counts[words].argmax()]])}."


def class_tops(table: OwnTable) -> pd.Series[Any]:
    """The highest number in each class, in rising order, for a class column that is cut into ranges."""
    numbers = table.reading.values.columns[table.reading.target].dropna()
    return numbers.groupby(table.dataset.y.to_numpy()).max().sort_values()


def _classes(first: OwnTable, column: pd.Series[Any]) -> pd.Series[Any]:
    """Each row's class as the first table writes it. A class that is new keeps its own spelling."""
    y, known = first.dataset.y, column.dropna()
    if first.reading.bins:  # a number goes to the first class that reaches as high
        tops = class_tops(first)
        found: Ints = np.searchsorted(tops.to_numpy()[:-1], known.to_numpy())
        return pd.Series(tops.index[found], known.index, dtype="str").reindex(column.index)
    classes, (codes, given) = y.unique().tolist(), pd.factorize(known)
    at = positions(given.tolist(), classes)
    names = [str(classes[k]) if k >= 0 else str(own).removesuffix(".0") for k, own in zip(at, given, strict=True)]
    return pd.Series(np.array(names, dtype=object)[codes], known.index, dtype="str").reindex(column.index)


def _new_categories(column: pd.Series[Any], known: pd.Series[Any]) -> list[str]:
    if is_free_text(known):
        return []
    values = column.dropna().unique().tolist()
    new = [value for value, k in zip(values, positions(values, known.dropna().unique().tolist()), strict=True) if k < 0]
    return [f"In {quoted(column.name)}, the first table never has {listed(new)}."] if new else []
