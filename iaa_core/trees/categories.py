"""Splitting a category: ID3 and C4.5 give each value a branch, and CART parts the values into two subsets."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.impurity import TOLERANCE, first_best, shares
from iaa_core.trees.node import Split
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, ValueCounts
from iaa_core.trees.thresholds import Candidate, gap_gains, two_way_gains

EXHAUSTIVE = 8
"""With up to this many categories at a node, every way to part them in two is tried."""

MOST_EMPTY_BRANCHES = 30
"""A multi-way test of an attribute with more categories than this has branches only for those at the node."""


def split_categories(table: LabelledTable, by_value: ValueCounts, rules: Rules) -> Candidate | None:
    """The split that the rules ask for, or None unless at least two of its branches have `min_leaf` rows."""
    counts, sizes = by_value.counts, by_value.sizes
    if rules.multiway:
        found = Candidate(branch_for_each(table, by_value.attribute, by_value.values), counts)
    else:
        goes_right = best_subsets(table, by_value, rules)
        found = Candidate(
            split_in_two(by_value, goes_right), np.column_stack([counts @ ~goes_right, counts @ goes_right])
        )
        sizes = np.array([sizes @ ~goes_right, sizes @ goes_right])
    large_enough = sizes >= rules.min_leaf - TOLERANCE
    return found if large_enough.sum() >= 2 else None


def branch_for_each(table: LabelledTable, attribute: int, present: Iterable[float]) -> Split:
    """A multi-way split. A category that is not `present` at the node gets a branch too, which will be empty."""
    n_categories = table.n_categories[attribute]
    codes = range(n_categories) if n_categories <= MOST_EMPTY_BRANCHES else present
    return Split(attribute, groups=tuple((int(code),) for code in codes))


def best_subsets(table: LabelledTable, by_value: ValueCounts, rules: Rules) -> Bools:
    """Which categories go right in the two subsets with the highest gain. The first one is always on the left."""
    counts, sizes = by_value.counts, by_value.sizes
    if len(by_value.values) > EXHAUSTIVE:
        return _parted_in_order(table, counts, sizes, rules)
    ways = partings(len(by_value.values))
    smaller = np.minimum(sizes @ (1 - ways.T), sizes @ ways.T)
    gains = two_way_gains(counts @ (1 - ways.T), counts @ ways.T, smaller, rules)
    goes_right: Bools = ways[first_best(gains)] == 1
    return goes_right


def split_in_two(by_value: ValueCounts, goes_right: Bools) -> Split:
    codes = by_value.values.astype(int)
    return Split(by_value.attribute, groups=(tuple(codes[~goes_right].tolist()), tuple(codes[goes_right].tolist())))


@cache  # a few small arrays
def partings(n: int) -> Ints:
    """(2ⁿ⁻¹ − 1, n): every way to send some of n categories, but not the first, to the right. 1 means right."""
    even_numbers = np.arange(2, 2**n, 2)
    return even_numbers[:, None] // 2 ** np.arange(n) % 2  # their binary digits


def _parted_in_order(table: LabelledTable, counts: Floats, sizes: Floats, rules: Rules) -> Bools:
    """Sort the categories by their share of one class, and split them like a number.

    With two classes, or a numeric target, this finds the best subsets (Breiman and others, 1984).
    """
    whole = np.add.reduceat(counts, [0], axis=1)[:, 0]  # a sum that rounds as `fast` does, in case classes tie
    order = shares(counts)[table.ordering_class(whole)].argsort(kind="stable")
    best = first_best(gap_gains(counts[:, order], sizes[order], rules))
    is_late = order.argsort() > best
    goes_right: Bools = is_late != is_late[0]
    return goes_right
