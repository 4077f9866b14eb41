"""A shorter way to split a level, for the commonest trees: one threshold of a number, judged by its gain alone.

Each node's rows are sorted by the attribute on trial. The two children are then the stretches on either side of the
threshold, and their counts are the running sums there, so no row has to be sent down or counted again.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.flat_tree import LEAF, Level, Tests
from iaa_core.trees.fast.routing import Flow
from iaa_core.trees.fast.segments import Segments, spans
from iaa_core.trees.impurity import TOLERANCE, Impurity, gini
from iaa_core.trees.induction import may_split
from iaa_core.trees.keys import Keys, child_keys, random_orders
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable
from iaa_core.trees.thresholds import halfway, skips_gaps_within_a_class

_WEIGHT_BITS = 8
_MOST_CELLS = 500_000  # rows × attributes on trial × classes: all of a level is worked on at once


class _Columns(NamedTuple):
    """The sorted columns of a table, end to end. A place is a position in these arrays."""

    row: Ints
    value: Floats
    label: Ints
    place: Ints  # of each row in each column: at column · rows + row

    @classmethod
    def of(cls, table: LabelledTable) -> _Columns:
        n, d = table.X.shape
        row = table.X.T.argsort(axis=1)
        cell = (row + n * np.arange(d)[:, None]).ravel()
        place = np.empty_like(cell)
        place[cell] = np.arange(n * d)
        labels = table.y.astype(np.min_scalar_type(len(table.class_weight)))
        return cls(row.ravel(), table.X.T.take(cell), labels.take(row.ravel()), place)


class _Nodes(NamedTuple):
    """Node i has `length[i]` of the rows, beginning at `start[i]`."""

    row: Ints
    weight: Ints
    start: Ints
    length: Ints
    counts: Floats


class _Trials(NamedTuple):
    """The rows of each trial in order of value, and the trial's best threshold."""

    place: Ints
    weight: Ints
    start: Ints
    above: Ints  # the first row above the threshold
    left: Floats  # the class counts below it
    gain: Floats  # −∞ if all the rows have one value


def suits(table: LabelledTable, rules: Rules, flow: Flow) -> bool:
    """Whether `split_levels` can grow these trees. Each tree's rows must lie together, and count a few whole times."""
    simple = skips_gaps_within_a_class(table, rules) and rules.intervals == 2 and rules.criterion != "gain-ratio"
    cells = max(table.X.size, len(flow.row) * (rules.features or table.X.shape[1]) * len(table.class_weight))
    if not simple or table.weighted or cells > _MOST_CELLS:
        return False
    whole = flow.weight == flow.weight.astype(np.intp).clip(1, 2**_WEIGHT_BITS - 1)
    return bool(whole.all() and (flow.node[1:] >= flow.node[:-1]).all())


def split_levels(table: LabelledTable, rules: Rules, flow: Flow, counts: Floats, keys: Keys) -> Iterator[Level]:
    """The levels under the roots, which have these rows, `counts` and `keys`."""
    columns, length = _Columns.of(table), np.bincount(flow.node, minlength=len(keys))
    level = _Nodes(flow.row, flow.weight.astype(np.intp), length.cumsum() - length, length, counts)
    while (is_open := may_split(table, level.counts, rules)).any():
        level, keys = _only(level, is_open.nonzero()[0]), keys[is_open]
        attribute, trials = _choose(columns, rules, level, keys, table.X.shape[1])
        tests, level = _split(columns, level, attribute, trials)
        yield Level(is_open, tests, level.counts)
        keys = keys.repeat(tests.branches)
        if rules.features:
            keys = child_keys(keys, np.arange(len(keys)) & 1)


def _only(nodes: _Nodes, chosen: Ints) -> _Nodes:
    return _Nodes(nodes.row, nodes.weight, nodes.start[chosen], nodes.length[chosen], nodes.counts.take(chosen, axis=1))


def _choose(columns: _Columns, rules: Rules, nodes: _Nodes, keys: Keys, d: int) -> tuple[Ints, _Trials]:
    """As `choosing.choose`: the attribute of each node, or LEAF, and its trial."""
    each, few = np.arange(len(keys)), rules.features or d
    order = random_orders(keys, d) if rules.features else np.arange(d)[:, None].repeat(len(keys), axis=1)

    def best_of(nodes: _Nodes, attributes: Ints) -> tuple[Ints, _Trials]:
        place, weight, start, above, left, gain = _try(columns, rules.impurity, nodes, attributes, d)
        merit = np.where(gain >= rules.min_gain - TOLERANCE, gain, -np.inf).reshape(attributes.shape)
        best = merit.max(axis=0)
        won = (merit >= best - TOLERANCE).argmax(axis=0) * len(best) + each[: len(best)]
        attribute = np.where(best > -np.inf, attributes.take(won), LEAF)
        return attribute, _Trials(place, weight, start[won], above[won], left.take(won, axis=1), best)

    attribute, trials = best_of(nodes, order[:few])
    for first in range(few, d, few):
        failed = (attribute == LEAF).nonzero()[0]
        if len(failed) == 0:
            break
        attribute[failed], more = best_of(_only(nodes, failed), order[first : first + few, failed])
        trials.start[failed], trials.above[failed] = more.start + len(trials.place), more.above + len(trials.place)
        trials.left[:, failed] = more.left
        place, weight = np.concatenate([trials.place, more.place]), np.concatenate([trials.weight, more.weight])
        trials = trials._replace(place=place, weight=weight)
    return attribute, trials


