"""Sending rows down a tree, all at once and a level at a time.

The rules are those of `prediction.descend`.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.trees.fast.flat_tree import CODES, FlatTree, Tests
from iaa_core.trees.fast.segments import Segments, spans, tally
from iaa_core.trees.missing import LIGHTEST
from iaa_core.trees.table import LabelledTable, Subset

_ROWS_AT_ONCE = 20_000


class Flow(NamedTuple):
    """Rows on their way down: `weight[i]` of row `row[i]` is at node `node[i]`."""

    row: Ints
    node: Ints
    weight: NDArray[Any]  # integers, until a missing value cuts a row into pieces

    @classmethod
    def at_root(cls, n_rows: int) -> Flow:
        return cls(np.arange(n_rows), np.zeros(n_rows, dtype=np.intp), np.ones(n_rows, dtype=np.intp))

    @classmethod
    def joined(cls, flows: Sequence[Flow]) -> Flow:
        rows, nodes, weights = zip(*flows, strict=True)
        return cls(np.concatenate(rows), np.concatenate(nodes), np.concatenate(weights))

    def where(self, wanted: Bools) -> Flow:
        kept = wanted.nonzero()[0]
        return self if len(kept) == len(wanted) else Flow(*[each.take(kept) for each in self])

    def at(self, nodes: Ints, n_nodes: int) -> Flow:
        """The rows at these of the nodes, which are numbered afresh from 0."""
        if len(nodes) == n_nodes:
            return self
        renumbered = np.full(n_nodes, -1)
        renumbered[nodes] = np.arange(len(nodes))
        node = renumbered.take(self.node)
        return self.moved(node).where(node >= 0)

    def moved(self, node: Ints) -> Flow:
        return Flow(self.row, node, self.weight)

    def counts(self, table: LabelledTable, n_nodes: int) -> Floats:
        """(classes, nodes): the class counts of the rows at each node."""
        return table.counts_by_group(Subset(self.row, self.weight), self.node, n_nodes)

    def sizes(self, table: LabelledTable, n_nodes: int) -> Floats:
        """How many rows those at each node stand for."""
        return table.sizes_by_group(Subset(self.row, self.weight), self.node, n_nodes)


NOTHING = Flow.at_root(0)


def step(
    tests: Tests,
    X: Floats,
    flow: Flow,
    sizes: Floats | None = None,
    source: Ints | None = None,
    row_weights: RowWeights = None,
) -> tuple[Flow, Flow]:
    """Move rows from nodes with a test to their children. Returns the rows that moved and those that had to stop.

    `sizes` is the training weight of each child. Without it, these rows are the training rows.
    With `source`, row i of the flow is row `source[i]` of X, so that one row can be followed down several trees.
    """
    row = flow.row if source is None else source[flow.row]
    value = X.take(row * X.shape[1] + tests.attribute.take(flow.node))
    first = child = tests.first.take(flow.node)
    for i in range(len(tests.thresholds)):
        child = child + (value > tests.thresholds[i].take(flow.node))
    missing = np.isnan(value)
    if len(tests.members) == 0 and not np.count_nonzero(missing):
        return flow.moved(child), NOTHING
    asks = (np.isnan(tests.thresholds[0]).take(flow.node) & ~missing).nonzero()[0]
    member = first[asks] * CODES + value[asks].astype(np.intp)
    found = np.minimum(tests.members.searchsorted(member), len(tests.members) - 1)
    child[asks] = np.where(tests.members[found] == member, first[asks] + tests.member_branch[found], -1)
    moved, stopped = flow.moved(child).where((child >= 0) & ~missing), flow.where(child < 0)
    if not missing.any():
        return moved, stopped
    if sizes is None:
        placed = Subset(moved.row if source is None else source[moved.row], moved.weight)
        sizes = tally(moved.node, placed.weighed(row_weights), int((tests.first + tests.branches).max()))
    pieces, stranded = _share_out(tests, flow.where(missing), sizes)
    return Flow.joined([moved, pieces]), Flow.joined([stopped, stranded])


def _share_out(tests: Tests, flow: Flow, sizes: Floats) -> tuple[Flow, Flow]:
    """Cut each row into a piece for every branch. Where no branch has any weight, the row stays."""
    nodes, which = np.unique(flow.node, return_inverse=True)
    children = spans(tests.first[nodes], tests.branches[nodes])
    siblings = Segments.equal(nodes.repeat(tests.branches[nodes]))
    total = siblings.sum(sizes[children])[which]
    largest = children[siblings.first_best(sizes[children])][which]
    light = flow.weight < LIGHTEST * tests.branches[flow.node]
    divided = ~light & (total > 0)
    row, node, weight = flow.where(divided)
    branches = tests.branches[node]
    child = spans(tests.first[node], branches)
    pieces = Flow(row.repeat(branches), child, (weight / total[divided]).repeat(branches) * sizes[child])
    whole = flow.moved(largest).where(light & (total > 0))
    return Flow.joined([pieces.where(pieces.weight > 0), whole]), flow.where(total <= 0)


def descend(
    tests: Tests,
    X: Floats,
    flow: Flow,
    sizes: Floats | None = None,
    source: Ints | None = None,
    row_weights: RowWeights = None,
) -> Flow:
    """Where the rows come to rest, `step` after step."""
    X, resting = np.ascontiguousarray(X), [NOTHING]
    if is_plain(tests, X):
        return flow.moved(_leaves(tests, X, flow.row if source is None else source[flow.row], flow.node))
    while len(flow.row):
        arrived = tests.branches[flow.node] == 0
        if arrived.any():
            resting.append(flow.where(arrived))
            flow = flow.where(~arrived)
        flow, stopped = step(tests, X, flow, sizes, source, row_weights)
        if len(stopped.row):
            resting.append(stopped)
    return Flow.joined(resting)


def is_plain(tests: Tests, X: Floats) -> bool:
    """Whether this is the commonest case, two-way tests of known numbers."""
    return len(tests.thresholds) == 1 and len(tests.members) == 0 and not math.isnan(X.min(initial=0.0))


def _leaves(tests: Tests, X: Floats, row: Ints, node: Ints) -> Ints:
    """The leaf that each row reaches from its node, if `is_plain`. A leaf sends its rows back to itself."""
    is_test, column = tests.branches > 0, np.maximum(tests.attribute, 0)
    first = np.where(is_test, tests.first, np.arange(len(is_test)))
    threshold = np.where(is_test, tests.thresholds[0], np.inf)
    cells, leaves, moving, start = X.ravel(), node.copy(), np.arange(len(node)), row * X.shape[1]
    while len(moving):
        for _ in range(4):  # it is cheaper to let rows wait at their leaves for a while than to pick them out at once
            node = first.take(node) + (cells.take(start + column.take(node)) > threshold.take(node))
        leaves[moving] = node
        going = is_test.take(node).nonzero()[0]
        moving, node, start = moving.take(going), node.take(going), start.take(going)
    return leaves


def passing(tree: FlatTree, table: LabelledTable, resting: Flow) -> Floats:
    """The class counts of the rows that pass through each node on their way to where they rest."""
    counts, parent = resting.counts(table, len(tree)).T.copy(), tree.parent
    for level in tree.levels[:0:-1]:
        np.add.at(counts, parent[level], counts[level].copy())
    return counts.T.copy()


def flat_class_shares(tree: FlatTree, X: Floats) -> Floats:
    """(classes, rows): as `prediction.class_shares`."""
    if is_plain(tree, X):
        return tree.shares.take(_leaves(tree, X, np.arange(len(X)), np.zeros(len(X), dtype=np.intp)), 1)
    of_node, sizes, blocks = tree.shares, tree.weight, []
    at_once = rows_at_once(X, _ROWS_AT_ONCE)
    for start in range(0, max(len(X), 1), at_once):
        block = X[start : start + at_once]
        blocks.append(mixed_shares(of_node, descend(tree, block, Flow.at_root(len(block)), sizes), len(block)))
    return np.concatenate(blocks, axis=1)


def mixed_shares(of_node: Floats, resting: Flow, n_rows: int) -> Floats:
    """(classes, rows): for each row, the weighted sum of the shares of the nodes where its pieces rest."""
    return np.array([tally(resting.row, share.take(resting.node) * resting.weight, n_rows) for share in of_node])


def rows_at_once(X: Floats, usual: int) -> int:
    """How many rows to send down together. Missing values cut rows into many pieces, so then fewer are sent."""
    return max(1, usual // 10) if np.isnan(X).any() else usual
