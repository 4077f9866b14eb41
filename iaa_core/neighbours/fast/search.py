"""Finding a row's nearest training rows quickly, with a k-d tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.neighbours.fast.circles import Circles, tally
from iaa_core.neighbours.ties import LARGEST_COORDINATE, TIE, places, ties_with_next
from iaa_core.probabilities import with_exact_ties

_CELLS_AT_ONCE = 1_000_000  # rows × neighbours × classes


class Found(NamedTuple):
    """The nearest entries to some rows, nearest first: both arrays are (rows, m)."""

    distances: Floats
    entries: Ints

    def where(self, chosen: Bools) -> Found:
        return Found(self.distances[chosen], self.entries[chosen])


class Index:
    """The training rows. Identical rows of one class make one entry, so that many copies cost no more than one."""

    def __init__(self, X: Floats, y: Ints) -> None:
        from scipy.spatial import KDTree  # slow to import, and only this model needs it

        rows = np.ascontiguousarray(np.column_stack([X, y]))
        as_bytes = rows.view(f"V{rows[0].nbytes}").ravel()
        _, first, self.entry_of, self.copies = np.unique(as_bytes, True, True, True)
        self.tree = KDTree(X[first], 20, balanced_tree=False)  # quicker to search from the empty parts of a board
        self.labels, self.n_classes, self.n_rows = y[first], int(y.max()) + 1, len(y)

    def saves_time(self, n_new_rows: int) -> bool:
        """Whether the search is much quicker than measuring every distance, one new row at a time."""
        return n_new_rows * (self.n_rows + 500) > 7_000

    def votes(self, X: Floats, k: int) -> Floats:
        """(n, classes): each class's share of the k votes on each row."""
        votes = np.empty((len(X), self.n_classes))
        for rows, found in self._nearest(X, k):
            nearest, say = found.entries[:, :k], None
            if self.tree.n < self.n_rows:  # an entry's copies take as many of the votes as are left
                say = np.diff(self.copies[nearest].cumsum(axis=1).clip(max=k), prepend=0)
            votes[rows] = tally(self.labels[nearest], self.n_classes, say) / k
            if (tied := self._has_ties(found, k)).any():
                votes[rows[tied]] = self._circles(found.where(tied)).votes(k)
        return votes

    def means(self, X: Floats, k: int, y: Floats) -> Floats:
        """For each row, the mean of `y` over its k nearest training rows, as in `regression.mean_of`."""
        sums, means = np.bincount(self.entry_of, y), np.empty(len(X))
        for rows, found in self._nearest(X, k):
            if self.tree.n == self.n_rows:
                means[rows] = sums.take(found.entries[:, :k]).mean(axis=1)
                tied = self._has_ties(found, k)
                rows, found = rows[tied], found.where(tied)
            copies, own, place = self.copies[found.entries], sums[found.entries], places(found.distances)
            last = np.take_along_axis(place, (copies.cumsum(axis=1) >= k).argmax(axis=1)[:, None], axis=1)
            nearer, tied = place < last, place == last
            left = (k - np.vecdot(copies, nearer)) / np.vecdot(copies, tied)
            means[rows] = (np.vecdot(own, nearer) + left * np.vecdot(own, tied)) / k
        return means

    def left_out_errors(self, end: int, weights: Floats) -> Floats:
        """The leave-one-out error for k = 1, 2, … end − 1, from a single search. Each class's votes have a weight."""
        wrong = np.zeros(end - 1)
        for own, found in self._nearest(self.tree.data, end):
            is_plain = np.asarray(~ties_with_next(found.distances).any(axis=1) & (self.tree.n == self.n_rows))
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
        X, waiting, m = X.clip(-LARGEST_COORDINATE, LARGEST_COORDINATE), np.arange(len(X)), k + 1
        while len(waiting):
            m, unfinished = min(m, self.tree.n), []
            together = max(1, _CELLS_AT_ONCE // (m * self.n_classes))
            for start in range(0, len(waiting), together):
                rows = waiting[start : start + together]
                distances, entries = self.tree.query(X.take(rows, axis=0), m)
                found = Found(np.reshape(distances, (-1, m)), np.reshape(entries, (-1, m)))
                still_tied = np.asarray(ties_with_next(found.distances[:, k - 1 :]).all(axis=1))
                if m < self.tree.n and still_tied.any():
                    unfinished += rows[still_tied].tolist()
                    rows, found = rows[~still_tied], found.where(~still_tied)
                yield rows, found
            waiting, m = np.array(unfinished, dtype=np.intp), 2 * m

    def _has_ties(self, found: Found, k: int) -> Bools:
        """For each row, whether two entries may have to share a vote. With copies, any may be the last to vote."""
        first = k - 1 if self.tree.n == self.n_rows else 0
        return np.asarray(ties_with_next(found.distances[:, first : k + 1]).any(axis=1))

    def _circles(self, found: Found, without: Ints | None = None) -> Circles:
        """`without` names an entry for each row, of which one copy is left out."""
        copies = self.copies[found.entries] - (0 if without is None else found.entries == without[:, None])
        return Circles.of(found.distances, self.labels[found.entries], copies, self.n_classes)
