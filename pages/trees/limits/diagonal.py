"""Diagonal: a slanting boundary becomes a staircase."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Slider, Switch, Values
from iaa_core.data.points import Points
from iaa_core.formatting import percent
from iaa_core.trees import induction
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.thresholds import split_number
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note, table
from iaa_core.views.regions import areas, grid
from iaa_core.views.trees.regions import tiles
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Board
from pages.playground.stage import need_two_classes
from pages.trees.limits.common import fit_and_validate

_SCATTER = np.random.RandomState(0).uniform(-4.8, 4.8, (500, 2)).round(2)
_APART = _SCATTER[np.abs(_SCATTER[:, 0] - _SCATTER[:, 1]) > 0.1]
EXAMPLES = {"Diagonal": Points(_APART, (_APART[:, 0] > _APART[:, 1]).astype(np.intp))}
CONTROLS: list[Control] = [
    Slider("depth", "Max depth", 8, range(1, 13)),
    Switch("slanted", "Add x − y and x + y", False, help="Two more columns, worked out from the two axes."),
]


def diagonal_frame(points: Points, values: Values) -> Frame:
    need_two_classes(points)
    blank, rows = PlainTree(max_depth=values["depth"]), []
    for name, X in (("x and y", points.xy), ("Also x − y, x + y", _slanted(points.xy))):
        model, result = fit_and_validate(blank, X, points)
        rows.append([name, model.n_leaves_, percent(model.score(X, points.labels)), percent(result.mean)])
    X = _slanted(points.xy) if values["slanted"] else points.xy
    model = fit_and_validate(blank, X, points)[0]
    content = join(
        table(["Columns", "Leaves", "Training", "Cross-validated"], rows, [int(values["slanted"])]),
        note("More depth only makes the steps finer. A column that runs across the boundary removes them."),
    )
    return Frame(
        areas(points.view, model.class_scores(_slanted(grid(points.view))), model.classes_)
        if values["slanted"]
        else tiles(model.flat_, model.classes_),
        wrong=points.xy[model.predict(X) != points.labels],
        panels=[Panel(content, "The columns that the tree may test", "summary")],
    )


def _slanted(xy: Floats) -> Floats:
    return np.column_stack([xy, xy[:, 0] - xy[:, 1], xy[:, 0] + xy[:, 1]])


TAB = Tab(
    "Diagonal",
    "trees.diagonal",
    "Each test looks at one axis, so a slanting boundary becomes a staircase. **Change the depth**, then **add x − "
    "y** as a column.",
    Board(diagonal_frame, CONTROLS, EXAMPLES),
    code=[induction.grow, induction.best_split, split_number],
    focus=Focus(controls=(".depth", ".slanted")),
)
