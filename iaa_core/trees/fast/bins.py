"""`LabelledTable.counts_by_value` for many attributes and nodes at once.

Each node looks at a few attributes, one in each slot. A trial is one attribute at one node, and is numbered
slot · nodes + node. A bin holds the class counts of one value in one trial.

A row in a trial is written as one whole number, a sort key. From the highest bits down, it holds the trial, the rank of
the row's value, and the row's class. So one sort puts every trial in order, and the keys say where the bins end.
"""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.segments import Segments, changes, tally
from iaa_core.trees.number_table import NumberTable
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import skips_gaps_within_a_class

Packed: TypeAlias = NDArray[np.signedinteger[Any]]
_EITHER_SIDE = np.array([[-1], [0]])


class Ranks:
    """The cells of a table as keys that still lack their trial. A rank is a position in `values`."""

    def __init__(self, table: LabelledTable) -> None:
        self.table, self.class_bits = table, (len(table.class_weight) - 1).bit_length()
        self.cells = np.empty(table.X.shape[::-1], _narrowest(table.X.size << self.class_bits))
        values, before = [], -1
        for cells, column in zip(self.cells, table.X.T, strict=True):
            order = column.argsort()
            in_order = column.take(order)
            is_new = changes(in_order)
            is_new[in_order.searchsorted(np.nan) + 1 :] = False  # missing values come last, and share one rank
            cells[order] = is_new.cumsum() + before
            values.append(in_order.compress(is_new))
            before += len(values[-1])
        self.values = np.concatenate(values)
        self.cells <<= self.class_bits
        self.cells |= table.y
        self.cell_bits, self.class_mask = before.bit_length() + self.class_bits, (1 << self.class_bits) - 1

    def value(self, keys: Packed) -> Floats:
        return self.values.take((keys & ((1 << self.cell_bits) - 1)) >> self.class_bits)


class Bins(NamedTuple):
    """The bins of many trials end to end, each trial's in order of value. Missing values are left out."""

    ranks: Ranks
    keys: Packed  # of all the rows, in order
    start: Ints  # each bin's first key
    trial: Ints
    counts: Floats  # (k, bins)
    sizes: Floats | None  # how many rows each bin stands for; None without weights, where the counts say so

    def where(self, wanted: Bools) -> Bins:
        return self if wanted.all() else self.take(wanted.nonzero()[0])

    def take(self, chosen: Ints) -> Bins:
        counts, sizes = self.counts.take(chosen, axis=1), None if self.sizes is None else self.sizes.take(chosen)
        return Bins(self.ranks, self.keys, self.start.take(chosen), self.trial.take(chosen), counts, sizes)

    def values(self) -> Floats:
        """The lowest value in each bin."""
        return self.ranks.value(self.keys.take(self.start))

    def gaps_before(self, bins: Ints) -> Floats:
        """(2, bins): the highest value in the bin before each of these, and the lowest in the bin itself."""
        return self.ranks.value(self.keys.take(self.start.take(bins) + _EITHER_SIDE))


