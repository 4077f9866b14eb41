"""Columns of text as numbers and categories, with their missing cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Bools
from iaa_core.data.phrases import counted, in_full, listed, quoted
from iaa_core.data.readers.choices import Kind, Meaning
from iaa_core.data.readers.numerals import SEVERAL_CURRENCIES
from iaa_core.data.readers.spellings import commonest_spellings
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.vocabulary import ALWAYS_MISSING, ORDINARY_WORDS, PERHAPS_MISSING, may_be_missing
from iaa_core.data.schema import LARGEST
from iaa_core.errors import Question

_MOST_MERGED = 5_000  # a column with more distinct texts is not a set of labels
_INFINITE = r"(?i)[-+]?(?:inf|infinity|∞)"


@dataclass
class ColumnValues:
    """Each column as floats or as a Categorical, and how that was decided."""

    columns: dict[str, pd.Series[Any]] = field(default_factory=dict)
    marks: list[str] = field(default_factory=list)  # the texts in the table that may mean "missing"
    missing: list[str] = field(default_factory=list)  # those that are taken to
    inferred: list[str] = field(default_factory=list)  # of those, the ones that only a numeric column vouches for
    missing_in: dict[str, tuple[str, ...]] = field(default_factory=dict)  # for the columns that have other marks
    decimals: dict[str, str] = field(default_factory=dict)  # each numeric column's decimal mark
    shown_marks: set[str] = field(default_factory=set)  # the decimal marks that the table shows beyond doubt
    units: dict[str, str] = field(default_factory=dict)  # each numeric column's unit, or ""
    notes: list[str] = field(default_factory=list)
    remarks: dict[str, list[str]] = field(default_factory=dict)  # notes on single columns, by name

    def marks_of(self, name: str) -> Sequence[str]:
        return self.missing_in.get(name, self.missing)


def read_values(table: Table, meaning: Meaning) -> ColumnValues:
    values = ColumnValues()
    suspects = {column.name: _suspects(column) for column in table.columns}
    kinds = {c.name: meaning.kinds.get(c.name) or c.kind or _kind(c, suspects[c.name], meaning) for c in table.columns}
    numeric = [column for column in table.columns if kinds[column.name] == "number"]
    # A column of numbers shows how the file writes them even if it is to be used as categories.
    coded = [c for c in table.columns if c.numbers.valid.any() and (c.numbers.valid | suspects[c.name]).all()]
    witnesses = list(dict.fromkeys(numeric + coded))
    _settle_missing(table, meaning, witnesses, suspects, values)
    values.shown_marks = {mark for column in witnesses for mark in column.numbers.marks}
    values.units = {column.name: column.numbers.unit for column in numeric}
    values.decimals = {column.name: _decimal_mark(table, column, meaning, values) for column in numeric}
    if commas := [column.name for column in numeric if "," in column.numbers.marks]:
        values.notes.append(f"The comma is a decimal mark in {listed(commas, 3)}.")
    for column in table.columns:
        remarks = values.remarks.setdefault(column.name, [])
        absent = _absent(column, suspects[column.name], values.marks_of(column.name))
        if column.name in values.decimals:
            read: Any = _numbers(table, column, absent, values.decimals[column.name], remarks)
        else:
            read = _categories(column, absent, False if table.literal else meaning.merge_case, remarks)
            if column.name not in meaning.kinds and column.kind is None:
                remarks += _why_not_numbers(table, column, absent | suspects[column.name])
        values.columns[column.name] = pd.Series(read, name=column.name, copy=False)
    return values


def _suspects(column: Column) -> Bools:
    """Which of the column's texts may mean "missing"."""
    suspects = np.zeros(len(column.texts), dtype=bool)
    if len(words := np.flatnonzero(~column.numbers.valid)):
        texts = column.texts.take(words)
        suspects[words] = texts.isin(["", *ALWAYS_MISSING]) | texts.str.lower().isin(PERHAPS_MISSING)
    return suspects


