"""A chart is described once, and drawn in either of two ways.

`html` is quick enough for a panel that repaints while a slider moves, and can stand on a slide. `figure` is Plotly's
drawing, for a chart at rest: a visitor can point at its values, or save it.
"""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from iaa_core.arrays import Floats
from iaa_core.formatting import number, superscript
from iaa_core.views import palette
from iaa_core.views.figures import figure, literal
from iaa_core.views.markers import markers
from iaa_core.views.markup import Html, join

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 18, 10, 38
_LETTER = 6  # about the width of one
_TICK_LETTERS = 4  # a longer tick, such as 0.005, is made narrower so that it stays clear of its axis's title
_NARROW = ' textLength="29" lengthAdjust="spacingAndGlyphs"'


@dataclass(frozen=True)
class Series:
    """Values that are not finite are left out. A series with a name gets an entry in the key.

    A "flag" is one dot that points something out. Plotly has room to write its name above it.
    """

    x: ArrayLike
    y: ArrayLike
    name: str = ""
    colour: str = palette.ACCENT
    style: Literal["line", "thin", "dashed", "dots", "bars", "flag"] = "line"
    marker: str = "circle"  # for dots: a key of `palette.MARKERS`
    radius: float = 4.0
    with_dots: bool = False  # on a line
    spread: Floats | None = None  # the sd of each value, which Plotly draws as a bar


@dataclass(frozen=True)
class Axis:
    """Without `span`, the axis covers the data. `whole` keeps the ticks on whole numbers.

    With `names`, the positions 0, 1, 2, … stand for these settings, and as many are named as there is room for.
    With `even_within`, it is logarithmic on both sides of 0, except for values that are smaller than that in size.
    """

    title: str
    span: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False
    names: Sequence[str] = ()
    even_within: float = 0.0
    ticks: Sequence[float] = ()  # in place of the usual ones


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
        return np.asarray(self.start + share.clip(-10, 10) * (self.end - self.start))

    def _warp(self, values: Floats) -> Floats:
        if self.axis.even_within:
            return np.asarray(np.arcsinh(values / self.axis.even_within / 2) / math.log(10))
        return np.log10(np.where(values > 0, values, np.nan)) if self.axis.log else values

    def labelled_ticks(self, count: int) -> list[tuple[float, str]]:
        if not (names := self.axis.names):
            return [(tick, number(tick)) for tick in self.ticks(count)]
        every = math.ceil(len(names) * _LETTER * (max(map(len, names)) + 1) / abs(self.end - self.start))
        last = len(names) - 1
        return [(i, names[i]) for i in [*range(0, last - every + 1, every), last]]

    def ticks(self, count: int) -> list[float]:
        if self.axis.ticks:
            return list(self.axis.ticks)
        rough = (self.high - self.low) / count
        power = 10.0 ** math.floor(math.log10(rough))
        step = power * next(m for m in (1, 2, 5, 10) if m * power >= rough * 0.999)
        step = max(step, 1.0) if self.axis.whole or self.axis.log or self.axis.even_within else step
        ticks = [i * step for i in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]
        if self.axis.even_within:
            return [math.copysign(self.axis.even_within * 10 ** abs(tick), tick) if tick else 0 for tick in ticks]
        return [10**tick for tick in ticks] if self.axis.log else ticks


