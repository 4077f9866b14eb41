"""Small SVG pictures for the panels: the sigmoid, the street seen end on, weights as arrows."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.data.points import Points
from iaa_core.formatting import number
from iaa_core.linear import LogisticRegression
from iaa_core.linear.machine import Machine, Place
from iaa_core.probabilities import sigmoid
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series, svg_figure
from iaa_core.views.markers import markers
from iaa_core.views.markup import Html, bar, join, styled

WIDTH = 460
_MOST_DOTS = 120  # of one class


def spread_sample(values: Floats, most: int = _MOST_DOTS) -> Ints:
    """The positions of at most `most` values, evenly through their sorted order, the extremes included."""
    if len(values) <= most:
        return np.arange(len(values))
    return np.argsort(values)[np.linspace(0, len(values) - 1, most).round().astype(np.intp)]


def class_dots(x: Floats, y: Floats, labels: Ints) -> list[Series]:
    """Points for a chart, in their classes' colours and markers."""
    series = []
    for label in np.unique(labels).tolist():
        own = np.flatnonzero(labels == label)
        own = own[spread_sample(x[own], _MOST_DOTS // 3)]
        series.append(Series(x[own], y[own], "", palette.colour(label), "dots", palette.marker(label)))
    return series


def sigmoid_chart(model: LogisticRegression, points: Points, height: int, X: Floats | None = None) -> Html:
    """The sigmoid, with each point at its score and its true class, 0 or 1. `X` holds any other features."""
    z = model.decision_function(points.xy if X is None else X)
    reach = max(float(np.abs(z).max()), 4.0)
    along = np.union1d(np.linspace(-reach, reach, 21), np.linspace(-1, 1, 41) * min(reach, 7))
    dots = class_dots(z, (points.labels == model.classes_[-1]) * 1.0, points.labels)
    axes = Axis("score z = w·x + b"), Axis("probability σ(z)", (0, 1))
    return enlarged(
        Chart([Series(along, sigmoid(along), colour=palette.CONTRAST), *dots], *axes, cursor=0.0, height=height).html()
    )


def street(
    machine: Machine, negative: int, positive: int, lane: int = 90, name: str = "", farthest: float = 0.0
) -> Html:
    """The street seen end on: each point at its distance from the boundary, one lane for each of the two labels.

    The picture reaches at least the distance `farthest`, so that two streets can share a scale.
    """
    f = machine.signs * machine.margins
    reach = max(float(np.abs(f).max()), farthest * machine.norm, 1.15)
    middle, unit, top = WIDTH / 2, (WIDTH / 2 - 10) / reach, 26
    left, right, bottom = middle - unit, middle + unit, top + 2 * lane + 12
    parts = [
        f'<rect x="{left:.1f}" y="{top}" width="{2 * unit:.1f}" height="{bottom - top}" '
        'fill="currentColor" opacity=".07"/>',
        f'<g stroke="currentColor" fill="none"><path d="M{middle} {top}V{bottom}" stroke-width="2"/>',
        f'<path d="M{left:.1f} {top}V{bottom}M{right:.1f} {top}V{bottom}" stroke-dasharray="5 4"/>',
        f'<path d="M{left:.1f} {top - 8}v6m0 -3H{right:.1f}m0 -3v6"/></g>',
        _text(10, 12, name, "start"),
        _text(middle, 12, "the street" if machine.w is None else f"{number(machine.width)} wide"),
        _text(middle, bottom + 15, "f = 0" if unit > 40 else "0" if unit > 16 else ""),
        _text(left, bottom + 15, "−1", "middle" if unit > 40 else "end"),
        _text(right, bottom + 15, "+1", "middle" if unit > 40 else "start"),
    ]
    for row, (sign, label) in enumerate(((1, positive), (-1, negative))):
        own = np.flatnonzero(machine.signs == sign)
        own = own[spread_sample(f[own])]
        heights = top + 8 + row * (lane + 2) + (lane - 6) * (own * 0.618 % 1)  # scattered, so that points do not hide
        for chosen, opacity in ((~machine.is_support[own], 0.5), (machine.is_support[own], 1)):
            parts.append(glyphs(np.column_stack([middle + unit * f[own], heights])[chosen], label, opacity))
    return figure("Each point's distance from the boundary, with the margins", bottom + 20, parts)


def place_counts(machine: Machine) -> str:
    """Such as “3 on the margin, 5 inside, 1 across”."""
    counts = np.bincount(machine.places, minlength=len(Place))
    return f"{counts[Place.ON]:,} on the margin, {counts[Place.INSIDE]:,} inside it, {counts[Place.ACROSS]:,} across"


def bars(rows: Sequence[tuple[object, float, str]]) -> Html:
    """Amounts, each given as (label, value, colour), as bars on one scale."""
    finite = [value for _, value, _ in rows if math.isfinite(value)]
    longest = max(finite, default=0.0) or 1.0
    row = Html('<span>{}</span>{}<b style="text-align:right">{}</b>')
    cells = join(*(row.format(label, bar(value / longest, colour), number(value)) for label, value, colour in rows))
    grid = "display:grid;grid-template-columns:auto 1fr 5.5em;gap:.15em .7em;align-items:center;margin:.3em 0"
    return Html('<div style="{}">{}</div>').format(grid, cells)


def cost_bars(margin_term: float, error_term: float) -> Html:
    return bars(
        [("Margin term ½‖w‖²", margin_term, palette.ACCENT), ("Error term C Σ ξ", error_term, palette.CONTRAST)]
    )


def weight_arrows(weights: Floats, labels: Sequence[int], points: Points) -> Html:
    """Each class's w as an arrow, pointing as it would on the board."""
    view, height = points.view, 220
    on_screen = weights * [view.right - view.left, view.bottom - view.top]
    longest = float(np.hypot(*on_screen.T).max()) or 1.0
    x0, y0, radius = WIDTH / 2, height / 2, height / 2 - 20
    parts = [f'<path class="iaa-grid" d="M{x0 - radius - 14} {y0}h{2 * radius + 28}M{x0} 6V{height - 6}"/>']
    for label, (dx, dy) in zip(labels, (on_screen / longest * radius).tolist(), strict=True):
        colour, length = palette.colour(label), math.hypot(dx, dy)
        turn, beyond = math.degrees(math.atan2(dy, dx)), 1 + 11 / max(length, 1e-9)
        parts.append(
            f'<path transform="translate({x0} {y0}) rotate({turn:.1f})" d="M0 0H{length:.1f}m-7 -4l7 4l-7 4" '
            f'fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round"/>'
        )
        parts.append(glyphs(np.array([[x0 + dx * beyond, y0 + dy * beyond]]), label))
    return figure("The direction in which each class's score rises", height, parts)


def glyphs(pixels: Floats, label: int, opacity: float = 1.0) -> str:
    """A class's marker at each of the (n, 2) positions."""
    return markers(pixels, palette.marker(label), palette.colour(label), 4.5, opacity)


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return Html('<text x="{:.1f}" y="{}" text-anchor="{}">{}</text>').format(x, y, anchor, text)


def figure(description: str, height: float, parts: Sequence[str]) -> Html:
    """An SVG of these parts, which are trusted markup."""
    return enlarged(svg_figure(description, WIDTH, height, parts))


def enlarged(picture: Html) -> Html:
    """The picture with larger markers and, on a phone, larger text."""
    return styled("iaa-svm-picture", picture)
