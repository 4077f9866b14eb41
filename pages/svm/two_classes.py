"""What the tabs share: the C slider, and narrowing any points down to two classes."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Control, Slider, Values, log_steps, within
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.linear.board import chosen_pair
from iaa_core.views.markup import note
from pages.live import budget
from pages.live.stage import Board, Stage
from pages.playground.stage import drawing_hint

M = TypeVar("M", bound=Classifier)

C_STOPS = log_steps(0.001, 1000, (1, 1.5, 2, 3, 5, 7))


def two_class_board(
    draw: Callable[[Points, Values, Points | None], Frame],
    own_controls: Callable[[Points, Values], Sequence[Control]],
    examples: Mapping[str, Points],
) -> Board:
    """`draw` is given two classes of points, the controls' values, and those classes before the last edit."""

    def controls(points: Points, values: Values) -> list[Control]:
        pair = ALGORITHMS["svm"].extras(points, values)
        return [*(replace(control, label="Classes") for control in pair), *own_controls(points, values)]

    def frame(points: Points, values: Values, earlier: Points | None = None) -> Frame:
        if hint := drawing_hint(points):
            return without_model(hint)
        pair = chosen_pair(points.present.tolist(), values)
        in_pair = np.isin(points.labels, pair)
        before = earlier.take(np.isin(earlier.labels, pair)) if earlier else None
        try:
            drawn = draw(points.take(in_pair), values, before if before and len(before.present) == 2 else None)
        except FitError as error:
            return without_model(str(error))
        return drawn if in_pair.all() else replace(drawn, marks=[*drawn.marks, Rings(points.xy[~in_pair], "veil")])

    return Board(frame, controls, examples, tool="move", ghost=True)


def pair_on_show(stage: Stage, key: str) -> tuple[Points, Values]:
    """What a `two_class_board` draws: its two classes of points, and its controls' values."""
    points, values = stage.points, within(key, stage.values)
    assert points is not None
    if hint := drawing_hint(points):
        raise DataError(hint)
    return points.take(np.isin(points.labels, chosen_pair(points.present.tolist(), values))), values


def c_slider(default: float | None, hard: bool = True) -> Slider:
    """C. With `hard`, its last stop is None: the hard margin."""
    tip = "The cost of each unit of slack. The hard margin allows none."
    return Slider("C", "C", default, (*C_STOPS, None) if hard else C_STOPS, names={None: "∞, hard margin"}, help=tip)


def chosen_c(values: Values) -> float:
    return math.inf if values["C"] is None else float(values["C"])


@cached
def trained(model: M, points: Points) -> M:
    return budget.limited(model, budget.Size.of(points)).fit(points.xy, points.labels)


def without_model(hint: str) -> Frame:
    """It keeps a panel, so that the board stays where it is."""
    return Frame(hint=hint, panels=[Panel(note("There is no boundary to explain yet."))])
