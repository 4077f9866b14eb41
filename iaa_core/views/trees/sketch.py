"""A small binary tree as one would draw it on paper: a circle for each test, and a box for each leaf."""

from __future__ import annotations

from collections.abc import Mapping

from iaa_core.trees.node import Node, NodePath
from iaa_core.views.markup import Html, join
from iaa_core.views.standalone import standalone_svg

_WIDTH, _LEVEL, _RADIUS = 340, 58, 17
_INK = Html('stroke="currentColor" stroke-width="1.5" fill-opacity="0.06"')
_BRANCH = Html('<path d="M{:.0f} {}L{:.0f} {}" {}/>')
_CIRCLE = Html('<circle cx="{:.0f}" cy="{}" r="{}" {}/>')
_BOX = Html('<rect x="{:.0f}" y="{}" width="70" height="{}" rx="4" {}/>')
_TEXT = Html('<text x="{:.0f}" y="{}">{}</text>')


def sketch(tree: Node, texts: Mapping[NodePath, str], about: str) -> Html:
    """`texts` gives what is written in each node. There is room for two levels of tests."""
    parts = []
    for node in tree.nodes():
        x, y = _centre(node.path)
        for below_x, below_y in (_centre(child.path) for child in node.children):
            parts.append(_BRANCH.format(x, y + _RADIUS, below_x, below_y - _RADIUS, _INK))
        if node.split:
            parts.append(_CIRCLE.format(x, y, _RADIUS, _INK))
        else:
            parts.append(_BOX.format(x - 35, y - _RADIUS, 2 * _RADIUS, _INK))
        parts.append(_TEXT.format(x, y + 5, texts[node.path]))
    return standalone_svg(join(*parts), _WIDTH, _LEVEL * tree.height + 2 * _RADIUS + 12, about)


def _centre(path: NodePath) -> tuple[float, int]:
    across = 0.5 + sum((branch - 0.5) / 2**depth for depth, branch in enumerate(path, 1))
    return _WIDTH * across, _RADIUS + 4 + _LEVEL * len(path)
