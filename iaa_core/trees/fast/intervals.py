"""Regression trees of one numeric column, as the board has them.

Once the rows are sorted, a node is an interval of them. So two running sums, made once, give the gain of every split.
If the nₗ rows on the left of a node's n rows add up to D more than the node's mean would give them, then

    n · gain = D² n / (nₗ (n − nₗ))
"""

from __future__ import annotations

from itertools import pairwise
from typing import Any, NamedTuple, TypeGuard

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.flat_tree import LEAF, FlatTree
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.segments import Segments, changes, spans
from iaa_core.trees.fast.sort_keys import Packed, Ranks, sorted_with_tags
from iaa_core.trees.number_table import MEAN, NumberTable
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import halfway, rounded

_ROUNDING = 1e-14  # of the largest running sum
_FINEST = 1e4  # times that rounding: the smallest step of y that the sums are trusted with


class _Sorted(NamedTuple):
    """The rows of several trees end to end, each tree's in order of x. An edge lies between two values of x."""

    ranks: Ranks
    keys: Packed
    rows: Subset
    y: Floats  # measured from `centre`
    centre: float
    edges: Ints  # the row after each edge
    bounds: Ints  # the edge before each tree, and the last one
    sums: Floats  # (2, edges): the number of rows and Σ y before each edge
    blur: float  # how much of a sum may be rounding
    runs: tuple[Ints, Ints]  # a number that changes whenever y does: at the row after each edge, and at the row before

    def is_mixed(self, low: Ints, high: Ints) -> Bools:
        """Whether the rows between these edges differ in y."""
        mixed: Bools = self.runs[0].take(low) != self.runs[1].take(high)
        return mixed

    def thresholds(self, cuts: Ints) -> tuple[Floats, Floats]:
        """The x halfway across each of these edges, and its leeway."""
        after = self.edges.take(cuts)
        below, above = (self.ranks.value(self.keys.take(rows), 0) for rows in (after - 1, after))
        middle = halfway(below, above)
        return middle, middle - below


class _Nodes(NamedTuple):
    """In level order."""

    low: Ints  # each node's first edge
    high: Ints  # and its last
    is_test: Bools


class _Leaves(NamedTuple):
    """From left to right."""

    edges: Ints  # the edge before each leaf, and the last one
    counts: Floats


def suits(table: LabelledTable) -> TypeGuard[NumberTable]:
    is_plain = table.all_numeric and table.complete and not table.weighted
    return isinstance(table, NumberTable) and table.X.shape[1] == 1 and is_plain


def grow_intervals(ranks: Ranks, table: NumberTable, rules: Rules, flow: Flow, roots: int) -> FlatTree | None:
    """As `levels.grow_levels`. None if running sums would blur the table's numbers."""
    if (line := _sort(ranks, table, flow, roots)) is None:
        return None
    nodes, cuts = _grow(line, rules, roots)
    return _assemble(line, nodes, _leaves(line, table, cuts), roots)


def grow_with_steps(
    table: NumberTable, rules: Rules, flow: Flow, roots: int
) -> tuple[FlatTree, list[tuple[Floats, Floats]]] | None:
    """As `grow_intervals` for the first tree. Of each other tree, only what `steps_of` gives, with tidy thresholds."""
    if (line := _sort(Ranks(table), table, flow, roots)) is None:
        return None
    nodes, cuts = _grow(line, rules, 1)
    leaves = _leaves(line, table, cuts)
    first, *others = leaves.edges.searchsorted(line.bounds[1:]).tolist()  # the leaves before each of the other trees
    middle, leeway = line.thresholds(leaves.edges[first + 1 : -1])
    thresholds, means = rounded(middle, leeway), _means(leaves.counts[:, first:])
    stops = [stop - first for stop in others]
    steps = [(thresholds[start : stop - 1], means[start:stop]) for start, stop in pairwise([0, *stops])]
    in_first = (nodes.low < line.bounds[1]).nonzero()[0]
    return _assemble(line, _Nodes._make(each.take(in_first) for each in nodes), leaves, 1), steps


def _sort(ranks: Ranks, table: NumberTable, flow: Flow, roots: int) -> _Sorted | None:
    keys = ranks.cells.take(flow.row, 1).astype(np.intp) + (flow.node << ranks.cell_bits)
    keys, order = sorted_with_tags(keys, roots << ranks.cell_bits, np.arange(len(flow.row)))
    rows = Subset(flow.row.take(order), flow.weight.take(order).astype(float, copy=False))
    y = table.target.take(rows.index)
    centre, steps = y.sum() / len(y), np.abs(y[1:] - y[:-1])
    edges = np.concatenate([changes(keys), [True]]).nonzero()[0]
    run = changes(y).cumsum(dtype=np.int32)
    y -= centre
    sums = np.zeros((2, len(y) + 1))
    rows.weight.cumsum(out=sums[0, 1:])
    (rows.weight * y).cumsum(out=sums[1, 1:])
    sums = sums.take(edges, 1)
    blur = _ROUNDING * np.abs(sums[1]).max()
    if np.count_nonzero(steps < _FINEST * blur) > np.count_nonzero(steps == 0):
        return None
    bounds = edges.searchsorted(keys.searchsorted(np.arange(roots + 1) << ranks.cell_bits))
    return _Sorted(ranks, keys, rows, y, centre, edges, bounds, sums, blur, (run.take(edges[:-1]), run.take(edges - 1)))


