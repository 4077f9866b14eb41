"""`induction.candidate` for many trials at once: the best way to split each node on each attribute, and its gain.

A split gives each bin (see `bins`) a branch. Among equally good splits of one attribute the first is kept.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.c45 import fewest_on_a_side
from iaa_core.trees.categories import EXHAUSTIVE, partings
from iaa_core.trees.fast.bins import Bins, RankedTable, count
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.segments import Segments, changes, sum_by, tally
from iaa_core.trees.impurity import TINY, TOLERANCE, entropy, entropy_term
from iaa_core.trees.rules import Rules
from iaa_core.trees.thresholds import SIZE_TOLERANCE, skips_gaps_within_a_class

_CELLS_AT_ONCE = 100_000
_CLASSES_IN_A_CELL = 8  # with more classes than this, fewer cells are worked on at once


class Candidates(NamedTuple):
    """One split for each trial."""

    gain: Floats  # −∞ where the rules allow no split
    split_information: Floats
    trial: Ints  # from here on, one entry for each threshold of a number, or for each category
    branch: Ints  # the branch to the left of the threshold, or the category's branch
    low: Floats  # the values on either side of the threshold, or twice the category's code
    high: Floats


def candidates(table: RankedTable, rules: Rules, flow: Flow, attributes: Ints, counts: Floats) -> Candidates:
    """Score the (slots, nodes) `attributes` on the rows at each node, whose `counts` are given."""
    slots, nodes = attributes.shape
    width = max(1, _CELLS_AT_ONCE // (len(flow.row) * max(1, len(counts) // _CLASSES_IN_A_CELL)))
    blocks = []
    for start in range(0, slots, width):
        block = _candidates(table, rules, flow, attributes[start : start + width], counts.sum(axis=0))
        blocks.append(block._replace(trial=block.trial + start * nodes) if start else block)
    return blocks[0] if len(blocks) == 1 else Candidates(*map(np.concatenate, zip(*blocks, strict=True)))


def _candidates(table: RankedTable, rules: Rules, flow: Flow, attributes: Ints, node_weight: Floats) -> Candidates:
    all_numeric = table.all_numeric
    bins = count(table, flow, attributes, skips_gaps_within_a_class(table, rules))
    trials = Segments.equal(bins.trial)
    if all_numeric and table.complete and rules.intervals == 2 and rules.criterion != "gain-ratio" and not rules.c45:
        return _thresholds(table, rules, bins, trials, node_weight)
    gains, information, charge = np.full(attributes.size, -np.inf), np.zeros(attributes.size), np.zeros(attributes.size)
    if len(bins.trial) == 0:
        return Candidates(gains, information, bins.trial, bins.trial, bins.low, bins.high)
    present, tried = bins.trial[trials.starts], np.ones(attributes.size)
    numeric = table.n_categories[attributes.ravel()[bins.trial]] == 0
    if all_numeric:
        branch = _intervals(table, rules, bins, trials, tried)
    else:
        branch = trials.position()
        if numeric.any():
            branch[numeric] = _intervals(table, rules, bins.take(numeric), Segments.equal(bins.trial[numeric]), tried)
        if not rules.multiway and not numeric.all():
            branch[~numeric] = _subsets(table, rules, bins.take(~numeric))

    branches = np.maximum.reduceat(branch, trials.starts) + 1
    siblings = Segments(branches.cumsum() - branches, np.arange(len(branches)).repeat(branches))
    child = siblings.starts[trials.of] + branch
    children = sum_by(child, bins.counts, len(siblings.of))
    sizes = children.sum(axis=0) if bins.sizes is None else tally(child, bins.sizes, len(siblings.of))
    weight = node_weight[present % attributes.shape[1]]
    scores = _score(rules, children, siblings, weight)
    allowed = siblings.sum((sizes >= rules.min_leaf - TOLERANCE).astype(float)) >= 2
    gains[present], information[present] = np.where(allowed, scores[0], -np.inf), scores[1]
    if rules.c45 and rules.impurity is entropy:
        charge[present] = np.log2(np.maximum(tried[present], 1)) / weight
        gains = np.where((charge > 0) & (gains - charge <= TOLERANCE), -np.inf, gains - charge)

    ends_branch = np.concatenate([branch[1:] > branch[:-1], [False]]) & numeric
    kept = (ends_branch | ~numeric).nonzero()[0]
    low, high = bins.high[kept], bins.low[kept + ends_branch[kept]]
    return Candidates(gains, information, bins.trial[kept], branch[kept], low, high)


def _thresholds(table: RankedTable, rules: Rules, bins: Bins, trials: Segments, node_weight: Floats) -> Candidates:
    """The commonest case in short: one threshold of a number that every row has, judged by its gain alone."""
    gains = _threshold_gains(table, rules, bins.counts, bins.sizes, trials, rules.min_leaf)
    gains /= node_weight[bins.trial % len(node_weight)]
    best = trials.first_best(gains)
    gains = gains[best]
    trial = (gains > -np.inf).nonzero()[0]
    gains[trial], below, unused = np.maximum(gains[trial], 0.0), best[trial], np.zeros(len(gains))
    return Candidates(gains, unused, trial, 0 * trial, bins.high[below], bins.low[below + 1])


def _score(rules: Rules, children: Floats, siblings: Segments, weight: Floats) -> tuple[Floats, Floats]:
    """The gain and split information of each segment of children, at nodes of this `weight`.

    Rows that lack the attribute are in no child: they lessen the gain and count as one more branch.
    """
    sizes = children.sum(axis=0)
    known = siblings.sum(sizes)
    after = siblings.sum(sizes * rules.impurity(children)) / known
    gains = known / weight * np.maximum(rules.impurity(siblings.sum(children)) - after, 0.0)
    if rules.criterion != "gain-ratio":
        return gains, np.ones(len(gains))
    missing = np.maximum(1 - known / weight, 0)
    return gains, siblings.sum(entropy_term(sizes / weight[siblings.of])) + entropy_term(missing)


def _threshold_gains(
    table: RankedTable, rules: Rules, counts: Floats, sizes: Floats | None, segments: Segments, fewest: Floats | float
) -> Floats:
    """n · gain for a threshold after each bin of a segment: −∞ where a side would have fewer than `fewest` rows."""
    whole = segments.sum(counts)
    left = segments.running_sums(counts) if table.row_weights is None else segments.careful_running_sums(counts, whole)
    right, smaller = whole.take(segments.of, axis=1) - left, None
    if sizes is not None:
        on_left = segments.running_sums(sizes)
        smaller = np.minimum(on_left, segments.sum(sizes)[segments.of] - on_left)
    after, allowed = _two_sides(table, rules, left, right, smaller, fewest)
    return np.where(allowed, (whole.sum(axis=0) * rules.impurity(whole))[segments.of] - after, -np.inf)


def _two_sides(
    table: RankedTable, rules: Rules, left: Floats, right: Floats, smaller: Floats | None, fewest: Floats | float
) -> tuple[Floats, Bools]:
    """Σ n · impurity over both sides, and whether both are large enough. With weights, `smaller` counts the rows."""
    if table.row_weights is not None:
        right = np.maximum(right, 0.0)
    elif table.weighted or not table.complete:
        rounding = TOLERANCE * table.class_weight.reshape(-1, *[1] * (right.ndim - 1))  # for each class
        right = np.where(np.abs(right) < rounding, 0.0, right)  # sums of fractions do not cancel exactly
    n_left, n_right = left.sum(axis=0), right.sum(axis=0)
    smaller = np.minimum(n_left, n_right) if smaller is None else smaller
    return n_left * rules.impurity(left) + n_right * rules.impurity(right), smaller >= fewest - SIZE_TOLERANCE


def _intervals(table: RankedTable, rules: Rules, bins: Bins, trials: Segments, tried: Floats) -> Ints:
    """As `thresholds.split_number`: the branch of each bin. It counts each trial's choices into `tried`."""
    whole = trials.sum(bins.counts)
    fewest: Floats | float = rules.min_leaf
    if rules.c45:
        n_rows = whole.sum(axis=0) if bins.sizes is None else trials.sum(bins.sizes)
        fewest = fewest_on_a_side(n_rows, len(whole), rules)[trials.of]
    weight, position = whole.sum(axis=0)[trials.of], np.arange(len(bins.trial))
    branch, pieces = np.zeros(len(position), dtype=np.intp), trials
    for earlier in range(rules.intervals - 1):
        if earlier:
            pieces = Segments.beginning(changes(bins.trial) | changes(branch))
        gains = _threshold_gains(table, rules, bins.counts, bins.sizes, pieces, fewest) / weight
        best = trials.first_best(gains)
        made = gains[best] > (TOLERANCE if earlier else -np.inf)
        branch += position > np.where(made, best, len(position))[trials.of]
        if rules.c45:
            tried[bins.trial[best[made]]] *= trials.sum(1.0 * np.isfinite(gains))[made]
    return branch


