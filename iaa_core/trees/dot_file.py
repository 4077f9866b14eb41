"""A whole tree in Graphviz's DOT language."""

from __future__ import annotations

import graphviz

from iaa_core.dot import FONT, label
from iaa_core.formatting import number
from iaa_core.trees.importance import impurities
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.wording import Wording, count_text, impurity_name


def to_dot(wording: Wording, criterion: str, most: int | None = None) -> str:
    """Each node gives its attribute or its class, its impurity and its class counts; each edge its outcome.

    Given `most`, only that many nodes are drawn, from the top down, and a caption says so.
    """
    impurity = impurities(wording.tree, IMPURITIES[criterion])
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out"},
        node_attr={"shape": "box", "fontname": FONT},
        edge_attr={"fontname": FONT},
    )
    drawn = {node: str(i) for i, node in enumerate(wording.tree.nodes()[: most or None])}
    if len(drawn) < len(impurity):
        graph.attr(label=f"The top {len(drawn):,} of {len(impurity):,} nodes", labelloc="t", fontname=FONT)
    for node, name in drawn.items():
        title = wording.tested(node).name if node.split else wording.answer(node)
        counts = zip(wording.classes, node.counts, strict=True)
        listed = ", ".join(f"{kind}: {count_text(count)}" for kind, count in counts if count > 0) or "no rows"
        text = label(title, f"{impurity_name(criterion)} {number(impurity[node], 3, fixed=True)}", listed)
        graph.node(name, text, style=None if node.split else "rounded")
        for child, outcome in zip(node.children, wording.outcomes(node), strict=True):
            if child in drawn:
                graph.edge(name, drawn[child], label(f" {outcome}"))
    return str(graph.source)
