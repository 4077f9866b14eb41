"""A network small enough to write a number on every unit and edge."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from iaa_core.arrays import Floats
from iaa_core.views import palette
from iaa_core.views.markup import Html, join
from iaa_core.views.neural.wiring import edge_style

_WIDTH, _PADDING, _RADIUS, _HEADING_HEIGHT = 440, 52, 27, 38
_RING = Html(
    '<circle cx="{:.0f}" cy="{:.0f}" r="{}" fill="{}" fill-opacity="{:.2f}" stroke="currentColor" stroke-width="1.5"/>'
)
_NAME = Html('<text x="{:.0f}" y="{:.0f}" class="iaa-neural-name">{}</text>')
_HEADING = Html('<text x="{:.0f}" y="17" font-size="16" font-weight="700">{}</text>')
_TEXT = Html('<text x="{:.0f}" y="{:.0f}">{}</text>')


@dataclass(frozen=True)
class Unit:
    """`shade`, from 0 to 1, is how strongly its circle is filled."""

    inside: str
    above: str = ""
    below: str = ""
    shade: float = 0.0


@dataclass(frozen=True)
class Edges:
    """The edges into one layer, as (units, inputs). `texts` follows `weights` row by row."""

    weights: Floats
    texts: Sequence[str]


def labelled_network(
    columns: Sequence[Sequence[Unit]],
    edges: Sequence[Edges],
    height: int,
    about: str,
    *,
    width: int = _WIDTH,
    headings: Sequence[str] = (),
) -> Html:
    """`about` describes the picture to a screen reader. `headings` stand over the columns."""
    return picture(units_and_edges(columns, edges, width, height, headings), width, height, about)


def units_and_edges(
    columns: Sequence[Sequence[Unit]], edges: Sequence[Edges], width: int, height: int, headings: Sequence[str] = ()
) -> Html:
    """The inside of a network's picture."""
    across, top = (width - 2 * _PADDING) / (len(columns) - 1), _HEADING_HEIGHT if headings else 0
    places = [
        [(_PADDING + across * i, top + (height - top) * (j + 0.5) / len(column)) for j in range(len(column))]
        for i, column in enumerate(columns)
    ]
    parts = [_HEADING.format(_PADDING + across * i, heading) for i, heading in enumerate(headings)]
    for i, layer in enumerate(edges):
        ends = [(start, end) for end in places[i + 1] for start in places[i]]
        for (start, end), weight, text in zip(ends, layer.weights.flat, layer.texts, strict=True):
            crosses = len(places[i + 1]) > 1 and start[1] != end[1]
            parts.append(edge(start, end, float(weight), text, 0.31 if crosses else 0.5))
    for column, positions in zip(columns, places, strict=True):
        for unit, (x, y) in zip(column, positions, strict=True):
            parts.append(circle(unit, x, y))
    return join(*parts)


def circle(unit: Unit, x: float, y: float) -> Html:
    colour, opacity = (palette.ACCENT, 0.06 + 0.4 * unit.shade) if unit.shade else ("currentColor", 0.06)
    return join(
        _RING.format(x, y, _RADIUS, colour, opacity),
        _TEXT.format(x, y + 5, unit.inside),
        _NAME.format(x, y - _RADIUS - 8, unit.above),
        _NAME.format(x, y + _RADIUS + 18, unit.below),
    )


def picture(content: Html, width: int, height: int, about: str) -> Html:
    return Html(
        '<svg viewBox="0 0 {0} {1}" role="img" aria-label="{2}" font-size="16" text-anchor="middle" fill="currentColor"'
        ' class="iaa-neural-picture">{3}</svg>'
    ).format(width, height, about, content)


def edge(start: tuple[float, float], end: tuple[float, float], weight: float, text: str, text_at: float) -> Html:
    """Between the centres of two units, with its text at the share `text_at` of the way."""
    length, angle = math.dist(start, end), math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return Html(
        '<g transform="translate({:.0f} {:.0f}) rotate({:.1f})"><path d="M{} 0H{:.0f}" {} stroke-width="{:.1f}"/>{}</g>'
    ).format(
        *start,
        angle,
        _RADIUS,
        length - _RADIUS,
        Html(edge_style(weight >= 0)),
        min(0.8 + 3 * abs(weight), 5),
        _TEXT.format(length * text_at, -8, text),
    )
