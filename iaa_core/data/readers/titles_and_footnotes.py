"""What people write around a table: titles above it, comments within it, totals and footnotes below it."""

from __future__ import annotations

import re

import numpy as np

from iaa_core.arrays import Bools
from iaa_core.data.phrases import counted, quoted
from iaa_core.data.readers import orange
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.header import Evidence, header_evidence, recurs
from iaa_core.data.readers.limits import SPARE_ROWS
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.vocabulary import is_unit, may_be_missing
from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError

_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum|soma|average|mean|média|summe|gesamt):?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[#*(]|(source|notes?|fonte|nota|total|generated|exported|end of)\b|\d+ rows", re.IGNORECASE)


def without_titles(grid: Grid, layout: Layout, findings: Findings, unit: str) -> Grid:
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
            if _is_better_header(grid[i + 1 :]):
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


def _is_better_header(grid: Grid) -> bool:
    """Whether the first row names the columns, although a title or group names above it fill a row too."""
    first = grid.row(0)
    cells = [cell for cell in first if cell]
    if len(grid) < 4 or len(cells) < grid.filled.max() or 2 * sum(map(is_unit, cells)) >= len(cells):
        return False
    if any(map(is_number, cells)) or any(cell and recurs(grid, j) for j, cell in enumerate(first)):
        return False
    # With no numbers to go by, it must be the one row whose values never come again.
    repetitive = len(grid) > 8 and all(grid[1:].column(j, "").counts.min() > 1 for j in range(len(first)))
    return repetitive or header_evidence(grid) >= Evidence.SURE


def _header_follows(grid: Grid, full: int, needed: Evidence) -> bool:
    candidates = np.flatnonzero(grid.filled[:30] >= max(full - 1, 2))[:2]
    # The first may be one more title, so long as it falls short of a full row.
    return any(
        i < len(grid) - 1 and header_evidence(grid[i:]) >= needed and grid.filled[:i].max(initial=0) < full
        for i in candidates.tolist()
    )


def without_comments(grid: Grid, findings: Findings, unit: str, *, cautious: bool) -> Grid:
    """Drop lines that start with # and are not shaped like a row. If `cautious`, a row may have just one value."""
    hashed = grid.hashed
    unlike_a_row = (grid.widths != grid.usual_width()) | ((grid.filled == 1) & (not cautious))
    comments = hashed & unlike_a_row & (np.arange(len(grid)) > 0)
    if hashed.mean() > 0.5 or not comments.any():
        return grid
    findings.notes.append(f"Comments are skipped: {line_numbers(grid, comments, unit)}.")
    return grid[~comments]


def without_footnotes(grid: Grid, findings: Findings, unit: str, *, cautious: bool) -> Grid:
    """Drop a row of totals and remarks under the table. A short last row that is neither has been cut off.

    If `cautious`, empty cells are no reason to doubt a row, unless it has words where the others start with numbers.
    """
    end, usual = len(grid), grid.usual_width()
    firsts = [next(filter(None, grid.row(i))) for i in range(min(len(grid), 20))]
    numbered = 2 * sum(map(is_number, firsts[1:])) > len(firsts)
    if cautious:
        numbered = 2 * sum(map(is_number, grid[1:20].cells_at(0).tolist())) > len(firsts)
    for i in range(len(grid) - 1, max(1, len(grid) - 20), -1):
        first = next(filter(None, grid.row(i)))
        if is_number(first) or (cautious and (first != grid.row(i)[0] or may_be_missing(first))):
            break
        apart = grid.lines[i] - grid.lines[i - 1] > grid.lines[2] - grid.lines[1]
        short = (grid.filled[i] == 1 < grid.filled[:i].max() and (numbered or not cautious)) or grid.widths[i] < usual
        total = _TOTAL.fullmatch(first) and (grid.cells_at(0) == first).sum() <= 1
        if total and (numbered or (grid.filled[i] < grid.filled[:i].min() and not cautious) or _adds_up(grid[: i + 1])):
            end = i
        elif not short or _is_sparse_row(grid[: i + 1]):
            break
        elif _FOOTNOTE.match(first) or (numbered and " " in first) or (apart and grid.filled[i] == 1):
            end = i
    if end < len(grid):
        remark = quoted(next(filter(None, grid.row(end))))
        findings.notes.append(f"From {unit} {grid.lines[end]:,} on ({remark}), totals and remarks are skipped.")
    return grid[:end]


def _is_sparse_row(grid: Grid) -> bool:
    """Whether the last row's one cell is a label that its column has had before."""
    codes = grid.codes_at(grid.extents[-1] - 1)
    return bool(grid.extents[-1] > 1 and grid.filled[-1] == 1 and codes[-1] in codes[:-1])


def _adds_up(grid: Grid) -> bool:
    """Whether some number in the last row is the sum of those above it."""
    for j, cell in enumerate(grid.row(len(grid) - 1)):
        if is_number(cell):
            column = grid.column(j, "")
            values = np.clip(column.numbers.values(), -LARGEST, LARGEST)[column.codes]
            if len(grid) > 4 and np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-3):
                return True
    return False


def line_numbers(grid: Grid, rows: Bools, unit: str) -> str:
    """Where these rows are, for a note: "line 7 and 2 more"."""
    more = int(rows.sum()) - 1
    return f"{unit} {grid.lines[rows][0]:,}" + (f" and {more:,} more" if more else "")
