"""A line to drag across the four points of a gate, and the reason why none can solve XOR."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.controls import Control, Handle, Switch, Values
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.neural.rule import Neuron
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel, Rings
from iaa_core.views.markup import chip, table
from iaa_core.views.neural.board import half_planes, neuron_line
from iaa_core.views.neural.worked import short, signed
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.neural.common import centred
from pages.neural.examples import signed_gate
from pages.neural.learning import outline, overlap

EXAMPLES = {key.upper(): signed_gate(key) for key in ("xor", "and", "or")}
CONTROLS: tuple[Control, ...] = (
    Switch("reason", "Join the points of each class", True),
    Handle("start", "Knob 1 of your line", [-0.35, 0.7]),
    Handle("end", "Knob 2 of your line", [0.7, -0.35]),
)


def line_frame(points: Points, values: Values) -> Frame:
    neuron = _neuron(points, values)
    wrong = (neuron.outputs(points.xy) > 0) != points.labels
    marks: list[Mark] = [Lines(neuron_line(neuron, points.view), width=2.5)]
    for (x, y), label in zip(points.xy.tolist(), points.labels.tolist(), strict=True):
        marks.append(Label(x, y + (0.17 if y else -0.17), f"y = {signed(label)}"))
    if values["reason"]:
        marks += [replace(outline(points, label), width=3.5, dash="dashed") for label in (0, 1)]
        if (spot := overlap(points)) is not None:
            marks.append(Rings(spot[None], "diamond", radius=9, width=2.5))
    rows = [[*map(short, x), chip(y, signed(y))] for x, y in zip(points.xy, points.labels.tolist(), strict=True)]
    return Frame(
        half_planes(neuron, points.view),
        [*marks, Rings(points.xy[wrong], radius=15, width=2.5)],
        panels=[Panel(centred(table([*points.axes, "y"], rows)), values["data"], "rows")],
        legend=f"This line gets {(~wrong).sum()} of {len(points)} right."
        + " A ring marks a mistake." * bool(wrong.any()),
    )


def _neuron(points: Points, values: Values) -> Neuron:
    """The neuron whose line goes through both knobs. Its +1 side is the one that gets more points right."""
    start, end = np.clip([values["start"], values["end"]], points.view.left, points.view.right)
    normal = np.array([start[1] - end[1], end[0] - start[0]])
    if not normal.any():
        raise DataError("Both knobs are on one spot. Drag them apart to make a line.")
    both = [Neuron.of(side * np.append(normal, normal @ start)) for side in (1, -1)]
    return max(both, key=lambda neuron: int(((neuron.outputs(points.xy) > 0) == points.labels).sum()))


TAB = Tab(
    "A line for XOR",
    "figures.xor-line",
    "A perceptron with two inputs is one line. **Drag the two knobs**, and try to get all four points right.",
    Board(line_frame, CONTROLS, EXAMPLES, mine=False, editable=False),
    code=[Neuron.sums, Neuron.outputs],
)
