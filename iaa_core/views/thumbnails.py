"""Small still boards as SVG, for showing several boundaries side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import Box, Points
from iaa_core.views import palette
from iaa_core.views.frame import Areas, Lines, Mark, Rings, Tiles
from iaa_core.views.markup import Html, join

SIZE = 600
MOST_POINTS = 400

# Each marker as a path that starts at its centre. One path then holds all the points of a class.
_OUTLINES = {
    "circle": "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
    "triangle-up": "m0-11 10 17h-20z",
    "square": "m-7-7h14v14h-14z",
    "diamond": "m0-10 10 10-10 10-10-10z",
    "triangle-down": "m0 11 10-17h-20z",
    "cross": "m-3-10h6v7h7v6h-7v7h-6v-7h-7v-6h7z",
    "star": "m0-12 3 8h9l-7 6 2 8-7-5-7 5 2-8-7-6h9z",
    "triangle-left": "m-11 0 17 10v-20z",
    "triangle-right": "m11 0-17 10v-20z",
    "hourglass": "m-8-8h16l-16 16h16z",
}


def thumbnail(points: Points, regions: Tiles | Areas | None, marks: Sequence[Mark] = (), caption: object = "") -> Html:
    """The regions, lines and rings, and an even sample of the points. The caption is text or `Html`."""
    view = points.view
    parts = [*_regions(regions, view)]
    every = -(-len(points) // MOST_POINTS) or 1
    for label in points.present:
        shape, colour = palette.marker(label), palette.colour(label)
        spots = _pixels(points.xy[points.labels == label][::every], view)
        path = "".join(f"M{x} {y}{_OUTLINES[shape.removesuffix('-open')]}" for x, y in spots)
        paint = f'fill="none" stroke="{colour}" stroke-width="4"' if shape.endswith("-open") else f'fill="{colour}"'
        parts.append(f'<path d="{path}" {paint}/>')
    parts += [_mark(mark, view) for mark in marks if isinstance(mark, Lines | Rings)]
    return Html(
        '<figure class="iaa-thumbnail"><svg viewBox="0 0 {0} {0}" role="img" aria-label="Decision regions">{1}</svg>'
        "<figcaption>{2}</figcaption></figure>"
    ).format(SIZE, Html("".join(parts)), caption)


def gallery(thumbnails: Iterable[Html], smallest: float = 9.0) -> Html:
    """Thumbnails in rows, each at least `smallest` rem wide."""
    return Html('<div class="iaa-gallery" style="--smallest:{}rem">{}</div>').format(smallest, join(*thumbnails))


def _pixels(xy: Floats, view: Box) -> list[list[int]]:
    shares = (xy - (view.left, view.top)) / (view.right - view.left, view.bottom - view.top)
    pixels: list[list[int]] = np.rint(SIZE * np.clip(shares, -1e3, 1e3)).astype(int).tolist()
    return pixels


def _path(lines: Iterable[Floats], view: Box) -> str:
    return "".join("M" + " ".join(f"{x} {y}" for x, y in _pixels(line, view)) for line in lines if len(line))


def _regions(regions: Tiles | Areas | None, view: Box) -> Iterable[str]:
    outlines: dict[int, list[Floats]] = {}
    if isinstance(regions, Areas):
        outlines = {label: list(rings) for label, rings in regions.outlines.items()}
    elif regions is not None:
        for box, label in zip(regions.boxes, regions.labels, strict=True):
            outlines.setdefault(int(label), []).append(box[[0, 2, 1, 2, 1, 3, 0, 3, 0, 2]].reshape(5, 2))
    for label, rings in outlines.items():
        yield (
            f'<path d="{_path(rings, view)}" fill="{palette.colour(label)}" fill-opacity=".25" fill-rule="evenodd" '
            'stroke="currentColor" stroke-opacity=".5" stroke-width="2" stroke-linejoin="round"/>'
        )


def _mark(mark: Lines | Rings, view: Box) -> str:
    if isinstance(mark, Rings):
        spots = [] if mark.shape == "veil" else _pixels(mark.xy, view)
        path, dash = "".join(f"M{x - 15} {y}a15 15 0 1 0 30 0a15 15 0 1 0-30 0" for x, y in spots), "none"
    else:
        path, dash = _path(mark.paths, view), {"solid": "none", "dashed": "16 12", "dotted": "4 10"}[mark.dash]
    stroke = Html.escape(mark.colour or "currentColor")
    return (
        f'<path d="{path}" fill="none" stroke="{stroke}" stroke-width="{2.4 * mark.width}" stroke-dasharray="{dash}"/>'
    )
