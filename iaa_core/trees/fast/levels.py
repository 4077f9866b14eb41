"""`induction.grow` for many trees at once: each pass of the loop splits a whole level of them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.jobs import Job, finished, part_of
from iaa_core.trees.c45 import observed
from iaa_core.trees.categories import MOST_EMPTY_BRANCHES
from iaa_core.trees.fast.choosing import Choices, choose
from iaa_core.trees.fast.flat_tree import CODES, LEAF, FlatTree, Tests
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.intervals import grow_intervals, suits
from iaa_core.trees.fast.routing import Router
from iaa_core.trees.fast.segments import Segments, changes, spans
from iaa_core.trees.fast.sort_keys import Ranks
from iaa_core.trees.induction import may_split
from iaa_core.trees.keys import Keys, child_keys, random_orders
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import halfway, rounded

CELLS_IN_A_BATCH = 500_000
_WORK_IN_A_STEP = 5_000_000  # cells × classes
_USUAL_DEPTH = 15  # nobody knows how deep the trees will be, so progress is one half here, and then slows down


def grow_tables(tables: Sequence[LabelledTable], rules: Rules) -> Job[list[FlatTree]]:
    """A tree of each table, with tidy thresholds. Small tables of the same columns and class weights grow together."""
    batches: dict[object, list[LabelledTable]] = {}
    for each in tables:
        alone = each.X.size * len(tables) > CELLS_IN_A_BATCH or each.row_weights is not None
        batches.setdefault(id(each) if alone else (each.schema, each.class_weight.tobytes()), []).append(each)
    grown = {}
    for i, batch in enumerate(batches.values()):
        table, sizes = batch[0], np.array([len(each.y) for each in batch])
        if len(batch) > 1:
            X, y = np.concatenate([each.X for each in batch]), np.concatenate([each.y for each in batch])
            table = replace(table, X=X, y=y)
        flow = _without_repeats(table, np.arange(len(batch)).repeat(sizes))
        growth = grow_levels(Ranks(table), rules, flow, np.array([each.n_rows for each in batch], dtype=float))
        trees = yield from part_of(growth, i / len(batches), (i + 1) / len(batches))
        for each, tree in zip(batch, with_round_thresholds(trees).separate(), strict=True):
            grown[each] = _with_observed_thresholds(tree, each.X) if rules.c45 else tree
        yield (i + 1) / len(batches)
    return [grown[each] for each in tables]


def _without_repeats(table: LabelledTable, tree: Ints) -> Flow:
    """A row that comes n times running, as in a resample, goes down its tree once with a weight of n."""
    if table.row_weights is not None or changes(table.X[:, 0]).all():
        return Flow.at_root(len(tree)).moved(tree)
    starts, _, lengths = Segments.beginning(reduce(np.logical_or, map(changes, (table.y, tree, *table.X.T))))
    return Flow(starts, tree[starts], lengths)


def grow_subsets(table: LabelledTable, subsets: Sequence[Subset], rules: Rules) -> list[FlatTree]:
    """A tree of each subset of one table, with tidy thresholds."""
    return finished(subsets_in_steps(table, subsets, rules))


def subsets_in_steps(table: LabelledTable, subsets: Sequence[Subset], rules: Rules) -> Job[list[FlatTree]]:
    """`grow_subsets` as a job."""
    flow = Flow.joined([Flow(rows.index, np.full(len(rows), i), rows.weight) for i, rows in enumerate(subsets)])
    trees = yield from grow_levels(Ranks(table), rules, flow, np.full(len(subsets), float(table.n_rows)))
    trees = with_round_thresholds(trees)
    return (_with_observed_thresholds(trees, table.X) if rules.c45 else trees).separate()


def grow_levels(ranks: Ranks, rules: Rules, flow: Flow, n_rows: Floats, keys: Keys | None = None) -> Job[FlatTree]:
    """Trees side by side. `flow` puts each tree's rows at its root, and `n_rows` gives the size of each tree's table.

    In a forest, the `keys` of the roots seed the random choices. The job pauses only if the trees are large.
    """
    if suits(table := ranks.table) and (trees := grow_intervals(ranks, table, rules, flow, len(n_rows))) is not None:
        return trees
    at_roots, levels, work = flow.counts(ranks.table, len(n_rows)), [], 0
    for level in islice(_levels(ranks, rules, flow, at_roots, n_rows, keys), rules.max_depth):
        levels.append(level)
        work += level.n_rows * (rules.features or len(ranks.cells)) * max(2, len(table.class_weight))
        if work > _WORK_IN_A_STEP:
            work = 0
            yield len(levels) / (len(levels) + _USUAL_DEPTH)
    tree = _assemble(at_roots, levels)
    return _with_empty_branches(tree, ranks.table) if rules.multiway and len(tree.members) else tree


class _Level(NamedTuple):
    """What growth adds at one depth."""

    is_open: Bools  # for each node at that depth: whether it may split
    gaps: Floats  # of the open nodes, as in `Choices`
    tests: Tests  # of the open nodes. Their children are numbered from 0
    counts: Floats  # of those children
    n_rows: int  # how many rows, or pieces of rows, are still on their way


def _levels(
    ranks: Ranks, rules: Rules, flow: Flow, counts: Floats, n_rows: Floats, keys: Keys | None
) -> Iterator[_Level]:
    table, d = ranks.table, ranks.table.X.shape[1]
    left_to_right = np.arange(d)[:, None]
    while True:
        weight = np.add.reduce(counts)
        sizes = flow.sizes(table, len(weight)) if table.weighted else weight
        is_open = may_split(table, counts, sizes, rules)
        nodes = is_open.nonzero()[0]
        if len(nodes) == 0:
            return
        flow, n_rows = flow.at(nodes, len(weight)), n_rows.take(nodes)
        order = left_to_right.repeat(len(nodes), 1) if keys is None else random_orders(keys.take(nodes), d)
        choices = choose(ranks, rules, flow, order, weight.take(nodes), n_rows)
        tests, branches = _as_tests(choices), choices.branches
        router, n_rows = Router(tests, ranks.records), n_rows.repeat(branches)
        if choices.children is not None and np.count_nonzero(branches) == len(nodes):
            counts = choices.children.reshape(len(counts), -1)
            yield _Level(is_open, choices.gaps, tests, counts, len(flow.row))
            flow = router.step(flow)[0]  # only if another level is wanted
        else:
            flow = router.step(flow, row_weights=table.row_weights)[0]
            counts = flow.counts(table, len(n_rows))
            yield _Level(is_open, choices.gaps, tests, counts, len(flow.row))
        if keys is not None:
            keys = child_keys(keys.take(nodes).repeat(branches), spans(0, branches))


def _as_tests(choices: Choices) -> Tests:
    """For the training rows, the value below a gap is as good a threshold as any."""
    attribute, branches, gaps, categories, _ = choices
    first = np.add.accumulate(branches) - branches
    members = member_branch = categories[2]
    if len(members):
        members = first[categories[0]] * CODES + categories[1]
        order = members.argsort()
        members, member_branch = members[order], member_branch[order]
    return Tests(attribute, first, branches, gaps[:, 0], members, member_branch)


def _assemble(at_roots: Floats, levels: list[_Level]) -> FlatTree:
    """The levels as one tree, with each threshold halfway across its gap."""
    counts = np.concatenate([at_roots, *(level.counts for level in levels)], axis=1)
    roots, size = at_roots.shape[1], counts.shape[1]
    attribute, branches = np.full(size, LEAF), np.zeros(size, dtype=np.intp)
    members, member_branch = [branches[:0]], [branches[:0]]
    thresholds, leeway = np.zeros((2, 1, size))
    if levels:
        nodes = np.concatenate([level.is_open for level in levels]).nonzero()[0]
        attribute[nodes] = np.concatenate([level.tests.attribute for level in levels])
        branches[nodes] = np.concatenate([level.tests.branches for level in levels])
        gaps = np.concatenate([level.gaps for level in levels], axis=2)[: max(branches.max() - 1, 1)]
        thresholds, leeway = np.zeros((2, len(gaps), size))
        thresholds[:, nodes] = middle = halfway(gaps[:, 0], gaps[:, 1])
        leeway[:, nodes] = np.subtract(middle, gaps[:, 0], out=np.zeros_like(middle), where=np.isfinite(middle))
    start = 0
    for is_open, _, tests, *_ in levels:
        start += len(is_open)
        if len(tests.members):
            members.append(tests.members + start * CODES)
            member_branch.append(tests.member_branch)
    first, lookup = roots + branches.cumsum() - branches, (np.concatenate(members), np.concatenate(member_branch))
    return FlatTree(attribute, first, branches, thresholds, *lookup, leeway, counts, roots)


def _with_empty_branches(tree: FlatTree, table: LabelledTable) -> FlatTree:
    """As in `categories.branch_for_each`, a category that no training row brought to a node has its branch too."""
    n_categories = table.n_categories[tree.attribute]
    lengths = np.where(n_categories <= MOST_EMPTY_BRANCHES, np.minimum(n_categories, tree.branches), 0)
    codes = spans(0, lengths)
    every = np.concatenate([tree.members, tree.first.repeat(lengths) * CODES + codes])
    members, kept = np.unique(every, return_index=True)
    return replace(tree, members=members, member_branch=np.concatenate([tree.member_branch, codes])[kept])


def with_round_thresholds(tree: FlatTree) -> FlatTree:
    thresholds, chosen = tree.thresholds.copy(), np.flatnonzero(tree.leeway > 0)
    thresholds.put(chosen, rounded(thresholds.take(chosen), tree.leeway.take(chosen)))
    return replace(tree, thresholds=thresholds)


def _with_observed_thresholds(tree: FlatTree, X: Floats) -> FlatTree:
    thresholds = tree.thresholds.copy()
    for column in np.unique(tree.attribute[np.isfinite(thresholds[0]) & ~tree.is_leaf]):
        chosen = np.isfinite(thresholds) & (tree.attribute == column)
        thresholds[chosen] = observed(thresholds[chosen], X[:, column])
    return replace(tree, thresholds=thresholds, leeway=np.zeros_like(thresholds))
