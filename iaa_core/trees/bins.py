"""The table that one makes by hand before choosing a split: for each value of an attribute, its class counts."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.routing import Flow
from iaa_core.trees.runs import changes
from iaa_core.trees.training import Training


class Bins(NamedTuple):
    """Many such tables end to end, each in order of value. Missing values are left out."""

    table: Ints  # which table the bin belongs to: slot · nodes + node
    low: Floats  # its smallest value
    high: Floats  # its largest value: the same, unless bins were merged
    totals: Floats  # (k, bins)

    def take(self, chosen: Bools) -> Bins:
        return Bins(self.table[chosen], self.low[chosen], self.high[chosen], self.totals.compress(chosen, axis=1))


def count(data: Training, flow: Flow, attributes: Ints, merge: bool = False) -> Bins:
    """A table for each entry of the (slots, nodes) `attributes`, made from the rows at that node.

    `merge` joins neighbouring values of one class. The best cut never lies between them (Fayyad and Irani, 1992).
    """
    (slots, nodes), n = attributes.shape, len(data.X)
    bits = n.bit_length()
    if (attributes == attributes[:, :1]).all():
        rank = data.ranks[attributes[:, 0]].take(flow.row, axis=1)
    else:
        rank = data.ranks.take((attributes * n).take(flow.node, axis=1) + flow.row)
    keys = (flow.node << bits) + (np.arange(slots)[:, None] * nodes << bits)
    keys += rank
    key, order = _sort(keys, (slots * nodes) << bits)
    begins, row, weight = changes(key), flow.row.take(order), flow.weight.take(order)
    if merge:
        needed, tied = changes(data.y.take(row)), ~begins
        needed |= changes(key >> bits)  # where a table begins
        alike = needed.copy()
        needed[1:] |= tied[:-1]  # a value that several rows share may hold several classes
        needed[:-1] |= tied[1:]
        begins &= needed
        runs = (alike | begins).nonzero()[0]  # rows of one class and one bin are counted in one go
        counted = row.take(runs), np.add.reduceat(weight, runs), begins.take(runs).cumsum() - 1
    else:
        counted = row, weight, begins.cumsum() - 1
    starts = begins.nonzero()[0]
    table = key.take(starts) >> bits
    column, d = attributes.take(table), data.X.shape[1]
    low = data.X.take(row.take(starts) * d + column)
    high = data.X.take(row.take(np.concatenate([starts[1:], [len(key)]]) - 1) * d + column) if merge else low
    bins = Bins(table, low, high, data.totals(*counted, len(starts)))
    return bins if data.complete else bins.take(~np.isnan(low))


def _sort(keys: Ints, limit: int) -> tuple[Ints, Ints]:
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
