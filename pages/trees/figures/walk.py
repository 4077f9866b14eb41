"""A record that goes down a tree, one test at a time. Its class is hidden until it gets to the end."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from iaa_core.arrays import Floats
from iaa_core.controls import Slider, Values
from iaa_core.formatting import number, percent
from iaa_core.trees.impurity import first_best
from iaa_core.trees.node import Node
from iaa_core.trees.prediction import descend, trace
from iaa_core.trees.wording import Wording
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, stats
from iaa_core.views.trees.tables import SLIDE_COLUMNS, cell_text
from pages.lessons.records import RecordForm
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.common import GROW_TABLE, chosen_study
from pages.trees.figures.chosen_tree import captioned, chosen_tree, plain_diagram, tree_sheet
from pages.trees.study import Study
from pages.workspace.scene import Scene

_FORM = RecordForm("trees", GROW_TABLE, table=lambda scene: chosen_study(scene).data)
_ANSWERED = Slider("answered", "Tests answered", 0, (*range(6), None), names={None: "all"}, play=True)
_MOST_LIT = 40


def walk_frame(scene: Scene, study: Study, values: Values) -> Frame:
    lesson, given = chosen_tree(study, values), _FORM.read(study.data, scene.settings)
    model, answered = lesson.model, math.inf if values["answered"] is None else values["answered"]
    record = model.schema_.encode([[given.values.get(j) for j in range(len(model.schema_.names))]])[0]
    way = trace(lesson.root, record)
    reached = [node for node in way.passed if node.depth <= answered]
    lit = {
        node.path: f"{percent(share, 0)} of it" if (share := way.passed[node]) < 1 else ""
        for node in reached[:_MOST_LIT]
    }
    winner = first_best(way.shares)
    if len(reached) < len(way.passed):
        verdict, remark = Html("?"), _next_test(lesson.wording(), [n for n in reached if n.depth == answered], record)
    else:
        verdict = study.chips(model)[winner]
        ends = "The leaves vote" if len(way.ended) > 1 else "The path ends here"
        remark = f"{ends}: {model.classes_[winner]}, with probability {number(way.shares[winner])}."
    fields = [
        (each.name, "not read" if j in given.hints else "blank" if math.isnan(value) else cell_text(value, each))
        for j, (each, value) in enumerate(zip(model.schema_.attributes[:SLIDE_COLUMNS], record, strict=False))
    ]
    card = Html('<div class="iaa-trees-record">{}</div>').format(stats(*fields, (study.data.y.name, verdict)))
    panel = Panel(join(card, captioned(plain_diagram(study, lesson, values, lit), remark)))
    return given.with_hints(Frame(panels=[panel], notes=study.notes))


def _next_test(wording: Wording, places: Sequence[Node], record: Floats) -> str:
    """A record with a blank may be in several `places` at once."""
    node, *others = places
    if others or node.split is None:
        return "Each part of the record goes on by itself."
    attribute, value = wording.tested(node), record[node.split.attribute]
    has = "has no value for it" if math.isnan(value) else f"has the value “{cell_text(value, attribute)}”"
    return f"This node tests {attribute.name}. The record {has}."


def _view(scene: Scene) -> Sheet:
    return tree_sheet(partial(walk_frame, scene), lambda study: [_ANSWERED])(scene)


TAB = Tab(
    "A record walks down a tree",
    "figures.walk",
    "A record starts at the root, and each test sends it down one branch. **Answer the tests** one at a time.",
    _view,
    code=[trace, descend],
    inputs=_FORM.inputs,
)
