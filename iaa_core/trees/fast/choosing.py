"""`induction.best_split` for many nodes at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.extensions import merits
from iaa_core.trees.fast.bins import Bins, count
from iaa_core.trees.fast.flat_tree import LEAF
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.segments import spans
from iaa_core.trees.fast.sort_keys import Ranks
from iaa_core.trees.fast.splitting import Candidates, split_categories, split_numbers
from iaa_core.trees.impurity import TOLERANCE
from iaa_core.trees.rules import Rules

_CELLS_TO_SPARE = 10_000  # these take less time than the calls of one more attempt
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
    attribute, branches, gaps, categories, children = first = _best(ranks, rules, flow, order[:few], weight, n_rows)
    if few == len(order):
        return first
    failed, start = np.arange(len(weight)), few
    while start < len(order) and len(again := (attribute.take(failed) == LEAF).nonzero()[0]):
        flow, failed = flow.at(again, len(failed)), failed.take(again)
        stop = start + few * max(1, _CELLS_TO_SPARE // (few * len(flow.row)))
        more = _best(ranks, rules, flow, order[start:stop].take(failed, 1), weight[failed], n_rows[failed])
        attribute[failed], branches[failed], gaps[..., failed] = more.attribute, more.branches, more.gaps
        more.categories[0] = failed[more.categories[0]]
        categories, children = np.concatenate([categories, more.categories], axis=1), None
        start = stop
    return Choices(attribute, branches, gaps, categories, children)


def _best(ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints, weight: Floats, n_rows: Floats) -> Choices:
    """The best of the (slots, nodes) `attributes`. In a forest, it is the best of the first few that can split."""
    nodes = len(weight)
    found, categories = _candidates(ranks, rules, flow, attributes, weight)
    merit = found.gain.reshape(attributes.shape) / weight
    if rules.criterion == "gain-ratio" or rules.min_gain or rules.c45:
        information = found.split_information.reshape(merit.shape)
        merit = merits(merit, information, ranks.table.n_categories[attributes], n_rows, rules)
    if rules.features and len(merit) > rules.features:
        draw = np.arange(len(merit)) // rules.features
        merit[draw[:, None] > draw[np.isfinite(merit).argmax(axis=0)]] = -np.inf
    best = np.maximum.reduce(merit)
    won = (merit >= best - TOLERANCE).argmax(axis=0) * nodes + np.arange(nodes)
    attribute, branches, gaps = attributes.take(won), found.branches.take(won), found.gaps.take(won, 2)
    if np.count_nonzero(failed := np.isinf(best)):
        attribute[failed], branches[failed], won[failed] = LEAF, 0, -1
    members = np.hstack([_members(*each, won) for each in categories]) if categories else _NO_CATEGORIES
    children = None if found.children is None else found.children.take(won, 2).transpose(1, 2, 0)
    return Choices(attribute, branches, gaps, members, children)


def _members(bins: Bins, branch: Ints, won: Ints) -> Ints:
    """`Choices.categories`, from the branch of each bin and the trial that won at each node."""
    node = bins.number % len(won)
    chosen = (won.take(node) == bins.number).nonzero()[0]
    lengths = bins.trials.lengths.take(chosen)
    members = spans(bins.trials.starts.take(chosen), lengths)
    return np.array([node.take(chosen).repeat(lengths), bins.codes().take(members), branch.take(members)])


def _candidates(
    ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints, weight: Floats
) -> tuple[Candidates, list[tuple[Bins, Ints]]]:
    """The split of each trial. Trials of categories also give their bins, with the branch of each."""
    table, size = ranks.table, attributes.size
    parts, categories = [], []
    for bins in count(ranks, rules, flow, attributes):
        if table.all_numeric and table.complete:
            parts.append((bins.number, split_numbers(bins, rules, weight)))
            continue
        lengths, is_number = bins.n_known(), table.n_categories.take(bins.attribute) == 0
        if len(chosen := ((lengths > 1) & is_number).nonzero()[0]):
            numbers = bins.of(chosen, lengths.take(chosen))
            parts.append((numbers.number, split_numbers(numbers, rules, weight)))
        if len(chosen := ((lengths > 1) & ~is_number).nonzero()[0]):
            chosen = chosen.take(lengths.take(chosen).argsort())
            others = bins.of(chosen, lengths.take(chosen))
            part, branch = split_categories(others, rules, weight)
            parts.append((others.number, part))
            categories.append((others, branch))
    if len(parts) == 1 and parts[0][0].tobytes() == np.arange(size).tobytes():  # nothing need be put together
        return parts[0][1], categories
    gaps = np.zeros((rules.intervals - 1, 2, size))
    found = Candidates(np.full(size, -np.inf), np.zeros(size), np.zeros(size, dtype=np.intp), gaps)
    for trials, part in parts:
        for whole, values in zip(found[:4], part[:4], strict=True):
            whole[..., trials] = values
    return found, categories
