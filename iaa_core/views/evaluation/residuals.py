"""Two pictures of a regressor's errors. A residual is the true value minus the predicted one."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.markup import shortened

MOST_DOTS = 1_000


def against_true_chart(truth: Floats, predicted: Floats, target: str) -> Chart:
    """Both axes have the same span, so that a perfect model's dots lie on the diagonal."""
    span, name = _span(np.append(truth, predicted)), shortened(target, 24)
    perfect = Series(span, span, "Predicted = true", palette.NEUTRAL, "dashed")
    axes = Axis(f"True {name}", span), Axis(f"Predicted {name}", span)
    return Chart([perfect, _dots(truth, predicted)], *axes, height=280)


def residual_chart(truth: Floats, predicted: Floats, target: str) -> Chart:
    residuals, span = truth - predicted, _span(predicted)
    perfect = Series(span, (0, 0), "No error", palette.NEUTRAL, "dashed")
    reach = max(float(np.abs(residuals).max()), 1e-6 * float(np.abs(truth).max()))  # rounding errors are no pattern
    axes = Axis(f"Predicted {shortened(target, 24)}", span), Axis("True − predicted", _span(np.array([-reach, reach])))
    return Chart([perfect, _dots(predicted, residuals)], *axes, height=280)


def _dots(x: Floats, y: Floats) -> Series:
    """Of too many rows, a random sample is drawn, and the key says so."""
    shown = np.sort(np.random.RandomState(0).permutation(len(x))[:MOST_DOTS])
    name = "A test row" if len(shown) == len(x) else f"A random {len(shown):,} of the {len(x):,} test rows"
    return Series(x[shown], y[shown], name, palette.HELD_OUT, "dots", radius=3.5 if len(x) <= 100 else 2)


def _span(values: Floats) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    room = 0.04 * (high - low if high - low > 1e-9 * abs(high) else abs(high) or 1.0)
    return low - room, high + room
