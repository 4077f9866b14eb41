"""Regression trees of one numeric column, as the board has them.

Once the rows are sorted, a node is an interval of them. So two running sums, made once, give the gain of every split.
If the nₗ rows on the left of a node's n rows add up to D more than the node's mean would give them, then

    n · gain = D² n / (nₗ (n − nₗ))
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.fast.bins import Ranks, sorted_with_tags
from iaa_core.trees.fast.flat_tree import LEAF, FlatTree
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.segments import Segments, changes, spans
from iaa_core.trees.number_table import NumberTable
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import Subset
from iaa_core.trees.thresholds import halfway

_ROUNDING = 1e-14  # of the largest running sum
_FINEST = 1e4  # times that rounding: the smallest step of y that the sums are trusted with


def grow_intervals(ranks: Ranks, rules: Rules, flow: Flow, roots: int) -> FlatTree | None:
    """As `levels.grow_levels`. None if the table is of another kind, or if running sums would blur its numbers."""
    table = ranks.table
    if not (isinstance(table, NumberTable) and table.X.shape[1] == 1 and table.all_numeric and table.complete):
        return None
    if table.weighted:
        return None
    keys = ranks.cells.take(flow.row, 1) + (flow.node << ranks.cell_bits)
    keys, order = sorted_with_tags(keys, roots << ranks.cell_bits, np.arange(len(flow.row)))
    rows = Subset(flow.row[order], flow.weight[order].astype(float))
    y = table.target.take(rows.index)
    centre, steps = y.mean(), np.abs(np.diff(y))
    edges = np.append(changes(keys).nonzero()[0], len(y))  # where a split may fall: between two values of x
    terms = rows.weight, rows.weight * (y - centre), rows.weight * (y - centre) ** 2
    W, S, Q = (_running(term).take(edges) for term in terms)  # the number of rows, Σ y and Σ y² before each edge
    blur = _ROUNDING * np.abs(S).max()
    if np.count_nonzero(steps < _FINEST * blur) > np.count_nonzero(steps == 0):
        return None
    bounds = edges.searchsorted(keys.searchsorted(np.arange(roots + 1) << ranks.cell_bits))
    level = _running(steps > 0)  # it stays the same for as long as y does
    ends = level.take(edges[:-1]), level.take(edges - 1)
    low, high, is_test, cuts = _grow(W, S, ends, bounds, rules, blur)

    n, sums = W[high] - W[low], S[high] - S[low]
    total, squares = sums + n * centre, np.maximum(Q[high] - Q[low] - sums**2 / n, 0.0)
    leaves = np.full(len(edges), -1)
    leaves[low[~is_test]] = (~is_test).nonzero()[0]
    starts = (leaves >= 0).nonzero()[0]
    exact = table.counts_by_group(rows, leaves[starts].repeat(np.diff(edges[starts], append=len(y))), len(low))
    counts = np.where(is_test, [n - total - squares, total, squares], exact)

    below, above = (ranks.value(keys.take(edges[cuts] - side)) for side in (1, 0))
    thresholds, leeway = np.zeros((2, 1, len(low)))
    thresholds[0, is_test] = middle = halfway(below, above)
    leeway[0, is_test] = middle - below
    branches, none = 2 * is_test, np.zeros(0, dtype=np.intp)
    tests = np.where(is_test, 0, LEAF), roots + branches.cumsum() - branches, branches, thresholds, none, none
    return FlatTree(*tests, leeway, counts, roots)


def _grow(
    W: Floats, S: Floats, ends: tuple[Ints, Ints], bounds: Ints, rules: Rules, blur: float
) -> tuple[NDArray[Any], ...]:
    """Level by level: each node's first edge and its last, whether it is split, and the edge of each split."""
    low, high, levels = bounds[:-1], bounds[1:], list[tuple[NDArray[Any], ...]]()
    while len(low):
        first, stop = low + 1, high
        if rules.min_leaf > 1:
            first, stop = W.searchsorted(W[low] + rules.min_leaf), W.searchsorted(W[high] - rules.min_leaf, "right")
        is_test = (first < stop) & (ends[0][low] != ends[1][high]) & (len(levels) < rules.max_depth)
        split = is_test.nonzero()[0]
        a, b = low.take(split), high.take(split)
        cuts = _best_edges(W, S, a, b, first.take(split), stop.take(split), blur) if len(split) else split
        levels.append((low, high, is_test, cuts))
        low, high = np.array([[a, cuts], [cuts, b]]).swapaxes(1, 2).reshape(2, -1)
    return tuple(map(np.concatenate, zip(*levels, strict=True)))


def _best_edges(W: Floats, S: Floats, low: Ints, high: Ints, first: Ints, stop: Ints, blur: float) -> Ints:
    """For each node, the first of its edges from `first` up to `stop` that has the highest gain."""
    lengths = stop - first
    stops, edges = lengths.cumsum(), spans(first, lengths)
    nodes, before, sum_before = Segments(stops - lengths, stops, lengths), W.take(low), S.take(low)
    n = W.take(high) - before
    left, excess = W.take(edges), S.take(edges)
    left -= nodes.spread(before)
    excess -= nodes.spread(sum_before)
    excess -= left * nodes.spread((S.take(high) - sum_before) / n)
    left *= nodes.spread(n) - left
    scores = np.abs(excess, out=excess) / np.sqrt(left, out=left)  # √gain, in which rounding is at most `blur`
    return edges.take(nodes.first_best(scores, blur))


def leaves_along(tree: FlatTree, x: Floats) -> Ints:
    """The leaf of each known x. The thresholds cut the column into the leaves, each beside its parent's threshold."""
    tests = tree.branches.nonzero()[0]
    tests = tests.take(tree.thresholds[0].take(tests).argsort())
    leaves, left = np.zeros(len(tests) + 1, dtype=np.intp), tree.first.take(tests)
    leaves[:-1] = left
    leaves[1:] = np.where(tree.branches.take(left + 1), leaves[1:], left + 1)
    return np.asarray(leaves.take(tree.thresholds[0].take(tests).searchsorted(x)))


def _running(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([[0], values.cumsum()])
