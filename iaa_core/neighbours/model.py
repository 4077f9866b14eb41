"""k-nearest neighbours: a row gets the commonest class among the k training rows closest to it."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows
from iaa_core.base import NumericClassifier, check_choice, check_number


class NearestNeighbours(NumericClassifier):
    """Distance is Euclidean, so a column with large values dominates unless `standardise` is set."""

    def __init__(self, k: int = 5, standardise: bool = False) -> None:
        self.k = k
        self.standardise = standardise

    def predict_proba(self, X: Rows) -> Floats:
        """Each class's share of the votes."""
        return self.class_scores(X)

    def neighbours(self, X: Rows) -> tuple[Floats, Ints]:
        """The distances to, and positions of, each row's nearest training rows: both (n, k), nearest first."""
        return self._nearest(self._encode(X))

    def left_out_errors(self) -> Floats:
        """The share of training rows classed wrongly by their 1, 2, … k − 1 nearest other rows."""
        n = len(self.labels_)
        rows = self._nearest(self.index_.data)[1]
        itself = rows == np.arange(n)[:, None]
        itself[:, -1] |= ~itself.any(axis=1)  # among many identical rows, a row may not have found itself
        votes, errors = np.zeros((n, len(self.classes_)), dtype=np.intp), []
        for voters in rows[~itself].reshape(n, -1).T:
            votes[np.arange(n), self.labels_[voters]] += 1
            errors.append(np.mean(votes.argmax(axis=1) != self.labels_))
        return np.array(errors)

    def _fit(self, X: Floats, y: Ints) -> None:
        from scipy.spatial import KDTree  # slow to import, and only this model needs it

        check_number("k", self.k, 1, whole=True)
        check_choice("standardise", self.standardise, (False, True))
        self.k_ = min(int(self.k), len(y))
        if self.k_ < self.k:
            self.notes_.append(f"k = {self.k} is more than the number of rows, so every row votes.")
        self.labels_ = y
        self.index_ = KDTree(X, copy_data=True)

    def _nearest(self, X: Floats) -> tuple[Floats, Ints]:
        distances, rows = self.index_.query(X, k=self.k_)
        # A distance too large for a float comes back with no row; at that range any row is as near as another.
        return np.reshape(distances, (-1, self.k_)), np.reshape(rows, (-1, self.k_)) % len(self.labels_)

    def _scores(self, X: Floats) -> Floats:
        n, n_classes = len(X), len(self.classes_)
        votes = self.labels_[self._nearest(X)[1]] + n_classes * np.arange(n)[:, None]  # a bin for each (row, class)
        return np.bincount(votes.ravel(), minlength=n * n_classes).reshape(n, n_classes) / self.k_
