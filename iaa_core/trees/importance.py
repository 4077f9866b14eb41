"""How much a tree relies on each attribute."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.impurity import Impurity
from iaa_core.trees.node import Node


def impurities(tree: Node, impurity: Impurity) -> dict[Node, float]:
    """The impurity of every node, level by level."""
    nodes = tree.nodes()
    return dict(zip(nodes, impurity(np.array([node.counts for node in nodes]).T.copy()).tolist(), strict=True))


def importances(tree: Node, impurity: Impurity, n_attributes: int) -> Floats:
    """Each attribute's share of all the impurity that the tests remove.

    A test of n rows removes n · I(node) − Σ nᵥ · I(child v).
    """
    held = {node: node.weight * value for node, value in impurities(tree, impurity).items()}
    removed = np.zeros(n_attributes)
    for node in held:
        if node.split:
            removed[node.split.attribute] += max(held[node] - sum(held[child] for child in node.children), 0.0)
    return removed / (removed.sum() or 1.0)
