"""Two ways to find the points nearest to new rows. Both find the same ones, with every tie.

A k-d tree rules out most points unseen, but only if they lie in a few dimensions. Otherwise it is quicker to estimate
every distance with one matrix product, and then to measure only those that may be among the smallest.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.blocks import blocks
from iaa_core.neighbours.ties import TIE, ties_with_next

_NEIGHBOURS_AT_ONCE = 250_000
_ESTIMATES_AT_ONCE, _FEWEST_AT_ONCE = 2_000_000, 64  # with fewer new rows, a matrix product is slow
_FEW_COLUMNS, _FEW_POINTS, _SAMPLE = 5, 100, 500
_NEAR = 0.37  # see `_lie_in_few_dimensions`; normal values in five or six columns give this

Estimates: TypeAlias = NDArray[np.floating[Any]]


class Found(NamedTuple):
    """The nearest points to some rows, nearest first: both arrays are (rows, m). A row may end in distances of ∞."""

    distances: Floats
    entries: Ints

    def where(self, chosen: Bools | slice) -> Found:
        return Found(self.distances[chosen], self.entries[chosen])


def finder_for(X: Floats, rows: Ints) -> Tree | Scan:
    """The quicker way to search these rows of X."""
    if X.shape[1] <= _FEW_COLUMNS or len(rows) <= _FEW_POINTS or _lie_in_few_dimensions(_sample(X, rows)):
        return Tree(X, rows)
    return Scan(X, rows)


class Tree:
    def __init__(self, X: Floats, rows: Ints) -> None:
        from scipy.spatial import KDTree  # slow to import, and only this model needs it

        points = X if len(rows) == len(X) else X[rows]
        self._tree = KDTree(points, 20, balanced_tree=False)  # quicker to search from the empty parts of a board

    def nearest(self, new: Floats, k: int) -> Iterator[tuple[Ints, Found]]:
        """Batches of positions in `new`, with each row's k nearest points and all that tie with the kth."""
        waiting, m = np.arange(len(new)), k + 1
        while len(waiting):
            m, unfinished = min(m, self._tree.n), []
            together = max(1, _NEIGHBOURS_AT_ONCE // m)
            for start in range(0, len(waiting), together):
                rows = waiting[start : start + together]
                distances, entries = self._tree.query(new.take(rows, axis=0), m)
                found = Found(np.reshape(distances, (-1, m)), np.reshape(entries, (-1, m)))
                still_tied = np.asarray(ties_with_next(found.distances[:, k - 1 :]).all(axis=1))
                if m < self._tree.n and still_tied.any():
                    unfinished += rows[still_tied].tolist()
                    rows, found = rows[~still_tied], found.where(~still_tied)
                yield rows, found
            waiting, m = np.array(unfinished, dtype=np.intp), 2 * m


class Scan:
    """‖x − z‖² = ‖x‖² − 2x·z + ‖z‖² is a matrix product. Rounding makes it only an estimate, with a known error.

    The points are dealt into groups. The kth least of the groups' minima is at least the kth least estimate, and
    few groups have anything below it. So each estimate is read only once, to find its group's minimum.
    """

    def __init__(self, X: Floats, rows: Ints) -> None:
        self._X, self._rows = X, rows
        self._centre = np.median(_sample(X, rows), axis=0)  # short vectors have small errors
        self._reach = _reach(X)

    def nearest(self, new: Floats, k: int) -> Iterator[tuple[Ints, Found]]:
        """As `Tree.nearest`."""
        n = len(self._rows)
        k = min(k, n)
        size = int(np.clip((n / k) ** 0.5 / 3, 1, 32))  # of a group
        is_moderate = self._reach > 1e-10 and max(self._reach, _reach(new)) < 1e10
        points = self._as_columns(-(-n // size) * size, np.float32 if is_moderate else np.float64)
        together = max(_FEWEST_AT_ONCE, _ESTIMATES_AT_ONCE // n)
        space = np.empty((min(together, len(new)), points.shape[1]), points.dtype)
        for start in range(0, len(new), together):
            own = np.ascontiguousarray(new[start : start + together])
            x = own - self._centre
            squares = np.vecdot(x, x)
            factors = np.column_stack([-2 * x, np.ones(len(x)), squares]).astype(points.dtype)
            estimates = np.matmul(factors, points, out=space[: len(x)]).reshape(len(x), size, -1)
            minima = estimates.min(axis=1)
            limits = _with_errors(np.partition(minima, k - 1, axis=1)[:, k - 1], squares, len(points))
            for rows, which, entries in _at_most(limits, estimates, minima):
                yield start + np.arange(len(x))[rows], self._measured(own[rows], which, entries)

    def _as_columns(self, width: int, dtype: type[np.floating[Any]]) -> Estimates:
        """A column (z, ‖z‖², 1) for each point z. Those that fill up the `width` are too far away to be found."""
        points = np.zeros((width, self._X.shape[1] + 2), dtype)
        points[:, -2:] = np.finfo(dtype).max / 4, 1
        real = points[: len(self._rows)]
        for block in blocks(*real.shape):
            z = self._X.take(self._rows[block], axis=0) - self._centre
            real[block, :-2], real[block, -2] = z, np.vecdot(z, z)
        return points.T

    def _measured(self, new: Floats, which: Ints, entries: Ints) -> Found:
        """The true distance from each row `which[i]` to the point `entries[i]`. `which` is sorted."""
        squares = np.empty(len(which))
        for pairs in blocks(len(which), new.shape[1]):
            differences = self._X.take(self._rows.take(entries[pairs]), axis=0)
            differences -= new.take(which[pairs], axis=0)
            squares[pairs] = np.vecdot(differences, differences)
        counts = np.bincount(which)
        is_filled = np.arange(counts.max()) < counts[:, None]
        distances, padded = np.full(is_filled.shape, np.inf), np.zeros(is_filled.shape, dtype=np.intp)
        distances[is_filled], padded[is_filled] = np.sqrt(squares), entries
        order = np.arange(len(new))[:, None], distances.argsort(axis=1)
        return Found(distances[order], padded[order])


def _with_errors(kth: Estimates, squares: Floats, n_terms: int) -> Floats:
    """The largest estimate that a voter can have, if k points have estimates of at most `kth`. `squares` is ‖x‖².

    With γ for the rounding in a sum, an estimate of D² is out by at most γ(‖x‖ + ‖z‖)² ≤ γ(8‖x‖² + 2D²).
    That counts twice, because the k estimates may be too low and the voter's too high.
    """
    precision = np.finfo(kth.dtype)
    gamma = (n_terms + 4) * float(precision.eps) / 2
    return (kth + 16 * gamma * squares) * (1 + 6 * gamma + 1_000 * TIE) + n_terms * float(precision.tiny)


def _at_most(limits: Floats, estimates: Estimates, minima: Estimates) -> Iterator[tuple[slice, Ints, Ints]]:
    """The (row, point) pairs whose estimate is within the row's limit, for some of the rows at a time.

    `estimates` is (rows, size of a group, groups), and `minima` is (rows, groups).
    """
    _, size, n_groups = estimates.shape
    is_open = minima <= limits[:, None]
    together = max(1, _NEIGHBOURS_AT_ONCE // (size * int(np.count_nonzero(is_open, axis=1).max())))
    for start in range(0, len(limits), together):
        rows = slice(start, start + together)
        which, group = np.divmod(np.flatnonzero(is_open[rows]), n_groups)
        pair, member = np.divmod(np.flatnonzero(estimates[rows][which, :, group] <= limits[rows][which, None]), size)
        yield rows, which[pair], member * n_groups + group[pair]


def _lie_in_few_dimensions(points: Floats) -> bool:
    """In many dimensions, a point's nearest neighbours are almost as far from it as the usual point is."""
    from scipy.spatial.distance import cdist

    distances = np.sort(cdist(points[:: max(1, len(points) // 24)], points), axis=1)
    return bool(np.mean(distances[:, 2] <= _NEAR * distances[:, len(points) // 2]) >= 0.75)


def _sample(X: Floats, rows: Ints) -> Floats:
    return X.take(rows[np.linspace(0, len(rows) - 1, min(len(rows), _SAMPLE)).astype(np.intp)], axis=0)


def _reach(X: Floats) -> float:
    """The largest size of any value."""
    return float(max(X.max(initial=0), -X.min(initial=0)))
