"""Text with a separator between its cells."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from iaa_core.data.phrases import quoted
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.clean_text import clean_grid
from iaa_core.data.readers.finding_table import find_table
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.limits import MOST_ROWS, SPARE_ROWS, check_shape
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.quoting import NO_QUOTE, are_plain_text, are_whole_rows, quote_character
from iaa_core.data.readers.second_file import names_columns
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces", "  ": "two or more spaces"}
WHOLE_LINES = "\n"
"""The separator of a file that has one cell on each line."""

# Added to a separator's score. Commas and spaces also occur inside cells, so they must do better to win.
_HEAD_START = {"\t": 0.12, ";": 0.1, ",": 0.05, "|": 0.04, " ": -0.15, "  ": -0.14}
_MOST_LINES = 4 * MOST_ROWS
_BLANK, _TAIL = " \t\n,;", 1_000
_RULE = re.compile(r"[-=+|: \t]*[-=]{3}[-=+|: \t]*")  # under the header of a Markdown or SQL table
_WRAPPED = re.compile(r'"(?=.*[,;\t])(?:[^"]++|"")*+"')
_QUOTED = re.compile(r'""|"(?=.*[,;\t"].*")(?:[^"]++|"")*+"')  # a cell that CSV has to put in quotes
_END = "\0"  # no text holds this, so a cell that does has run past the end of the file


def read_delimited(text: str, layout: Layout, findings: Findings) -> Table:
    grid, separator = _grid(split_lines(text), layout, findings)
    if separator == "\t" and _is_padded(grid[grid.filled > 0]):
        grid = grid.squeezed()
        findings.notes.append("Some cells are lined up with extra tabs, so a run of tabs counts as one.")
    table = find_table(grid, layout, findings, separator)
    if not text.endswith("\n") and layout.like is None:
        _check_last_cell(table)
    return table


def _grid(lines: list[str], layout: Layout, findings: Findings) -> tuple[Grid, str]:
    """The cells of the lines, and the separator between them."""
    separator, keep_blank = layout.separator, layout.like is not None
    if separator == WHOLE_LINES:
        findings.guesses["separator"] = separator
        return Grid.of(_whole_lines(lines, layout), keep_blank=keep_blank), separator
    if declared := re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0], re.IGNORECASE):  # Excel's hint
        lines[0], separator = "", separator or declared[1]
    if separator is not None and separator not in SEPARATORS and (len(separator) != 1 or separator in "\"'\r\n"):
        raise DataError(f"The separator must be one character, and not a quote: {quoted(separator)} will not do.")
    lines[: layout.skip or 0] = [""] * min(layout.skip or 0, len(lines))
    lines = _unwrapped(lines, separator, findings)
    sample = _sample(lines)
    quote = quote_character(sample)
    separator = separator or max(SEPARATORS, key=lambda candidate: _score(sample, candidate, quote))
    findings.guesses["separator"] = separator
    if separator in ("|", " ", "  "):
        lines = ["" if len(line) < 5000 and _RULE.fullmatch(line) else line for line in lines]
    if are_plain_text(lines, separator, quote):
        findings.notes.append(f"Some cells open a quote ({quote}) and do not close it, so quotes are read as text.")
        quote = NO_QUOTE
    if len(lines) - lines.count("") > MOST_ROWS + 1:  # one line may be the header
        _check_length(lines, layout, separator, quote)
    keep_blank &= separator not in ("|", " ", "  ")  # such tables are laid out for the eye
    has_blank = keep_blank and not all(line.strip(f" {separator}{quote}") for line in lines)
    if has_blank or (grid := clean_grid(lines, separator, quote)) is None:
        grid = Grid.of(rows_of(lines, separator, quote), keep_blank=keep_blank)
        findings.notes += _swallowed_rows(grid, lines, separator, strict=layout.separator is None or keep_blank)
    return grid, separator


def _whole_lines(lines: list[str], layout: Layout) -> Iterable[tuple[int, list[str]]]:
    """Each line is one cell, whatever it holds. Only under a column name can quotes join several lines."""
    with suppress(csv.Error):
        rows = list(csv.reader((f"{line}\n" for line in lines), strict=True))
        if rows[0] and names_columns(rows[0], layout.like or ()) and max(map(len, rows)) == 1:
            return enumerate(rows, 1)
    cells = (line[1:-1].replace('""', '"') if _QUOTED.fullmatch(line) else line for line in lines)
    return enumerate(([cell] if line else [] for cell, line in zip(cells, lines, strict=True)), 1)


def split_lines(text: str) -> list[str]:
    """The lines, without the blank rows that a spreadsheet leaves at the end."""
    start = max(0, len(text) - _TAIL) if text[-_TAIL:].strip(_BLANK) else 0  # so that a long text is not copied
    end = text.find("\n", start + len(text[start:].rstrip(_BLANK)))
    breaks = text.count("\n", 0, len(text) if end < 0 else end)
    if breaks > _MOST_LINES:
        raise DataError(f"The file has over {_MOST_LINES:,} lines, far more than the limit of {MOST_ROWS:,} rows.")
    return text.split("\n", breaks + 1)[: breaks + 1]


def rows_of(lines: Sequence[str], separator: str, quote: str = '"') -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line on which it starts."""
    if separator == "  ":
        yield from enumerate((re.split(r"\s{2,}|\t", line.strip()) for line in lines), 1)
        return
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    source = (f"{line}\n" for part in (lines, [_END]) for line in part)
    reader = csv.reader(source, delimiter=separator, quotechar=quote, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if start > len(lines):
                return
            if reader.line_num > start:
                _check_quotes(lines[start - 1 : reader.line_num], reader.line_num > len(lines), separator, quote, start)
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise DataError(f"Line {start:,} has a quote that is never closed, or a cell too long to be data.") from None


def joined_rows(grid: Grid) -> list[str]:
    """The lines of a CSV file that a spreadsheet has opened into one column, each on its row; or else none."""
    if not grid.texts[1:].str.contains("[,;\t]").all() or grid.texts.str.contains("\n").any():
        return []
    lines = np.full(grid.lines[-1] + 1, "", dtype=object)
    lines[grid.lines - 1] = grid.texts.take(grid.codes_at(0))
    return list(lines)


def _unwrapped(lines: list[str], separator: str | None, findings: Findings) -> list[str]:
    """Without what is added to every line when a spreadsheet takes it for one cell: semicolons after, quotes around."""
    if separator != ";" and all(line.endswith(";") and ";" not in line.rstrip(";") for line in lines if line):
        lines = [line.rstrip(";") for line in lines]
    if all(_WRAPPED.fullmatch(line) for line in lines if line):
        findings.notes.append("Each whole line is in quotes, which are taken off.")
        lines = [line[1:-1].replace('""', '"') for line in lines]
    return lines


def _check_length(lines: list[str], layout: Layout, separator: str, quote: str) -> None:
    """Refuse too many rows without reading them all: the two ends of the file show which lines are not data."""
    used = [line for line in lines if line.strip(f" \t{separator}{quote}")]
    if len(used) <= MOST_ROWS or any(line.count(quote) % 2 for line in used):  # a row may then span several lines
        return
    head, tail = used[: 2 * SPARE_ROWS], used[-SPARE_ROWS:]
    try:
        ends = find_table(
            Grid.of(rows_of(head + tail, separator, quote)), Layout(header=layout.header), Findings(), separator
        )
    except DataError:
        return  # reading the whole file will name the right line
    between = used[len(head) : -len(tail)]
    check_shape(len(ends) + sum(not line.startswith("#") for line in between), 0)


def _check_quotes(lines: Sequence[str], at_end: bool, separator: str, quote: str, start: int) -> None:
    """A row may run over several lines, but a stray quote must not swallow the rows after it."""
    with suppress(csv.Error):
        if not at_end:
            list(csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True))
            return
    raise DataError(f"Line {start:,} opens a quote ({quote}) that is never closed. Is the file cut short?")


