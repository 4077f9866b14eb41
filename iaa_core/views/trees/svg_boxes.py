"""Boxes joined into a tree, as SVG.

Graphviz is told only the boxes' sizes, and says where they go. That is far quicker than having it measure and
draw the text, it does not depend on the server's fonts, and trees of one shape share a layout.
"""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from iaa_core.dot import printable
from iaa_core.views import palette
from iaa_core.views.layout import centres
from iaa_core.views.markup import Html

_SIZE, _LINE, _PADDING, _BORDER = 12, 14, 4, 4
_BESIDE, _BELOW = 5, 13  # the gaps between boxes
_EMS = {  # a little more than a sans-serif face needs
    **dict.fromkeys(map(chr, range(32, 127)), 0.54),
    **dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZ&", 0.68),
    **dict.fromkeys("ijlI .,:;'!|", 0.28),
    **dict.fromkeys("frt()[]{}-/", 0.37),
    **dict.fromkeys("mwMW%@", 0.9),
    **dict.fromkeys("≤−+<>=", 0.6),
    "\ufe0e": 0.0,
}


class NodeBox(NamedTuple):
    """A box under the one at position `parent`, which comes before it. `outcome` is written on the edge into it."""

    lines: Sequence[str]
    parent: int | None = None
    outcome: Sequence[str] = ()
    colour: str = palette.NEUTRAL
    shade: float = 0.0
    shape: str = "box"  # or "rounded", or "pile" for a box with more under it
    dashed: bool = False
    lit: bool = False
    spot: str = ""
    hooks: Mapping[str, str] = {}


class _Place(NamedTuple):
    x: int
    half: int  # of the width
    end: int  # the right of the box or of its outcome
    start: int  # of the outcome
    top: int
    bottom: int
    floor: int  # the bottom of the level's tallest box


def draw(nodes: Sequence[NodeBox], description: str) -> Html:
    shapes, width, height = _shapes(nodes)
    return Html(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="iaa-graph" role="group" aria-label="{escape(description)}" '
        f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" fill="currentColor" '
        f'font-size="{_SIZE}" text-anchor="middle">{shapes}</svg>'
    )


def draw_file(nodes: Sequence[NodeBox], caption: Sequence[str]) -> str:
    """A document that needs no style sheet: dark on white, with these lines above the tree."""
    shapes, width, height = _shapes(nodes)
    above = _LINE * (len(caption) + 1)
    width, height = max(width, _width(caption) + 2 * _BORDER), height + above
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="{_SIZE}">'
        f'<rect width="{width}" height="{height}" fill="white"/>{_text(caption, _BORDER, _BORDER)}'
        f'<g transform="translate(0 {above})" text-anchor="middle">{shapes}</g></svg>'
    )


def _shapes(nodes: Sequence[NodeBox]) -> tuple[str, int, int]:
    """The boxes and edges, and the width and height that they take."""
    places = _places(nodes)
    edges = [
        _edge(node, places[node.parent], place, node.lit and nodes[node.parent].lit)
        for node, place in zip(nodes, places, strict=True)
        if node.parent is not None
    ]
    width = max(place.end for place in places) + _BORDER
    height = max(place.floor for place in places) + 2 * _BORDER
    return "".join([*map(_box, nodes, places), *edges]), width, height


