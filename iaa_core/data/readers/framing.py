"""Finding the table among a file's rows: titles above it, its header, notes below it, and rows that do not fit."""

from __future__ import annotations

import re

import numpy as np

from iaa_core.arrays import Bools
from iaa_core.data.readers import orange
from iaa_core.data.readers.choices import Findings, Layout, counted, quoted
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.header import Evidence, recurs, weigh
from iaa_core.data.readers.limits import SPARE_ROWS, check_shape
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.table import Table, distinct_names
from iaa_core.errors import DataError

_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum|soma|average|mean|média|summe|gesamt):?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[#*(]|(source|notes?|fonte|nota|total|generated|exported|end of)\b|\d+ rows", re.IGNORECASE)


def frame(grid: Grid, layout: Layout, findings: Findings, separator: str = "") -> Table:
    """The table in a grid. A sheet has no separator."""
    unit = "line" if separator else "row"
    grid = _without_titles(grid, layout, findings, unit)
    declared, body = (layout.header is not False and orange.declarations(grid)) or ([], grid)
    if declared:
        findings.notes.append("The two rows under the names give each column's type and role, as in Orange.")
        findings.guesses["header"] = True
        names = grid.row(0)
    else:
        grid = _without_footnotes(_without_comments(grid, findings, unit), findings, unit)
        names, body = _split_header(grid, layout, findings, unit)
    if len(body) == 0:
        raise DataError(f"The file has one {unit} of column names and no rows of data.")
    if names and _has_row_names(names, body):
        names = ["", *names]
        findings.notes.append("The header is one name short, as R writes it, so the first column holds row names.")
    width = _checked_width(names, body, unit, lenient=bool(declared))
    padded = (names + [""] * width)[:width]
    kept = [j for j in range(width) if padded[j] or body.codes_at(j).any()]
    check_shape(len(body), len(kept))
    labels = [padded[j] for j in kept]
    if names and not labels[0]:
        labels[0] = "row name" if body.column(kept[0], "").counts.max() == 1 else ""
    columns = [body.column(j, name) for j, name in zip(kept, distinct_names(labels, findings), strict=True)]
    if declared:
        columns = [orange.declare(column, *declared[j]) for j, column in zip(kept, columns, strict=True)]
    elif names:
        flagged = [orange.declare_by_prefix(column) for column in columns]
        columns = flagged if len({column.name for column in flagged}) == len(columns) else columns
    return Table(tuple(columns), body.lines, unit, separator)


def _without_titles(grid: Grid, layout: Layout, findings: Findings, unit: str) -> Grid:
    if layout.skip is not None:
        findings.guesses["skip"] = layout.skip
        if grid.lines[-1] <= layout.skip:
            raise DataError(f"There is nothing left after the first {counted(layout.skip, unit)}.")
        return grid[grid.lines > layout.skip]
    count = _count_titles(grid)
    findings.guesses["skip"] = int(grid.lines[count]) - 1 if count else 0
    if count:
        title = quoted(next(filter(None, grid.row(0))))
        findings.notes.append(f"The table starts on {unit} {grid.lines[count]:,}; what is above ({title}) is skipped.")
    return grid[count:]


def _count_titles(grid: Grid) -> int:
    full = int(np.quantile(grid.filled[len(grid) // 3 :], 0.9, method="higher"))
    usual = grid[len(grid) // 3 :].usual_width()
    for i in range(min(len(grid) - 1, SPARE_ROWS)):
        first = next(filter(None, grid.row(i)))
        fits = grid.widths[i] == usual
        if grid.filled[i] > 1 and orange.declarations(grid[i:]):
            return i
        if grid.filled[i] >= full and fits:
            # A comment may happen to hold as many commas as a row does.
            if first.startswith(("#", "%", "//")) and _header_follows(grid[i + 1 :], full, Evidence.SURE):
                continue
            return i
        if fits and grid.filled[i] == 1 and recurs(grid[i:], grid.extents[i] - 1):
            return i
        lone = grid.filled[i] == 1 and not is_number(first) and (full > 2 or not fits)
        if lone or (first.startswith(("#", "%", "//")) and not fits):
            continue
        apart = grid.lines[i + 1] > grid.lines[i] + 1 and grid.lines[-1] - grid.lines[i] < 1.9 * (len(grid) - i)
        sparse = grid.filled[i] <= full / 2 or (apart and grid.filled[i] < full)
        needed = Evidence.LIKELY if sparse else Evidence.SURE
        if any(map(is_number, grid.row(i)[:1])) or not _header_follows(grid[i + 1 :], full, needed):
            return i
    return min(len(grid) - 1, SPARE_ROWS) if len(grid) > 2 else 0


def _header_follows(grid: Grid, full: int, needed: Evidence) -> bool:
    candidates = np.flatnonzero(grid.filled[:30] >= max(full - 1, 2))[:2]
    # The first may be one more title, so long as it falls short of a full row.
    return any(
        i < len(grid) - 1 and weigh(grid[i:]) >= needed and grid.filled[:i].max(initial=0) < full
        for i in candidates.tolist()
    )


def _without_comments(grid: Grid, findings: Findings, unit: str) -> Grid:
    """Drop lines that start with # and are not shaped like a row."""
    hashed = np.asarray(grid.texts.str.startswith("#"))[grid.codes_at(0)]
    comments = hashed & ((grid.widths != grid.usual_width()) | (grid.filled == 1)) & (np.arange(len(grid)) > 0)
    if hashed.mean() > 0.5 or not comments.any():
        return grid
    findings.notes.append(f"Comments are skipped: {_where(grid, comments, unit)}.")
    return grid[~comments]


def _without_footnotes(grid: Grid, findings: Findings, unit: str) -> Grid:
    """Drop a row of totals and remarks under the table. A short last row that is neither has been cut off."""
    end, usual = len(grid), grid.usual_width()
    firsts = [next(filter(None, grid.row(i))) for i in range(min(len(grid), 20))]
    numbered = 2 * sum(map(is_number, firsts[1:])) > len(firsts)
    for i in range(len(grid) - 1, max(1, len(grid) - 20), -1):
        first = next(filter(None, grid.row(i)))
        if is_number(first):
            break
        apart = grid.lines[i] - grid.lines[i - 1] > grid.lines[2] - grid.lines[1]
        short = grid.filled[i] == 1 < grid.filled[:i].max() or grid.widths[i] < usual
        total = _TOTAL.fullmatch(first) and (grid.codes_at(0) == grid.texts.get_loc(first)).sum() <= 1
        if total and (numbered or "total" in first.lower()):
            end = i
        elif not short:
            break
        elif _FOOTNOTE.match(first) or (numbered and " " in first) or (apart and grid.filled[i] == 1):
            end = i
    if end < len(grid):
        remark = quoted(next(filter(None, grid.row(end))))
        findings.notes.append(f"From {unit} {grid.lines[end]:,} on ({remark}), totals and remarks are skipped.")
    return grid[:end]


def _split_header(grid: Grid, layout: Layout, findings: Findings, unit: str) -> tuple[list[str], Grid]:
    """The column names, if there are any, and the rows of data."""
    repeats = np.ones(len(grid), dtype=bool)
    for j in range(grid.extents[0]):
        repeats &= (codes := grid.codes_at(j)) == codes[0]
    repeats[0] = False
    header = weigh(grid[~repeats]) > Evidence.NONE if layout.header is None else layout.header
    findings.guesses["header"] = header
    if not header:
        if layout.header is None:
            findings.notes.append(f"The first {unit} looks like data, not names, so the columns are numbered.")
        return [], grid
    if layout.header is None and len(grid) > 1 and weigh(grid[~repeats]) < Evidence.SURE:
        findings.notes.append(f"The first {unit} is taken for the column names.")
    if repeats.any():
        findings.notes.append(f"The header comes again and is skipped: {_where(grid, repeats, unit)}.")
    names, body = grid.row(0), grid[~repeats][1:]
    names[0] = re.sub(r"^# +(?=\S)", "", names[0])  # as NumPy writes a header
    if names[0] == "#" and len(body) and len(names) == body.usual_width() + 1:
        names = names[1:]
    if len(body) > 3 and _is_units(body):
        findings.notes.append(f"{unit.title()} {body.lines[0]:,} looks like units, not data, and is skipped.")
        body = body[1:]
    return names, body


def _is_units(body: Grid) -> bool:
    """Whether the first row has no numbers, but words above those of the rows below."""
    first = body.row(0)
    if any(map(is_number, first)) or any(cell and recurs(body, j) for j, cell in enumerate(first)):
        return False
    return weigh(body) >= (Evidence.CERTAIN if all(first) else Evidence.SURE)


def _has_row_names(names: list[str], body: Grid) -> bool:
    usual = body.usual_width()
    extent = max((j + 1 for j, name in enumerate(names) if name), default=0)
    if len(names) != usual - 1 or extent != body.extents[body.widths == usual].max() - 1:
        return False
    first = body.column(0, "")
    whole = not first.numbers.valid.any() or first.texts.str.fullmatch("[0-9]+").all()
    return bool(len(body) > 1 and (body.widths == usual).all() and first.counts.max() == 1 and whole)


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
        if long[i]:
            advice = "A cell that holds the separator must be in quotes."
        else:
            advice = "The file seems cut short." if i == len(body) - 1 else "A missing value needs an empty cell."
        raise DataError(f"{unit.title()} {body.lines[i]:,} has {found}, but {expected}. {advice}")
    return width


def _where(grid: Grid, rows: Bools, unit: str) -> str:
    more = int(rows.sum()) - 1
    return f"{unit} {grid.lines[rows][0]:,}" + (f" and {more:,} more" if more else "")