def _swallowed_rows(grid: Grid, lines: list[str], separator: str, *, strict: bool) -> list[str]:
    """A note on the first cell of several lines that look like rows: two stray quotes are a valid cell too.

    If it is `strict`, lines that each have one of the table's labels in its place are refused instead.
    """
    breaks = grid.texts.str.count("\n").to_numpy()
    if not breaks.any():
        return []
    suspects = (breaks > 0) & (grid.texts.str.count(re.escape(separator)) >= breaks * (grid.usual_width() - 1))
    for cell in np.flatnonzero(suspects[grid.codes])[:20].tolist():
        first = int(grid.lines[np.searchsorted(grid.starts, cell, side="right") - 1])
        last = first + int(breaks[grid.codes[cell]])
        if are_whole_rows(joined := [line for line in lines[first - 1 : last] if line], lines, separator):
            if strict and _have_labels(grid, [line.split(separator) for line in joined]):
                raise DataError(
                    f"Lines {first:,} to {last:,} look like separate rows, but a quote opens on the first and closes "
                    "on the last. Take these quotes out of the file."
                )
            return [
                f"Lines {first:,} to {last:,} are read as one row, because a quote opens on the first and closes on "
                "the last. If they are separate rows, take these quotes out of the file."
            ]
    return []


def _have_labels(grid: Grid, rows: list[list[str]]) -> bool:
    columns = (grid.column(j, "") for j in range(len(rows[0])))
    labels = (set(column.texts[column.counts > 1]) - {""} for column in columns)
    return any({cell.strip() for cell in cells} <= own for own, *cells in zip(labels, *rows, strict=True))


