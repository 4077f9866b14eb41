"""`bagging` for flat trees. A batch is one `FlatTree` that holds several trees, which grow and vote together."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import starmap
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.jobs import Job, part_of
from iaa_core.trees.bagging import NOT_ASKED, Urn, bootstrap
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.levels import grow_levels
from iaa_core.trees.fast.packed_tree import PackedTree
from iaa_core.trees.fast.routing import Records, blocks, land
from iaa_core.trees.fast.sort_keys import Ranks
from iaa_core.trees.impurity import winners
from iaa_core.trees.keys import Keys
from iaa_core.trees.number_table import MEAN
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable

T = TypeVar("T", bound=np.generic)

_ROWS_AT_ONCE = 100_000  # over all the trees that grow, or vote, together
_MOST_UNPACKED = 150_000  # nodes in a forest
_LONG_TABLE = 10_000  # with more rows, unpacking takes little time beside a prediction for as many
_CLASSES_IN_A_ROW = 8  # with more classes than this, a row takes the room of several


@dataclass(frozen=True, eq=False)
class FlatForest:
    """The first `n_trees` trees of the batches. Any others have no vote. All batches but the last are of one size."""

    batches: list[FlatTree | PackedTree]
    keys: Keys  # of the roots
    n_trees: int
    categorical: Ints  # the columns of categories

    @classmethod
    def growing(cls, table: LabelledTable, rules: Rules, keys: Keys, urn: Urn) -> Job[FlatForest]:
        """It pauses after each batch, and also within a large one."""
        ranks, n, batches = Ranks(table), len(table.y), list[FlatTree | PackedTree]()
        # A row and its copies are drawn together, so one of them can stand for all, unless a gap may cut it up.
        _, rows, copies = np.unique(urn.which if table.complete else np.arange(n), True, return_counts=True)
        room = len(keys) * len(rows) * _room_of_a_row(table)
        together = math.ceil(len(keys) / max(1, round(room / _ROWS_AT_ONCE)))
        for start in range(0, len(keys), together):
            roots = keys[start : start + together]
            growth = grow_levels(ranks, rules, *_samples(roots, urn, rows, copies), roots)
            batch = yield from part_of(growth, start / len(keys), done := (start + len(roots)) / len(keys))
            is_large = n > _LONG_TABLE or len(batch) / len(roots) * len(keys) > _MOST_UNPACKED
            batches.append(PackedTree.of(batch, table.together) if is_large else batch)
            del batch  # or it would take up room while the next one grows
            yield done
        return cls(batches, keys, len(keys), table.categorical)

    def smaller(self, n_trees: int, max_depth: int) -> FlatForest:
        kept = self.batches[: math.ceil(n_trees / self.batches[0].roots)]
        return replace(self, batches=[batch.to_depth(max_depth) for batch in kept], n_trees=n_trees)

    def voting(self) -> Iterator[tuple[FlatTree, int]]:
        """Each batch that has a vote, and how many of its trees have one."""
        for start, batch in zip(range(0, self.n_trees, self.batches[0].roots), self.batches, strict=False):
            yield _unpacked(batch), min(batch.roots, self.n_trees - start)

    def tree(self, i: int) -> FlatTree:
        batch, position = divmod(i, self.batches[0].roots)
        return _unpacked(self.batches[batch]).single(position)

    def trees(self) -> Iterator[FlatTree]:
        return (tree for batch, voters in self.voting() for tree in batch.separate()[:voters])

    def votes(self, X: Floats, n_classes: int, until_decided: bool = False) -> Floats:
        """(rows, classes): as `bagging.vote`.

        With `until_decided`, a row is asked no further once the trees that are left cannot change its winner.
        """
        records, rows, left = Records(X, self.categorical), np.arange(len(X)), self.n_trees
        votes = np.zeros((n_classes, len(X)))
        for voters in starmap(Voters, self.voting()):
            for block in voters.blocks(rows):
                cells = voters.ballots(records, block) * len(block) + np.arange(len(block))
                tallies = np.bincount(cells.ravel("K"), minlength=n_classes * len(block))
                votes[:, block] += tallies.reshape(n_classes, len(block))
            left -= voters.n
            if until_decided and 0 < 2 * left < self.n_trees:
                so_far = votes.take(rows, 1)
                rows = rows.compress((so_far >= so_far.max(axis=0) - left).sum(axis=0) > 1)
        return votes.T

    def ballots(self, X: Floats) -> Iterator[Ints]:
        """Each voting tree's `bagging.ballot`."""
        return (ballot for batch in self._asked(X, Voters.ballots) for ballot in batch)

    def answers(self, X: Floats) -> Iterator[Floats]:
        """For trees of a `NumberTable`, batch by batch: (trees, rows) of the number that each tree gives each row."""
        return self._asked(X, Voters.means)

    def _asked(self, X: Floats, ask: Callable[[Voters, Records, Ints], NDArray[T]]) -> Iterator[NDArray[T]]:
        records, rows = Records(X, self.categorical), np.arange(len(X))
        for voters in starmap(Voters, self.voting()):
            yield np.hstack([ask(voters, records, block) for block in voters.blocks(rows)])

    def out_of_bag_ballots(self, X: Floats, urn: Urn) -> Iterator[Ints]:
        """Each tree's ballot on the training rows X that it never drew, whether that tree has a vote or not."""
        records = Records(X, self.categorical)
        for i, trees in enumerate(map(_unpacked, self.batches)):
            asked = bootstrap(self.keys[i * self.batches[0].roots :][: trees.roots], urn) == 0
            (tree, row, cell), ballots = _marked(asked), np.full(asked.shape, NOT_ASKED)
            ballots.ravel()[cell] = Voters(trees, trees.roots).classes(records, row, tree)
            yield from ballots


