"""`induction.best_split` for many nodes at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.extensions import merits
from iaa_core.trees.fast.bins import Bins, Ranks, count
from iaa_core.trees.fast.flat_tree import LEAF
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.splitting import Candidates, split_categories, split_numbers
from iaa_core.trees.impurity import TOLERANCE
from iaa_core.trees.rules import Rules

_CELLS_AT_ONCE = 100_000
_CLASSES_IN_A_CELL = 8  # with more classes than this, fewer cells are worked on at once
_NO_CATEGORIES = np.zeros((3, 0), dtype=np.intp)


class Choices(NamedTuple):
    """The split of each node."""

    attribute: Ints  # or LEAF
    branches: Ints
    gaps: Floats  # as in `Candidates`
    categories: Ints  # (3, n): a node, the code of a category that is there, and that category's branch
    children: Floats | None  # (k, nodes, 2): the counts of each node's two children, if they are known


def choose(ranks: Ranks, rules: Rules, flow: Flow, order: Ints, weight: Floats, n_rows: Floats) -> Choices:
    """The best split of each node, which has this `weight` and comes from a table of `n_rows`.

    Each node looks at the attributes in its column of `order`, and a tie goes to the first. In a forest it looks at
    only a few, and goes on to the next few if those cannot split it.
    """
    few = rules.features or len(order)
    attribute, branches, gaps, categories, children = _best(ranks, rules, flow, order[:few], weight, n_rows)
    for start in range(few, len(order), few):
        failed = (attribute == LEAF).nonzero()[0]
        if len(failed) == 0:
            break
        attributes = order[start : start + few].take(failed, axis=1)
        more = _best(ranks, rules, flow.at(failed, len(attribute)), attributes, weight[failed], n_rows[failed])
        attribute[failed], branches[failed], gaps[..., failed] = more.attribute, more.branches, more.gaps
        more.categories[0] = failed[more.categories[0]]
        categories, children = np.concatenate([categories, more.categories], axis=1), None
    return Choices(attribute, branches, gaps, categories, children)


def _best(ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints, weight: Floats, n_rows: Floats) -> Choices:
    """The best of the (slots, nodes) `attributes`."""
    nodes = len(weight)
    found, categories = _candidates(ranks, rules, flow, attributes, weight)
    merit = found.gain.reshape(attributes.shape) / weight
    if rules.criterion == "gain-ratio" or rules.min_gain or rules.c45:
        information = found.split_information.reshape(merit.shape)
        merit = merits(merit, information, ranks.table.n_categories[attributes], n_rows, rules)
    best = np.maximum.reduce(merit)
    won = (merit >= best - TOLERANCE).argmax(axis=0) * nodes + np.arange(nodes)
    attribute, branches, gaps = attributes.take(won), found.branches.take(won), found.gaps.take(won, 2)
    if np.count_nonzero(failed := np.isinf(best)):
        attribute[failed], branches[failed], won[failed] = LEAF, 0, -1
    if categories.size:
        categories = categories.compress(won[categories[0] % nodes] == categories[0], axis=1)
        categories[0] %= nodes
    children = None if found.children is None else found.children.take(won, 2).swapaxes(1, 2)
    return Choices(attribute, branches, gaps, categories, children)


def _candidates(ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints, weight: Floats) -> tuple[Candidates, Ints]:
    """The split of each trial, and the trial, code and branch of each category. To save memory, slots go in blocks."""
    table, (slots, nodes) = ranks.table, attributes.shape
    width = max(1, _CELLS_AT_ONCE // (len(flow.row) * max(1, len(table.class_weight) // _CLASSES_IN_A_CELL)))
    if table.all_numeric and table.complete and width >= slots:  # every trial has bins, so nothing need be put together
        return split_numbers(count(ranks, rules, flow, attributes), rules, weight), _NO_CATEGORIES
    size, categories = attributes.size, [_NO_CATEGORIES]
    gaps = np.zeros((rules.intervals - 1, 2, size))
    found = Candidates(np.full(size, -np.inf), np.zeros(size), np.zeros(size, dtype=np.intp), gaps)

    def keep(part: Candidates, bins: Bins, first: int) -> None:
        trials = first + np.bincount(bins.trial).nonzero()[0]
        for whole, values in zip(found[:4], part[:4], strict=True):
            whole[..., trials] = values

    for start in range(0, slots, width):
        block = attributes[start : start + width]
        bins, n_categories = count(ranks, rules, flow, block), table.n_categories[block].ravel()
        is_number = (n_categories == 0).take(bins.trial)
        if is_number.any():
            numbers = bins.where(is_number)
            keep(split_numbers(numbers, rules, weight), numbers, start * nodes)
        if not is_number.all():
            others = bins.where(~is_number)
            part, branch = split_categories(others, rules, weight, n_categories)
            keep(part, others, start * nodes)
            categories.append(np.array([start * nodes + others.trial, others.values(), branch], dtype=np.intp))
    return found, np.hstack(categories)
