"""A numeric attribute: each class gets a Gaussian, or bell, with the mean μ and the variance σ² of its own values.

p(x | class) = exp(−(x − μ)² / 2σ²) / (σ √2π)
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.bayes.by_class import ByClass
from iaa_core.data.weights import weighted

VARIANCE_FLOOR = 1e-9
"""No class's variance is taken as less than this share of the same column's variance over all rows."""

FARTHEST = 1e100
"""Distances in standard deviations are cut off here, so that their squares stay finite."""

LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)


def means_and_variances(x: Floats, by_class: ByClass) -> tuple[Floats, Floats]:
    """μ = Σ x / n and σ² = Σ (x − μ)² / (n − 1) for each class. One with too few values for a formula gets 0."""
    n = by_class.count()
    means = by_class.sum(x) / np.maximum(n, 1)
    variances = by_class.sum((x - means.take(by_class.y)) ** 2) / np.maximum(n - 1, 1)
    return means, variances


@dataclass(frozen=True)
class Bell:
    """`counts`, `means` and `sds` have an entry for each class. `spread` is the sd over all rows: 0 for a constant."""

    counts: Ints | Floats
    means: Floats
    sds: Floats
    spread: float
    floored: Bools  # the classes whose variance was raised to the floor

    @classmethod
    def of(cls, column: Floats, by_class: ByClass) -> Bell:
        """Learn each class's mean and variance, and find stand-ins where the formulas give none that can be used."""
        x, by_class = _without_gaps(column, by_class)
        by_class = by_class.as_samples()
        counts, n_classes = by_class.count(), by_class.n_classes
        origin, highest = (x.min(), x.max()) if len(x) else (np.nan, np.nan)
        if not origin < highest:
            return cls(counts, np.full(n_classes, origin), np.zeros(n_classes), 0.0, np.zeros(n_classes, dtype=bool))
        unit = _safe_unit(highest - origin)
        x = (x - origin) / unit
        means, variances, overall = _borrow_for_small_classes(x, by_class, *means_and_variances(x, by_class))
        floor = VARIANCE_FLOOR * overall
        sds = np.maximum(np.sqrt(np.maximum(variances, floor)) * unit, np.finfo(float).tiny)
        return cls(counts, origin + means * unit, sds, math.sqrt(overall) * unit, variances < floor)

    def log_likelihood(self, column: Floats) -> Floats:
        """ln p(x | class) = −z²/2 − ln(σ √2π), where z = (x − μ) / σ."""
        if self.spread == 0:
            return np.zeros((len(self.means), len(column)))
        means, sds = self.means[:, None], self.sds[:, None]
        z = standard_scores(column, means, sds)
        logs = np.square(z, out=z)  # each step is done in place, which saves time on a long column
        logs *= -0.5
        logs -= np.log(sds) + LOG_ROOT_TWO_PI
        logs[:, np.isnan(column).nonzero()[0]] = 0.0
        return logs

    def uses(self, column: Floats) -> Bools:
        """Which of these values give a factor."""
        return ~np.isnan(column) & (self.spread > 0)


def standard_scores(x: Floats, mean: Floats, sd: Floats) -> Floats:
    """z = (x − mean) / sd."""
    z = x - mean
    with np.errstate(over="ignore"):
        z /= sd
    return z.clip(-FARTHEST, FARTHEST, out=z)


def bell_notes(bells: Sequence[Bell]) -> list[str]:
    """Where the textbook's variance could not be used, and what stands in for it."""
    notes = []
    varying = [bell for bell in bells if bell.spread > 0]
    if len(varying) < len(bells):
        notes.append("An attribute with the same value in every row says nothing about the class, and is left out.")
    if any(bell.counts.min() < 2 for bell in varying):
        notes.append("A class needs two values to have a variance. One with fewer borrows it from the other rows.")
    if any(bell.floored.any() for bell in varying):
        notes.append("A class does not vary in one attribute, so its bell there is a narrow spike.")
    return notes


def _without_gaps(column: Floats, by_class: ByClass) -> tuple[Floats, ByClass]:
    known = ~np.isnan(column)
    return (np.ascontiguousarray(column), by_class) if known.all() else (column[known], by_class.among(known))


def _safe_unit(extent: float) -> float:
    """A unit in which values of this extent are safe to square. It is a power of two, so dividing is exact."""
    return math.ldexp(1.0, math.frexp(extent)[1])


def _borrow_for_small_classes(
    x: Floats, by_class: ByClass, means: Floats, variances: Floats
) -> tuple[Floats, Floats, float]:
    """The means and variances with their gaps filled, and the variance of the whole column.

    A class with one value takes the other classes' pooled variance. A class with none takes the whole column's bell.
    """
    counts = by_class.count()
    centre = counts @ means / counts.sum()
    overall = float(weighted((x - centre) ** 2, by_class.row_weights).sum() / (counts.sum() - 1))
    if counts.min() >= 2:
        return means, variances, overall
    freedom = (counts[counts >= 2] - 1).sum()
    squares = by_class.sum((x - means[by_class.y]) ** 2).sum()
    variances = np.select([counts >= 2, counts > 0], [variances, squares / freedom if freedom else overall], overall)
    return np.where(counts > 0, means, centre), variances, overall
