"""The lines between a model's regions, without the regions."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.data.points import Box
from iaa_core.views.frame import Areas, Paths, Tiles


def boundary(regions: Tiles | Areas, view: Box) -> Paths:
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


def _between_tiles(tiles: Tiles, view: Box) -> Floats:
    across, up = tiles.boxes[:, :2].clip(view.left, view.right), tiles.boxes[:, 2:].clip(view.bottom, view.top)
    return np.concatenate([_upright(across, up, tiles.labels), _upright(up, across, tiles.labels)[:, :, ::-1]])


def _upright(across: Floats, up: Floats, labels: Ints) -> Floats:
    """(segments, 2, 2): where the right edge of a rectangle meets the left edge of one of another class."""
    in_view = (across[:, 0] < across[:, 1]).nonzero()[0]
    left, right = across[in_view].T
    a, b = in_view[np.array(np.divmod(np.flatnonzero(right[:, None] == left), len(in_view)))]
    bottom, top = np.maximum(up[a, 0], up[b, 0]), np.minimum(up[a, 1], up[b, 1])
    ends = np.column_stack([across[a, 1], bottom, across[a, 1], top])
    return ends.compress((bottom < top) & (labels[a] != labels[b]), 0).reshape(-1, 2, 2)
