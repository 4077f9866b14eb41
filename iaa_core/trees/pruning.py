"""Pruning: wherever a leaf would cost no more than the subtree under a node, the node becomes that leaf.

The methods differ only in what a cost is. Each returns its cuts in the order made; `apply` carries them out.
C4.5's own method can also move subtrees: see `error_based`.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.impurity import TINY, Impurity, mistakes
from iaa_core.trees.routing import Flow, descend
from iaa_core.trees.runs import tally
from iaa_core.trees.structure import CODES, LEAF, Tree
from iaa_core.trees.training import Training

_ROUNDING = 1e-13


class Cut(NamedTuple):
    """A node, by its number in the unpruned tree, with its cost before and after the cut.

    It becomes a leaf or, if `raised` names one of its children, takes over that child's subtree.
    """

    node: int
    before: float
    after: float
    raised: int | None = None
    alpha: float = 0.0  # for cost-complexity: the price of a leaf from which this cut pays; or the gain


def apply(tree: Tree, cuts: Sequence[Cut], data: Training | None = None) -> Tree:
    """The tree after these cuts. If any raises a subtree, the training `data` is needed to count the rows again."""
    if all(cut.raised is None for cut in cuts):
        return tree.cut(np.array([cut.node for cut in cuts], dtype=np.intp))
    assert data is not None
    tree = rewired(tree, cuts).tidied()
    return replace(tree, totals=passing(tree, data, descend(tree, data.X, Flow.at_root(len(data.X)))))


def rewired(tree: Tree, cuts: Sequence[Cut]) -> Tree:
    """The tree after these cuts, with its nodes still numbered as they were. Some can no longer be reached."""
    attribute, first, branches = tree.attribute.copy(), tree.first.copy(), tree.branches.copy()
    for node, _, _, raised, _ in cuts:
        test = (LEAF, 0, 0) if raised is None else (attribute[raised], first[raised], branches[raised])
        attribute[node], first[node], branches[node] = test
    return replace(tree, attribute=attribute, first=first, branches=branches)


def passing(tree: Tree, data: Training, resting: Flow) -> Floats:
    """The totals of the rows that pass through each node on their way to where they rest."""
    totals, parent = data.totals(resting.row, resting.weight, resting.node, len(tree)).T.copy(), tree.parent
    for level in tree.levels[:0:-1]:
        np.add.at(totals, parent[level], totals[level].copy())
    return totals.T.copy()


def bottom_up(tree: Tree, as_leaf: Floats, as_test: Floats | float = 0.0, margin: float = _ROUNDING) -> list[Cut]:
    """The cuts that leave the cheapest tree, deepest first. A subtree costs `as_test` plus its children's costs."""
    subtree, parent, is_leaf = np.zeros(len(tree)) + as_test, tree.parent, tree.is_leaf
    cuts: list[Cut] = []
    for level in tree.levels[::-1]:
        cheaper = ~is_leaf[level] & (as_leaf[level] <= subtree[level] + margin)
        nodes = level.start + cheaper.nonzero()[0]
        cuts += map(Cut, nodes.tolist(), subtree[nodes].tolist(), as_leaf[nodes].tolist())
        if level.start:
            np.add.at(subtree, parent[level], np.where(cheaper | is_leaf[level], as_leaf[level], subtree[level]))
    return cuts


def collapse(tree: Tree) -> list[Cut]:
    """C4.5 never keeps a subtree that gets no more training rows right than a leaf would."""
    return bottom_up(tree, mistakes(tree.totals), margin=1e-3)


def reduced_error(tree: Tree, held_out: Training) -> list[Cut]:
    """The cost is the number of held-out rows classed wrongly."""
    resting = descend(tree, held_out.X, Flow.at_root(len(held_out.X)), tree.weight)
    right = tree.majority, np.arange(len(tree))
    through = passing(tree, held_out, resting)
    stopping = held_out.totals(resting.row, resting.weight, resting.node, len(tree))
    return bottom_up(tree, through.sum(axis=0) - through[right], stopping.sum(axis=0) - stopping[right], 1e-9)


