"""`LabelledTable.counts_by_value` for many attributes and nodes at once.

Each node looks at a few attributes, one in each slot. A trial is one attribute at one node, and is numbered
slot · nodes + node. A bin holds the class counts of one value in one trial.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.segments import changes
from iaa_core.trees.table import LabelledTable, Subset


class RankedTable(LabelledTable):
    @classmethod
    def of(cls, table: LabelledTable) -> RankedTable:
        return cls(table.schema, table.X, table.y, table.class_weight, row_weights=table.row_weights)

    @cached_property
    def ranks(self) -> NDArray[np.int32]:
        """(columns, rows): each value's place among the distinct values of its column. Missing values come last."""
        return np.array([np.unique(column, return_inverse=True)[1] for column in self.X.T], dtype=np.int32)


class Bins(NamedTuple):
    """The bins of many trials end to end, each trial's in order of value. Missing values are left out."""

    trial: Ints
    low: Floats  # its smallest value
    high: Floats  # its largest value: the same, unless bins were merged
    counts: Floats  # (k, bins)
    sizes: Floats | None  # how many rows each bin stands for; None without weights, where the counts say so

    def take(self, chosen: Bools) -> Bins:
        counts = self.counts.compress(chosen, axis=1)
        return Bins(self.trial[chosen], self.low[chosen], self.high[chosen], counts, self.sizes_of(chosen))

    def sizes_of(self, chosen: Bools | Ints) -> Floats | None:
        return None if self.sizes is None else self.sizes[chosen]


def count(table: RankedTable, flow: Flow, attributes: Ints, merge: bool = False) -> Bins:
    """A trial for each entry of the (slots, nodes) `attributes`, made from the rows at that node.

    `merge` joins neighbouring values of one class: see `thresholds.skips_gaps_within_a_class`.
    """
    (slots, nodes), n = attributes.shape, len(table.X)
    bits = n.bit_length()
    if (attributes == attributes[:, :1]).all():
        rank = table.ranks[attributes[:, 0]].take(flow.row, axis=1)
    else:
        rank = table.ranks.take((attributes * n).take(flow.node, axis=1) + flow.row)
    keys = (flow.node << bits) + (np.arange(slots)[:, None] * nodes << bits)
    keys += rank
    key, order = sorted_keys(keys, (slots * nodes) << bits)
    begins, row, weight = changes(key), flow.row.take(order), flow.weight.take(order)
    if merge:
        needed, tied = changes(table.y.take(row)), ~begins
        needed |= changes(key >> bits)  # where a trial begins
        alike = needed.copy()
        needed[1:] |= tied[:-1]  # a value that several rows share may hold several classes
        needed[:-1] |= tied[1:]
        begins &= needed
    if merge and table.row_weights is None:
        stretches = (alike | begins).nonzero()[0]  # rows of one class and one bin are counted in one go
        counted = Subset(row.take(stretches), np.add.reduceat(weight, stretches)), begins.take(stretches).cumsum() - 1
    else:
        counted = Subset(row, weight), begins.cumsum() - 1
    starts = begins.nonzero()[0]
    trial = key.take(starts) >> bits
    column, d = attributes.take(trial), table.X.shape[1]
    low = table.X.take(row.take(starts) * d + column)
    high = table.X.take(row.take(np.concatenate([starts[1:], [len(key)]]) - 1) * d + column) if merge else low
    sizes = table.sizes_by_group(*counted, len(starts)) if table.weighted else None
    bins = Bins(trial, low, high, table.counts_by_group(*counted, len(starts)), sizes)
    return bins if table.complete else bins.take(~np.isnan(low))


def sorted_keys(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    """All the (slots, rows) keys, which are below `limit`, in order, and the column that each came from."""
    bits = keys.shape[1].bit_length()
    if limit.bit_length() + bits > 63:
        order = keys.argsort(axis=None, kind="stable")
        return keys.ravel()[order], order % keys.shape[1]
    # Sorting numbers is several times faster than argsort, so each key carries its column in its lowest bits.
    keys <<= bits
    keys |= np.arange(keys.shape[1])
    packed = keys.ravel()
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)
