"""Lifted points and the plane that separates them, as an SVG that is quick enough to turn by hand."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.views import palette
from iaa_core.views.camera import camera, turnable
from iaa_core.views.linear.marks import clipped
from iaa_core.views.linear.pictures import WIDTH, figure, glyphs
from iaa_core.views.markup import Html

MESH = 33
_HALF_SIDE, _HALF_HEIGHT = 5.0, 4.0  # of the box that is drawn
_REACH = (_HALF_SIDE, _HALF_SIDE, _HALF_HEIGHT)  # from its centre, along each axis
_HEIGHT = 370
_MOST_POINTS = 300


@dataclass(frozen=True)
class Landscape:
    """Positions are (n, 3), with x and y from −5 to 5. The plane is w·position + b = 0."""

    points: Floats
    labels: Ints
    surface: Floats  # MESH² positions, row by row
    cut: Sequence[Floats]  # the lines along which the plane meets the surface
    w: Floats
    b: float
    heights: tuple[float, float]  # the range that is shown


def landscape_picture(land: Landscape, turn: float, tilt: float) -> Html:
    """Seen from `tilt` degrees above the horizon and `turn` degrees round. Turn 0 and tilt 90 give the board."""
    low, high = land.heights
    centre, stretch = np.array([0, 0, (low + high) / 2]), np.array([1, 1, 2 * _HALF_HEIGHT / (high - low)])
    eye = camera(turn, tilt)
    corner, (level, lean) = _HALF_SIDE * 2**0.5, np.abs(eye[2, 1:])
    zoom = min(WIDTH / 2 / corner, _HEIGHT / 2 / (corner * lean + _HALF_HEIGHT * level)) - 1

    def boxed(positions: Floats) -> Floats:
        return np.asarray((positions - centre) * stretch)

    def pixels(positions: Floats) -> Floats:
        return np.asarray(positions @ eye[:, :2] * zoom + (WIDTH / 2, _HEIGHT / 2))

    def path(lines: Iterable[Floats]) -> str:
        return "".join(
            "M" + " ".join(map("{:.1f}".format, pixels(line).ravel().tolist())) for line in lines if len(line) > 1
        )

    w, b = land.w / stretch, land.b + float(land.w @ centre)
    every = 1 + (len(land.labels) - 1) // _MOST_POINTS
    shown = np.concatenate([np.flatnonzero(land.labels == label)[::every] for label in np.unique(land.labels)])
    points, labels = boxed(land.points[shown]), land.labels[shown]
    in_front = (points @ w + b) * (w @ eye[:, 2]) >= 0
    behind, before = (
        "".join(glyphs(pixels(points[side & (labels == label)]), label) for label in np.unique(labels).tolist())
        for side in (~in_front, in_front)
    )
    mesh = boxed(land.surface).reshape(MESH, MESH, 3)
    wires = [piece for wire in (*mesh[::2], *mesh.swapaxes(0, 1)[::2]) for piece in _within_height(wire)]
    floor = np.array([(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, -1, -1)]) * _REACH
    plane = path([_plane_in_box(w, b)])
    cut = [piece for line in land.cut for piece in _within_height(boxed(line)[:: 1 + len(line) // 150])]
    parts = [
        f'<path class="iaa-axis" d="{path([floor])}"/>',
        f'<path d="{path(wires)}" fill="none" stroke="currentColor" opacity=".17"/>',
        behind,
        f'<path d="{plane}z" fill="{palette.ACCENT}" fill-opacity=".22" stroke="{palette.ACCENT}"/>' if plane else "",
        f'<path d="{path(cut)}" fill="none" stroke="currentColor" stroke-width="2"/>',
        before,
    ]
    return turnable(figure("The lifted points, and the plane between the classes", _HEIGHT, parts))


def _within_height(line: Floats) -> list[Floats]:
    """The stretches of a line that are inside the box."""
    inside = np.abs(line[:, 2]) <= _HALF_HEIGHT * 1.001
    edges = np.flatnonzero(np.diff(inside, prepend=False, append=False))
    return [line[start:end] for start, end in edges.reshape(-1, 2)]


def _plane_in_box(w: Floats, b: float) -> Floats:
    """The corners of the polygon in which w·position + b = 0 meets the box."""
    length = math.hypot(*w)
    if abs(b) >= 3 * _HALF_SIDE * length:
        return np.empty((0, 3))
    _, u, v = 4 * _HALF_SIDE * np.linalg.svd(w[None] / length)[2]  # two directions that lie in the plane
    polygon: Floats = -b / length * (w / length) + np.array([u + v, u - v, -u - v, v - u])
    for axis, reach in zip(np.eye(3), _REACH, strict=True):
        polygon = clipped(clipped(polygon, axis, reach), -axis, reach)
    return polygon
