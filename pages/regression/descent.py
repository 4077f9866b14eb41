"""Gradient descent: its path over the contours of the cost, beside the line or the sigmoid that it has reached."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Choice, Control, Slider, Switch, Text, Values, log_steps, resolve
from iaa_core.data.phrases import counted
from iaa_core.data.points import Points
from iaa_core.data.typed import typed_measurement
from iaa_core.formatting import digits
from iaa_core.linear.descent import cost, descend, examples_of_each_step, gradient, highest_rate
from iaa_core.probabilities import sigmoid
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Lines, Mark, Panel, Rings
from iaa_core.views.markup import Html, bold, formula, join, note, paragraph, table
from iaa_core.views.neural.worked import bracketed
from iaa_core.views.regression.board import along, curve, line_text, straight
from iaa_core.views.regression.contours import Path, contour_chart, steps_to_draw
from iaa_core.views.regression.surface import Surface
from pages.lessons.tab import Tab
from pages.regression.board import CurveBoard
from pages.regression.data import PASSES
from pages.regression.walks import STEPS, Walk

KIND = "regression.descent.kind"
_RATES = (*log_steps(1e-12, 3e-4, (1, 3)), *log_steps(0.001, 30, (1, 1.5, 2, 2.5, 3, 5, 7)))
_RATE_HELP = "Each step is α times the gradient."
_COLOURS = palette.ACCENT, palette.colour(2), palette.CONTRAST
_STARTS = "start0", "start1"
_COMPARISONS = {
    "none": "Nothing",
    "rates": "Learning rates",
    "scaling": "With and without scaling",
    "methods": "Batch and stochastic",
}

_CONTROLS: list[Control] = [
    Choice("kind", "Regression", "linear", {"linear": "Linear", "logistic": "Logistic"}),
    Slider("step", "Step", 100, STEPS, play=True),
    Slider("rate", "Learning rate α", 0.01, _RATES, when={"kind": ("linear",)}, help=_RATE_HELP),
    Slider("logistic_rate", "Learning rate α", 0.2, _RATES, when={"kind": ("logistic",)}, help=_RATE_HELP),
    Choice(
        "method", "Method", "batch", {"batch": "Batch", "stochastic": "Stochastic"},
        help="A batch step follows all the points. A stochastic step follows one of them, chosen at random.",
    ),
    Switch("scaled", "Scale x", False, help="Standardise x first, so that its mean is 0 and its sd is 1."),
    Choice("compare", "Compare", "none", _COMPARISONS),
]  # fmt: skip


def _controls(points: Points, stored: Values) -> list[Control]:
    return [*_CONTROLS, *_start_boxes(points, resolve(_CONTROLS, stored))]


def _start_boxes(points: Points, values: Values) -> list[Text]:
    """A start has no meaning in other units. So it is stored with a tag for its own, and counts as 0 in any others."""
    tag = f"{zlib.crc32(repr([*map(float, points.view), values['kind'], values['scaled']]).encode()):08x}"

    def shown(stored: str) -> str:
        text, _, its_tag = stored.partition("@")
        return text if its_tag in ("", tag) else ""

    box = partial(
        Text,
        default="",
        placeholder="0",
        fold="Type the start",
        shown=shown,
        stored=lambda text: text and f"{text}@{tag}",
    )
    return [box(key, f"Start θ{i}") for key, i in zip(_STARTS, "₀₁", strict=True)]


def _draw(points: Points, values: Values) -> Frame:
    logistic, (x, y) = values["kind"] == "logistic", points.xy.T.copy()
    y = (y > 0.5).astype(float) if logistic else y
    if logistic and not np.ptp(y):
        return Frame(hint="Logistic regression needs both classes. Add points near y = 0, and others near y = 1.")
    surface, scaled = Surface(x, y, logistic), values["scaled"]
    start = np.array(
        [typed_measurement(box.shown(values[box.key]).strip() or "0") for box in _start_boxes(points, values)]
    )
    rate = values["logistic_rate" if logistic else "rate"]
    walks = Walk(surface, start, rate, scaled, values["method"] == "stochastic", values["step"]).compared(
        values["compare"]
    )
    own = walks[0]
    paths = [Path(walk.path_for(scaled), walk.name, colour) for walk, colour in zip(walks, _COLOURS, strict=False)]
    rows = next(islice(examples_of_each_step(len(y), own.stochastic), own.steps, None))
    marks = _fits(points, walks)
    if own.stochastic and len(walks) == 1:
        marks.append(Rings(points.xy[rows], colour=palette.CONTRAST, radius=11, width=3))
    contours = contour_chart(surface, scaled, paths, _STARTS)
    working = Panel(_table(walks), name="walks") if len(walks) > 1 else Panel(_arithmetic(own, rows), name="arithmetic")
    return Frame(
        marks=marks,
        panels=[Panel(contours, name="contours"), _progress(walks), working],
        legend=_legend(walks),
    )


def _fits(points: Points, walks: Sequence[Walk]) -> list[Mark]:
    surface = walks[0].surface

    def fit(theta: Floats, colour: str | None, width: float = 3, dashed: bool = False) -> Lines:
        if not surface.logistic:
            return straight(points.view, theta, colour, width, dashed)
        x = along(points.view)
        return curve(x, sigmoid(theta[0] + theta[1] * x), colour, width, dashed)

    best = [fit(surface.converted(surface.centre, True, False), None, 1.5, dashed=True)] if surface.has_lowest else []
    fits = [fit(walk.path_for(False)[-1], colour) for walk, colour in zip(walks, _COLOURS, strict=False)]
    return [*best, *reversed(fits)]


def _legend(walks: Sequence[Walk]) -> str:
    own, surface = walks[0], walks[0].surface
    line = line_text(own.path[-1], "z" if own.scaled else "x")
    parts = [
        "Solid: the fit so far."
        if len(walks) > 1 or own.has_overflowed
        else f"Solid: h = {f'σ({line})' if surface.logistic else line}."
    ]
    if own.scaled:
        mean, sd = surface.scaler.mean[0], surface.scaler.scale[0]
        parts.append(f"Here z = (x − {bracketed(digits(mean, 4))}) / {digits(sd, 4)}.")
    parts += ["Dashed: the best fit."] * surface.has_lowest
    parts += ["The next step follows the ringed point."] * (own.stochastic and len(walks) == 1)
    parts += ["A point above 0.5 has y = 1, and any other has y = 0."] * surface.logistic
    return " ".join(parts)


def _progress(walks: Sequence[Walk]) -> Panel:
    """The cost at each step. A squared cost falls so far that its axis is logarithmic."""
    own, series = walks[0], []
    for walk, colour in zip(walks, _COLOURS, strict=False):
        steps = steps_to_draw(len(walk.path))
        with np.errstate(over="ignore"):
            costs = walk.surface.costs(walk.path_for(True)[steps])
        series.append(Series(steps, costs, colour=colour, with_dots=len(steps) == 1))
    costs = np.concatenate([np.ravel(each.y) for each in series])
    usual = max(costs[0], own.lowest) or 1.0
    ends = np.clip([own.lowest, costs.max()], 1e-6 * usual, 1e3 * usual)
    low, high = math.floor(math.log10(ends[0])), math.floor(math.log10(ends[1])) + 1
    up = Axis("J (log)", (10.0**low, 10.0**high), log=True, ticks=[10.0**low, 10.0 ** ((low + high) // 2), 10.0**high])
    up = Axis("Cost J", (0, ends[1])) if own.surface.logistic else up
    chart = Chart(series, Axis("Step", (0, max(own.steps, 5)), whole=True), up, height=110 if len(walks) == 1 else 135)
    if len(walks) > 1:
        return Panel(chart.html(), name="cost")
    return Panel(join(note(own.verdict), chart.html()), own.state, "cost")


def _arithmetic(walk: Walk, rows: slice) -> Html:
    """The next step, from the examples in `rows`."""
    if walk.has_overflowed:
        return paragraph(f"After step {len(walk.path) - 1:,}, the weights are too large to work with.")
    theta, X, y = walk.path[-1], walk.X[rows], walk.surface.y[rows]
    values, x = gradient(theta, X, y, walk.surface.logistic), "z" if walk.scaled else "x"
    state = f"After {counted(walk.steps, 'step')}, J = {digits(walk.J)}."
    lines = [paragraph(bold(state), " The next step is:")]
    slopes = ("(h − y)", f"(h − y){x}") if walk.stochastic else ("Σ(h − y)/m", f"Σ(h − y){x}/m")
    for i, slope, before, value in zip("₀₁", slopes, theta, values, strict=True):
        working = f"θ{i} ← θ{i} − α·{slope} = {digits(before)} − {digits(walk.rate)}·{bracketed(digits(value))} =\u00a0"
        lines.append(formula(working, bold(digits(before - walk.rate * value))))
    if walk.stochastic:
        at, truth, h = map(digits, (X[0, 1], y[0], y[0] + values[0]))
        lines.append(note(f"The ringed point has {x} = {at} and y = {truth}, and h = {h}."))
    return join(*lines)


def _table(walks: Sequence[Walk]) -> Html:
    name = Html('<span style="color:{}">━━</span> {}')
    rows = [
        (name.format(colour, walk.name), digits(walk.J), walk.state)
        for walk, colour in zip(walks, _COLOURS, strict=False)
    ]
    lowest = note(f"The lowest possible cost is {digits(walks[0].lowest)}.") if walks[0].surface.has_lowest else ""
    return join(table(("", f"J at step {walks[0].steps:,}", "State"), rows), lowest)


TAB = Tab(
    "Gradient descent",
    "regression.descent",
    "**Gradient descent** lowers the cost J step by step. In the chart of θ₀ and θ₁, each ring joins weights of equal "
    "cost. **Click or tap among the rings** to choose a start, and press play. Then raise the learning rate α.",
    CurveBoard(
        _draw, _controls, example=lambda stored: PASSES if stored.get("kind") == "logistic" else "line", tool="move"
    ),
    code=[descend, gradient, cost, examples_of_each_step, highest_rate],
)
