"""Sending rows down a tree, all at once and a level at a time.

The rules are those of `prediction.descend`. Nearly every row finds its child with a comparison and a look-up in a
table. A row gets stuck if it lacks the value, or if its category is not in the table. Slower code then moves it on.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.trees.fast.flat_tree import CODES, FlatTree, Tests
from iaa_core.trees.fast.flow import NOTHING, Flow
from iaa_core.trees.fast.segments import Segments, tally
from iaa_core.trees.impurity import TINY
from iaa_core.trees.missing import LIGHTEST
from iaa_core.trees.table import LabelledTable, Subset

_STUCK = -1
_STRIDE = 4
_MOST_CODES = 63  # of one column, in the table
_ROWS_AT_ONCE = 12_000  # so that the arrays stay in the processor's cache
_FIRST_STUCK_ROWS = 1_000  # these show into how many pieces a row is cut, and so how many rows can go next
_PIECES_AT_ONCE = 150_000


class Records:
    """The rows of X, ready to be sent down. The cell of row i and column j is `values[i · down + j · across]`.

    Each cell has a code: 1 for a number, 1 + its code for a category, and 0 if it will get stuck. Where all would be 1,
    `codes` is None.
    """

    def __init__(self, X: Floats, categorical: Ints) -> None:
        """`categorical` lists the columns of categories, or at least those that the trees test."""
        X = X if X.flags.forc else np.ascontiguousarray(X)
        self.values, self.codes = X.ravel("A"), None
        strides: tuple[int, int] = (X.shape[1], 1) if X.flags.c_contiguous else (1, len(X))
        self.down, self.across = strides
        if len(categorical) or math.isnan(X.min(initial=0.0)):
            codes = (~np.isnan(X)).view(np.uint8)
            for j in categorical.tolist():
                codes[:, j] = (np.fmax(X[:, j], -1) + 1) * (X[:, j] < _MOST_CODES)
            self.codes, self.highest_code = codes.ravel("A"), codes.max(axis=0, initial=1).astype(np.intp)

    @classmethod
    def of(cls, table: LabelledTable) -> Records:
        return cls(table.X, table.categorical)


class Router:
    """Some tests, made ready for some records.

    A row's place is its node's `base`, plus the number of thresholds that its value is above, plus its cell's code.
    The table gives the child at each place. Records without codes need no table, because the place is the child.
    """

    def __init__(self, tests: Tests, records: Records) -> None:
        self.tests, self.records = tests, records
        self._column, self._base, self._table = np.maximum(tests.attribute, 0), tests.first, None
        if records.across > 1:
            self._column *= records.across
        if records.codes is not None:
            self._base, self._table = _table_of_children(tests, records.highest_code)

    def _children(self, start: Ints, node: Ints) -> Ints:
        """For the rows whose cells begin at `start`."""
        cell, place = self._column.take(node), self._base.take(node)
        cell += start
        value = self.records.values.take(cell)
        for i in range(len(self.tests.thresholds)):
            place += value > self.tests.thresholds[i].take(node)
        if self._table is None:
            return place
        assert self.records.codes is not None
        place += self.records.codes.take(cell)
        return self._table.take(place)

    def step(
        self, flow: Flow, sizes: Floats | None = None, source: Ints | None = None, row_weights: RowWeights = None
    ) -> tuple[Flow, Flow]:
        """Move rows to the children of their nodes. Returns the rows that moved and those that had to stop.

        `sizes` is the training weight of each child. Without it, these rows are the training rows.
        With `source`, row i of the flow is record `source[i]`, so that one record can go down several trees.
        """
        tests, stopped = self.tests, NOTHING
        if self._table is None and np.count_nonzero(tests.branches) < len(tests.branches):
            going = tests.branches.take(flow.node) > 0
            flow, stopped = flow.where(going), flow.where(~going)
        start = (flow.row if source is None else source.take(flow.row)) * self.records.down
        child = self._children(start, flow.node)
        if self._table is None or not len(stuck := (child == _STUCK).nonzero()[0]):
            return flow.moved(child), stopped
        node = flow.node.take(stuck)
        value = self.records.values.take(start.take(stuck) + self._column.take(node))
        is_test = tests.branches.take(node) > 0
        missing = np.isnan(value) & is_test
        if len(asks := ((value >= _MOST_CODES) & is_test).nonzero()[0]):
            child[stuck[asks]] = _searched(tests, node[asks], value[asks].astype(np.intp))
        moved = flow.moved(child).where(child != _STUCK)
        stopped = flow.take(stuck.compress((child.take(stuck) == _STUCK) & ~missing))
        if not missing.any():
            return moved, stopped
        if sizes is None:
            placed = Subset(moved.row if source is None else source[moved.row], moved.weight)
            sizes = tally(moved.node, placed.weighed(row_weights), int((tests.first + tests.branches).max()))
        *pieces, stranded = _share_out(tests, flow.take(stuck.compress(missing)), sizes)
        return Flow.joined([moved, *pieces]), Flow.joined([stopped, stranded])

    def descend(
        self, flow: Flow, sizes: Floats | None = None, source: Ints | None = None, row_weights: RowWeights = None
    ) -> Flow:
        """Where the rows come to rest, `step` after step."""
        if self._table is None:
            return flow.moved(self.follow(flow.row if source is None else source[flow.row], flow.node))
        resting = [NOTHING]
        while len(flow.row):
            going = self.tests.branches.take(flow.node) > 0
            resting.append(flow.where(~going))
            flow, stopped = self.step(flow.where(going), sizes, source, row_weights)
            resting.append(stopped)
        return Flow.joined(resting)

    def follow(self, row: Ints, node: Ints, stride: int = _STRIDE) -> Ints:
        """The node where each row reaches a leaf or gets stuck.

        It waits there until the others have taken `stride` steps, which is cheaper than picking it out at once.
        """
        router = self if self._table is not None else Router(_with_loops(self.tests), self.records)
        is_test, moving, start = self.tests.branches > 0, np.arange(len(node)), row * self.records.down
        node = reached = node.copy()
        while len(moving):
            is_going = np.empty(len(moving), dtype=bool)
            for part in blocks(len(moving), _ROWS_AT_ONCE):
                here, cells = node[part], start[part]
                for _ in range(stride):
                    child = router._children(cells, here)
                    here = child if self._table is None else np.maximum(here, child)  # a child has the higher number
                node[part], is_going[part] = here, is_test.take(here) & (child != _STUCK)
            reached[moving] = node
            going = is_going.nonzero()[0]
            moving, node, start = moving.take(going), node.take(going), start.take(going)
        return reached


def _with_loops(tests: Tests) -> Tests:
    """Each leaf sends its rows back to itself."""
    is_test = tests.branches > 0
    first = np.where(is_test, tests.first, np.arange(len(is_test)))
    thresholds = np.where(is_test, tests.thresholds, np.inf)
    return Tests(tests.attribute, first, tests.branches, thresholds, tests.members, tests.member_branch)


def _table_of_children(tests: Tests, highest_code: Ints) -> tuple[Ints, Ints]:
    """Each node's base, and the table. All leaves share its first places, where every row is stuck."""
    nodes, most = tests.branches.nonzero()[0], len(tests.thresholds)
    first, of_leaves = tests.first.take(nodes), _MOST_CODES + most + 1
    widths = highest_code.take(tests.attribute.take(nodes)) + most + 1
    # Pruning can leave two tests with the same children, so a test's places are found by its first child.
    by_first, base = np.zeros((2, int(tests.first.max()) + 1), dtype=np.intp), np.zeros_like(tests.first)
    by_first[:, first] = of_leaves + widths.cumsum() - widths, widths
    base[nodes] = by_first[0].take(first)
    table = np.full(of_leaves + widths.sum(), _STUCK)
    numbers = nodes.compress(~np.isnan(tests.thresholds[0].take(nodes)))
    for branch in range(most + 1):
        table[base.take(numbers) + (1 + branch)] = tests.first.take(numbers) + branch
    owner, code = tests.members // CODES, (tests.members & (CODES - 1)) + 1
    at, width = by_first.take(owner, 1)
    fits = (code < width - most).nonzero()[0]
    table[(at + code).take(fits)] = (owner + tests.member_branch).take(fits)
    return base, table


