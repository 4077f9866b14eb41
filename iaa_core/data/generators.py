"""Textbook shapes of points, made from a seed.

Links store only (key, size, noise, seed), so what these functions return must never change.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.data.points import DRAWING_AREA, MOST_POINTS, Box, Points
from iaa_core.errors import DataError

_EDGE = DRAWING_AREA.right - 0.1

# Every shape takes each point's position i in the sequence and two uniform numbers u and v of its own,
# and returns the clean x, y and label.
_Shape = tuple[Floats, Floats, Ints]


def _discs(centres: list[tuple[float, float]], radius: Floats | float, labels: Ints, u: Floats, v: Floats) -> _Shape:
    x, y = np.array(centres)[labels].T
    distance, angle = radius * np.sqrt(u), 2 * np.pi * v
    return x + distance * np.cos(angle), y + distance * np.sin(angle), labels


def _blobs(i: Ints, u: Floats, v: Floats) -> _Shape:
    return _discs([(-2.3, -1.5), (2.3, -1.2), (0.0, 2.3)], 1.0, i % 3, u, v)


def _moons(i: Ints, u: Floats, v: Floats) -> _Shape:
    side = 1 - 2 * (i % 2)
    return side * 2.5 * (np.cos(np.pi * u) - 0.5), side * 2.5 * (np.sin(np.pi * u) - 0.25), i % 2


def _circles(i: Ints, u: Floats, v: Floats) -> _Shape:
    radius, angle = np.where(i % 2, 3.6, 1.5), 2 * np.pi * u
    return radius * np.cos(angle), radius * np.sin(angle), i % 2


def _xor(i: Ints, u: Floats, v: Floats) -> _Shape:
    across, up = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])[i % 4].T
    return across * (0.45 + 3.7 * u), up * (0.45 + 3.7 * v), i % 2


def _spirals(i: Ints, u: Floats, v: Floats) -> _Shape:
    along = (u[0] + (i // 2) * (np.sqrt(5) - 1) / 2) % 1  # golden-ratio steps leave no gap in an arm, at any size
    radius = np.sqrt(0.5**2 + along * (4.4**2 - 0.5**2))  # evenly spaced along the arm, not crowded at its centre
    angle = 0.7 * np.pi * radius + np.pi * (i % 2)
    return radius * np.cos(angle), radius * np.sin(angle), i % 2


def _diagonal(i: Ints, u: Floats, v: Floats) -> _Shape:
    gap = 0.9
    low, high = np.minimum(u, v) * (8.6 - gap) - 4.3, np.maximum(u, v) * (8.6 - gap) - 4.3 + gap
    return np.where(i % 2, high, low), np.where(i % 2, low, high), i % 2


def _checkerboard(i: Ints, u: Floats, v: Floats) -> _Shape:
    row = (i // 2) % 4
    column = 2 * ((i // 8) % 2) + (row + i) % 2
    return 2.25 * (column - 1.95 + 0.9 * u), 2.25 * (row - 1.95 + 0.9 * v), i % 2


def _unbalanced(i: Ints, u: Floats, v: Floats) -> _Shape:
    labels = (i % 10 == 1).astype(np.intp)
    return _discs([(-0.8, -0.6), (1.9, 1.5)], np.where(labels, 0.9, 2.4), labels, u, v)


def _outlier(i: Ints, u: Floats, v: Floats) -> _Shape:
    x, y, labels = _discs([(-2.2, -1.2), (2.2, 1.2)], 1.3, i % 2, u, v)
    x[0], y[0] = 0.2, 3.6  # a point of A, well on B's side of the widest street between the others
    return x, y, labels


class _Generator(NamedTuple):
    title: str
    shape: Callable[[Ints, Floats, Floats], _Shape]
    scatter: float  # the standard deviation that noise = 1 adds to each coordinate
    classes: tuple[str, ...] = ("A", "B")


_GENERATORS = {
    "blobs": _Generator("Blobs", _blobs, 2.8, ("A", "B", "C")),
    "moons": _Generator("Moons", _moons, 2.0),
    "circles": _Generator("Circles", _circles, 1.7),
    "xor": _Generator("XOR", _xor, 1.2),
    "spirals": _Generator("Spirals", _spirals, 0.7),
    "diagonal": _Generator("Diagonal", _diagonal, 1.0),
    "checkerboard": _Generator("Checkerboard", _checkerboard, 0.5),
    "unbalanced": _Generator("Unbalanced", _unbalanced, 2.8),
    "outlier": _Generator("One outlier", _outlier, 1.5),
}
GENERATORS = {key: generator.title for key, generator in _GENERATORS.items()}


def generate(key: str, size: int = 200, noise: float = 0.2, seed: int = 0) -> Points:
    """`size` points of one shape. With the same seed, more noise moves the same points and a larger size adds more."""
    if key not in _GENERATORS:
        raise DataError(f"There is no shape called “{key}”; there are {', '.join(GENERATORS)}.")
    if not (1 <= size <= MOST_POINTS and 0 <= noise <= 1 and 0 <= seed < 2**32):
        raise DataError(f"A shape needs a size from 1 to {MOST_POINTS:,}, noise from 0 to 1 and a seed below 2³².")
    generator = _GENERATORS[key]
    # Two streams, each drawn point by point, so that a point does not depend on how many come after it.
    u, v = np.random.RandomState([seed, 0]).random_sample((size, 2)).T
    jitter = np.random.RandomState([seed, 1]).standard_normal((size, 2))
    x, y, labels = generator.shape(np.arange(size), u, v)
    xy = np.column_stack([x, y]) + noise * generator.scatter * jitter
    xy = np.abs((xy - _EDGE) % (4 * _EDGE) - 2 * _EDGE) - _EDGE  # strays bounce off the edges, rather than pile up
    return Points(xy.round(3) + 0.0, labels, generator.classes)


def _island() -> Points:
    """A long island with a noisy shore. It lies within ±1, where no power of x or y dwarfs the others."""
    random = np.random.RandomState(5)
    xy = random.uniform(-1, 1, (120, 2))
    x, y = (xy + 0.13 * random.standard_normal(xy.shape)).T
    is_inside = np.hypot(x, y) < 0.8 + 0.15 * np.cos(2 * np.arctan2(y, x) - 1)
    return Points(xy.round(3), is_inside.astype(np.intp), view=Box(-1.1, 1.1, -1.1, 1.1))


_PRESETS: dict[str, tuple[str, Callable[[], Points]]] = {
    "noisy": ("Noisy moons", lambda: generate("moons", 200, 0.8)),
    "rare": ("One rare class", lambda: generate("unbalanced", 300, 0.5)),
    "island": ("Island", _island),
}
PRESETS = {key: title for key, (title, _) in _PRESETS.items()}
"""Fixed points that each show one thing: a tree that overfits, an accuracy that misleads, and a penalty at degree 6."""


@cache
def example(key: str) -> Points:
    """A preset, or a shape at its usual size, noise and seed. Every caller gets the same object: never change it."""
    return _PRESETS[key][1]() if key in _PRESETS else generate(key)
