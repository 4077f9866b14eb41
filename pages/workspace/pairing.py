"""Which column of a second file is which column of the first table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product

import numpy as np

from iaa_core.data.matching import positions
from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.reading import TARGET_WORD, Reading
from iaa_core.data.readers.second_file import name_key
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.vocabulary import may_be_missing
from iaa_core.data.text import is_free_text
from iaa_core.errors import DataError
from pages.workspace.table import OwnTable

_TEXTS = 200  # so many of a column's different texts are looked at
_ROW_NUMBER = "(a row number)"  # a first column that the first table lacks
_CLEAR = 0.2  # one pairing is better than another if it has so much less misfit


def has_header(names: Sequence[str]) -> bool:
    """The reader numbers the columns of a file that has no header."""
    return not (_counts_columns(names) or all(re.fullmatch(r"column \d+", name) for name in names))


def _counts_columns(cells: Sequence[str]) -> bool:
    """pandas writes 0, 1, 2, … for columns without names."""
    return len(cells) > 2 and list(cells) == list(map(str, range(len(cells))))


def names_in(first: OwnTable, theirs: Sequence[str]) -> dict[str, str]:
    """What a file with these names calls each of the first table's columns. It may have the names before a renaming."""
    keys, former = set(map(name_key, theirs)), first.former_names
    is_new = sum(name_key(name) in keys for name in former) > sum(name_key(name) in keys for name in former.values())
    return {name: name for name in former} if is_new else former


def are_paired_by_name(first: OwnTable, table: Table) -> bool:
    """If the first table's file has no header, only if the names that it was given are all that the second uses."""
    were_given = {*map(name_key, table.names)} <= {*map(name_key, first.column_names)}
    return has_header(table.names) and (has_header(list(first.former_names.values())) or were_given)


def paired(first: OwnTable, table: Table, file: str) -> dict[str, int]:
    """The position in the table of each of the first table's columns that it has: by name, if both have a header."""
    if not are_paired_by_name(first, table):
        return _by_position(first.reading, table, file)
    names, found = names_in(first, table.names), {}
    for own, name in names.items():  # a name that is only spelt alike will do, if it is the only one
        alike = [other for other in table.names if name_key(other) == name_key(name) and other not in names.values()]
        if name in table.names or len(alike) == 1:
            found[own] = table.names.index(name if name in table.names else alike[0])
    return found


def _by_position(first: Reading, table: Table, file: str) -> dict[str, int]:
    """The file may lack the class or the columns that are set aside, and may number its rows. Its values tell."""
    every, target, count = list(first.values.columns), first.target, len(table.columns)
    filled = max((j + 1 for j, column in enumerate(table.columns) if any(column.texts)), default=0)
    misfits: dict[tuple[str, ...], float] = {}
    word = TARGET_WORD[first.dataset.task]
    numbers = table.columns[0].numbers.values()
    starts = [(), (_ROW_NUMBER,)] if (numbers % 1 == 0).all() and len(numbers) == len(table) else [()]
    for start, left_out in product(starts, ((), (target,), tuple(first.aside), (target, *first.aside))):
        names = (*start, *(name for name in every if name not in left_out))
        if filled <= len(names) <= count and all(other[:filled] != names[:filled] for other in misfits):
            misfits[names] = sum(
                0.5 if name == _ROW_NUMBER else misfit(first, name, column)
                for name, column in zip(names, table.columns, strict=False)
            )
    if not misfits and count == 1:  # a list of messages
        misfits = {(name,): 0 for name, column in first.values.columns.items() if is_free_text(column)}
    if not misfits:
        raise DataError(
            f"A header is missing, so the columns are matched by position. But {quoted(file)} has "
            f"{counted(count, 'column')}, and {quoted(first.dataset.name)} has {len(every):,} with its {word}."
        )
    best, *others = sorted(misfits, key=misfits.__getitem__)
    if others and misfits[others[0]] < misfits[best] + _CLEAR:
        raise DataError(
            f"A header is missing, and the columns of {quoted(file)} could be {listed(best)}, or else "
            f"{listed(others[0])}. Give both files a first row with the names of the columns."
        )
    _check_order(first, best, table, file)
    return {name: j for j, name in enumerate(best) if name != _ROW_NUMBER}


