"""The regions of the neighbours' vote. A search is costly, and over most of the board the vote does not change."""

from __future__ import annotations

from itertools import product

import numpy as np

from iaa_core.data.points import Box
from iaa_core.neighbours import NearestNeighbours
from iaa_core.terms import Terms
from iaa_core.views.frame import Areas
from iaa_core.views.regions import areas, grid, model_areas

_SMALL = 100  # on a smaller grid, an island that hides between four positions would be large enough to see


def vote_regions(model: NearestNeighbours, view: Box, size: int, terms: Terms) -> Areas:
    """Every other position of the grid is asked first. Those between are asked unless all four around them agree."""
    if size < _SMALL:
        return model_areas(model, view, size=size, terms=terms)
    half, size = size // 2 + 1, size | 1
    positions = grid(view, size).reshape(size, size, 2)
    coarse = model.class_scores(terms.of(positions[::2, ::2].reshape(-1, 2))).T.reshape(-1, half, half)
    corner = coarse[:, :-1, :-1]
    differ = ((corner != coarse[:, 1:, :-1]) | (corner != coarse[:, :-1, 1:]) | (corner != coarse[:, 1:, 1:])).any(0)
    asked = np.zeros((size, size), dtype=bool)
    for row, column in product(range(3), repeat=2):
        asked[row : row + size - 2 : 2, column : column + size - 2 : 2] |= differ
    asked[::2, ::2] = False
    votes = coarse.repeat(2, 1).repeat(2, 2)[:, :-1, :-1]
    if asked.any():
        votes[:, asked] = model.class_scores(terms.of(positions[asked])).T
    shares = votes.reshape(len(votes), -1).T
    return areas(view, shares, model.classes_, shares)
