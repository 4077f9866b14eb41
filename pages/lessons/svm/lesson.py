"""What the tabs share: their examples, the C slider, and narrowing any points down to two classes."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from iaa_core.arrays import Bools
from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Control, Slider, Values, log_steps
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.errors import FitError
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.linear.board import chosen_pair
from iaa_core.views.markup import note
from pages.lessons.playground import drawing_hint

M = TypeVar("M", bound=Classifier)

PRICES = log_steps(0.001, 1000, (1, 1.5, 2, 3, 5, 7))


def _clouds(size: int, apart: float, spread: float, seed: int) -> Points:
    """Two round clouds, either side of a slanting line. Links store edits to these, so they must never change."""
    labels = np.arange(size) % 2
    scatter = np.random.RandomState(seed).standard_normal((size, 2))
    xy = np.outer(2 * labels - 1, [0.85 * apart, 0.53 * apart]) + spread * scatter
    return Points(xy.round(2), labels)


APART = _clouds(24, 2.7, 1.05, seed=1486)
OVERLAPPING = _clouds(30, 1.8, 1.4, seed=4006)
NARROW = _clouds(37, 2.2, 1.15, seed=670)
OUTLIER = generate("outlier", 40, 0.2)


@dataclass(frozen=True)
class Lesson:
    """A tab. `draw` is given two classes of points, the controls' values, and those classes before the last edit."""

    examples: Mapping[str, Points]
    own_controls: Callable[[Points, Values], Sequence[Control]]
    draw: Callable[[Points, Values, Points | None], Frame]

    def controls(self, points: Points, values: Values) -> list[Control]:
        pair = ALGORITHMS["svm"].extras(points, values)
        return [*(replace(control, label="Classes") for control in pair), *self.own_controls(points, values)]

    def frame(self, points: Points, values: Values, earlier: Points | None = None) -> Frame:
        if hint := drawing_hint(points):
            return without_model(hint)
        pair = chosen_pair(points.present.tolist(), values)
        kept = np.isin(points.labels, pair)
        before = _only(earlier, np.isin(earlier.labels, pair)) if earlier else None
        try:
            frame = self.draw(_only(points, kept), values, before if before and len(before.present) == 2 else None)
        except FitError as error:
            return without_model(str(error))
        return frame if kept.all() else replace(frame, marks=[*frame.marks, Rings(points.xy[~kept], "veil")])


def price_slider(default: float | None, hard: bool = True) -> Slider:
    """C. With `hard`, its last stop is None: the hard margin."""
    tip = "The price of each unit of slack. The hard margin allows none."
    return Slider("C", "C", default, (*PRICES, None) if hard else PRICES, names={None: "∞, hard margin"}, help=tip)


def price(values: Values) -> float:
    return math.inf if values["C"] is None else float(values["C"])


@cached
def trained(model: M, points: Points) -> M:
    return model.unfitted().fit(points.xy, points.labels)


def without_model(hint: str) -> Frame:
    """It keeps a panel, so that the board stays where it is."""
    return Frame(hint=hint, panels=[Panel(note("There is no boundary to explain yet."))])


def _only(points: Points, kept: Bools) -> Points:
    return points if kept.all() else replace(points, xy=points.xy[kept], labels=points.labels[kept])