def _searched(tests: Tests, node: Ints, code: Ints) -> Ints:
    """The child of each node for a category, which is found among all the members."""
    first = tests.first.take(node)
    member = first * CODES + code
    found = np.minimum(tests.members.searchsorted(member), len(tests.members) - 1)
    return np.where(tests.members[found] == member, first + tests.member_branch[found], _STUCK)


def _share_out(tests: Tests, flow: Flow, sizes: Floats) -> tuple[Flow, Flow, Flow]:
    """The pieces of rows, one for every branch; the rows that are too light to be cut; and those that must stay.

    A row stays where no branch has any weight.
    """
    pieces, child = _every_child(tests, flow.node)
    size = sizes.take(child)
    total, is_light = pieces.sum(size), flow.weight < LIGHTEST * pieces.lengths
    weight = pieces.spread(flow.weight * ~is_light / np.maximum(total, TINY)) * size
    light = flow.where(is_light & (total > 0))
    if len(light.row):
        siblings, children = _every_child(tests, light.node)
        light = light.moved(children.take(siblings.first_best(sizes.take(children))))
    return Flow(pieces.spread(flow.row), child, weight).where(weight > 0), light, flow.where(total <= 0)


def _every_child(tests: Tests, node: Ints) -> tuple[Segments, Ints]:
    siblings = Segments.of(tests.branches.take(node))
    return siblings, siblings.counting_from(tests.first.take(node))


