"""The votes and means of many rows at once, for one value of k or several, from a single search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.blocks import blocks
from iaa_core.neighbours.fast.circles import Circles, tally
from iaa_core.neighbours.fast.finders import Found, finder_for
from iaa_core.neighbours.ties import LARGEST_COORDINATE, TIE, places, ties_with_next
from iaa_core.probabilities import with_exact_ties

_CELLS_AT_ONCE = 300_000  # rows × neighbours × classes


class Index:
    """The training rows. Identical rows of one class make one entry, so that many copies cost no more than one."""

    def __init__(self, X: Floats, y: Ints) -> None:
        first = _first_identical(X, y)
        is_entry = first == np.arange(len(y))
        self._X, self._rows = X, np.flatnonzero(is_entry)
        self.entry_of = (is_entry.cumsum() - 1).take(first)
        self.copies, self.has_copies = np.bincount(self.entry_of), len(self._rows) < len(y)
        self.labels, self.n_classes, self.n_rows = y[self._rows], int(y.max()) + 1, len(y)
        self.finder = finder_for(X, self._rows)

    def saves_time(self, n_new_rows: int) -> bool:
        """Whether the search is much quicker than measuring every distance, one new row at a time."""
        return n_new_rows * (self.n_rows + 500) > 7_000

    def votes(self, X: Floats, ks: Sequence[int]) -> Floats:
        """(ks, n, classes): each class's share of the k votes on each row."""
        votes = np.empty((len(ks), len(X), self.n_classes))
        for rows, found in self._nearest(X, max(ks, default=1)):
            if len(ks) == 1:
                votes[0, rows] = self._votes_without_ties(found, ks[0])
                tied = self._has_ties(found, ks[0])
                rows, found = rows[tied], found.where(tied)
            if len(rows):
                circles = self._circles(found)
                for own, k in zip(votes, ks, strict=True):
                    own[rows] = circles.votes(k)
        return votes

    def means(self, X: Floats, ks: Sequence[int], y: Floats) -> Floats:
        """(ks, n): the mean of `y` over each row's k nearest training rows, as in `regression.mean_of`."""
        sums, means = np.bincount(self.entry_of, y), np.empty((len(ks), len(X)))
        for rows, found in self._nearest(X, max(ks, default=1)):
            if len(ks) == 1 and not self.has_copies:
                means[0, rows] = sums.take(found.entries[:, : ks[0]]).mean(axis=1)
                tied = self._has_ties(found, ks[0])
                rows, found = rows[tied], found.where(tied)
            copies, own, place = self.copies[found.entries], sums[found.entries], places(found.distances)
            so_far = copies.cumsum(axis=1)
            for mean, k in zip(means, ks, strict=True):
                last = np.take_along_axis(place, (so_far >= k).argmax(axis=1)[:, None], axis=1)
                nearer, tied = place < last, place == last
                left = (k - np.vecdot(copies, nearer)) / np.vecdot(copies, tied)
                mean[rows] = (np.vecdot(own, nearer) + left * np.vecdot(own, tied)) / k
        return means

    def left_out_errors(self, end: int, weights: Floats) -> Floats:
        """The leave-one-out error for k = 1, 2, … end − 1, from a single search. Each class's votes have a weight."""
        wrong = np.zeros(end - 1)
        for own, found in self._nearest(self._X[self._rows], end):
            is_plain = np.asarray(~ties_with_next(found.distances).any(axis=1) & (not self.has_copies))
            if is_plain.any():  # each row is its own nearest, and every other has one whole vote
                voters = self.labels[found.entries[is_plain, :end]]
                votes = [(voters[:, 1:] == c).cumsum(axis=1) * weight for c, weight in enumerate(weights)]
                wrong += (with_exact_ties(np.array(votes), TIE).argmax(axis=0) != voters[:, :1]).sum(axis=0)
            if len(tied := own[~is_plain]):
                others, labels = self._circles(found.where(~is_plain), without=tied), self.labels[tied]
                weighted = ((others.votes(k) * weights).T for k in range(1, end))
                answers = np.array([with_exact_ties(each, TIE).argmax(axis=0) for each in weighted])
                wrong += (answers.reshape(-1, len(tied)) != labels) @ self.copies[tied]
        return wrong / self.n_rows

    def _nearest(self, X: Floats, k: int) -> Iterator[tuple[Ints, Found]]:
        """Batches of row positions, with each row's k nearest entries and enough more to hold a tie with the kth."""
        if X.max(initial=0) > LARGEST_COORDINATE or X.min(initial=0) < -LARGEST_COORDINATE:
            X = X.clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)
        for rows, found in self.finder.nearest(X, k):
            together = max(1, _CELLS_AT_ONCE // (found.entries.shape[1] * self.n_classes))
            for start in range(0, len(rows), together):
                yield rows[start : start + together], found.where(slice(start, start + together))

    def _votes_without_ties(self, found: Found, k: int) -> Floats:
        nearest, say = found.entries[:, :k], None
        if self.has_copies:  # an entry's copies take as many of the votes as are left
            say = np.diff(self.copies[nearest].cumsum(axis=1).clip(max=k), prepend=0)
        return tally(self.labels[nearest], self.n_classes, say) / k

    def _has_ties(self, found: Found, k: int) -> Bools:
        """For each row, whether two entries may have to share a vote. With copies, any may be the last to vote."""
        first = 0 if self.has_copies else k - 1
        return np.asarray(ties_with_next(found.distances[:, first : k + 1]).any(axis=1))

    def _circles(self, found: Found, without: Ints | None = None) -> Circles:
        """`without` names an entry for each row, of which one copy is left out."""
        copies = self.copies[found.entries] - (0 if without is None else found.entries == without[:, None])
        return Circles.of(found.distances, self.labels[found.entries], copies, self.n_classes)


def _first_identical(X: Floats, y: Ints) -> Ints:
    """For each row, the first row that has the same values and class.

    Only rows that share one weighted sum of their values are compared. If that misses a copy, the copy just ties.
    """
    mixes = np.vecdot(X, np.cos(np.arange(1, X.shape[1] + 1))) + y
    kind, positions = pd.factorize(mixes)[0], np.arange(len(y))
    first = np.flatnonzero(np.diff(np.maximum.accumulate(kind), prepend=-1))[kind]  # kinds are numbered in order
    later = np.flatnonzero(first < positions)
    for block in blocks(len(later), X.shape[1]):
        rows = later[block]
        differs = (X[rows] != X[first[rows]]).any(axis=1) | (y[rows] != y[first[rows]])
        first[rows[differs]] = rows[differs]
    are_few = len(later) < len(y) / 50 and np.bincount(first).max() <= 4  # then a search is quicker with them left in
    return positions if are_few else first
