"""Files as tables. The way through: bytes → `formats` → a `Table` of text → `reading` → a `Dataset`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any, get_args

from iaa_core.data.dataset import Dataset, Task
from iaa_core.data.readers.choices import Findings, Layout, Meaning
from iaa_core.data.readers.formats import read_table
from iaa_core.data.readers.limits import Limits, TooLarge
from iaa_core.data.readers.reading import interpret
from iaa_core.errors import DataError, Question

__all__ = ["read_dataset"]

_NO_LIMIT = 2**38  # a higher one would overflow the system's timers


def read_dataset(
    source: str | os.PathLike[str] | IO[Any],
    target: str | int | None = None,
    *,
    task: Task = "classification",
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    skip: int | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    missing: Iterable[str] | None = None,
    missing_in: Mapping[str, Iterable[str]] | None = None,
    merge_case: bool | None = None,
    keep: Iterable[str] = (),
    bins: int | None = None,
    max_bytes: int = Limits.max_bytes,
    max_rows: int = Limits.max_rows,
    max_columns: int = Limits.max_columns,
) -> Dataset:
    """Read a table from a path or an open file. Whatever is left as None is guessed, and said in the result's `notes`.

    target: the column to predict, by name or by position from 0.
    task: "classification" if the target holds classes, or "regression" if it is a number to predict.
    sheet: a workbook's sheet, by name or by position from 0.
    encoding, separator: of a text file. The separator " " stands for any run of spaces and tabs.
    skip: how many lines stand above the table.
    header: whether the table's first row holds the column names.
    decimal: "." or ",", for numbers such as 1,234 that can be read both ways.
    missing: the texts that mean "missing", besides an empty cell.
    missing_in: for some columns, by name, their own such texts.
    merge_case: whether labels that are spelt alike, such as "A" and "a", are one label.
    keep: columns to use as features even if they look like identifiers.
    bins: cut a numeric target into this many classes of about equal size.
    max_bytes, max_rows, max_columns: a larger file or table is refused. What a file may unpack to grows with max_bytes.

    Raises `DataError`, naming the cause and the line, if the file cannot be read or is truly ambiguous.
    """
    if not (header is None or isinstance(header, bool)):
        raise DataError(f"header is True, False or None, not {header!r}. To pass over lines, use skip.")
    if task not in get_args(Task):
        raise DataError(f'task is "classification" or "regression", not {task!r}.')
    limits = Limits(*(int(min(most, _NO_LIMIT)) for most in (max_bytes, max_rows, max_columns)))
    findings = Findings()
    content, name = _content(source, limits)
    try:
        table = read_table(content, Layout(sheet, encoding, separator, skip, header), findings, limits)
    except TooLarge as error:
        raise DataError(f"{error} To allow more, pass a higher {error.limit}.") from None
    del content
    marks = None if missing is None else _texts(missing)
    own_marks = {column: _texts(given) for column, given in (missing_in or {}).items()}
    used = dict.fromkeys(_texts(keep), True)
    meaning = Meaning(target, decimal, marks, merge_case, used=used, bins=bins or 0, missing_in=own_marks, task=task)
    try:
        return interpret(table, meaning, name, findings.notes).dataset
    except Question as question:
        ways = (f"{key}={value!r}" for choices in question.answers.values() for key, value in choices.items())
        raise Question(f"{question} Pass {' or '.join(ways)}.", question.answers) from None


def _texts(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))


def _content(source: str | os.PathLike[str] | IO[Any], limits: Limits) -> tuple[bytes, str]:
    """The file's bytes and its name."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _content(file, limits)
    if not hasattr(source, "read"):
        raise TypeError(f"read_dataset takes a path or an open file, not {type(source).__name__}.")
    name = getattr(source, "name", "")
    return limits.read(source), Path(name).name if isinstance(name, str) else ""
