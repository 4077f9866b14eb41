"""C4.5's error-based pruning (Quinlan, 1993), which needs no held-out rows.

A leaf is charged a pessimistic estimate of its errors. From the bottom up, each node becomes whichever is estimated to
err least: a leaf, its subtree as it stands, or its largest branch raised into its place and given all its rows.
"""

from __future__ import annotations

import math
from statistics import NormalDist

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.impurity import first_best, mistakes
from iaa_core.trees.missing import branch_sizes
from iaa_core.trees.node import Node
from iaa_core.trees.prediction import Visit, descend
from iaa_core.trees.pruning.cuts import Cut, bottom_up, raise_branch
from iaa_core.trees.table import LabelledTable, Subset

ALLOWANCE = 0.1
"""The simpler choice wins unless it is estimated to make this many more errors."""

COLLAPSE_ALLOWANCE = 1e-3
"""A subtree must get this many more training rows right than a leaf, or it gets no more right."""

TALLEST_RAISED = 12
"""A branch of more levels than this is not tried in its parent's place, because the trials would take too long."""


def estimated_errors(counts: Floats, confidence: float) -> Floats:
    """n · U, where U is the error rate at which as few as e errors in n rows have probability `confidence`.

    U is exact for e = 0, the normal approximation with a continuity correction from e = 1, and linear in between.
    """
    weight, e = counts.sum(axis=0), mistakes(counts)
    n, z = np.maximum(weight, 1e-9), NormalDist().inv_cdf(1 - confidence)
    f = np.minimum((np.maximum(e, 1) + 0.5) / n, 1)
    normal = (f + z**2 / (2 * n) + z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))) / (1 + z**2 / n)
    none = 1 - confidence ** (1 / n)
    errors: Floats = np.where(e < 1, n * none + e * (np.maximum(n * normal, 1) - n * none), n * normal)
    return np.where(weight > 0, errors, 0.0)


def error_based(tree: Node, table: LabelledTable, confidence: float) -> list[Cut]:
    """The cuts, in the order made. Each pass decides the tests that have no undecided test below them."""
    tree = tree.copy()
    tests = [node for node in tree.nodes() if node.split]
    visits = _visits(tree, table, table.all_rows)
    errors: dict[Node, float] = {}  # the estimate for the subtree under each decided test
    undecided, cuts = set(tests), []
    while undecided:
        ready = [node for node in tests if node in undecided and undecided.isdisjoint(node.children)]
        undecided.difference_update(ready)
        for node in ready:
            ends = [table.counts(visits[node].stopped), *(child.counts for child in node.children if not child.split)]
            errors[node] = total_errors(ends, confidence) + sum(errors[child] for child in node.children if child.split)
        made = [cut for node in ready if (cut := best_cut(node, errors[node], table, visits[node].arrived, confidence))]
        for cut in sorted(made, key=lambda cut: cut.raised is not None):
            node = tree.at(cut.path)
            if cut.raised is None:
                node.make_leaf()
            else:  # a raised subtree has new rows, so all of it is decided again
                raise_branch(tree, cut.path, cut.raised, table)
                visits |= _visits(node, table, visits[node].arrived)
                undecided.update(below for below in node.nodes() if below.split)
            cuts.append(cut)
    return cuts


def best_cut(node: Node, as_it_is: float, table: LabelledTable, rows: Subset, confidence: float) -> Cut | None:
    """What to do with a test that these rows reach, if its subtree is estimated to make `as_it_is` errors."""
    as_leaf, as_raised = float(estimated_errors(node.counts, confidence)), math.inf
    largest = first_best(np.array([child.weight for child in node.children]))
    if 0 < node.children[largest].height <= TALLEST_RAISED:
        visits = _visits(node.children[largest], table, rows).values()
        as_raised = total_errors([table.counts(visit.stopped) for visit in visits if len(visit.stopped)], confidence)
    if as_leaf <= min(as_it_is, as_raised) + ALLOWANCE:
        return Cut(node.path, as_it_is, as_leaf)
    if as_raised <= as_it_is + ALLOWANCE:
        return Cut(node.path, as_it_is, as_raised, raised=largest)
    return None


def total_errors(leaves: list[Floats], confidence: float) -> float:
    """The estimated errors of leaves that have these class counts."""
    return float(estimated_errors(np.array(leaves).T, confidence).sum())


def collapse(tree: Node) -> list[Cut]:
    """Even before it prunes, C4.5 drops any subtree that gets no more training rows right than a leaf would."""
    return bottom_up(tree, lambda node: float(mistakes(node.counts)), allowance=COLLAPSE_ALLOWANCE)


def _visits(subtree: Node, table: LabelledTable, rows: Subset) -> dict[Node, Visit]:
    """The way of training rows. Those that lack a value are shared out by where these rows go, and no others."""
    visits = descend(subtree, table.X, rows, lambda _, branches: branch_sizes(table, branches))
    return {visit.node: visit for visit in visits}
