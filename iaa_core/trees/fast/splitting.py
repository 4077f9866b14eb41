"""`induction.candidate` for many trials at once: the best way to split each node on each attribute, and its gain.

Among equally good splits of one attribute, the first is kept. A gain here is n · gain, for the n rows that have the
attribute. `choosing` divides that by the weight of the whole node, which lessens the gain for any rows that lack it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.c45 import fewest_on_a_side
from iaa_core.trees.categories import EXHAUSTIVE, MOST_EMPTY_BRANCHES, partings
from iaa_core.trees.fast.bins import Bins
from iaa_core.trees.fast.segments import Segments, changes, spans, tally
from iaa_core.trees.impurity import TINY, TOLERANCE, Impurity, entropy, entropy_term, gini
from iaa_core.trees.rules import Rules
from iaa_core.trees.thresholds import SIZE_TOLERANCE

_ROUNDING = 1e-14


class Candidates(NamedTuple):
    """One split for each trial."""

    gain: Floats  # −∞ where the rules allow no split
    split_information: Floats  # worked out only if the gain ratio needs it
    branches: Ints
    gaps: Floats  # (intervals − 1, 2, trials): the values on either side of each threshold. ∞ fills the spare places
    children: Floats | None = None  # (k, 2, trials): the counts on either side of the one threshold, if they are known


def split_numbers(bins: Bins, rules: Rules, node_weight: Floats) -> Candidates:
    """As `thresholds.split_number`, for each trial that has bins."""
    trials = Segments.equal(bins.trial)
    fewest: Floats | float = rules.min_leaf
    if rules.c45:
        n_rows = trials.sum(bins.counts.sum(axis=0) if bins.sizes is None else bins.sizes)
        fewest = trials.spread(fewest_on_a_side(n_rows, len(bins.counts), rules))
    gains, weights, sides = _threshold_gains(bins, trials, rules, fewest)
    tolerance = TOLERANCE * weights.take(trials.starts)
    best = trials.first_best(gains, tolerance)
    gain, gaps, branches = gains.take(best), bins.gaps_before(best)[None], np.full(len(best), 2)
    children = sides.take(best, 2) if rules.intervals == 2 and bins.counts.dtype.kind == "i" else None
    if rules.intervals == 2 and rules.criterion != "gain-ratio" and not rules.c45:
        return Candidates(gain, gain, branches, gaps, children)
    weight, begins = node_weight[bins.trial[trials.starts] % len(node_weight)], changes(bins.trial)
    begins[best], choices, information = True, trials.sum(1.0 * np.isfinite(gains)), gain
    for _ in range(rules.intervals - 2):  # the best further threshold is added while it gains something
        gains = _threshold_gains(bins, Segments.beginning(begins), rules, fewest)[0]
        best = trials.first_best(gains, tolerance)
        made = gains[best] > tolerance
        begins[best[made]], branches = True, branches + made
        gain[made] += gains[best[made]]
        gaps = np.sort([*gaps, np.where(made, bins.gaps_before(best), np.inf)], axis=0)
        choices[made] *= trials.sum(1.0 * np.isfinite(gains))[made]
    if rules.criterion == "gain-ratio":
        intervals = Segments.beginning(begins)
        siblings = Segments.equal(bins.trial[intervals.starts])
        information = _split_information(intervals.sum(bins.counts.sum(axis=0)), siblings, weight)
        if bins.sizes is not None:  # weights can make that tiny, and it would magnify the rounding in running sums
            gain = np.where(gain > -np.inf, _gains(intervals.sum(bins.counts), siblings, rules), -np.inf)
    if rules.c45 and rules.impurity is entropy:  # as `c45.charged`
        charge = np.log2(np.maximum(choices, 1))
        gain = np.where((charge > 0) & (gain - charge <= TOLERANCE * weight), -np.inf, gain - charge)
    return Candidates(gain, information, branches, gaps, children)


def split_categories(bins: Bins, rules: Rules, node_weight: Floats, n_categories: Ints) -> tuple[Candidates, Ints]:
    """As `categories.split_categories`. It also gives the branch of each bin."""
    trials = Segments.equal(bins.trial)
    present = bins.trial[trials.starts]
    weight, n_categories = node_weight[present % len(node_weight)], n_categories[present]
    if rules.multiway:
        siblings, children, sizes = trials, bins.counts, bins.sizes
        has_all = n_categories <= MOST_EMPTY_BRANCHES  # a category that no row here has still gets its branch
        branch = np.where(trials.spread(has_all), bins.values().astype(np.intp), spans(0 * present, trials.lengths))
        branches = np.where(has_all, n_categories, trials.lengths)
    else:
        branch, branches = _subsets(bins, trials, rules), np.full(len(present), 2)
        siblings = Segments.beginning(np.tile([True, False], len(present)))
        child = trials.spread(siblings.starts) + branch
        children = np.array([tally(child, of_class, 2 * len(present)) for of_class in bins.counts])
        sizes = None if bins.sizes is None else tally(child, bins.sizes, 2 * len(present))
    weights = children.sum(axis=0)
    large_enough = siblings.sum(((weights if sizes is None else sizes) >= rules.min_leaf - TOLERANCE).astype(float))
    gain = np.where(large_enough >= 2, _gains(children, siblings, rules), -np.inf)
    information = _split_information(weights, siblings, weight) if rules.criterion == "gain-ratio" else gain
    return Candidates(gain, information, branches, np.full((rules.intervals - 1, 2, len(gain)), np.nan)), branch


def _purity(impurity: Impurity, counts: Floats) -> tuple[Floats, Floats]:
    """−n · impurity, and n. For Gini it is Σ counts² / n, which is more by n, but that cancels out in any gain."""
    n = np.add.reduce(counts)
    if impurity is gini:
        return np.einsum("c...,c...->...", counts, counts) / (n + TINY), n
    if impurity is entropy:
        p = counts / (n + TINY)
        return np.einsum("c...,c...->...", counts, np.log2(np.maximum(p, TINY, out=p), out=p)), n
    return -n * impurity(counts), n


def _gains(children: Floats, siblings: Segments, rules: Rules) -> Floats:
    """n · gain, for each segment of children."""
    return siblings.sum(_purity(rules.impurity, children)[0]) - _purity(rules.impurity, siblings.sum(children))[0]


def _split_information(sizes: Floats, siblings: Segments, weight: Floats) -> Floats:
    """Of children of these `sizes`, at nodes of this `weight`. Rows that lack the attribute count as one more child."""
    missing = 1 - siblings.sum(sizes) / weight
    return siblings.sum(entropy_term(sizes / siblings.spread(weight))) + entropy_term(missing * (missing > _ROUNDING))


def _threshold_gains(
    bins: Bins, segments: Segments, rules: Rules, fewest: Floats | float
) -> tuple[Floats, Floats, Floats]:
    """The gain of a threshold before each bin of a segment, the weight to its right, and the `Segments.sides`.

    The gain is −∞ where a side would have fewer than `fewest` rows.
    """
    sides = segments.sides(bins.counts) if bins.ranks.table.row_weights is None else segments.careful_sides(bins.counts)
    purity, weights = _purity(rules.impurity, sides)
    gains = purity[0] + purity[1]
    gains -= segments.spread(gains.take(segments.starts))  # before a segment's first bin, all its rows are on the right
    if rules.min_leaf == 1 and not rules.c45 and bins.counts.dtype.kind == "i":
        gains[segments.starts] = -np.inf
    else:
        sizes = weights if bins.sizes is None else segments.sides(bins.sizes[None])[0]
        gains[np.minimum(sizes[0], sizes[1]) < fewest - SIZE_TOLERANCE] = -np.inf
    return gains, weights[1], sides


def _subsets(bins: Bins, trials: Segments, rules: Rules) -> Ints:
    """As `categories.best_subsets`: the branch of each bin. A trial's first category is always on the left."""
    whole, lengths = trials.sum(bins.counts), trials.lengths
    tolerance, branch = TOLERANCE * whole.sum(axis=0), np.zeros(len(bins.trial), dtype=np.intp)
    if lengths.max() > EXHAUSTIVE:
        ordering = bins.counts[trials.spread(bins.ranks.table.ordering_class(whole)), np.arange(len(branch))]
        order = np.lexsort((ordering / bins.counts.sum(axis=0), bins.trial))
        gains = _threshold_gains(bins.take(order), trials, rules, rules.min_leaf)[0]
        branch[order] = np.arange(len(order)) >= trials.spread(trials.first_best(gains, tolerance))
        branch ^= trials.spread(branch[trials.starts])
    for length in np.unique(lengths[(lengths > 1) & (lengths <= EXHAUSTIVE)]).tolist():
        chosen, ways = (lengths == length).nonzero()[0], partings(length)
        members, sides = trials.starts[chosen, None] + np.arange(length), np.array([1.0 - ways.T, ways.T])
        purity, weights = _purity(rules.impurity, bins.counts[:, None, members] @ sides)  # each is (2, trials, ways)
        sizes = weights if bins.sizes is None else bins.sizes[members] @ sides
        after = np.where(sizes.min(axis=0) >= rules.min_leaf - SIZE_TOLERANCE, purity[0] + purity[1], -np.inf)
        branch[members] = ways[(after >= (after.max(axis=1) - tolerance[chosen])[:, None]).argmax(axis=1)]
    return branch
