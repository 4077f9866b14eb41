"""A categorical attribute: P(value | class) is the share of the class's rows that have the value."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.base import check_choice, check_number
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.classifier import log
from iaa_core.data.encoding import positions_of_codes

SMOOTHINGS = ("none", "laplace", "m-estimate")


@dataclass(frozen=True)
class Counts:
    """The table of one attribute. `counts` and `probabilities` have a row for each class, a column for each value."""

    values: SeenValues
    counts: Floats
    probabilities: Floats
    smoothing: Smoothing

    @classmethod
    def of(cls, column: Floats, by_class: ByClass, smoothing: Smoothing) -> Counts:
        """Count the rows that have each class and value, and turn each class's counts into probabilities."""
        values = SeenValues.of(column)
        counts = by_class.table(values.positions(column), len(values))
        return cls(values, counts, smoothing.probabilities(counts), smoothing)

    def log_likelihood(self, column: Floats) -> Floats:
        """Look up ln P(value | class) in the table."""
        logs = np.pad(log(self.probabilities), ((0, 0), (0, 1)))  # a missing value, at position −1, gets these zeros
        return logs.take(self.values.positions(column), axis=1)

    def uses(self, column: Floats) -> Bools:
        """Which of these values give a factor."""
        return self.values.positions(column) >= 0


@dataclass(frozen=True)
class Smoothing:
    """Imagined rows, spread evenly over an attribute's values, which keep a count of zero from giving P = 0."""

    kind: str = "laplace"
    m: float = 1.0

    def __post_init__(self) -> None:
        check_choice("smoothing", self.kind, SMOOTHINGS)
        check_number("m", self.m, 0, 1e100)

    def imagined_rows(self, n_values: int) -> float:
        """Raw counting adds none. Laplace's rule adds one for each of the v values: (count + 1) / (total + v)."""
        return {"none": 0, "laplace": n_values, "m-estimate": self.m}[self.kind]

    def probabilities(self, counts: Floats) -> Floats:
        """P(value | class) = (count + m/v) / (total + m), for v values along the last axis and m imagined rows.

        Where nothing was counted, all values are equally likely.
        """
        v = max(counts.shape[-1], 1)
        m = self.imagined_rows(v)
        totals = counts.sum(axis=-1, keepdims=True) + m
        shares: Floats = np.divide(counts + m / v, totals, out=np.full(counts.shape, 1 / v), where=totals > 0)
        return shares


@dataclass(frozen=True)
class SeenValues:
    """The values of a categorical attribute that occur in the training rows, as the schema's codes in rising order."""

    codes: Ints

    @classmethod
    def of(cls, column: Floats) -> SeenValues:
        return cls(np.flatnonzero(np.bincount(column[~np.isnan(column)].astype(np.intp))))

    def __len__(self) -> int:
        return len(self.codes)

    def positions(self, column: Floats) -> Ints:
        """Each cell's position among these values, or −1 if it is missing or is none of them."""
        return positions_of_codes(column, self.codes)
