"""Columns of text as numbers and categories, with their missing cells."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Bools
from iaa_core.data.matching import plain_spelling
from iaa_core.data.phrases import counted, in_full, listed, quoted
from iaa_core.data.readers.choices import Kind, Meaning
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.vocabulary import ALWAYS_MISSING, PERHAPS_MISSING, may_be_missing
from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError

_MOST_MERGED = 5_000  # a column with more distinct texts is not a set of labels
_INFINITE = r"(?i)[-+]?(?:inf|infinity|∞)"


@dataclass
class ColumnValues:
    """Each column as floats or as a Categorical, and how that was decided."""

    columns: dict[str, pd.Series[Any]] = field(default_factory=dict)
    marks: list[str] = field(default_factory=list)  # the texts in the table that may mean "missing"
    missing: list[str] = field(default_factory=list)  # those that are taken to
    decimals: dict[str, str] = field(default_factory=dict)  # each numeric column's decimal mark
    notes: list[str] = field(default_factory=list)
    remarks: dict[str, list[str]] = field(default_factory=dict)  # notes on single columns, by name


def read_values(table: Table, meaning: Meaning) -> ColumnValues:
    values = ColumnValues()
    suspects = {column.name: _suspects(column) for column in table.columns}
    kinds = {c.name: meaning.kinds.get(c.name) or c.kind or _kind(c, suspects[c.name], meaning) for c in table.columns}
    numeric = [column for column in table.columns if kinds[column.name] == "number"]
    # A column of numbers shows how the file writes them even if it is to be used as categories.
    coded = [c for c in table.columns if c.numbers.valid.any() and (c.numbers.valid | suspects[c.name]).all()]
    witnesses = list(dict.fromkeys(numeric + coded))
    _settle_missing(table, meaning, witnesses, suspects, values)
    shown = {mark for column in witnesses for mark in column.numbers.marks}
    values.decimals = {column.name: _decimal_mark(table, column, meaning, shown, values) for column in numeric}
    if commas := [column.name for column in numeric if "," in column.numbers.marks]:
        values.notes.append(f"The comma is a decimal mark in {listed(commas, 3)}.")
    for column in table.columns:
        remarks = values.remarks.setdefault(column.name, [])
        absent = _absent(column, suspects[column.name], values.missing)
        if meaning.missing is None and "-" in values.missing and "+" in column.texts:
            absent &= column.texts != "-"  # the classes + and −
        if column.name in values.decimals:
            read: Any = _numbers(table, column, absent, values.decimals[column.name], remarks)
        else:
            read = _categories(column, absent, meaning.merge_case and not table.literal, remarks)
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


def _absent(column: Column, suspects: Bools, missing: list[str]) -> Bools:
    """Which of the column's texts are empty or mean "missing". The usual marks can only be among the suspects."""
    if not all(map(may_be_missing, missing)):
        return column.texts.isin(["", *missing])
    absent, at = suspects.copy(), np.flatnonzero(suspects)
    absent[at] = [text in ("", *missing) for text in column.texts.take(at).tolist()]
    return absent


def _kind(column: Column, suspects: Bools, meaning: Meaning) -> Kind:
    """Numbers with a few slips of the keyboard are numbers. Codes such as 0, 1, 2, 3+ are categories."""
    valid = column.numbers.valid
    if meaning.missing is not None:
        if (suspects & ~column.texts.isin(["", *meaning.missing])).any():
            return "category"
        suspects = suspects | column.texts.isin(meaning.missing)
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
    """A word such as NA means "missing" throughout if a numeric column uses it, and is a category otherwise."""

    def marks_in(columns: Any) -> list[str]:
        return sorted({text for column in columns for text in column.texts[suspects[column.name]] if text})

    values.marks = marks_in(table.columns)
    if meaning.missing is not None or table.literal:
        values.missing = list(meaning.missing or ())
        values.notes += [f"Cells that hold {listed(values.missing)} count as missing."] * bool(values.missing)
        return
    among_numbers = marks_in(numeric)
    values.missing = [mark for mark in values.marks if mark in ALWAYS_MISSING or mark in among_numbers]
    if values.missing:
        values.notes.append(f"Cells that hold {listed(values.missing)} count as missing, in every column.")
    if words := [mark for mark in values.marks if mark not in values.missing]:
        values.notes.append(f"Cells that hold {listed(words)} are categories, not missing: no numeric column has them.")


