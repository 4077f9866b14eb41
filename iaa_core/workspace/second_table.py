"""A second file, read in the way that a first table was: the rows to test on, or the rows to predict."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.data.matching import plain_spelling, positions
from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.data.readers.choices import Kind, Meaning
from iaa_core.data.readers.table import Column, Table
from iaa_core.data.readers.values import read_values
from iaa_core.data.readers.vocabulary import may_be_missing
from iaa_core.data.text import is_free_text
from iaa_core.errors import DataError
from iaa_core.workspace.table import OwnTable


@dataclass(frozen=True, eq=False)
class SecondTable:
    """`frame` has every row. Its columns have the first table's names and kinds, and its classes are text."""

    name: str
    frame: pd.DataFrame
    positions: Mapping[str, int]  # where each of those columns stands in the file
    notes: list[str]
    unusable: Mapping[str, str]  # for each column of the first table that the frame lacks, the reason

    def require(self, names: Collection[str]) -> None:
        """Raises DataError, naming the mismatch, unless the frame has all of these columns."""
        if reasons := list(dict.fromkeys(self.unusable[name] for name in names if name in self.unusable)):
            raise DataError(" ".join(reasons[:3]))


def read_like(first: OwnTable, second: OwnTable) -> SecondTable:
    """Columns are matched by name, or by position if one of the two has no header."""
    reading, table = first.reading, second.cells
    if len(table) == 0:
        raise DataError(f"{quoted(second.name)} has no rows.")
    by_name = _has_header(first.cells) and _has_header(table)
    found = _by_name(first.cells.names, table.names) if by_name else _by_position(first, second)
    columns = {name: replace(table.columns[j], name=name) for name, j in found.items()}
    unusable = _absent(first, second, found)
    kinds: dict[str, Kind] = {name: "number" if name in reading.values.decimals else "category" for name in columns}
    for name, column in list(columns.items()):
        if kinds[name] == "number" and (word := _word_in_place_of_numbers(column)):
            unusable[name] = f"{quoted(name)} holds numbers, but in {quoted(second.name)} it holds {quoted(word)}."
            del columns[name]
    missing = (*reading.values.missing, *(second.meaning.missing or ()))
    meaning = Meaning(decimal=second.meaning.decimal or first.meaning.decimal, missing=missing, kinds=kinds)
    values = read_values(replace(table, columns=tuple(columns.values())), replace(meaning, merge_case=False))
    frame = pd.DataFrame(values.columns, index=range(len(table)))
    notes = [f"The columns are matched {'by name' if by_name else 'by position, because a header is missing'}."]
    if unused := [name for j, name in enumerate(table.names) if j not in found.values()]:
        notes.append(f"The first table does not have {listed(unused)}, so the model cannot use that.")
    for name in columns:
        own, known = frame[name], reading.values.columns[name]
        if name == reading.target:
            frame[name] = _classes(first, own)
        elif name not in reading.aside:
            notes += values.remarks[name] + ([] if kinds[name] == "number" else _new_categories(own, known))
    return SecondTable(second.name, frame, {name: found[name] for name in columns}, notes, unusable)


def opened_like(first: OwnTable, file: OwnTable, wanted: Collection[str]) -> OwnTable:
    """A new file, with the first layout in which it has the `wanted` columns. Raises DataError if there is none."""
    refusals = []
    for table in _layouts(first, file):
        try:
            second = read_like(first, table)
            second.require(wanted)
        except DataError as error:
            refusals.append(error)
            continue
        if first.reading.target in second.positions:
            return table.with_target(table.cells.names[second.positions[first.reading.target]])
        return table
    raise refusals[0]


def _layouts(first: OwnTable, file: OwnTable) -> Iterator[OwnTable]:
    """The reader's own guess comes first, unless the file can only be a list of texts, one on each line."""
    features = first.dataset.X
    if features.shape[1] == 1 and is_free_text(features.iloc[:, 0]) and file.findings.format == "text table":
        with suppress(DataError):
            lines = file.with_layout(separator="\t", skip=0, header=True)
            if len(names := lines.cells.names) == 1 and not _fits_as_guessed(first, file):
                is_a_name = plain_spelling(names[0]) == plain_spelling(features.columns[0]) or " " not in names[0]
                yield lines.with_layout(header=is_a_name)
    yield file
    if (guesses := first.source.guesses).separator and file.findings.format == "text table":
        yield file.with_layout(separator=guesses.separator, header=guesses.header)


def _fits_as_guessed(first: OwnTable, file: OwnTable) -> bool:
    """Whether the reader, left to itself, finds a table that fits: one with commas and quotes, for example."""
    with suppress(DataError):
        return (
            len(file.cells.names) > 1 and file.source.guesses.separator != " " and not read_like(first, file).unusable
        )
    return False


def _has_header(table: Table) -> bool:
    """The reader numbers the columns of a file that has no header."""
    return not all(re.fullmatch(r"column \d+", name) for name in table.names)


def _by_name(wanted: list[str], given: list[str]) -> dict[str, int]:
    """A name that differs only in its capitals, spaces or underscores will do, if it is the only one."""
    found = {}
    for name in wanted:
        alike = [other for other in given if _letters(other) == _letters(name) and other not in wanted]
        if name in given or len(alike) == 1:
            found[name] = given.index(name if name in given else alike[0])
    return found


def _letters(name: str) -> str:
    return re.sub("[ _]", "", plain_spelling(name))


def _by_position(first: OwnTable, second: OwnTable) -> dict[str, int]:
    """The file may have all the columns, or lack the class, or lack the columns that are set aside, or both."""
    every, reading, count = first.cells.names, first.reading, len(second.cells.names)
    for left_out in ((), (reading.target,), tuple(reading.aside), (reading.target, *reading.aside)):
        if len(names := [name for name in every if name not in left_out]) == count:
            return {name: j for j, name in enumerate(names)}
    raise DataError(
        f"A header is missing, so the columns are matched by position. But {quoted(second.name)} has "
        f"{counted(count, 'column')}, and {quoted(first.name)} has {len(every):,} with its class."
    )


def _absent(first: OwnTable, second: OwnTable, found: Mapping[str, int]) -> dict[str, str]:
    absent = [name for name in first.cells.names if name not in found]
    features = [name for name in absent if name in first.dataset.X.columns]
    others = [name for j, name in enumerate(second.cells.names) if j not in found.values()]
    instead = f" It has {listed(others)}, which the first table does not." if others else ""
    reasons = {}
    for name in absent:
        what = "class column" if name == first.reading.target else "column"
        names = listed(features if name in features else [name], 6)
        reasons[name] = f"{quoted(second.name)} has no {what} {names}.{instead}"
    return reasons


def _word_in_place_of_numbers(column: Column) -> str:
    """The commonest word of a column that has more words than numbers, or ""."""
    words = np.flatnonzero(~column.numbers.valid)
    words = words[[not may_be_missing(text) for text in column.texts[words]]]
    if column.counts[words].sum() <= column.counts[column.numbers.valid].sum():
        return ""
    return str(column.texts[words[column.counts[words].argmax()]])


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