def _try(columns: _Columns, impurity: Impurity, nodes: _Nodes, attributes: Ints, d: int) -> _Trials:
    """A trial for each of the (slots, nodes) `attributes`, numbered as in `bins`."""
    place, weight = _sorted(columns, nodes, attributes, d)
    length, whole = (np.concatenate([each] * len(attributes), axis=-1) for each in (nodes.length, nodes.counts))
    label, stop = columns.label.take(place), length.cumsum()
    ends, is_gap = _stretches(columns.value.take(place), label, stop - 1)
    start = stop - length
    first, past = ends.searchsorted(start), ends.searchsorted(stop)
    trials = Segments(first, np.arange(len(first)).repeat(past - first))

    sizes = weight.cumsum().take(ends)
    sizes[1:] -= sizes[:-1].copy()
    counts = sizes * (label.take(ends) == np.arange(len(whole), dtype=label.dtype)[:, None])
    counts[:, first[1:]] -= whole[:, :-1].astype(np.intp)  # so that the running sums begin again with each trial
    left = counts.cumsum(axis=1).astype(float)
    after = _mean_impurity(impurity, left, whole.take(trials.of, axis=1) - left)
    best = trials.first_best(np.where(is_gap, -after, -np.inf))
    before = after[past - 1]  # after a trial's last stretch, all its rows are on the left
    gain = np.where(is_gap[best], np.maximum(before - after[best], 0.0), -np.inf)
    return _Trials(place, weight, start, ends[best] + 1, left.take(best, axis=1), gain)


def _mean_impurity(impurity: Impurity, left: Floats, right: Floats) -> Floats:
    """Of two sides, weighted by their sizes. For Gini, n · impurity is n − Σ counts² / n, which takes fewer steps."""
    n_left, n_right = left.sum(axis=0), right.sum(axis=0)
    if impurity is gini:
        purity = (left * left).sum(axis=0) / n_left + (right * right).sum(axis=0) / np.maximum(n_right, 1.0)
        total = n_left + n_right - purity
    else:
        total = n_left * impurity(left) + n_right * impurity(right)
    mean: Floats = total / (n_left + n_right)
    return mean


def _sorted(columns: _Columns, nodes: _Nodes, attributes: Ints, d: int) -> tuple[Ints, Ints]:
    """The places and weights of every trial's rows. Trial, place and weight are sorted as the bits of one number."""
    bits, rows = len(columns.place).bit_length(), spans(nodes.start, nodes.length)
    cell = (attributes * (len(columns.place) // d)).repeat(nodes.length, axis=1)
    cell += nodes.row.take(rows)
    packed = columns.place.take(cell)
    packed |= (np.arange(attributes.size).reshape(attributes.shape) << bits).repeat(nodes.length, axis=1)
    packed <<= _WEIGHT_BITS
    packed |= nodes.weight.take(rows)
    packed = packed.ravel()
    packed.sort()
    weight = packed & (2**_WEIGHT_BITS - 1)
    packed >>= _WEIGHT_BITS
    packed &= 2**bits - 1
    return packed, weight


def _stretches(value: Floats, label: Ints, last: Ints) -> tuple[Ints, Bools]:
    """The last row of each stretch of one class, and whether a threshold is tried after it.

    `last` is the last row of each trial. See `thresholds.skips_gaps_within_a_class`.
    """
    tied, ends = np.empty((2, len(value)), dtype=bool)
    np.equal(value[:-1], value[1:], out=tied[:-1])
    np.not_equal(label[:-1], label[1:], out=ends[:-1])
    tied[last], ends[last] = False, True
    ends[1:] |= tied[:-1]  # a value that several rows share may hold several classes
    ends[:-1] |= tied[1:]
    tied[last] = True
    rows = ends.nonzero()[0]
    return rows, ~tied.take(rows)


def _split(columns: _Columns, nodes: _Nodes, attribute: Ints, trials: _Trials) -> tuple[Tests, _Nodes]:
    """The tests of one level, and the nodes of the next."""
    split, branches = (attribute != LEAF).nonzero()[0], 2 * (attribute != LEAF)
    start, above, left = trials.start[split], trials.above[split], trials.left.take(split, axis=1)
    low, high = columns.value[trials.place[above - 1]], columns.value[trials.place[above]]
    threshold = halfway(low, high)
    upper, leeway = _in_pairs(threshold, np.inf), _in_pairs(threshold - low, 0.0)
    tests = Tests(attribute, branches.cumsum() - branches, branches, upper, leeway, split[:0], split[:0])
    length = _in_pairs(above - start, start + nodes.length[split] - above)
    counts = _in_pairs(left, nodes.counts.take(split, axis=1) - left)
    return tests, _Nodes(columns.row.take(trials.place), trials.weight, _in_pairs(start, above), length, counts)


def _in_pairs(left: NDArray[Any], right: ArrayLike) -> NDArray[Any]:
    """left[0], right[0], left[1], … along the last axis."""
    pairs = left.repeat(2, axis=-1)
    pairs[..., 1::2] = right
    return pairs
