"""Degree and λ: the training and held-out errors of every degree or every λ, and the weights as they shrink."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.cache import cached
from iaa_core.catalog.regressors import PENALTY, penalised
from iaa_core.controls import Control, Slider, Values
from iaa_core.data.points import Points
from iaa_core.evaluation.metrics import Errors
from iaa_core.evaluation.split import held_out_points
from iaa_core.formatting import digits
from iaa_core.linear import LinearRegression
from iaa_core.linear.lasso import lasso
from iaa_core.linear.least_squares import least_squares
from iaa_core.terms import Powers
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, note
from iaa_core.views.regression.board import HELD_OUT, along, curve, scores_panel
from iaa_core.views.regression.polynomial import meaning_of_u, weight_bars, weight_paths
from pages.lessons.tab import Focus, Tab
from pages.regression.board import DEGREE, MOST_DEGREE, CurveBoard, strength_slider
from pages.workspace.board_settings import TEST

_TEST = replace(TEST, default=0.5, stops=TEST.stops[2:], fold="", help="These points are hollow. They only test.")


class _Sweep(NamedTuple):
    """For each setting: its weights θ₀, θ₁, …, and its errors."""

    weights: list[Floats]
    training: list[Errors]
    held_out: list[Errors]
    notes: list[list[str]]


@cached
def _sweep(points: Points, held: Bools, penalty: str, settings: Sequence[tuple[int, float]]) -> _Sweep:
    """Each setting is a degree and a λ."""
    X, y = Powers.across(points.view, max(degree for degree, _ in settings)).of(points.xy[:, 0]), points.xy[:, 1]
    sweep, parts = _Sweep([], [], [], []), [(X[rows], y[rows]) for rows in (~held, held)]
    for degree, strength in settings:
        model = penalised(penalty, strength).fit(parts[0][0][:, :degree], parts[0][1])
        sweep.weights.append(np.append(model.intercept_, model.coef_))
        sweep.notes.append(model.notes_)
        for errors, (inputs, truth) in zip((sweep.training, sweep.held_out), parts, strict=True):
            errors.append(Errors.of(truth, model.predict(inputs[:, :degree])))
    return sweep


def _controls(points: Points, stored: Values) -> list[Control]:
    return [
        replace(DEGREE, label="Degree", default=12, play=True),
        PENALTY,
        strength_slider(points.view, stored),
        _TEST,
    ]


def _draw(points: Points, values: Values) -> Frame:
    """Without a penalty the charts run over the degree, and with one they run over λ."""
    held = held_out_points(points.labels, values["test"], points.originals)
    if not held.any():
        return Frame(hint="No point is held out yet. Add more points, or hold out a larger share.")
    degree, penalty, slider = values["degree"], values["penalty"], strength_slider(points.view, values)
    if penalty == "none":
        slider, chosen, settings = DEGREE, degree - 1, [(each, 0.0) for each in range(1, MOST_DEGREE + 1)]
    else:
        chosen, settings = slider.stops.index(values["strength"]), [(degree, each) for each in slider.stops]
    sweep, names = _sweep(points, held, penalty, settings), [slider.text(stop) for stop in slider.stops]
    powers, x, (intercept, *weights) = Powers.across(points.view, degree), along(points.view), sweep.weights[chosen]
    if penalty == "none":
        picture = weight_bars(np.array(weights), points.view, 160)
    else:
        picture = weight_paths(np.array(sweep.weights)[:, 1:], points.view, names, chosen, 160)
    zeros = f"Weights at exactly 0: {weights.count(0)} of {degree}. " if penalty == "lasso" else ""
    total = note(f"{zeros}Sum of all |θ|: {digits(float(np.abs(weights).sum()), 3)}.")
    return Frame(
        marks=[curve(x, intercept + powers.of(x) @ weights)],
        panels=[
            Panel(_error_chart(sweep, slider, names, chosen), name="errors"),
            Panel(picture.html() + total, name="weights"),
            scores_panel({"Training": sweep.training[chosen], HELD_OUT: sweep.held_out[chosen]}),
        ],
        legend=f"The {(~held).sum():,} solid points train the curve, and the {held.sum():,} hollow points test it. "
        + meaning_of_u(powers),
        notes=sweep.notes[chosen],
        hollow=held,
    )


def _error_chart(sweep: _Sweep, slider: Slider, names: Sequence[str], chosen: int) -> Html:
    """An error that is far above those of the training points runs off the top, so that the others can be read."""
    training, held_out = (np.array([each.rmse for each in errors]) for errors in (sweep.training, sweep.held_out))
    at, best = np.arange(len(names)), int(held_out.argmin())
    series = [
        Series(at, training, "Training", palette.TRAINING, "dashed"),
        Series(at, held_out, HELD_OUT, palette.HELD_OUT, radius=2.5, with_dots=True),
        Series(best, held_out[best], f"Lowest, at {names[best]}", "currentColor", "flag", "star", 6),
    ]
    top = min(1.1 * held_out.max(), 2 * max(training.max(), held_out.min()))
    axes = Axis(slider.label, (0, len(at) - 1), names=names), Axis("RMSE", (0, max(top, 1.1 * training.max())))
    return Chart(series, *axes, cursor=chosen, height=190).html()


TAB = Tab(
    "Degree and λ",
    "regression.degree",
    "A higher degree fits the training points better, but it can learn their noise. **Change the degree**, and watch "
    "the held-out error. Then **choose a penalty**, and raise λ to shrink the weights.",
    CurveBoard(_draw, _controls, example=lambda stored: "wave"),
    code=[Powers.of, LinearRegression._fit, least_squares, lasso],
    focus=Focus(controls=(".degree", ".strength")),
)
