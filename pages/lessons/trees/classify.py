"""Classify: one record's way down the tree from the Grow tab."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from iaa_core.controls import Picked, Values
from iaa_core.formatting import percent
from iaa_core.trees.inspection import trace
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.worked import trace_steps
from pages.lessons.trees.growth import Growth
from pages.lessons.trees.study import Study

CONTROLS = [Picked("folded", "Folded nodes", "")]
_MOST_LIT = 40


def classify_frame(study: Study, growth: Growth, record: Mapping[int, Any], values: Values) -> Frame:
    """`record` gives values by the position of their column. The others are blank."""
    model = growth.model
    row = model.schema_.encode([[record.get(j) for j in range(len(model.schema_.names))]])[0]
    wording, path = study.wording(model, model.grown_), trace(model.grown_, row)
    passed = list(path.passed.items())[:_MOST_LIT]
    lit = {node: f"{percent(share, 0)} of it" if share < 1 else "" for node, share in passed}
    diagram = Diagram(wording, model.rules_.criterion, study.labels, values["folded"], lit)
    steps = join(trace_steps(wording, row, study.labels), note("In the diagram: ", study.key(model)))
    way, rule = ("paths", "rules") if len(path.ended) > 1 else ("path", "rule")
    return Frame(
        panels=[
            Panel(diagram.svg(), f"Its {way} through {'your' if growth.words else 'the greedy'} tree", zoom=True),
            Panel(steps, f"Its tests and its {rule}", "verdict"),
        ],
        notes=study.notes,
    )
