"""Regression trees of one numeric column, as the board has them.

Once the rows are sorted, a node is an interval of them. So two running sums, made once, give the gain of every split.
If the nₗ rows on the left of a node's n rows add up to D more than the node's mean would give them, then

    n · gain = D² n / (nₗ (n − nₗ))
"""

from __future__ import annotations

from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.fast.bins import Ranks, sorted_with_tags
from iaa_core.trees.fast.flat_tree import LEAF, FlatTree
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.segments import Segments, changes
from iaa_core.trees.number_table import MEAN, NumberTable
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import halfway

_ROUNDING = 1e-14  # of the largest running sum
_FINEST = 1e4  # times that rounding: the smallest step of y that the sums are trusted with


def suits(table: LabelledTable) -> TypeGuard[NumberTable]:
    is_plain = table.all_numeric and table.complete and not table.weighted
    return isinstance(table, NumberTable) and table.X.shape[1] == 1 and is_plain


def grow_intervals(ranks: Ranks, table: NumberTable, rules: Rules, flow: Flow, roots: int) -> FlatTree | None:
    """As `levels.grow_levels`. None if running sums would blur the table's numbers."""
    keys = ranks.cells.take(flow.row, 1) + (flow.node << ranks.cell_bits)
    keys, order = sorted_with_tags(keys, roots << ranks.cell_bits, np.arange(len(flow.row)))
    assert order is not None
    rows = Subset(flow.row.take(order), flow.weight.take(order).astype(float, copy=False))
    y = table.target.take(rows.index)
    centre, steps = y.mean(), np.abs(np.diff(y, prepend=y[0]))
    edges = np.append(changes(keys).nonzero()[0], len(y))  # where a split may fall: between two values of x
    y -= centre
    sums = np.zeros((3, len(y) + 1))  # the number of rows, Σ y and Σ y² before each row
    for running, terms in zip(sums, (rows.weight, rows.weight * y, rows.weight * y * y), strict=True):
        terms.cumsum(out=running[1:])
    sums = sums.take(edges, 1)
    blur = _ROUNDING * np.abs(sums[1]).max()
    if np.count_nonzero(steps < _FINEST * blur) > np.count_nonzero(steps == 0):
        return None
    run = (steps > 0).astype(np.int32).cumsum()  # it stays the same for as long as y does
    bounds = edges.searchsorted(keys.searchsorted(np.arange(roots + 1) << ranks.cell_bits))
    low, high, is_test, cuts = _grow(sums[:2], (run.take(edges[:-1]), run.take(edges - 1)), bounds, rules, blur)

    tests, leaves = is_test.nonzero()[0], (~is_test).nonzero()[0]
    leaf = np.zeros(len(y), dtype=np.intp)  # 1 at the first row of each leaf but the first
    leaves = leaves.take(low.take(leaves).argsort())
    leaf[edges.take(low.take(leaves[1:]))] = 1
    counts = np.empty((3, len(low)))
    n, total, squares = sums.take(high.take(tests), 1) - sums.take(low.take(tests), 1)
    total, squares = total + n * centre, np.maximum(squares - total**2 / n, 0.0)
    exact = table.counts_by_group(rows, leaf.cumsum(), len(leaves))  # a leaf's mean is an answer, so no digit may go
    for whole, of_tests, of_leaves in zip(counts, (n - total - squares, total, squares), exact, strict=True):
        whole[tests], whole[leaves] = of_tests, of_leaves

    below, above = (ranks.value(keys.take(edges.take(cuts) - side)) for side in (1, 0))
    (thresholds, leeway), middle = np.zeros((2, len(low))), halfway(below, above)
    thresholds[tests], leeway[tests] = middle, middle - below
    branches, none = 2 * is_test, np.zeros(0, dtype=np.intp)
    first = roots + branches.cumsum() - branches
    return FlatTree(LEAF * ~is_test, first, branches, thresholds[None], none, none, leeway[None], counts, roots)


def _grow(sums: Floats, runs: tuple[Ints, Ints], bounds: Ints, rules: Rules, blur: float) -> tuple[NDArray[Any], ...]:
    """Level by level: each node's first edge and its last, whether it is split, and the edge of each split."""
    low, high, levels, rows = bounds[:-1], bounds[1:], list[tuple[NDArray[Any], ...]](), sums[0]
    while len(low):
        first, stop = low + 1, high
        if rules.min_leaf > 1:
            first = rows.searchsorted(rows.take(low) + rules.min_leaf)
            stop = rows.searchsorted(rows.take(high) - rules.min_leaf, "right")
        is_test = (first < stop) & (runs[0].take(low) != runs[1].take(high)) & (len(levels) < rules.max_depth)
        cuts = split = is_test.nonzero()[0]
        children = np.empty((2, len(split), 2), dtype=np.intp)  # the first edges and the last, of each left and right
        if len(split):
            children[0, :, 0], children[1, :, 1] = ends = low.take(split), high.take(split)
            cuts = _best_edges(sums, *ends, first.take(split), stop.take(split), blur)
            children[0, :, 1] = children[1, :, 0] = cuts
        levels.append((low, high, is_test, cuts))
        low, high = children.reshape(2, -1)
    return tuple(map(np.concatenate, zip(*levels, strict=True)))


def _best_edges(sums: Floats, low: Ints, high: Ints, first: Ints, stop: Ints, blur: float) -> Ints:
    """For each node, the first of its edges from `first` up to `stop` that has the highest gain."""
    lengths = stop - first
    stops = lengths.cumsum()
    nodes, before = Segments(stops - lengths, stops, lengths), sums.take(low, 1)
    edges, whole = nodes.spread(stop - stops) + np.arange(stops[-1]), sums.take(high, 1) - before
    left, excess = on_left = sums.take(edges, 1)
    on_left -= nodes.spread(before)
    whole[1] /= whole[0]
    n, mean = nodes.spread(whole)
    excess -= np.multiply(mean, left, out=mean)
    left *= np.subtract(n, left, out=n)
    scores = np.abs(excess, out=excess) / np.sqrt(left, out=left)  # √gain, in which rounding is at most `blur`
    return np.asarray(edges.take(nodes.first_best(scores, blur)))


def steps_of(tree: FlatTree) -> tuple[Floats, Floats]:
    """The thresholds in order, and the mean of the leaf in each gap. A leaf lies beside its parent's threshold."""
    tests = tree.branches.nonzero()[0]
    tests = tests.take(tree.thresholds[0].take(tests).argsort())
    leaves, left = np.zeros(len(tests) + 1, dtype=np.intp), tree.first.take(tests)
    leaves[:-1] = left
    leaves[1:] = np.where(tree.branches.take(left + 1), leaves[1:], left + 1)
    counts = tree.counts.take(leaves, 1)
    return tree.thresholds[0].take(tests), counts[MEAN] / counts.sum(axis=0)
