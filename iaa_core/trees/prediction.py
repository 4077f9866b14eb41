"""Classifying with a tree: a row answers the tests from the root down, and takes the class shares of its leaf."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.induction import divide
from iaa_core.trees.missing import shared_out
from iaa_core.trees.node import NO_BRANCH, Node, NodePath
from iaa_core.trees.table import LabelledTable, Subset


class Visit(NamedTuple):
    node: Node
    arrived: Subset
    stopped: Subset  # at a leaf, all that arrived


def training_sizes(node: Node, branches: list[Subset]) -> Floats:
    """How many training rows took each branch."""
    return np.array([child.weight for child in node.children])


def descend(
    tree: Node, X: Floats, rows: Subset, sizes_of: Callable[[Node, list[Subset]], Floats] = training_sizes
) -> Iterator[Visit]:
    """Each node that some of the rows reach. A row stops at a leaf, or at a test that has no branch for it."""
    waiting = [(tree, rows)]
    while waiting:
        node, rows = waiting.pop()
        if node.split is None:
            yield Visit(node, rows, rows)
            continue
        values = X[rows.index, node.split.attribute]
        branch = node.split.branch_of(values)
        branches = [rows.where(branch == b) for b in range(len(node.children))]
        sizes = sizes_of(node, branches)
        blank = np.isnan(values) & sizes.any()
        yield Visit(node, rows, rows.where((branch == NO_BRANCH) & ~blank))
        branches = shared_out(rows.where(blank), branches, sizes)
        waiting += [(child, part) for child, part in zip(node.children, branches, strict=True) if len(part)]


def class_shares(tree: Node, X: Floats) -> Floats:
    """(classes, rows): the shares of the node where each row stops.

    A row with a missing value stops at several leaves, in pieces, and gets the weighted mean of their shares.
    """
    shares = np.zeros((len(tree.shares), len(X)))
    for node, _, stopped in descend(tree, X, Subset.whole(len(X))):
        shares[:, stopped.index] += node.shares[:, None] * stopped.weight
    return shares


class Trace(NamedTuple):
    """`passed` gives the share of a record that reaches each node on its way, and `ended` where the shares stop."""

    passed: dict[Node, float]
    ended: dict[Node, float]
    shares: Floats


def trace(tree: Node, record: Floats) -> Trace:
    """The way of one encoded record (see `data.schema`), level by level from the root."""
    visits = list(descend(tree, np.array([record], dtype=float), Subset.whole(1)))
    visits.sort(key=lambda visit: (visit.node.depth, visit.node.path))
    passed = {node: float(arrived.weight[0]) for node, arrived, _ in visits}
    ended = {node: float(stopped.weight[0]) for node, _, stopped in visits if len(stopped)}
    return Trace(passed, ended, np.sum([share * node.shares for node, share in ended.items()], axis=0))


def rows_at(tree: Node, table: LabelledTable, path: NodePath) -> Subset:
    """The training rows that reach one node."""
    rows = table.all_rows
    for node, branch in zip(tree.along(path), path, strict=False):
        assert node.split is not None
        rows = divide(table, rows, node.split)[branch]
    return rows
