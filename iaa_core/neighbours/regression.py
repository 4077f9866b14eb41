"""k-nearest neighbours for a number: a row gets the mean of the k training rows closest to it.

As with votes (see `model`), rows that are as far away as the kth share the places that the nearer rows leave.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats, Rows
from iaa_core.base import NumericRegressor
from iaa_core.neighbours.fast.line import Line
from iaa_core.neighbours.fast.search import Index
from iaa_core.neighbours.model import Voters, distances_to, k_nearest, usable_ks


def mean_of(voters: Voters, y: Floats, k: int) -> float:
    places_left = k - len(voters.nearer)
    return float(y[voters.nearer].sum() + places_left * y[voters.tied].mean()) / k


class RegressionNeighbours(NumericRegressor):
    """Training only remembers the rows. A column with large values decides the distance unless `standardise` is set."""

    _layout = "C"

    def __init__(self, k: int = 5, standardise: bool = False) -> None:
        self.k = k
        self.standardise = standardise

    def _fit(self, X: Floats, y: Floats) -> None:
        (self.k_,) = usable_ks([self.k], len(y))
        if self.k_ < self.k:
            self.notes_.append(f"k = {self.k} is more than the number of rows, so every row counts.")
        self.rows_, self.targets_ = X, y
        self._index = Line(X[:, 0], y) if Line.suits(X, y) else Index(X, np.zeros(len(y), dtype=np.intp))

    def _predict(self, X: Floats) -> Floats:
        return self._means(X, [self.k_])[0]

    def predictions_for(self, X: Rows, ks: Sequence[int]) -> list[Floats]:
        """What `predict` would give with each of these values of k. The neighbours are found only once."""
        return self._means(self._encode(X), usable_ks(ks, len(self.targets_)))

    def _means(self, X: Floats, ks: Sequence[int]) -> list[Floats]:
        if isinstance(self._index, Line):
            return [self._index.means(X[:, 0], k) for k in ks]
        if self._index.saves_time(len(X)):
            return list(self._index.means(X, ks, self.targets_))  # the same, without measuring every distance
        distances = [distances_to(x, self.rows_) for x in X]
        return [np.array([mean_of(k_nearest(own, k), self.targets_, k) for own in distances]) for k in ks]

    def voters(self, row: Rows) -> Voters:
        """The training rows whose mean is the prediction for this one row."""
        (x,) = self._encode([row])
        return k_nearest(distances_to(x, self.rows_), self.k_)
