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

_TWO = np.array([2])
_ROUNDING = 1e-14
_LARGEST_RUNNING_SUM = 2**17


class Candidates(NamedTuple):
    """One split for each trial."""

    gain: Floats  # −∞ where the rules allow no split
    split_information: Floats  # worked out only if the gain ratio needs it
    branches: Ints
    gaps: Floats  # (intervals − 1, 2, trials): the values on either side of each threshold. ∞ fills the spare places
    children: Floats | None = None  # (2, k, trials): the counts on either side of the one threshold, if they are known


def split_numbers(bins: Bins, rules: Rules, node_weight: Floats) -> Candidates:
    """As `thresholds.split_number`, for each trial."""
    trials = bins.trials
    fewest: Floats | float = rules.min_leaf
    if rules.c45:
        n_rows = trials.sum(bins.counts.sum(axis=0) if bins.sizes is None else bins.sizes)
        fewest = trials.spread(fewest_on_a_side(n_rows, len(bins.counts), rules))
    left, whole = _sums_before(bins, trials)
    gains = _two_way_gains(bins, rules, trials, left, whole, fewest)
    tolerance = TOLERANCE * np.add.reduce(whole[: len(bins.counts)])
    best = trials.first_best(gains, tolerance)
    gain, gaps, branches, children = gains.take(best), bins.gaps_before(best)[None], _TWO.repeat(len(best)), None
    if rules.intervals == 2 and bins.are_whole and bins.ranks.table.complete:
        children = np.array([on_left := left.take(best, 1), whole - on_left])
    if rules.intervals == 2 and rules.criterion != "gain-ratio" and not rules.c45:
        return Candidates(gain, gain, branches, gaps, children)
    trial = trials.spread(bins.number)
    weight, begins = node_weight[bins.number % len(node_weight)], changes(trial)
    begins[best], choices, information = True, trials.sum(1.0 * np.isfinite(gains)), gain
    for _ in range(rules.intervals - 2):  # the best further threshold is added while it gains something
        intervals = Segments.beginning(begins)
        gains = _two_way_gains(bins, rules, intervals, *_sums_before(bins, intervals), fewest)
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
        branch, branches = _subsets(bins, rules), _TWO.repeat(n)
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


def _sums_before(bins: Bins, segments: Segments) -> tuple[Floats, Floats]:
    """`Segments.sums_before` of the counts, and below them of any sizes. Rounding is kept below the tolerance."""
    if bins.sizes is None and (bins.are_whole or bins.counts.sum() < _LARGEST_RUNNING_SUM):
        return segments.sums_before(bins.counts)
    before, whole = segments.careful_sums_before(bins.counts)
    if bins.sizes is None:
        return before, whole
    sizes_before, size = segments.sums_before(bins.sizes[None])
    return np.vstack([before, sizes_before]), np.vstack([whole, size])


def _two_way_gains(
    bins: Bins, rules: Rules, splits: Segments, side: Floats, whole: Floats, fewest: Floats | float
) -> Floats:
    """The gains of some `splits` of each `whole`, from the amounts on one `side` of each split.

    The gain is −∞ where a side would have fewer than `fewest` rows. Unless a segment's first split has an empty side,
    as one before its first bin has, only the differences between its gains are right.
    """
    k = len(bins.counts)
    if rules.impurity is gini and bins.sizes is None:
        gains, sizes = _gini_gains(splits, side, whole)
    else:
        sides = np.empty((len(side), 2, side.shape[1]))
        sides[:, 0] = side
        np.abs(splits.spread(whole) - side, out=sides[:, 1])
        purity, weights = _purity(rules.impurity, sides[:k])
        gains, sizes = purity[0] + purity[1], weights if bins.sizes is None else sides[k]
        gains -= splits.spread(gains.take(splits.starts))
    if splits is bins.trials and bins.are_whole and rules.min_leaf == 1 and not rules.c45:
        gains[splits.starts] = -np.inf  # a threshold anywhere else has a row on each side
    else:
        np.putmask(gains, np.minimum(sizes[0], sizes[1]) < fewest - SIZE_TOLERANCE, -np.inf)
    return gains


def _gini_gains(splits: Segments, side: Floats, whole: Floats) -> tuple[Floats, Floats | tuple[Floats, Floats]]:
    """The gains in about half the time, and the sizes of both sides. A gain is right if each side has a row or more.

    If the m rows on one side of n have D more of a class than their share, then n · gain = Σ D² n / (m (n − m)).
    With two classes, both D² are equal.
    """
    are_two = len(side) == 2
    n, m = (whole[0] + whole[1], side[0] + side[1]) if are_two else (np.add.reduce(whole), np.add.reduce(side))
    classes = 0 if are_two else slice(None)
    excess = splits.spread(whole[classes] / n)
    excess *= m
    excess -= side[classes]
    excess *= excess
    squares = np.add(excess, excess, out=excess) if are_two else np.add.reduce(excess)
    rest = splits.spread(n)
    squares *= rest
    rest -= m
    product = m * rest
    squares /= np.maximum(product, 0.5, out=product)
    return squares, (m, rest)


def _subsets(bins: Bins, rules: Rules) -> Ints:
    """As `categories.best_subsets`: the branch of each bin. A trial's first category is always on the left."""
    trials, k = bins.trials, len(bins.counts)
    amounts = bins.counts if bins.sizes is None else np.vstack([bins.counts, bins.sizes])
    whole, place, sides = trials.sum(amounts), trials.counting_from(0), []
    firsts = trials.lengths.searchsorted(np.arange(2, EXHAUSTIVE + 2))  # the first trial of each length
    bounds = np.append(trials.starts, len(place)).take(firsts).tolist()
    for length, (start, stop) in enumerate(pairwise(bounds), 2):
        if start < stop:
            on_right = amounts[:, start:stop].reshape(len(amounts), -1, length) @ _to_the_right(length)
            sides.append(on_right.reshape(len(amounts), -1))
    has_many, late = trials.lengths > EXHAUSTIVE, slice(bounds[-1], None)
    if has_many[-1]:  # these are put in order, and split like a number
        many, counts = Segments.of(trials.lengths[has_many]), bins.counts[:, late]
        ordering = many.spread(bins.ranks.table.ordering_class(whole[:k, has_many]))
        order = np.lexsort((counts[ordering, np.arange(len(ordering))] / counts.sum(axis=0), many.spread(many.starts)))
        sides.append(_sums_before(bins.take(bounds[-1] + order), many)[0])
        place[late][order] = place[late].copy()
    splits = Segments.of(np.where(has_many, trials.lengths, (1 << np.minimum(trials.lengths - 1, EXHAUSTIVE)) - 1))
    gains = _two_way_gains(bins, rules, splits, np.concatenate(sides, axis=1), whole, rules.min_leaf)
    best = trials.spread(splits.first_best(gains, TOLERANCE * np.add.reduce(whole[:k])) - splits.starts)
    branch: Ints = (2 * best + 2) >> place & 1  # a parting is the binary digits of an even number
    branch[late] = place[late] >= best[late]
    return branch ^ trials.spread(branch.take(trials.starts))


@cache
def _to_the_right(n: int) -> Floats:
    """(n, partings): `categories.partings`, ready to be multiplied."""
    return np.ascontiguousarray(partings(n).T, dtype=float)