class Landing(NamedTuple):
    """Where rows end. One that got stuck may end at several nodes, so it has shares of its own."""

    node: Ints
    stuck: Ints  # their positions among the rows
    shares: Floats  # (classes, stuck)

    def of_rows(self, of_node: Floats) -> Floats:
        """(classes, rows): the shares of every row."""
        shares = of_node.take(self.node, 1)
        shares[:, self.stuck] = self.shares
        return shares


def land(tree: FlatTree, of_node: Floats, records: Records, row: Ints, root: Ints) -> Landing:
    """Send each of these records down from its root. `of_node` holds the (classes, nodes) shares."""
    router = Router(tree, records)
    node = router.follow(row, root, 1 if len(tree) <= 3 * tree.roots else _STRIDE)  # a stump needs one step
    if records.codes is None:
        return Landing(node, node[:0], of_node[:, :0])
    stuck, sizes = (tree.branches > 0).take(node).nonzero()[0], tree.weight
    shares, done, at_once = np.empty((len(of_node), len(stuck))), 0, _FIRST_STUCK_ROWS
    while n := len(chosen := stuck[done : done + at_once]):
        which, end, weight = router.descend(Flow(np.arange(n), node.take(chosen), np.ones(n)), sizes, row.take(chosen))
        shares[:, done : done + n] = [tally(which, share.take(end) * weight, n) for share in of_node]
        done, at_once = done + n, min(10 * n, 1 + n * _PIECES_AT_ONCE // len(which))
    return Landing(node, stuck, shares)


def flat_class_shares(tree: FlatTree, X: Floats) -> Floats:
    """(classes, rows): as `prediction.class_shares`."""
    shares, rows = tree.shares, np.arange(len(X))
    return land(tree, shares, Records(X, tree.categorical), rows, np.zeros_like(rows)).of_rows(shares)


def passing(tree: FlatTree, table: LabelledTable, resting: Flow) -> Floats:
    """The class counts of the rows that pass through each node on their way to where they rest."""
    counts, parent = resting.counts(table, len(tree)).T.copy(), tree.parent
    for level in tree.levels[:0:-1]:
        np.add.at(counts, parent[level], counts[level].copy())
    return counts.T.copy()


def blocks(n: int, size: int) -> Iterator[slice]:
    """The positions from 0 to n, so many at a time."""
    return (slice(start, start + size) for start in range(0, n, size))