def _subsets(table: RankedTable, rules: Rules, bins: Bins) -> Ints:
    """Part each trial's categories in two. The first category is always on the left."""
    trials = Segments.equal(bins.trial)
    whole, sizes = trials.sum(bins.counts), np.bincount(trials.of)
    weight, branch = np.maximum(whole.sum(axis=0), TINY), np.zeros(len(bins.trial), dtype=np.intp)
    if sizes.max() > EXHAUSTIVE:
        ordering = bins.counts[table.ordering_class(whole)[trials.of], np.arange(len(branch))]
        order = np.lexsort((ordering / bins.counts.sum(axis=0), trials.of))
        gains = _threshold_gains(table, rules, bins.counts[:, order], bins.sizes_of(order), trials, rules.min_leaf)
        gains /= weight[trials.of]
        branch[order] = np.arange(len(order)) > trials.first_best(gains)[trials.of]
        branch ^= branch[trials.starts][trials.of]
    for size in np.unique(sizes[(sizes > 1) & (sizes <= EXHAUSTIVE)]).tolist():
        chosen, ways = (sizes == size).nonzero()[0], partings(size)
        members = trials.starts[chosen, None] + np.arange(size)
        left, right = bins.counts[:, members] @ (1 - ways.T), bins.counts[:, members] @ ways.T  # (k, trials, ways)
        n_rows = bins.sizes_of(members)
        smaller = None if n_rows is None else np.minimum(n_rows @ (1 - ways.T), n_rows @ ways.T)
        after, allowed = _two_sides(table, rules, left, right, smaller, rules.min_leaf)
        after = np.where(allowed, after / weight[chosen, None], np.inf)
        branch[members] = ways[(after <= after.min(axis=1, keepdims=True) + TOLERANCE).argmax(axis=1)]
    return branch