def _sample(lines: list[str]) -> list[str]:
    """The first lines with something on them, of a bounded total size."""
    sample, size = [], 0
    for line in islice((line for line in lines if line.strip(" \t,;")), 150):
        sample.append(line[:50_000])
        if (size := size + len(line)) > 50_000 and len(sample) > 5:
            break
    plain = [line for line in sample if not line.startswith("#")]
    return plain if len(plain) > 1 else sample


def _score(sample: list[str], separator: str, quote: str) -> float:
    """The right separator gives rows of one length, whose cells are often numbers and seldom hold another separator."""
    quote = NO_QUOTE if are_plain_text(sample, separator, quote) else quote
    rows: list[list[str]] = []
    with suppress(DataError):
        rows.extend(cells for _, cells in rows_of(sample, separator, quote))
    if not rows:
        rows = [line.split(separator) for line in sample]
    if separator == "\t" and len({len(row) for row in rows}) > 1:
        squeezed = [list(filter(None, row)) for row in rows]
        rows = min(rows, squeezed, key=lambda version: len({len(row) for row in version}))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return -2.0 if separator == "," else -3.0
    width, agreeing = widths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row[:30] if cell.strip()] or [""]
    numbers = sum(map(is_number, cells)) / len(cells)
    uncut = sum(cell.endswith((",", ";")) or "\t" in cell or cell.count(quote) % 2 for cell in cells) / len(cells)
    uncut += sum(separator != " " and _are_spaced_numbers(cell) for cell in cells) / len(cells)
    splitting = widths.total() / len(rows)
    return (agreeing / len(rows) + splitting) / 2 + 0.3 * numbers - 0.5 * uncut + _HEAD_START[separator]


def _are_spaced_numbers(cell: str) -> bool:
    """What commas leave of 5,1 3,5, and tabs of a table that is lined up with both tabs and spaces."""
    return not is_number(cell) and len(parts := cell.split()) > 1 and all(map(is_number, parts))


def _is_padded(grid: Grid) -> bool:
    """Whether rows differ in length, yet all have the same number of values."""
    body = grid[int(np.argmax(grid.filled > 1)) :]
    return bool(np.ptp(body.filled) == 0 and np.ptp(body.extents) > 0 and np.ptp(body.widths) > 0)


def _check_last_cell(table: Table) -> None:
    """A file cut inside its last cell has no short row to give it away, only a new label such as "Iris-virg"."""
    column = table.columns[-1]
    code = column.codes[-1]
    last = column.texts[code]
    rare = np.flatnonzero(column.counts < 5)
    if last and not is_number(last) and column.counts[code] == 1 and len(rare) == 1:
        for whole in column.texts[column.texts.str.startswith(last) & (column.texts != last)]:
            if not whole[len(last)].islower():  # A beside A+ or AB is a label of its own
                continue
            raise DataError(
                f"The file seems cut short: line {table.lines[-1]:,} ends in {quoted(last)}, not {quoted(whole)}. "
                "If that is meant, end the file with a line break."
            )
