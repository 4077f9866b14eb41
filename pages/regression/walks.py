"""Runs of gradient descent on the board's points, and what to call the way in which each one goes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.formatting import digits, significant
from iaa_core.linear.descent import cost, descend, gradient
from iaa_core.views.regression.surface import Surface

STEPS = (*range(20), *range(20, 50, 2), *range(50, 100, 5), *range(100, 500, 20), *range(500, 1501, 50))
_HORIZONS = 100, STEPS[-1]  # a walk is worked out as far as the first of these that is enough
_CLOSE = 1e-4  # a cost within this share of the lowest has converged
_LATEST = 20  # steps, by which a walk is judged
_RUNAWAY = 25  # times the cost at the start


@dataclass(frozen=True, eq=False)
class Walk:
    """`start` is θ for the x that this walk sees, which is standardised if `scaled` is set."""

    surface: Surface
    start: Floats
    rate: float
    scaled: bool
    stochastic: bool
    steps: int
    name: str = ""

    @cached_property
    def X(self) -> Floats:
        return self.surface.design(self.scaled)

    @cached_property
    def path(self) -> Floats:
        """θ at the start and after each step. It is cut short where θ has become too large to hold."""
        horizon = next(most for most in _HORIZONS if most >= self.steps)
        path = _path(horizon, self.start, self.X, self.surface.y, self.rate, self.surface.logistic, self.stochastic)
        return path[: self.steps + 1]

    def path_for(self, scaled: bool) -> Floats:
        return self.surface.converted(self.path, self.scaled, scaled)

    @property
    def has_overflowed(self) -> bool:
        return len(self.path) <= self.steps

    @cached_property
    def J(self) -> float:
        return np.inf if self.has_overflowed else self._cost_of(self.path[-1])

    @cached_property
    def limit(self) -> float | None:
        """The highest α with which batch descent converges."""
        return self.surface.highest_rate(self.scaled) if self.surface.has_lowest else None

    @cached_property
    def lowest(self) -> float:
        surface = self.surface
        return self._cost_of(surface.converted(surface.centre, True, self.scaled)) if surface.has_lowest else 0.0

    def _cost_of(self, theta: Floats) -> float:
        return cost(theta, self.X, self.surface.y, self.surface.logistic)

    @cached_property
    def state(self) -> str:
        """A key of `_SENTENCES`."""
        first, ratio = self._cost_of(self.start), self.rate / (self.limit or np.inf)
        if self.steps == 0:
            return "At the start"
        if self.stochastic:
            is_far = _RUNAWAY * max(first, self._cost_of(np.zeros(2))) < self.J and not self.surface.logistic
            return "Diverging" if is_far else "Too noisy" if max(first, 2 * self.lowest) < self.J else "Noisy"
        if self.limit and self.J - self.lowest <= _CLOSE * self.lowest + 1e-14 * first and ratio < 1:
            return "Converged"
        if abs(ratio - 1) < 1e-9 or (ratio > 1 and self.surface.logistic):
            return "Oscillating"
        if ratio > 1:
            return "Diverging"
        last = gradient(self.path[-1], self.X, self.surface.y, self.surface.logistic)
        moves = np.vstack([np.diff(self.path[-_LATEST:], axis=0), -last])
        turns_back = (np.vecdot(moves[:-1], moves[1:]) < 0).any()
        return "Overshooting" if turns_back else "Descending"

    @property
    def verdict(self) -> str:
        """Why the walk goes as it does. The limit for α waits until steps overshoot, so a class can guess first."""
        sentence = _SENTENCES[self.state]
        if self.state in ("Diverging", "Oscillating", "Too noisy"):
            sentence += " Lower α." if self.scaled else " Lower α, or scale x."
        if self.limit is None:
            return f"{sentence} One value of x separates the classes, so J has no lowest point."
        is_long = self.state in ("Overshooting", "Oscillating", "Diverging") and not self.stochastic
        return sentence + f" α must be below\u00a0{digits(self.limit, 4)}." * is_long

    def compared(self, what: str) -> list[Walk]:
        """This walk first, and then those to set beside it. All start from the same line."""
        if what == "rates":
            rates = self.rate, significant(self.rate / 10, 6), significant(self.rate * 3, 6)
            return [self._named(f"α = {digits(rate)}", rate=rate) for rate in rates]
        if what == "scaling":
            start, names = self.surface.converted(self.start, self.scaled, not self.scaled), ("Unscaled", "Scaled")
            return [
                self._named(names[self.scaled]),
                self._named(names[not self.scaled], scaled=not self.scaled, start=start),
            ]
        if what == "methods":
            both = self.stochastic, not self.stochastic
            return [self._named("Stochastic" if each else "Batch", stochastic=each) for each in both]
        return [self]

    def _named(self, name: str, **changes: Any) -> Walk:
        return replace(self, name=name, **changes)


_SENTENCES = {
    "At the start": "Press play, or take one step.",
    "Descending": "The latest steps go downhill.",
    "Overshooting": "Some steps jump across the valley, and the next ones turn back.",
    "Converged": "The cost is within 0.01% of the lowest.",
    "Oscillating": "The steps are too long, so θ keeps jumping across the valley.",
    "Diverging": "The steps jump across the valley, and land higher and higher.",
    "Too noisy": "Single points pull θ so far that J is higher than at the start.",
    "Noisy": "Each step follows one point alone, so J can rise as well as fall.",
}


@cached
def _path(steps: int, start: Floats, X: Floats, y: Floats, rate: float, logistic: bool, stochastic: bool) -> Floats:
    return np.array(list(islice(descend(start, X, y, rate, logistic, stochastic), steps + 1)))
