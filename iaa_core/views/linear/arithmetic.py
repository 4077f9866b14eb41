"""Equations, and an SVM's margin and support vectors worked out as on paper."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.formatting import number
from iaa_core.linear.machine import Machine, Place
from iaa_core.views.markup import Html, formula, fraction, join, note, paragraph, table
from iaa_core.views.neural.worked import bracketed, products, signed, sum_text

PLACE_NAMES = {
    Place.OUTSIDE: "outside the margin",
    Place.ON: "on the margin",
    Place.INSIDE: "inside the margin",
    Place.ACROSS: "misclassified",
}
_NOISE = 1e-9


def without_noise(w: Floats, b: float, spans: Floats) -> tuple[Floats, float]:
    """w and b, with 0 in place of what is only rounding error. `spans` says how far each column ranges.

    A weight is judged by how much it changes w·x + b across its column, so a small weight on huge numbers stays.
    """
    effects = np.abs(w) * spans
    usual = min(1.0, float(spans.max())) ** 2  # for when every weight is noise; tiny columns have tiny true effects
    least = _NOISE * max(float(effects.max()), usual)
    return np.where(effects < least, 0.0, w), 0.0 if abs(b) < least else b


def linear_sum(w: Iterable[float], b: float, names: Sequence[str]) -> Html:
    """w·x + b, with the names in italics."""
    return Html(sum_text(w, b, [f"<i>{Html.escape(name)}</i>" for name in names]))


def vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def width_working(machine: Machine) -> Html:
    """From a linear machine's w to the width of its margin."""
    assert machine.w is not None
    squares = " + ".join(f"{bracketed(number(weight))}²" for weight in machine.w)
    return join(
        formula(f"‖w‖ = √({squares}) = {number(machine.norm)}"),
        formula(
            "width = ", fraction(2, "‖w‖"), " = ", fraction(2, number(machine.norm)), f" = {number(machine.width)}"
        ),
    )


def margin_working(machine: Machine, X: Floats, names: Sequence[object]) -> Html:
    """The width of a linear machine's margin, then y·f(x) for every point, which picks out the support vectors.

    `machine` is one of `SVM.machines_` and `X` the few rows that the SVM was fitted on.
    """
    assert machine.w is not None
    w, b = without_noise(machine.w, machine.b, np.ptp(X, axis=0))
    shown = [names[row] for row in machine.rows.tolist()]
    rows = []
    for name, x, sign, margin, place in zip(
        shown, X[machine.rows], machine.signs, machine.margins, machine.places, strict=True
    ):
        terms = products(map(number, w), map(number, x))
        f = f"{terms} {'−' if b < 0 else '+'} {number(abs(b))} = {number(sign * margin)}"
        rows.append((name, vector(x), signed(sign), f, number(margin), PLACE_NAMES[Place(place)]))
    support = np.flatnonzero(machine.is_support).tolist()
    return join(
        formula(f"w = {vector(w)}, b = {number(b)}"),
        width_working(replace(machine, w=w)),
        table(("Point", "x", "y", "f(x) = w·x + b", "y·f(x)", "Place"), rows, marked=support),
        paragraph("Support vectors: ", join(*(shown[i] for i in support), between=", "), "."),
        note("A point is a support vector when y·f(x) ≤ 1: on the margin, inside it or misclassified."),
    )
