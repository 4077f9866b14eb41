"""Splitting a number: try a threshold in every gap between two neighbouring values, and keep the best.

Gap i lies between `values[i]` and `values[i + 1]`.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.trees.impurity import TINY, TOLERANCE, first_best, gain
from iaa_core.trees.node import Split
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, ValueCounts

SIZE_TOLERANCE = 1e-7
"""A sum of fractional rows may fall short of a minimum size by this much."""

_EXACT_POWERS = np.array([float(10**power) for power in range(23)])  # of ten


class Candidate(NamedTuple):
    """The split that one attribute offers to a node."""

    split: Split
    branches: Floats  # (classes, branches): the counts of the rows that have the attribute
    choices: float = 1  # for a number, how many thresholds there were to choose from


def split_number(table: LabelledTable, by_value: ValueCounts, rules: Rules) -> Candidate | None:
    """The threshold with the highest gain, or None if each leaves too few rows on a side. A tie goes to the lowest."""
    gains = gap_gains(by_value.counts, by_value.sizes, rules)
    usable = np.isfinite(gains) & ~skipped_gaps(table, by_value, rules)
    if not usable.any():
        return None
    best = first_best(np.where(usable, gains, -np.inf))
    gaps, choices = with_further_gaps(best, usable, by_value, rules)
    branches = np.add.reduceat(by_value.counts, [0] + [gap + 1 for gap in gaps], axis=1)
    return Candidate(split_at(by_value, gaps), branches, choices)


def sides(counts: Floats) -> tuple[Floats, Floats]:
    """The class counts to the left and to the right of each gap between two columns of `counts`."""
    left = counts.cumsum(axis=1)[:, :-1]
    right = counts[:, ::-1].cumsum(axis=1)[:, -2::-1]
    return left, right


def gap_gains(counts: Floats, sizes: Floats, rules: Rules) -> Floats:
    """The gain of a split at each gap between two columns of `counts`, which stand for `sizes` rows."""
    on_left = sizes.cumsum()[:-1]
    return two_way_gains(*sides(counts), np.minimum(on_left, sizes.sum() - on_left), rules)


def two_way_gains(left: Floats, right: Floats, smaller: Floats, rules: Rules) -> Floats:
    """The gains of many two-way splits, from the (classes, splits) counts on each side.

    `smaller` is the number of rows on each split's smaller side. If that is below `min_leaf`, the split gets −∞.
    """
    gains = gain(np.stack([left, right], axis=1), rules.impurity)
    return np.where(smaller >= rules.min_leaf - SIZE_TOLERANCE, gains, -np.inf)


def skips_gaps_within_a_class(table: LabelledTable, rules: Rules) -> bool:
    """The best threshold never lies between two single rows of the same class (Fayyad and Irani, 1992).

    Such gaps are skipped only in the simplest case. A minimum size may need one, and C4.5 counts them all.
    """
    simplest = table.all_numeric and table.complete and rules.criterion != "variance"
    return simplest and rules.min_leaf == 1 and not rules.c45


def skipped_gaps(table: LabelledTable, by_value: ValueCounts, rules: Rules) -> Bools:
    single, label = by_value.repeats == 1, by_value.counts.argmax(axis=0)
    skipped: Bools = single[:-1] & single[1:] & (label[:-1] == label[1:]) & skips_gaps_within_a_class(table, rules)
    return skipped


def with_further_gaps(best: int, usable: Bools, by_value: ValueCounts, rules: Rules) -> tuple[list[int], float]:
    """A multi-way split adds the best further threshold while that gains something. It also counts the choices."""
    gaps, choices = [best], float(usable.sum())
    while len(gaps) + 1 < rules.intervals:
        gains = np.where(usable, further_gains(by_value.counts, by_value.sizes, gaps, rules), -np.inf)
        if gains[first_best(gains)] <= TOLERANCE:
            break
        gaps, choices = sorted([*gaps, first_best(gains)]), choices * float(np.isfinite(gains).sum())
    return gaps, choices


def further_gains(counts: Floats, sizes: Floats, gaps: list[int], rules: Rules) -> Floats:
    """What one more threshold would add: its gain within its interval, times that interval's share of the rows."""
    gains = np.full(counts.shape[1] - 1, -np.inf)
    for start, stop in pairwise([0, *(gap + 1 for gap in gaps), counts.shape[1]]):
        interval = counts[:, start:stop]
        gains[start : stop - 1] = interval.sum() / counts.sum() * gap_gains(interval, sizes[start:stop], rules)
    return gains


def split_at(by_value: ValueCounts, gaps: Sequence[int]) -> Split:
    """The split that has a threshold in the middle of each of these gaps."""
    low, high = by_value.values[:-1].take(gaps), by_value.values[1:].take(gaps)
    thresholds = halfway(low, high)
    return Split(by_value.attribute, tuple(thresholds.tolist()), leeway=tuple((thresholds - low).tolist()))


def halfway(low: Floats, high: Floats) -> Floats:
    """(low + high) / 2, or `low` where no float lies between the two."""
    middle = (low + high) / 2
    return np.where(middle < high, middle, low)


def tidied(split: Split, rules: Rules) -> Split:
    """The split with thresholds that are easy to read. No row at its node changes sides. A forest does without."""
    if not split.thresholds or rules.features:
        return split
    thresholds = rounded(np.array(split.thresholds), np.array(split.leeway))
    return Split(split.attribute, tuple(thresholds.tolist()), leeway=split.leeway)


def rounded(thresholds: Floats, leeway: Floats) -> Floats:
    """In floating point, halfway from 0.1 to 0.7 is 0.39999999999999997. This makes it 0.4."""
    places = 13 - np.floor(np.log10(np.maximum(np.abs(thresholds) + leeway, TINY))).astype(int)
    scale = _EXACT_POWERS.take(places, mode="clip")
    tidy = np.rint(thresholds * scale) / scale + 0.0
    for i in ((places < 0) | (places > 22)).nonzero()[0]:
        tidy[i] = round(float(thresholds[i]), int(places[i]))
    return np.where(np.abs(tidy - thresholds) < leeway / 4, tidy, thresholds)
