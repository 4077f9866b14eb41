"""Files as tables. The way through: bytes → `formats` → a `Table` of text → `reading` → a `Dataset`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.choices import Findings, Layout, Meaning
from iaa_core.data.readers.formats import read_table
from iaa_core.data.readers.limits import MOST_BYTES
from iaa_core.data.readers.reading import interpret
from iaa_core.errors import DataError

__all__ = ["read_dataset"]


def read_dataset(
    source: str | os.PathLike[str] | IO[Any],
    target: str | int | None = None,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    skip: int | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    missing: Iterable[str] | None = None,
    merge_case: bool = True,
    keep: Iterable[str] = (),
    bins: int | None = None,
) -> Dataset:
    """Read a table from a path or an open file. Whatever is left as None is guessed, and said in the result's `notes`.

    target: the class column, by name or by position from 0.
    sheet: a workbook's sheet, by name or by position from 0.
    encoding, separator: of a text file. The separator " " stands for any run of spaces and tabs.
    skip: how many lines stand above the table.
    header: whether the table's first row holds the column names.
    decimal: "." or ",", for numbers such as 1,234 that can be read both ways.
    missing: the texts that mean "missing", besides an empty cell.
    merge_case: whether "Yes" and "yes" are one label.
    keep: columns to use as features even if they look like identifiers.
    bins: cut a numeric target into this many classes of about equal size.

    Raises `DataError`, naming the cause and the line, if the file cannot be read or is truly ambiguous.
    """
    if not (header is None or isinstance(header, bool)):
        raise DataError(f"header is True, False or None, not {header!r}. To pass over lines, use skip.")
    if skip is not None and skip < 0:
        raise DataError(f"skip counts lines, so it cannot be {skip}.")
    content, name = _content(source)
    findings = Findings()
    table = read_table(content, Layout(sheet, encoding, separator, skip, header), findings)
    marks = None if missing is None else _texts(missing)
    meaning = Meaning(target, decimal, marks, merge_case, used=dict.fromkeys(_texts(keep), True), bins=bins or 0)
    return interpret(table, meaning, name, findings.notes).dataset


def _texts(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))


def _content(source: str | os.PathLike[str] | IO[Any]) -> tuple[bytes, str]:
    """The file's name and its bytes, of which one more than the limit is enough to refuse it."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _content(file)
    if not hasattr(source, "read"):
        raise TypeError(f"read_dataset takes a path or an open file, not {type(source).__name__}.")
    parts, left = [], MOST_BYTES + 1
    while left > 0 and (part := source.read(left)):
        parts.append(part.encode() if isinstance(part, str) else part)
        left -= len(parts[-1])
    name = getattr(source, "name", "")
    return b"".join(parts), Path(name).name if isinstance(name, str) else ""
