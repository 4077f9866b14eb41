"""A whole tree in Graphviz's DOT language."""

from __future__ import annotations

import graphviz

from iaa_core.dot import FONT, label
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.wording import Wording, count_text


def impurity_name(criterion: str) -> str:
    return "entropy" if criterion == "gain-ratio" else criterion


def to_dot(wording: Wording, criterion: str, most: int | None = None) -> str:
    """Each node gives its attribute or its class, its impurity and its class counts; each edge its outcome.

    Given `most`, only that many nodes are drawn, from the top down, and a caption says so.
    """
    tree, majority = wording.tree, wording.tree.majority
    impurity = IMPURITIES[criterion](tree.totals)
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out"},
        node_attr={"shape": "box", "fontname": FONT},
        edge_attr={"fontname": FONT},
    )
    drawn = min(len(tree), most or len(tree))
    if drawn < len(tree):
        graph.attr(label=f"The top {drawn:,} of {len(tree):,} nodes", labelloc="t", fontname=FONT)
    for node, is_leaf in enumerate(tree.is_leaf[:drawn]):
        title = wording.classes[majority[node]] if is_leaf else wording.tested(node).name
        counts = zip(wording.classes, tree.totals[:, node], strict=True)
        listed = ", ".join(f"{name}: {count_text(count)}" for name, count in counts if count > 0) or "no rows"
        text = label(title, f"{impurity_name(criterion)} {impurity[node]:.3f}", listed)
        graph.node(str(node), text, style="rounded" if is_leaf else None)
        if not is_leaf:
            for child, outcome in zip(tree.children(node), wording.outcomes(node), strict=True):
                if child < drawn:
                    graph.edge(str(node), str(child), label(f" {outcome}"))
    return str(graph.source)
