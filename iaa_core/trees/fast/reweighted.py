"""`boosting.weighted_tree` for many rounds. Only the weights change between rounds, so the rows are sorted just once.

Small trees of known numbers grow node by node from those sorted rows. Any others grow in `levels`.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.jobs import finished
from iaa_core.trees.fast.conversion import as_nodes
from iaa_core.trees.fast.flat_forest import Voters
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.levels import grow_levels
from iaa_core.trees.fast.routing import Records, blocks
from iaa_core.trees.fast.sort_keys import Ranks
from iaa_core.trees.impurity import TINY, TOLERANCE
from iaa_core.trees.node import Node, Split
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable

_DEEPEST_BY_NODE = 5
_MOST_SUMS = 2_000_000  # classes × columns × rows
_SUMS_AT_ONCE = 60_000
_BALLOTS_AT_ONCE = 200_000


def quick_learner(table: LabelledTable, rules: Rules) -> Callable[[Floats], tuple[Node, Ints]]:
    is_small = rules.max_depth <= _DEEPEST_BY_NODE and table.X.size * len(table.class_weight) <= _MOST_SUMS
    if table.all_numeric and table.complete and is_small:
        return _SortedTable(table, rules.max_depth).grow
    return partial(_grow_by_levels, Ranks(table), rules)


def _grow_by_levels(ranks: Ranks, rules: Rules, weights: Floats) -> tuple[Node, Ints]:
    ranks = copy.copy(ranks)
    ranks.table = table = replace(ranks.table, row_weights=weights)
    tree = finished(grow_levels(ranks, rules, Flow.at_root(len(weights)), np.array([table.n_rows], dtype=float)))
    return as_nodes(tree), Voters(tree, 1).ballots(ranks.records, np.arange(len(weights)))[0]


class _SortedRows(NamedTuple):
    """The rows at a node, in the order of each of a few columns. A position counts through those, end to end."""

    first: int  # the number of positions in the columns before these
    rows: Ints  # (columns, rows)
    gaps: Ints  # the positions after which a threshold is worth trying
    ends: Ints  # for each gap, the last position of its column


class _SortedTable:
    def __init__(self, table: LabelledTable, max_depth: int) -> None:
        self.columns, self.y, self.max_depth = np.ascontiguousarray(table.X.T), table.y, max_depth
        self.in_class = 1.0 * (table.y == np.arange(len(table.class_weight))[:, None])
        self.starts = np.arange(0, table.X.size, len(table.y))[:, None]
        self.order = self.columns.argsort(axis=1)
        self.has_ties = not all(self._rises(self.order, block).all() for block in self._blocks(self.order))
        self.root = self._with_gaps(self.order)

    def grow(self, weights: Floats) -> tuple[Node, Ints]:
        by_class = self.in_class * weights
        counts = np.add.reduce(by_class, 1)
        root, answers = Node(counts, counts / counts.sum()), np.empty_like(self.y)
        waiting = [(root, self.order)]
        while waiting:
            node, rows = waiting.pop()
            counts_here = node.counts.tolist()
            total, most = sum(counts_here), max(counts_here)
            here = []
            if node.depth < self.max_depth and total - most > TOLERANCE:
                here = self.root if node is root else self._with_gaps(rows)
            if not here:
                answers[rows[0]] = next(c for c, count in enumerate(counts_here) if count >= most - TOLERANCE * total)
                continue
            column, last = divmod(_best_gap(here, by_class, total), rows.shape[1])
            low, high = self.columns[column].take(rows[column, last : last + 2]).tolist()
            threshold = middle if (middle := (low + high) / 2) < high else low
            node.split = Split(column, (threshold,), leeway=(threshold - low,))
            sides = rows[column, None, : last + 1], rows[column, None, last + 1 :]
            if node.depth + 1 < self.max_depth:  # a node that may split needs its rows in the order of every column
                left = (self.columns[column] <= low).take(rows).ravel()
                sides = rows.compress(left).reshape(len(rows), -1), rows.compress(~left).reshape(len(rows), -1)
            waiting += [(node.add_child(np.add.reduce(by_class.take(side[0], 1), 1)), side) for side in sides]
        return root, answers

    def _blocks(self, rows: Ints) -> Iterator[slice]:
        return blocks(len(rows), max(1, _SUMS_AT_ONCE // (rows.shape[1] * len(self.in_class))))

    def _with_gaps(self, rows: Ints) -> list[_SortedRows]:
        """The gaps are those that `thresholds.split_number` tries. A block of columns that has none is left out."""
        found, n = [], rows.shape[1]
        for block in self._blocks(rows):
            labels = self.y.take(rows[block])
            usable = np.zeros(labels.shape, dtype=bool)
            between = np.not_equal(labels[:, 1:], labels[:, :-1], out=usable[:, :-1])
            if self.has_ties:
                rises = self._rises(rows, block)
                between[:, 1:] |= ~rises[:, :-1]
                between[:, :-1] |= ~rises[:, 1:]
                between &= rises
            if len(gaps := usable.ravel().nonzero()[0]):
                found.append(_SortedRows(block.start * n, rows[block], gaps, gaps // n * n + (n - 1)))
        return found

    def _rises(self, rows: Ints, block: slice) -> Bools:
        values = self.columns.take(rows[block] + self.starts[block])
        rises: Bools = values[:, 1:] > values[:, :-1]
        return rises


def _best_gap(here: list[_SortedRows], by_class: Floats, total: float) -> int:
    """The first gap with the highest Gini gain."""
    purity = np.concatenate([_purities(block, by_class) for block in here])
    best = int((purity >= np.maximum.reduce(purity) - TOLERANCE * total).argmax())
    for block in here:
        if best < len(block.gaps):
            break
        best -= len(block.gaps)
    return block.first + block.gaps.item(best)


def _purities(block: _SortedRows, by_class: Floats) -> Floats:
    """For each gap, Σ counts² / n, added over both sides. It is highest where the Gini gain is."""
    running = by_class.take(block.rows, 1)
    running = np.add.accumulate(running, 2, out=running).reshape(len(by_class), -1)
    left, right = running.take(block.gaps, 1), running.take(block.ends, 1)
    right -= left
    purity: Floats = np.einsum("cg,cg->g", left, left) / np.add.reduce(left)
    purity += np.einsum("cg,cg->g", right, right) / (np.add.reduce(right) + TINY)
    return purity


def ballots_in_blocks(trees: FlatTree, voters: int, X: Floats) -> Iterator[Ints]:
    """(voters, rows): the class that each of the first trees gives each row. To save memory, the rows go in blocks."""
    batch, records, rows = Voters(trees, voters), Records(X, trees.categorical), np.arange(len(X))
    are_stumps = len(trees) == 3 * trees.roots and trees.height == 1 and records.codes is None
    for block in blocks(max(len(X), 1), max(1, _BALLOTS_AT_ONCE // voters)):
        if are_stumps:
            left, right = batch.majority[trees.roots :].reshape(-1, 2)[:voters].T[:, :, None]
            yield left + (right - left) * (X[block].T[trees.attribute[:voters]] > trees.thresholds[0, :voters, None])
        else:
            yield batch.ballots(records, rows[block])
