"""What a model is for, shown with a small tree for the penguins: it predicts, it explains, and it can be judged."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.controls import Handle, Values
from iaa_core.data.points import Points
from iaa_core.data.schema import Attribute
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.formatting import number, percent
from iaa_core.jobs import finished
from iaa_core.trees import DecisionTree
from iaa_core.trees.prediction import trace
from iaa_core.trees.wording import Wording
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, join, styled
from pages.evaluate.compare import duration_text, measure
from pages.evaluate.held_out import Scheme
from pages.evaluate.study import study_of_points
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.workspace.scene import Scene

_NEW = Handle("new", "A new penguin", [54.0, 186.0])
_CARD = Html('<div class="iaa-evaluation-card"><b>{}</b><span>{}</span></div>')


def purposes_frame(points: Points, values: Values) -> Frame:
    model = DecisionTree(max_depth=2, pruning="cost-complexity", ccp_alpha=0.02)
    validation, measured = finished(measure(study_of_points(points), model, Scheme(), 0.0))
    tree = model.unfitted().fit(points.xy, points.labels).tree_
    wording = Wording(tree, [Attribute(axis) for axis in points.axes], points.classes)
    leaves = [node for node in tree.nodes() if not node.split]
    (reached,) = trace(tree, np.array(values["new"], dtype=float)).ended
    answers = {leaf: chip(leaf.majority, wording.answer(leaf)) for leaf in leaves}
    known = [_CARD.format(number(value, 0), axis) for axis, value in zip(points.axes, values["new"], strict=True)]
    rules = [
        Html('<p class="{}"><b>if</b> {}<br><b>then</b> {}</p>').format(
            "iaa-marked" if leaf is reached else "",
            join(*wording.conditions(leaf), between=Html("<br><b>and</b> ")),
            answers[leaf],
        )
        for leaf in leaves
    ]
    qualities = [
        _CARD.format(percent(validation.mean, 0), "right, on penguins that it did not learn from"),
        _CARD.format(f"{len(leaves)} rules", "to read"),
        _CARD.format(duration_text(measured.cost.training), f"to learn from {len(points)} penguins"),
    ]
    return Frame(
        measured.regions,
        panels=[
            Panel(join(*known, _CARD.format(answers[reached], "predicted species")), "A new penguin", "prediction"),
            Panel(styled("iaa-evaluation-rules", *rules), "The model", "rules"),
            Panel(join(*qualities), "This model, measured", "qualities"),
        ],
    )


def _view(scene: Scene) -> Board:
    penguins = Scene({"source": "penguins", "x": "bill_length_mm", "y": "flipper_length_mm"}).points
    points = replace(penguins, axes=("bill length (mm)", "flipper length (mm)"))
    return Board(purposes_frame, [_NEW], {"Penguins": points}, mine=False, editable=False)


TAB = Tab(
    "To predict and to understand",
    "figures.purposes",
    "A small tree tells three species of penguin apart. **Drag the knob** to measure a new penguin.",
    _view,
    code=[trace, Wording.conditions, fit_parts],
)
