"""What the pruning methods share. Each method lists its cuts in the order made, and `after_cuts` carries them out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from iaa_core.trees.induction import divide
from iaa_core.trees.node import Node, NodePath
from iaa_core.trees.prediction import rows_at
from iaa_core.trees.table import LabelledTable

ROUNDING = 1e-13
"""Costs that differ by less than this are equal."""


class Cut(NamedTuple):
    """The node at `path` becomes a leaf or, if `raised` names one of its branches, is replaced by that branch."""

    path: NodePath  # in the tree as the earlier cuts have left it
    before: float  # the cost of the node's subtree
    after: float  # the cost of what takes its place
    raised: int | None = None
    price: float = 0.0  # the α, or the minimum gain, from which this cut is made


def bottom_up(
    tree: Node,
    as_leaf: Callable[[Node], float],
    as_test: Callable[[Node], float] = lambda node: 0.0,
    allowance: float = ROUNDING,
) -> list[Cut]:
    """The cuts that leave the cheapest tree, deepest first. A leaf may cost up to `allowance` more and still win.

    `as_leaf` gives a node's cost as a leaf. A subtree costs `as_test` for its own test, plus its children's costs.
    """
    cost: dict[Node, float] = {}
    cuts = []
    for node in sorted(tree.nodes(), key=lambda node: -node.depth):
        cost[node] = as_leaf(node)
        if node.split:
            as_subtree = as_test(node) + sum(cost[child] for child in node.children)
            if cost[node] <= as_subtree + allowance:
                cuts.append(Cut(node.path, as_subtree, cost[node]))
            else:
                cost[node] = as_subtree
    return cuts


def after_cuts(tree: Node, cuts: Sequence[Cut], table: LabelledTable) -> Node:
    """A copy of the tree with these cuts made. `table` holds its training rows."""
    tree = tree.copy()
    for cut in cuts:
        if cut.raised is None:
            tree.at(cut.path).make_leaf()
        else:
            raise_branch(tree, cut.path, cut.raised, table)
    return tree


def raise_branch(tree: Node, path: NodePath, branch: int, table: LabelledTable) -> None:
    """Subtree raising: the test at `path` is removed, and one of its branches takes its place and all its rows."""
    top = tree.at(path)
    top.split, top.children = top.children[branch].split, top.children[branch].children
    waiting = [(top, rows_at(tree, table, path))]
    while waiting:  # more rows reach the raised nodes now, so they are counted again
        node, rows = waiting.pop()
        if node.split:
            for b, branch_rows in enumerate(divide(table, rows, node.split)):
                child = node.children[b]
                child.path, child.counts = (*node.path, b), table.counts(branch_rows)
                child.shares = child.counts / child.weight if child.weight > 0 else node.shares
                waiting.append((child, branch_rows))
