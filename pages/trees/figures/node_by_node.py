"""The recursive algorithm at work: every node in turn, leaves too, beside the rows that reach it."""

from __future__ import annotations

from iaa_core.controls import Control, Slider, Values, resolve
from iaa_core.trees.induction import divide, grow, may_split
from iaa_core.trees.node import Node
from iaa_core.trees.prediction import rows_at
from iaa_core.trees.wording import Wording
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.trees.tables import typed_table
from pages.lessons.tab import Tab
from pages.trees.chosen_tree import chosen_tree, plain_diagram, tree_controls
from pages.trees.common import GROW_TABLE, study_sheet
from pages.trees.study import Study


def _controls(study: Study, stored: Values) -> list[Control]:
    choosing = tree_controls(study)
    n = len(chosen_tree(study, resolve(choosing, stored)).root.nodes())
    return [Slider("node", "Node", 1, range(1, n + 1), play=True, ahead=n <= 60), *choosing]


def node_frame(study: Study, values: Values) -> Frame:
    lesson = chosen_tree(study, values)
    paths = sorted(node.path for node in lesson.root.nodes())  # recursion finishes each branch before the next
    model, path, later = lesson.model, paths[values["node"] - 1], set(paths[values["node"] :])
    diagram = plain_diagram(study, lesson.cut_back(lambda node: node.path in later), values, {path: ""}, later)
    here = rows_at(lesson.root, model.table_, path).index.tolist()
    rows = typed_table(model.table_, study.chips(model), study.data.y, here)
    return Frame(
        panels=[Panel(rows, name="rows"), Panel(diagram, _decision(lesson.wording(), lesson.root.at(path)), zoom=True)],
        notes=study.notes,
    )


def _decision(wording: Wording, node: Node) -> str:
    if node.split:
        return f"The node is mixed, so test {wording.tested(node).name}."
    kind = "empty" if node.weight == 0 else "pure" if node.shares.max() == 1 else "not split"
    return f"The node is {kind}, so it is a leaf: {wording.answer(node)}."


TAB = Tab(
    "Node by node",
    "figures.node-by-node",
    "The marked rows reach the marked node. **Step through the nodes** in the order in which recursion meets them.",
    study_sheet(node_frame, _controls),
    code=[grow, may_split, divide, rows_at],
    inputs=GROW_TABLE.inputs,
)
