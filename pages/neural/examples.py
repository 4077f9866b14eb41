"""The small sets of points that the tabs share."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.data.points import Box, Points
from iaa_core.views.frame import Frame, Rings
from iaa_core.views.neural.cube import corners
from pages.neural.neuron import GATES
from pages.playground.stage import need_two_classes


def gate_points(key: str, copies: int = 1) -> Points:
    """The four rows of a truth table or, with more copies, a cluster around each."""
    xy = np.tile(corners(2), (copies, 1))
    labels = np.array([GATES[key].fires(int(row.sum())) for row in xy], dtype=np.intp)
    if copies > 1:
        xy += np.random.default_rng(0).normal(0, 0.11, xy.shape).round(2)
    return Points(xy, labels, ("false", "true"), ("x₁", "x₂"), Box(-0.6, 1.6, -0.6, 1.6))


def first_two_classes(points: Points) -> Points:
    need_two_classes(points)
    chosen = points.labels <= points.present[1]
    return replace(points, xy=points.xy[chosen], labels=points.labels[chosen])


def other_classes_veiled(frame: Frame, points: Points) -> Frame:
    """A frame made from `first_two_classes`, saying so if that left any points out."""
    if len(points.present) == 2:
        return frame
    first, second = (points.classes[label] for label in points.present[:2])
    return replace(
        frame,
        marks=[Rings(points.xy[points.labels > points.present[1]], "veil"), *frame.marks],
        notes=[*frame.notes, f"This tab uses two classes: “{first}” and “{second}”."],
    )


def signed_gate(key: str) -> Points:
    """A gate's four points, with the classes named as on the slides."""
    return replace(gate_points(key), classes=("y = −1", "y = +1"))
