"""Two trees for one table, which differ in the test at the root."""

from __future__ import annotations

from iaa_core.controls import Control, Values
from iaa_core.trees.induction import grow
from iaa_core.trees.overruling import overrule
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.trees.board import size_text
from pages.lessons.tab import Tab
from pages.trees.chosen_tree import chosen_tree, plain_diagram, root_choice, tree_controls
from pages.trees.common import GROW_TABLE, error_rate, study_sheet
from pages.trees.study import Study


def _controls(study: Study, stored: Values) -> list[Control]:
    return [root_choice(study, "second", "Root of the second tree"), *tree_controls(study)]


def two_trees_frame(study: Study, values: Values) -> Frame:
    panels, n = [], len(study.data.y)
    for name, root in (("first", values["root"]), ("second", values["second"])):
        lesson = chosen_tree(study, {**values, "root": root})
        right = round(n * (1 - error_rate(lesson.root, lesson.model.table_)))
        title = f"{size_text(lesson.root)} · {right:,} of {n:,} rows right"
        panels.append(Panel(plain_diagram(study, lesson, values), title, name, zoom=True))
    return Frame(panels=panels, notes=study.notes)


TAB = Tab(
    "Two trees",
    "figures.two-trees",
    "Many trees fit the same rows. **Choose the test at each root**, and the rest of the tree grows again.",
    study_sheet(two_trees_frame, _controls),
    code=[grow, overrule],
    inputs=GROW_TABLE.inputs,
)
