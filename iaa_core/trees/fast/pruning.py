"""`decision_tree.prune` on a flat tree, a level at a time."""

from __future__ import annotations

import math
from copy import deepcopy
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.fast.flat_tree import CODES, LEAF, FlatTree
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.routing import Records, Router, passing
from iaa_core.trees.fast.segments import Segments, spans, tally
from iaa_core.trees.impurity import IMPURITIES, mistakes
from iaa_core.trees.pruning import reduced_error
from iaa_core.trees.pruning.cuts import ROUNDING
from iaa_core.trees.pruning.description_length import bits_of_leaf
from iaa_core.trees.pruning.error_based import ALLOWANCE, COLLAPSE_ALLOWANCE, TALLEST_RAISED, estimated_errors
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable


def prune_flat(tree: FlatTree, table: LabelledTable, held_out: LabelledTable | None, rules: Rules) -> FlatTree:
    if rules.c45:
        tree = _cheapest(tree, mistakes(tree.counts), allowance=COLLAPSE_ALLOWANCE)
    if held_out is not None:
        tree = _cheapest(tree, *_held_out_errors(tree, held_out), reduced_error.ALLOWANCE)
    elif rules.pruning == "error-based":
        tree = _error_based(tree, table, rules.confidence)
    elif rules.pruning == "mdl":
        tree = _cheapest(tree, bits_of_leaf(tree.counts), _bits_of_tests(tree, table.X.shape[1]))
    if rules.ccp_alpha > 0:
        tree = cost_complexity(tree, IMPURITIES[rules.criterion](tree.counts), rules.ccp_alpha)
    return tree


def cost_complexity(tree: FlatTree, impurities: Floats, alpha: float) -> FlatTree:
    return _cheapest(tree, tree.weight / tree.weight[0] * impurities + alpha)


def _cheapest(tree: FlatTree, as_leaf: Floats, as_test: Floats | float = 0.0, allowance: float = ROUNDING) -> FlatTree:
    """The tree after the cuts of `pruning.cuts.bottom_up`."""
    subtree, parent, ends = np.zeros(len(tree)) + as_test, tree.parent, tree.is_leaf
    for level in tree.levels[::-1]:
        ends[level] |= as_leaf[level] <= subtree[level] + allowance
        if level.start:
            np.add.at(subtree, parent[level], np.where(ends[level], as_leaf[level], subtree[level]))
    return tree.cut((ends & ~tree.is_leaf).nonzero()[0])


def _held_out_errors(tree: FlatTree, held_out: LabelledTable) -> tuple[Floats, Floats]:
    """Each node's errors as a leaf, and its errors on the rows that stop at its test."""
    resting = Router(tree, Records.of(held_out)).descend(Flow.at_root(len(held_out.X)), tree.weight)
    right = tree.majority, np.arange(len(tree))
    through, stopping = passing(tree, held_out, resting), resting.counts(held_out, len(tree))
    return through.sum(axis=0) - through[right], stopping.sum(axis=0) - stopping[right]


