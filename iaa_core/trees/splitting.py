"""The best way to split each node on each attribute, and what it would gain.

A split gives each bin (see `bins`) a branch. Among equally good splits of one attribute the first is kept.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.bins import Bins, count
from iaa_core.trees.impurity import TINY, TOLERANCE, entropy, gain, surprise
from iaa_core.trees.routing import Flow
from iaa_core.trees.runs import Runs, changes, sum_by
from iaa_core.trees.training import Rules, Training

EXHAUSTIVE = 8
"""With up to this many categories at a node, every way to part them in two is tried."""

_CELLS_AT_ONCE = 100_000


class Candidates(NamedTuple):
    """One split for each table, numbered slot · nodes + node."""

    gain: Floats  # −∞ where the rules allow no split
    split_information: Floats
    charge: Floats  # what C4.5 took off the gain for having had many thresholds to choose from
    table: Ints  # from here on, one entry for each cut of a number, or for each category
    branch: Ints  # the branch to the left of the cut, or the category's branch
    low: Floats  # the values on either side of the cut, or twice the category's code
    high: Floats


def candidates(data: Training, rules: Rules, flow: Flow, attributes: Ints, totals: Floats) -> Candidates:
    """Score the (slots, nodes) `attributes` on the rows at each node, whose `totals` are given.

    A split needs two branches of `min_leaf` rows. C4.5 asks more of a threshold: a tenth of the rows per class on
    each side (but no more than 25), and it charges log₂(thresholds) / n bits of the gain.
    """
    slots, nodes = attributes.shape
    width = max(1, _CELLS_AT_ONCE // len(flow.row))
    blocks = []
    for start in range(0, slots, width):
        block = _candidates(data, rules, flow, attributes[start : start + width], data.weight(totals))
        blocks.append(block._replace(table=block.table + start * nodes) if start else block)
    return blocks[0] if len(blocks) == 1 else Candidates(*map(np.concatenate, zip(*blocks, strict=True)))


def _candidates(data: Training, rules: Rules, flow: Flow, attributes: Ints, node_weight: Floats) -> Candidates:
    all_numeric = data.all_numeric
    bins = count(data, flow, attributes, all_numeric and data.complete and rules.min_leaf == 1 and not rules.c45)
    tables = Runs.equal(bins.table)
    if all_numeric and data.complete and rules.intervals == 2 and rules.criterion != "gain-ratio" and not rules.c45:
        return _thresholds(data, rules, bins, tables, node_weight)
    gains, information, charge = np.full(attributes.size, -np.inf), np.zeros(attributes.size), np.zeros(attributes.size)
    if len(bins.table) == 0:
        return Candidates(gains, information, charge, bins.table, bins.table, bins.low, bins.high)
    present, tried = bins.table[tables.starts], np.ones(attributes.size)
    numeric = data.n_values[attributes.ravel()[bins.table]] == 0
    if all_numeric:
        branch = _intervals(data, rules, bins, tables, tried)
    else:
        branch = tables.position()
        if numeric.any():
            branch[numeric] = _intervals(data, rules, bins.take(numeric), Runs.equal(bins.table[numeric]), tried)
        if not rules.multiway and not numeric.all():
            branch[~numeric] = _subsets(data, rules, bins.take(~numeric))

    branches = np.maximum.reduceat(branch, tables.starts) + 1
    siblings = Runs(branches.cumsum() - branches, np.arange(len(branches)).repeat(branches))
    children = sum_by(siblings.starts[tables.of] + branch, bins.totals, len(siblings.of))
    weight = node_weight[present % attributes.shape[1]]
    scores = score(data, rules, children, siblings, weight)
    allowed = siblings.sum((data.rows(children) >= rules.min_leaf - TOLERANCE).astype(float)) >= 2
    gains[present], information[present] = np.where(allowed, scores[0], -np.inf), scores[1]
    if rules.c45 and rules.impurity is entropy:
        charge[present] = np.log2(np.maximum(tried[present], 1)) / weight
        gains = np.where((charge > 0) & (gains - charge <= TOLERANCE), -np.inf, gains - charge)

    cut = np.concatenate([branch[1:] > branch[:-1], [False]]) & numeric
    kept = (cut | ~numeric).nonzero()[0]
    low, high = bins.high[kept], bins.low[kept + cut[kept]]
    return Candidates(gains, information, charge, bins.table[kept], branch[kept], low, high)


def _thresholds(data: Training, rules: Rules, bins: Bins, tables: Runs, node_weight: Floats) -> Candidates:
    """The commonest case in short: one cut of a number that every row has, judged by its gain alone."""
    gains = cut_gains(data, rules, bins.totals, tables, rules.min_leaf) / node_weight[bins.table % len(node_weight)]
    best = tables.first_best(gains)
    gains = gains[best]
    table = (gains > -np.inf).nonzero()[0]
    gains[table], cut, unused = np.maximum(gains[table], 0.0), best[table], np.zeros(len(gains))
    return Candidates(gains, unused, unused, table, 0 * table, bins.high[cut], bins.low[cut + 1])


def score(data: Training, rules: Rules, children: Floats, siblings: Runs, weight: Floats) -> tuple[Floats, Floats]:
    """The gain and split information of each run of children, at nodes of this `weight`.

    Rows that lack the attribute are in no child: they lessen the gain and count as one more branch.
    """
    sizes = data.weight(children)
    known = siblings.sum(sizes)
    after = siblings.sum(sizes * rules.impurity(children)) / known
    gains = gain(rules.impurity(siblings.sum(children)), after, known / weight)
    if rules.criterion != "gain-ratio":
        return gains, np.ones(len(gains))
    return gains, siblings.sum(surprise(sizes / weight[siblings.of])) + surprise(np.maximum(1 - known / weight, 0))


def cut_gains(data: Training, rules: Rules, totals: Floats, runs: Runs, least: Floats | float) -> Floats:
    """n · gain for a cut after each bin of a run: −∞ where it would leave fewer than `least` rows on a side."""
    whole, left = runs.sum(totals), totals.cumsum(axis=1)
    left -= (left - totals).take(runs.starts, axis=1).take(runs.of, axis=1)
    right = whole.take(runs.of, axis=1) - left
    after, allowed = _two_sides(data, rules, left, right, least)
    return np.where(allowed, (data.weight(whole) * rules.impurity(whole))[runs.of] - after, -np.inf)


def _two_sides(
    data: Training, rules: Rules, left: Floats, right: Floats, least: Floats | float
) -> tuple[Floats, Bools]:
    """Σ n · impurity over both sides, and whether both are large enough."""
    if data.weighted or not data.complete:
        rounding = TOLERANCE * data.class_weight.reshape(-1, *[1] * (right.ndim - 1))  # for each class
        right = np.where(np.abs(right) < rounding, 0.0, right)  # sums of fractions do not cancel exactly
    n_left, n_right = data.weight(left), data.weight(right)
    smaller = np.minimum(data.rows(left), data.rows(right)) if data.weighted else np.minimum(n_left, n_right)
    return n_left * rules.impurity(left) + n_right * rules.impurity(right), smaller >= least - 1e-7


def _intervals(data: Training, rules: Rules, bins: Bins, tables: Runs, tried: Floats) -> Ints:
    """Make the best cut, then the best further cut that gains something, and so on. Counts thresholds into `tried`."""
    whole = tables.sum(bins.totals)
    least: Floats | float = rules.min_leaf
    if rules.c45:
        least = np.maximum(rules.min_leaf, np.minimum(0.1 * data.rows(whole) / len(whole), 25))[tables.of]
    weight, position = data.weight(whole)[tables.of], np.arange(len(bins.table))
    branch, pieces = np.zeros(len(position), dtype=np.intp), tables
    for cuts in range(rules.intervals - 1):
        if cuts:
            pieces = Runs.beginning(changes(bins.table) | changes(branch))
        gains = cut_gains(data, rules, bins.totals, pieces, least) / weight
        best = tables.first_best(gains)
        made = gains[best] > (TOLERANCE if cuts else -np.inf)
        branch += position > np.where(made, best, len(position))[tables.of]
        if rules.c45:
            tried[bins.table[best[made]]] *= tables.sum(1.0 * np.isfinite(gains))[made]
    return branch


def _subsets(data: Training, rules: Rules, bins: Bins) -> Ints:
    """Part each table's categories in two. The first category is always on the left.

    Too many to try every way are sorted (see `Training.leaning`) and cut like a number. With two classes, or a numeric
    target, that finds the best subset all the same (Breiman and others, 1984).
    """
    tables = Runs.equal(bins.table)
    whole, sizes = tables.sum(bins.totals), np.bincount(tables.of)
    weight, branch = np.maximum(data.weight(whole), TINY), np.zeros(len(bins.table), dtype=np.intp)
    if sizes.max() > EXHAUSTIVE:
        order = np.lexsort((data.leaning(bins.totals, whole[:, tables.of]), tables.of))
        gains = cut_gains(data, rules, bins.totals[:, order], tables, rules.min_leaf) / weight[tables.of]
        branch[order] = np.arange(len(order)) > tables.first_best(gains)[tables.of]
        branch ^= branch[tables.starts][tables.of]
    for size in np.unique(sizes[(sizes > 1) & (sizes <= EXHAUSTIVE)]).tolist():
        chosen, ways = (sizes == size).nonzero()[0], partings(size)
        members = tables.starts[chosen, None] + np.arange(size)
        left, right = bins.totals[:, members] @ (1 - ways.T), bins.totals[:, members] @ ways.T  # (k, tables, ways)
        after, allowed = _two_sides(data, rules, left, right, rules.min_leaf)
        after = np.where(allowed, after / weight[chosen, None], np.inf)
        branch[members] = ways[(after <= after.min(axis=1, keepdims=True) + TOLERANCE).argmax(axis=1)]
    return branch


@cache  # a few small arrays
def partings(size: int) -> Ints:
    """(2ˢⁱᶻᵉ⁻¹ − 1, size): every way to send some of the categories, but not the first, to the right."""
    return (np.arange(2, 2**size, 2)[:, None] >> np.arange(size)) & 1
