"""`bagging` for flat trees. A batch is one `FlatTree` that holds several trees, which grow and vote together."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.jobs import Job
from iaa_core.trees.bagging import NOT_ASKED, Urn, bootstrap
from iaa_core.trees.fast.bins import Ranks
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.levels import grow_levels
from iaa_core.trees.fast.routing import Flow, descend, mixed_shares, rows_at_once
from iaa_core.trees.impurity import winners
from iaa_core.trees.keys import Keys
from iaa_core.trees.number_table import MEAN
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable

_ROWS_AT_ONCE = 100_000  # over all the trees that grow, or vote, together


@dataclass(frozen=True, eq=False)
class FlatForest:
    """The first `n_trees` trees of the batches. Any others have no vote. All batches but the last are of one size."""

    batches: list[FlatTree]
    keys: Keys  # of the roots
    n_trees: int

    @classmethod
    def growing(cls, table: LabelledTable, rules: Rules, keys: Keys, urn: Urn) -> Job[FlatForest]:
        """It pauses after each batch."""
        ranks, n = Ranks(table), len(table.y)
        # A row and its copies are drawn together, so one of them can stand for all, unless a gap may cut it up.
        _, rows, copies = np.unique(urn.which if table.complete else np.arange(n), True, return_counts=True)
        batches, together = [], math.ceil(len(keys) / max(1, round(len(keys) * len(rows) / _ROWS_AT_ONCE)))
        for start in range(0, len(keys), together):
            roots = keys[start : start + together]
            drawn = bootstrap(roots, urn).take(rows, 1) * copies
            tree, row, cell = _marked(drawn > 0)
            flow = Flow(rows.take(row), tree, drawn.take(cell))
            batches.append(grow_levels(ranks, rules, flow, drawn.sum(axis=1).astype(float), roots))
            yield (start + len(roots)) / len(keys)
        return cls(batches, keys, len(keys))

    def smaller(self, n_trees: int, max_depth: int) -> FlatForest:
        batches = [batch.to_depth(max_depth) for batch, _ in replace(self, n_trees=n_trees).voting()]
        return FlatForest(batches, self.keys, n_trees)

    def voting(self) -> Iterator[tuple[FlatTree, int]]:
        """Each batch that has a vote, and how many of its trees have one."""
        for start, batch in zip(range(0, self.n_trees, self.batches[0].roots), self.batches, strict=False):
            yield batch, min(batch.roots, self.n_trees - start)

    def tree(self, i: int) -> FlatTree:
        batch, position = divmod(i, self.batches[0].roots)
        return self.batches[batch].single(position)

    def trees(self) -> list[FlatTree]:
        return [tree for batch, voters in self.voting() for tree in batch.separate()[:voters]]

    def votes(self, X: Floats) -> Floats:
        """(rows, classes): as `bagging.vote`."""
        votes = np.zeros((len(X), len(self.batches[0].counts)))
        for batch, voters in self.voting():
            together = rows_at_once(X, max(1, _ROWS_AT_ONCE // voters))
            shares = batch.shares
            majority = winners(shares)
            for start in range(0, len(X), together):
                block, tallies = X[start : start + together], votes[start : start + together]
                cells = batch_ballots(batch, shares, majority, block, np.ones((voters, len(block)), dtype=bool))
                cells += votes.shape[1] * np.arange(len(block))
                tallies += np.bincount(cells.ravel(), minlength=tallies.size).reshape(tallies.shape)
        return votes

    def answers(self, X: Floats) -> Iterator[Floats]:
        """For trees of a `NumberTable`, batch by batch: (trees, rows) of the number that each tree gives each row."""
        for batch, voters in self.voting():
            together, means, blocks = rows_at_once(X, max(1, _ROWS_AT_ONCE // voters)), batch.shares[[MEAN]], []
            for start in range(0, max(len(X), 1), together):
                block = X[start : start + together]
                tree, row, cell = _marked(np.ones((voters, len(block)), dtype=bool))
                resting = descend(batch, block, Flow(cell, tree, np.ones(len(row))), batch.weight, row)
                blocks.append(mixed_shares(means, resting, len(row)).reshape(voters, len(block)))
            yield np.concatenate(blocks, axis=1)

    def out_of_bag_ballots(self, X: Floats, urn: Urn) -> Iterator[Ints]:
        """Each tree's ballot on the training rows X that it never drew, whether that tree has a vote or not."""
        for i, batch in enumerate(self.batches):
            keys, shares = self.keys[i * self.batches[0].roots :][: batch.roots], batch.shares
            yield from batch_ballots(batch, shares, winners(shares), X, bootstrap(keys, urn) == 0)


def batch_ballots(batch: FlatTree, shares: Floats, majority: Ints, X: Floats, asked: Bools) -> Ints:
    """(trees, rows): the class that each tree gives each row that it is `asked` about."""
    tree, row, cell = _marked(asked)
    ballots = np.full(asked.size, NOT_ASKED)
    resting = descend(batch, X, Flow(np.arange(len(row)), tree, np.ones(len(row))), batch.weight, row)
    if len(resting.row) == len(row):
        ballots[cell.take(resting.row)] = majority.take(resting.node)
    else:  # rows with missing values have reached several leaves
        ballots[cell] = winners(mixed_shares(shares, resting, len(row)))
    return ballots.reshape(asked.shape)


def _marked(marks: Bools) -> tuple[Ints, Ints, Ints]:
    """The tree, the row and the flat position of each mark in (trees, rows). `nonzero` is far slower on two axes."""
    cell = marks.ravel().nonzero()[0]
    tree = cell // marks.shape[1]
    return tree, cell - tree * marks.shape[1], cell