def _bits_of_tests(tree: FlatTree, n_attributes: int) -> Floats:
    categories = np.bincount(tree.parent[tree.members // CODES], minlength=len(tree))
    thresholds = (tree.branches - 1) * np.log2(np.maximum(tree.weight - 1, 1))
    detail = np.where(categories == 0, thresholds, np.where(categories > tree.branches, categories, 0))
    return 1 + math.log2(n_attributes) + detail


def _error_based(tree: FlatTree, table: LabelledTable, confidence: float) -> FlatTree:
    """As `error_based.error_based`. Each pass decides, all at once, the nodes whose children have been decided."""
    size, any_raised, records = len(tree), False, Records.of(table)
    tree = deepcopy(tree)  # it is changed in place
    parent, undecided = tree.parent.copy(), ~tree.is_leaf
    cost, height = np.zeros(size), np.zeros(size, dtype=np.intp)  # of the subtree under each decided node
    # A row waits at the highest decided node on its path, or at an undecided one that has no branch for it.
    flow = _descend(tree, table, records, Flow.at_root(len(table.X)))
    while undecided.any():
        ready = undecided.copy()
        ready[parent[1:][undecided[1:]]] = False
        nodes = ready.nonzero()[0]
        children = spans(tree.first[nodes], tree.branches[nodes])
        siblings = Segments.equal(parent[children])
        involved = ready[flow.node] | ready[parent[flow.node]]
        here, elsewhere = flow.where(involved), flow.where(~involved)
        waiting = here.counts(table, size)
        below = waiting[:, children]
        here = _merged(here.moved(np.where(ready[here.node], here.node, parent[here.node])), table)

        as_leaf = estimated_errors(siblings.sum(below) + waiting[:, nodes], confidence)
        of_children = np.where(tree.branches[children] == 0, estimated_errors(below, confidence), cost[children])
        as_is = siblings.sum(of_children) + estimated_errors(waiting[:, nodes], confidence)
        largest = children[siblings.first_best(below.sum(axis=0))]
        worth_trying = (tree.branches[largest] > 0) & (height[largest] <= TALLEST_RAISED)
        as_raised = _raised_errors(tree, table, records, here, nodes, largest, worth_trying, confidence)
        to_leaf = as_leaf <= np.minimum(as_is, as_raised) + ALLOWANCE
        to_raise = ~to_leaf & (as_raised <= as_is + ALLOWANCE)

        for column in (tree.attribute, tree.first, tree.branches, tree.thresholds, tree.leeway):
            column[..., nodes[to_raise]] = column[..., largest[to_raise]]
        tree.attribute[nodes[to_leaf]], tree.branches[nodes[to_leaf]] = LEAF, 0
        cost[nodes], undecided[nodes] = as_is, False
        height[nodes] = np.where(to_leaf, 0, np.maximum.reduceat(height[children], siblings.starts) + 1)
        if to_raise.any():  # a raised subtree has new rows, so all of it is decided again
            any_raised, again = True, np.isin(here.node, nodes[to_raise])
            here = Flow.joined([here.where(~again), _descend(tree, table, records, here.where(again))])
            _reopen(tree, nodes[to_raise], parent, undecided)
        flow = Flow.joined([elsewhere, here])
    tree = tree.tidied()
    if not any_raised:
        return tree
    return replace(tree, counts=passing(tree, table, _descend(tree, table, records, Flow.at_root(len(table.X)))))


def _raised_errors(
    tree: FlatTree,
    table: LabelledTable,
    records: Records,
    flow: Flow,
    nodes: Ints,
    largest: Ints,
    tried: Bools,
    confidence: float,
) -> Floats:
    """The estimated errors if each node's rows all went down its largest branch: ∞ where that is not `tried`."""
    flow = flow.where(tried[nodes.searchsorted(flow.node)])
    which = nodes.searchsorted(flow.node)
    # Number the rows afresh, so that each still knows its node when it has come to rest.
    sent = Flow(np.arange(len(which)), largest[which], flow.weight)
    piece, leaf, weight = _descend(tree, table, records, sent, source=flow.row)
    _, example, index = np.unique(leaf, return_index=True, return_inverse=True)
    errors = estimated_errors(Flow(flow.row[piece], index, weight).counts(table, len(example)), confidence)
    return np.where(tried, tally(which[piece[example]], errors, len(nodes)), np.inf)


def _descend(tree: FlatTree, table: LabelledTable, records: Records, flow: Flow, source: Ints | None = None) -> Flow:
    """Where these training rows come to rest."""
    return Router(tree, records).descend(flow, source=source, row_weights=table.row_weights)


def _merged(flow: Flow, table: LabelledTable) -> Flow:
    """Put together the pieces of a row that have met again at one node."""
    if table.complete:
        return flow
    places, index = np.unique(flow.node * len(table.X) + flow.row, return_inverse=True)
    node, row = np.divmod(places, len(table.X))
    return Flow(row, node, tally(index, flow.weight, len(places)))


def _reopen(tree: FlatTree, nodes: Ints, parent: Ints, undecided: Bools) -> None:
    """Mark the tests in these nodes' subtrees as undecided, and note who their parents now are."""
    while len(nodes):
        undecided[nodes] = tree.branches[nodes] > 0
        children = spans(tree.first[nodes], tree.branches[nodes])
        parent[children] = nodes.repeat(tree.branches[nodes])
        nodes = children
