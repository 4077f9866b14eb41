"""A belief network as a Graphviz diagram, and the probability table of each of its nodes."""

from __future__ import annotations

import graphviz

from iaa_core import dot
from iaa_core.bayes import BeliefNetwork
from iaa_core.formatting import number, rounded
from iaa_core.views import layout, palette
from iaa_core.views.bayes.counts import class_chips
from iaa_core.views.markup import Html, join, table


def network_dot(model: BeliefNetwork, target: str, chosen: int | None = None) -> str:
    """The class points to every attribute. A bold arrow is a dependence that naive Bayes ignores."""
    font = {"fontname": dot.FONT, "fontsize": "14"}
    graph = graphviz.Digraph(
        graph_attr={"ranksep": "0.3", "nodesep": "0.2"},
        node_attr=font | {"shape": "box", "style": "rounded,filled", "fillcolor": "#86868622", "height": "0.36"},
        edge_attr=font | {"arrowsize": "0.7"},
    )
    graph.node("class", dot.label(target), shape="ellipse", style="filled")
    for j, parent in model.parents_.items():
        look = {"color": palette.ACCENT, "penwidth": "3"} if j == chosen else {}
        graph.node(f"x{j}", dot.label(model.schema_.names[j]), id=f"x{j}", **look)
        graph.edge("class", f"x{j}", color=palette.NEUTRAL, style="dashed")
        if parent is not None:
            bits = number(rounded(model.information_[parent, j], 2), 2)
            graph.edge(f"x{parent}", f"x{j}", f" {bits} ", penwidth="2", weight="4")
    return str(graph.source)


def network_svg(model: BeliefNetwork, target: str, key: str, chosen: int) -> Html:
    """A click on an attribute sets the control `key` to its position."""
    hooks = {
        f"x{j}": {"data-choose": key, "data-value": str(j), "role": "button", "tabindex": "0"} for j in model.parents_
    }
    return layout.inline_svg(network_dot(model, target, chosen), "The belief network", hooks)


def probability_table(model: BeliefNetwork, j: int) -> Html:
    """P(attribute | class, parent): a row for each class and value of the parent, which sums to one."""
    parent, names = model.parents_[j], model.schema_.names
    given = [[]] if parent is None else [[value] for value in _value_names(model, parent)]
    rows = [
        [name, *condition, *(number(rounded(p, 3)) for p in shares)]
        for name, block in zip(class_chips(model), model.tables_[j], strict=True)
        for condition, shares in zip(given, block, strict=True)
    ]
    header = ["Class", *([] if parent is None else [names[parent]])]
    return table([*header, *(join("P(", value, ")") for value in _value_names(model, j))], rows)


def table_title(model: BeliefNetwork, j: int) -> str:
    parent, names = model.parents_[j], model.schema_.names
    return f"P({names[j]} | class{'' if parent is None else f', {names[parent]}'})"


def _value_names(model: BeliefNetwork, j: int) -> list[object]:
    categories = model.schema_.attributes[j].categories or ()
    return [categories[code] for code in model.values_[j].codes] or ["blank"]
