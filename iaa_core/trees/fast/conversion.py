"""Turning a tree of nodes into a flat tree, and back. A tree that already has the wanted form is returned as it is."""

from __future__ import annotations

import math
from collections import defaultdict

import numpy as np

from iaa_core.trees.fast.flat_tree import CODES, LEAF, FlatTree
from iaa_core.trees.node import Node, Split


def as_nodes(tree: Node | FlatTree) -> Node:
    if isinstance(tree, Node):
        return tree
    nodes = list(map(Node, tree.counts.T.copy(), tree.shares.T.copy()))
    upper, leeway = tree.upper.tolist(), tree.leeway.tolist()
    groups: dict[int, list[int]] = defaultdict(list)  # the categories that lead to each child
    for member, branch in zip(tree.members.tolist(), tree.member_branch.tolist(), strict=True):
        groups[member // CODES + branch].append(member % CODES)
    tests = (~tree.is_leaf).nonzero()[0]
    columns = tests, tree.attribute[tests], tree.first[tests], (tree.first + tree.branches)[tests]
    for test, attribute, first, end in np.column_stack(columns).tolist():
        node = nodes[test]
        if math.isnan(upper[first]):
            node.split = Split(attribute, groups=tuple(tuple(groups[child]) for child in range(first, end)))
        else:
            node.split = Split(attribute, tuple(upper[first : end - 1]), (), tuple(leeway[first : end - 1]))
        node.children = nodes[first:end]
        for branch, child in enumerate(node.children):
            child.path = (*node.path, branch)
    return nodes[0]


def as_flat(tree: Node | FlatTree) -> FlatTree:
    if isinstance(tree, FlatTree):
        return tree
    nodes = tree.nodes()
    upper, leeway, members = [math.inf], [0.0], []
    for split in (node.split for node in nodes if node.split):
        members += [(len(upper) * CODES + code, branch) for branch, group in enumerate(split.groups) for code in group]
        upper += [math.nan] * split.n_branches if split.groups else [*split.thresholds, math.inf]
        leeway += [*split.leeway, *[0.0] * (split.n_branches - len(split.leeway))]
    attribute = np.array([node.split.attribute if node.split else LEAF for node in nodes], dtype=np.intp)
    branches = np.array([len(node.children) for node in nodes], dtype=np.intp)
    member, member_branch = np.array(sorted(members), dtype=np.intp).reshape(-1, 2).T.copy()
    first, counts = 1 + branches.cumsum() - branches, np.array([node.counts for node in nodes]).T.copy()
    return FlatTree(attribute, first, branches, np.array(upper), np.array(leeway), member, member_branch, counts)
