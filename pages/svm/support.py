"""Support vectors: where each point stands, its α and its slack, and what an edit does to the boundary."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.controls import Values
from iaa_core.data.points import Box, Points
from iaa_core.errors import FitError
from iaa_core.formatting import number
from iaa_core.linear import SVM
from iaa_core.linear.machine import Machine, Place
from iaa_core.linear.smo import move_free_points, smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import palette, regions
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel
from iaa_core.views.linear.arithmetic import vector
from iaa_core.views.linear.board import printed_line
from iaa_core.views.linear.marks import support_rings, svm_drawing
from iaa_core.views.markup import Html, chip, formula, join, note, paragraph, stats, table
from pages.lessons.tab import Tab
from pages.svm.examples import APART, OUTLIER, OVERLAPPING
from pages.svm.names import example_numbers, position
from pages.svm.two_classes import c_slider, chosen_c, trained, two_class_board

MOST_ROWS = 60
_MOST_LABELS = 20
_MOST_SLACKS = 300
_PLACES = {Place.OUTSIDE: "outside", Place.ON: "○\xa0on", Place.INSIDE: "□\xa0inside", Place.ACROSS: "◇\xa0across"}
EXAMPLES = {"Overlapping": OVERLAPPING, "Apart": APART, "One outlier": OUTLIER}


def _draw(points: Points, values: Values, earlier: Points | None) -> Frame:
    model = trained(PlainSVM(chosen_c(values)), points)
    machine, view = model.machines_[0], points.view
    areas, lines = svm_drawing(model, view)
    marks = [*lines, *_place_marks(points, machine)]
    # Support vectors first, from the margin inwards; then the other points, nearest first.
    order = np.lexsort((np.abs(machine.margins - 1), ~machine.is_support))[:MOST_ROWS]
    dx, dy = 0.03 * (view.right - view.left), 0.03 * (view.top - view.bottom)
    places = dict(zip(order.tolist(), points.xy[order].tolist(), strict=True))
    numbers = example_numbers(points, list(places), EXAMPLES.get(values["data"]))
    if machine.is_support.sum() <= _MOST_LABELS:
        labelled = {numbers[i]: xy for i, xy in places.items() if i in numbers and machine.is_support[i]}
        numbered = [Label(x + 1.2 * dx, y + dy, str(name)) for name, (x, y) in labelled.items()]
        marks += _legible(numbered, 2 * dx, 1.2 * dy)
    before = _before(model, earlier)
    if before is not None:
        ghost = regions.straight_line(view, before.coef_[0], before.intercept_[0])
        marks.insert(0, Lines(ghost, palette.NEUTRAL, width=7, opacity=0.45))
    negative, positive = (chip(label, points.classes[label]) for label in points.present.tolist())
    w, _ = printed_line(model.coef_[0], machine.b, model, view)
    content = join(
        stats(*((_PLACES[place], f"{np.sum(machine.places == place):,}") for place in Place)),
        paragraph(_what_changed(points, model, before)),
        formula(f"w = Σ αᵢyᵢxᵢ = {vector(w)}, with y = −1 for ", negative, " and +1 for ", positive),
        _table(points, machine, order, numbers),
    )
    return Frame(
        areas,
        marks,
        spots={f"p{i}": Box(x - dx, x + dx, y - dy, y + dy) for i, (x, y) in places.items()},
        panels=[Panel(content, "Each point and its margin")],
        legend="○ on the margin, □ inside it, ◇ across. Thin lines: slack."
        + (" Grey: before the edit." if before else ""),
        notes=model.notes_,
    )


def _place_marks(points: Points, machine: Machine) -> list[Mark]:
    """A ring of its own shape for each place, and a line from each point with slack to its margin."""
    count, places = int(machine.is_support.sum()), machine.places
    return [
        *slack_lines(points, machine),
        support_rings(points.xy[places == Place.ON], "circle", count),
        support_rings(points.xy[places == Place.INSIDE], "square", count),
        support_rings(points.xy[places == Place.ACROSS], "diamond", count),
    ]


def slack_lines(points: Points, machine: Machine) -> list[Lines]:
    if machine.w is None or not machine.norm:
        return []
    short = np.flatnonzero(machine.places >= Place.INSIDE)
    short = short[:: 1 + len(short) // _MOST_SLACKS]
    ways = np.outer((machine.signs * machine.slacks)[short] / machine.norm, machine.w / machine.norm)
    return [Lines(list(np.stack([points.xy[short], points.xy[short] + ways], axis=1)), palette.CONTRAST, 2)]


def _legible(labels: list[Label], width: float, height: float) -> list[Label]:
    """Those that cover no earlier one. Pointing at a point, or tapping it, still lights its row."""
    shown: list[Label] = []
    for label in labels:
        if all(abs(label.x - other.x) > width or abs(label.y - other.y) > height for other in shown):
            shown.append(label)
    return shown


def _before(model: SVM, earlier: Points | None) -> SVM | None:
    try:
        return None if earlier is None else trained(model, earlier)
    except FitError:
        return None


def _what_changed(points: Points, model: SVM, before: SVM | None) -> str:
    if before is None:
        return "Only points with α above 0 decide where the boundary is."
    shift = model.decision_function(points.xy) - before.decision_function(points.xy)
    if np.abs(shift).max() < 1e-6:
        return "That edit left the boundary exactly where it was."
    if np.ptp(shift) < 1e-6 and Place.ON not in before.machines_[0].places:
        return (
            "Only b changed. With no point on the margin, a whole range of b is equally good, and its middle is shown."
        )
    widths = (number(m.machines_[0].width) for m in (before, model))
    return "That edit moved the boundary. Width: {} → {}.".format(*widths)


def _table(points: Points, machine: Machine, order: Ints, numbers: dict[int, int]) -> Html:
    """A point that has no number is named by its position."""
    places, slacks = machine.places, machine.slacks
    rows = [
        (
            Html('<span data-spot="p{}">{}</span>').format(
                i, chip(int(points.labels[i]), numbers.get(i) or position(points, i))
            ),
            _PLACES[Place(places[i])],
            number(machine.margins[i]),
            number(slacks[i]),
            join(number(machine.alpha[i]), " = C" if machine.alpha[i] == machine.C else ""),
        )
        for i in order.tolist()
    ]
    listed = table(
        ("Point", "Place", "y·f(x)", "Slack ξ", "α"), rows, np.flatnonzero(machine.is_support[order]).tolist()
    )
    rest = note(f"The first {len(order)} of {len(points):,} points.") if len(order) < len(points) else ""
    return Html(
        '<div class="iaa-svm-points" style="--table-height:max(9rem, 100dvh - var(--above, 10rem) - 12rem)">{}</div>{}'
    ).format(listed, rest)


TAB = Tab(
    "Support vectors",
    "svm.support",
    "Points on the margin, inside it or across the boundary are the support vectors. Deleting one *may* move the "
    "boundary. If you delete a point outside the margin, this boundary is still the best. **Erase a point of each "
    "kind**.",
    two_class_board(_draw, lambda points, values: [c_slider(1.0)], EXAMPLES),
    code=[smo, move_free_points, Machine.of, Machine.places, Machine.slacks, Machine.is_support],
)
