"""`LabelledTable.counts_by_value` for many trials at once. A bin holds the class counts of one value in one trial.

The keys (see `sort_keys`) are in order, so they say where each bin ends.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.segments import Segments, changes, tally
from iaa_core.trees.fast.sort_keys import Packed, Ranks, sorted_keys
from iaa_core.trees.number_table import NumberTable
from iaa_core.trees.rules import Rules
from iaa_core.trees.thresholds import skips_gaps_within_a_class

_EITHER_SIDE = np.array([[-1], [0]])


class Bins(NamedTuple):
    """The bins of many trials end to end, each trial's in order of value."""

    ranks: Ranks
    keys: Packed
    start: Ints  # each bin's first key
    counts: Floats  # (k, bins)
    sizes: Floats | None  # how many rows each bin stands for; None without weights, where the counts say so
    are_whole: bool  # whether the counts are whole numbers, whose sums are exact
    trials: Segments  # the bins of each trial
    number: Ints  # of each trial
    attribute: Ints  # of each trial

    def n_known(self) -> Ints:
        """How many bins each trial has, apart from one for missing values."""
        last = self.keys.take(self.start.take(self.trials.stops - 1))
        lengths: Ints = self.trials.lengths - (self.ranks.rank(last) == self.ranks.missing.take(self.attribute))
        return lengths

    def of(self, chosen: Ints, lengths: Ints) -> Bins:
        """The chosen trials, with so many of their first bins."""
        trials = Segments.of(lengths)
        bins = self.take(trials.counting_from(self.trials.starts.take(chosen)))
        return bins._replace(trials=trials, number=self.number.take(chosen), attribute=self.attribute.take(chosen))

    def take(self, bins: Ints) -> Bins:
        """These bins. It is for the caller to say which trials they make up."""
        sizes = None if self.sizes is None else self.sizes.take(bins)
        return self._replace(start=self.start.take(bins), counts=self.counts.take(bins, 1), sizes=sizes)

    def codes(self) -> Packed:
        """The category of each bin."""
        return self.ranks.rank(self.keys.take(self.start))

    def gaps_before(self, bins: Ints) -> Floats:
        """(2, trials): for one bin of each trial, the highest value in the bin before it, and its own lowest."""
        return self.ranks.value(self.keys.take(self.start.take(bins) + _EITHER_SIDE), self.attribute)


def count(ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints) -> Iterator[Bins]:
    """A trial for each of the (slots, nodes) `attributes`, made from the rows at that node. They come in lots."""
    table, merge = ranks.table, skips_gaps_within_a_class(ranks.table, rules)
    whole = flow.weight.dtype.kind == "i" and table.row_weights is None and not isinstance(table, NumberTable)
    for keys, amounts in sorted_keys(ranks, rules, flow, attributes, whole, merge):
        if isinstance(table, NumberTable):
            assert amounts is not None
            start, sums = _count_numbers(keys, amounts)
            counts, sizes = sums[:2], sums[2] if table.weighted else None
        else:
            begins, new_value = _runs(ranks, keys, merge)
            start, counts, sizes = (_count_runs if whole else _count_rows)(ranks, keys, amounts, begins, new_value)
            counts = counts * table.class_weight[:, None] if table.weighted else counts
        trial = (keys if len(start) == len(keys) else keys.take(start)) >> ranks.cell_bits
        trials = Segments.equal(trial)
        number = trial.take(trials.starts).astype(np.intp, copy=False)
        yield Bins(
            ranks, keys, start, counts, sizes, whole and not table.weighted, trials, number, attributes.take(number)
        )


def _runs(ranks: Ranks, keys: Packed, merge: bool) -> tuple[Bools, Bools]:
    """Where the keys of each class in each bin begin, and where each value does. A bin begins where both do.

    `merge` joins neighbouring values of one class: see `thresholds.skips_gaps_within_a_class`.
    """
    differences = np.empty_like(keys)
    differences[0] = 1 << ranks.cell_bits  # the first key begins a trial
    np.bitwise_xor(keys[1:], keys[:-1], out=differences[1:])
    new_value = differences > ranks.class_mask
    if merge:
        differences &= ranks.class_mask - (1 << ranks.cell_bits)  # leaves the class and the trial
    begins = differences.astype(bool)
    if merge and np.count_nonzero(new_value) < len(keys):  # rows that share a value keep a bin of their own
        begins[1:] |= new_value[1:] > new_value[:-1]
        begins[:-1] |= new_value[:-1] > new_value[1:]
    return begins, new_value


def _count_runs(
    ranks: Ranks, keys: Packed, amounts: NDArray[Any] | None, begins: Bools, new_value: Bools
) -> tuple[Ints, Floats, Floats | None]:
    """Each bin's start, counts and size. Whole numbers can be added a run of one class at a time, which is quick."""
    runs = Segments.beginning(begins)
    start, opens_bin = runs.starts, new_value.take(runs.starts)
    label = (keys.take(start) & ranks.class_mask).astype(np.intp, copy=False)
    if np.count_nonzero(opens_bin) < len(start):  # some bins have several classes
        start, bin_of = start.compress(opens_bin), np.add.accumulate(opens_bin, dtype=np.intp) - 1
    else:
        bin_of = np.arange(len(start))
    counts = np.zeros((len(ranks.table.class_weight), len(start)))
    counts.ravel()[label * len(start) + bin_of] = runs.lengths if amounts is None else runs.sum_of_integers(amounts[0])
    return start, counts, counts.sum(axis=0) if ranks.table.weighted else None


def _count_rows(
    ranks: Ranks, keys: Packed, amounts: NDArray[Any] | None, begins: Bools, new_value: Bools
) -> tuple[Ints, Floats, Floats | None]:
    """The same for any weights."""
    assert amounts is not None
    bins = Segments.beginning(begins & new_value)
    n_bins, k = len(bins.starts), len(ranks.table.class_weight)
    bin_of, label = bins.spread(np.arange(n_bins)), (keys & ranks.class_mask).astype(np.intp, copy=False)
    counts = tally(label * n_bins + bin_of, amounts[0], k * n_bins).reshape(k, n_bins)
    return bins.starts, counts, tally(bin_of, amounts[1], n_bins) if ranks.table.weighted else None


def _count_numbers(keys: Packed, amounts: Floats) -> tuple[Ints, Floats]:
    """Each bin's start, and its sum of each kind of amount."""
    opens_bin = changes(keys)
    start = opens_bin.nonzero()[0]
    if len(start) == len(keys):
        return start, amounts
    bin_of = opens_bin.cumsum() - 1
    return start, np.array([tally(bin_of, kind, len(start)) for kind in amounts])
