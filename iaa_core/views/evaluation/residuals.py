"""Two pictures of a regressor's errors. A residual is the true value minus the predicted one."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.markup import shortened

MOST_DOTS = 1_000
_HEIGHT = 250
_UNITS = {-3: "thousandths", 3: "thousands", 6: "millions"}


def against_true_chart(truth: Floats, predicted: Floats, target: str) -> Chart:
    """Both axes have the same span, so that a perfect model's dots lie on the diagonal."""
    unit, words = _unit(np.append(truth, predicted))
    span, name = _span(np.append(truth, predicted) / unit), shortened(target, 24) + words
    perfect = Series(span, span, "Predicted = true", palette.NEUTRAL, "dashed")
    axes = Axis(f"True {name}", span), Axis(f"Predicted{words}", span)
    return Chart([perfect, _dots(truth / unit, predicted / unit)], *axes, height=_HEIGHT)


def residual_chart(truth: Floats, predicted: Floats, target: str) -> Chart:
    residuals = truth - predicted
    reach = max(float(np.abs(residuals).max()), 1e-6 * float(np.abs(truth).max()))  # rounding errors are no pattern
    both_ways = np.array([-reach, reach])
    (across, x_words), (up, y_words) = _unit(predicted), _unit(both_ways)
    span = _span(predicted / across)
    perfect = Series(span, (0, 0), "No error", palette.NEUTRAL, "dashed")
    x = Axis(f"Predicted {shortened(target, 24)}{x_words}", span)
    y = Axis(f"True − predicted{y_words}", _span(both_ways / up))
    return Chart([perfect, _dots(predicted / across, residuals / up)], x, y, height=_HEIGHT)


def _unit(values: Floats) -> tuple[float, str]:
    """A power of a thousand that keeps the ticks of an axis short, and the words for it."""
    size = float(np.abs(values).max())
    if size == 0 or 0.1 <= size < 10_000:
        return 1.0, ""
    power = 3 * math.floor(math.log10(size) / 3)
    return 10.0**power, f", in {_UNITS.get(power, f'units of 1e{power}')}"


def _dots(x: Floats, y: Floats) -> Series:
    """Of too many rows, a random sample is drawn, and the key says so."""
    shown = np.sort(np.random.RandomState(0).permutation(len(x))[:MOST_DOTS])
    name = "A test row" if len(shown) == len(x) else f"A random {len(shown):,} of the {len(x):,} test rows"
    return Series(x[shown], y[shown], name, palette.HELD_OUT, "dots", radius=3.5 if len(x) <= 100 else 2)


def _span(values: Floats) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    room = 0.04 * (high - low if high - low > 1e-9 * abs(high) else abs(high) or 1.0)
    return low - room, high + room
