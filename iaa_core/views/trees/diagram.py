"""A tree as a diagram that fits a panel: the weightiest tests are open, and the rest fold away until clicked.

Graphviz runs here, from pygraphviz's wheels. `st.graphviz_chart` is far slower, and cannot be zoomed or clicked.
"""

from __future__ import annotations

import heapq
import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.formatting import number, rounded
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.keys import key_of
from iaa_core.trees.node import Node, NodePath
from iaa_core.trees.wording import Wording, count_text, impurity_name
from iaa_core.views import palette
from iaa_core.views.markup import Html, shortened, toggles
from iaa_core.views.trees.svg_boxes import NodeBox, draw, draw_file

_MOST_BRANCHES = 12  # of one test; the others share a box
_WIDEST_PATH = 16  # branches of all the tests on a lit path; with more, each test shows only a few
_BESIDE_A_PATH = 2  # boxes
_CROWDED = 5  # branches
_MOST_NODES = 400
LONGEST_NAME = 20
_LONGEST_OUTCOME = 16  # on one line
_TALLEST = 5  # levels of tests that open by themselves
_WHOLE = "whole"  # the word of "folded" that shows a deep path from the root
_TAPPABLE = {"tabindex": "-1"}  # a tapped leaf takes the focus, so its region stays lit when the finger lifts


