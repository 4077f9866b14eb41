"""Pruning by minimum description length (MDL): the best tree gives the shortest message.

The message describes the tree, and then the training rows that it gets wrong. Each node takes 1 bit to say whether it
is a leaf or a test.
"""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.impurity import mistakes
from iaa_core.trees.node import Node
from iaa_core.trees.pruning.cuts import Cut, bottom_up

_log2_factorial = np.vectorize(lambda x: math.lgamma(x + 1) / math.log(2), otypes=[float])


def minimum_description_length(tree: Node, n_attributes: int) -> list[Cut]:
    """The cost is the length of the message, in bits."""
    nodes = tree.nodes()
    as_leaf = dict(zip(nodes, bits_of_leaf(np.array([node.counts for node in nodes]).T).tolist(), strict=True))
    return bottom_up(tree, lambda node: as_leaf[node], lambda node: bits_of_test(node, n_attributes))


def bits_of_leaf(counts: Floats) -> Floats:
    """With k classes, a leaf of n rows that gets e of them wrong takes these bits.

    log₂ k for its class, log₂ (n + 1) for e, log₂ C(n, e) for which rows, and e · log₂ (k − 1) for their classes.
    """
    n, e, k = counts.sum(axis=0), mistakes(counts), len(counts)
    which_rows = _log2_factorial(n) - _log2_factorial(e) - _log2_factorial(n - e)
    bits: Floats = 1 + math.log2(k) + np.log2(n + 1) + which_rows + e * math.log2(max(k - 1, 1))
    return bits


def bits_of_test(node: Node, n_attributes: int) -> float:
    """A test of n rows takes log₂ d to name one of the d attributes, and log₂ (n − 1) for each threshold.

    If it sorts categories into two subsets, it takes 1 bit for each category.
    """
    assert node.split is not None
    thresholds, groups = node.split.thresholds, node.split.groups
    bits = 1 + math.log2(n_attributes) + len(thresholds) * math.log2(max(node.weight - 1, 1))
    n_categories = sum(map(len, groups))
    return bits + n_categories if n_categories > len(groups) else bits
