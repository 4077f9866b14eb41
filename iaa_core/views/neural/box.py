"""One unit as a box with its inputs and one output: first closed, and then open."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.neural.rule import Neuron
from iaa_core.views import palette
from iaa_core.views.markup import Html, join
from iaa_core.views.neural.labelled import Unit, circle, edge, picture
from iaa_core.views.neural.worked import indexed, short

_HEIGHT, _MIDDLE = 270, 145
_TEXT = Html('<text x="{}" y="{}">{}</text>')
_SUM, _CURVE, _HALF_SIDE = 235, 345, 45  # where the sum and the activation stand, and the size of the activation's box


def closed_box(x: Sequence[float], output: Unit) -> Html:
    arrows = [_arrow(left + 27, 115, y) for left, y in _places(x)]
    box = Html(
        '<rect x="115" y="25" width="170" height="240" rx="12" fill="#22242e" stroke="currentColor"/>'
        '<text x="200" y="165" font-size="80" fill="#fff">?</text><text x="200" y="215" fill="#fff">Black box</text>'
    )
    parts = [*_inputs(x), *arrows, box, _arrow(285, 343, _MIDDLE), circle(output, 370, _MIDDLE)]
    return picture(join(*parts), 400, _HEIGHT, f"A black box with {len(x)} inputs and one output")


def open_box(
    neuron: Neuron, x: Sequence[float], output: Unit, name: str, activation: Callable[[Floats], Floats], reach: float
) -> Html:
    """The weights, the sum z, and the curve called `name`, which is drawn from z = −reach to reach."""
    z = float(neuron.sums([x])[0])
    weights = zip(_places(x), indexed("w", len(x)), neuron.weights, strict=True)
    parts = [
        *_inputs(x),
        *(edge(start, (_SUM, _MIDDLE), w, f"{letter} = {short(w)}", 0.42) for start, letter, w in weights),
        circle(Unit(short(z), "Sum z", f"t = {short(neuron.threshold)}"), _SUM, _MIDDLE),
        _arrow(_SUM + 27, _CURVE - _HALF_SIDE, _MIDDLE),
        _TEXT.format(_CURVE, _MIDDLE - _HALF_SIDE - 8, name),
        _curve(activation, z, reach),
        _arrow(_CURVE + _HALF_SIDE, 423, _MIDDLE),
        circle(output, 450, _MIDDLE),
    ]
    return picture(join(*parts), 490, _HEIGHT, f"The weighted inputs, their sum, the {name.lower()} and the output")


def _places(x: Sequence[float]) -> list[tuple[float, float]]:
    return [(30.0, y) for y in np.linspace(_MIDDLE - 90, _MIDDLE + 90, len(x)).tolist()]


def _inputs(x: Sequence[float]) -> list[Html]:
    named = zip(indexed("x", len(x)), x, _places(x), strict=True)
    return [circle(Unit(short(value), name, shade=abs(value)), *place) for name, value, place in named]


def _arrow(start: float, end: float, y: float) -> Html:
    path = Html('<path d="M{} {}H{}m-8-6 8 6-8 6" fill="none" stroke="currentColor" stroke-width="2"/>')
    return path.format(start, y, end - 2)


def _curve(activation: Callable[[Floats], Floats], z: float, reach: float) -> Html:
    """The activation in a small frame, with a dot at z."""
    along = np.append(np.union1d(np.linspace(-reach, reach, 41), [1e-6]), np.clip(z, -reach, reach))
    heights = activation(along)
    across = _CURVE + (_HALF_SIDE - 8) * along / reach
    up = _MIDDLE + 30 - 60 * (heights - heights.min()) / np.ptp(heights)
    path = " ".join(f"{px:.1f},{py:.1f}" for px, py in zip(across[:-1], up[:-1], strict=True))
    return Html(
        '<rect x="{0}" y="{1}" width="{2}" height="{2}" rx="8" fill="none" stroke="currentColor" stroke-width="1.5"/>'
        '<path d="M{3} {1}v{2}" stroke="currentColor" stroke-opacity=".25"/>'
        '<polyline points="{4}" fill="none" stroke="{5}" stroke-width="3"/><circle cx="{6:.1f}" cy="{7:.1f}" r="5.5"/>'
    ).format(
        _CURVE - _HALF_SIDE, _MIDDLE - _HALF_SIDE, 2 * _HALF_SIDE, _CURVE, path, palette.ACCENT, across[-1], up[-1]
    ) + _TEXT.format(_CURVE, _MIDDLE + _HALF_SIDE + 18, "0")