@dataclass(frozen=True)
class Chart:
    """The series over two axes. In a panel it has a vertical line at `cursor`, and scales to the panel's width."""

    series: Sequence[Series]
    x: Axis
    y: Axis
    _: KW_ONLY
    cursor: float | None = None
    width: int = 460
    height: int = 200
    clicks: Sequence[str] = ()  # two `Text` controls, which a click sets to its position on the two axes

    @staticmethod
    def shape(width: int, height: int) -> float:
        """How many times as wide as high the space between the axes is."""
        return (width - _LEFT - _RIGHT) / (height - _TOP - _BOTTOM)

    def html(self) -> Html:
        series, x, y, width, height = self.series, self.x, self.y, self.width, self.height
        xs, ys = ([np.ravel(np.asarray(getattr(s, side), dtype=float)) for s in series] for side in "xy")
        right, bottom = width - _RIGHT, height - _BOTTOM
        across = _Scale(x, np.concatenate([[], *xs]), _LEFT, right)
        up = _Scale(y, np.concatenate([[], *ys]), bottom, _TOP)
        parts = []
        ticks = up.ticks(max(2, height // (25 if y.even_within else 45)))
        for name, at in zip(_short_names(ticks, y), up(ticks).tolist(), strict=True):
            parts.append(f'<path class="iaa-grid" d="M{_LEFT} {at:.1f}H{right}"/>')
            narrow = _NARROW if len(name) > _TICK_LETTERS else ""
            parts.append(f'<text x="{_LEFT - 6}" y="{at + 4:.1f}"{narrow} text-anchor="end">{name}</text>')
        labels = across.labelled_ticks(max(2, width // 70))
        for (_, name), at in zip(labels, across([tick for tick, _ in labels]).tolist(), strict=True):
            parts.append(f'<text x="{at:.1f}" y="{bottom + 16}" text-anchor="middle">{Html.escape(name)}</text>')
        parts.append(f'<path class="iaa-axis" d="M{_LEFT} {_TOP}V{bottom}H{right}"/>')
        window = f"{_LEFT - 5} {_TOP - 5} {right - _LEFT + 10} {bottom - _TOP + 10}"  # a nested SVG clips what it holds
        parts.append('<svg x="{}" y="{}" width="{}" height="{}" viewBox="{}">'.format(*window.split(), window))
        floor = float(up(0)) if y.even_within else bottom
        parts += [_draw(s, across(sx), up(sy), floor) for s, sx, sy in zip(series, xs, ys, strict=True)]
        if self.cursor is not None and np.isfinite(across(self.cursor)):
            parts.append(f'<path class="iaa-cursor" d="M{across(self.cursor):.1f} {_TOP}V{bottom}"/>')
        parts.append("</svg>")
        if self.clicks:
            axes = json.dumps(
                [[key, scale.low, scale.high] for key, scale in zip(self.clicks, (across, up), strict=True)]
            )
            area = Html('<path d="M{} {}H{}V{}H{}z" fill="transparent" data-clicks="{}"/>')
            parts.append(area.format(_LEFT, _TOP, right, bottom, _LEFT, axes))
        titles = Html(
            '<text x="{}" y="{}" text-anchor="middle">{}</text>'
            '<text transform="translate(12 {}) rotate(-90)" text-anchor="middle">{}</text>'
        ).format((_LEFT + right) / 2, height - 4, x.title, (_TOP + bottom) / 2, y.title)
        return svg_figure(f"{y.title} against {x.title}", width, height, [*parts, titles], _key(series))

    def figure(self) -> go.Figure:
        plot = figure(self.x.title, self.y.title, round(1.4 * self.height))
        curves = [each for each in self.series if each.style != "flag"]
        plot.add_traces([_trace(each, self.x.names) for each in curves])
        for flag in (each for each in self.series if each.style == "flag"):
            at, ends = np.ravel(flag.x)[0], np.ravel(curves[0].x)[[0, -1]]
            tops = [np.add(each.y, 0 if each.spread is None else each.spread)[each.x == at] for each in curves]
            inwards = 20 * (int(at == ends[0]) - int(at == ends[1]))  # or a phone would cut the name off
            arrow = {"x": float(at), "y": float(np.max(tops)), "ax": inwards, "ay": -26, "arrowcolor": palette.NEUTRAL}
            plot.add_annotation(arrow, text=f"<b>{literal(flag.name)}</b>")
        plot.update_layout(hovermode="x unified" if self.x.names or self.x.whole else "closest")
        return plot.update_xaxes(_plotly_axis(self.x)).update_yaxes(_plotly_axis(self.y))


def _short_names(ticks: Sequence[float], axis: Axis) -> list[str]:
    """A tick such as 0.0001 or 100000 would run into the title of its axis."""
    if axis.log or axis.even_within:
        return [_power(tick) if tick and not 0.01 <= abs(tick) < 1e4 else number(tick) for tick in ticks]
    for unit, letter in ((1e6, "M"), (1e3, "k")):
        if 1e4 <= max(map(abs, ticks), default=0) < 1e4 * unit and not any(tick % (unit / 2) for tick in ticks):
            return [number(tick / unit) + letter * bool(tick) for tick in ticks]
    return [number(tick) for tick in ticks]


def _power(tick: float) -> str:
    return "−" * (tick < 0) + "10" + superscript(round(math.log10(abs(tick))))


def svg_figure(description: str, width: float, height: float, parts: Sequence[str], key: object = "") -> Html:
    """A picture in the style of a chart. Its `parts` are trusted markup."""
    frame = Html('<figure class="iaa-chart">{}<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg></figure>')
    return frame.format(key, width, height, description, Html("".join(parts)))


def _trace(series: Series, names: Sequence[str]) -> go.Scatter | go.Bar:
    x, y = np.ravel(series.x).tolist(), np.ravel(series.y)
    x = [literal(names[i]) for i in x] if names else x
    name = literal(series.name) + ("" if series.spread is None else " ± sd")
    data = {"x": x, "y": y.tolist(), "name": name, "showlegend": bool(series.name)}
    if series.spread is not None:
        below = np.minimum(series.spread, y).tolist()
        data["error_y"] = {"array": series.spread.tolist(), "arrayminus": below, "thickness": 1, "width": 3}
    if series.style == "bars":
        return go.Bar(data, marker_color=series.colour)
    return go.Scatter(
        data,
        mode="markers" if series.style == "dots" else "lines+markers" if series.with_dots else "lines",
        line={"color": series.colour, "width": 2.5, "dash": "dash" if series.style == "dashed" else "solid"},
        marker={"color": series.colour, "symbol": series.marker, "size": 2.5 * series.radius},
    )


def _plotly_axis(axis: Axis) -> dict[str, object]:
    kind = "category" if axis.names else "log" if axis.log else "linear"
    look = {"type": kind, "fixedrange": True, "hoverformat": ".3~f"}
    if axis.span is None:
        return look
    low, high = np.log10(axis.span) if axis.log else axis.span
    return {**look, "range": [low - 0.02 * (high - low), high + 0.02 * (high - low)]}  # so that no dot is cut in two


def _draw(series: Series, x: Floats, y: Floats, floor: float) -> str:
    known = np.isfinite(x) & np.isfinite(y)
    xy, colour = np.array([x, y]).T[known], Html.escape(series.colour)
    if series.style in ("dots", "flag"):
        return markers(xy, series.marker, series.colour, series.radius)
    if series.style == "bars":
        thickness = float(np.clip(0.7 * np.diff(x[known]).min(), 0.5, 10)) if len(xy) > 1 else 10.0
        path = "".join(f"M{px} {floor}V{py}" for px, py in xy.round(1).tolist())
        return f'<path d="{path}" stroke="{colour}" stroke-width="{thickness:.1f}"/>'
    dash = ' stroke-dasharray="6 4"' if series.style == "dashed" else ""
    path = " ".join(["%.1f,%.1f"] * len(xy)) % tuple(xy.ravel().tolist())  # twice as quick as one f-string for each
    width = 1 if series.style == "thin" else 2.2
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"{dash}'
    line = f'<polyline points="{path}" fill="none" {stroke}/>'
    return line + _draw(replace(series, style="dots"), x, y, floor) if series.with_dots else line


def _key(series: Sequence[Series]) -> Html:
    signs = {"line": "━━", "dashed": "╍╍", "bars": "▮"}
    entry = Html('<span><span aria-hidden="true" style="color:{}">{}</span> {}</span>')
    entries = [entry.format(s.colour, signs.get(s.style, palette.MARKERS[s.marker]), s.name) for s in series if s.name]
    return Html("<figcaption>{}</figcaption>").format(join(*entries)) if entries else Html()
