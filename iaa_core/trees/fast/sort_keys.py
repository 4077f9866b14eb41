"""The rows of many nodes, in the order of many attributes at once.

Each node looks at a few attributes, one in each slot. A trial is one attribute at one node, and is numbered
slot · nodes + node. A row in a trial is written as one whole number, a sort key. From the highest bits down, it holds
the trial, the rank of the row's value in its column, and the row's class. So one sort puts every trial in order.

A narrow column is one with few values. Its keys need no sort, because they can be tallied in a table that has a place
for each key that might occur.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.flow import NOTHING, Flow
from iaa_core.trees.fast.routing import Records
from iaa_core.trees.fast.segments import Segments, changes
from iaa_core.trees.number_table import NumberTable
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset

Packed: TypeAlias = NDArray[np.integer[Any]]

_COUNTS_AT_ONCE = 100_000  # keys × classes, so that the arrays stay in the processor's cache
_PLACES_FOR_A_ROW = 4  # a larger table takes longer than a sort
_PLACES_IN_ANY_CASE = 4_000


class Ranks:
    """The cells of a table as keys that still lack their trial.

    A number's rank is its position among its column's different values, and a category's is its code. A missing value
    has the last rank of its column.
    """

    def __init__(self, table: LabelledTable) -> None:
        self.table, self.records = table, Records.of(table)
        self.class_bits = (len(table.class_weight) - 1).bit_length()
        most = max(len(table.y), int(table.n_categories.max()) + 1)
        self.cells = np.empty(table.X.shape[::-1], np.min_scalar_type(most << self.class_bits))
        examples, sizes = [], table.n_categories + 1
        self.missing = table.n_categories.copy()  # for each column, the rank of a missing value
        for j, (cells, column) in enumerate(zip(self.cells, table.X.T, strict=True)):
            rows = NOTHING.row
            if table.n_categories[j]:
                cells[:] = np.fmin(column, table.n_categories[j])
            else:
                rows, self.missing[j] = _rank_numbers(column, cells)
                sizes[j] = len(rows)
            examples.append((rows * self.records.down + j * self.records.across).astype(_narrowest(table.X.size)))
        self._examples = np.concatenate(examples)  # for each rank of each number, a cell of the records that has it
        self._first = Segments.of(np.array([len(each) for each in examples])).starts
        self.cells <<= self.class_bits
        self.cells |= table.y.astype(self.cells.dtype)
        self.places = sizes << self.class_bits  # how many different cells each column can have
        self.has_few_values = (2 * sizes < len(table.y)) | (table.n_categories > 0)
        self.cell_bits, self.class_mask = int(self.places.max() - 1).bit_length(), (1 << self.class_bits) - 1

    def rank(self, keys: Packed) -> Packed:
        return (keys & ((1 << self.cell_bits) - 1)) >> self.class_bits

    def value(self, keys: Packed, attribute: Ints | int) -> Floats:
        """The number in each key of these attributes."""
        return self.records.values.take(self._examples.take(self._first[attribute] + self.rank(keys), mode="clip"))


def _rank_numbers(column: Floats, ranks: Packed) -> tuple[Ints, int]:
    """Fill in the ranks of a column's cells. Returns a row of each rank, and how many ranks are of known values."""
    order = column.argsort()
    in_order = column.take(order)
    is_new, n_known = changes(in_order), in_order.searchsorted(np.nan)
    is_new[n_known + 1 :] = False
    ranks[order] = is_new.cumsum() - 1
    return order.compress(is_new), int(np.count_nonzero(is_new[:n_known]))


class SortedKeys(NamedTuple):
    """The keys of some trials. Each trial's are together and in order. One key may stand for several rows."""

    keys: Packed
    amounts: NDArray[Any] | None  # (kinds, keys): see `_amounts`

    @classmethod
    def joined(cls, parts: Sequence[SortedKeys]) -> SortedKeys:
        if len(parts) == 1:
            return parts[0]
        amounts = [np.ones((1, len(keys)), np.int32) if each is None else each for keys, each in parts]
        return cls(np.concatenate([keys for keys, _ in parts]), np.concatenate(amounts, axis=1))


