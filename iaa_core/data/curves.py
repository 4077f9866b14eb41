"""Points whose y is a number to predict: some made from a seed, and others taken from two columns of a table.

Links store only (key, size, noise, seed), so what `generate_curve` returns must never change.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import NO_CLASSES, Box, Points

CURVE_AREA = Box(-4.0, 8.0, 0.0, 12.0)
CLASS_AREA = Box(0.0, 12.0, -0.25, 1.25)
_WIDER = 1.32  # than `Box.around`. The view is then 1.5 times as wide as the points, so that extrapolation shows
_NOISE = 3.0  # the standard deviation at noise = 1


class _Curve(NamedTuple):
    title: str
    truth: Callable[[Floats], Floats]


_CURVES = {
    "line": _Curve("Line", lambda x: 4.2 + 0.8 * x),
    "wave": _Curve("Wave", lambda x: 5.4 + 0.3 * x + 2.2 * np.sin(1.1 * (x + 4))),
    "steps": _Curve("Steps", lambda x: np.select([x < 0.5, x < 3.5], [3.5, 8.5], 6.0)),
    "outlier": _Curve("One outlier", lambda x: 4.2 + 0.8 * x),
}
CURVES = {key: curve.title for key, curve in _CURVES.items()}


def without_classes(xy: Floats, view: Box, axes: tuple[str, str] = ("x", "y")) -> Points:
    return Points(xy, np.zeros(len(xy), dtype=np.intp), NO_CLASSES, axes, view)


def generate_curve(key: str, size: int = 50, noise: float = 0.2, seed: int = 0) -> Points:
    """`size` points, with x from −2 to 6. With the same seed, more noise moves the same points."""
    x, jitter = _draws(size, seed)
    y = _CURVES[key].truth(x) + _NOISE * noise * jitter
    if key == "outlier":
        y[x[:10].argmax()] = 0.6
    y = 11.9 - np.abs((y - 0.1) % 23.6 - 11.8)  # strays bounce off the edges of the view
    return without_classes(np.column_stack([x, y]).round(3), CURVE_AREA)


def generate_passes(size: int = 50, noise: float = 0.2, seed: int = 0) -> Points:
    """Invented students, who are likelier to pass (y = 1) the longer they study. Without noise, 5.5 hours decide."""
    x, jitter = _draws(size, seed)
    x += 4
    passed = x + 2.5 * _NOISE * noise * jitter > 5.5
    xy = np.column_stack([x, passed]).round(3)
    return without_classes(xy, CLASS_AREA, ("hours of study", "passed"))


def _draws(size: int, seed: int) -> tuple[Floats, Floats]:
    """Two streams, so that a point does not depend on how many come after it."""
    return np.random.RandomState([seed, 2]).uniform(-2, 6, size), np.random.RandomState([seed, 3]).standard_normal(size)


def reaching_past(xy: Floats) -> Box:
    """A view with room on every side of the points."""
    left, right, bottom, top = Box.around(xy)
    across, up = (_WIDER - 1) * (right - left) / 2, (_WIDER - 1) * (top - bottom) / 2
    return Box(left - across, right + across, bottom - up, top + up)
