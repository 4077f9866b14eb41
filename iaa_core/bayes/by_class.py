"""Adding up the training rows class by class, which is all that training a Bayes classifier needs.

A row of weight 3 counts as three rows in every total, so the formulas that use these totals need not know of weights.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.data.weights import weighted, weights_of


@dataclass(frozen=True)
class ByClass:
    """`y` holds the position of each row's class."""

    y: Ints
    n_classes: int
    row_weights: RowWeights = None

    def count(self) -> Ints | Floats:
        """How many rows each class has."""
        return self._sizes

    @cached_property
    def _sizes(self) -> Ints | Floats:
        return np.bincount(self.y, self.row_weights, self.n_classes)

    def sum(self, values: Floats) -> Floats:
        """Each class's sum, of one value for each row."""
        return np.bincount(self.y, weighted(values, self.row_weights), self.n_classes).astype(float)

    def sum_of_products(self, vectors: Floats) -> Floats:
        """Σ vvᵀ, of one vector for each row."""
        return weighted(vectors.T, self.row_weights) @ vectors

    def table(self, positions: Ints, n_values: int) -> Floats:
        """How many rows have each class and value, as (classes, values). A row at the position −1 is left out."""
        cells = self.y * (n_values + 1) + positions + 1
        counts = np.bincount(cells, self.row_weights, self.n_classes * (n_values + 1))
        return counts.reshape(self.n_classes, -1)[:, 1:].astype(float)

    def among(self, rows: Ints | Bools) -> ByClass:
        return ByClass(self.y[rows], self.n_classes, weights_of(rows, self.row_weights))

    def as_samples(self) -> ByClass:
        """However light a class is, its n rows now weigh at least n, so that a variance can divide by n − 1."""
        if self.row_weights is None:
            return self
        means = self.count()[self.y] / np.bincount(self.y)[self.y]
        return ByClass(self.y, self.n_classes, self.row_weights / np.minimum(means, 1.0))
