"""`induction.grow` for many trees at once: each pass of the loop splits a whole level of them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.c45 import observed
from iaa_core.trees.fast import sorted_rows
from iaa_core.trees.fast.bins import RankedTable
from iaa_core.trees.fast.choosing import as_tests, choose
from iaa_core.trees.fast.flat_tree import CODES, LEAF, FlatTree, Level
from iaa_core.trees.fast.routing import Flow, step
from iaa_core.trees.fast.segments import spans
from iaa_core.trees.induction import may_split
from iaa_core.trees.keys import Keys, child_keys
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import rounded

_CELLS_IN_A_BATCH = 500_000


def grow_tables(tables: Sequence[LabelledTable], rules: Rules) -> list[FlatTree]:
    """A tree of each table, with tidy thresholds. Small tables of the same columns and class weights grow together."""
    batches: dict[object, list[LabelledTable]] = {}
    for each in tables:
        alone = each.X.size * len(tables) > _CELLS_IN_A_BATCH or each.row_weights is not None
        batches.setdefault(id(each) if alone else (each.schema, each.class_weight.tobytes()), []).append(each)
    grown = {}
    for batch in batches.values():
        X, y = np.concatenate([each.X for each in batch]), np.concatenate([each.y for each in batch])
        sizes = np.array([len(each.y) for each in batch])
        flow = Flow.at_root(len(y)).moved(np.arange(len(batch)).repeat(sizes))
        table = RankedTable(batch[0].schema, X, y, batch[0].class_weight, row_weights=batch[0].row_weights)
        trees = grow_levels(table, rules, flow, np.array([each.n_rows for each in batch], dtype=float))
        for each, tree in zip(batch, _with_round_thresholds(trees).separate(), strict=True):
            grown[each] = _with_observed_thresholds(tree, each.X) if rules.c45 else tree
    return [grown[each] for each in tables]


def grow_subsets(table: LabelledTable, subsets: Sequence[Subset], rules: Rules) -> list[FlatTree]:
    """A tree of each subset of one table, with tidy thresholds."""
    flow = Flow.joined([Flow(rows.index, np.full(len(rows), i), rows.weight) for i, rows in enumerate(subsets)])
    trees = grow_levels(RankedTable.of(table), rules, flow, np.full(len(subsets), float(table.n_rows)))
    trees = _with_round_thresholds(trees)
    return (_with_observed_thresholds(trees, table.X) if rules.c45 else trees).separate()


def grow_levels(table: RankedTable, rules: Rules, flow: Flow, n_rows: Floats, keys: Keys | None = None) -> FlatTree:
    """Trees side by side. `flow` puts each tree's rows at its root, and `n_rows` gives the size of each tree's table.

    In a forest, the `keys` of the roots seed the random choices.
    """
    roots = len(n_rows)
    keys = np.zeros(roots, dtype=np.uint64) if keys is None else keys
    at_roots = flow.counts(table, roots)
    if sorted_rows.suits(table, rules, flow):
        levels = sorted_rows.split_levels(table, rules, flow, at_roots, keys)
    else:
        levels = _split_levels(table, rules, flow, at_roots, keys, n_rows)
    return _assemble(at_roots, list(islice(levels, rules.max_depth)))


def _split_levels(
    table: RankedTable, rules: Rules, flow: Flow, counts: Floats, keys: Keys, n_rows: Floats
) -> Iterator[Level]:
    while True:
        sizes = flow.sizes(table, len(keys)) if table.weighted else None
        is_open = may_split(table, counts, rules, sizes)
        nodes = is_open.nonzero()[0]
        if len(nodes) == 0:
            return
        flow, keys, n_rows = flow.where(is_open[flow.node]), keys[nodes], n_rows[nodes]
        flow = flow.moved((is_open.cumsum() - 1)[flow.node])  # within the loop, the open nodes count from 0
        choices = choose(table, rules, flow, counts.take(nodes, axis=1), keys, n_rows)
        tests = as_tests(table, rules, choices)
        if not tests.branches.all():
            flow = flow.where(tests.branches[flow.node] > 0)
        flow = step(tests, table.X, flow, row_weights=table.row_weights)[0]
        counts = flow.counts(table, len(tests.upper))
        yield Level(is_open, tests, counts)
        keys, n_rows = keys.repeat(tests.branches), n_rows.repeat(tests.branches)
        if rules.features:
            keys = child_keys(keys, spans(np.zeros_like(nodes), tests.branches))


def _assemble(at_roots: Floats, levels: list[Level]) -> FlatTree:
    counts = np.concatenate([at_roots, *(level.counts for level in levels)], axis=1)
    roots, size, start = at_roots.shape[1], counts.shape[1], 0
    attribute, branches = np.full(size, LEAF), np.zeros(size, dtype=np.intp)
    upper, leeway = np.full(size, np.inf), np.zeros(size)
    members, member_branch = [branches[:0]], [branches[:0]]
    for is_open, tests, _ in levels:
        nodes = start + is_open.nonzero()[0]
        start += len(is_open)
        children = slice(start, start + len(tests.upper))
        attribute[nodes], branches[nodes] = tests.attribute, tests.branches
        upper[children], leeway[children] = tests.upper, tests.leeway
        members.append(tests.members + start * CODES)
        member_branch.append(tests.member_branch)
    first = roots + branches.cumsum() - branches
    lookup = np.concatenate(members), np.concatenate(member_branch)
    return FlatTree(attribute, first, branches, upper, leeway, *lookup, counts, roots)


def _with_round_thresholds(tree: FlatTree) -> FlatTree:
    upper, chosen = tree.upper.copy(), tree.leeway > 0
    upper[chosen] = rounded(upper[chosen], tree.leeway[chosen])
    return replace(tree, upper=upper)


def _with_observed_thresholds(tree: FlatTree, X: Floats) -> FlatTree:
    upper, tested = tree.upper.copy(), tree.attribute[tree.parent]
    for column in np.unique(tested[np.isfinite(upper)]):
        chosen = np.isfinite(upper) & (tested == column)
        upper[chosen] = observed(upper[chosen], X[:, column])
    return replace(tree, upper=upper, leeway=np.zeros(len(tree)))
