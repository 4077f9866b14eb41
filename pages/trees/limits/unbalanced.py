"""Unbalanced classes: a rare class is missed, unless its rows weigh more."""

from __future__ import annotations

from iaa_core.class_weights import class_weights
from iaa_core.controls import Control, Slider, Switch, Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.formatting import percent
from iaa_core.trees import induction
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.table import LabelledTable
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import chip, join, note, table
from iaa_core.views.trees.regions import tiles
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Board
from pages.playground.stage import need_two_classes
from pages.trees.limits.common import fit_and_validate

EXAMPLES = {"Unbalanced": generate("unbalanced", 400, 0.55)}
CONTROLS: list[Control] = [
    Switch(
        "weights",
        "Balance the classes",
        False,
        help="Give the rows weights, so that every class has the same total weight.",
    ),
    Slider("depth", "Max depth", 2, range(1, 9)),
]


def unbalanced_frame(points: Points, values: Values) -> Frame:
    need_two_classes(points)
    fits = [
        fit_and_validate(PlainTree(max_depth=values["depth"], class_weight=weight), points.xy, points)
        for weight in (None, "balanced")
    ]
    right = [result.predictions == points.labels for _, result in fits]
    rows: list[list[object]] = []
    for label in points.present:
        mine = points.labels == label
        rows.append([chip(label, points.classes[label]), mine.sum(), *(percent(each[mine].mean()) for each in right)])
    rows.append(["All points", len(points), *(percent(each.mean()) for each in right)])
    content = join(
        table(["Class", "Points", "No weights", "Balanced"], rows),
        note("The figures are cross-validated. Weights usually help the rare class and harm the common one."),
    )
    model = fits[values["weights"]][0]
    return Frame(
        tiles(model.flat_, model.classes_),
        wrong=points.xy[model.predict(points.xy) != points.labels],
        panels=[Panel(content, "How much of each class is found", "summary")],
    )


TAB = Tab(
    "Unbalanced classes",
    "trees.unbalanced",
    "A leaf predicts its most common class. So a tree or a forest can miss a rare class and still have high accuracy. "
    "**Balance the classes** and compare how much of each is found.",
    Board(unbalanced_frame, CONTROLS, EXAMPLES),
    code=[class_weights, LabelledTable.counts_by_group, induction.grow],
    focus=Focus(controls=(".weights", ".depth")),
)
