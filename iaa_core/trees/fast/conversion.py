"""Turning a tree of nodes into a flat tree, and back. A tree that already has the wanted form is returned as it is."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.trees.fast.flat_tree import CODES, LEAF, FlatTree
from iaa_core.trees.impurity import winners
from iaa_core.trees.node import Node, NodePath, Split


class NodeView(Node):
    """A node of a flat tree, for reading only. Its children are made when they are first asked for.

    So a diagram that shows a few nodes of a large tree pays only for those.
    """

    def __init__(self, tree: _Reader, index: int = 0, path: NodePath = ()) -> None:
        self._tree, self._index, self.path, self.split = tree, index, path, tree.split(index)
        self.counts, self.shares = tree.counts[index], tree.shares[index]

    @cached_property
    def children(self) -> list[Node]:  # type: ignore[override]
        first, n_branches = self._tree.first[self._index], self._tree.branches[self._index]
        return [NodeView(self._tree, first + branch, (*self.path, branch)) for branch in range(n_branches)]

    @property
    def majority(self) -> int:
        return int(self._tree.majority[self._index])

    @property
    def n_leaves(self) -> int:
        before = self._tree.leaves_before.item
        return int(sum([before(stop) - before(start) for start, stop in self._below()]))

    @property
    def most_branches(self) -> int:
        return int(max(max(self._tree.branches[start:stop]) for start, stop in self._below()))

    def _below(self) -> Iterator[tuple[int, int]]:
        """This node and those under it. On each level, they are neighbours."""
        first, branches, start, stop = self._tree.first, self._tree.branches, self._index, self._index + 1
        while start < stop:
            yield start, stop
            start, stop = first[start], first[stop - 1] + branches[stop - 1]


class _Reader:
    """The arrays of a flat tree, in forms that are quick to read one node at a time."""

    def __init__(self, tree: FlatTree) -> None:
        self.counts, self.shares = tree.counts.T.copy(), tree.shares.T.copy()
        self.attribute, self.first, self.branches = tree.attribute.tolist(), tree.first.tolist(), tree.branches.tolist()
        self.leaves_before = np.append(0, tree.is_leaf.cumsum())
        self.thresholds, self.leeway = tree.thresholds.T, tree.leeway.T
        self.groups: dict[int, list[int]] = defaultdict(list)  # the categories that lead to each child
        for member, branch in zip(tree.members.tolist(), tree.member_branch.tolist(), strict=True):
            self.groups[member // CODES + branch].append(member % CODES)

    @cached_property
    def majority(self) -> Ints:
        return winners(self.shares.T)

    def split(self, node: int) -> Split | None:
        first, n = self.first[node], self.branches[node]
        if n == 0:
            return None
        thresholds, leeway = self.thresholds[node].tolist()[: n - 1], self.leeway[node].tolist()[: n - 1]
        if math.isnan(thresholds[0]):
            return Split(self.attribute[node], groups=tuple(tuple(self.groups[first + b]) for b in range(n)))
        return Split(self.attribute[node], tuple(thresholds), (), tuple(leeway))


def root_view(tree: FlatTree) -> NodeView:
    return NodeView(_Reader(tree))


def as_nodes(tree: Node | FlatTree) -> Node:
    return tree if isinstance(tree, Node) else root_view(tree).copy()


def as_flat(tree: Node | FlatTree) -> FlatTree:
    return tree if isinstance(tree, FlatTree) else side_by_side([tree])


def side_by_side(trees: Sequence[Node]) -> FlatTree:
    """One flat tree with a root for each of these."""
    nodes = list(trees)
    for node in nodes:
        nodes += node.children
    splits = {i: node.split for i, node in enumerate(nodes) if node.split}
    attribute, branches = np.full(len(nodes), LEAF), np.array([len(node.children) for node in nodes], dtype=np.intp)
    first, members = len(trees) + branches.cumsum() - branches, []
    thresholds = np.full((max([1, *(len(split.thresholds) for split in splits.values())]), len(nodes)), np.inf)
    leeway = np.zeros_like(thresholds)
    for i, split in splits.items():
        attribute[i], leeway[: len(split.leeway), i] = split.attribute, split.leeway
        thresholds[: len(split.thresholds) or None, i] = split.thresholds or np.nan
        members += [(first[i] * CODES + code, branch) for branch, group in enumerate(split.groups) for code in group]
    member, member_branch = np.array(sorted(members), dtype=np.intp).reshape(-1, 2).T.copy()
    counts = np.array([node.counts for node in nodes]).T.copy()
    return FlatTree(attribute, first, branches, thresholds, member, member_branch, leeway, counts, len(trees))
