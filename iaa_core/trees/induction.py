"""Growing a tree from the top down: choose a node's best split, divide its rows, and grow each branch in the same way.

This is Hunt's algorithm. ID3 chooses the split with the highest gain, which is the fall in entropy. CART measures the
fall in the Gini index. What C4.5 adds to the choice is in `extensions`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.trees.categories import split_categories
from iaa_core.trees.impurity import TOLERANCE, first_best, gain, gain_ratio, split_information
from iaa_core.trees.missing import with_missing_rows
from iaa_core.trees.node import Node, NodePath, Split
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import Candidate, split_number, tidied

Chooser: TypeAlias = Callable[[NodePath, Subset], Split | None]
"""Another way to choose the split of the node at a path, given its rows. A forest has one."""


def grow(table: LabelledTable, rows: Subset, rules: Rules, choose: Chooser | None = None) -> Node:
    """The tree of these rows, before any pruning.

    Textbooks grow each branch by recursion. Here the branches wait in a list, so that a tree can be very deep.
    """
    counts = table.counts(rows)
    root = Node(counts, counts / counts.sum())
    waiting = [(root, rows)]
    while waiting:
        node, rows = waiting.pop()
        if node.depth >= rules.max_depth or not may_split(table, node.counts, table.size(rows), rules):
            continue  # the node stays a leaf
        node.split = choose(node.path, rows) if choose else best_split(table, rows, rules)
        if node.split:
            for branch_rows in divide(table, rows, node.split):
                child = node.add_child(table.counts(branch_rows))
                waiting.append((child, branch_rows))
    return root


def may_split(table: LabelledTable, counts: Floats, n_rows: Floats | float, rules: Rules) -> Bools:
    """A node stays a leaf if it is pure, or if it has too few rows."""
    fewest = max(rules.min_split, 2 * rules.min_leaf)
    return table.is_mixed(counts) & (n_rows >= fewest - TOLERANCE)


def best_split(
    table: LabelledTable, rows: Subset, rules: Rules, attributes: Iterable[int] | None = None
) -> Split | None:
    """Each attribute offers one candidate, and the one with the highest merit wins. A tie goes to the first.

    The result is None if the rules allow no split. Only a forest gives `attributes`: otherwise all of them compete.
    """
    attributes = range(table.X.shape[1]) if attributes is None else attributes
    candidates = [found for attribute in attributes if (found := candidate(table, rows, rules, attribute))]
    merit = merits(candidates, rules)
    return tidied(candidates[first_best(merit)].split, rules) if (merit > -np.inf).any() else None


def candidate(table: LabelledTable, rows: Subset, rules: Rules, attribute: int) -> Candidate | None:
    """The best way to split these rows on one attribute, if there is any."""
    by_value = table.counts_by_value(rows, attribute)
    if len(by_value.values) < 2:  # this is why ID3 never tests a category twice on a path: only one value is left
        return None
    split_values = split_categories if table.n_categories[attribute] else split_number
    return split_values(table, by_value, rules)


def merits(candidates: Sequence[Candidate], rules: Rules) -> Floats:
    """What the candidates compete on: their gains, or their gain ratios. It is −∞ for one that gains too little."""
    merit = gains = np.array([gain(each.branches, rules.impurity) for each in candidates])
    if rules.criterion == "gain-ratio":
        merit = gain_ratio(gains, np.array([split_information(each.branches) for each in candidates]))
    return np.where(gains >= rules.min_gain - TOLERANCE, merit, -np.inf)


def divide(table: LabelledTable, rows: Subset, split: Split) -> list[Subset]:
    """Send each row down the branch of its value."""
    branch = split.branch_of(table.X[rows.index, split.attribute])
    branches = [rows.where(branch == b) for b in range(split.n_branches)]
    return with_missing_rows(table, rows, split.attribute, branches)
