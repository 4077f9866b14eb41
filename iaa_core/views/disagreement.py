"""Where two models give different classes. It is read off their regions, so no model is asked a second time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.views.frame import Areas, Lines, Tiles
from iaa_core.views.regions import contour

CELLS = 400  # along each side of the view
_STRIPE_GAP = 8  # cells


class Disagreement(NamedTuple):
    """`share` is of the view's area. `marks` outline the region and fill it with stripes."""

    share: float
    marks: Sequence[Lines]


def disagreement(first: Tiles | Areas, second: Tiles | Areas, view: Box) -> Disagreement:
    a, b = cell_labels(first, view), cell_labels(second, view)
    differs = (a != b) & (a >= 0) & (b >= 0)
    if not differs.any():
        return Disagreement(0.0, ())
    outline = Lines(contour(_centres(view), differs.ravel().astype(float), 0.5), width=1.0, opacity=0.8)
    return Disagreement(float(differs.mean()), (Lines(_stripes(differs, view), width=1.2, opacity=0.55), outline))


def cell_labels(regions: Tiles | Areas, view: Box) -> NDArray[np.int8]:
    """(CELLS, CELLS): the class at the centre of each cell, or −1 where no region is. Row 0 is the bottom."""
    left, right, bottom, top = _centres(view)
    xs, ys = np.linspace(left, right, CELLS), np.linspace(bottom, top, CELLS)
    labels = np.full((CELLS, CELLS), -1, dtype=np.int8)
    if isinstance(regions, Tiles):
        columns, rows = xs.searchsorted(regions.boxes[:, :2], "right"), ys.searchsorted(regions.boxes[:, 2:], "right")
        for across, up, label in zip(columns, rows, regions.labels, strict=True):
            labels[slice(*up), slice(*across)] = label
    else:
        for label, rings in regions.outlines.items():
            labels[_inside(rings, xs, ys)] = label
    return labels


def _centres(view: Box) -> Box:
    """The box from the centre of the first cell to that of the last."""
    dx, dy = (view.right - view.left) / (2 * CELLS), (view.top - view.bottom) / (2 * CELLS)
    return Box(view.left + dx, view.right - dx, view.bottom + dy, view.top - dy)


def _inside(rings: Sequence[Floats], xs: Floats, ys: Floats) -> NDArray[np.bool_]:
    """The even-odd rule: a position is inside if an odd number of edges cross its row to the left of it."""
    start, end = np.concatenate([ring[:-1] for ring in rings]), np.concatenate([ring[1:] for ring in rings])
    first_row, stop_row = np.sort(ys.searchsorted([start[:, 1], end[:, 1]]), axis=0)
    counts = stop_row - first_row
    edge = np.repeat(np.arange(len(counts)), counts)  # one entry for each row that an edge crosses
    row = stop_row[edge] + np.arange(len(edge)) - counts.cumsum()[edge]
    (x0, y0), (x1, y1) = start[edge].T, end[edge].T
    column = xs.searchsorted(x0 + (ys[row] - y0) / (y1 - y0) * (x1 - x0))
    crossed = np.zeros((len(ys), len(xs) + 1), dtype=bool)
    np.logical_xor.at(crossed, (row, column), True)
    return np.logical_xor.accumulate(crossed, axis=1)[:, :-1]


def _stripes(cells: NDArray[np.bool_], view: Box) -> list[Floats]:
    """A segment for each run of true cells along some of the diagonals."""
    shifts = np.arange(1 - CELLS, CELLS, _STRIPE_GAP)
    along = np.zeros((len(shifts), CELLS + 2), dtype=bool)  # by row, with a false cell at each end
    for diagonal, shift in zip(along, shifts.tolist(), strict=True):
        diagonal[1 + max(-shift, 0) :][: CELLS - abs(shift)] = cells.diagonal(shift)
    stripe, row = np.nonzero(np.diff(along))
    shares = np.column_stack([row + shifts[stripe], row]) / CELLS
    ends = shares * (view.right - view.left, view.top - view.bottom) + (view.left, view.bottom)
    return list(ends.reshape(-1, 2, 2))
