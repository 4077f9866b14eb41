"""Finding a row's nearest training rows quickly, with a k-d tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.neighbours.voting import Circles, ties_with_next

_FARTHEST = 1e150  # the square of a much larger number would overflow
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
        _, first, self._entry_of_row, self.copies = np.unique(
            as_bytes, return_index=True, return_inverse=True, return_counts=True
        )
        self.tree = KDTree(X[first], balanced_tree=False)  # quicker to search from the empty parts of a board
        self.labels, self.n_classes = y[first], int(y.max()) + 1

    def distances(self, X: Floats) -> Floats:
        """(n, training rows): the distance from each row to every training row."""
        from scipy.spatial.distance import cdist

        return cdist(X.clip(-_FARTHEST, _FARTHEST), self.tree.data)[:, self._entry_of_row]

    def nearest(self, X: Floats, k: int) -> Iterator[tuple[Ints, Found]]:
        """Batches of row positions, with each row's k nearest entries and enough more to hold a tie with the kth."""
        X, waiting, m = X.clip(-_FARTHEST, _FARTHEST), np.arange(len(X)), k + 1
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

    def has_ties(self, found: Found, k: int) -> Bools:
        """For each row, whether its voters may be other than its k nearest entries, with one vote each."""
        if self.tree.n < k:
            return np.ones(len(found.entries), dtype=bool)
        tied = np.asarray(ties_with_next(found.distances[:, k - 1 : k + 1]).any(axis=1))
        if self.tree.n < len(self._entry_of_row):
            tied |= (self.copies > 1)[found.entries[:, :k]].any(axis=1)
        return tied

    def circles(self, found: Found, without: Ints | None = None) -> Circles:
        """`without` names an entry for each row, of which one copy is left out."""
        copies = self.copies[found.entries] - (0 if without is None else found.entries == without[:, None])
        return Circles.of(found.distances, self.labels[found.entries], copies, self.n_classes)
