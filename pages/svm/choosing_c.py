"""C: the street's width against the slack inside it, and what that does to the held-out score."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from iaa_core.cache import cached
from iaa_core.controls import Values, log_steps
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import cross_validate
from iaa_core.formatting import number, percent
from iaa_core.linear import SVM
from iaa_core.linear.machine import Machine, cost_terms
from iaa_core.linear.smo import move_pair, smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.linear import pictures
from iaa_core.views.linear.marks import MARGIN_LEGEND, support_rings, svm_drawing
from iaa_core.views.markup import Html, join, note, stats
from pages.lessons.tab import Tab
from pages.svm.examples import APART, NARROW, OUTLIER, OVERLAPPING
from pages.svm.two_classes import c_slider, chosen_c, trained, two_class_board

SWEEP = log_steps(0.001, 1000, (1, 3))
EXAMPLES = {"Narrow gap": NARROW, "One outlier": OUTLIER, "Overlapping": OVERLAPPING, "Apart": APART}


class Outcome(NamedTuple):
    width: float
    training: float
    held_out: float  # NaN where there are too few points to hold any out


@cached
def outcome(points: Points, C: float) -> Outcome:
    model = trained(PlainSVM(C), points)
    try:
        held_out = cross_validate(SVM(C), points.xy, points.labels).mean
    except (DataError, FitError):
        held_out = math.nan
    return Outcome(model.machines_[0].width, model.score(points.xy, points.labels), held_out)


def _draw(points: Points, values: Values, earlier: Points | None) -> Frame:
    C = chosen_c(values)
    try:
        model = trained(PlainSVM(C), points)
    except FitError as error:
        return Frame(hint=str(error), panels=[Panel(_curves(points, C), "The effect of C")])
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
        panels=[Panel(content, "The effect of C")],
        legend=MARGIN_LEGEND,
        notes=model.notes_,
    )


def _curves(points: Points, C: float) -> Html:
    """Both charts. Their cursor is at C, or at their end for the hard margin."""
    widths, training, held_out = np.array([outcome(points, stop) for stop in SWEEP]).T
    across, cursor = Axis("C", log=True), min(C, SWEEP[-1])
    finite = widths[np.isfinite(widths)]
    steep = len(finite) and finite.max() > 30 * finite.min()
    up = Axis("width", log=True) if steep else Axis("width", (0, float(finite.max(initial=0))))
    scores = [
        Series(SWEEP, 100 * training, "training", palette.TRAINING, "dashed"),
        Series(SWEEP, 100 * held_out, "cross-validation", palette.HELD_OUT),
    ]
    charts = join(
        Chart([Series(SWEEP, widths)], across, up, cursor=cursor, height=180).html(),
        Chart(scores, across, Axis("% right"), cursor=cursor, height=190).html(),
        note("There are too few points to hold any out.") if np.isnan(held_out).all() else "",
    )
    return pictures.enlarged(charts)


TAB = Tab(
    "C",
    "svm.price",
    "The cost is ½‖w‖² + C Σ ξ, where a point's slack ξ is how far it violates its margin. With a small C, the street "
    "is wide. With a large C, each violation costs more, so the street narrows and turns to avoid them. **Drag C** up "
    "to the hard margin, which allows none.",
    two_class_board(_draw, lambda points, values: [c_slider(0.1)], EXAMPLES),
    code=[cost_terms, Machine.width, smo, move_pair],
)
