"""Deleting a support vector, or other points, and training the SVM again."""

from __future__ import annotations

import numpy as np

from iaa_core.controls import Choice, Control, Switch, Values
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.formatting import number
from iaa_core.linear import SVM
from iaa_core.linear.machine import Machine
from iaa_core.linear.svm import PlainSVM
from iaa_core.practice.marking import OneOf
from iaa_core.views import palette, regions
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel, Rings
from iaa_core.views.linear.marks import support_rings, svm_drawing
from iaa_core.views.markup import stats
from pages.lessons.tab import Tab
from pages.svm.figures.common import EXAMPLES
from pages.svm.two_classes import c_slider, chosen_c, pair_on_show, trained, two_class_board
from pages.workspace.scene import Scene

_DELETED = {"none": "Nothing", "other": "P", "support": "Q", "others": "All without a ring"}
_MOST_TRIED = 4
_LEAST_SHIFT = 1e-6
_MOVES, _STAYS = "The boundary moves", "The boundary stays"


def _controls(points: Points, values: Values) -> list[Control]:
    return [
        Choice("deleted", "Delete", "none", _DELETED),
        Switch("named", "Name the points P and Q", True),
        c_slider(None if values["data"] == "Apart" else 1.0),
    ]


def without(points: Points, rows: list[int], C: float) -> SVM:
    rest = points.take(np.delete(np.arange(len(points)), rows))
    if len(rest.present) < 2:
        raise FitError("That would delete a whole class. Add more points.")
    return trained(PlainSVM(C), rest)


def candidates(points: Points, model: SVM) -> dict[str, list[int]]:
    """The rows that each choice deletes. Q is the support vector that matters most, of the few with the largest α."""
    machine = model.machines_[0]
    others = [row for row in np.argsort(machine.margins).tolist() if not machine.is_support[row]]
    has_company = np.bincount(points.labels)[points.labels] > 1
    support = [row for row in np.argsort(-machine.alpha).tolist() if machine.is_support[row] and has_company[row]]
    support = sorted(support[:_MOST_TRIED], key=lambda row: -_shift(points, model, without(points, [row], model.C)))
    return {"none": [], "other": others[len(others) // 2 :][:1], "support": support[:1], "others": others}


def deleting_frame(points: Points, values: Values, earlier: Points | None) -> Frame:
    view, before = points.view, trained(PlainSVM(chosen_c(values)), points)
    rows = candidates(points, before)
    gone = rows[values["deleted"]]
    model = without(points, gone, before.C)
    areas, lines = svm_drawing(model, view)
    support = np.delete(points.xy, gone, axis=0)[model.support_]
    marks: list[Mark] = [*lines, support_rings(support), Rings(points.xy[gone], "veil")]
    for key in ("other", "support") if values["named"] else ():
        marks += [Label(x, y + 0.05 * (view.top - view.bottom), _DELETED[key]) for x, y in points.xy[rows[key]]]
    legend = "The rings mark the support vectors."
    if gone:
        subject = f"these {len(gone)} points" if values["deleted"] == "others" else _DELETED[values["deleted"]]
        legend = f"Without {subject}, the boundary stays where it was."
        if _shift(points, before, model) > _LEAST_SHIFT:
            legend = f"Without {subject}, the boundary moves. Grey: where it was."
            ghost = regions.straight_line(view, before.coef_[0], before.intercept_[0])
            marks.insert(0, Lines(ghost, palette.NEUTRAL, width=7, opacity=0.45))
    figures = stats(("Margin", number(model.machines_[0].width)), ("Support vectors", len(support)))
    return Frame(areas, marks, points.xy[gone], panels=[Panel(figures, name="scores")], legend=legend)


def _shift(points: Points, before: SVM, after: SVM) -> float:
    return float(np.abs(after.decision_function(points.xy) - before.decision_function(points.xy)).max())


def _asks(scene: Scene) -> list[OneOf]:
    points, values = pair_on_show(TAB.stage(scene), TAB.key)
    before = trained(PlainSVM(chosen_c(values)), points)
    rows, parts = candidates(points, before), []
    why_it_stays = {
        "other": "Not every point matters. P is no support vector, so it does not hold the margin.",
        "support": "Q is a support vector, but other points hold the margin in the same place.",
    }
    for key in filter(rows.get, why_it_stays):
        if _shift(points, before, without(points, rows[key], before.C)) > _LEAST_SHIFT:
            right, slips = _MOVES, {_STAYS: f"One point can matter. {_DELETED[key]} holds the margin in its place."}
        else:
            right, slips = _STAYS, {_MOVES: why_it_stays[key]}
        parts.append(OneOf(f"Without {_DELETED[key]}", (_MOVES, _STAYS), [right], slips))
    if not parts:
        raise DataError("No point can be deleted here. Add more points.")
    return parts


TAB = Tab(
    "Deleting a point",
    "figures.deleting",
    "Q is a support vector, and P is not. **Delete each of them**, and see whether the boundary moves.",
    two_class_board(deleting_frame, _controls, EXAMPLES),
    code=[SVM._fit, Machine.of, Machine.is_support],
    asks=_asks,
)
