"""The kind of view that every tab of this page has, and the controls that several of them share."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

import numpy as np

from iaa_core.catalog.regressors import STRENGTH
from iaa_core.controls import Handle, Slider, Values, log_steps, resolve, within
from iaa_core.data.curves import CURVES
from iaa_core.data.points import Box, Points
from iaa_core.views.frame import Frame
from pages.live.stage import Board, Draft, Stage
from pages.regression.data import DATA, Source
from pages.workspace.scene import Scene

MOST_DEGREE = 15
DEGREE = Slider(
    "degree", "Polynomial degree", 1, range(1, MOST_DEGREE + 1),
    help="Degree 1 is a line. Each higher degree adds one more power of x, so the curve can bend once more.",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class CurveBoard(Board):
    """A `Board` on the page's shared points. `example` names the data that it first shows, given its stored settings.

    `draft` starts the same frame as `frame`, to be made in steps.
    """

    example: Callable[[Values], str]
    draft: Callable[[Points, Values], Draft] | None = None

    def stage(self, scene: Scene, key: str) -> Stage:
        stored = within(key, scene.settings)
        source = Source.of(scene, self.example(stored))
        points = scene.edited(source.origin)
        own = self.controls(points, stored) if callable(self.controls) else self.controls
        values = resolve(own, stored)
        values |= {
            each.key: each.default for each in own if isinstance(each, Handle) and _is_lost(values[each.key], points)
        }
        hint = _hint(points)
        stage = Stage(
            [control.under(key) for control in own],
            {f"{key}.{name}": value for name, value in values.items()},
            lambda earlier: Frame(hint=hint) if hint else self.frame(points, values),
            source.origin,
            points,
            data_keys=list(source.values),
            editable=True,
            tool=self.tool,
            draft=partial(self.draft, points, values) if self.draft and not hint else None,
        )
        if points is not source.origin.points and DATA not in scene.settings and source.values[DATA] in CURVES:
            stage = replace(stage, stores={DATA: source.values[DATA]})  # the other tabs then show the edited points too
        return stage.after(source.controls, source.values)


def _is_lost(knob: list[float], points: Points) -> bool:
    """Whether a knob was left out of view by data in other units."""
    low, high = np.reshape(points.view, (2, 2)).T
    return bool((np.abs((knob - low) / (high - low) - 0.5) > 0.5001).any())


def _hint(points: Points) -> str:
    if len(points) < 2:
        return "Click or tap on the board to add at least two points. The height of a point is the number to predict."
    return "" if np.ptp(points.xy[:, 0]) else "All the points have the same x. Add one further left or right."


def strength_slider(view: Box, stored: Values) -> Slider:
    """Ridge's λ has no units. The lasso's has those of y, so its stops follow the height of the view."""
    power = round(math.log10((view.top - view.bottom) / 12)) if stored.get("penalty") == "lasso" else 0
    stops = log_steps(float(f"1e{power - 6}"), float(f"1e{power + 3}"), (1, 3))
    short = {stop: f"{Decimal(repr(stop)):.0e}".replace("+", "").replace("-", "−") for stop in stops}
    names = {stop: text for stop, text in short.items() if not 1e-3 <= stop < 1e4}
    return replace(STRENGTH, stops=stops, names=names, default=stops[8], play=True)
