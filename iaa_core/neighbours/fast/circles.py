"""The vote with ties, for many rows and any k at once. Neighbours at the same distance lie on one circle."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.neighbours.ties import places


class Circles(NamedTuple):
    """The neighbours of n rows, grouped by distance."""

    on: Floats  # (n, circles, classes): the neighbours on each circle
    within: Floats  # the same, with those on all smaller circles
    total: Floats  # (n, circles): `within`, over all classes

    @classmethod
    def of(cls, distances: Floats, labels: Ints, copies: Ints, n_classes: int) -> Circles:
        """The arrays are (n, m), nearest first. Each entry stands for so many `copies` of a row."""
        n, m = distances.shape
        on = tally(places(distances) * n_classes + labels, m * n_classes, copies).reshape(n, m, n_classes)
        within = on.cumsum(axis=1)
        return cls(on, within, within @ np.ones(n_classes))

    def votes(self, k: int) -> Floats:
        """(n, classes): each class's share of k votes. It divides only once, so equal votes come out exactly equal."""
        kth = np.arange(len(self.on)), (self.total >= k).argmax(axis=1)
        tied, nearer = self.on[kth], self.within[kth] - self.on[kth]
        all_tied, all_nearer = tied.sum(axis=1, keepdims=True), nearer.sum(axis=1, keepdims=True)
        shares: Floats = (nearer * all_tied + tied * (k - all_nearer)) / (k * all_tied)
        return shares


def tally(values: Ints, size: int, weights: Ints | None = None) -> Floats:
    """(n, size): how often each of 0, 1, … size − 1 occurs in each row of the (n, m) values."""
    bins = values + size * np.arange(len(values))[:, None]  # one for each (row, value)
    counts = np.bincount(bins.ravel(), None if weights is None else weights.ravel(), len(values) * size)
    return counts.reshape(-1, size).astype(float, copy=False)
