"""Classify: one record's way down the tree from the Grow tab."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from iaa_core.controls import Picked, Values, within
from iaa_core.trees.missing import shared_out
from iaa_core.trees.prediction import descend, trace
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.worked import lit_path, trace_steps
from pages.lessons.records import RecordForm
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.common import GROW, GROW_TABLE, LESSON_TREE_FILES, chosen_study, with_first_step
from pages.trees.lesson_tree import LessonTree, lesson_tree
from pages.trees.study import Study
from pages.workspace.scene import Scene

CONTROLS = [Picked("folded", "Folded nodes", "")]
_FORM = RecordForm("trees", GROW_TABLE, table=lambda scene: chosen_study(scene).data)


def classify_frame(study: Study, lesson: LessonTree, record: Mapping[int, Any], values: Values) -> Frame:
    """`record` gives values by the position of their column. The others are blank."""
    model = lesson.model
    row = model.schema_.encode([[record.get(j) for j in range(len(model.schema_.names))]])[0]
    wording, path = lesson.wording(), trace(lesson.root, row)
    diagram = Diagram(wording, model.rules_.criterion, study.labels, values["folded"], lit_path(path))
    steps = join(trace_steps(wording, row, study.labels), note("In the diagram: ", study.key(model)))
    way, rule = ("paths", "rules") if len(path.ended) > 1 else ("path", "rule")
    return Frame(
        panels=[
            Panel(diagram.svg(), f"Its {way} through {'your' if lesson.overruled else 'the greedy'} tree", zoom=True),
            Panel(steps, f"Its tests and its {rule}", "verdict"),
        ],
        notes=study.notes,
    )


def _view(scene: Scene) -> Sheet:
    study = chosen_study(scene)
    record = _FORM.read(study.data, scene.settings)
    lesson = lesson_tree(study, within(GROW, scene.settings))
    return Sheet(lambda values: record.with_hints(classify_frame(study, lesson, record.values, values)), CONTROLS)


TAB = Tab(
    "Classify",
    "trees.classify",
    "A record follows one path through the tree from the Grow tab, and that path is a rule. **Change the record**, or "
    "leave a value blank: the record is then divided between the branches.",
    _view,
    code=[trace, descend, shared_out],
    inputs=_FORM.inputs,
    files=LESSON_TREE_FILES,
    on_show=with_first_step,
)
