"""Hunt's algorithm: split a node on its best attribute, then do the same to each child.

Rather than recurse, each pass of the loop splits a whole level, of many trees at once. Row weights say which rows a
tree has: those of a fold, a bootstrap sample, or the pieces of rows with missing values.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.trees.choosing import as_tests, choose, overrule
from iaa_core.trees.impurity import TINY, TOLERANCE
from iaa_core.trees.routing import Flow, step
from iaa_core.trees.runs import spans
from iaa_core.trees.structure import CODES, LEAF, Keys, Split, Tests, Tree, child_keys
from iaa_core.trees.training import RegressionTraining, Rules, Training

DEEPEST = 2_000
"""No tree grows deeper. Only a freak of a table, such as classes that alternate along a line, comes near."""


def grow(data: Training, rules: Rules, flow: Flow, keys: Keys, forced: Mapping[int, Split] | None = None) -> Tree:
    """A tree for each of the `keys`, which seed its random choices. `flow` puts each tree's rows at its root.

    `forced` maps a node's key (see `Tree.keys`) to a split that it must use, if it is to be split at all.
    """
    roots = len(keys)
    totals = [data.totals(flow.row, flow.weight, flow.node, roots)]
    n_rows, levels = data.rows(totals[0]), []
    for _ in range(min(rules.max_depth if rules.max_depth is not None else DEEPEST, DEEPEST)):
        is_open = splittable(data, rules, totals[-1])
        nodes = is_open.nonzero()[0]
        if len(nodes) == 0:
            break
        flow, keys, n_rows = flow.where(is_open[flow.node]), keys[nodes], n_rows[nodes]
        flow = flow.moved((is_open.cumsum() - 1)[flow.node])  # within the loop, the open nodes count from 0
        choices = choose(data, rules, flow, totals[-1].take(nodes, axis=1), keys, n_rows)
        if forced:
            choices = overrule(choices, {i: forced[key] for i, key in enumerate(keys.tolist()) if key in forced})
        tests = as_tests(data, rules, choices)
        if not tests.branches.all():
            flow = flow.where(tests.branches[flow.node] > 0)
        flow = step(tests, data.X, flow)[0]
        levels.append((is_open, tests))
        totals.append(data.totals(flow.row, flow.weight, flow.node, len(tests.upper)))
        keys, n_rows = keys.repeat(tests.branches), n_rows.repeat(tests.branches)
        if rules.features or forced:
            keys = child_keys(keys, spans(np.zeros_like(nodes), tests.branches))
    return _assemble(levels, np.concatenate(totals, axis=1), roots, isinstance(data, RegressionTraining))


def splittable(data: Training, rules: Rules, totals: Floats) -> Bools:
    """A node stays a leaf if it is pure or too small."""
    return data.mixed(totals) & (data.rows(totals) >= max(rules.min_split, 2 * rules.min_leaf) - TOLERANCE)


def _assemble(levels: list[tuple[Bools, Tests]], totals: Floats, roots: int, regression: bool) -> Tree:
    size, start = totals.shape[1], 0
    attribute, branches = np.full(size, LEAF), np.zeros(size, dtype=np.intp)
    upper, slack = np.full(size, np.inf), np.zeros(size)
    members, member_branch = [branches[:0]], [branches[:0]]
    for is_open, tests in levels:
        nodes = start + is_open.nonzero()[0]
        start += len(is_open)
        children = slice(start, start + len(tests.upper))
        attribute[nodes], branches[nodes] = tests.attribute, tests.branches
        upper[children], slack[children] = tests.upper, tests.slack
        members.append(tests.members + start * CODES)
        member_branch.append(tests.member_branch)
    first = roots + branches.cumsum() - branches
    lookup = np.concatenate(members), np.concatenate(member_branch)
    return Tree(attribute, first, branches, upper, slack, *lookup, totals, roots, regression)


def with_round_thresholds(tree: Tree) -> Tree:
    upper, cuts = tree.upper.copy(), tree.slack > 0
    upper[cuts] = rounded(upper[cuts], tree.slack[cuts])
    return replace(tree, upper=upper)


def with_observed_thresholds(tree: Tree, X: Floats) -> Tree:
    upper, tested = tree.upper.copy(), tree.attribute[tree.parent]
    for column in np.unique(tested[np.isfinite(upper)]):
        cuts = np.isfinite(upper) & (tested == column)
        upper[cuts] = observed(upper[cuts], X[:, column])
    return replace(tree, upper=upper, slack=np.zeros(len(tree)))


def rounded(cuts: Floats, slack: Floats) -> Floats:
    """Halfway from 0.1 to 0.2 is 0.15, whatever floating point makes of it, so that 0.15 follows the printed rule."""
    places = 13 - np.floor(np.log10(np.maximum(np.abs(cuts) + slack, TINY))).astype(int)
    scale = 10.0 ** np.clip(places, 0, 22)  # these powers of ten are exact
    tidy = np.rint(cuts * scale) / scale + 0.0
    for i in ((places < 0) | (places > 22)).nonzero()[0]:
        tidy[i] = round(float(cuts[i]), int(places[i]))
    return np.where(np.abs(tidy - cuts) < slack / 4, tidy, cuts)


def observed(cuts: Floats, column: Floats) -> Floats:
    """C4.5 lowers each threshold to the nearest value in the training column, which moves no training row."""
    values = np.sort(column)
    return values[values.searchsorted(cuts, side="right") - 1]
