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

    def take(self, chosen: Bools | Ints) -> Bins:
        return Bins(self.table[chosen], self.low[chosen], self.high[chosen], self.totals[:, chosen])


def count(data: Training, flow: Flow, attributes: Ints, merge: bool = False) -> Bins:
    """A table for each entry of the (slots, nodes) `attributes`, made from the rows at that node.

    `merge` joins neighbouring values of one class. The best cut never lies between them (Fayyad and Irani, 1992).
    """
    (slots, nodes), n = attributes.shape, len(data.X)
    bits = n.bit_length()
    tables = np.arange(slots * nodes).reshape(slots, nodes)
    rank = data.ranks.ravel()[(attributes * n).take(flow.node, axis=1) + flow.row]
    key, order = _sort((tables << bits).take(flow.node, axis=1) | rank, (slots * nodes) << bits)
    row, table, begins = flow.row[order], key >> bits, changes(key)
    if merge:
        needed, tied = changes(data.y[row]) | changes(table), ~begins
        needed[1:] |= tied[:-1]  # a value that several rows share may hold several classes
        needed[:-1] |= tied[1:]
        begins &= needed
    starts = begins.nonzero()[0]
    ends = np.concatenate([starts[1:], [len(row)]])
    table = table[starts]
    column = attributes.ravel()[table]
    totals = data.totals(row, flow.weight[order], np.arange(len(starts)).repeat(ends - starts), len(starts))
    low = data.X[row[starts], column]
    bins = Bins(table, low, data.X[row[ends - 1], column] if merge else low, totals)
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
