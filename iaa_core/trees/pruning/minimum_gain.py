"""Pre-pruning, seen as cuts of the full tree: growth with a minimum gain would have stopped at its weakest tests."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.trees.importance import impurities
from iaa_core.trees.impurity import TINY, Impurity
from iaa_core.trees.node import Node
from iaa_core.trees.pruning.cuts import Cut


def least_gains(tree: Node, impurity: Impurity) -> list[Cut]:
    """Each test that is lost as the minimum gain grows, unless it is lost earlier with a weaker test above it.

    `before` is the weighted mean impurity of the node's branches, `after` is its own, and `price` is the gain.
    """
    own = impurities(tree, impurity)
    weakest_above = {tree: math.inf}
    cuts = []
    for node in tree.nodes():
        if node.split:
            branches = sum(child.weight * own[child] for child in node.children) / max(node.weight, TINY)
            gain = float(np.round(max(own[node] - branches, 0.0), 12))
            if gain < weakest_above[node]:
                cuts.append(Cut(node.path, branches, own[node], price=gain))
            weakest_above |= dict.fromkeys(node.children, min(gain, weakest_above[node]))
    return sorted(cuts, key=lambda cut: cut.price)
