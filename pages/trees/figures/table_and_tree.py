"""A table with its attribute types, the tree that is grown from it, and what that tree relies on."""

from __future__ import annotations

from iaa_core.controls import Control, Slider, Values
from iaa_core.trees.importance import importances
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.induction import grow
from iaa_core.trees.prediction import trace
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import styled
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.tables import SLIDE_ROWS, importance_table, typed_table
from pages.lessons.tab import Tab
from pages.trees.chosen_tree import METHOD, captioned, chosen_tree, named_key, plain_diagram, tree_controls
from pages.trees.common import GROW_TABLE, study_sheet
from pages.trees.study import Study


def _controls(study: Study, stored: Values) -> list[Control]:
    row = Slider("row", "Follow row", 0, range(min(len(study.data.y), SLIDE_ROWS) + 1), names={0: "none"})
    return [row, *tree_controls(study)]


def table_frame(study: Study, values: Values) -> Frame:
    lesson, followed = chosen_tree(study, values), [values["row"] - 1] if values["row"] else []
    model, tree = lesson.model, lesson.root
    lit = {node.path: "" for row in followed for node in trace(tree, model.table_.X[row]).passed}
    diagram = plain_diagram(study, lesson, values, lit)
    shares = importances(tree, IMPURITIES[model.rules_.criterion], len(model.schema_.names))
    bars = styled("iaa-trees-bars", importance_table(model.schema_.names, shares))
    described = f"{METHOD.options[values['method']]} · {size_text(tree)}"
    return Frame(
        panels=[
            Panel(typed_table(model.table_, study.chips(model), study.data.y, followed), name="rows"),
            Panel(diagram, zoom=True),
            Panel(captioned(diagram, named_key(study, lesson)), described, "described"),
            Panel(bars, f"A tree with {size_text(tree)}", "importance"),
        ],
        notes=study.notes,
    )


TAB = Tab(
    "A table and its tree",
    "figures.table-tree",
    "Each row of the table follows one path through the tree. **Follow a row**, or choose another test for the root.",
    study_sheet(table_frame, _controls),
    code=[grow, trace, importances],
    inputs=GROW_TABLE.inputs,
)
