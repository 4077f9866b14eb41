"""When two distances count as equal."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints

TIE = 1e-9
"""Distances that differ by less than this share of their size are equal: the difference may be a rounding error."""

LARGEST_COORDINATE = 1e150
"""Coordinates are cut off here, so that their squares stay finite."""


def ties_with_next(distances: Floats) -> Bools:
    """Whether each distance equals the next one. They are sorted along the last axis."""
    return distances[..., 1:] <= distances[..., :-1] * (1 + TIE)


def places(distances: Floats) -> Ints:
    """The places 0, 1, 2, … of sorted distances, as in a race. Equal distances share a place."""
    place = np.zeros(distances.shape, dtype=np.intp)
    place[..., 1:] = (~ties_with_next(distances)).cumsum(axis=-1)
    return place
