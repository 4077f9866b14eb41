"""C: the street's width against the slack inside it, and what that does to the held-out score."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from iaa_core.cache import cached
from iaa_core.controls import Values, log_steps
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.validation import cross_validate
from iaa_core.lessons.svm.lesson import APART, OUTLIER, OVERLAPPING, Lesson, price, price_slider, trained
from iaa_core.linear import SVM
from iaa_core.linear.machine import cost_terms
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.linear import pictures
from iaa_core.views.linear.marks import MARGIN_LEGEND, support_rings, svm_drawing
from iaa_core.views.markup import Html, join, note, number, percent, stats

SWEEP = log_steps(0.001, 1000, (1, 3))


class Outcome(NamedTuple):
    width: float
    training: float
    held_out: float  # NaN where there are too few points to hold any out


@cached
def outcome(points: Points, C: float) -> Outcome:
    model = trained(SVM(C), points)
    try:
        held_out = cross_validate(model, points.xy, points.labels).mean
    except (DataError, FitError):
        held_out = math.nan
    return Outcome(model.machines_[0].width, model.score(points.xy, points.labels), held_out)


def _draw(points: Points, values: Values, earlier: Points | None) -> Frame:
    C = price(values)
    try:
        model = trained(SVM(C), points)
    except FitError as error:
        return Frame(hint=str(error), panels=[Panel(_curves(points, C), "What C buys")])
    machine = model.machines_[0]
    areas, marks = svm_drawing(model, points.view)
    content = join(
        stats(
            ("Width 2/‖w‖", number(machine.width)),
            ("Support vectors", f"{len(model.support_):,} of {len(points):,}"),
            ("Cross-validation", percent(outcome(points, C).held_out)),
        ),
        pictures.cost_bars(*cost_terms(machine.norm, machine.margins, C)),
        _curves(points, C),
    )
    return Frame(
        areas,
        [*marks, support_rings(points.xy[model.support_])],
        wrong=points.xy[model.predict(points.xy) != points.labels],
        panels=[Panel(content, "What C buys")],
        legend=MARGIN_LEGEND,
        notes=model.notes_,
    )


def _curves(points: Points, C: float) -> Html:
    """Both charts, each with a dot for this C."""
    widths, training, held_out = np.array([outcome(points, stop) for stop in SWEEP]).T
    now = outcome(points, C) if math.isfinite(C) else Outcome(math.nan, math.nan, math.nan)
    across, cursor = Axis("C", log=True), C if math.isfinite(C) else None
    finite = widths[np.isfinite(widths)]
    wide_range = bool(len(finite) and finite.max() > 20 * finite.min())
    width = [Series(SWEEP, widths), Series([C], [now.width], style="dots")]
    scores = [
        Series(SWEEP, 100 * training, "training", palette.NEUTRAL, "dashed"),
        Series(SWEEP, 100 * held_out, "cross-validation", palette.CONTRAST),
        Series([C], [100 * now.held_out], "", palette.CONTRAST, "dots"),
    ]
    return join(
        chart(width, across, Axis("width", log=wide_range), cursor=cursor, height=160),
        chart(scores, across, Axis("% right"), cursor=cursor, height=160),
        note("There are too few points to hold any out.") if np.isnan(held_out).all() else "",
    )


LESSON = Lesson(
    {"One outlier": OUTLIER, "Overlapping": OVERLAPPING, "Apart": APART},
    lambda points, values: [price_slider(0.2)],
    _draw,
)
