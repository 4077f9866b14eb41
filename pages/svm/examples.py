"""The points that the tabs start with."""

from __future__ import annotations

import numpy as np

from iaa_core.data.generators import generate
from iaa_core.data.points import Points


def _clouds(size: int, apart: float, spread: float, seed: int) -> Points:
    """Two round clouds, either side of a slanting line. Links store edits to these, so they must never change."""
    labels = np.arange(size) % 2
    scatter = np.random.RandomState(seed).standard_normal((size, 2))
    xy = np.outer(2 * labels - 1, [0.85 * apart, 0.53 * apart]) + spread * scatter
    return Points(xy.round(2), labels)


APART = _clouds(24, 2.7, 1.05, seed=1486)
OVERLAPPING = _clouds(30, 1.8, 1.4, seed=4006)
NARROW = _clouds(37, 2.2, 1.15, seed=670)
OUTLIER = generate("outlier", 40, 0.2)
