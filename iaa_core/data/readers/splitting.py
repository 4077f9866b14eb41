"""Splitting delimited text into cells, with Arrow's CSV parser.

Arrow wants rows of one length, but titles, footnotes and faulty rows have others. So it is given each cell as a row of
its own, and each line is followed by a cell that marks its end. Inside quotes, these changes are undone afterwards.
"""

from __future__ import annotations

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from iaa_core.arrays import Ints
from iaa_core.data.readers.grid import Rows, bounds_of, text_type

_NEXT, _END, _UNUSED, _STAND_IN = "\r", "\0", "\x01", "\x02"  # decoded text holds none of these
_LINE_END = _NEXT + _END + _NEXT


def split(text: str, separator: str, quote: str = '"') -> tuple[Rows, int]:
    """The rows, and the line of the first quote that is never closed, or 0. The rows stop before that line.

    The separator " " stands for any run of spaces, and "  " for several. With no `quote`, quotes are text.
    """
    if not separator.isascii():  # what follows changes single bytes
        rows, stray = split(text.replace(separator, _STAND_IN), _STAND_IN, quote)
        return rows._replace(cells=pc.replace_substring(rows.cells, _STAND_IN, separator)), stray
    quote = quote if quote in text else ""
    if separator == "  ":
        text = "\n".join(re.sub(r"\s{2,}", "\t", line.strip()) for line in text.split("\n"))
        separator, quote = "\t", ""
    if separator == " ":
        text = text.replace("\t", " ")
    elif quote and f" {quote}" in text:  # Arrow sees a quote only at the very start of a cell
        opening = rf"(^|[\n\x{{{ord(separator):x}}}]) *({_quoted(quote)}?)"
        text = pc.replace_substring_regex(pa.scalar(text, pa.large_string()), opening, r"\1\2").as_py()
    cells = _parsed(text, separator, quote)
    content, bounds = np.frombuffer(cells.buffers()[2], np.uint8), bounds_of(cells)
    marked = bounds.searchsorted(np.flatnonzero(content[: bounds[-1]] == ord(_END)).astype(bounds.dtype), "right") - 1
    ends_row = bounds[marked + 1] - bounds[marked] == len(_END)  # any other line ends inside a quoted cell
    ends = marked[ends_row]
    starts, lines = np.append(0, ends + 1), np.append(0, np.flatnonzero(ends_row) + 1) + 1
    stray = 0
    if not ends_row.all():
        stray = _stray_quote(text, lines, separator, quote) or (0 if ends_row[-1] else int(lines[-1]))
        cells = pc.replace_substring(cells, _LINE_END, "\n")
    if quote:
        content = np.frombuffer(cells.buffers()[2], np.uint8)
        content[content == ord(_NEXT)] = ord(separator)
    count = int(np.searchsorted(lines, stray)) if stray else len(ends)
    starts, widths = starts[:count], (ends - starts[:-1])[:count]
    if len(lone := np.flatnonzero(widths == 1)):  # an empty line has no cell, but "" is one
        widths[lone] = np.array([bool(line) for line in text.split("\n")])[lines[lone] - 1]
    return Rows(cells, starts, widths, lines[:count]), stray


def is_well_quoted(text: str, separator: str, quote: str = '"') -> bool:
    """Whether each cell that opens a quote ends by closing it."""
    edge = re.escape(separator)
    cell = rf"(?> *{_quoted(quote, '+')}|(?! *{quote})[^{edge}\n]*)"
    return re.fullmatch(rf"{cell}(?:[{edge}\n]{cell})*+", text) is not None


def _quoted(quote: str, possessive: str = "") -> str:
    return f"{quote}(?:[^{quote}]|{quote}{quote})*{possessive}{quote}"


def _parsed(text: str, separator: str, quote: str) -> pa.Array:
    """Every cell and every mark, as text."""
    content = text.encode().translate(bytes.maketrans(separator.encode(), _NEXT.encode()))
    content = content.replace(b"\n", _LINE_END.encode())
    content += b"" if text.endswith("\n") else _LINE_END.encode()
    table = pyarrow.csv.read_csv(
        pa.BufferReader(content),
        pyarrow.csv.ReadOptions(column_names=["cell"], use_threads=False, block_size=min(len(content) + 1, 2**30)),
        pyarrow.csv.ParseOptions(
            delimiter=_UNUSED, quote_char=quote or False, newlines_in_values=True, ignore_empty_lines=separator == " "
        ),
        pyarrow.csv.ConvertOptions(column_types={"cell": text_type(len(content))}, check_utf8=False),
    )
    return table["cell"].chunk(0) if table["cell"].num_chunks == 1 else table["cell"].combine_chunks()


def _stray_quote(text: str, lines: Ints, separator: str, quote: str) -> int:
    """A row may run over several lines, but a stray quote must not swallow the rows up to the next one."""
    written = [line.rstrip(" ") if separator == " " else line for line in text.split("\n")]
    for i in np.flatnonzero(np.diff(lines) > 1).tolist():
        if not is_well_quoted("\n".join(written[lines[i] - 1 : lines[i + 1] - 1]), separator, quote):
            return int(lines[i])
    return 0
