"""Classify: one record's way down a tree, all at once or one test at a time."""

from __future__ import annotations

import math
from dataclasses import replace

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Slider, Switch, Values, resolve, within
from iaa_core.formatting import number
from iaa_core.practice.marking import OneOf
from iaa_core.practice.shared_slips import ON_THE_THRESHOLD
from iaa_core.trees.impurity import first_best
from iaa_core.trees.missing import shared_out
from iaa_core.trees.prediction import descend, trace
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, stats, styled
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.tables import SLIDE_COLUMNS, cell_text
from iaa_core.views.trees.worked import lit_path, trace_steps
from pages.lessons.records import Record, RecordForm
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet
from pages.trees.chosen_tree import DEPTH, METHOD, captioned, chosen_tree, plain_diagram, root_choice
from pages.trees.common import FOLDED, GROW, GROW_TABLE, chosen_study, tree_files, with_first_step
from pages.trees.lesson_tree import LessonTree, lesson_tree
from pages.trees.study import Study
from pages.workspace.scene import Scene

_KEY = "trees.classify"
_FORM = RecordForm("trees", GROW_TABLE, table=lambda scene: chosen_study(scene).data)


def _controls(study: Study) -> list[Control]:
    answered = Slider("answered", "Tests answered", 0, (*range(6), None), names={None: "all"}, play=True)
    return [
        Switch("steps", "One test at a time", False),
        replace(answered, when={"steps": [True]}),
        Switch("own", "Use another tree", False),
        *(replace(control, when={"own": [True]}) for control in (METHOD, root_choice(study), DEPTH)),
        FOLDED,
    ]


def _tree(study: Study, scene: Scene) -> LessonTree:
    values = resolve(_controls(study), within(_KEY, scene.settings))
    return chosen_tree(study, values) if values["own"] else lesson_tree(study, within(GROW, scene.settings))


def _row(lesson: LessonTree, record: Record) -> Floats:
    schema = lesson.model.schema_
    row: Floats = schema.encode([[record.values.get(j) for j in range(len(schema.names))]])[0]
    return row


def classify_frame(study: Study, lesson: LessonTree, record: Record, values: Values) -> Frame:
    model, row = lesson.model, _row(lesson, record)
    if values["steps"]:
        return Frame(panels=[Panel(_so_far(study, lesson, record, row, values))], notes=study.notes)
    wording, path = lesson.wording(), trace(lesson.root, row)
    diagram = Diagram(wording, model.rules_.criterion, study.labels, values["folded"], lit_path(path))
    steps = join(trace_steps(wording, row, study.labels), note("In the diagram: ", study.key(model)))
    way, rule = ("paths", "rules") if len(path.ended) > 1 else ("path", "rule")
    whose = "your" if lesson.overruled else "the greedy"
    panels = [
        Panel(diagram.svg(), f"Its {way} through {whose} tree", zoom=True),
        Panel(steps, f"Its tests and its {rule}", "verdict"),
    ]
    return Frame(panels=panels, notes=study.notes)


def _so_far(study: Study, lesson: LessonTree, record: Record, row: Floats, values: Values) -> Html:
    """The record over the tests that it has answered. Its class is hidden until it gets to the end."""
    model, path = lesson.model, trace(lesson.root, row)
    answered = math.inf if values["answered"] is None else values["answered"]
    if any(node.depth > answered for node in path.passed):
        node, *others = (node for node in path.passed if node.depth == answered)
        verdict, remark = Html("?"), "Each part of the record goes on by itself."
        if node.split and not others:
            attribute, value = lesson.wording().tested(node), row[node.split.attribute]
            has = "has no value for it" if math.isnan(value) else f"has the value “{cell_text(value, attribute)}”"
            remark = f"This node tests {attribute.name}. The record {has}."
    else:
        winner, ends = first_best(path.shares), "The leaves vote" if len(path.ended) > 1 else "The path ends here"
        verdict = study.chips(model)[winner]
        remark = f"{ends}: {model.classes_[winner]}, with probability {number(path.shares[winner])}."
    fields = [
        (each.name, "not read" if j in record.hints else "blank" if math.isnan(value) else cell_text(value, each))
        for j, (each, value) in enumerate(zip(model.schema_.attributes[:SLIDE_COLUMNS], row, strict=False))
    ]
    card = styled("iaa-trees-record", stats(*fields, (study.data.y.name, verdict)))
    lit = {place: share for place, share in lit_path(path).items() if len(place) <= answered}
    return join(card, captioned(plain_diagram(study, lesson, values, lit), remark))


def _view(scene: Scene) -> Sheet:
    study = chosen_study(scene)
    record, lesson = _FORM.read(study.data, scene.settings), _tree(study, scene)
    return Sheet(lambda values: record.with_hints(classify_frame(study, lesson, record, values)), _controls(study))


def _asks(scene: Scene) -> list[OneOf]:
    """A wrong class is traced to the last test at which another branch leads to it."""
    study = chosen_study(scene)
    lesson = _tree(study, scene)
    row, classes = _row(lesson, _FORM.read(study.data, scene.settings)), list(map(str, lesson.model.classes_))
    path, slips = trace(lesson.root, row), {}
    for node in path.passed:
        if node.split is None or math.isnan(value := row[node.split.attribute]):
            continue
        attribute = lesson.wording().tested(node)
        slip = f"That takes a wrong branch. The record has {attribute.name} = {cell_text(value, attribute)}."
        for child in node.children:
            if child not in path.passed:
                reached = classes[first_best(trace(child, row).shares)]
                slips[reached] = ON_THE_THRESHOLD if value in node.split.thresholds else slip
    right = classes[first_best(path.shares)]
    slips.pop(right, None)
    return [OneOf(f"What the tree predicts for {study.data.y.name}", classes, [right], slips)]


TAB = Tab(
    "Classify",
    _KEY,
    "A record follows one path through the tree from the Grow tab, and that path is a rule. **Change the record**, or "
    "leave a value blank: the record is then divided between the branches.",
    _view,
    code=[trace, descend, shared_out],
    inputs=_FORM.inputs,
    files=tree_files(lambda scene, most: _tree(chosen_study(scene), scene).dot(most)),
    on_show=with_first_step,
    asks=_asks,
    focus=Focus(controls=(".answered", "trees.record.*")),
)