class Voters:
    """The first n trees of a batch, with the answer of each node."""

    def __init__(self, trees: FlatTree, n: int) -> None:
        self.trees, self.n, self.shares = trees, n, trees.shares

    @cached_property
    def majority(self) -> Ints:
        return winners(self.shares)

    def blocks(self, rows: Ints) -> Iterator[Ints]:
        """To save memory, rows are asked about a block at a time."""
        n_blocks = max(1, round(len(rows) * self.n / _ROWS_AT_ONCE))
        return (rows[block] for block in blocks(max(len(rows), 1), len(rows) // n_blocks + 1))

    def classes(self, records: Records, row: Ints, tree: Ints) -> Ints:
        """The class that each of these trees gives its row."""
        node, stuck, shares = land(self.trees, self.shares, records, row, tree)
        classes = self.majority.take(node)
        classes[stuck] = winners(shares)
        return classes

    def ballots(self, records: Records, rows: Ints) -> Ints:
        """(voters, rows): the class that each tree gives each row."""
        return self.classes(records, *self._pairs(rows)).reshape(-1, self.n).T

    def means(self, records: Records, rows: Ints) -> Floats:
        """(voters, rows): the number that each tree of a `NumberTable` gives each row."""
        means = self.shares[[MEAN]]
        return land(self.trees, means, records, *self._pairs(rows)).of_rows(means).reshape(-1, self.n).T

    def _pairs(self, rows: Ints) -> tuple[Ints, Ints]:
        """Each row with each voter. A row's pairs are neighbours, so that its cells stay in the processor's cache."""
        return rows.repeat(self.n), np.tile(np.arange(self.n), len(rows))


def _room_of_a_row(table: LabelledTable) -> float:
    """About how much memory a row needs while a tree grows, if a usual row needs 1. Gaps cut a row into pieces."""
    gaps = 0.0 if table.complete else np.count_nonzero(np.isnan(table.X)) / len(table.X)
    return max(1.0, 2 * float(gaps)) * max(1.0, len(table.class_weight) / _CLASSES_IN_A_ROW)


def _samples(roots: Keys, urn: Urn, rows: Ints, copies: Ints) -> tuple[Flow, Floats]:
    """The bootstrap samples at the roots, and the size of each. Each of the `rows` stands for so many `copies`."""
    drawn = bootstrap(roots, urn).take(rows, 1) * copies
    tree, row, cell = _marked(drawn > 0)
    return Flow(rows.take(row), tree, drawn.take(cell)), drawn.sum(axis=1).astype(float)


def _unpacked(batch: FlatTree | PackedTree) -> FlatTree:
    return batch if isinstance(batch, FlatTree) else batch.unpacked()


def _marked(marks: Bools) -> tuple[Ints, Ints, Ints]:
    """The tree, the row and the flat position of each mark in (trees, rows). `nonzero` is far slower on two axes."""
    cell = marks.ravel().nonzero()[0]
    tree = cell // marks.shape[1]
    return tree, cell - tree * marks.shape[1], cell
