"""A whole network as a small SVG. Edges that look alike share one path, so that it is cheap to send and to paint."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from iaa_core.arrays import Labels
from iaa_core.neural.backprop import Layer
from iaa_core.views import palette
from iaa_core.views.markup import Html, join, shortened

_WIDTH, _LEFT, _RIGHT = 460, 78, 360
_SIZES = (0.3, 0.7, 1.3, 2.5)  # of |w|; the same at every epoch, so that weights are seen to grow
_STROKES = ((0.5, 0.25), (0.8, 0.45), (1.3, 0.65), (2.0, 0.8), (3.0, 0.9))  # the width and opacity for each size


def edge_style(positive: bool) -> str:
    return f'stroke="{palette.ACCENT}"' if positive else f'stroke="{palette.CONTRAST}" stroke-dasharray="5 3"'


def wiring(layers: Sequence[Layer], inputs: Sequence[str], outputs: Sequence[tuple[int, str]], height: int) -> Html:
    """Solid edges are positive weights and dashed ones negative. Each output is a class's (label, name)."""
    sizes = (len(inputs), *(len(layer.W) for layer in layers))
    columns, edges, units = _layout(sizes, height)
    weights = np.concatenate([layer.W.ravel() for layer in layers])
    kinds = 2 * np.searchsorted(_SIZES, np.abs(weights)) + (weights >= 0)
    thinning = 1.0 if max(sizes) <= 10 else 0.7
    paths = []
    for kind in np.unique(kinds).tolist():
        width, opacity = _STROKES[kind // 2]
        style = f'{edge_style(kind % 2 == 1)} stroke-width="{width * thinning:.1f}" stroke-opacity="{opacity}"'
        paths.append(f'<path d="{"".join(edges[kinds == kind])}" {style}/>')
    text = Html('<text x="{}" y="{}" text-anchor="{}" style="fill:{}">{}</text>')
    names = [
        text.format(_LEFT - 12, y + 4, "end", "currentColor", shortened(name, 9))
        for name, (_, y) in zip(inputs, columns[0], strict=True)
    ]
    crowded = len(outputs) * 13 > height  # then the markers alternate between two columns, without names
    for i, ((label, name), (_, y)) in enumerate(zip(outputs, columns[-1], strict=True)):
        x = _RIGHT + 11 + (16 * (i % 2) if crowded else 0)
        names.append(text.format(x, y + 4, "start", palette.colour(label), palette.glyph(label)))
        if not crowded:
            names.append(text.format(x + 16, y + 4, "start", "currentColor", shortened(name, 9)))
    return Html(
        '<svg viewBox="0 0 {} {}" font-size="13" role="img" aria-label="A network with layers of {} units"'
        ' class="iaa-neural-wiring">{}{}{}</svg>'
    ).format(_WIDTH, height, ", ".join(map(str, sizes)), Html("".join(paths)), Html(units), join(*names))


@lru_cache(maxsize=16)
def _layout(sizes: tuple[int, ...], height: int) -> tuple[list[list[tuple[int, int]]], Labels, str]:
    """Each unit's position, each edge's piece of path in the order of the weights, and the units as one path."""
    columns = []
    for x, size in zip(np.linspace(_LEFT, _RIGHT, len(sizes)), sizes, strict=True):
        gap = min(46, (height - 4) / size)
        columns.append([(round(x), round(height / 2 + gap * (i - (size - 1) / 2))) for i in range(size)])
    edges = [f"M{x} {y} {u} {v}" for before, after in pairwise(columns) for u, v in after for x, y in before]
    dots = "".join(f"M{x} {y}h0" for column in columns for x, y in column)
    diameter = min(13, 0.8 * (height - 4) / max(sizes))
    units = f'<path d="{dots}" stroke="{palette.NEUTRAL}" stroke-width="{diameter:.1f}" stroke-linecap="round"/>'
    return columns, np.array(edges, dtype=object), units
