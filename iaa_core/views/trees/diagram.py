"""A tree as a diagram that fits a panel: the weightiest tests are open, and the rest fold away until clicked."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import graphviz
import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.dot import FONT, label
from iaa_core.trees.dot import impurity_name
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.wording import Wording, count_text
from iaa_core.views import palette
from iaa_core.views.layout import inline_svg
from iaa_core.views.markup import Html, toggles

_MOST_BRANCHES = 12  # of one test; the others share a box
_CROWDED = 5  # branches
_MOST_NODES = 400
_LONGEST_NAME = 20
_LONGEST_BESIDE = 6  # a longer name has its threshold below it, to keep the box narrow
_TALLEST = 5  # levels of tests that open by themselves


@dataclass(frozen=True, eq=False)
class Diagram:
    """`labels` gives each class its place in the palette. `folded` is the value of the `Picked` control "folded".

    The `lit` nodes, and the edges between them, are drawn bold and are always on show, each with its remark.
    `blank` nodes are yet to be decided. Up to `tips` boxes end the diagram before the user unfolds any more.
    """

    wording: Wording
    criterion: str
    labels: Sequence[int] = ()
    folded: str = ""
    lit: Mapping[int, str] = field(default_factory=dict)
    blank: Collection[int] = ()
    tips: int = 8

    @cached_property
    def top(self) -> int:
        """The root or, where a single deep node is lit, an ancestor near enough for both to be readable."""
        path = self.wording.tree.path(next(iter(self.lit))) if len(self.lit) == 1 else [0]
        return path[1 - _TALLEST] if len(path) > _TALLEST else 0

    @cached_property
    def ids(self) -> dict[int, str]:
        """A name for each node on show, which stays the same while the tree grows or shrinks elsewhere."""
        shown = [self.top, *(child for node in self.opened for child in self._children(node))]
        return {node: self._id(node) for node in shown}

    @cached_property
    def opened(self) -> list[int]:
        """The tests whose branches are on show, parents first."""
        tree, words = self.wording.tree, set(self.folded.split())
        automatic, nodes, opened = self._automatic(), [self.top], []
        for node in nodes:
            wanted = (node in automatic or f"u{self._id(node)}" in words) and f"f{self._id(node)}" not in words
            if tree.branches[node] and wanted and len(nodes) < _MOST_NODES:
                opened.append(node)
                nodes += self._children(node)
        return opened

    def svg(self) -> Html:
        """For a live panel. Each node and the edge into it have the node's id as their `data-spot`."""
        tree, words, hooks = self.wording.tree, self.folded.split(), {}
        for node, name in self.ids.items():
            hooks[f"n{name}"], hooks[f"e{name}"] = {"data-spot": name}, {"data-spot": name}
            if tree.branches[node]:
                is_open = node in self.opened
                undo, do = (f"u{name}", f"f{name}") if is_open else (f"f{name}", f"u{name}")
                hooks[f"n{name}"] |= toggles("folded", undo if undo in words else do)
                hooks[f"n{name}"]["aria-expanded"] = str(is_open).lower()
        leaves = f"{tree.n_leaves} {'leaf' if tree.n_leaves == 1 else 'leaves'}"
        return inline_svg(self.dot(), f"Decision tree with {leaves}", hooks)

    def dot(self) -> str:
        tree = self.wording.tree
        graph = graphviz.Digraph(
            graph_attr={"ordering": "out", "nodesep": "0.08", "ranksep": "0.2"},
            node_attr={"shape": "box", "fontname": FONT, "fontsize": "12", "margin": "0.05,0.03", "width": "0.4"},
            edge_attr={"fontname": FONT, "fontsize": "12", "arrowhead": "none", "color": palette.NEUTRAL},
        )
        if all(map(self._yes_or_no, self.opened)):
            graph.graph_attr["splines"] = "line"  # quicker, and there are no labels to steer round
        if self.top:
            graph.node("above", f"{len(tree.path(self.top)) - 1:,} tests above", shape="plain")
            graph.edge("above", f"n{self.ids[self.top]}", style="dashed")
        for node, name in self.ids.items():
            graph.body.append(_statement(f"n{name}", label(*self._lines(node)), id=f"n{name}", **self._look(node)))
        for node in self.opened:
            outcomes, children = ["yes", "no"] if node == self.top else ["", ""], self._children(node)
            if not self._yes_or_no(node):
                outcomes = self.wording.outcomes(node, brief=True)
            for child in children:
                text = _short(outcomes[child - tree.first[node]].removeprefix("= ").removeprefix("in "), 32)
                look = {"penwidth": "3.5", "color": palette.ACCENT} if node in self.lit and child in self.lit else {}
                edge = f"n{self.ids[node]} -> n{self.ids[child]}"
                graph.body.append(_statement(edge, text and label(f" {text} "), id=f"e{self.ids[child]}", **look))
            if more := tree.branches[node] - len(children):
                graph.node(f"m{node}", label(f"{more:,} more", "branches"), style="dashed")
                graph.edge(f"n{self.ids[node]}", f"m{node}", style="dashed")
        return str(graph.source)

    def _automatic(self) -> set[int]:
        """The tests above lit nodes, then those with the most rows, for as long as there is room."""
        tree, parent = self.wording.tree, self.wording.tree.parent
        opened: set[int] = set()
        for node in self.lit:
            while node != self.top and (node := int(parent[node])) not in opened:
                opened.add(node)
        opened |= {node for node in self.lit if tree.branches[node]}
        tips, weight = 1 + sum(len(self._children(node)) - 1 for node in opened), tree.weight
        queue = [(0.0, self.top, 0)]
        while queue:
            _, node, depth = heapq.heappop(queue)
            more = len(self._children(node)) - 1
            if node not in opened:
                if more < 0 or (depth and (tips + more > self.tips or depth >= _TALLEST)):
                    continue
                opened.add(node)
                tips += more
            for child in self._children(node):
                heapq.heappush(queue, (-weight[child] * self._impurity[child], child, depth + 1))
        return opened

    def _children(self, node: int) -> list[int]:
        children = self.wording.tree.children(node)
        if len(children) <= _MOST_BRANCHES:
            return list(children)
        return sorted(sorted(children, key=lambda child: child not in self.lit)[: _MOST_BRANCHES - 1])

    def _lines(self, node: int) -> list[str]:
        tree = self.wording.tree
        if tree.branches[node] == 0:
            title = ["?" if node in self.blank else _short(self.wording.classes[self._majority[node]])]
        else:
            title = [_short(self.wording.tested(node).name)]
            if self._yes_or_no(node):
                title.append(self.wording.outcomes(node, brief=True)[0])
                title = [" ".join(title)] if len(title[0]) <= _LONGEST_BESIDE else title
        impurity = f"{self._impurity[node]:.3f}".rstrip("0").rstrip(".")
        lines = [*title, f"{impurity_name(self.criterion)} {impurity}", *self._counts(tree.totals[:, node].tolist())]
        if self._impurity[node] == 0 and tree.widest > _CROWDED:
            del lines[len(title)]  # a single count says as much, in a narrower box
        if tree.branches[node] and node not in self.opened:
            lines.append(f"+ {self._leaves[node]:,.0f} leaves")
        return [*lines, self.lit[node]] if self.lit.get(node) else lines

    def _counts(self, counts: list[float]) -> list[str]:
        """Up to three classes on a line. Of more than six, the five largest and the sum of the rest."""
        present = [k for k, count in enumerate(counts) if count > 0]
        listed = present if len(present) <= 6 else sorted(sorted(present, key=lambda k: -counts[k])[:5])
        parts = [f"{palette.glyph(self._label(k))}{count_text(counts[k])}" for k in listed]
        if len(listed) < len(present):
            parts.append(f"+{count_text(sum(counts) - sum(counts[k] for k in listed))}")
        return [" ".join(parts[i : i + 3]) for i in range(0, len(parts), 3)] or ["no rows"]

    def _look(self, node: int) -> dict[str, str]:
        tree, colour = self.wording.tree, palette.colour(self._label(self._majority[node]))
        counts = sorted([0.0, *tree.totals[:, node].tolist()])
        lead = (counts[-1] - counts[-2]) / (sum(counts) or 1.0)
        look = {"style": "filled", "color": colour, "fillcolor": f"{colour}{round(12 + 70 * lead):02x}"}
        if node in self.blank:
            look |= {"style": "filled,dashed", "color": palette.NEUTRAL, "fillcolor": "#00000001"}
        elif tree.branches[node] == 0:
            look["style"] = "filled,rounded"
        elif node not in self.opened:
            look["shape"] = "folder"
        return look | {"penwidth": "3", "color": palette.ACCENT} if node in self.lit else look

    def _yes_or_no(self, node: int) -> bool:
        return bool(self.wording.tested(node).is_numeric and self.wording.tree.branches[node] == 2)

    def _label(self, k: int) -> int:
        return int(self.labels[k] if len(self.labels) else k)

    def _id(self, node: int) -> str:
        return f"{self._keys[node] >> 32:x}"

    @cached_property
    def _keys(self) -> list[int]:
        return list(self.wording.tree.keys.tolist())

    @cached_property
    def _majority(self) -> Ints:
        return self.wording.tree.majority

    @cached_property
    def _impurity(self) -> Floats:
        return IMPURITIES[self.criterion](self.wording.tree.totals)

    @cached_property
    def _leaves(self) -> Floats:
        return self.wording.tree.over_leaves(np.ones(len(self.wording.tree)))


def _statement(subject: str, text: str, **look: str) -> str:
    """A node or an edge. `Digraph.node` would quote every word afresh, which takes as long as the layout."""
    attributes = [f'{name}="{value}"' for name, value in look.items()]
    if text:
        attributes.append('label="' + text.replace('"', '\\"') + '"')
    return f"{subject} [{' '.join(attributes)}]\n"


def _short(text: str, longest: int = _LONGEST_NAME) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
