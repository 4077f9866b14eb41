"""k-nearest neighbours: a row gets the commonest class among the k training rows closest to it.

Each of the k nearest rows has one vote. If several rows are as far away as the kth, only their order in the table
could choose among them. So they all share the votes that the nearer rows leave:

    a class's votes = its nearer rows + its tied rows · (k − all nearer rows) / all tied rows
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows
from iaa_core.base import NumericClassifier, check_number
from iaa_core.class_weights import class_weights, unused_weights
from iaa_core.data.blocks import blocks
from iaa_core.neighbours.fast.search import Index
from iaa_core.neighbours.ties import LARGEST_COORDINATE, TIE, places
from iaa_core.probabilities import with_exact_ties


class Voters(NamedTuple):
    """The training rows that vote on one new row, as positions, nearest first."""

    nearer: Ints  # closer than the kth nearest
    tied: Ints  # the kth nearest, and any that are just as far away
    radius: float  # the distance to the farthest of them


def distances_to(x: Floats, rows: Floats) -> Floats:
    """The Euclidean distance √Σ (xⱼ − rowⱼ)² from x to each of the (n, d) rows."""
    x = x.clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)
    return np.concatenate([np.sqrt(((rows[block] - x) ** 2).sum(axis=1)) for block in blocks(*rows.shape)])


def k_nearest(distances: Floats, k: int) -> Voters:
    """Sort the rows by distance, and take the k nearest and any that tie with the kth."""
    order = distances.argsort(kind="stable")
    place = places(distances[order])
    nearer, tied = order[place < place[k - 1]], order[place == place[k - 1]]
    return Voters(nearer, tied, float(distances[tied[-1]]))


def vote(voters: Voters, y: Ints, k: int, n_classes: int) -> Floats:
    """Each class's share of the k votes. It divides only once, so equal votes come out exactly equal."""
    nearer = np.bincount(y[voters.nearer], minlength=n_classes)
    tied = np.bincount(y[voters.tied], minlength=n_classes)
    votes_left, n_tied = k - len(voters.nearer), len(voters.tied)
    return (nearer * n_tied + tied * votes_left) / (k * n_tied)


def usable_ks(ks: Sequence[int], n_rows: int) -> list[int]:
    """The values of k, checked. If one is more than the number of rows, every row votes."""
    for k in ks:
        check_number("k", k, 1, whole=True)
    return [min(int(k), n_rows) for k in ks]


class NearestNeighbours(NumericClassifier):
    """Training only remembers the rows. A column with large values decides the distance unless `standardise` is set.

    With `class_weight`, each vote is multiplied by the weight of its class.
    """

    _layout = "C"

    def __init__(
        self, k: int = 5, standardise: bool = False, class_weight: str | Mapping[Any, float] | None = None
    ) -> None:
        self.k = k
        self.standardise = standardise
        self.class_weight = class_weight

    def _fit(self, X: Floats, y: Ints) -> None:
        (self.k_,) = usable_ks([self.k], len(y))
        self._weights = class_weights(self.class_weight, self.classes_, np.bincount(y).astype(float))
        self.notes_ += unused_weights(self.class_weight, self.classes_)
        if self.k_ < self.k:
            self.notes_.append(f"k = {self.k} is more than the number of rows, so every row votes.")
        self.rows_, self.labels_ = X, y
        self._index = Index(X, y)

    def _scores(self, X: Floats) -> Floats:
        return self._weighted(self._votes(X, [self.k_])[0])

    def class_scores_for(self, X: Rows, ks: Sequence[int]) -> list[Floats]:
        """What `class_scores` would give with each of these values of k. The neighbours are found only once."""
        return list(map(self._weighted, self._votes(self._encode(X), usable_ks(ks, len(self.labels_)))))

    def _votes(self, X: Floats, ks: Sequence[int]) -> Floats:
        """(ks, n, classes): each class's share of the votes on each row, for each k."""
        if self._index.saves_time(len(X)):
            return self._index.votes(X, ks)  # the same votes, without measuring every distance
        votes = np.empty((len(ks), len(X), len(self.classes_)))
        for i, x in enumerate(X):
            distances = distances_to(x, self.rows_)
            for own, k in zip(votes, ks, strict=True):
                own[i] = vote(k_nearest(distances, k), self.labels_, k, len(self.classes_))
        return votes

    def _weighted(self, votes: Floats) -> Floats:
        if not self.class_weight:
            return votes
        weighted = votes * self._weights
        return with_exact_ties(weighted.T / weighted.sum(axis=1), TIE).T

    def predict_proba(self, X: Rows) -> Floats:
        """Each class's share of the votes."""
        return self.class_scores(X)

    def voters(self, row: Rows) -> Voters:
        """The training rows that vote on this one row."""
        (x,) = self._encode([row])
        return k_nearest(distances_to(x, self.rows_), self.k_)

    def left_out_errors(self) -> Floats:
        """The share of training rows classed wrongly by their 1, 2, … k − 1 nearest other rows."""
        return self._index.left_out_errors(self.k_, self._weights)