def _decimal_mark(table: Table, column: Column, meaning: Meaning, shown: set[str], values: ColumnValues) -> str:
    """How to read 1,234 and 1.234: as the column's other numbers show, or else the table's. Never by a coin toss."""
    numbers = column.numbers
    if meaning.decimal or column.decimal or not numbers.doubtful.any():
        return meaning.decimal or column.decimal or "."
    code = int(np.argmax(numbers.doubtful))
    text = column.texts[code]
    evidence = {"."} if table.literal else numbers.marks or shown
    if len(evidence) == 1:
        (mark,) = evidence
    elif "," not in numbers.marks and (table.separator == "," or _is_fraction(table, column, text)):
        mark = "."
    else:
        low, high = map(in_full, sorted([numbers.point[code], numbers.comma[code]], key=abs))
        raise DataError(
            f"On {table.place(column, code)}, {quoted(text)} in {quoted(column.name)} may mean {low} or "
            f"{high}, and the file does not show which. Choose the decimal mark."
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


def _categories(column: Column, absent: Bools, merge_case: bool, remarks: list[str]) -> Any:
    """Categories come in their declared order, or else by value if they are numbers, or else as they first appear."""
    labels = column.texts
    known = ~absent
    by_value = known.any() and not column.order and column.numbers.valid[known].all()
    if merge_case and not column.order and not by_value and len(labels) <= _MOST_MERGED:
        labels = _commonest_spellings(column, known, remarks)
    order = np.argsort(column.numbers.values(), kind="stable") if by_value else np.arange(len(labels))
    categories = labels[order][known[order]]
    if column.order:
        declared = pd.Index(column.order, dtype="str")
        categories = declared[~declared.isin(labels[absent])].append(categories)
    categories = categories.unique()
    codes = np.where(absent, -1, categories.get_indexer(labels))
    return pd.Categorical.from_codes(codes[column.codes], categories=categories)


def _commonest_spellings(column: Column, known: Bools, remarks: list[str]) -> pd.Index[str]:
    """Labels that differ only in case, spacing or a final full stop all take the commonest spelling."""
    texts = column.texts.tolist()
    keys = [plain_spelling(text) for text in texts]
    spelling: dict[str, str] = {}
    for code in np.argsort(-column.counts, kind="stable").tolist():
        if known[code]:
            spelling.setdefault(keys[code], texts[code])
    if len(spelling) in (1, known.sum()):  # with one label left, as of AA, Aa and aa, the case must be meant
        return column.texts
    merged = [spelling[key] if use else text for text, key, use in zip(texts, keys, known, strict=True)]
    changed = [(old, new) for old, new in zip(texts, merged, strict=True) if old != new]
    shown = ", ".join(f"{quoted(old)} is {quoted(new)}" for old, new in changed[:3]) + ", …" * (len(changed) > 3)
    remarks.append(f"In {quoted(column.name)}, different spellings of a label are merged: {shown}.")
    return pd.Index(merged, dtype="str")


def _why_not_numbers(table: Table, column: Column, absent: Bools) -> list[str]:
    words = ~column.numbers.valid & ~absent
    if not words.any() or column.counts[column.numbers.valid].sum() < column.counts[words].sum():
        return []
    code = int(np.argmax(words))
    return [
        f"{quoted(column.name)} is read as categories, because {quoted(column.texts[code])} "
        f"on {table.place(column, code)} is not a number."
    ]
