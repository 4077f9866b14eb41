"""Training and cross-validated error, against a parameter or against the number of rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series


def error_chart(
    curve: ErrorCurve,
    x: Sequence[int] | Sequence[str],
    title: str,
    flags: Mapping[int, str] | None = None,
    scale: float = 100,
) -> Chart:
    """Text in `x` is spaced evenly and numbers to scale. The first series is that of the training rows."""
    named = isinstance(x[0], str)
    at = np.arange(len(x)) if named else np.array(x)
    across = Axis(title, (-0.5, len(x) - 0.5), names=list(map(str, x))) if named else Axis(title, whole=True)
    training, held_out, sd = scale * curve.training, scale * curve.held_out, scale * curve.sd
    series = [
        Series(at, training, "Training", palette.TRAINING, "dashed", "square", 2.5, with_dots=True),
        Series(at, held_out, "Cross-validation", palette.HELD_OUT, radius=3, with_dots=True, spread=sd),
    ]
    for i, word in (flags or {}).items():
        marker = "star" if word == "Best" else "triangle-left" if i < curve.best else "triangle-right"
        series.append(Series(at[i], held_out[i], word, "currentColor", "flag", marker, 6))
    top = 1.15 * max(float(np.nanmax([training, held_out + sd])), 1.0)
    return Chart(series, across, Axis("Error, %", (0, top)), width=480, height=300)
