"""P(attribute | class) for one attribute: counts for a category, a bell for a number, a share for a word.

Each `log_likelihood` takes a column of n values and returns a (classes, n) matrix. A value that says nothing about
the class, because it is missing or was never seen, gets ln 1 = 0 in every class, which leaves it out of the product.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.base import check_choice, check_number
from iaa_core.bayes.classifier import log

SMOOTHINGS = ("none", "laplace", "m-estimate")

VARIANCE_FLOOR = 1e-9
"""No class's variance is taken as less than this share of the same column's variance over all rows."""

FARTHEST = 1e100
"""Distances in standard deviations are cut off here, so that their squares stay finite."""

LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)


@dataclass(frozen=True)
class Smoothing:
    """P(value | class) = (count + m·p) / (total + m), where p = 1/v for an attribute with v values.

    Raw counting is m = 0. Laplace's rule is m = v, which gives (count + 1) / (total + v).
    """

    kind: str = "laplace"
    m: float = 1.0

    def __post_init__(self) -> None:
        check_choice("smoothing", self.kind, SMOOTHINGS)
        check_number("m", self.m, 0, 1e100)

    def imagined_rows(self, n_values: int) -> float:
        return {"none": 0, "laplace": n_values, "m-estimate": self.m}[self.kind]

    def probabilities(self, counts: Floats) -> Floats:
        """Counts as shares along the last axis. Where nothing was counted, all values are equally likely."""
        v = max(counts.shape[-1], 1)
        m = self.imagined_rows(v)
        totals = counts.sum(axis=-1, keepdims=True) + m
        shares: Floats = np.divide(counts + m / v, totals, out=np.full(counts.shape, 1 / v), where=totals > 0)
        return shares


@dataclass(frozen=True)
class Values:
    """The values of a categorical attribute that occur in the training rows, as the schema's codes in rising order."""

    codes: Ints

    @classmethod
    def of(cls, column: Floats) -> Values:
        return cls(np.flatnonzero(np.bincount(column[~np.isnan(column)].astype(np.intp))))

    def __len__(self) -> int:
        return len(self.codes)

    def positions(self, column: Floats) -> Ints:
        """Each cell's position among these values, or −1 if it is missing or is none of them."""
        at = np.searchsorted(self.codes, column)
        return np.where(np.append(self.codes, np.nan)[at] == column, at, -1)


@dataclass(frozen=True)
class Counts:
    """A categorical attribute. `counts` and `probabilities` are (classes, values)."""

    values: Values
    counts: Floats
    probabilities: Floats
    smoothing: Smoothing

    @classmethod
    def of(cls, column: Floats, y: Ints, n_classes: int, smoothing: Smoothing) -> Counts:
        values = Values.of(column)
        counts = tally((y, values.positions(column)), (n_classes, len(values)))
        return cls(values, counts, smoothing.probabilities(counts), smoothing)

    def uses(self, column: Floats) -> Bools:
        return self.values.positions(column) >= 0

    def log_likelihood(self, column: Floats) -> Floats:
        logs = np.pad(log(self.probabilities), ((0, 0), (0, 1)))  # position −1 picks the added zeros
        return logs[:, self.values.positions(column)]


@dataclass(frozen=True)
class Bell:
    """A numeric attribute:  p(x | class) = exp(−(x − μ)² / 2σ²) / (σ √2π),  with σ² = Σ (x − μ)² / (n − 1).

    `counts`, `means` and `sds` have an entry for each class. `spread` is the sd over all rows: 0 for a constant.
    """

    counts: Ints
    means: Floats
    sds: Floats
    spread: float
    floored: Bools  # the classes whose variance was raised to the floor

    @classmethod
    def of(cls, column: Floats, y: Ints, n_classes: int) -> Bell:
        known = ~np.isnan(column)
        x, y = column[known], y[known]
        counts = np.bincount(y, minlength=n_classes)
        low, high = (x.min(), x.max()) if len(x) else (np.nan, np.nan)
        if not high > low:
            return cls(counts, np.full(n_classes, low), np.zeros(n_classes), 0.0, np.zeros(n_classes, dtype=bool))
        unit = math.ldexp(1.0, math.frexp(high - low)[1])  # a power of two near the range: exact, and safe to square
        x = (x - low) / unit
        centre = x.sum() / len(x)
        overall = (x - centre) @ (x - centre) / (len(x) - 1)
        means = np.where(counts > 0, np.bincount(y, x, n_classes) / np.maximum(counts, 1), centre)
        squares, freedom = np.bincount(y, (x - means[y]) ** 2, n_classes), np.maximum(counts - 1, 0)
        # A class with one value borrows the other classes' pooled variance. A class with none takes the column's.
        pooled = squares.sum() / freedom.sum() if freedom.any() else overall
        variances = np.where(freedom > 0, squares / np.maximum(freedom, 1), np.where(counts > 0, pooled, overall))
        floor = VARIANCE_FLOOR * overall
        sds = np.maximum(np.sqrt(np.maximum(variances, floor)) * unit, np.finfo(float).tiny)
        return cls(counts, low + means * unit, sds, math.sqrt(overall) * unit, variances < floor)

    def uses(self, column: Floats) -> Bools:
        return ~np.isnan(column) & (self.spread > 0)

    def log_likelihood(self, column: Floats) -> Floats:
        if self.spread == 0:
            return np.zeros((len(self.means), len(column)))
        z = standard_scores(column, self.means[:, None], self.sds[:, None])
        z *= z  # in place, because the board asks for 40,000 values at a time
        z *= -0.5
        z -= np.log(self.sds)[:, None] + LOG_ROOT_TWO_PI
        z[:, np.isnan(column)] = 0.0
        return z


@dataclass(frozen=True)
class Word:
    """One word of a multinomial vocabulary. A text that has it x times gets the factor P(word | class)ˣ."""

    probabilities: Floats  # this word's share of all the words that each class uses

    @classmethod
    def all_of(cls, columns: Floats, y: Ints, n_classes: int, smoothing: Smoothing) -> list[Word]:
        counts = np.column_stack([np.bincount(y, np.nan_to_num(column), n_classes) for column in columns.T])
        return [cls(shares) for shares in smoothing.probabilities(counts.astype(float)).T]

    def uses(self, column: Floats) -> Bools:
        return (column > 0) & self.probabilities.any()

    def log_likelihood(self, column: Floats) -> Floats:
        logs = np.zeros((len(self.probabilities), len(column)))
        np.multiply(log(self.probabilities)[:, None], column, out=logs, where=self.uses(column))
        return logs


Likelihood: TypeAlias = Counts | Bell | Word


def tally(positions: tuple[Ints, ...], shape: tuple[int, ...]) -> Floats:
    """How many rows have each combination of positions. A row with a position of −1 is left out."""
    known = np.all([at >= 0 for at in positions], axis=0)
    if not known.any():
        return np.zeros(shape)
    cells = np.ravel_multi_index([at[known] for at in positions], shape)
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape).astype(float)


def standard_scores(x: Floats, mean: Floats, sd: Floats) -> Floats:
    """z = (x − mean) / sd."""
    z = x - mean
    with np.errstate(over="ignore"):
        z /= sd
    return z.clip(-FARTHEST, FARTHEST, out=z)