def _places(nodes: Sequence[NodeBox]) -> list[_Place]:
    """Graphviz spreads out each level. The boxes of a level hang from one line, under their outcomes."""
    depths: list[int] = []
    for node in nodes:
        depths.append(0 if node.parent is None else depths[node.parent] + 1)
    above, tallest = [0] * (max(depths) + 1), [0] * (max(depths) + 1)
    for node, depth in zip(nodes, depths, strict=True):
        above[depth] = max(above[depth], _LINE * len(node.outcome))
        tallest[depth] = max(tallest[depth], _height(node))
    tops = [_BORDER]
    for depth in range(1, len(above)):
        tops.append(tops[-1] + tallest[depth - 1] + _BELOW + above[depth])
    widths = [_width(node.lines) for node in nodes]
    rooms = [max(width, _width(node.outcome)) for node, width in zip(nodes, widths, strict=True)]
    xs = centres(rooms, [node.parent for node in nodes], _BESIDE)
    return [
        _Place(
            _BORDER + round(x),
            width // 2,
            _BORDER + round(x) + room // 2,
            tops[depth] - _LINE * len(node.outcome),
            tops[depth],
            tops[depth] + _height(node),
            tops[depth] + tallest[depth],
        )
        for node, depth, x, width, room in zip(nodes, depths, xs, widths, rooms, strict=True)
    ]


def _box(node: NodeBox, place: _Place) -> str:
    left, right, top, bottom = place.x - place.half, place.x + place.half, place.top, place.bottom
    outline = f"M{left} {top}H{right}V{bottom}H{left}Z"
    if node.shape == "rounded":
        outline = f"M{left} {top + 9}q0-9 9-9H{right - 9}q9 0 9 9V{bottom - 9}q0 9-9 9H{left + 9}q-9 0-9-9Z"
    elif node.shape == "pile":
        outline += f"M{left + 3} {bottom}v3H{right - 3}v-3M{left + 6} {bottom + 3}v3H{right - 6}v-3"
    hooks = "".join(map(_attribute, node.hooks.items()))
    paint = f'fill="{node.colour}" fill-opacity="{node.shade:.2f}" {_stroke(node.colour, node.lit, node.dashed)}'
    text = _text(node.lines, place.x, top + _PADDING - 1)
    return f'<g class="node"{_spot(node)}{hooks}><path d="{outline}" {paint}/>{text}</g>'


def _edge(node: NodeBox, parent: _Place, place: _Place, lit: bool) -> str:
    """It drops clear of the parent's neighbours before it slants."""
    x = parent.x + round(max(-0.5, min(0.5, (place.x - parent.x) / (4 * parent.half))) * parent.half)
    line = f'd="M{x} {parent.bottom}V{parent.floor}L{place.x} {place.start}" fill="none"'
    text = _text(node.outcome, place.x, place.start - 1)
    return f'<g class="edge"{_spot(node)}><path {line} {_stroke(palette.NEUTRAL, lit, False)}/>{text}</g>'


@lru_cache(2_000)
def _attribute(hook: tuple[str, str]) -> str:
    return f' {hook[0]}="{escape(hook[1])}"'


def _spot(node: NodeBox) -> str:
    return f' data-spot="{node.spot}"' if node.spot else ""


def _stroke(colour: str, lit: bool, dashed: bool) -> str:
    stroke = f'stroke="{palette.ACCENT}" stroke-width="3"' if lit else f'stroke="{colour}"'
    return stroke + (' stroke-dasharray="5 2"' if dashed else "")


def _text(lines: Sequence[str], x: int, top: int) -> str:
    first = top + _SIZE - 1
    return "".join([f'<text x="{x}" y="{first + _LINE * i}">{_shown(line)}</text>' for i, line in enumerate(lines)])


@lru_cache(2_000)  # most lines are the same from one frame of a drag to the next
def _shown(line: str) -> str:
    return escape(printable(line))


def _height(node: NodeBox) -> int:
    return _LINE * len(node.lines) + 2 * _PADDING - 2


def _width(lines: Sequence[str]) -> int:
    """In steps of 4, so that a changed digit seldom moves a box."""
    ems = max(map(_ems, lines), default=0)
    return max(28, 4 * math.ceil((_SIZE * ems + 1.5 * _PADDING) / 4))


@lru_cache(2_000)
def _ems(line: str) -> float:
    return sum([_EMS[c] if c in _EMS else _rare_ems(c) for c in line])


def _rare_ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0 if character.isalpha() else 1.3
    return 0.68 if character.islower() else 0.9
