"""Two SVMs on the same points, each with its own C."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.controls import Choice, Control, Values
from iaa_core.data.points import Points
from iaa_core.formatting import number, percent
from iaa_core.linear.machine import Machine
from iaa_core.linear.smo import smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.linear.marks import svm_drawing
from iaa_core.views.markup import table
from iaa_core.views.thumbnails import thumbnail
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.svm.choosing_c import outcome
from pages.svm.figures.common import EXAMPLES, centred
from pages.svm.two_classes import c_slider, trained

CONTROLS: tuple[Control, ...] = (
    Choice("points", "Data", "Narrow gap", {name: name for name in EXAMPLES}),
    replace(c_slider(0.1, hard=False), key="first", label="First C"),
    replace(c_slider(100.0, hard=False), key="second", label="Second C"),
)


def pair_frame(values: Values) -> Frame:
    return Frame(panels=[_panel(EXAMPLES[values["points"]], values[name], name) for name in ("first", "second")])


def _panel(points: Points, C: float, name: str) -> Panel:
    width, training, held_out = outcome(points, C)
    drawn = thumbnail(points, *svm_drawing(trained(PlainSVM(C), points), points.view))
    rows = [("Training score", percent(training, 0)), ("Cross-validation", percent(held_out, 0))]
    return Panel(centred(drawn, table(["Margin width", number(width, 2)], rows)), f"C = {number(C)}", name)


TAB = Tab(
    "Two values of C",
    "figures.two-c",
    "A small C keeps the margin wide, and a large C avoids errors on the training points. **Change either C**.",
    Sheet(pair_frame, CONTROLS),
    code=[smo, Machine.width],
)
