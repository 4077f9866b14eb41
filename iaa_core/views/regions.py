"""Decision regions and contour lines as outlines, which stay crisp at any size."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

import numpy as np
from contourpy import ContourGenerator, contour_generator

from iaa_core.arrays import Floats, Labels
from iaa_core.base import Classifier
from iaa_core.data.points import Box
from iaa_core.views.frame import Areas

GRID = 200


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
    best, second = layers[0], np.full((size, size), -2e30)
    for layer in layers[1:]:
        second = np.maximum(second, np.minimum(best, layer))
        best = np.maximum(best, layer)
    outlines = {}
    taken = np.zeros((size, size), dtype=bool)
    for label, layer in zip(labels, layers, strict=True):
        wins = (layer == best) & ~taken  # a tie goes to the first class, as in `predict`
        if wins.any():
            taken |= wins
            lead = np.where(wins, np.maximum(layer - second, 1e-30), np.minimum(layer - best, -1e-30))
            polygons, offsets = cast("tuple[list[Floats], list[Labels]]", _contours(view, lead).filled(0.0, np.inf))
            outlines[int(label)] = [
                ring for xy, starts in zip(polygons, offsets, strict=True) for ring in np.split(xy, starts[1:-1])
            ]
    if probabilities is None:
        return Areas(outlines)
    return Areas(outlines, np.ascontiguousarray(probabilities.T).max(axis=0).reshape(size, size))


def model_areas(
    model: Classifier, view: Box, to_probabilities: Callable[[Floats], Floats] | None = None, size: int = GRID
) -> Areas:
    """The regions of any classifier fitted on labels. `to_probabilities` turns its class scores into shading."""
    scores = model.class_scores(grid(view, size))
    return areas(view, scores, model.classes_, to_probabilities(scores) if to_probabilities else None)


def contour(view: Box, heights: Floats, level: float) -> list[Floats]:
    """The lines along which `heights`, one for each position of `grid`, equal `level`."""
    size = round(len(heights) ** 0.5)
    return cast("list[Floats]", _contours(view, heights.reshape(size, size)).lines(level))


def straight_line(view: Box, w: Floats, b: float) -> list[Floats]:
    """The part of the line w·x + b = 0 that is in view: one segment, or none."""
    return contour(view, grid(view, 2) @ w + b, 0.0)


def _contours(view: Box, heights: Floats) -> ContourGenerator:
    xs, ys = np.linspace(view.left, view.right, len(heights)), np.linspace(view.bottom, view.top, len(heights))
    return contour_generator(xs, ys, heights, line_type="Separate", fill_type="OuterOffset")
