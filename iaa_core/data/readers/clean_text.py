"""The quick way through a clean text table: every line is one whole row, and quotes only enclose whole cells.

Such lines go to Arrow's parser, which is pandas' `engine="pyarrow"`. It is called directly, so that it uses one thread
and every cell stays text. The result is the grid that `delimited.rows_of` leads to, so all later steps are shared.
"""

from __future__ import annotations

import csv
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, SPARE_ROWS

_SEPARATORS = (",", ";", "\t", "|")
_LINES_AT_ONCE = 20_000


def clean_grid(lines: list[str], separator: str, quote: str) -> Grid | None:
    """None if the lines are not clean, or pass a limit. The general reader then reads them, or names the cause.

    Clean lines are taken out of the list, to free their memory.
    """
    lengths = np.fromiter(map(len, lines), int, len(lines))
    used = np.flatnonzero(lengths)
    if separator not in _SEPARATORS or not 0 < len(used) <= MOST_ROWS + SPARE_ROWS:
        return None
    if lengths.max() >= csv.field_size_limit():
        return None
    width = len(next(csv.reader([lines[used[0]]], delimiter=separator, quotechar=quote)))
    if width > MOST_COLUMNS or width * len(used) > MOST_CELLS:
        return None
    parts = []
    for start in range(0, len(lines), _LINES_AT_ONCE):
        part = _parsed("\n".join([*lines[start : start + _LINES_AT_ONCE], ""]), separator, quote, width)
        if part is None:
            return None
        parts.append(part)
    columns = pa.concat_tables(parts).columns
    del parts, part, lines[:]
    return Grid.of_columns(_one_by_one(columns), width, used + 1)


def _parsed(text: str, separator: str, quote: str, width: int) -> pa.Table | None:
    """The cells of some lines, as text. None unless each line that is not empty has `width` cells."""
    if quote in text and not _quotes_are_regular(text, separator, quote):
        return None
    names, content = [str(j) for j in range(width)], text.encode()
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(content),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(content) + 1),
            pyarrow.csv.ParseOptions(delimiter=separator, quote_char=quote),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None


def _quotes_are_regular(text: str, separator: str, quote: str) -> bool:
    """Whether each quote encloses a whole cell on one line, or is doubled inside one. Parsers differ on the rest."""
    cell = f"(?:{quote}(?:[^{quote}\n]|{quote}{quote})*{quote}|[^{quote}{separator}\n]*)"
    return bool(pc.match_substring_regex(text, rf"\A(?:{cell}[{separator}\n])*\z").as_py())


def _one_by_one(columns: list[pa.ChunkedArray]) -> Iterator[pd.Index[str]]:
    """It empties the list, so that each column's memory is free once the column is used."""
    while columns:
        yield pd.Index(columns.pop(0).combine_chunks(), dtype="str")
