"""Markers in SVG. One path holds any number of them, which a browser lays out far faster than as many elements."""

from __future__ import annotations

from html import escape

from iaa_core.arrays import Floats

# Each marker, by its name in `palette.MARKERS`, as a path that starts at its centre.
_RADIUS = 8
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
    "star-diamond": "m0-13 3 10 10 3-10 3-3 10-3-10-10-3 10-3z",
}


def markers(pixels: Floats, shape: str, colour: str, radius: float, opacity: float = 1.0) -> str:
    """A marker at each of the (n, 2) positions."""
    scale, outline = radius / _RADIUS, _OUTLINES[shape.removesuffix("-open")]
    spots = dict.fromkeys(map(tuple, (pixels / scale).round().astype(int).tolist()))
    path = "".join(f"M{x} {y}{outline}" for x, y in spots)
    paint = 'fill="none" stroke-width="4" stroke' if shape.endswith("-open") else "fill"
    return f'<path transform="scale({scale:g})" d="{path}" {paint}="{escape(colour)}" opacity="{opacity:g}"/>'
