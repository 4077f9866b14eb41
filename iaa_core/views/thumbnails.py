"""Small still boards as SVG, for showing several boundaries side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import Box, Points
from iaa_core.views import palette
from iaa_core.views.frame import Areas, Lines, Mark, Rings, Tiles
from iaa_core.views.markers import markers
from iaa_core.views.markup import Html, join

SIZE = 600
MOST_POINTS = 400


def thumbnail(points: Points, regions: Tiles | Areas | None, marks: Sequence[Mark] = (), caption: object = "") -> Html:
    """A small board over its caption, which is text or `Html`."""
    figure = Html('<figure class="iaa-thumbnail">{}<figcaption>{}</figcaption></figure>')
    return figure.format(small_board(points, regions, marks), caption)


def small_board(
    points: Points, regions: Tiles | Areas | None, marks: Sequence[Mark] = (), radius: int = 8, most: int = MOST_POINTS
) -> Html:
    """The regions, lines and rings, and an even sample of about `most` points."""
    view = points.view
    parts = [*_regions(regions, view)]
    every = -(-len(points) // most) or 1
    for label in points.present:
        spots = np.array(_pixels(points.xy[points.labels == label][::every], view), dtype=float)
        parts.append(markers(spots, palette.marker(label), palette.colour(label), radius))
    parts += [_mark(mark, view) for mark in marks if isinstance(mark, Lines | Rings)]
    picture = Html('<svg viewBox="0 0 {0} {0}" role="img" aria-label="Decision regions">{1}</svg>')
    return picture.format(SIZE, Html("".join(parts)))


def gallery(thumbnails: Iterable[Html], smallest: float = 9.0) -> Html:
    """Thumbnails in rows, each at least `smallest` em wide."""
    return Html('<div class="iaa-gallery" style="--smallest:{}em">{}</div>').format(smallest, join(*thumbnails))


def _pixels(xy: Floats, view: Box) -> list[list[int]]:
    shares = (xy - (view.left, view.top)) / (view.right - view.left, view.bottom - view.top)
    pixels: list[list[int]] = np.rint(SIZE * np.clip(shares, -1e3, 1e3)).astype(int).tolist()
    return pixels


def _path(lines: Iterable[Floats], view: Box) -> str:
    return "".join("M" + " ".join(f"{x} {y}" for x, y in _pixels(line, view)) for line in lines if len(line))


def _regions(regions: Tiles | Areas | None, view: Box) -> Iterable[str]:
    paths: dict[int, str] = {}
    if isinstance(regions, Areas):
        paths = {label: _path(rings, view) for label, rings in regions.outlines.items()}
    elif regions is not None:
        lows, highs = _pixels(regions.boxes[:, ::2], view), _pixels(regions.boxes[:, 1::2], view)
        for label, (left, bottom), (right, top) in zip(regions.labels.tolist(), lows, highs, strict=True):
            box = f"M{left} {bottom} {right} {bottom} {right} {top} {left} {top} {left} {bottom}"
            paths[label] = paths.get(label, "") + box
    for label, path in paths.items():
        yield (
            f'<path d="{path}" fill="{palette.colour(label)}" fill-opacity=".25" fill-rule="evenodd" '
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
