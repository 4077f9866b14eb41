"""C4.5's error-based pruning (Quinlan, 1993), which needs no held-out rows.

A leaf is charged a pessimistic estimate of its errors. From the bottom up, each node becomes whichever is estimated to
err least: a leaf, its subtree as it stands, or its largest branch raised into its place and given all its rows.
"""

from __future__ import annotations

from statistics import NormalDist

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.impurity import mistakes
from iaa_core.trees.pruning import Cut, rewired
from iaa_core.trees.routing import Flow, descend
from iaa_core.trees.runs import Runs, spans, tally
from iaa_core.trees.structure import Tree
from iaa_core.trees.training import Training

MARGIN = 0.1
"""The simpler choice wins unless it is estimated to make this many more errors."""

TALLEST_RAISED = 12
"""A branch of more levels than this is not tried in its parent's place: the trials would take quadratic time."""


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


def error_based(tree: Tree, data: Training, confidence: float) -> list[Cut]:
    """The cuts, in the order made. Each pass decides every node whose children have been decided."""
    size = len(tree)
    cuts: list[Cut] = []
    parent, undecided = tree.parent.copy(), ~tree.is_leaf
    cost, height = np.zeros(size), np.zeros(size, dtype=np.intp)  # of the subtree under each decided node
    # A row waits at the highest decided node on its path, or at an undecided one that has no branch for it.
    flow = descend(tree, data.X, Flow.at_root(len(data.X)))
    while undecided.any():
        ready = undecided.copy()
        ready[parent[1:][undecided[1:]]] = False
        nodes = ready.nonzero()[0]
        children = spans(tree.first[nodes], tree.branches[nodes])
        siblings = Runs.equal(parent[children])
        involved = ready[flow.node] | ready[parent[flow.node]]
        here, elsewhere = flow.where(involved), flow.where(~involved)
        waiting = data.totals(here.row, here.weight, here.node, size)
        below = waiting[:, children]
        here = _merged(here.moved(np.where(ready[here.node], here.node, parent[here.node])), data)

        as_leaf = estimated_errors(siblings.sum(below) + waiting[:, nodes], confidence)
        of_children = np.where(tree.branches[children] == 0, estimated_errors(below, confidence), cost[children])
        as_is = siblings.sum(of_children) + estimated_errors(waiting[:, nodes], confidence)
        largest = children[siblings.first_best(below.sum(axis=0))]
        worth_trying = (tree.branches[largest] > 0) & (height[largest] <= TALLEST_RAISED)
        as_raised = _raised_errors(tree, data, here, nodes, largest, worth_trying, confidence)
        to_leaf = as_leaf <= np.minimum(as_is, as_raised) + MARGIN
        to_raise = ~to_leaf & (as_raised <= as_is + MARGIN)

        made = [Cut(int(nodes[i]), float(as_is[i]), float(as_leaf[i])) for i in to_leaf.nonzero()[0]]
        made += [
            Cut(int(nodes[i]), float(as_is[i]), float(as_raised[i]), int(largest[i])) for i in to_raise.nonzero()[0]
        ]
        tree, cuts = rewired(tree, made) if made else tree, cuts + made
        cost[nodes], undecided[nodes] = as_is, False
        height[nodes] = np.where(to_leaf, 0, np.maximum.reduceat(height[children], siblings.starts) + 1)
        if to_raise.any():  # a raised subtree has new rows, so all of it is decided again
            again = np.isin(here.node, nodes[to_raise])
            here = Flow.joined([here.where(~again), descend(tree, data.X, here.where(again))])
            _reopen(tree, nodes[to_raise], parent, undecided)
        flow = Flow.joined([elsewhere, here])
    return cuts


def _raised_errors(
    tree: Tree, data: Training, flow: Flow, nodes: Ints, largest: Ints, tried: Bools, confidence: float
) -> Floats:
    """The estimated errors if each node's rows all went down its largest branch: ∞ where that is not `tried`."""
    flow = flow.where(tried[nodes.searchsorted(flow.node)])
    which = nodes.searchsorted(flow.node)
    # Number the rows afresh, so that each still knows its node when it has come to rest.
    trial = Flow(np.arange(len(which)), largest[which], flow.weight)
    piece, leaf, weight = descend(tree, data.X, trial, source=flow.row)
    _, example, index = np.unique(leaf, return_index=True, return_inverse=True)
    errors = estimated_errors(data.totals(flow.row[piece], weight, index, len(example)), confidence)
    return np.where(tried, tally(which[piece[example]], errors, len(nodes)), np.inf)


def _merged(flow: Flow, data: Training) -> Flow:
    """Put together the pieces of a row that have met again at one node."""
    if data.complete:
        return flow
    places, index = np.unique(flow.node * len(data.X) + flow.row, return_inverse=True)
    node, row = np.divmod(places, len(data.X))
    return Flow(row, node, tally(index, flow.weight, len(places)))


def _reopen(tree: Tree, nodes: Ints, parent: Ints, undecided: Bools) -> None:
    """Mark the tests in these nodes' subtrees as undecided, and note who their parents now are."""
    while len(nodes):
        undecided[nodes] = tree.branches[nodes] > 0
        children = spans(tree.first[nodes], tree.branches[nodes])
        parent[children] = nodes.repeat(tree.branches[nodes])
        nodes = children
