"""`induction.candidate` for many trials at once: the best way to split each node on each attribute, and its gain.

Among equally good splits of one attribute, the first is kept. The search works with n · gain, for the n rows that have
the attribute. Dividing that by the weight of the whole node gives the gain, lessened for any rows that lack it.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.c45 import fewest_on_a_side
from iaa_core.trees.categories import EXHAUSTIVE, MOST_EMPTY_BRANCHES, partings
from iaa_core.trees.fast.bins import Bins
from iaa_core.trees.fast.segments import Segments, changes, spans, sum_by, tally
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
    """As `thresholds.split_number`, for each trial that has bins. `node_weight` is given for every trial."""
    trials = Segments.equal(bins.trial)
    weight = node_weight[bins.trial[trials.starts]]
    fewest: Floats | float = rules.min_leaf
    if rules.c45:
        n_rows = trials.sum(bins.counts.sum(axis=0) if bins.sizes is None else bins.sizes)
        fewest = trials.spread(fewest_on_a_side(n_rows, len(bins.counts), rules))
    gains, known, sides = _threshold_gains(bins, trials, rules, fewest)
    best = trials.first_best(gains, TOLERANCE * known)
    gain, gaps, branches = gains[best], bins.gaps_after(best)[None], np.full(len(best), 2)
    choices = trials.sum(1.0 * np.isfinite(gains)) if rules.c45 else None
    begins = None  # of the intervals
    if rules.intervals > 2 or rules.criterion == "gain-ratio":
        begins = changes(bins.trial)
        begins[best[gain > -np.inf] + 1] = True
        for _ in range(rules.intervals - 2):  # the best further threshold is added while it gains something
            gains = _threshold_gains(bins, Segments.beginning(begins), rules, fewest)[0]
            best = trials.first_best(gains, TOLERANCE * known)
            made = gains[best] > TOLERANCE * known
            begins[best[made] + 1], branches = True, branches + made
            gain[made] += gains[best[made]]
            gaps = np.sort([*gaps, np.where(made, bins.gaps_after(best), np.inf)], axis=0)
            if choices is not None:
                choices[made] *= trials.sum(1.0 * np.isfinite(gains))[made]
    gain /= weight
    information = gain
    if begins is not None and rules.criterion == "gain-ratio":
        intervals = Segments.beginning(begins)
        siblings = Segments.equal(bins.trial[intervals.starts])
        information = _split_information(intervals.sum(bins.counts.sum(axis=0)), siblings, weight)
        if bins.sizes is not None:  # weights can make that tiny, and it would magnify the rounding in running sums
            gain = np.where(gain > -np.inf, _gains(intervals.sum(bins.counts), siblings, rules) / weight, -np.inf)
    if choices is not None and rules.impurity is entropy:  # as `c45.charged`
        charge = np.log2(np.maximum(choices, 1)) / weight
        gain = np.where((charge > 0) & (gain - charge <= TOLERANCE), -np.inf, gain - charge)
    is_exact = rules.intervals == 2 and bins.counts.dtype.kind == "i"
    return Candidates(gain, information, branches, gaps, sides[..., best] if is_exact else None)


def split_categories(bins: Bins, rules: Rules, node_weight: Floats, n_categories: Ints) -> tuple[Candidates, Ints]:
    """As `categories.split_categories`. It also gives the branch of each bin."""
    trials = Segments.equal(bins.trial)
    present = bins.trial[trials.starts]
    weight, n_categories = node_weight[present], n_categories[present]
    if rules.multiway:
        siblings, children, sizes = trials, bins.counts, bins.sizes
        has_all = n_categories <= MOST_EMPTY_BRANCHES  # a category that no row here has still gets its branch
        branch = np.where(trials.spread(has_all), bins.values().astype(np.intp), spans(0 * present, trials.lengths))
        branches = np.where(has_all, n_categories, trials.lengths)
    else:
        branch, branches = _subsets(bins, trials, rules), np.full(len(present), 2)
        siblings = Segments.beginning(np.tile([True, False], len(present)))
        child = trials.spread(siblings.starts) + branch
        children = sum_by(child, bins.counts, 2 * len(present))
        sizes = None if bins.sizes is None else tally(child, bins.sizes, 2 * len(present))
    weights = children.sum(axis=0)
    large_enough = siblings.sum(((weights if sizes is None else sizes) >= rules.min_leaf - TOLERANCE).astype(float))
    gain = np.where(large_enough >= 2, _gains(children, siblings, rules) / weight, -np.inf)
    information = _split_information(weights, siblings, weight) if rules.criterion == "gain-ratio" else gain
    return Candidates(gain, information, branches, np.full((rules.intervals - 1, 2, len(gain)), np.nan)), branch


def _held(impurity: Impurity, counts: Floats) -> tuple[Floats, Floats]:
    """n · impurity, and n. It takes fewer steps as n − Σ counts² / n for Gini, and −Σ counts · log₂ p for entropy."""
    n = np.add.reduce(counts)
    if impurity is gini:
        return n - np.einsum("c...,c...->...", counts, counts) / np.maximum(n, TINY), n
    if impurity is entropy:
        p = counts / np.maximum(n, TINY)
        return -np.einsum("c...,c...->...", counts, np.log2(np.maximum(p, TINY, out=p), out=p)), n
    return n * impurity(counts), n


def _gains(children: Floats, siblings: Segments, rules: Rules) -> Floats:
    """n · gain, for each segment of children."""
    return _held(rules.impurity, siblings.sum(children))[0] - siblings.sum(_held(rules.impurity, children)[0])


def _split_information(sizes: Floats, siblings: Segments, weight: Floats) -> Floats:
    """Of children of these `sizes`, at nodes of this `weight`. Rows that lack the attribute count as one more child."""
    missing = 1 - siblings.sum(sizes) / weight
    return siblings.sum(entropy_term(sizes / siblings.spread(weight))) + entropy_term(missing * (missing > _ROUNDING))


def _threshold_gains(
    bins: Bins, segments: Segments, rules: Rules, fewest: Floats | float
) -> tuple[Floats, Floats, Floats]:
    """The gain of a threshold after each bin of a segment, the weight of each segment, and the `Segments.sides`.

    The gain is −∞ where a side would have fewer than `fewest` rows.
    """
    sides = segments.sides(bins.counts) if bins.ranks.table.row_weights is None else segments.careful_sides(bins.counts)
    held, weights = _held(rules.impurity, sides)
    after = held[0] + held[1]
    gains = segments.spread(after[segments.ends]) - after  # after a segment's last bin, all its rows are on the left
    if rules.min_leaf == 1 and not rules.c45 and bins.counts.dtype.kind == "i":
        gains[segments.ends] = -np.inf
    else:
        sizes = weights if bins.sizes is None else segments.sides(bins.sizes[None])[0]
        gains[np.minimum(sizes[0], sizes[1]) < fewest - SIZE_TOLERANCE] = -np.inf
    return gains, weights[0][segments.ends], sides


def _subsets(bins: Bins, trials: Segments, rules: Rules) -> Ints:
    """As `categories.best_subsets`: the branch of each bin. A trial's first category is always on the left."""
    whole, lengths = trials.sum(bins.counts), trials.lengths
    tolerance, branch = TOLERANCE * whole.sum(axis=0), np.zeros(len(bins.trial), dtype=np.intp)
    if lengths.max() > EXHAUSTIVE:
        ordering = bins.counts[trials.spread(bins.ranks.table.ordering_class(whole)), np.arange(len(branch))]
        order = np.lexsort((ordering / bins.counts.sum(axis=0), bins.trial))
        gains = _threshold_gains(bins.take(order), trials, rules, rules.min_leaf)[0]
        branch[order] = np.arange(len(order)) > trials.spread(trials.first_best(gains, tolerance))
        branch ^= trials.spread(branch[trials.starts])
    for length in np.unique(lengths[(lengths > 1) & (lengths <= EXHAUSTIVE)]).tolist():
        chosen, ways = (lengths == length).nonzero()[0], partings(length)
        members, sides = trials.starts[chosen, None] + np.arange(length), np.array([1.0 - ways.T, ways.T])
        held, weights = _held(rules.impurity, bins.counts[:, None, members] @ sides)  # each is (2, trials, ways)
        sizes = weights if bins.sizes is None else bins.sizes[members] @ sides
        after = np.where(sizes.min(axis=0) >= rules.min_leaf - SIZE_TOLERANCE, held[0] + held[1], np.inf)
        branch[members] = ways[(after <= (after.min(axis=1) + tolerance[chosen])[:, None]).argmax(axis=1)]
    return branch
