"""A tree as a diagram that fits a panel: the weightiest tests are open, and the rest fold away until clicked."""

from __future__ import annotations

import heapq
import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.dot import impurity_name
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.wording import Wording, count_text
from iaa_core.views import palette
from iaa_core.views.markup import Html, shortened, toggles
from iaa_core.views.trees.drawing import Node, draw

_MOST_BRANCHES = 12  # of one test; the others share a box
_CROWDED = 5  # branches
_MOST_NODES = 400
_LONGEST_NAME = 20
_LONGEST_OUTCOME = 16  # on one line
_TALLEST = 5  # levels of tests that open by themselves
_WHOLE = "whole"  # the word of "folded" that shows a deep path from the root
_TAPPABLE = {"tabindex": "-1"}  # a tapped leaf takes the focus, so its region stays lit when the finger lifts


@dataclass(frozen=True, eq=False)
class Diagram:
    """`labels` gives each class its place in the palette. `folded` is the value of the `Picked` control "folded".

    The `lit` nodes, and the edges between them, are drawn bold and opened up to, each with its remark.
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
        """The first node on show."""
        return 0 if _WHOLE in self._words else self._near

    @cached_property
    def _near(self) -> int:
        """The root or, where one deep node or the path to it is lit, an ancestor near enough to keep it readable."""
        path = self.wording.tree.path(max(self.lit, default=0))
        single = len(self.lit) == 1 or set(self.lit) == set(path)
        return path[1 - _TALLEST] if single and len(path) > _TALLEST else 0

    @cached_property
    def ids(self) -> dict[int, str]:
        """A name for each node on show, which stays the same while the tree grows or shrinks elsewhere."""
        shown = [self.top, *(child for node in self.opened for child in self._children(node))]
        return {node: self._id(node) for node in shown}

    @cached_property
    def opened(self) -> list[int]:
        """The tests whose branches are on show, parents first."""
        tree, words = self.wording.tree, self._words
        automatic, nodes, opened = self._automatic(), [self.top], []
        for node in nodes:
            wanted = (node in automatic or f"u{self._id(node)}" in words) and f"f{self._id(node)}" not in words
            if tree.branches[node] and wanted and len(nodes) < _MOST_NODES:
                opened.append(node)
                nodes += self._children(node)
        return opened

    def svg(self) -> Html:
        """For a live panel. Each node and the edge into it have the node's id as their `data-spot`."""
        leaves = self.wording.tree.n_leaves
        return draw(self._nodes(), f"Decision tree with {leaves} {'leaf' if leaves == 1 else 'leaves'}")

    def picture(self, description: str) -> Html:
        """For a page at rest, where there is nothing to click."""
        return draw([node._replace(spot="", hooks={}) for node in self._nodes()], description)

    def _nodes(self) -> list[Node]:
        tree = self.wording.tree
        nodes = []
        if self._near:
            above = f"{len(tree.path(self._near)) - 1:,} tests"
            hooks = toggles("folded", _WHOLE) | {"aria-expanded": str(not self.top).lower()}
            nodes.append(
                Node([f"+ {above} above" if self.top else f"Hide the first {above}"], dashed=True, hooks=hooks)
            )
        position = {self.top: len(nodes)}
        nodes.append(self._node(self.top, 0 if nodes else None, ""))
        for node in self.opened:
            outcomes, children = self.wording.outcomes(node, brief=True), self._children(node)
            for child in children:
                position[child] = len(nodes)
                nodes.append(self._node(child, position[node], outcomes[child - tree.first[node]]))
            if more := tree.branches[node] - len(children):
                nodes.append(Node([f"{more:,} more", "branches"], position[node], dashed=True))
        return nodes

    def _node(self, node: int, parent: int | None, outcome: str) -> Node:
        tree, name = self.wording.tree, self.ids[node]
        counts = sorted([0.0, *tree.totals[:, node].tolist()])
        colour = palette.colour(self._label(self._majority[node]))
        shade = 0.05 + 0.27 * (counts[-1] - counts[-2]) / (sum(counts) or 1.0)
        shape, hooks, blank = "rounded", _TAPPABLE, node in self.blank
        if tree.branches[node]:
            is_open = node in self.opened
            undo, do = (f"u{name}", f"f{name}") if is_open else (f"f{name}", f"u{name}")
            hooks = toggles("folded", undo if undo in self._words else do) | {"aria-expanded": str(is_open).lower()}
            shape = "box" if is_open else "pile"
        if blank:
            colour, shade, shape = palette.NEUTRAL, 0.0, "box"
        lit = node in self.lit
        return Node(self._lines(node), parent, _wrapped(outcome), colour, shade, shape, blank, lit, name, hooks)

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
        if tree.branches[node]:
            title = self.wording.tested(node).name
        else:
            title = "?" if node in self.blank else self.wording.classes[self._majority[node]]
        impurity = f"{self._impurity[node]:.3f}".rstrip("0").rstrip(".")
        counts = self._counts(tree.totals[:, node].tolist())
        lines = [shortened(title, _LONGEST_NAME), f"{impurity_name(self.criterion)} {impurity}", *counts]
        if self._impurity[node] == 0 and tree.widest > _CROWDED:
            del lines[1]  # a single count says as much, in a narrower box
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

    def _label(self, k: int) -> int:
        return int(self.labels[k] if len(self.labels) else k)

    def _id(self, node: int) -> str:
        return f"{self._keys[node] >> 32:x}"

    @cached_property
    def _words(self) -> set[str]:
        return set(self.folded.split())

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


def _wrapped(outcome: str) -> list[str]:
    """An outcome in short lines, since its width is what spreads a diagram. Its sign sets it apart from a class."""
    text = shortened(outcome.removeprefix("in "), 38)
    if len(text) <= _LONGEST_OUTCOME:
        return [text] if text else []
    sign, rest = (text[:2], text[2:]) if text[0] in "=≤>" else ("", text)
    return textwrap.wrap(rest, _LONGEST_OUTCOME, initial_indent=sign, break_long_words=False)
