"""A tree as a few arrays with one entry for each node. The same arrays can hold many trees side by side.

Nodes are numbered level by level, roots first, and a node's children are neighbours.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.segments import spans, tally
from iaa_core.trees.impurity import TINY, Impurity, winners

LEAF = -1
CODES = 2**32
"""More than any column has categories, so that a node and a category fit in one number."""


@dataclass(frozen=True, eq=False)
class Tests:
    """The question that each node asks, and which child each answer leads to."""

    attribute: Ints  # the column that the node tests, or LEAF
    first: Ints  # its first child
    branches: Ints  # how many children it has
    thresholds: Floats  # (most at a node, nodes): ∞ fills the spare places, and a test of categories has NaN
    members: Ints  # first child · CODES + category, in order, for each category that has a branch
    member_branch: Ints  # and which branch that is


@dataclass(frozen=True, eq=False)
class FlatTree(Tests):
    """`counts[:, node]` gives the class counts of the training rows that reach a node."""

    leeway: Floats  # how far each threshold could move before it met a training row
    counts: Floats
    roots: int = 1

    def __len__(self) -> int:
        return len(self.attribute)

    @property
    def is_leaf(self) -> Bools:
        return self.branches < 1

    @property
    def n_leaves(self) -> int:
        return len(self) - int(np.count_nonzero(self.branches))

    @property
    def weight(self) -> Floats:
        """The weight of the training rows at each node."""
        weight: Floats = self.counts.sum(axis=0)
        return weight

    @property
    def categorical(self) -> Ints:
        """The columns whose categories are tested."""
        if not len(self.members):
            return self.members
        return np.bincount(self.attribute.compress(np.isnan(self.thresholds[0]) & ~self.is_leaf)).nonzero()[0]

    @cached_property
    def parent(self) -> Ints:
        """A root is its own parent."""
        return np.concatenate([np.arange(self.roots), np.arange(len(self)).repeat(self.branches)])

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        ends, born, size = [0, self.roots], self.branches.cumsum().item, len(self)
        while ends[-1] < size:
            ends.append(self.roots + born(ends[-1] - 1))
        return list(map(slice, ends, ends[1:]))

    @property
    def height(self) -> int:
        return len(self.levels) - 1

    @property
    def root(self) -> Ints:
        """The tree that each node belongs to."""
        root = self.parent.copy()
        for level in self.levels[2:]:
            root[level] = root[root[level]]
        return root

    @property
    def shares(self) -> Floats:
        """counts / weight: each node's class shares. A branch that no row took answers as its parent does."""
        weight = self.weight
        shares = self.counts / np.maximum(weight, TINY)
        if np.count_nonzero(weight) < len(self):
            empty, parent = weight == 0, self.parent
            for level in self.levels[1:]:
                shares[:, level] = np.where(empty[level], shares[:, parent[level]], shares[:, level])
        return shares

    @property
    def majority(self) -> Ints:
        return winners(self.shares)

    def importances(self, impurity: Impurity, n_attributes: int) -> Floats:
        """As `importance.importances`."""
        removed, tests = self.weight * impurity(self.counts), (~self.is_leaf).nonzero()[0]
        removed = removed - tally(self.parent[self.roots :], removed[self.roots :], len(self))
        sums = tally(self.attribute[tests], np.maximum(removed[tests], 0.0), n_attributes)
        return sums / (sums.sum() or 1.0)

    def separate(self) -> list[Self]:
        """Each tree on its own."""
        if self.roots == 1:
            return [self]
        root = self.root
        return [self._take((root == i).nonzero()[0], 1) for i in range(self.roots)]

    def single(self, i: int) -> Self:
        """Tree i on its own."""
        return self._take((self.root == i).nonzero()[0], 1)

    def to_depth(self, depth: int) -> Self:
        """The tree without its nodes below `depth`."""
        if depth >= self.height:
            return self
        last = self.levels[depth]
        return self._with_leaves(last)._take(np.arange(last.stop), self.roots)

    def cut(self, nodes: Ints) -> Self:
        """The tree with these nodes as leaves."""
        return self._with_leaves(nodes).tidied() if len(nodes) else self

    def _with_leaves(self, nodes: Ints | slice) -> Self:
        attribute, branches = self.attribute.copy(), self.branches.copy()
        attribute[nodes], branches[nodes] = LEAF, 0
        return replace(self, attribute=attribute, branches=branches)

    def tidied(self) -> Self:
        """Only the nodes that can still be reached, numbered afresh."""
        levels = [np.arange(self.roots)]
        while len(levels[-1]):
            levels.append(spans(self.first[levels[-1]], self.branches[levels[-1]]))
        return self._take(np.concatenate(levels), self.roots)

    def _take(self, nodes: Ints, roots: int) -> Self:
        """These nodes, which are in level order and include all their children."""
        branches, members, member_branch = self.branches[nodes], self.members, self.member_branch
        if len(members):
            renumbered = np.full(len(self), -1)
            renumbered[nodes] = np.arange(len(nodes))
            members = renumbered[members // CODES] * CODES + members % CODES
            order = members.argsort()[np.count_nonzero(members < 0) :]
            members, member_branch = members[order], member_branch[order]
        first = roots + branches.cumsum() - branches
        thresholds, leeway, counts = (each.take(nodes, axis=1) for each in (self.thresholds, self.leeway, self.counts))
        tests = self.attribute[nodes], first, branches, thresholds, members, member_branch
        return type(self)(*tests, leeway, counts, roots)