def _check_order(first: Reading, names: Sequence[str], table: Table, file: str) -> None:
    """Refuse a column that plainly does not belong in its place."""
    labels = [
        n for n in names if n != _ROW_NUMBER and first.values.columns[n].dtype.kind != "f" and n not in first.aside
    ]
    labels = [name for name in labels if not is_free_text(first.values.columns[name])]
    for name, column in zip(names, table.columns, strict=False):
        if name == first.target and len(column.texts) > 1 and misfit(first, name, column) > 0.5:
            word = TARGET_WORD[first.dataset.task]
            raise DataError(
                f"A header is missing, so the columns are matched by position. But where the {word} belongs, "
                f"{quoted(file)} has {listed(filter(None, column.texts))}. Give both files a header."
            )
        if name in labels and misfit(first, name, column) == 1:
            for other in (other for other in labels if misfit(first, other, column) == 0):
                raise DataError(
                    f"A header is missing, so the columns are matched by position. But where {quoted(name)} belongs, "
                    f"{quoted(file)} has the values of {quoted(other)}. Put its columns in order, or give it a header."
                )


def misfit(first: Reading, name: str, column: Column) -> float:
    """The share of a column's cells that are unlike those of the first table's column of this name."""
    known = first.values.columns[name]
    marks = first.values.marks_of(name)
    at = np.flatnonzero([not (may_be_missing(text) or text in marks) for text in column.texts[:_TEXTS].tolist()])
    if len(at) == 0:
        return 0.0
    if known.dtype.kind == "f" and (name != first.target or first.bins or first.dataset.task == "regression"):
        numbers = column.numbers.values("," if first.values.shown_marks == {","} else first.values.decimals[name])[at]
        if name in first.aside:  # row numbers go on rising
            fits = numbers == numbers.round() if (known.dropna() % 1 == 0).all() else ~np.isnan(numbers)
        else:
            fits = np.abs(numbers - (known.min() + known.max()) / 2) <= 1.5 * (known.max() - known.min())
    elif name in first.aside or is_free_text(known):
        fits = ~column.numbers.valid[at]
    else:
        fits = positions(column.texts[at].tolist(), known.dropna().unique().tolist()) >= 0
    return float(np.average(~fits, weights=column.counts[at]))


def other_start(first: Reading, table: Table) -> dict[str, int]:
    """The choices of layout that are needed if the first row holds no value at all. Otherwise there are none.

    It is then a header with other names than the first table's, or a title with an empty row under it.
    """
    if has_header(table.names) or len(table) < 2:
        return {}
    cells, below = ([column.texts[column.codes[i]] for column in table.columns] for i in (0, 1))
    if _counts_columns(cells):  # unless whole numbers are all that the file holds
        return {} if all((column.numbers.values() % 1 == 0).all() for column in table.columns) else {"header": True}
    labels = [column for column in first.values.columns.values() if column.dtype.kind != "f"]
    if any(map(is_number, cells)) or any((positions(cells, column.cat.categories) >= 0).any() for column in labels):
        return {}
    if len(cells) > 2 and " " in cells[0] and not any(cells[1:] + below) and not any(map(is_free_text, labels)):
        return {"skip": int(table.lines[1])}
    above_numbers = any(column.numbers.valid.sum() == len(column.texts) - 1 > 0 for column in table.columns)
    above_numbers &= len(cells) > 1 or any(name in first.values.decimals for name in first.dataset.X)
    return {"header": True} if not any(map(may_be_missing, cells)) and (len(cells) > 2 or above_numbers) else {}
