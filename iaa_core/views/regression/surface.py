"""The cost J over the two weights of a line: its lowest point, its contours, and its height along a path.

The sums are done for standardised x, where the contours are nearly round, and are then carried to the weights on show.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.encoding import Scaler
from iaa_core.linear import LinearRegression, LogisticRegression
from iaa_core.linear.descent import highest_rate
from iaa_core.probabilities import sigmoid, softplus

_RINGS = np.array([0.12, 0.27, 0.45, 0.7, 1.0, 1.4, 1.9, 2.6, 3.5, 4.7, 6.2])  # radii, in half heights of the picture
_RADII = np.concatenate([[0], np.geomspace(0.06, 9, 13)])
_ANGLES = np.linspace(0, 2 * np.pi, 73)
_GROUPS = 40


@dataclass(frozen=True, eq=False)
class Surface:
    """The cost of θ₀ + θ₁x, or of its sigmoid if `logistic`. Where `scaled` is set, θ is for standardised x."""

    x: Floats
    y: Floats
    logistic: bool

    @cached_property
    def scaler(self) -> Scaler:
        return Scaler.of(self.x[:, None])

    def design(self, scaled: bool) -> Floats:
        """X, with its first column of ones."""
        return np.array([np.ones(len(self.x)), self._z if scaled else self.x]).T

    def converted(self, theta: Floats, was_scaled: bool, scaled: bool) -> Floats:
        """The same lines, each a row of `theta`, with the weights for the other x."""
        if was_scaled == scaled:
            return theta
        mean, sd = self.scaler.mean[0], self.scaler.scale[0]
        return np.asarray(theta @ np.array([[1, 0], [mean, sd] if scaled else [-mean / sd, 1 / sd]]))

    @cached_property
    def _z(self) -> Floats:
        return self.scaler.transform(self.x[:, None])[:, 0]

    @cached_property
    def has_lowest(self) -> bool:
        """If some x separates the two classes, a steeper sigmoid always costs less."""
        zeros, ones = self.x[self.y == 0], self.x[self.y == 1]
        return not self.logistic or bool(zeros.max() > ones.min() and ones.max() > zeros.min())

    @cached_property
    def centre(self) -> Floats:
        """The scaled θ with the lowest cost or, if there is none, with a low one."""
        kind = (
            LogisticRegression(l2=0 if self.has_lowest else 0.01 * len(self.y)) if self.logistic else LinearRegression()
        )
        model = kind.fit(self._z[:, None], self.y)
        return np.append(model.intercept_, model.coef_)

    def highest_rate(self, scaled: bool) -> float:
        """Above this α, batch descent cannot come to rest at the lowest point."""
        p = sigmoid(self.design(True) @ self.centre)[:, None] if self.logistic else None
        return highest_rate(self.design(scaled) * (1 if p is None else np.sqrt(p * (1 - p))))

    def costs(self, theta: Floats) -> Floats:
        """J for many scaled θ, to draw with. For the logistic cost, points of nearly equal x are taken together."""
        if not self.logistic:
            return np.asarray(self._lowest_squared + ((theta - self.centre) ** 2).sum(axis=-1) / 2)
        X, shares, moments = self._groups
        return softplus(theta @ X) @ shares - theta @ moments

    @cached_property
    def _lowest_squared(self) -> float:
        return float(np.mean((self.centre[0] + self.centre[1] * self._z - self.y) ** 2)) / 2

    @cached_property
    def _groups(self) -> tuple[Floats, Floats, Floats]:
        """Each group is two points, one sd to either side of its mean, which keeps both the mean and the variance."""
        z, moments = np.sort(self._z), self.y @ self.design(True) / len(self.y)
        if len(z) <= _GROUPS:
            return np.array([np.ones(len(z)), z]), np.full(len(z), 1 / len(z)), moments
        edges = np.union1d(np.linspace(z[0], z[-1], _GROUPS // 4, endpoint=False), z[:: -(-4 * len(z) // _GROUPS)])
        starts = np.unique(z.searchsorted(edges))
        counts = np.diff(starts, append=len(z))
        mean = np.add.reduceat(z, starts) / counts
        sd = np.sqrt(np.maximum(np.add.reduceat(z**2, starts) / counts - mean**2, 0))
        z = np.concatenate([mean - sd, mean + sd])
        return np.array([np.ones(len(z)), z]), np.tile(counts, 2) / (2 * len(self.y)), moments

    def contours(self, radius: float) -> Floats:
        """(rings, positions, 2) of scaled θ. J is convex, so each ray from the centre crosses each contour once."""
        rays = radius * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
        if not self.logistic:
            return np.asarray(self.centre + _RINGS[:, None, None] * rays)
        costs = self.costs(self.centre + _RADII[:, None, None] * rays)
        rises = np.sqrt(np.maximum.accumulate(costs - costs[0]))  # the root is nearly straight, so it interpolates well
        levels = np.interp(_RINGS, _RADII, rises.mean(axis=1))
        lengths = np.array([np.interp(levels, rise, _RADII) for rise in rises.T]).T
        return np.asarray(self.centre + lengths[:, :, None] * rays)
