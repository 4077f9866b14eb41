"""Giving a node a split of the user's choice, in place of the greedy one."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.trees.categories import branch_for_each
from iaa_core.trees.extensions import grow
from iaa_core.trees.fast.conversion import as_nodes
from iaa_core.trees.fast.levels import grow_subsets
from iaa_core.trees.induction import divide
from iaa_core.trees.node import Node, NodePath, Split
from iaa_core.trees.prediction import rows_at
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset, is_large


def overrule(tree: Node, table: LabelledTable, rules: Rules, path: NodePath, split: Split) -> Node:
    """A copy of an unpruned tree in which the node at `path` has this split, and its branches have grown again."""
    if rules.multiway and split.groups and all(len(group) == 1 for group in split.groups):
        split = branch_for_each(table, split.attribute, [code for (code,) in split.groups])
    branches = divide(table, rows_at(tree, table, path), split)
    below = replace(rules, max_depth=rules.max_depth - len(path) - 1)
    subtrees = iter(_grow_each(table, [rows for rows in branches if len(rows)], below))
    tree = tree.copy()
    node = tree.at(path)
    node.split, node.children = replace(split, leeway=()), []  # without leeway, a diagram shows the threshold in full
    for rows in branches:
        child = node.add_child(table.counts(rows))
        if len(rows):
            _graft(next(subtrees), child)
    return tree


def _grow_each(table: LabelledTable, subsets: list[Subset], rules: Rules) -> list[Node]:
    if is_large(sum(map(len, subsets)), table.X.shape[1]):
        return list(map(as_nodes, grow_subsets(table, subsets, rules)))
    return [grow(table, rows, rules) for rows in subsets]


def _graft(subtree: Node, leaf: Node) -> None:
    for node in subtree.nodes():
        node.path = leaf.path + node.path
    leaf.split, leaf.children = subtree.split, subtree.children
