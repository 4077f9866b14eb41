"""Why each leaf of the tax tree is a leaf."""

from __future__ import annotations

import pandas as pd

from iaa_core.controls import Control, Switch, Values
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.trees.induction import grow, may_split
from iaa_core.trees.node import Node
from iaa_core.views.frame import Frame, Panel
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.chosen_tree import DEPTH, captioned, chosen_tree, named_key, plain_diagram
from pages.trees.common import FOLDED
from pages.trees.lesson_tree import LessonTree
from pages.trees.study import study_of

_COPIED = 2  # the position of the row that gets a twin
_PURE = "one class"
CONTROLS: list[Control] = [Switch("twin", f"Copy row {_COPIED + 1}, with the other class", False), DEPTH, FOLDED]


def stopping_frame(values: Values) -> Frame:
    tax = load_table("tax")
    if values["twin"]:
        X = pd.concat([tax.X, tax.X.iloc[[_COPIED]]], ignore_index=True)
        tax = Dataset(X, pd.Series([*tax.y, "Yes"], name=tax.y.name))
    study = study_of(tax)
    lesson = chosen_tree(study, {**values, "method": "cart", "root": "0"})
    reasons = {node.path: _reason(lesson, node) for node in lesson.root.nodes() if not node.split}
    mixed = {path: reason for path, reason in reasons.items() if reason != _PURE}
    diagram = plain_diagram(study, lesson, values, mixed or reasons)
    return Frame(panels=[Panel(captioned(diagram, named_key(study, lesson)))])


def _reason(lesson: LessonTree, leaf: Node) -> str:
    if not lesson.model.table_.is_mixed(leaf.counts):
        return _PURE
    return "stopped early" if lesson.inspect(leaf.path).contenders() else "identical rows"


TAB = Tab(
    "When to stop",
    "figures.stopping",
    "A marked leaf says why it is not split. **Add a row** that is a copy of another, or **limit the depth**.",
    Sheet(stopping_frame, CONTROLS),
    code=[grow, may_split],
)