def sorted_keys(
    ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints, whole: bool, singly: bool
) -> Iterator[SortedKeys]:
    """The keys of a trial for each of the (slots, nodes) `attributes`. To save memory, they come in several lots.

    `whole` says that each row adds a whole number to the count of one class. With `singly`, each row keeps its own key.
    """
    at_once = _COUNTS_AT_ONCE * (1 + whole) // max(2, len(ranks.table.class_weight))  # whole ones need half the room
    (slots, nodes), width = attributes.shape, max(1, at_once // len(flow.row))
    amounts = _amounts(ranks.table, flow, whole)
    narrow = None if singly else _are_narrow(ranks, attributes, len(flow.row))
    lot: list[SortedKeys] = []
    for start in range(0, slots, width):
        block, first = attributes[start : start + width], start * nodes
        cells, tallied = _cells(ranks, rules, flow, block), None if narrow is None else narrow[start : start + width]
        if tallied is None or not tallied.any():
            lot.append(_sorted(ranks, _keys(ranks, cells, flow.node, nodes), amounts, first, block.size))
        else:
            lot += _tallied_or_sorted(ranks, flow.node, cells, amounts, first, ranks.places.take(block) * tallied)
        if start + width >= slots or 2 * sum(len(each.keys) for each in lot) > at_once:
            yield SortedKeys.joined(lot)
            lot = []


def _are_narrow(ranks: Ranks, attributes: Ints, n_rows: int) -> Bools | None:
    """For each of the (slots, nodes) trials, whether a tally is quicker than a sort. None if it never is."""
    most = (_PLACES_FOR_A_ROW * n_rows + _PLACES_IN_ANY_CASE) // attributes.shape[1]
    narrow: Bools = (ranks.places <= most) & ranks.has_few_values
    return narrow.take(attributes) if np.count_nonzero(narrow) else None


def _amounts(table: LabelledTable, flow: Flow, whole: bool) -> NDArray[Any] | None:
    """(kinds, rows): what each row adds to the counts. None stands for a weight of 1 in every row.

    That is its weight, or for a number its two parts: see `NumberTable.as_two_classes`. Unless the amounts are whole, a
    table with weights has one more kind, which is the number of rows that each row stands for.
    """
    if whole:
        return flow.weight[None] if np.count_nonzero(flow.weight != 1) else None
    rows = Subset(flow.row, flow.weight)
    amounts = table.as_two_classes(rows, flow.node) if isinstance(table, NumberTable) else table.weights(rows)[None]
    return np.vstack([amounts, table.copies_in(rows)]) if table.weighted else amounts


def _cells(ranks: Ranks, rules: Rules, flow: Flow, attributes: Ints) -> Packed:
    """(slots, rows)."""
    if not rules.features:  # every node looks at the same columns
        return ranks.cells[attributes[0, 0] :][: len(attributes)].take(flow.row, 1)
    cell = (attributes * ranks.cells.shape[1]).take(flow.node, 1)
    cells: Packed = ranks.cells.take(np.add(cell, flow.row, out=cell))
    return cells


def _keys(ranks: Ranks, cells: Packed, node: Ints, nodes: int) -> Packed:
    """(slots, rows): the keys, with the trials numbered from the first of these slots."""
    dtype = _narrowest(limit := len(cells) * nodes << ranks.cell_bits)
    keys: Packed = np.add(cells, node.astype(dtype) << ranks.cell_bits, dtype=dtype, casting="unsafe")
    if len(cells) > 1:
        keys += np.arange(0, limit, limit // len(cells), dtype=dtype)[:, None]
    return keys


def _sorted(ranks: Ranks, keys: Packed, amounts: NDArray[Any] | None, first: int, n_trials: int) -> SortedKeys:
    """The keys are of `n_trials`, which are now numbered from `first`."""
    limit = n_trials << ranks.cell_bits
    if amounts is None:
        keys.sort()
    elif amounts.dtype.kind == "i":
        keys, weights = sorted_with_tags(keys, limit, amounts[0])
        amounts = weights[None]
    else:
        keys, position = sorted_with_tags(keys, limit, np.arange(keys.shape[-1]))
        amounts = amounts.take(position, 1)
    if first:
        keys = np.add(keys, first << ranks.cell_bits, dtype=_narrowest(limit + (first << ranks.cell_bits)))
    return SortedKeys(keys.ravel(), amounts)


def sorted_with_tags(keys: Packed, limit: int, tags: Ints) -> tuple[Packed, Packed]:
    """Each slot's keys, which are below `limit`, in order and end to end, and each one's tag."""
    bits = int(tags.max()).bit_length()
    if limit << bits >= 2**63:
        return np.sort(keys).ravel(), tags[keys.argsort(kind="stable").ravel()]
    # Sorting numbers is several times faster than argsort, so each key carries its tag in its lowest bits.
    packed = keys.astype(_narrowest(limit << bits), copy=False) << bits
    packed |= tags.astype(packed.dtype, copy=False)
    packed.sort()
    return packed.ravel() >> bits, packed.ravel() & ((1 << bits) - 1)


def _tallied_or_sorted(
    ranks: Ranks, node: Ints, cells: Packed, amounts: NDArray[Any] | None, first: int, places: Ints
) -> Iterator[SortedKeys]:
    """Each of the (slots, nodes) trials has so many `places` in the table. One that has none is sorted."""
    stops = places.cumsum()
    starts, size, trials = stops - places.ravel(), int(stops[-1]), np.arange(len(stops))
    is_wide = places.ravel() == 0
    # The keys of a wide trial lie beyond the table.
    place = np.where(is_wide, size + (trials << ranks.cell_bits), starts).reshape(places.shape).take(node, 1)
    place = np.add(place, cells, out=place).ravel()
    if amounts is not None and len(cells) > 1:
        amounts = np.concatenate([amounts] * len(cells), axis=1)
    if is_wide.any():
        wide = (place >= size).nonzero()[0]
        keys = (place.take(wide) - size).astype(_narrowest(len(trials) << ranks.cell_bits))
        yield _sorted(ranks, keys, None if amounts is None else amounts.take(wide, 1), first, len(trials))
        place[wide] = size
    table = [np.bincount(place, kind, size)[:size] for kind in ([None] if amounts is None else amounts)]
    used = (sum(table[1:], table[0]) > 0).nonzero()[0]
    sums = np.array([kind.take(used) for kind in table], np.int32 if amounts is None else amounts.dtype)
    bounds = used.searchsorted(np.concatenate([starts, stops[-1:]]))
    keys = used + (((first + trials) << ranks.cell_bits) - starts).repeat(bounds[1:] - bounds[:-1])
    yield SortedKeys(keys, sums)


def _narrowest(limit: int) -> type[np.signedinteger[Any]]:
    """Keys of half the size sort twice as fast."""
    return np.int32 if limit < 2**31 else np.int64
