"""Choosing each node's split among the candidates, and writing the choices down as tests."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.impurity import TOLERANCE, gain_ratio
from iaa_core.trees.routing import Flow
from iaa_core.trees.splitting import Candidates, candidates
from iaa_core.trees.structure import CODES, LEAF, Keys, Split, Tests, child_keys
from iaa_core.trees.training import Rules, Training

MOST_EMPTY_BRANCHES = 30
"""A multi-way test of an attribute with more categories than this has branches only for those at the node."""

BELOW_AVERAGE = 1e-3
"""How far below the average C4.5 lets a gain be."""


class Choices(NamedTuple):
    """The attribute of each node, or LEAF, and then one entry for each cut or category, as in `Candidates`."""

    attribute: Ints
    node: Ints
    branch: Ints
    low: Floats
    high: Floats


def merits(data: Training, rules: Rules, found: Candidates, attributes: Ints, n_rows: Floats) -> Floats:
    """(slots, nodes): what the attributes compete on, which is −∞ for those that are out of the running.

    C4.5 wants a positive gain, and compares gain ratios only among gains that reach the average.
    """
    gains = found.gain.reshape(attributes.shape)
    running = gains >= (max(rules.min_gain, 2 * TOLERANCE) if rules.c45 else rules.min_gain) - TOLERANCE
    if rules.criterion != "gain-ratio":
        return np.where(running, gains, -np.inf)
    if rules.c45:
        average, counted = average_gain(gains, data.n_values[attributes], n_rows)
        running &= (gains >= average - BELOW_AVERAGE) & counted.any(axis=0)
    return np.where(running, gain_ratio(gains, found.split_information.reshape(gains.shape)), -np.inf)


def average_gain(gains: Floats, n_values: Ints, n_rows: Floats) -> tuple[Floats, Bools]:
    """C4.5's average of the (slots, nodes) `gains` that are allowed, and which of them it counts.

    An attribute with a category for every three or so of the tree's `n_rows` is left out, unless all are like that.
    """
    usual: Bools = n_values < 0.3 * n_rows
    counted = np.isfinite(gains) & (usual | ~usual.any(axis=0))
    return np.where(counted, gains, 0.0).sum(axis=0) / np.maximum(counted.sum(axis=0), 1), counted


def choose(data: Training, rules: Rules, flow: Flow, totals: Floats, keys: Keys, n_rows: Floats) -> Choices:
    """The best split of each node. A tie goes to the attribute that was looked at first.

    That is the leftmost column, except in a forest: there the order is drawn from the node's key, and a node whose
    first few attributes cannot split it goes on to the next few.
    """
    nodes, d = len(keys), data.X.shape[1]
    order, few = np.arange(d)[:, None].repeat(nodes, axis=1), rules.features or d
    if rules.features:
        order = child_keys(~keys, order).argsort(axis=0)
    attribute, waiting, parts = np.full(nodes, LEAF), np.arange(nodes), []
    for start in range(0, d, few):
        attributes = order[start : start + few].take(waiting, axis=1)
        found = candidates(data, rules, flow, attributes, totals.take(waiting, axis=1))
        merit = merits(data, rules, found, attributes, n_rows[waiting])
        best = merit.max(axis=0)
        slot, failed = (merit >= best - TOLERANCE).argmax(axis=0), best == -np.inf
        attribute[waiting] = np.where(failed, LEAF, attributes[slot, np.arange(len(waiting))])
        of_slot, node = np.divmod(found.table, len(waiting))
        won = (np.where(failed, -1, slot)[node] == of_slot).nonzero()[0]
        parts.append((waiting[node[won]], found.branch[won], found.low[won], found.high[won]))
        if start + few >= d or not failed.any():
            break
        flow = flow.where(failed[flow.node])
        flow, waiting = flow.moved((failed.cumsum() - 1)[flow.node]), waiting[failed]
    return Choices(attribute, *(parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))))


def overrule(choices: Choices, splits: Mapping[int, Split]) -> Choices:
    """The choices, with these nodes' splits in place of their own."""
    attribute, entries = choices.attribute.copy(), []
    for node, split in splits.items():
        attribute[node] = split.attribute
        entries += [(node, branch, cut, cut) for branch, cut in enumerate(split.cuts)]
        entries += [(node, branch, code, code) for branch, group in enumerate(split.groups) for code in group]
    kept = ~np.isin(choices.node, list(splits))
    columns = zip(choices[1:], np.array(entries).reshape(-1, 4).T, strict=True)
    return Choices(attribute, *(np.concatenate([old[kept], new.astype(old.dtype)]) for old, new in columns))


def as_tests(data: Training, rules: Rules, choices: Choices) -> Tests:
    """The tests of one level, whose children are numbered from 0. A threshold is halfway between two values."""
    attribute, node, branch, low, high = choices
    if data.all_numeric:
        return _with_cuts(choices, np.zeros_like(attribute))
    n_values = np.where(attribute == LEAF, 0, data.n_values[attribute])
    is_cut = n_values[node] == 0
    cuts = Choices(attribute, node[is_cut], branch[is_cut], low[is_cut], high[is_cut])
    node, code, branch = node[~is_cut], low[~is_cut].astype(np.intp), branch[~is_cut]
    if rules.multiway:  # a category that no row here has still gets its branch
        full = (n_values > 0) & (n_values <= MOST_EMPTY_BRANCHES)
        shared, users = np.unique(node * CODES + branch, return_counts=True)
        full[shared[users > 1] // CODES] = False  # but subsets that were forced on a node stay as they are
        every_node, every_code = (full[:, None] & (np.arange(MOST_EMPTY_BRANCHES) < n_values[:, None])).nonzero()
        code, branch = (np.concatenate([part[~full[node]], every_code]) for part in (code, branch))
        node = np.concatenate([node[~full[node]], every_node])
    groups = np.zeros_like(attribute)
    np.maximum.at(groups, node, branch + 1)
    tests = _with_cuts(cuts, groups)
    tests.upper[(groups > 0).repeat(tests.branches)] = np.nan
    members = tests.first[node] * CODES + code
    order = members.argsort()
    return replace(tests, members=members[order], member_branch=branch[order])


def _with_cuts(cuts: Choices, groups: Ints) -> Tests:
    """The tests of numbers, with room for so many `groups` of categories at the other nodes."""
    attribute, node, branch, low, high = cuts
    branches = np.bincount(node, minlength=len(attribute))
    branches += (branches > 0) + groups
    ends = branches.cumsum()
    first, upper, slack = ends - branches, np.full(ends[-1], np.inf), np.zeros(ends[-1])
    threshold, child = halfway(low, high), first[node] + branch
    upper[child], slack[child] = threshold, threshold - low
    return Tests(attribute, first, branches, upper, slack, node[:0], node[:0])


def halfway(low: Floats, high: Floats) -> Floats:
    """(low + high) / 2, or `low` where no float lies between the two."""
    middle = (low + high) / 2
    return np.where(middle < high, middle, low)
