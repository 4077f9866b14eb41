"""Three lines that separate the same points, their margins, and how much noise each can bear."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Switch, Values, steps
from iaa_core.data.points import Points
from iaa_core.formatting import number
from iaa_core.linear import SVM
from iaa_core.linear.machine import Machine
from iaa_core.linear.smo import smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import palette, regions
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel
from iaa_core.views.linear.marks import street_marks
from iaa_core.views.markup import table
from pages.lessons.questions import Tap
from pages.lessons.tab import Tab
from pages.svm.figures.common import SEPARABLE
from pages.svm.two_classes import pair_on_show, trained, two_class_board
from pages.svm.which_line import own_machine
from pages.workspace.scene import Scene

_COLOURS = (palette.CONTRAST, palette.ACCENT, palette.colour(2))
_MOST_CIRCLES = 200
CONTROLS: tuple[Control, ...] = (
    Slider("line", "Line", 0, range(4), names={0: "all three"}),
    Switch("margin", "Show the margin", True),
    Slider("noise", "Noise", 0.0, steps(0, 2, 0.1)),
)


@cached
def three_lines(points: Points) -> list[Machine]:
    """The middle one is the SVM's. The others are turned each way, most of the way to where they would hit a point."""
    best = trained(PlainSVM(math.inf), points).machines_[0]
    assert best.w is not None
    angle, lines = math.atan2(best.w[1], best.w[0]), []
    for way in (-1, 1):
        angles = angle + way * np.append(0, np.geomspace(1e-4, math.pi / 2, 200))
        normals = np.array([np.cos(angles), np.sin(angles)])
        along = points.xy @ normals
        low, high = along[best.signs < 0].max(axis=0), along[best.signs > 0].min(axis=0)
        i = np.flatnonzero(high - low >= best.width / (4 if way < 0 else 6))[-1]
        lines.append(own_machine(points, normals[:, i], -float(low[i] + high[i]) / 2, math.inf))
    return [lines[0], best, lines[1]]


def lines_frame(points: Points, values: Values, earlier: Points | None) -> Frame:
    machines, chosen = three_lines(points), values["line"]
    marks: list[Mark] = []
    for i, (machine, colour) in enumerate(zip(machines, _COLOURS, strict=True), 1):
        assert machine.w is not None
        line = regions.straight_line(points.view, machine.w, machine.b)
        if i == chosen and values["margin"]:
            marks += street_marks(points.view, machine.w, machine.b, colour)
        faint = chosen not in (0, i)
        marks.append(Lines(line, colour, width=1.5 if faint else 3, opacity=0.35 if faint else 1))
        marks += [] if faint else [_name(each, f"Line {i}") for each in line]
    legend = "Each of the three lines separates the two classes."
    if chosen:
        machine = machines[chosen - 1]
        legend = f"Line {chosen} is {number(machine.width / 2, 2)} from its nearest point."
        if values["margin"]:
            legend = f"The margin of line {chosen} is {number(machine.width, 2)} wide."
        if values["noise"]:
            at_risk = machine.margins / machine.norm < values["noise"]
            marks += _circles(points.xy[~at_risk], values["noise"], at_risk=False)
            marks += _circles(points.xy[at_risk], values["noise"], at_risk=True)
            legend = f"{at_risk.sum()} of the {len(points)} points could cross line {chosen}."
    rows = [(f"Line {i}", number(each.width, 2) if chosen else "?") for i, each in enumerate(machines, 1)]
    return Frame(marks=marks, panels=[Panel(table(["", "Margin"], rows, [chosen - 1]), name="widths")], legend=legend)


def _name(line: Floats, text: str) -> Label:
    """Near the upper end of a line."""
    lower, upper = line[np.argsort(line[:, 1])[[0, -1]]]
    x, y = upper + 0.06 * (lower - upper)
    return Label(x, y, text)


def _circles(centres: Floats, radius: float, at_risk: bool) -> list[Lines]:
    angles = np.linspace(0, 2 * math.pi, 33)
    paths = [centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]) for centre in centres[:_MOST_CIRCLES]]
    return [Lines(paths, width=2, fill=0.12) if at_risk else Lines(paths, palette.NEUTRAL, width=1, opacity=0.45)]


def _asks(scene: Scene) -> list[Tap]:
    """A tap chooses the line that is nearest to it."""
    points, _ = pair_on_show(TAB.stage(scene), TAB.key)
    lines = {f"Line {i}": machine for i, machine in enumerate(three_lines(points), 1)}
    widest = max(machine.width for machine in lines.values())
    right = [name for name, machine in lines.items() if math.isclose(machine.width, widest)]
    slips = {
        name: f"It fits these points, but one is only {number(machine.width / 2, 2)} away. A little noise can cross it."
        for name, machine in lines.items()
        if name not in right
    }

    def nearest(x: float, y: float) -> str:
        return min(lines, key=lambda name: _distance(lines[name], x, y))

    return [Tap("Tap the line that you would trust.", list(lines), right, slips, nearest)]


def _distance(machine: Machine, x: float, y: float) -> float:
    assert machine.w is not None
    return float(abs(machine.w @ (x, y) + machine.b) / machine.norm)


TAB = Tab(
    "Several lines",
    "figures.lines",
    "Many lines separate the same points, but their margins differ. **Choose a line**, and let the points move.",
    two_class_board(lines_frame, lambda points, values: CONTROLS, SEPARABLE),
    code=[SVM._fit, smo, Machine.width],
    asks=_asks,
)
