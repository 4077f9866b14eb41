"""k-nearest neighbours: a row gets the commonest class among the k training rows closest to it."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows
from iaa_core.base import NumericClassifier, check_choice, check_number
from iaa_core.neighbours.search import Index
from iaa_core.neighbours.voting import tally, ties_with_next


class NearestNeighbours(NumericClassifier):
    """Distance is Euclidean, so a column with large values dominates unless `standardise` is set.

    Rows that tie with the kth nearest share the last votes (see `voting`), so the order of the rows does not matter.
    """

    def __init__(self, k: int = 5, standardise: bool = False) -> None:
        self.k = k
        self.standardise = standardise

    def predict_proba(self, X: Rows) -> Floats:
        """Each class's share of the votes."""
        return self.class_scores(X)

    def neighbours(self, X: Rows) -> tuple[Floats, Ints]:
        """The distances to, and positions of, each row's nearest training rows, nearest first.

        Both are (n, k), or wider if a row has more than k voters.
        """
        distances = self.index_.distances(self._encode(X))
        rows = distances.argsort(axis=1, kind="stable")
        distances = np.take_along_axis(distances, rows, axis=1)
        tied_with_kth = ties_with_next(distances[:, self.k_ - 1 :]).cumprod(axis=1)
        voters = self.k_ + tied_with_kth.sum(axis=1).max(initial=0)
        return distances[:, :voters], rows[:, :voters]

    def left_out_errors(self) -> Floats:
        """The share of training rows classed wrongly by their 1, 2, … k − 1 nearest other rows."""
        index, wrong = self.index_, np.zeros(self.k_ - 1)
        for own, found in index.nearest(index.tree.data, self.k_):
            others, labels, copies = index.circles(found, without=own), index.labels[own], index.copies[own]
            wrong += [copies @ (others.votes(k).argmax(axis=1) != labels) for k in range(1, self.k_)]
        return wrong / len(self.labels_)

    def _fit(self, X: Floats, y: Ints) -> None:
        check_number("k", self.k, 1, whole=True)
        check_choice("standardise", self.standardise, (False, True))
        self.k_ = min(int(self.k), len(y))
        if self.k_ < self.k:
            self.notes_.append(f"k = {self.k} is more than the number of rows, so every row votes.")
        self.labels_, self.index_ = y, Index(X, y)

    def _scores(self, X: Floats) -> Floats:
        index, k, votes = self.index_, self.k_, np.empty((len(X), len(self.classes_)))
        for rows, found in index.nearest(X, k):
            votes[rows] = tally(index.labels[found.entries[:, :k]], len(self.classes_)) / k
            if (tied := index.has_ties(found, k)).any():
                votes[rows[tied]] = index.circles(found.where(tied)).votes(k)
        return votes
