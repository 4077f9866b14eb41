"""Text with a separator between its cells: which separator it is, and what its quotes mean."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from iaa_core.data.phrases import quoted
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.finding_table import find_table
from iaa_core.data.readers.grid import Grid, Rows
from iaa_core.data.readers.limits import SPARE_ROWS, Limits, TooLarge
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.second_file import names_columns
from iaa_core.data.readers.splitting import is_well_quoted, split
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces", "  ": "two or more spaces"}
WHOLE_LINES = "\n"
"""The separator of a file that has one cell on each line."""

# Added to a separator's score. Commas and spaces also occur inside cells, so they must do better to win.
_HEAD_START = {"\t": 0.12, ";": 0.1, ",": 0.05, "|": 0.04, " ": -0.15, "  ": -0.14}
_FOR_THE_EYE = ("|", " ", "  ")  # such a table may have rules, and its blank lines are never rows
_BLANK, _TAIL = " \t\n,;", 1_000
_RULE = re.compile(r"[-=+|: \t]*[-=]{3}[-=+|: \t]*")  # under the header of a Markdown or SQL table
_WRAPPED = re.compile(r'"(?=.*[,;\t])(?:[^"]++|"")*+"')
_QUOTED = re.compile(r'""|"(?=.*[,;\t"].*")(?:[^"]++|"")*+"')  # a cell that CSV has to put in quotes


def read_delimited(text: str, layout: Layout, findings: Findings, limits: Limits) -> Table:
    if layout.separator == WHOLE_LINES:
        separator, grid = WHOLE_LINES, Grid.of(_whole_lines(trimmed(text, limits), layout, limits), limits)
        findings.guesses["separator"] = separator
    else:
        separator, grid = _grid(trimmed(text, limits), layout, findings, limits)
    if separator == "\t" and _is_padded(grid.without_blank_rows()):
        grid = Grid.of(grid.squeezed(), limits)
        findings.notes.append("Some cells are lined up with extra tabs, so a run of tabs counts as one.")
    table = find_table(grid.without_blank_rows() if separator in _FOR_THE_EYE else grid, layout, findings, separator)
    if not text.endswith("\n") and layout.like is None:
        _check_last_cell(table)
    return table


def trimmed(text: str, limits: Limits) -> str:
    """Without the blank rows that a spreadsheet leaves at the end. A text of far too many lines is refused."""
    start = max(0, len(text) - _TAIL) if text[-_TAIL:].strip(_BLANK) else 0  # so that a long text is not copied
    text = text[: text.find("\n", start + len(text[start:].rstrip(_BLANK))) + 1 or None]
    if text.count("\n") > (most := 4 * limits.max_rows + SPARE_ROWS):
        rows = f"{limits.max_rows:,} rows"
        raise TooLarge(f"The file has over {most:,} lines, far more than the limit of {rows}.", "max_rows")
    return text


def _grid(text: str, layout: Layout, findings: Findings, limits: Limits) -> tuple[str, Grid]:
    separator = layout.separator
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n|$)', text, re.IGNORECASE):  # Excel's hint
        text, separator = text[declared.end() :], separator or declared[1]
    if separator is not None and separator not in SEPARATORS and (len(separator) != 1 or separator in "\"'\r\n\0"):
        raise DataError(f"The separator must be one character, and not a quote: {quoted(separator)} will not do.")
    if skip := min(layout.skip or 0, len(text)):
        *above, rest = text.split("\n", skip)
        text = "\n" * len(above) + (rest if len(above) == skip else "")  # the other lines keep their numbers
    text = _unwrapped(text, separator, findings)
    sample = _sample(text)
    quote = _quote_character(sample)
    separator = separator or max(SEPARATORS, key=lambda candidate: _score(sample, candidate, quote))
    findings.guesses["separator"] = separator
    if separator in _FOR_THE_EYE:
        text = "\n".join("" if len(line) < 5000 and _RULE.fullmatch(line) else line for line in text.split("\n"))
    if _quotes_are_text(text, separator, quote):
        findings.notes.append(f"Some cells open a quote ({quote}) and do not close it, so quotes are read as text.")
        quote = ""
    grid = Grid.of(_rows(text, separator, quote, limits), limits)
    if grid.lines[-1] > len(grid) or "\n" in "".join(grid.row(-1)):  # some row has several lines
        strict = layout.separator is None or (layout.like is not None and separator not in _FOR_THE_EYE)
        findings.notes += _swallowed_rows(grid.without_blank_rows(), text, separator, strict=strict)
    return separator, grid


def _rows(text: str, separator: str, quote: str, limits: Limits) -> Rows:
    if text.count("\n") > limits.max_rows + SPARE_ROWS and not (quote and quote in text):  # each line is then a row
        limits.check_shape(sum(bool(line.strip(f" {separator}")) for line in _lines(text)) - SPARE_ROWS, 0)
    if (run := separator * (limits.max_columns + 1)) in text and not (quote and quote in text):
        text = re.sub(f"{re.escape(run)}+", lambda _: run, text)  # a sheet's thousands of empty columns take memory
    rows, stray_quote = split(text, separator, quote)
    if stray_quote:
        raise DataError(f"Line {stray_quote:,} opens a quote ({quote}) that is never closed. Is the file cut short?")
    return rows


def _whole_lines(text: str, layout: Layout, limits: Limits) -> Rows:
    """Each line is one cell, whatever it holds. Only under a column name can quotes join several lines."""
    rows, _ = split(text, ",")
    name = rows.cells[:1].to_pylist()
    if rows.widths.max(initial=0) == 1 and names_columns(name, layout.like or ()) and is_well_quoted(text, ","):
        return rows
    cells = ([_unquoted(line) if _QUOTED.fullmatch(line) else line] if line else [] for line in text.split("\n"))
    return Rows.of(enumerate(cells, 1), limits)


def _lines(text: str) -> Iterator[str]:
    """The lines that are not empty, one at a time."""
    return (line[0] for line in re.finditer(".+", text))


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"')


def joined_rows(grid: Grid) -> str:
    """The text of a CSV file that a spreadsheet has opened into one column, with each line on its row; or else ""."""
    cells = grid.cells_at(0)
    if not cells.str.contains("[,;\t]").all() or cells.str.contains("[\n\x01]").any():
        return ""
    lines = np.full(grid.lines[-1] + 1, "", dtype=object)
    lines[grid.lines - 1] = cells
    return "\n".join(lines)


def _unwrapped(text: str, separator: str | None, findings: Findings) -> str:
    """Without what is added to every line when a spreadsheet takes it for one cell: semicolons after, quotes around."""
    if separator != ";" and all(line.endswith(";") and ";" not in line.rstrip(";") for line in _lines(text)):
        text = text.replace(";", "")
    if all(map(_WRAPPED.fullmatch, _lines(text))):
        findings.notes.append("Each whole line is in quotes, which are taken off.")
        text = "\n".join(map(_unquoted, text.split("\n")))
    return text


def _quote_character(sample: str) -> str:
    """Weka and some databases put text between apostrophes."""
    wrapped = re.findall(r"(?:^|[,;\t ])'[^'\n]*'(?=$|[,;\t ])", sample, re.MULTILINE)
    return "'" if '"' not in sample and wrapped and 2 * len(wrapped) == sample.count("'") else '"'


def _quotes_are_text(text: str, separator: str, quote: str) -> bool:
    """Whether some cell opens a quote that it does not close, although its line is a whole row.

    Text seldom holds tabs or bars, so many programs write such tables without quoting. Commas need it.
    """
    if separator not in ("\t", "|") or quote not in text:
        return False
    edge, lines = re.escape(separator), list(_lines(text))
    cell = re.compile(rf"(?:^|{edge}) *+{quote}((?:[^{quote}]++|{quote}{quote})*+{quote} *+(?={edge}|$))?")
    with_quotes = [line for line in lines if quote in line]
    strays = [line for line in with_quotes if "" in cell.findall(line)]
    enclosing = sum(bool(cell.search(line)) for line in with_quotes) - len(strays)
    if not strays or 2 * enclosing >= len(lines):  # a file that quotes on most lines is damaged instead
        return False
    return _are_whole_rows([*strays, *(line for line in with_quotes if line.count(quote) % 2)], lines, separator)


def _are_whole_rows(some: Sequence[str], lines: Sequence[str], separator: str) -> bool:
    """Whether each of some lines has as many separators as the file's other lines usually have."""
    doubted = set(some)
    counts = {line.count(separator) for line in doubted}
    others = Counter(line.count(separator) for line in lines if separator in line and line not in doubted)
    return len(counts) == 1 and min(counts) > 0 and all(usual in counts for usual, _ in others.most_common(1))


