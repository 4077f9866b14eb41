"""Who gets the k votes.

Each of the k nearest rows has one. If several rows are as far away as the kth, nothing but their order in the table
could choose among them, so they all share the votes that the nearer rows leave:

    a class's votes = its nearer rows + its tied rows · (k − all nearer rows) / all tied rows
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints

TIE = 1e-9
"""Distances that differ by less than this share of their size are equal: the difference may be a rounding error."""


class Circles(NamedTuple):
    """The neighbours of n rows, grouped by distance. Those at the same distance lie on one circle."""

    on: Floats  # (n, circles, classes): the neighbours on each circle
    within: Floats  # the same, with those on all smaller circles
    total: Floats  # (n, circles): `within`, over all classes

    @classmethod
    def of(cls, distances: Floats, labels: Ints, copies: Ints, n_classes: int) -> Circles:
        """The arrays are (n, m), nearest first. Each entry stands for so many `copies` of a row."""
        n, m = distances.shape
        circle = np.zeros((n, m), dtype=np.intp)
        circle[:, 1:] = (~ties_with_next(distances)).cumsum(axis=1)
        on = tally(circle * n_classes + labels, m * n_classes, copies).reshape(n, m, n_classes)
        within = on.cumsum(axis=1)
        return cls(on, within, within @ np.ones(n_classes))

    def votes(self, k: int) -> Floats:
        """(n, classes): each class's share of k votes. It divides only once, so equal votes come out exactly equal."""
        kth = np.arange(len(self.on)), (self.total >= k).argmax(axis=1)
        tied, nearer = self.on[kth], self.within[kth] - self.on[kth]
        all_tied, all_nearer = tied.sum(axis=1, keepdims=True), nearer.sum(axis=1, keepdims=True)
        shares: Floats = (nearer * all_tied + tied * (k - all_nearer)) / (k * all_tied)
        return shares


def ties_with_next(distances: Floats) -> Bools:
    """(n, m − 1): whether each of the (n, m) sorted distances equals the next one."""
    return distances[:, 1:] <= distances[:, :-1] * (1 + TIE)


def tally(values: Ints, size: int, weights: Ints | None = None) -> Floats:
    """(n, size): how often each of 0, 1, … size − 1 occurs in each row of the (n, m) values."""
    bins = values + size * np.arange(len(values))[:, None]  # one for each (row, value)
    counts = np.bincount(bins.ravel(), None if weights is None else weights.ravel(), len(values) * size)
    return counts.reshape(-1, size).astype(float, copy=False)
