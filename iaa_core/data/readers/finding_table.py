"""Finding the table among a file's rows: its header, its width, and the rows that do not fit."""

from __future__ import annotations

import re

import numpy as np

from iaa_core.data.phrases import counted
from iaa_core.data.readers import orange
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.header import Evidence, header_evidence, recurs
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.second_file import with_blank_rows, with_start
from iaa_core.data.readers.table import Table, distinct_names
from iaa_core.data.readers.titles_and_footnotes import line_numbers, without_comments, without_footnotes, without_titles
from iaa_core.data.readers.vocabulary import is_identifier_name, is_unit
from iaa_core.errors import DataError


def find_table(grid: Grid, layout: Layout, findings: Findings, separator: str = "") -> Table:
    """The table in a grid. A sheet has no separator."""
    unit = "line" if separator else "row"
    every, grid, is_second = grid, grid.without_blank_rows(), layout.like is not None
    if is_second:
        layout = with_start(grid, layout, findings, unit)
    grid = without_titles(grid, layout, findings, unit)
    declared, body = (layout.header is not False and orange.declarations(grid)) or ([], grid)
    if declared:
        findings.notes.append("The header gives each column's type and role under its name, as in Orange.")
        findings.guesses["header"] = True
        names = grid.row(0)
    else:
        grid = without_comments(grid, findings, unit, cautious=is_second)
        grid = without_footnotes(grid, findings, unit, cautious=is_second)
        names, body = _split_header(grid, layout, findings, unit)
    if len(body) == 0:
        raise DataError(f"The file has one {unit} of column names and no rows of data.")
    if names and _has_row_names(names, body):
        names = ["", *names]
        findings.notes.append("The header is one name short, as R writes it, so the first column holds row names.")
    width = _checked_width(names, body, unit, lenient=bool(declared))
    by_position = is_second and not names and body.usual_width() <= len(layout.like or ())  # so every column counts
    width = max(width, body.usual_width()) if by_position else width
    padded = (names + [""] * width)[:width]
    in_use = [j for j in range(width) if by_position or padded[j] or body.codes_at(j).any()]
    if is_second and not declared:
        body = with_blank_rows(body, every, int(grid.lines[0]) if names else 0)
    labels = [padded[j] for j in in_use]
    if names and not labels[0]:
        labels[0] = "row name" if body.column(in_use[0], "").counts.max() == 1 else ""
    columns = [body.column(j, name) for j, name in zip(in_use, distinct_names(labels, findings), strict=True)]
    if is_orange := bool(declared):
        columns = [orange.declare(column, *declared[j]) for j, column in zip(in_use, columns, strict=True)]
    elif names:
        flagged = [orange.declare_by_prefix(column) for column in columns]
        if len({column.name for column in flagged}) == len(columns):
            columns, is_orange = flagged, any(new is not old for new, old in zip(flagged, columns, strict=True))
    return Table(tuple(columns), body.lines, unit, separator, missing=orange.MISSING if is_orange else ())


def _split_header(grid: Grid, layout: Layout, findings: Findings, unit: str) -> tuple[list[str], Grid]:
    """The column names, if there are any, and the rows of data."""
    repeats = np.ones(len(grid), dtype=bool)
    repeats[0] = False
    for j in range(grid.extents[0]):
        if repeats.any():
            repeats &= (codes := grid.codes_at(j)) == codes[0]
    evidence = header_evidence(grid[~repeats])
    needed = Evidence.SURE if repeats[1:2].any() else Evidence.LIKELY  # twice running, words are more likely data
    header = evidence >= needed if layout.header is None else layout.header
    findings.guesses["header"] = header
    if not header:
        if layout.header is None:
            findings.notes.append(f"The first {unit} looks like data, not names, so the columns are numbered.")
        return [], grid
    if layout.header is None and len(grid) > 1 and evidence < Evidence.SURE:
        findings.notes.append(f"The first {unit} is taken for the column names.")
    if repeats.any():
        findings.notes.append(f"The header comes again and is skipped: {line_numbers(grid, repeats, unit)}.")
    names, body = grid.row(0), grid[~repeats][1:]
    names[0] = re.sub(r"^# +(?=\S)", "", names[0])  # as NumPy writes a header
    if names[0] == "#" and len(body) and len(names) == body.usual_width() + 1:
        names = names[1:]
    if len(body) > 3 and _is_units(body) and (layout.like is None or any(map(is_unit, body.row(0)))):
        findings.notes.append(f"{unit.title()} {body.lines[0]:,} looks like units, not data, and is skipped.")
        body = body[1:]
    return names, body


def _is_units(body: Grid) -> bool:
    """Whether the first row has no numbers, but words above those of the rows below."""
    first = body.row(0)
    if any(map(is_number, first)) or any(cell and recurs(body, j) for j, cell in enumerate(first)):
        return False
    return header_evidence(body) >= (Evidence.CERTAIN if all(first) else Evidence.SURE)


def _has_row_names(names: list[str], body: Grid) -> bool:
    usual = body.usual_width()
    extent = max((j + 1 for j, name in enumerate(names) if name), default=0)
    if len(names) != usual - 1 or extent != body.extents[body.widths == usual].max() - 1:
        return False
    first = body.column(0, "")
    if len(body) < 2 or (body.widths != usual).any() or first.counts.max() > 1 or any(map(is_number, names)):
        return False
    if _has_split_cells(names, body):
        return False
    numbers = first.numbers.values()
    counting = first.texts.str.fullmatch("[0-9]{1,9}").all() and (
        (np.diff(numbers) > 0).all() or numbers.max() < 10 * len(body)
    )
    return bool((counting or not first.numbers.valid.any()) and 2 * (body.extents > extent).sum() > len(body))


def _has_split_cells(names: list[str], body: Grid) -> bool:
    """Whether the extra cell comes from a separator inside a value, as in 125,000, and so is no row name."""
    if is_identifier_name(names[0]) and names[0] and body.column(1, "").counts.max() > len(body) / 2:
        return True  # the first name belongs to the first column
    columns = (body[:200].column(j, "").texts for j in range(2, len(names) + 1))
    return any(texts.str.fullmatch("[0-9]{3}").all() and "000" in texts for texts in columns)


def _checked_width(names: list[str], body: Grid, unit: str, *, lenient: bool) -> int:
    """The number of columns. Empty cells past it are trailing separators; any other difference is an error."""
    width = int(body.extents[body.widths == body.usual_width()].max())
    if names:
        named = max((j + 1 for j, name in enumerate(names) if name), default=0)
        width = max(named, width) if width <= len(names) else len(names)
    long, short = body.extents > width, (body.widths < width) & (not lenient)
    if (long | short).any():
        i = int(np.argmax(long | short))
        found = counted(int(body.extents[i] if long[i] else body.widths[i]), "cell")
        expected = f"the header has {width}" if names else f"the other rows have {width}"
        if not names and i == 0 and not (long | short)[1:].any():
            advice = f"If it is not part of the table, set the number of {unit}s to skip."
        elif long[i]:
            advice = "A cell that holds the separator must be in quotes."
        else:
            advice = "The file seems cut short." if i == len(body) - 1 else "A missing value needs an empty cell."
        raise DataError(f"{unit.title()} {body.lines[i]:,} has {found}, but {expected}. {advice}")
    return width
