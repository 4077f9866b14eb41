"""`induction.best_split` for many nodes at once, and writing the choices down as tests."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.c45 import gains_enough
from iaa_core.trees.categories import MOST_EMPTY_BRANCHES
from iaa_core.trees.fast.bins import RankedTable
from iaa_core.trees.fast.flat_tree import CODES, LEAF, Tests
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.splitting import Candidates, candidates
from iaa_core.trees.impurity import TOLERANCE, gain_ratio
from iaa_core.trees.keys import Keys, random_orders
from iaa_core.trees.rules import Rules
from iaa_core.trees.thresholds import halfway


class Choices(NamedTuple):
    """The attribute of each node, or LEAF, and then one entry for each threshold or category, as in `Candidates`."""

    attribute: Ints
    node: Ints
    branch: Ints
    low: Floats
    high: Floats


def _merits(table: RankedTable, rules: Rules, found: Candidates, attributes: Ints, n_rows: Floats) -> Floats:
    """(slots, nodes): as `induction.merits`."""
    gains = found.gain.reshape(attributes.shape)
    allowed = gains >= rules.min_gain - TOLERANCE
    if rules.c45:
        allowed &= gains_enough(gains, table.n_categories[attributes], n_rows, rules)
    if rules.criterion == "gain-ratio":
        gains = gain_ratio(gains, found.split_information.reshape(gains.shape))
    return np.where(allowed, gains, -np.inf)


def choose(table: RankedTable, rules: Rules, flow: Flow, counts: Floats, keys: Keys, n_rows: Floats) -> Choices:
    """The best split of each node. A tie goes to the attribute that was looked at first.

    That is the leftmost column, except in a forest: there the order is drawn from the node's key, and a node whose
    first few attributes cannot split it goes on to the next few.
    """
    nodes, d = len(keys), table.X.shape[1]
    order = random_orders(keys, d) if rules.features else np.arange(d)[:, None].repeat(nodes, axis=1)
    few = rules.features or d
    attribute, waiting, parts = np.full(nodes, LEAF), np.arange(nodes), []
    for start in range(0, d, few):
        attributes = order[start : start + few].take(waiting, axis=1)
        found = candidates(table, rules, flow, attributes, counts.take(waiting, axis=1))
        merit = _merits(table, rules, found, attributes, n_rows[waiting])
        best = merit.max(axis=0)
        slot, failed = (merit >= best - TOLERANCE).argmax(axis=0), best == -np.inf
        attribute[waiting] = np.where(failed, LEAF, attributes[slot, np.arange(len(waiting))])
        of_slot, node = np.divmod(found.trial, len(waiting))
        won = (np.where(failed, -1, slot)[node] == of_slot).nonzero()[0]
        parts.append((waiting[node[won]], found.branch[won], found.low[won], found.high[won]))
        if start + few >= d or not failed.any():
            break
        flow = flow.where(failed[flow.node])
        flow, waiting = flow.moved((failed.cumsum() - 1)[flow.node]), waiting[failed]
    return Choices(attribute, *(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))))


def as_tests(table: RankedTable, rules: Rules, choices: Choices) -> Tests:
    """The tests of one level, whose children are numbered from 0. A threshold is halfway between two values."""
    attribute, node, branch, low, high = choices
    if table.all_numeric:
        return _with_thresholds(choices, np.zeros_like(attribute))
    n_categories = np.where(attribute == LEAF, 0, table.n_categories[attribute])
    is_number = n_categories[node] == 0
    numbers = Choices(attribute, node[is_number], branch[is_number], low[is_number], high[is_number])
    node, code, branch = node[~is_number], low[~is_number].astype(np.intp), branch[~is_number]
    if rules.multiway:  # a category that no row here has still gets its branch
        full = (n_categories > 0) & (n_categories <= MOST_EMPTY_BRANCHES)
        every_node, every_code = (full[:, None] & (np.arange(MOST_EMPTY_BRANCHES) < n_categories[:, None])).nonzero()
        code, branch = (np.concatenate([part[~full[node]], every_code]) for part in (code, branch))
        node = np.concatenate([node[~full[node]], every_node])
    groups = np.zeros_like(attribute)
    np.maximum.at(groups, node, branch + 1)
    tests = _with_thresholds(numbers, groups)
    tests.upper[(groups > 0).repeat(tests.branches)] = np.nan
    members = tests.first[node] * CODES + code
    order = members.argsort()
    return replace(tests, members=members[order], member_branch=branch[order])


def _with_thresholds(numbers: Choices, groups: Ints) -> Tests:
    """The tests of numbers, with room for so many `groups` of categories at the other nodes."""
    attribute, node, branch, low, high = numbers
    branches = np.bincount(node, minlength=len(attribute))
    branches += (branches > 0) + groups
    ends = branches.cumsum()
    first, upper, leeway = ends - branches, np.full(ends[-1], np.inf), np.zeros(ends[-1])
    threshold, child = halfway(low, high), first[node] + branch
    upper[child], leeway[child] = threshold, threshold - low
    return Tests(attribute, first, branches, upper, leeway, node[:0], node[:0])