@dataclass(frozen=True, eq=False)
class Diagram:
    """`labels` gives each class its place in the palette. `folded` is the value of the `Picked` control "folded".

    The `lit` nodes, and the edges between them, are drawn bold and opened up to, each with its remark.
    `blank` nodes are yet to be decided. Up to `tips` boxes end the diagram before the user unfolds any more.
    With "" for a `criterion`, the nodes show no impurity. With `unfolded`, every test is open, as far as there is room.
    With `picks_leaves`, a click on a leaf adds it to `picked`, or takes it out.
    """

    wording: Wording
    criterion: str
    labels: Sequence[int] = ()
    folded: str = ""
    lit: Mapping[NodePath, str] = field(default_factory=dict)
    blank: Collection[NodePath] = ()
    tips: int = 8
    unfolded: bool = False
    picks_leaves: bool = False

    @cached_property
    def top(self) -> Node:
        """The first node on show."""
        return self.wording.tree if _WHOLE in self._words else self._near

    @cached_property
    def _near(self) -> Node:
        """The root or, where one deep node or the path to it is lit, an ancestor near enough to keep it readable."""
        way = self.wording.tree.along(max(self.lit, key=len, default=()))
        single = len(self.lit) == 1 or set(self.lit) == {node.path for node in way}
        return way[1 - _TALLEST] if single and len(way) > _TALLEST else way[0]

    @cached_property
    def ids(self) -> dict[Node, str]:
        """A name for each node on show, which stays the same while the tree grows or shrinks elsewhere."""
        shown = [self.top, *(child for node in self.opened for child in self._children(node))]
        return {node: _id(node.path) for node in shown}

    @cached_property
    def opened(self) -> list[Node]:
        """The tests whose branches are on show, parents first. "u" before a node's id unfolds it, and "f" folds it."""
        automatic, nodes, opened = self._automatic(), [self.top], []
        for node in nodes:
            if node.split and len(nodes) < _MOST_NODES:
                name = _id(node.path)
                if (self.unfolded or node in automatic or f"u{name}" in self._words) and f"f{name}" not in self._words:
                    opened.append(node)
                    nodes += self._children(node)
        return opened

    @cached_property
    def picked(self) -> list[Node]:
        """The leaves on show that have "p" before their id."""
        ids = self.ids.items() if self.picks_leaves else ()
        return [node for node, name in ids if not node.split and f"p{name}" in self._words]

    def svg(self) -> Html:
        """For a live panel. Each node and the edge into it have the node's id as their `data-spot`."""
        leaves = self.wording.tree.n_leaves
        return draw(self._boxes(), f"Decision tree with {leaves} {'leaf' if leaves == 1 else 'leaves'}")

    def picture(self, description: str) -> Html:
        """For a page at rest, where there is nothing to click."""
        return draw([box._replace(spot="", hooks={}) for box in self._boxes()], description)

    def file(self, title: str) -> str:
        """An SVG document of the tree unfolded, under its title and a key to the classes' markers."""
        whole = replace(self, folded="", unfolded=True)
        key = [f"{palette.glyph(self._label(k))} {shortened(name, 30)}" for k, name in enumerate(self.wording.classes)]
        caption = [title, *(", ".join(key[i : i + 5]) for i in range(0, len(key), 5))]
        if any(node.split and node not in whole.opened for node in whole.ids):
            caption.append("Only the top of the tree is drawn. A pile of boxes says how many leaves are under it.")
        return draw_file([box._replace(spot="", hooks={}) for box in whole._boxes()], caption)

    def _boxes(self) -> list[NodeBox]:
        boxes = []
        if self._near.depth:
            above = f"{self._near.depth:,} tests"
            hooks = toggles("folded", _WHOLE) | {"aria-expanded": str(not self.top.depth).lower()}
            text = f"+ {above} above" if self.top.depth else f"Hide the first {above}"
            boxes.append(NodeBox([text], dashed=True, hooks=hooks))
        position = {self.top: len(boxes)}
        boxes.append(self._box(self.top, 0 if boxes else None, ""))
        for node in self.opened:
            outcomes, children = self.wording.outcomes(node, brief=True), self._children(node)
            for child in children:
                position[child] = len(boxes)
                boxes.append(self._box(child, position[node], outcomes[child.path[-1]]))
            if more := len(node.children) - len(children):
                boxes.append(NodeBox([f"{more:,} more", "branches"], position[node], dashed=True))
        return boxes

    def _box(self, node: Node, parent: int | None, outcome: str) -> NodeBox:
        name, (colour, shade) = self.ids[node], self._tint(node)
        shape, hooks, blank = "rounded", _TAPPABLE, node.path in self.blank
        if node.split:
            is_open = node in self.opened
            undo, do = (f"u{name}", f"f{name}") if is_open else (f"f{name}", f"u{name}")
            hooks = toggles("folded", undo if undo in self._words else do) | {"aria-expanded": str(is_open).lower()}
            shape = "box" if is_open else "pile"
        elif self.picks_leaves:
            hooks = toggles("folded", f"p{name}") | {"aria-pressed": str(node in self.picked).lower()}
        if blank:
            colour, shade, shape = palette.NEUTRAL, 0.0, "box"
        lit = node.path in self.lit or node in self.picked
        return NodeBox(self._lines(node), parent, _wrapped(outcome), colour, shade, shape, blank, lit, name, hooks)

    def _tint(self, node: Node) -> tuple[str, float]:
        """The colour of the node's class, which is stronger the more that class leads."""
        counts = sorted([0.0, *node.counts.tolist()])
        lead = (counts[-1] - counts[-2]) / (sum(counts) or 1.0)
        return palette.colour(self._label(node.majority)), 0.05 + 0.27 * lead

    def _automatic(self) -> set[Node]:
        """The tests above lit nodes, then those with the most rows, for as long as there is room."""
        tree = self.wording.tree
        opened = {node for path in self.lit for node in tree.along(path)[self.top.depth :] if node.split}
        opened |= {tree.at(path) for path in self.lit if tree.at(path).split}
        tips = 1 + sum(len(self._children(node)) - 1 for node in opened)
        queue = [(0.0, 0, self.top.path, self.top)]
        while queue:
            _, depth, _, node = heapq.heappop(queue)
            more = len(self._children(node)) - 1
            if node not in opened:
                if depth and (tips + more > self.tips or depth >= _TALLEST):
                    continue
                opened.add(node)
                tips += more
            if tips >= self.tips:
                break
            for child in self._children(node):
                if child.split:
                    held = child.weight * float(self._impurity(child.counts))
                    heapq.heappush(queue, (-held, depth + 1, child.path, child))
        return opened

    def _children(self, node: Node) -> list[Node]:
        most = _MOST_BRANCHES
        if self._path_is_wide:
            most = min(most, sum(child.path in self.lit for child in node.children) + _BESIDE_A_PATH)
        if len(node.children) <= most:
            return node.children
        lit_first = sorted(node.children, key=lambda child: child.path not in self.lit)
        return sorted(lit_first[: most - 1], key=lambda child: child.path)

    def _lines(self, node: Node) -> list[str]:
        if node.split:
            title = self.wording.tested(node).name
        else:
            title = "?" if node.path in self.blank else self.wording.answer(node)
        impurity, counts = self._impurities[node], self._counts(node.counts.tolist())
        lines = [
            shortened(title, LONGEST_NAME),
            f"{impurity_name(self.criterion)} {number(rounded(impurity, 3))}",
            *counts,
        ]
        if not self.criterion or (impurity == 0 and self._is_crowded):  # a single count says as much, in a narrower box
            del lines[1]
        if node.split and node not in self.opened:
            lines.append(f"+ {node.n_leaves:,} leaves")
        return [*lines, self.lit[node.path]] if self.lit.get(node.path) else lines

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

    def _impurity(self, counts: Floats) -> Floats:
        return IMPURITIES[self.criterion or "gini"](counts)

    @cached_property
    def _impurities(self) -> dict[Node, float]:
        """Of the nodes on show."""
        counts = np.array([node.counts for node in self.ids]).T
        return dict(zip(self.ids, self._impurity(counts).tolist(), strict=True))

    @cached_property
    def _words(self) -> set[str]:
        return set(self.folded.split())

    @cached_property
    def _path_is_wide(self) -> bool:
        branches = (len(self.wording.tree.at(path).children) for path in self.lit)
        return sum(min(count, _MOST_BRANCHES) for count in branches) > _WIDEST_PATH

    @cached_property
    def _is_crowded(self) -> bool:
        return self.wording.tree.most_branches > _CROWDED


@lru_cache(4_000)
def _id(path: NodePath) -> str:
    """The name of a node in the "folded" setting: the first half of its key."""
    return f"{key_of(path) >> 32:x}"


def _wrapped(outcome: str) -> list[str]:
    """An outcome in short lines, since its width is what spreads a diagram. Its sign sets it apart from a class."""
    text = shortened(outcome.removeprefix("in "), 38)
    if len(text) <= _LONGEST_OUTCOME:
        return [text] if text else []
    sign, rest = (text[:2], text[2:]) if text[0] in "=≤>" else ("", text)
    return textwrap.wrap(rest, _LONGEST_OUTCOME, initial_indent=sign, break_long_words=False)