def _absent(column: Column, suspects: Bools, missing: Sequence[str]) -> Bools:
    """Which of the column's texts are empty or mean "missing". The usual marks can only be among the suspects."""
    if not all(map(may_be_missing, missing)):
        return column.texts.isin(["", *missing])
    absent, at = suspects.copy(), np.flatnonzero(suspects)
    absent[at] = [text in ("", *missing) for text in column.texts.take(at).tolist()]
    return absent


def _kind(column: Column, suspects: Bools, meaning: Meaning) -> Kind:
    """Numbers with a few slips of the keyboard are numbers. Codes such as 0, 1, 2, 3+ are categories."""
    valid = column.numbers.valid
    if (missing := meaning.missing_in.get(column.name, meaning.missing)) is not None:
        if (suspects & ~column.texts.isin(["", *missing])).any():
            return "category"
        suspects = suspects | column.texts.isin(missing)
    strays = ~valid & ~suspects
    if strays.any():
        strays &= ~np.asarray(column.texts.str.fullmatch(_INFINITE))
    if np.abs(column.numbers.point[valid]).max(initial=0) >= 2**53 and _has_twins(column):
        return "category"
    if not strays.any() or not valid.any():
        return "number" if valid.any() else "category"
    numbers = column.numbers.values()[valid]
    measured = len(numbers) > 15 or (len(numbers) > 3 and (numbers != np.round(numbers)).any())
    few = strays.sum() <= max(1, len(numbers) // 10) and 4 * column.counts[strays].sum() <= column.counts[valid].sum()
    return "number" if measured and few else "category"


def _has_twins(column: Column) -> bool:
    """Whether the column holds whole numbers so long that two of them would become the same float."""
    long = np.asarray(column.texts.str.fullmatch("[1-9][0-9]{15,}"))
    return len(np.unique(column.numbers.point[long])) < int(long.sum())


def _settle_missing(
    table: Table, meaning: Meaning, numeric: list[Column], suspects: dict[str, Bools], values: ColumnValues
) -> None:
    """An abbreviation such as NA means "missing" throughout if a numeric column uses it, and is a category otherwise.

    A word such as None means "missing" only in the numeric columns themselves.
    """

    def marks_in(columns: Any) -> list[str]:
        return sorted({text for column in columns for text in column.texts[suspects[column.name]] if text})

    values.marks, values.missing_in = marks_in(table.columns), dict(meaning.missing_in)
    if meaning.missing is not None or table.literal:
        values.missing = list(meaning.missing or ())
        values.notes += [f"Cells that hold {listed(values.missing)} count as missing."] * bool(values.missing)
        return
    among_numbers, first_edition = marks_in(numeric), meaning.edition == 1
    sure = {*ALWAYS_MISSING, *(() if first_edition else table.missing)}
    own = [mark for mark in among_numbers if mark.lower() in ORDINARY_WORDS and not first_edition]
    values.missing = [mark for mark in values.marks if mark in sure or (mark in among_numbers and mark not in own)]
    values.inferred = [mark for mark in values.missing if mark not in sure]
    for column in table.columns:
        if column in numeric and own:
            values.missing_in.setdefault(column.name, (*values.missing, *own))
        elif "-" in values.missing and "+" in column.texts:  # the classes + and −
            values.missing_in.setdefault(column.name, tuple(mark for mark in values.missing if mark != "-"))
    if values.missing:
        others = [name for name, marks in values.missing_in.items() if not set(values.missing) <= set(marks)]
        where = f"but {listed(others)} can have them as categories" if others else "in every column"
        values.notes.append(f"Cells that hold {listed(values.missing)} count as missing, {where}.")
    if own:
        values.notes.append(f"Cells that hold {listed(own)} count as missing, but only in columns of numbers.")
    if words := [mark for mark in values.marks if mark not in (*values.missing, *own)]:
        values.notes.append(f"Cells that hold {listed(words)} are categories, not missing: no numeric column has them.")


def _decimal_mark(table: Table, column: Column, meaning: Meaning, values: ColumnValues) -> str:
    """How to read 1,234 and 1.234: as the column's other numbers show, or else the table's. Never by a coin toss."""
    numbers = column.numbers
    if meaning.decimal or column.decimal or not numbers.doubtful.any():
        return meaning.decimal or column.decimal or "."
    code = int(np.argmax(numbers.doubtful))
    text = column.texts[code]
    evidence = {"."} if table.literal else numbers.marks or values.shown_marks
    if len(evidence) == 1:
        (mark,) = evidence
    elif "," not in numbers.marks and (table.separator == "," or _is_fraction(table, column, text)):
        mark = "."
    else:
        ways = {in_full(numbers.values(mark)[code]): mark for mark in ".,"}
        low, high = sorted(ways, key=lambda way: abs(numbers.values(ways[way])[code]))
        raise Question(
            f"On {table.place(column, code)}, {quoted(text)} in {quoted(column.name)} may mean {low} or "
            f"{high}, and the file does not show which. Choose the decimal mark.",
            {f"It is {way}": {"decimal": ways[way]} for way in (low, high)},
        )
    if mark not in text or not evidence:
        remark = f"In {quoted(column.name)}, {quoted(text)} is read as {in_full(numbers.values(mark)[code])}."
        values.remarks.setdefault(column.name, []).append(remark)
    return mark


def _is_fraction(table: Table, column: Column, text: str) -> bool:
    """Whether 1.234 may be taken for a fraction. Not where 12.500 stands beside 950, which would be 950.000."""
    if "." not in text or table.separator == ";":
        return False
    padded = column.texts[column.numbers.doubtful].str.endswith("0").any()
    return not (padded and column.texts.str.fullmatch("[1-9][0-9]{1,2}").any())


def _numbers(table: Table, column: Column, absent: Bools, mark: str, remarks: list[str]) -> Any:
    numbers = column.numbers.values(mark)
    strays = ~(np.abs(numbers) <= LARGEST) & ~absent
    if column.numbers.remark:
        remarks.append(f"In {quoted(column.name)}, {column.numbers.remark}.")
    if strays.any():
        code, count = int(np.argmax(strays)), int(column.counts[strays].sum())
        more = f", as do {counted(count - 1, 'more cell')}" if count > 2 else ", as does one more" * (count - 1)
        remarks.append(
            f"In {quoted(column.name)}, {quoted(column.texts[code])} on {table.place(column, code)} "
            f"is not a usable number and counts as missing{more}."
        )
    return np.where(absent | strays, np.nan, numbers)[column.codes]


def _categories(column: Column, absent: Bools, merge_case: bool | None, remarks: list[str]) -> Any:
    """Categories come in their declared order, or else by value if they are numbers, or else as they first appear."""
    labels = column.texts
    known = ~absent
    by_value = known.any() and not column.order and column.numbers.valid[known].all()
    if merge_case is not False and not column.order and not by_value and len(labels) <= _MOST_MERGED:
        are_labels = len(labels) <= max(20, min(200, len(column.codes) / 2))
        ask = are_labels and column.kind is None
        labels = commonest_spellings(column, known, remarks, chosen=bool(merge_case), ask=ask)
    order = np.argsort(column.numbers.values(), kind="stable") if by_value else np.arange(len(labels))
    categories = labels[order][known[order]]
    if column.order:
        declared = pd.Index(column.order, dtype="str")
        categories = declared[~declared.isin(labels[absent])].append(categories)
    categories = categories.unique()
    codes = np.where(absent, -1, categories.get_indexer(labels))
    return pd.Categorical.from_codes(codes[column.codes], categories=categories)


def _why_not_numbers(table: Table, column: Column, absent: Bools) -> list[str]:
    words = ~column.numbers.valid & ~absent
    if column.numbers.remark == SEVERAL_CURRENCIES:
        return [f"{quoted(column.name)} is read as categories, because {SEVERAL_CURRENCIES}."]
    if not words.any() or column.counts[column.numbers.valid].sum() < column.counts[words].sum():
        return []
    code = int(np.argmax(words))
    return [
        f"{quoted(column.name)} is read as categories, because {quoted(column.texts[code])} "
        f"on {table.place(column, code)} is not a number."
    ]