def minimum_description_length(tree: Tree, n_attributes: int) -> list[Cut]:
    """The cost is the length in bits of a message that gives the tree, and then the rows that it gets wrong.

    A node takes 1 bit to say whether it is a leaf. A leaf with n rows, e of them wrong, takes log₂ k for its class,
    log₂ (n + 1) for e, log₂ C(n, e) for which rows, and e log₂ (k − 1) for their classes. A test takes log₂ d for its
    attribute, and log₂ (n − 1) for each threshold or 1 bit for each category that it sorts into two subsets.
    """
    n, e, k = tree.weight, mistakes(tree.totals), len(tree.totals)
    log_factorial = np.vectorize(lambda x: math.lgamma(x + 1) / math.log(2), otypes=[float])
    which = log_factorial(n) - log_factorial(e) - log_factorial(n - e)
    as_leaf = 1 + math.log2(k) + np.log2(n + 1) + which + e * math.log2(max(k - 1, 1))
    categories = np.bincount(tree.parent[tree.members // CODES], minlength=len(tree))
    thresholds = (tree.branches - 1) * np.log2(np.maximum(n - 1, 1))
    detail = np.where(categories == 0, thresholds, np.where(categories > tree.branches, categories, 0))
    return bottom_up(tree, as_leaf, 1 + math.log2(n_attributes) + detail)


def risk(tree: Tree, impurity: Impurity) -> Floats:
    """R(t): each node's impurity, times its share of the rows."""
    share: Floats = tree.weight / tree.weight[0]
    return share * impurity(tree.totals)


def cost_complexity(tree: Tree, impurity: Impurity, alpha: float) -> list[Cut]:
    """The cost is R(T) + α · leaves, where R(T) sums the risks of the leaves."""
    return bottom_up(tree, risk(tree, impurity) + alpha)


def weakest_links(tree: Tree, impurity: Impurity) -> list[Cut]:
    """Every cut that cost-complexity makes as α grows, down to the root. `before` and `after` are risks.

    The next to go is the node with the smallest α = (R(t) − R(its subtree)) / (its leaves − 1).
    """
    own, parent, alive = risk(tree, impurity), tree.parent, ~tree.is_leaf
    below, leaves = tree.over_leaves(own), tree.over_leaves(np.ones(len(tree)))
    cuts: list[Cut] = []
    while alive[0]:
        alphas = np.where(alive, (own - below) / np.maximum(leaves - 1, 1), np.inf)
        node = int(alphas.argmin())
        alpha = max(float(alphas[node]), cuts[-1].alpha if cuts else 0.0)
        cuts.append(Cut(node, float(below[node]), float(own[node]), alpha=alpha))
        under = [node]
        for inner in under:
            alive[inner] = False
            under += [child for child in tree.children(inner) if alive[child]]
        more_risk, fewer_leaves = own[node] - below[node], leaves[node] - 1
        while node:
            node = parent[node]
            below[node] += more_risk
            leaves[node] -= fewer_leaves
    return cuts


def least_gains(tree: Tree, impurity: Impurity) -> list[Cut]:
    """Every test that pre-pruning forgoes as the minimum gain grows, each with all that lies below it.

    `before` is the weighted mean impurity of the node's branches, `after` is its own, and `alpha` is the gain.
    """
    own, parent, weight = impurity(tree.totals), tree.parent, tree.weight
    branches = tally(parent[1:], (weight * own)[1:], len(tree)) / np.maximum(weight, TINY)
    gains = np.maximum(own - branches, 0.0).round(12)
    weakest_above = np.full(len(tree), np.inf)
    for level in tree.levels[1:]:
        weakest_above[level] = np.minimum(weakest_above[parent[level]], gains[parent[level]])
    nodes = (~tree.is_leaf & (gains < weakest_above)).nonzero()[0]
    return [
        Cut(node, float(branches[node]), float(own[node]), alpha=float(gains[node]))
        for node in nodes[gains[nodes].argsort(kind="stable")].tolist()
    ]


def importances(tree: Tree, impurity: Impurity, n_attributes: int) -> Floats:
    """Each attribute's share of all the impurity that the tests remove."""
    removed = tree.weight * impurity(tree.totals)
    tests: Ints = (~tree.is_leaf).nonzero()[0]
    removed = removed - tally(tree.parent[tree.roots :], removed[tree.roots :], len(tree))
    sums = tally(tree.attribute[tests], np.maximum(removed[tests], 0.0), n_attributes)
    return sums / (sums.sum() or 1.0)
