"""Many short lists laid end to end in one array, so that NumPy can work on all of them in one call."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.impurity import TOLERANCE

T = TypeVar("T", bound=np.generic)
_END = np.ones(1, dtype=bool)


class Segments(NamedTuple):
    """Segment r has `lengths[r]` items, from `starts[r]` up to `stops[r]`. Items run along the last axis."""

    starts: Ints
    stops: Ints
    lengths: Ints  # never 0

    @classmethod
    def beginning(cls, begins: Bools) -> Segments:
        """A segment begins at each item that is marked."""
        bounds = np.concatenate([begins, _END]).nonzero()[0]
        starts, stops = bounds[:-1], bounds[1:]
        return cls(starts, stops, stops - starts)

    @classmethod
    def of(cls, lengths: Ints) -> Segments:
        stops = lengths.cumsum()
        return cls(stops - lengths, stops, lengths)

    @classmethod
    def equal(cls, keys: Ints) -> Segments:
        """The segments of equal keys."""
        return cls.beginning(changes(keys))

    def spread(self, values: NDArray[T]) -> NDArray[T]:
        """Each segment's value, for each of its items."""
        return values.repeat(self.lengths, -1)

    def counting_from(self, firsts: Ints | int) -> Ints:
        """A number for each item, which counts up from its segment's first number."""
        offsets = self.spread(firsts - self.starts)
        return offsets + np.arange(len(offsets))

    def sum(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.starts, axis=-1)

    def sum_of_integers(self, values: NDArray[Any]) -> NDArray[Any]:
        """`sum`, from the running sums. That is quicker where the segments are short."""
        sums: NDArray[Any] = np.add.accumulate(values, dtype=values.dtype).take(self.stops - 1)
        sums[1:] -= sums[:-1].copy()
        return sums

    def sums_before(self, counts: Floats) -> tuple[Floats, Floats]:
        """For (k, items) counts: the sum in each item's segment before that item, and the sum of each segment."""
        running = np.empty((len(counts), counts.shape[1] + 1))
        running[:, 0] = 0.0
        np.add.accumulate(counts, 1, out=running[:, 1:])
        at_start = running.take(self.starts, 1)
        before = self.spread(at_start)
        return np.subtract(running[:, :-1], before, out=before), running.take(self.stops, 1) - at_start

    def careful_sums_before(self, counts: Floats) -> tuple[Floats, Floats]:
        """`sums_before`, where a light segment may follow heavy ones.

        So that rounding does not swamp it, each segment is scaled to 1 and begins by taking back the one before.
        """
        whole = self.sum(counts)
        unit = whole.sum(axis=0)
        shares = counts / self.spread(unit)
        steps = shares.copy()
        steps[:, self.starts[1:]] -= (whole / unit)[:, :-1]
        sums = steps.cumsum(axis=1)
        sums -= shares
        sums -= self.spread(sums[:, self.starts])
        return np.maximum(sums * self.spread(unit), 0.0), whole

    def first_best(self, scores: Floats, tolerance: Floats | float = TOLERANCE) -> Ints:
        """The first item of each segment that ties with the segment's highest score."""
        best = (scores >= self.spread(np.maximum.reduceat(scores, self.starts) - tolerance)).nonzero()[0]
        return best if len(best) == len(self.starts) else best.take(best.searchsorted(self.starts))


def changes(keys: NDArray[Any]) -> Bools:
    """Marks the first item, and each one that differs from the item before."""
    changed = np.empty(len(keys), dtype=bool)
    changed[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=changed[1:])
    return changed


def spans(starts: Ints | int, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    return Segments.of(lengths).counting_from(starts)


def tally(index: Ints, weights: Floats, size: int) -> Floats:
    """The total weight at each index."""
    return np.bincount(index, weights, size).astype(float, copy=False)
