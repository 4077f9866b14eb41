"""Decision regions and contour lines as outlines, which stay crisp at any size."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, cast

import numpy as np
from contourpy import ContourGenerator, FillType, LineType, SerialContourGenerator, ZInterp

from iaa_core.arrays import Floats, Labels
from iaa_core.base import Classifier
from iaa_core.data.points import Box
from iaa_core.terms import PLAIN, Terms
from iaa_core.views.frame import Areas

GRID = 200
BENT_GRID = 120  # for many features, where each position is costly and interpolation does the rest
SHADING = "A stronger colour means a higher probability of that class."


def grid(view: Box, size: int = GRID) -> Floats:
    """(size², 2) positions that cover the view edge to edge: row by row from the bottom, each from the left."""
    positions = np.empty((2, size, size))
    positions[0] = np.linspace(view.left, view.right, size)
    positions[1] = np.linspace(view.bottom, view.top, size)[:, None]
    return positions.reshape(2, -1).T


def areas(view: Box, scores: Floats, labels: Labels, probabilities: Floats | None = None) -> Areas:
    """The regions in which each class scores highest. `scores` and `probabilities` are (size², classes), on `grid`.

    A class's outline is where its lead over the best other class is zero, interpolated between grid positions.
    """
    size = round(len(scores) ** 0.5)
    layers = np.ascontiguousarray(np.clip(scores.T, -1e30, 1e30), dtype=float).reshape(-1, size, size)
    if len(layers) == 2:  # the usual case: one lead serves both classes
        lead = _contours(view, layers[1] - layers[0])
        rings = [_rings(lead, -np.inf, 0.0), _rings(lead, 0.0, np.inf)]
    else:
        rings = [[] if lead is None else _rings(_contours(view, lead), 0.0, np.inf) for lead in _leads(layers)]
    outlines = {int(label): found for label, found in zip(labels, rings, strict=True) if found}
    if probabilities is None:
        return Areas(outlines)
    return Areas(outlines, reduce(np.maximum, probabilities.T).reshape(size, size))


def _leads(layers: Floats) -> Iterator[Floats | None]:
    """Each class's score less the best of the others', or None if it never wins. A tie goes to the first class."""
    best, second = layers[0], np.full(layers[0].shape, -2e30)
    for layer in layers[1:]:
        second = np.maximum(second, np.minimum(best, layer))
        best = np.maximum(best, layer)
    taken = np.zeros(best.shape, dtype=bool)
    for layer in layers:
        wins = (layer == best) & ~taken
        taken |= wins
        yield (
            np.where(wins, np.maximum(layer - second, 1e-30), np.minimum(layer - best, -1e-30)) if wins.any() else None
        )


def _rings(contours: ContourGenerator, above: float, up_to: float) -> list[Floats]:
    polygons, offsets = cast("tuple[list[Floats], list[Labels]]", contours.filled(above, up_to))
    return [ring for xy, starts in zip(polygons, offsets, strict=True) for ring in np.split(xy, starts[1:-1])]


def model_areas(
    model: Classifier,
    view: Box,
    to_probabilities: Callable[[Floats], Floats] | None = None,
    size: int = GRID,
    terms: Terms = PLAIN,
) -> Areas:
    """The regions of any classifier fitted on labels. `to_probabilities` turns its class scores into shading."""
    scores = model.class_scores(terms.of(grid(view, size)))
    return areas(view, scores, model.classes_, to_probabilities(scores) if to_probabilities else None)


def contour(view: Box, heights: Floats, level: float) -> list[Floats]:
    """The lines along which `heights`, one for each position of `grid`, equal `level`."""
    size = round(len(heights) ** 0.5)
    return cast("list[Floats]", _contours(view, heights.reshape(size, size)).lines(level))


def straight_line(view: Box, w: Floats, b: float) -> list[Floats]:
    """The part of the line w·x + b = 0 that is in view: one segment, or none."""
    left, right, bottom, top = view
    corners = np.array([[left, right, left, right], [bottom, bottom, top, top]], dtype=float).T  # a `grid` of size 2
    return cast("list[Floats]", _contours_at(corners, (corners @ w + b).reshape(2, 2)).lines(0.0))


def _contours(view: Box, heights: Floats) -> ContourGenerator:
    return _contours_at(grid(view, len(heights)), heights)


def _contours_at(positions: Floats, heights: Floats) -> ContourGenerator:
    """Built directly: contourpy's helper function spends longer on masking and copying than tracing takes."""
    x, y = positions.T.reshape(2, *heights.shape)
    return SerialContourGenerator(
        x, y, heights, cast("Any", np.ma.nomask), corner_mask=False, quad_as_tri=False,
        line_type=LineType.Separate, fill_type=FillType.OuterOffset, z_interp=ZInterp.Linear,
    )  # fmt: skip
