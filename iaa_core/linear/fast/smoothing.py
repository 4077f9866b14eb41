"""A rough optimum of a programme that has many rows and columns, from a few of Newton's steps.

The hinge has a corner, so it is rounded off over a band of margins around 1. Only the rows in that band give the cost
any curvature, which makes a step cheap. The band gets narrower with each step.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.data.blocks import blocks
from iaa_core.jobs import Job
from iaa_core.linear.curvature import sampled_products
from iaa_core.linear.fast.interior import Programme

_BANDS = 3 * 0.7 ** np.arange(10)  # their widths
_ROWS_FOR_AN_UNKNOWN = 15  # enough to estimate the curvature


class Rough(NamedTuple):
    """Each row's y·f(x), and what says how far to trust it: a row with rare values has a large error."""

    margins: Floats
    errors: Floats | float = 1.0  # in proportion only
    rarest: Labels | None = None  # the column in which each row is most unusual


def rough_optimum(programme: Programme) -> Job[Rough]:
    A, P, weights = programme
    squares, rarest, largest = _sizes(programme)
    v, margins = np.zeros(len(P)), np.zeros(len(weights))
    for band in _BANDS:
        shortfall = (1 - margins) / band + 0.5
        alpha = shortfall.clip(0, 1)
        curvature = (alpha == shortfall) / (band * weights)
        H = sampled_products(A, curvature, curvature * squares, _ROWS_FOR_AN_UNKNOWN * len(P))
        H += np.diag(P + 0.5 * largest / band)  # a rare category may have no row in the band, and must not run off
        step = np.linalg.solve(H, A @ alpha - P * v)
        change = step @ A / weights
        slope, bend = float(P @ (v * step)), float(P @ step**2)
        length = _best_length(shortfall, change / band, weights * change, slope, bend)
        v, margins = v + length * step, margins + length * change
        yield 0.0
    return Rough(margins, np.sqrt(squares) / weights, rarest)


def _sizes(programme: Programme) -> tuple[Floats, Labels, Floats]:
    """Each row's squared length and the column of its largest value, and the most that a row adds to each Hⱼⱼ."""
    A, P, weights = programme
    squares, rarest, largest = (
        np.empty(len(weights)),
        np.empty(len(weights), np.min_scalar_type(len(P))),
        np.zeros(len(P)),
    )
    for rows in blocks(*A.T.shape):
        cells = np.square(A.T[rows])
        squares[rows], rarest[rows] = cells @ np.ones(len(P)), cells.argmax(axis=1)
        cells /= weights[rows, None]
        np.maximum(largest, cells.max(axis=0), out=largest)
    return squares, rarest, largest


def _best_length(shortfall: Floats, fall: Floats, gain: Floats, slope: float, curvature: float) -> float:
    """About where the cost is least along a step. `slope` and `curvature` are those of the penalty.

    Over the whole step, each row's `shortfall` drops by its `fall`, and its loss by α times its `gain`.
    """
    length, low, high = 1.0, 0.0, np.inf
    flat_enough = 0.05 * abs(slope - gain @ shortfall.clip(0, 1))
    for _ in range(12):
        moved = shortfall - length * fall
        alpha = moved.clip(0, 1)
        rise = slope + length * curvature - gain @ alpha
        if abs(rise) <= flat_enough:
            break
        low, high = (length, high) if rise < 0 else (low, length)
        newton = length - rise / (curvature + (gain * fall) @ (alpha == moved) + 1e-100)
        length = newton if low < newton < min(high, 10 * length) else min(4 * length, (low + high) / 2)
    return length
