"""A truth table as the corners of a square or a cube, cut by a neuron's line or plane."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.neural.rule import Neuron
from iaa_core.views import palette
from iaa_core.views.camera import camera, turnable
from iaa_core.views.markup import Html, join
from iaa_core.views.neural.labelled import picture

_SIZE = 340
_RING = 'stroke="currentColor" stroke-width="2"'


def corners(n_inputs: int) -> Floats:
    """Every row of 0s and 1s, in the order of a truth table."""
    return np.array(list(product((0.0, 1.0), repeat=n_inputs)))


def cut(neuron: Neuron, low: float = 0.0, high: float = 1.0) -> Floats:
    """The points at which Σ wᵢxᵢ = t on the edges of the box from `low` to `high`."""
    box = low + (high - low) * corners(len(neuron.weights))
    sums = neuron.sums(box)
    crossings = [
        box[i] + (box[j] - box[i]) * sums[i] / (sums[i] - sums[j])
        for i, j in _edges(len(box))
        if (sums[i] > 0) != (sums[j] > 0)
    ]
    return np.array(crossings).reshape(-1, box.shape[1])


def cut_picture(neuron: Neuron, wanted: Sequence[bool], turn: float = 0.0, tilt: float = 0.0) -> Html:
    """`wanted` says which corners should give +1. `turn` and `tilt` rotate a cube, in degrees."""
    n = len(neuron.weights)
    pixels = np.diag([_SIZE / 1.82, -_SIZE / 1.82]) if n == 2 else camera(turn, tilt)[:, :2] * _SIZE / 2.17

    def seen(points: Floats) -> Floats:
        return _SIZE / 2 + (points - 0.5) @ pixels

    table = corners(n)
    places, fires = seen(table), neuron.outputs(table) > 0
    frame = "".join(f"M{_path(places[[i, j]])}" for i, j in _edges(len(table)))
    parts = [f'<path d="{frame}" stroke="currentColor" stroke-opacity=".4"/>']
    if n == 2:
        box, line = -0.4 + 1.8 * table, cut(neuron, -0.4, 1.4)
        for label, side in enumerate((box[neuron.sums(box) <= 0], box[neuron.sums(box) > 0])):
            parts.append(_polygon(seen(np.vstack([side, line])), palette.colour(label), 0.16, "none"))
        parts.append(_polygon(seen(line), "none", 0, "currentColor"))
    else:
        parts.append(_polygon(seen(cut(neuron)), palette.ACCENT, 0.3, palette.ACCENT))
    for row, (x, y), want, got in zip(table, places.tolist(), wanted, fires.tolist(), strict=True):
        marker = f'font-size="24" fill="{palette.colour(want)}"'
        parts.append(f'<text x="{x:.0f}" y="{y + 8:.0f}" {marker}>{palette.glyph(want)}</text>')
        name = f"({', '.join(f'{value:.0f}' for value in row)})"
        parts.append(f'<text x="{x:.0f}" y="{y + (-21 if y < _SIZE / 2 else 32):.0f}" font-size="14">{name}</text>')
        if want != got:
            parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="16" fill="none" {_RING}/>')
    about = "The neuron's line through a square" if n == 2 else "The neuron's plane through a cube"
    drawn = picture(join(*map(Html, parts)), _SIZE, _SIZE, about)
    return drawn if n == 2 else turnable(drawn)


def _edges(n_corners: int) -> list[tuple[int, int]]:
    """The pairs of corners that differ in one input."""
    return [(i, j) for i, j in combinations(range(n_corners), 2) if (i ^ j).bit_count() == 1]


def _polygon(points: Floats, fill: str, opacity: float, stroke: str) -> str:
    """A convex shape, from its corners in any order."""
    if len(points) < 2:
        return ""
    across, down = (points - points.mean(axis=0)).T
    outline = _path(points[np.argsort(np.arctan2(down, across))])
    return f'<path d="M{outline}Z" fill="{fill}" fill-opacity="{opacity}" stroke="{stroke}" stroke-width="2"/>'


def _path(points: Floats) -> str:
    return " ".join(f"{x:.1f} {y:.1f}" for x, y in points.tolist())
