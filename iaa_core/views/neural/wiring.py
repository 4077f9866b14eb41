"""A whole network as a small SVG. Edges that look alike share one path, so that it is cheap to send and to paint."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.neural.backprop import Layer
from iaa_core.views import palette
from iaa_core.views.markup import Html, join, shortened
from iaa_core.views.neural.units import tiled

_WIDTH, _LEFT, _RIGHT = 460, 78, 360
_SIZES = (0.05, 0.6, 1.3, 2.5)  # of |w|; the same at every epoch, so that weights are seen to grow
_STROKES = ((0.5, 0.1), (0.7, 0.38), (1.3, 0.65), (2.0, 0.8), (3.0, 0.9))  # the width and opacity for each size
_LINE, _LETTER = 15, 7  # the room for a line of text, and for about one letter
_LARGE_LETTER = 9  # a slide may enlarge the names beside the pictures
_PITCH, _FILLED = 50, 8 / 9  # the most room for a unit, and the share of its room that its picture fills
_TEXT = Html('<text x="{}" y="{:.0f}" text-anchor="{}" style="fill:{}">{}</text>')
LONGEST_NAME = 16
PIXELS = 32
"""Along the side of a unit's picture."""


class _Layout(NamedTuple):
    columns: list[list[tuple[int, float]]]  # each unit's centre
    edges: Labels  # each edge's piece of path, in the order of the weights
    dots: str  # the units that have no picture, as one path
    pitch: float  # from one hidden unit to the next


def edge_style(positive: bool) -> str:
    return f'stroke="{palette.ACCENT}"' if positive else f'stroke="{palette.CONTRAST}" stroke-dasharray="5 3"'


def wiring(
    layers: Sequence[Layer],
    inputs: Sequence[str],
    outputs: Sequence[tuple[int, str]],
    height: int,
    pictures: Sequence[Floats] = (),
) -> Html:
    """Solid edges are positive weights and dashed ones negative. Each output is a class's (label, name).

    With `pictures`, which are `units.strengths`, each hidden unit is drawn as its picture.
    """
    sizes, names = (len(inputs), *(len(layer.W) for layer in layers)), [shortened(n, LONGEST_NAME) for n in inputs]
    letter = _LARGE_LETTER if pictures else _LETTER
    lanes, lane = -(-len(names) * _LINE // height), letter * max(map(len, names)) + 4  # many names stand side by side
    left = max(_LEFT if not pictures else 0, lanes * lane + 14)
    crowded = len(outputs) * 13 > height  # then the markers alternate between two columns, without names
    longest = 2 if crowded else min(9, max(len(name) for _, name in outputs))
    right = _WIDTH - 34 - letter * longest if pictures else _RIGHT
    columns, edges, dots, pitch = _layout(sizes, left, right, height, bool(pictures))
    weights = np.concatenate([layer.W.ravel() for layer in layers])
    kinds = 2 * np.searchsorted(_SIZES, np.abs(weights)) + (weights >= 0)
    thinning = 1.0 if max(sizes) <= 10 else 0.7
    paths = []
    for kind in np.unique(kinds).tolist():
        width, opacity = _STROKES[kind // 2]
        style = f'{edge_style(kind % 2 == 1)} stroke-width="{width * thinning:.1f}" stroke-opacity="{opacity}"'
        paths.append(f'<path d="{"".join(edges[kinds == kind])}" {style}/>')
    parts = [Html("".join(paths) + dots), *_input_names(names, columns[0], lanes, lane)]
    for i, ((label, name), (_, y)) in enumerate(zip(outputs, columns[-1], strict=True)):
        x = right + 11 + (16 * (i % 2) if crowded else 0)
        parts.append(_TEXT.format(x, y + 4, "start", palette.colour(label), palette.glyph(label)))
        if not crowded:
            parts.append(_TEXT.format(x + 16, y + 4, "start", "currentColor", shortened(name, 9)))
    image = Html('<image x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" href="{}"/>')
    for units, ((x, y), *_) in zip(pictures, columns[1:], strict=False):  # one image for each layer
        half, gap = _FILLED * pitch / 2, round(units.shape[-1] * (1 / _FILLED - 1))
        parts.append(image.format(x - half, y - half, pitch, pitch * len(units), tiled(units, 1, gap)))
    return Html(
        '<svg viewBox="0 0 {} {}" font-size="13" role="img" aria-label="A network with layers of {} units"'
        ' class="iaa-neural-wiring">{}</svg>'
    ).format(_WIDTH, height, ", ".join(map(str, sizes)), join(*parts))


def _input_names(names: Sequence[str], centres: Sequence[tuple[int, float]], lanes: int, lane: int) -> list[Html]:
    """The names take turns between the lanes. A thin line leads from a far lane to its input."""
    texts, leaders = [], ""
    for i, (name, (x, y)) in enumerate(zip(names, centres, strict=True)):
        end = x - 11 - lane * (i % lanes)
        texts.append(_TEXT.format(end, y + 4, "end", "currentColor", name))
        leaders += f"M{end + 2} {y}H{x}" if lanes > 1 else ""
    lines = Html('<path d="{}" stroke="{}" stroke-width="0.5" opacity="0.5"/>').format(leaders, palette.NEUTRAL)
    return [lines, *texts] if leaders else texts


@lru_cache(maxsize=16)
def _layout(sizes: tuple[int, ...], left: int, right: int, height: int, has_pictures: bool) -> _Layout:
    across = (right - left) / (len(sizes) - 1)
    pitch = min(_PITCH, (height - 4) / max(sizes[1:-1], default=1), 0.6 * across)
    columns, halves, dots = [], [], ""
    for i, size in enumerate(sizes):
        is_hidden = 0 < i < len(sizes) - 1
        gap, x = pitch if is_hidden else min(_PITCH, (height - 14) / max(size - 1, 1)), round(left + i * across)
        columns.append([(x, round(height / 2 + gap * (j - (size - 1) / 2), 1)) for j in range(size)])
        halves.append(round(_FILLED * pitch / 2) if is_hidden and has_pictures else 0)
        if not halves[-1]:
            path = "".join(f"M{x} {y}h0" for _, y in columns[-1])
            style = f'stroke="{palette.NEUTRAL}" stroke-width="{min(13, 0.8 * gap):.1f}" stroke-linecap="round"'
            dots += f'<path d="{path}" {style}/>'
    edges = [  # an edge ends at the side of a picture
        f"M{x + out} {y:.0f} {u - into} {v:.0f}"
        for (before, out), (after, into) in pairwise(zip(columns, halves, strict=True))
        for u, v in after
        for x, y in before
    ]
    return _Layout(columns, np.array(edges, dtype=object), dots, pitch)
