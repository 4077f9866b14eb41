"""CART's cost-complexity pruning (Breiman and others, 1984): each leaf has a price, α.

A node's risk R(t) is its impurity times its share of the rows. A tree's risk R(T) is the sum over its leaves.
"""

from __future__ import annotations

from iaa_core.trees.importance import impurities
from iaa_core.trees.impurity import Impurity
from iaa_core.trees.node import Node
from iaa_core.trees.pruning.cuts import Cut, bottom_up


def risks(tree: Node, impurity: Impurity) -> dict[Node, float]:
    """R(t) for every node."""
    total = tree.weight
    return {node: node.weight / total * value for node, value in impurities(tree, impurity).items()}


def cost_complexity(tree: Node, impurity: Impurity, alpha: float) -> list[Cut]:
    """The cost is R(T) + α · leaves."""
    risk = risks(tree, impurity)
    return bottom_up(tree, lambda node: risk[node] + alpha)


def weakest_links(tree: Node, impurity: Impurity) -> list[Cut]:
    """Every cut that is made as α grows, down to the root. `before` and `after` are risks.

    The next to go is the node with the smallest α = (R(t) − R(its subtree)) / (its leaves − 1).
    """
    risk = risks(tree, impurity)
    subtree_risk, leaves = dict(risk), dict.fromkeys(risk, 1)
    tests = [node for node in tree.nodes() if node.split]
    for node in reversed(tests):
        subtree_risk[node] = sum(subtree_risk[child] for child in node.children)
        leaves[node] = sum(leaves[child] for child in node.children)

    def alpha(node: Node) -> float:
        return (risk[node] - subtree_risk[node]) / (leaves[node] - 1)

    cuts, price = [], 0.0
    while tests:
        weakest = min(tests, key=alpha)
        price = max(price, alpha(weakest))  # so that rounding cannot make it fall
        cuts.append(Cut(weakest.path, subtree_risk[weakest], risk[weakest], price=price))
        for above in tree.along(weakest.path)[:-1]:
            subtree_risk[above] += risk[weakest] - subtree_risk[weakest]
            leaves[above] -= leaves[weakest] - 1
        gone = set(weakest.nodes())
        tests = [node for node in tests if node not in gone]
    return cuts
