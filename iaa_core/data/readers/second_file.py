"""Finding the rows of a second file: one to test on or to predict, whose columns are those of a first table.

Its header is the row that has the first table's names, and no look of a row makes it one. Its results are laid beside
the file row by row, so an empty row keeps its place.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iaa_core.data.matching import plain_spelling
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.header import recurs
from iaa_core.data.readers.limits import SPARE_ROWS
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.vocabulary import TO_PREDICT


def name_key(name: str) -> str:
    """Names that differ only in their capitals, spaces, underscores or in `TO_PREDICT` are the same."""
    return re.sub("[ _]", "", plain_spelling(name.removesuffix(TO_PREDICT)))


def names_columns(cells: Sequence[str], names: Sequence[str]) -> list[int]:
    """The positions of the cells that are among the names, if half of them are. Numbers must all be in their places."""
    keys, filled = {name_key(name) for name in names}, [cell for cell in cells if cell]
    if len(filled) > 1 and filled == list(names[: len(filled)]):
        return [j for j, cell in enumerate(cells) if cell]
    found = [j for j, cell in enumerate(cells) if name_key(cell.removeprefix("#")) in keys and not is_number(cell)]
    return found if 2 * len(found) >= min(len(filled), len(names)) else []


def with_start(grid: Grid, layout: Layout, findings: Findings, unit: str) -> Layout:
    """The layout with its lines to skip and its header, where these are not chosen."""
    grid = grid[grid.lines > (layout.skip or 0)]
    if len(grid) == 0:
        return layout
    header = None if layout.header is False else _header_row(grid, layout.like or ())
    first = header if header is not None else _first_row(grid)
    first = 0 if layout.skip is not None else first
    skip = int(grid.lines[first]) - 1 if first else layout.skip or 0
    if skip:
        findings.notes.append(f"The table starts on {unit} {grid.lines[first]:,}; what is above is skipped.")
    return replace(layout, skip=skip, header=header == first or bool(layout.header))


def _header_row(grid: Grid, names: Sequence[str]) -> int | None:
    """Titles may stand above it. They are shorter, comments or set apart, unless it has nothing but several names."""
    is_comment = grid[:SPARE_ROWS].hashed
    for i in range(min(len(grid), SPARE_ROWS)):
        found = names_columns(grid.row(i), names)
        whole = len(found) == grid.filled[i] > 1
        shorter = grid.filled[:i].max(initial=0) < grid.filled[i]
        apart = (i == 1 and grid.lines[1] > grid.lines[0] + 1) or all(is_comment[:i])
        if whole or (found and (shorter or apart) and not recurs(grid[i:], found[0])):
            return i
    return None


def _first_row(grid: Grid) -> int:
    """Without a header, only a line that lacks the separators of a row can be a title."""
    is_comment = grid.hashed
    width = (grid if is_comment.all() else grid[~is_comment]).usual_width()
    is_title = (grid.widths != width) & (is_comment | (grid.widths == 1))
    return int(np.argmin(is_title))


def rows_to_read(grid: Grid, layout: Layout) -> Grid:
    """For a format that names its columns, and so has nothing but rows of data."""
    return grid.without_blank_rows() if layout.like is None else grid


def with_blank_rows(body: Grid, every: Grid, header_line: int) -> Grid:
    """The body with the empty rows of `every` that lie in it, unless an empty line follows each row as its spacing."""
    blank = (every.filled == 0) & (every.lines > header_line) & (every.lines < body.lines[-1])
    bare = every.widths == 0  # not even separators or quotes
    if not header_line:
        blank &= ~bare | (every.lines > body.lines[0])
    if len(body) > 2 and np.isin(body.lines[1:] - 1, every.lines[blank & bare]).all():
        blank &= ~bare
    return every[blank | np.isin(every.lines, body.lines)]
