"""The contours of a cost, with the paths of gradient descent on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.markup import Html
from iaa_core.views.regression.surface import Surface

_WIDTH, _HEIGHT = 460, 270
_MOST_DRAWN, _MOST_DOTS = 150, 31  # steps of one path
_FAR = 8  # times half the picture. A path is cut off there, because a chart would bend a longer line


class Path(NamedTuple):
    thetas: Floats
    name: str
    colour: str


def contour_chart(surface: Surface, scaled: bool, paths: Sequence[Path], clicks: Sequence[str]) -> Html:
    """The lowest point is in the middle, and both θ = 0 and the start are in view. A click sets the two controls."""
    start, centre = paths[0].thetas[0], surface.converted(surface.centre, True, scaled)
    radius, half = _window(surface, scaled, centre, start)
    rings = surface.converted(surface.contours(radius), True, scaled)
    series = [Series(ring[:, 0], ring[:, 1], colour=palette.NEUTRAL, style="thin") for ring in rings]
    for thetas, name, colour in reversed(paths):
        x, y = _near(thetas[steps_to_draw(len(thetas))], centre, half).T
        series.append(Series(x, y, name, colour, radius=2.5, with_dots=len(thetas) <= _MOST_DOTS))
        series.append(Series(x[-1], y[-1], colour=colour, style="dots", radius=5))
    series.append(Series(start[0], start[1], "Start", "currentColor", "dots", "square-open", 4))
    if surface.has_lowest:
        series.append(Series(centre[0], centre[1], "Lowest cost", "currentColor", "dots", "star", 5))
    across, up = (Axis(f"θ{i}", (c - h, c + h)) for i, c, h in zip("₀₁", centre, half, strict=True))
    return Chart(series, across, up, width=_WIDTH, height=_HEIGHT, clicks=clicks).html()


def steps_to_draw(count: int) -> Ints:
    """Every step at first, where they are long, and then fewer."""
    if count <= _MOST_DRAWN:
        return np.arange(count)
    return np.union1d(np.arange(_MOST_DRAWN // 2), np.linspace(0, count - 1, _MOST_DRAWN // 2).round().astype(np.intp))


def _window(surface: Surface, scaled: bool, centre: Floats, start: Floats) -> tuple[float, Floats]:
    """The radius of a ring that about fills the picture, and half of the picture's width and height."""
    half = np.hypot(*surface.converted(np.eye(2), True, scaled))  # of the box around a ring of radius 1
    if scaled:
        half[0] *= Chart.shape(_WIDTH, _HEIGHT)  # so that circles look round
    radius = max(2.0 if surface.logistic else float(surface.y.std()), 1.15 * float(np.abs(centre / half).max())) or 1.0
    if not scaled:  # there is room for a step from 0 that jumps right across the valley
        floor = centre[1] + centre[0] * surface.x.sum() / (surface.x @ surface.x)  # the best θ₁ where θ₀ is 0
        half[1] = max(half[1], 1.1 * abs(2 * floor - centre[1]) / radius)
    if (needed := float(np.abs((start - centre) / half).max())) > 1.01 * radius:
        radius = 1.15 * needed
    return radius, radius * half


def _near(thetas: Floats, centre: Floats, half: Floats) -> Floats:
    """The path until it goes far out of the picture, with that last step shortened."""
    distances = np.abs((thetas - centre) / half).max(axis=1)
    if not (far := int((distances > _FAR).argmax())):
        return thetas
    return np.vstack([thetas[:far], thetas[far - 1] + (thetas[far] - thetas[far - 1]) * _FAR / distances[far]])