def _swallowed_rows(grid: Grid, text: str, separator: str, *, strict: bool) -> list[str]:
    """A note on the first cell of several lines that look like rows: two stray quotes are a valid cell too.

    If it is `strict`, lines that each have one of the table's labels in its place are refused instead.
    """
    suspects: list[tuple[int, int]] = []  # the first and the last line of each
    for j in range(len(grid.texts)):
        breaks = (cells := grid.cells_at(j)).str.count("\n").to_numpy()
        found = (breaks > 0) & (cells.str.count(re.escape(separator)) >= breaks * (grid.usual_width() - 1))
        suspects += zip(grid.lines[found].tolist(), (grid.lines + breaks)[found].tolist(), strict=True)
    lines = text.split("\n")
    for first, last in sorted(suspects)[:20]:
        if _are_whole_rows(joined := [line for line in lines[first - 1 : last] if line], lines, separator):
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


def _sample(text: str) -> str:
    """The first lines with something on them, of a bounded total size."""
    sample, size = [], 0
    for line in islice((line for line in _lines(text) if line.strip(_BLANK)), 150):
        sample.append(line[:50_000])
        if (size := size + len(line)) > 50_000 and len(sample) > 5:
            break
    plain = [line for line in sample if not line.startswith("#")]
    return "\n".join(plain if len(plain) > 1 else sample)


