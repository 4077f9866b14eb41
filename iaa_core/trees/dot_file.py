"""A whole tree in Graphviz's DOT language."""

from __future__ import annotations

import graphviz

from iaa_core.dot import FONT, label
from iaa_core.formatting import number
from iaa_core.trees.wording import Wording, impurity_name


def to_dot(wording: Wording, criterion: str, most: int | None = None) -> str:
    """Each node gives its attribute or its answer, its impurity and its training rows; each edge its outcome.

    Given `most`, only that many nodes are drawn, from the top down, and a caption says so.
    """
    nodes = wording.tree.nodes()
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out"},
        node_attr={"shape": "box", "fontname": FONT},
        edge_attr={"fontname": FONT},
    )
    drawn = {node: str(i) for i, node in enumerate(nodes[: most or None])}
    if len(drawn) < len(nodes):
        graph.attr(label=f"The top {len(drawn):,} of {len(nodes):,} nodes", labelloc="t", fontname=FONT)
    for node, name in drawn.items():
        title = wording.tested(node).name if node.split else wording.answer(node)
        impurity = number(wording.impurity(node, criterion), 3, fixed=criterion != "variance")
        text = label(title, f"{impurity_name(criterion)} {impurity}", wording.contents(node))
        graph.node(name, text, style=None if node.split else "rounded")
        for child, outcome in zip(node.children, wording.outcomes(node), strict=True):
            if child in drawn:
                graph.edge(name, drawn[child], label(f" {outcome}"))
    return str(graph.source)