def _grow(line: _Sorted, rules: Rules, wanted: int) -> tuple[_Nodes, Ints]:
    """The nodes, level by level, and every edge that is cut. Only the first `wanted` trees are sure of all their nodes.

    Where no rule can stop it, a node is split until each leaf has one x or one y. The order of those cuts changes no
    prediction, so the other trees make them without a search.
    """
    low, high, rows, end = line.bounds[:-1], line.bounds[1:], line.sums[0], line.bounds[wanted]
    levels, cuts = list[tuple[NDArray[Any], ...]](), [line.bounds]
    for levels_left in range(rules.max_depth, 0, -1):
        first, stop = low + 1, high
        if rules.min_leaf > 1:
            first = rows.searchsorted(rows.take(low) + rules.min_leaf)
            stop = rows.searchsorted(rows.take(high) - rules.min_leaf, "right")
        is_test = (first < stop) & line.is_mixed(low, high)
        if rules.min_leaf == 1 and low[-1] >= end:
            is_certain = is_test & (low >= end) & (stop - first <= levels_left)
            if is_certain.any():
                inner = spans(first[is_certain], (stop - first)[is_certain])
                cuts.append(inner[line.is_mixed(inner - 1, inner + 1)])
                is_test &= ~is_certain
        split = is_test.nonzero()[0]
        if len(split) == 0:
            break
        levels.append((low, high, is_test))
        low, high = low.take(split), high.take(split)
        cuts.append(_best_edges(line.sums, low, high, first.take(split), stop.take(split), line.blur))
        low, high = low.repeat(2), high.repeat(2)
        low[1::2] = high[::2] = cuts[-1]
    levels.append((low, high, np.zeros(len(low), dtype=bool)))
    return _Nodes._make(map(np.concatenate, zip(*levels, strict=True))), np.concatenate(cuts)


def _best_edges(sums: Floats, low: Ints, high: Ints, first: Ints, stop: Ints, blur: float) -> Ints:
    """For each node, the first of its edges from `first` up to `stop` that has the highest gain."""
    nodes, before = Segments.of(stop - first), sums.take(low, 1)
    edges, whole = nodes.counting_from(first), sums.take(high, 1) - before
    left, excess = on_left = sums.take(edges, 1)
    on_left -= nodes.spread(before)
    whole[1] /= whole[0]
    n, mean = nodes.spread(whole)
    excess -= np.multiply(mean, left, out=mean)
    left *= np.subtract(n, left, out=n)
    scores = np.abs(excess, out=excess) / np.sqrt(left, out=left)  # √gain, in which rounding is at most `blur`
    return np.asarray(edges.take(nodes.first_best(scores, blur)))


def _leaves(line: _Sorted, table: NumberTable, cuts: Ints) -> _Leaves:
    """A leaf's mean is an answer, so no digit may go: it is counted from its rows, and not from the running sums."""
    is_cut = np.zeros(len(line.edges), dtype=bool)
    is_cut[cuts] = True
    edges = is_cut.nonzero()[0]
    starts = line.edges.take(edges)
    leaf = np.arange(len(edges) - 1).repeat(starts[1:] - starts[:-1])
    return _Leaves(edges, table.counts_by_group(line.rows, leaf, len(edges) - 1))


def _assemble(line: _Sorted, nodes: _Nodes, leaves: _Leaves, roots: int) -> FlatTree:
    """The first `roots` trees, from their nodes."""
    low, high, is_test = nodes
    leaf_after = np.empty(len(line.edges), dtype=np.intp)
    leaf_after[leaves.edges] = np.arange(len(leaves.edges))
    counts, tests = leaves.counts.take(leaf_after.take(low), 1), is_test.nonzero()[0]
    low, high, cuts = low.take(tests), high.take(tests), high[roots::2]

    y, weights = (each[: line.edges[line.bounds[roots]]] for each in (line.y, line.rows.weight))
    before = np.zeros(len(y) + 1)  # Σ y² before each row
    (weights * y * y).cumsum(out=before[1:])
    n, total = line.sums.take(high, 1) - line.sums.take(low, 1)
    squares = before.take(line.edges.take(high)) - before.take(line.edges.take(low))
    total, squares = total + n * line.centre, np.maximum(squares - total**2 / n, 0.0)
    for whole, of_tests in zip(counts, (n - total - squares, total, squares), strict=True):
        whole[tests] = of_tests

    thresholds, leeway = np.zeros((2, len(is_test)))
    thresholds[tests], leeway[tests] = line.thresholds(cuts)
    branches, none = 2 * is_test, np.zeros(0, dtype=np.intp)
    first = roots + branches.cumsum() - branches
    return FlatTree(LEAF * ~is_test, first, branches, thresholds[None], none, none, leeway[None], counts, roots)


def steps_of(tree: FlatTree) -> tuple[Floats, Floats]:
    """The thresholds in order, and the mean of the leaf in each gap. A leaf lies beside its parent's threshold."""
    tests = tree.branches.nonzero()[0]
    tests = tests.take(tree.thresholds[0].take(tests).argsort())
    leaves, left = np.zeros(len(tests) + 1, dtype=np.intp), tree.first.take(tests)
    leaves[:-1] = left
    leaves[1:] = np.where(tree.branches.take(left + 1), leaves[1:], left + 1)
    return tree.thresholds[0].take(tests), _means(tree.counts.take(leaves, 1))


def _means(counts: Floats) -> Floats:
    return np.asarray(counts[MEAN] / counts.sum(axis=0))
