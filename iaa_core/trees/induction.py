"""Growing a tree from the top down: choose a node's best split, divide its rows, and grow each branch in the same way.

This is Hunt's algorithm. ID3, C4.5 and CART all follow it, each with its own `Rules`. ID3 chooses the split with the
highest gain, which is the fall in entropy. CART measures the fall in the Gini index, and C4.5 uses the gain ratio.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from iaa_core.arrays import Bools, Floats, RowWeights
from iaa_core.trees import c45
from iaa_core.trees.categories import split_categories
from iaa_core.trees.impurity import TOLERANCE, first_best, gain, gain_ratio, split_information
from iaa_core.trees.node import NO_BRANCH, Node, NodePath, Split
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import split_number, tidied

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
        if node.depth >= rules.max_depth or not may_split(table, node.counts, rules, table.size(rows)):
            continue  # the node stays a leaf
        node.split = choose(node.path, rows) if choose else best_split(table, rows, rules)
        if node.split:
            for branch_rows in divide(table.X, rows, node.split, row_weights=table.row_weights).branches:
                child = node.add_child(table.counts(branch_rows))
                waiting.append((child, branch_rows))
    return root


def may_split(table: LabelledTable, counts: Floats, rules: Rules, size: Floats | float | None = None) -> Bools:
    """A node stays a leaf if it is pure, or if it has too few rows. Without weights, its `size` is its total count."""
    size = counts.sum(axis=0) if size is None else size
    fewest = max(rules.min_split, 2 * rules.min_leaf)
    return table.is_mixed(counts) & (size >= fewest - TOLERANCE)


def best_split(
    table: LabelledTable, rows: Subset, rules: Rules, attributes: Iterable[int] | None = None
) -> Split | None:
    """Each attribute offers one candidate, and the one with the highest merit wins. A tie goes to the first.

    The result is None if the rules allow no split. Only a forest gives `attributes`: otherwise all of them compete.
    """
    attributes = range(table.X.shape[1]) if attributes is None else attributes
    candidates = [candidate(table, rows, rules, attribute) for attribute in attributes]
    merit = merits(table, candidates, rules)
    split = candidates[first_best(merit)].split
    return tidied(split, table, rules) if split and merit.max() > -np.inf else None


class Candidate(NamedTuple):
    """A split with its scores. `Candidate()` stands for an attribute that cannot split the rows."""

    split: Split | None = None
    gain: float = -math.inf
    split_information: float = 0.0  # worked out only if the gain ratio needs it
    charge: float = 0.0  # what C4.5 has taken off the gain


def candidate(table: LabelledTable, rows: Subset, rules: Rules, attribute: int) -> Candidate:
    """The best way to split these rows on one attribute, and what it gains."""
    by_value = table.counts_by_value(rows, attribute)
    split_values = split_categories if table.n_categories[attribute] else split_number
    offer = split_values(table, by_value, rules) if len(by_value.values) > 1 else None
    if offer is None:  # this is also why ID3 never tests a category twice on a path: only one value is left
        return Candidate()

    total = float(table.counts(rows).sum())
    known = offer.branches.sum() / total  # the share of the rows that have the attribute: 1 if none is missing
    gained = float(known * gain(offer.branches, rules.impurity))
    information = float(split_information(offer.branches, total)) if rules.criterion == "gain-ratio" else 0.0
    gained, charge = c45.charged(gained, offer.choices, total, rules) if rules.c45 else (gained, 0.0)
    return Candidate(offer.split, gained, information, charge)


def merits(table: LabelledTable, candidates: Sequence[Candidate], rules: Rules) -> Floats:
    """What the candidates compete on: their gains, or their gain ratios. It is −∞ for one that may not be used."""
    gains = np.array([each.gain for each in candidates])
    allowed = gains >= rules.min_gain - TOLERANCE
    if rules.c45:
        allowed &= c45.gains_enough(gains, table.n_categories, table.n_rows, rules)
    if rules.criterion == "gain-ratio":
        gains = gain_ratio(gains, np.array([each.split_information for each in candidates]))
    return np.where(allowed, gains, -np.inf)


class Division(NamedTuple):
    branches: list[Subset]
    stopped: Subset  # the rows that no branch takes, such as those of a new category


def divide(
    X: Floats, rows: Subset, split: Split, sizes: Floats | None = None, row_weights: RowWeights = None
) -> Division:
    """Send each row down the branch of its value. A row that lacks the value is shared between the branches.

    `sizes` gives the weight of the training rows in each branch. Without it, these rows are the training rows.
    """
    values = X[rows.index, split.attribute]
    branch, missing = split.branch_of(values), np.isnan(values)
    branches = [rows.where(branch == b) for b in range(split.n_branches)]
    if missing.any():
        if sizes is None:
            placed = branch >= 0
            sizes = np.bincount(branch[placed], rows.weighed(row_weights)[placed], split.n_branches).astype(float)
        if sizes.sum() > 0:
            pieces = rows.where(missing).shared_out(sizes)
            branches = [known + piece for known, piece in zip(branches, pieces, strict=True)]
            return Division(branches, rows.where((branch == NO_BRANCH) & ~missing))
    return Division(branches, rows.where(branch == NO_BRANCH))
