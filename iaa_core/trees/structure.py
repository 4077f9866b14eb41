"""A tree as a few arrays with one entry for each node. The same arrays can hold many trees side by side.

Nodes are numbered level by level, roots first, and a node's children are neighbours.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.impurity import TINY, TOLERANCE
from iaa_core.trees.runs import spans

LEAF = -1
CODES = 2**32
"""More than any column has categories, so that a node and a category fit in one number."""

Keys: TypeAlias = NDArray[np.uint64]


class Split(NamedTuple):
    """One test. A number is compared with `cuts` (a tie goes left); a category is looked up in `groups` of codes."""

    attribute: int
    cuts: tuple[float, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True, eq=False)
class Tests:
    """The question that each node asks, and which child each answer leads to."""

    attribute: Ints  # the column that the node tests, or LEAF
    first: Ints  # its first child
    branches: Ints  # how many children it has
    upper: Floats  # for each child: the largest number that it takes; NaN if it takes categories
    slack: Floats  # for each child: how far `upper` could move before it met a training row
    members: Ints  # first child · CODES + category, in order, for each category that has a branch
    member_branch: Ints  # and which branch that is

    @property
    def widest(self) -> int:
        return int(self.branches.max(initial=0))

    def children(self, node: int) -> range:
        return range(self.first[node], self.first[node] + self.branches[node])

    def split(self, node: int) -> Split:
        """The test of one node that is not a leaf."""
        children, attribute = self.children(node), int(self.attribute[node])
        if not np.isnan(self.upper[children.start]):
            return Split(attribute, cuts=tuple(self.upper[children.start : children.stop - 1].tolist()))
        low, high = self.members.searchsorted([children.start * CODES, children.stop * CODES])
        groups: list[list[int]] = [[] for _ in children]
        for member, branch in zip(self.members[low:high].tolist(), self.member_branch[low:high], strict=True):
            groups[branch].append(member % CODES)
        return Split(attribute, groups=tuple(map(tuple, groups)))


@dataclass(frozen=True, eq=False)
class Tree(Tests):
    """`totals[:, node]` sums up the training rows that reach a node: class counts, or (Σ w, Σ w y, Σ w y²)."""

    totals: Floats
    roots: int = 1
    regression: bool = False

    def __len__(self) -> int:
        return len(self.attribute)

    @property
    def is_leaf(self) -> Bools:
        return self.branches < 1

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @property
    def weight(self) -> Floats:
        """The weight of the training rows at each node."""
        weight: Floats = self.totals[0] if self.regression else self.totals.sum(axis=0)
        return weight

    @cached_property
    def parent(self) -> Ints:
        """A root is its own parent."""
        return np.concatenate([np.arange(self.roots), np.arange(len(self)).repeat(self.branches)])

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        ends, born = [0, self.roots], self.branches.cumsum()
        while ends[-1] < len(self):
            ends.append(self.roots + int(born[ends[-1] - 1]))
        return [slice(*pair) for pair in pairwise(ends)]

    @property
    def depth(self) -> Ints:
        return np.arange(len(self.levels)).repeat([level.stop - level.start for level in self.levels])

    @property
    def root(self) -> Ints:
        """The tree that each node belongs to."""
        root = self.parent.copy()
        for level in self.levels[2:]:
            root[level] = root[root[level]]
        return root

    @property
    def keys(self) -> Keys:
        """A number for each node that depends only on the branches that lead to it from its root."""
        keys, parent = np.zeros(len(self), dtype=np.uint64), self.parent
        branch = np.arange(len(self)) - self.first[parent]
        for level in self.levels[1:]:
            keys[level] = child_keys(keys[parent[level]], branch[level])
        return keys

    @property
    def answers(self) -> Floats:
        """totals / weight: each node's class shares. A branch that no row took answers as its parent does."""
        weight = self.weight
        answers = self.totals / np.maximum(weight, TINY)
        if (empty := weight <= 0).any():
            parent = self.parent
            for level in self.levels[1:]:
                answers[:, level] = np.where(empty[level], answers[:, parent[level]], answers[:, level])
        return answers

    @property
    def majority(self) -> Ints:
        return winners(self.answers)

    def over_leaves(self, values: Floats) -> Floats:
        """For each node, the sum of `values` over the leaves under it."""
        sums, parent = np.where(self.is_leaf, values, 0.0), self.parent
        for level in self.levels[:0:-1]:
            np.add.at(sums, parent[level], sums[level].copy())
        return sums

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes, parent = [node], self.parent
        while nodes[-1] >= self.roots:
            nodes.append(int(parent[nodes[-1]]))
        return nodes[::-1]

    def separate(self) -> list[Self]:
        """Each tree on its own."""
        root = self.root
        return [self._take((root == i).nonzero()[0], 1) for i in range(self.roots)] if self.roots > 1 else [self]

    def single(self, i: int) -> Self:
        """Tree i on its own."""
        return self._take((self.root == i).nonzero()[0], 1)

    def to_depth(self, depth: int | None) -> Self:
        """The tree without its nodes below `depth`."""
        if depth is None or depth >= len(self.levels) - 1:
            return self
        last = self.levels[depth]
        return self._stopped(np.arange(last.start, len(self)))._take(np.arange(last.stop), self.roots)

    def cut(self, nodes: Ints) -> Self:
        """The tree with these nodes as leaves."""
        return self._stopped(nodes).tidied() if len(nodes) else self

    def tidied(self) -> Self:
        """Only the nodes that can still be reached, numbered afresh."""
        return self._take(self.reachable(), self.roots)

    def reachable(self) -> Ints:
        """The nodes that can be reached from a root, level by level."""
        levels = [np.arange(self.roots)]
        while len(levels[-1]):
            levels.append(spans(self.first[levels[-1]], self.branches[levels[-1]]))
        return np.concatenate(levels)

    def _stopped(self, nodes: Ints) -> Self:
        attribute, branches = self.attribute.copy(), self.branches.copy()
        attribute[nodes], branches[nodes] = LEAF, 0
        return replace(self, attribute=attribute, branches=branches)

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
        tests = self.attribute[nodes], first, branches, self.upper[nodes], self.slack[nodes], members, member_branch
        return type(self)(*tests, self.totals.take(nodes, axis=1), roots, self.regression)


def winners(shares: Floats) -> Ints:
    """The class with the largest share, along the first axis. A tie goes to the first class."""
    best: Ints = (shares >= shares.max(axis=0) - TOLERANCE).argmax(axis=0)
    return best


def child_keys(keys: Keys, branch: Ints) -> Keys:
    """Scramble a parent's key with a branch's number (the SplitMix64 generator), so that keys serve as dice too."""
    z = keys + (branch.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))
