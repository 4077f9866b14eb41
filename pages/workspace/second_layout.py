"""The separator, header and encoding with which a second file has the columns of the first table."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from iaa_core.data.readers.delimited import WHOLE_LINES
from iaa_core.data.text import is_free_text
from iaa_core.errors import DataError
from pages.workspace.pairing import misfit, names_in, other_start, paired
from pages.workspace.table import OwnTable


def laid_out_like(first: OwnTable, file: OwnTable) -> OwnTable:
    """The file, with its rows and columns found as the first table's were. Its owner's choices and edits stay."""
    own = file.source.layout
    if (
        own.like in (tuple(first.column_names), tuple(first.former_names.values()))
        or file.edits
        or not file.source.is_file
        or file.source.file is None
    ):
        return file
    is_chosen = own.separator and not own.like
    return file.with_source((_with(first, file, own.separator) if is_chosen else _best(first, file)).source)


def _best(first: OwnTable, file: OwnTable) -> OwnTable:
    """It tries the first table's separator, the reader's own guess, and one value on each line."""
    lines = _with(first, file, WHOLE_LINES) if len(first.dataset.X.columns) == 1 else None
    if lines and lines.source.guesses.header and lines.source.layout.header is None:  # it found the column's name
        return lines
    tried: list[tuple[float, bool, OwnTable]] = []
    inherited = first.source.guesses.separator if file.findings.format == "text table" else None
    for separator in dict.fromkeys([inherited, None]):
        table = _with(first, file, separator)
        if lines is None or _is_a_table(first, table):
            misfits = _misfits(first, table)
            tried.append(
                (float(np.mean([misfits.get(name, 1.0) for name in first.dataset.X.columns])), not misfits, table)
            )
            if tried[-1][0] == 0:
                break
    if lines and not tried:
        return lines
    _, is_unpaired, best = min(reversed(tried), key=lambda each: (each[0], not each[2].source.guesses.header))
    if is_unpaired and not best.source.guesses.header and any(map(is_free_text, first.reading.values.columns.values())):
        return _with(first, file, WHOLE_LINES)  # messages, for a model that uses none of the other columns
    return best


def _with(first: OwnTable, file: OwnTable, separator: str | None) -> OwnTable:
    guessed = file.source.cells.table if first.names else None
    like = tuple(names_in(first, guessed.names if guessed else ()).values())
    changes: dict[str, Any] = {"like": like, "separator": separator}
    if file.source.layout.like:  # it was laid out for another table
        changes |= {"header": None, "skip": None}
    encodings = [table.source.guesses.encoding or "utf-8" for table in (first, file)]
    if not file.source.layout.encoding and not any(encoding.startswith("utf") for encoding in encodings):
        changes["encoding"] = encodings[0]  # the longer file shows it better
    source = file.source.with_layout(**changes)
    if source.cells.table and source.layout.header is None and source.layout.skip is None:
        start = other_start(first.reading, source.cells.table)
        source = source.with_layout(**start) if start else source
    return replace(file, source=source)


def _misfits(first: OwnTable, file: OwnTable) -> dict[str, float]:
    """For each of the first table's columns that the file has, the share of its cells that do not belong there."""
    try:
        found = paired(first, file.cells, file.name)
    except DataError:
        return {}
    return {name: misfit(first.reading, name, file.cells.columns[j]) for name, j in found.items()}


def _is_a_table(first: OwnTable, file: OwnTable) -> bool:
    """Whether a file for a model of one column is more than a list of values. A message may hold commas too."""
    guesses = file.source.guesses
    if file.findings.format not in ("text table", "workbook", "LIBSVM file"):
        return True
    if guesses.separator in (" ", "  ") and file.source.layout.header:  # any line of words would pass for a header
        return False
    if guesses.header:
        return True
    others = {name: share for name, share in _misfits(first, file).items() if name not in first.dataset.X}
    telling = [name for name in others if name == first.reading.target or name in first.reading.values.decimals]
    return bool(telling) and max(others.values()) <= 0.5
