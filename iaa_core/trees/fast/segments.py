"""Many short lists laid end to end in one array, so that NumPy can work on all of them in one call."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.impurity import TOLERANCE


class Segments(NamedTuple):
    """Segment r begins at `starts[r]`, and item i belongs to segment `of[i]`. No segment is empty."""

    starts: Ints
    of: Ints

    @classmethod
    def beginning(cls, begins: Bools) -> Segments:
        """A segment begins at each item that is marked."""
        return cls(begins.nonzero()[0], begins.cumsum() - 1)

    @classmethod
    def equal(cls, keys: Ints) -> Segments:
        """The segments of equal keys."""
        return cls.beginning(changes(keys))

    def sum(self, values: Floats) -> Floats:
        """Each segment's sum, along the last axis."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def running_sums(self, values: Floats) -> Floats:
        """The sum of each item and those before it in its segment, along the last axis."""
        sums = values.cumsum(axis=-1)
        sums -= (sums - values).take(self.starts, axis=-1).take(self.of, axis=-1)
        return sums

    def careful_running_sums(self, counts: Floats, whole: Floats) -> Floats:
        """`running_sums` of (k, items) counts whose `sum` is `whole`, where a light segment may follow heavy ones.

        So that rounding does not swamp it, each segment is scaled to 1 and begins by taking back the one before.
        """
        unit = whole.sum(axis=0)
        shares = counts / unit[self.of]
        steps = shares.copy()
        steps[:, self.starts[1:]] -= (whole / unit)[:, :-1]
        sums: Floats = steps.cumsum(axis=1)
        sums -= (sums - shares).take(self.starts, axis=1).take(self.of, axis=1)
        sums *= unit[self.of]
        return sums.clip(min=0.0)

    def position(self) -> Ints:
        """Each item's place in its segment."""
        return np.arange(len(self.of)) - self.starts[self.of]

    def first_best(self, scores: Floats) -> Ints:
        """The first item of each segment that ties with the segment's highest score."""
        best = (scores >= np.maximum.reduceat(scores, self.starts)[self.of] - TOLERANCE).nonzero()[0]
        return best[best.searchsorted(self.starts)]


def changes(keys: Ints) -> Bools:
    """Marks the first item, and each one that differs from the item before."""
    changed = np.empty(len(keys), dtype=bool)
    changed[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=changed[1:])
    return changed


def spans(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    offsets: Ints = (starts - lengths.cumsum() + lengths).repeat(lengths)
    return offsets + np.arange(len(offsets))


def sum_by(index: Ints, values: Floats, size: int) -> Floats:
    """(k, size): column j is the sum of the columns of the (k, n) `values` whose index is j."""
    cells = index + size * np.arange(len(values))[:, None]
    return tally(cells.ravel(), values.ravel(), size * len(values)).reshape(len(values), size)


def tally(index: Ints, weights: Floats, size: int) -> Floats:
    """The total weight at each index."""
    return np.bincount(index, weights, size).astype(float, copy=False)