def count(ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints) -> Bins:
    """A trial for each of the (slots, nodes) `attributes`, made from the rows at that node.

    Without weights or pieces of rows, the counts are integers. Their running sums are ten times as quick.
    """
    table, keys, limit = ranks.table, _keys(ranks, rules, flow, attributes), attributes.size << ranks.cell_bits
    if isinstance(table, NumberTable):
        bins = _count_numbers(ranks, table, flow, *sorted_with_tags(keys, limit, np.arange(len(flow.row))))
        return bins if table.complete else bins.where(~np.isnan(bins.values()))
    whole = table.row_weights is None and flow.weight.dtype.kind == "i"
    keys, tags = sorted_with_tags(keys, limit, flow.weight if whole else np.arange(len(flow.row)))
    runs, opens_bin = _runs(ranks, keys, skips_gaps_within_a_class(table, rules))
    start, key = runs.starts, keys.take(runs.starts).astype(np.intp, copy=False)
    label, bin_of, first = key & ranks.class_mask, np.arange(len(key)), opens_bin.nonzero()[0]
    if len(first) < len(key):  # some bins have several classes
        start, key, bin_of = start.take(first), key.take(first), opens_bin.cumsum() - 1
    if whole:
        weight = copies = runs.lengths if tags is None else runs.sum_of_integers(tags)
    else:
        rows = Subset(flow.row, flow.weight)
        weight = runs.sum(table.weights(rows)[tags])
        copies = runs.sum(table.copies_in(rows)[tags]) if table.weighted else weight
    counts, sizes = np.zeros((len(table.class_weight), len(key)), np.intp if whole else float), None
    counts.ravel()[label * len(key) + bin_of] = weight
    if table.weighted:
        counts, sizes = counts * table.class_weight[:, None], tally(bin_of, copies.astype(float), len(key))
    bins = Bins(ranks, keys, start, key >> ranks.cell_bits, counts, sizes)
    return bins if table.complete else bins.where(~np.isnan(bins.values()))


def _count_numbers(ranks: Ranks, table: NumberTable, flow: Flow, keys: Packed, position: Packed | None) -> Bins:
    """Each row is partly of both classes: see `NumberTable.as_two_classes`. Key i is of the row at `position[i]`."""
    assert position is not None
    rows, opens_bin = Subset(flow.row, flow.weight), changes(keys)
    start = opens_bin.nonzero()[0]
    counts = table.as_two_classes(rows, flow.node).take(position, 1)
    sizes = table.copies_in(rows).take(position).astype(float, copy=False) if table.weighted else None
    if len(start) < len(keys):  # some rows share a value
        bin_of = opens_bin.cumsum() - 1
        counts = np.array([tally(bin_of, part, len(start)) for part in counts])
        sizes = None if sizes is None else tally(bin_of, sizes, len(start))
    return Bins(ranks, keys, start, (keys.take(start) >> ranks.cell_bits).astype(np.intp), counts, sizes)


def _keys(ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints) -> Packed:
    """(slots, rows)."""
    slots, limit = len(attributes), attributes.size << ranks.cell_bits
    if rules.features:
        cell = (attributes * len(ranks.table.X)).take(flow.node, 1)
        keys = ranks.cells.take(np.add(cell, flow.row, out=cell))
    else:  # every node looks at the same columns
        keys = ranks.cells[attributes[0, 0] :][:slots].take(flow.row, 1)
    keys = keys.astype(_narrowest(limit), copy=False)
    keys += flow.node.astype(keys.dtype, copy=False) << ranks.cell_bits
    if slots > 1:
        keys += np.arange(0, limit, limit // slots, dtype=keys.dtype)[:, None]
    return keys


def sorted_with_tags(keys: Packed, limit: int, tags: Ints) -> tuple[Packed, Packed | None]:
    """Each slot's keys, which are below `limit`, in order and end to end, and each one's tag. None means all are 1."""
    if not np.count_nonzero(tags != 1):
        keys.sort()
        return keys.ravel(), None
    bits = int(tags.max()).bit_length()
    if limit << bits >= 2**63:
        return np.sort(keys).ravel(), tags[keys.argsort(kind="stable").ravel()]
    # Sorting numbers is several times faster than argsort, so each key carries its tag in its lowest bits.
    packed = keys.astype(_narrowest(limit << bits), copy=False) << bits
    packed |= tags.astype(packed.dtype, copy=False)
    packed.sort()
    return packed.ravel() >> bits, packed.ravel() & ((1 << bits) - 1)


def _runs(ranks: Ranks, keys: Packed, merge: bool) -> tuple[Segments, Bools]:
    """The rows of each class in each bin, and whether such a run is the first of its bin.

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
    runs = Segments.beginning(begins)
    return runs, new_value.take(runs.starts)


def _narrowest(limit: int) -> type[np.signedinteger[Any]]:
    """Keys of half the size sort twice as fast."""
    return np.int32 if limit < 2**31 else np.int64
