"""The features that a model learns from, made from a point's x and y. They bend a straight boundary in the plane.

Nothing here is learnt from the points, so it can be done before they are split into folds.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from iaa_core.arrays import Floats
from iaa_core.base import check_choice, check_number
from iaa_core.data.points import Box
from iaa_core.formatting import rounded, significant, superscript

_POWERS = {"x": (1, 0), "y": (0, 1), "x2": (2, 0), "y2": (0, 2), "xy": (1, 1)}
_SINES = {"sinx": 0, "siny": 1}
FEATURES = (*_POWERS, *_SINES)
MOST_DEGREE = 8


@dataclass(frozen=True)
class Terms:
    """Some of FEATURES or, if `degree` is above 1, every product xⁱyʲ with 1 ≤ i + j ≤ degree in their place."""

    features: tuple[str, ...] = ("x", "y")
    degree: int = 1

    def __post_init__(self) -> None:
        check_number("degree", self.degree, 1, MOST_DEGREE, whole=True)
        for feature in self.features:
            check_choice("feature", feature, FEATURES)

    def __len__(self) -> int:
        return len(self._powers) + len(self._sines)

    @property
    def is_plain(self) -> bool:
        """Whether the model sees just x and y."""
        return self._powers == [(1, 0), (0, 1)] and not self._sines

    def of(self, xy: ArrayLike) -> Floats:
        """(n, terms), from (n, 2)."""
        xy = np.asarray(xy, dtype=float)
        if self.is_plain:
            return xy
        powers = np.ones((max(self.degree, 2) + 1, 2, len(xy)))
        for i in range(1, len(powers)):
            np.multiply(powers[i - 1], xy.T, out=powers[i])
        columns = np.empty((len(self), len(xy)))
        for column, (i, j) in zip(columns, self._powers, strict=False):
            np.multiply(powers[i, 0], powers[j, 1], out=column)
        columns[len(self._powers) :] = np.sin(xy.T[self._sines])
        return columns.T

    def names(self, axes: Sequence[str] = ("x", "y")) -> list[str]:
        """Such as x²y, or (petal length)² × petal width."""
        short = all(len(axis) == 1 for axis in axes)
        products = (
            ("" if short else " × ").join(_power_text(*each) for each in zip(axes, powers, strict=True) if each[1])
            for powers in self._powers
        )
        return [*products, *(f"sin {axes[axis]}" if short else f"sin({axes[axis]})" for axis in self._sines)]

    @property
    def _powers(self) -> list[tuple[int, int]]:
        if self.degree > 1:
            return [(total - j, j) for total in range(1, self.degree + 1) for j in range(total + 1)]
        return [powers for key, powers in _POWERS.items() if key in self.features]

    @property
    def _sines(self) -> list[int]:
        return [axis for key, axis in _SINES.items() if key in self.features and self.degree == 1]


PLAIN = Terms()


@dataclass(frozen=True)
class Powers:
    """For a curve over one x: u, u², … up to `degree`, where u = (x − centre) / reach.

    If u is about −1 to 1, no power dwarfs the others, and one penalty suits all their weights.
    """

    degree: int
    centre: float = 0.0
    reach: float = 1.0

    @classmethod
    def across(cls, view: Box, degree: int) -> Powers:
        """With round numbers, such that u is −1 to 1 over the middle two thirds of the view."""
        reach = significant((view.right - view.left) / 3, 2)
        return cls(degree, rounded((view.left + view.right) / 2, 1 - math.floor(math.log10(reach))), reach)

    def of(self, x: Floats) -> Floats:
        """(n, degree), from (n,)."""
        u = (x - self.centre) / self.reach
        return np.asarray(np.cumprod(np.broadcast_to(u, (self.degree, len(u))), axis=0).T, dtype=float)

    @property
    def names(self) -> list[str]:
        return [_power_text("u", power) for power in range(1, self.degree + 1)]


def _power_text(axis: str, power: int) -> str:
    return axis if power == 1 else (axis if axis.isalnum() else f"({axis})") + superscript(power)
