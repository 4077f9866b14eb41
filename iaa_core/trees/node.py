"""A node holds the class counts of its training rows. Unless it is a leaf, it also has a test and children.

A whole tree is just its root node.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.impurity import first_best

NodePath: TypeAlias = tuple[int, ...]
"""The branches that lead from the root to a node: () is the root, and (1, 0) is the first child of its second child."""

NO_BRANCH = -1


@dataclass(frozen=True)
class Split:
    """A test of one attribute. A number is compared with `thresholds`, and a category is looked up in `groups`."""

    attribute: int  # the position of its column
    thresholds: tuple[float, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()  # for each branch, the codes of its categories
    leeway: tuple[float, ...] = field(default=(), compare=False)  # from each threshold to the nearest training value

    @property
    def n_branches(self) -> int:
        return len(self.groups) or len(self.thresholds) + 1

    def branch_of(self, values: Floats) -> Ints:
        """The branch for each value, or NO_BRANCH if the value is missing or is a category that is in no group."""
        if self.thresholds:  # a value that equals a threshold goes left
            return np.where(np.isnan(values), NO_BRANCH, np.searchsorted(self.thresholds, values))
        branch = {code: b for b, group in enumerate(self.groups) for code in group}
        codes, which = np.unique(values, return_inverse=True)
        return np.array([branch.get(code, NO_BRANCH) for code in codes.tolist()], dtype=np.intp)[which]


@dataclass(eq=False)
class Node:
    counts: Floats  # the weight of each class among the training rows that reach the node
    shares: Floats  # its answer: the probability of each class
    path: NodePath = ()
    split: Split | None = None
    children: list[Node] = field(default_factory=list, repr=False)

    def add_child(self, counts: Floats) -> Node:
        """Put a new leaf on the next branch. If that branch has no rows, the leaf answers as this node does."""
        total = counts.sum()
        child = Node(counts, counts / total if total > 0 else self.shares, (*self.path, len(self.children)))
        self.children.append(child)
        return child

    def make_leaf(self) -> None:
        self.split, self.children = None, []

    @property
    def weight(self) -> float:
        """The number of training rows here. It may be fractional."""
        return float(self.counts.sum())

    @property
    def majority(self) -> int:
        return first_best(self.shares)

    @property
    def depth(self) -> int:
        """The number of tests above this node."""
        return len(self.path)

    @property
    def height(self) -> int:
        """The most tests on a way from this node to a leaf."""
        return self.nodes()[-1].depth - self.depth

    @property
    def n_leaves(self) -> int:
        return sum(node.split is None for node in self.nodes())

    @property
    def most_branches(self) -> int:
        """The most branches that any test has, from this node down."""
        return max(len(node.children) for node in self.nodes())

    def nodes(self) -> list[Node]:
        """This node and all below it, level by level. A loop is used because recursion would fail on a deep tree."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def along(self, path: NodePath) -> list[Node]:
        """This node, and each one that the path leads through."""
        nodes = [self]
        for branch in path:
            nodes.append(nodes[-1].children[branch])
        return nodes

    def at(self, path: NodePath) -> Node:
        return self.along(path)[-1]

    def copy(self) -> Node:
        """A tree that can be changed without changing this one."""
        return _rebuilt(self._records())

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets `pickle` save a tree of any depth."""
        return _rebuilt, (self._records(),)

    def _records(self) -> list[tuple[Any, ...]]:
        return [(node.counts, node.shares, node.path, node.split) for node in self.nodes()]


def _rebuilt(records: list[tuple[Any, ...]]) -> Node:
    """The tree whose nodes are listed level by level."""
    nodes, start = [Node(*record) for record in records], 1
    for node in nodes:
        if node.split:
            node.children = nodes[start : start + node.split.n_branches]
            start += len(node.children)
    return nodes[0]
