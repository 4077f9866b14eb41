"""`induction.candidate` for many trials at once: the best way to split each node on each attribute, and its gain.

Among equally good splits of one attribute, the first is kept. A gain here is n · gain, for the n rows that have the
attribute. `choosing` divides that by the weight of the whole node, which lessens the gain for any rows that lack it.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.c45 import fewest_on_a_side
from iaa_core.trees.categories import EXHAUSTIVE, MOST_EMPTY_BRANCHES, partings
from iaa_core.trees.fast.bins import Bins
from iaa_core.trees.fast.segments import Segments, changes, tally
from iaa_core.trees.impurity import TINY, TOLERANCE, Impurity, entropy, entropy_term, gini
from iaa_core.trees.rules import Rules
from iaa_core.trees.thresholds import SIZE_TOLERANCE

_ROUNDING = 1e-14
_LARGEST_RUNNING_SUM = 2**17


class Candidates(NamedTuple):
    """One split for each trial."""

    gain: Floats  # −∞ where the rules allow no split
    split_information: Floats  # worked out only if the gain ratio needs it
    branches: Ints
    gaps: Floats  # (intervals − 1, 2, trials): the values on either side of each threshold. ∞ fills the spare places
    children: Floats | None = None  # (k, 2, trials): the counts on either side of the one threshold, if they are known


def split_numbers(bins: Bins, rules: Rules, node_weight: Floats) -> Candidates:
    """As `thresholds.split_number`, for each trial."""
    trials = bins.trials
    fewest: Floats | float = rules.min_leaf
    if rules.c45:
        n_rows = trials.sum(bins.counts.sum(axis=0) if bins.sizes is None else bins.sizes)
        fewest = trials.spread(fewest_on_a_side(n_rows, len(bins.counts), rules))
    gains, weights, sides = _threshold_gains(bins, trials, rules, fewest)
    tolerance = TOLERANCE * weights.take(trials.starts)
    best = trials.first_best(gains, tolerance)
    gain, gaps, branches = gains.take(best), bins.gaps_before(best)[None], np.full(len(best), 2)
    children = sides.take(best, 2) if rules.intervals == 2 and bins.are_whole else None
    if rules.intervals == 2 and rules.criterion != "gain-ratio" and not rules.c45:
        return Candidates(gain, gain, branches, gaps, children)
    trial = trials.spread(bins.number)
    weight, begins = node_weight[bins.number % len(node_weight)], changes(trial)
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
        siblings = Segments.equal(trial[intervals.starts])
        information = _split_information(intervals.sum(bins.counts.sum(axis=0)), siblings, weight)
        if bins.sizes is not None:  # weights can make that tiny, and it would magnify the rounding in running sums
            gain = np.where(gain > -np.inf, _gains(intervals.sum(bins.counts), siblings, rules), -np.inf)
    if rules.c45 and rules.impurity is entropy:  # as `c45.charged`
        charge = np.log2(np.maximum(choices, 1))
        gain = np.where((charge > 0) & (gain - charge <= TOLERANCE * weight), -np.inf, gain - charge)
    return Candidates(gain, information, branches, gaps, children)


def split_categories(bins: Bins, rules: Rules, node_weight: Floats) -> tuple[Candidates, Ints]:
    """As `categories.split_categories`, for trials in order of their lengths. It also gives the branch of each bin."""
    trials, n = bins.trials, len(bins.number)
    if rules.multiway:
        siblings, children, sizes = trials, bins.counts, bins.sizes
        n_categories = bins.ranks.table.n_categories[bins.attribute]
        has_all = n_categories <= MOST_EMPTY_BRANCHES  # a category that no row here has still gets its branch
        branch = np.where(trials.spread(has_all), bins.codes(), trials.counting_from(0))
        branches = np.where(has_all, n_categories, trials.lengths)
    else:
        branch, branches = _subsets(bins, rules), np.full(n, 2)
        siblings = Segments.of(branches)
        child = trials.spread(siblings.starts) + branch
        children = np.array([tally(child, of_class, 2 * n) for of_class in bins.counts])
        sizes = None if bins.sizes is None else tally(child, bins.sizes, 2 * n)
    weights = children.sum(axis=0)
    large_enough = siblings.sum(((weights if sizes is None else sizes) >= rules.min_leaf - TOLERANCE).astype(float))
    gain = np.where(large_enough >= 2, _gains(children, siblings, rules), -np.inf)
    information = gain
    if rules.criterion == "gain-ratio":
        information = _split_information(weights, siblings, node_weight[bins.number % len(node_weight)])
    return Candidates(gain, information, branches, np.full((rules.intervals - 1, 2, n), np.nan)), branch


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
    sides = _sides(bins, segments, bins.counts)
    purity, weights = _purity(rules.impurity, sides)
    gains = purity[0] + purity[1]
    gains -= segments.spread(gains.take(segments.starts))  # before a segment's first bin, all its rows are on the right
    if rules.min_leaf == 1 and not rules.c45 and bins.are_whole:
        gains[segments.starts] = -np.inf
    else:
        sizes = weights if bins.sizes is None else _sides(bins, segments, bins.sizes[None])[0]
        gains[np.minimum(sizes[0], sizes[1]) < fewest - SIZE_TOLERANCE] = -np.inf
    return gains, weights[1], sides


def _sides(bins: Bins, segments: Segments, counts: Floats) -> Floats:
    """`Segments.sides`, with care wherever the rounding in running sums might reach the tolerance."""
    is_safe = bins.are_whole or (bins.ranks.table.row_weights is None and counts.sum() < _LARGEST_RUNNING_SUM)
    return segments.sides(counts) if is_safe else segments.careful_sides(counts)


def _subsets(bins: Bins, rules: Rules) -> Ints:
    """As `categories.best_subsets`: the branch of each bin. A trial's first category is always on the left."""
    trials, k = bins.trials, len(bins.counts)
    counts = bins.counts if bins.sizes is None else np.vstack([bins.counts, bins.sizes])
    bounds = np.append(trials.starts, counts.shape[1])[
        trials.lengths.searchsorted(np.arange(2, EXHAUSTIVE + 2))
    ].tolist()
    sides, place = [], trials.counting_from(0)
    for length, (start, stop) in enumerate(pairwise(bounds), 2):
        if start < stop:
            ways = counts[:, start:stop].reshape(len(counts), 1, -1, length) @ _sides_of_partings(length)
            sides.append(ways.reshape(len(counts), 2, -1))
    has_many, late = trials.lengths > EXHAUSTIVE, slice(bounds[-1], None)
    if has_many[-1]:  # these are put in order, and split like a number
        many, counts = Segments.of(trials.lengths[has_many]), counts[:, late]
        ordering = many.spread(bins.ranks.table.ordering_class(many.sum(counts[:k])))
        shares = counts[ordering, np.arange(len(ordering))] / counts[:k].sum(axis=0)
        order = np.lexsort((shares, many.spread(many.starts)))
        sides.append(_sides(bins, many, counts.take(order, 1)))
        place[late][order] = place[late].copy()
    both = np.concatenate(sides, axis=2)
    purity, weights = _purity(rules.impurity, both[:k])
    after, sizes = purity[0] + purity[1], weights if bins.sizes is None else both[k]
    after[np.minimum(sizes[0], sizes[1]) < rules.min_leaf - SIZE_TOLERANCE] = -np.inf
    choices = Segments.of(np.where(has_many, trials.lengths, 2 ** np.minimum(trials.lengths - 1, EXHAUSTIVE) - 1))
    best = trials.spread(
        choices.first_best(after, TOLERANCE * weights.take(choices.starts, 1).sum(axis=0)) - choices.starts
    )
    branch: Ints = (2 * best + 2) >> place & 1  # a parting is the binary digits of an even number
    branch[late] = place[late] >= best[late]
    return branch ^ trials.spread(branch.take(trials.starts))


@cache
def _sides_of_partings(n: int) -> Floats:
    """(2, n, partings): whether each category is on the left, and whether it is on the right."""
    return np.array([1.0 - partings(n).T, partings(n).T])
