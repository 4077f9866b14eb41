"""Small line charts as SVG, for panels that repaint while a slider moves. Charts at rest use Plotly: see `figures`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from iaa_core.arrays import Floats
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.markers import markers
from iaa_core.views.markup import Html, join

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 18, 10, 38
_LETTER = 6  # about the width of one


@dataclass(frozen=True)
class Series:
    """Values that are not finite are left out. A series with a name gets an entry in the key."""

    x: ArrayLike
    y: ArrayLike
    name: str = ""
    colour: str = palette.ACCENT
    style: Literal["line", "dashed", "dots", "bars"] = "line"
    marker: str = "circle"  # for dots: a key of `palette.MARKERS`
    radius: float = 4.0


@dataclass(frozen=True)
class Axis:
    """Without `span`, the axis covers the data. `whole` keeps the ticks on whole numbers.

    With `names`, the positions 0, 1, 2, … stand for these settings, and as many are named as there is room for.
    """

    title: str
    span: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False
    names: Sequence[str] = ()


class _Scale:
    """Maps an axis's values to pixels."""

    def __init__(self, axis: Axis, values: Floats, start: float, end: float) -> None:
        self.axis, self.start, self.end = axis, start, end
        known = self._warp(values if axis.span is None else np.array(axis.span, dtype=float))
        known = known[np.isfinite(known)]
        self.low, self.high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        if self.high - self.low <= 1e-12 * abs(self.high):
            self.high = self.low + max(1.0, abs(self.low))

    def __call__(self, values: ArrayLike) -> Floats:
        share = (self._warp(np.asarray(values, dtype=float)) - self.low) / (self.high - self.low)
        return self.start + np.clip(share, -10, 10) * (self.end - self.start)

    def _warp(self, values: Floats) -> Floats:
        return np.log10(np.where(values > 0, values, np.nan)) if self.axis.log else values

    def labelled_ticks(self, count: int) -> list[tuple[float, str]]:
        if not (names := self.axis.names):
            return [(tick, number(tick)) for tick in self.ticks(count)]
        every = math.ceil(len(names) * _LETTER * (max(map(len, names)) + 1) / abs(self.end - self.start))
        last = len(names) - 1
        return [(i, names[i]) for i in [*range(0, last - every + 1, every), last]]

    def ticks(self, count: int) -> list[float]:
        rough = (self.high - self.low) / count
        power = 10.0 ** math.floor(math.log10(rough))
        step = power * next(m for m in (1, 2, 5, 10) if m * power >= rough * 0.999)
        step = max(step, 1.0) if self.axis.whole or self.axis.log else step
        ticks = [i * step for i in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]
        return [10**tick for tick in ticks] if self.axis.log else ticks


def chart(
    series: Sequence[Series], x: Axis, y: Axis, *, cursor: float | None = None, width: int = 460, height: int = 200
) -> Html:
    """The series over two axes, with a vertical line at `cursor`. It scales to the width of its panel."""
    xs, ys = ([np.ravel(np.asarray(getattr(s, side), dtype=float)) for s in series] for side in "xy")
    right, bottom = width - _RIGHT, height - _BOTTOM
    across = _Scale(x, np.concatenate([[], *xs]), _LEFT, right)
    up = _Scale(y, np.concatenate([[], *ys]), bottom, _TOP)
    parts = []
    for tick in up.ticks(max(2, height // 45)):
        parts.append(f'<path class="iaa-grid" d="M{_LEFT} {up(tick):.1f}H{right}"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{up(tick) + 4:.1f}" text-anchor="end">{number(tick)}</text>')
    for tick, name in across.labelled_ticks(max(2, width // 70)):
        parts.append(f'<text x="{across(tick):.1f}" y="{bottom + 16}" text-anchor="middle">{Html.escape(name)}</text>')
    parts.append(f'<path class="iaa-axis" d="M{_LEFT} {_TOP}V{bottom}H{right}"/>')
    window = f"{_LEFT - 5} {_TOP - 5} {right - _LEFT + 10} {bottom - _TOP + 10}"  # a nested SVG clips what it holds
    parts.append('<svg x="{}" y="{}" width="{}" height="{}" viewBox="{}">'.format(*window.split(), window))
    parts += [_draw(s, across(sx), up(sy), bottom) for s, sx, sy in zip(series, xs, ys, strict=True)]
    if cursor is not None and np.isfinite(across(cursor)):
        parts.append(f'<path class="iaa-cursor" d="M{across(cursor):.1f} {_TOP}V{bottom}"/>')
    parts.append("</svg>")
    titles = Html(
        '<text x="{}" y="{}" text-anchor="middle">{}</text>'
        '<text transform="translate(12 {}) rotate(-90)" text-anchor="middle">{}</text>'
    ).format((_LEFT + right) / 2, height - 4, x.title, (_TOP + bottom) / 2, y.title)
    svg = Html('<svg viewBox="0 0 {} {}" role="img" aria-label="{} against {}">{}{}</svg>').format(
        width, height, y.title, x.title, Html("".join(parts)), titles
    )
    return Html('<figure class="iaa-chart">{}{}</figure>').format(_key(series), svg)


def _draw(series: Series, x: Floats, y: Floats, floor: float) -> str:
    known = np.isfinite(x) & np.isfinite(y)
    pairs = list(zip(x[known].round(1).tolist(), y[known].round(1).tolist(), strict=True))
    colour = Html.escape(series.colour)
    if series.style == "dots":
        return markers(np.column_stack([x, y])[known], series.marker, series.colour, series.radius)
    if series.style == "bars":
        thickness = float(np.clip(0.7 * np.diff(x[known]).min(), 0.5, 10)) if len(pairs) > 1 else 10.0
        path = "".join(f"M{px} {floor}V{py}" for px, py in pairs)
        return f'<path d="{path}" stroke="{colour}" stroke-width="{thickness:.1f}"/>'
    dash = ' stroke-dasharray="6 4"' if series.style == "dashed" else ""
    path = " ".join(f"{px},{py}" for px, py in pairs)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round"{dash}/>'


def _key(series: Sequence[Series]) -> Html:
    signs = {"line": "━━", "dashed": "╍╍", "bars": "▮"}
    entry = Html('<span><span aria-hidden="true" style="color:{}">{}</span> {}</span>')
    entries = [entry.format(s.colour, signs.get(s.style, palette.MARKERS[s.marker]), s.name) for s in series if s.name]
    return Html("<figcaption>{}</figcaption>").format(join(*entries)) if entries else Html()
