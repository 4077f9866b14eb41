"""The lines between a model's regions, without the regions."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.views.frame import Areas, Tiles


def boundary(regions: Tiles | Areas, view: Box) -> list[Floats]:
    """Polylines. A stretch between two classes is listed once where there are two classes, and may be twice if more."""
    if isinstance(regions, Tiles):
        return _between_tiles(regions, view)
    # Every stretch has a class on each side, so the last class adds none of its own.
    return [line for rings in list(regions.outlines.values())[:-1] for ring in rings for line in _inside(ring, view)]


def _inside(ring: Floats, view: Box) -> list[Floats]:
    """The parts of an outline that do not run along an edge of the view."""
    shares = (ring - (view.left, view.bottom)) / (view.right - view.left, view.top - view.bottom)
    at_edge = np.hstack([shares < 1e-6, shares > 1 - 1e-6])
    along = (at_edge[:-1] & at_edge[1:]).any(axis=1)
    ends = np.flatnonzero(np.diff(np.concatenate([[True], along, [True]])))
    return [ring[start : stop + 1] for start, stop in ends.reshape(-1, 2).tolist()]


def _between_tiles(tiles: Tiles, view: Box) -> list[Floats]:
    """The rectangles' edges cut the view into cells. A boundary runs wherever two neighbouring cells differ."""
    xs, columns = np.unique(tiles.boxes[:, :2].clip(view.left, view.right), return_inverse=True)
    ys, rows = np.unique(tiles.boxes[:, 2:].clip(view.bottom, view.top), return_inverse=True)
    cells = np.zeros((len(xs) - 1, len(ys) - 1), dtype=np.int8)
    for (left, right), (bottom, top), label in zip(columns.tolist(), rows.tolist(), tiles.labels.tolist(), strict=True):
        cells[left:right, bottom:top] = label
    return [*_upright(cells, xs, ys), *_upright(cells.T, ys, xs)[:, :, ::-1]]


def _upright(cells: NDArray[np.int8], xs: Floats, ys: Floats) -> Floats:
    """(segments, 2, 2): each unbroken stretch between one column of cells and the next."""
    differs = np.zeros((len(cells) - 1, len(ys) + 1), dtype=bool)
    differs[:, 1:-1] = cells[1:] != cells[:-1]
    column, row = np.nonzero(differs[:, 1:] != differs[:, :-1])
    return np.column_stack([xs[column + 1], ys[row]]).reshape(-1, 2, 2)
