"""`decision_tree.prune` on a flat tree, a level at a time."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.fast.error_based import pruned_by_errors
from iaa_core.trees.fast.flat_tree import CODES, FlatTree
from iaa_core.trees.fast.routing import Flow, descend, passing
from iaa_core.trees.impurity import IMPURITIES, mistakes
from iaa_core.trees.pruning.cuts import ROUNDING
from iaa_core.trees.pruning.description_length import bits_of_leaf
from iaa_core.trees.pruning.error_based import COLLAPSE_ALLOWANCE
from iaa_core.trees.pruning.reduced_error import ALLOWANCE
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable


def prune_flat(tree: FlatTree, table: LabelledTable, held_out: LabelledTable | None, rules: Rules) -> FlatTree:
    if rules.c45:
        tree = _cheapest(tree, mistakes(tree.counts), allowance=COLLAPSE_ALLOWANCE)
    if held_out is not None:
        tree = _cheapest(tree, *_held_out_errors(tree, held_out), ALLOWANCE)
    elif rules.pruning == "error-based":
        tree = pruned_by_errors(tree, table, rules.confidence)
    elif rules.pruning == "mdl":
        tree = _cheapest(tree, bits_of_leaf(tree.counts), _bits_of_tests(tree, table.X.shape[1]))
    if rules.ccp_alpha > 0:
        risk = tree.weight / tree.weight[0] * IMPURITIES[rules.criterion](tree.counts)
        tree = _cheapest(tree, risk + rules.ccp_alpha)
    return tree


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
    resting = descend(tree, held_out.X, Flow.at_root(len(held_out.X)), tree.weight)
    right = tree.majority, np.arange(len(tree))
    through, stopping = passing(tree, held_out, resting), resting.counts(held_out, len(tree))
    return through.sum(axis=0) - through[right], stopping.sum(axis=0) - stopping[right]


def _bits_of_tests(tree: FlatTree, n_attributes: int) -> Floats:
    categories = np.bincount(tree.parent[tree.members // CODES], minlength=len(tree))
    thresholds = (tree.branches - 1) * np.log2(np.maximum(tree.weight - 1, 1))
    detail = np.where(categories == 0, thresholds, np.where(categories > tree.branches, categories, 0))
    return 1 + math.log2(n_attributes) + detail