def _score(sample: str, separator: str, quote: str) -> float:
    """The right separator gives rows of one length, whose cells are often numbers and seldom hold another separator."""
    quote = "" if _quotes_are_text(sample, separator, quote) else quote
    found, _ = split(sample, separator, quote)
    rows = found.lists() or [line.split(separator) for line in sample.split("\n")]
    if separator == "\t" and len({len(row) for row in rows}) > 1:
        squeezed = [[cell for cell in row if cell.strip(" ")] for row in rows]
        rows = min(rows, squeezed, key=lambda version: len({len(row) for row in version}))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return -2.0 if separator == "," else -3.0
    width, agreeing = widths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row[:30] if cell.strip()] or [""]
    numbers = sum(map(is_number, cells)) / len(cells)
    uncut = sum(cell.endswith((",", ";")) or "\t" in cell or bool(quote and cell.count(quote) % 2) for cell in cells)
    uncut += sum(separator != " " and _are_spaced_numbers(cell) for cell in cells)
    splitting = widths.total() / len(rows)
    return (agreeing / len(rows) + splitting) / 2 + 0.3 * numbers - 0.5 * uncut / len(cells) + _HEAD_START[separator]


def _are_spaced_numbers(cell: str) -> bool:
    """What commas leave of 5,1 3,5, and tabs of a table that is lined up with both tabs and spaces."""
    return len(parts := cell.split()) > 1 and not is_number(cell) and all(map(is_number, parts))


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
            if whole[len(last)].islower():  # A beside A+ or AB is a label of its own
                raise DataError(
                    f"The file seems cut short: line {table.lines[-1]:,} ends in {quoted(last)}, not {quoted(whole)}. "
                    "If that is meant, end the file with a line break."
                )
