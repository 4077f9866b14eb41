"""Each class's bell for one numeric attribute, as curves and as a chart."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.bayes.likelihoods import Bell
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.markup import Html, note

_REACH = 3.6  # in standard deviations, beyond which a bell is too low to see
_STEPS = np.linspace(0, 1, 41)
_TALLEST = 15  # a spike may be this many times the height of the lowest bell before it is cut off


def curves(bell: Bell, low: float, high: float) -> tuple[Floats, Floats, float]:
    """x and density, each (classes, steps), between `low` and `high`, and a height that keeps every bell visible."""
    starts = np.clip(bell.means - _REACH * bell.sds, low, high)
    ends = np.clip(bell.means + _REACH * bell.sds, low, high)
    x = starts[:, None] + (ends - starts)[:, None] * _STEPS
    own = np.arange(len(x))
    density = np.exp(bell.log_likelihood(x.ravel()).reshape(len(x), *x.shape)[own, own])
    peaks = 1 / (bell.sds * np.sqrt(2 * np.pi))
    return x, density, min(float(peaks.max()), _TALLEST * float(peaks.min()))


def bell_chart(
    bell: Bell,
    name: str,
    labels: Sequence[int],
    span: tuple[float, float] | None = None,
    *,
    cursor: float | None = None,
    height: int = 200,
) -> Html:
    """The bells over `span`, or over their own extent. Each carries its class's marker at the top."""
    if bell.spread == 0:
        return note(f"“{name}” does not vary, so it has no bell curves.")
    span = span or (float(np.min(bell.means - 3 * bell.sds)), float(np.max(bell.means + 3 * bell.sds)))
    x, density, top = curves(bell, *span)
    series = [  # every other bell is dashed, so that two which coincide both show
        Series(x[c], density[c], "", palette.colour(label), "dashed" if c % 2 else "line")
        for c, label in enumerate(labels)
    ]
    series += [
        Series(bell.means[c], min(density[c].max(), top), "", palette.colour(label), "dots", palette.marker(label))
        for c, label in enumerate(labels)
    ]
    return Chart(series, Axis(name, span), Axis("density", (0, 1.1 * top)), cursor=cursor, height=height).html()
