"""The weights of a linear score w·x + b, and that sum written out for one record."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from iaa_core.arrays import Floats
from iaa_core.base import NumericClassifier, NumericModel
from iaa_core.data.phrases import counted
from iaa_core.formatting import number
from iaa_core.views.chart import Axis
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.heat_map import HeatMap, tinted
from iaa_core.views.markup import Html, join, note, paragraph, shortened, styled
from iaa_core.views.models import bars
from iaa_core.views.models.bars import Sides, cut_note, largest, signed, two_sided
from iaa_core.views.models.record import cell_names, column_of_each_input, gap_note, inputs_of

INTERCEPT = "Intercept b"
_MOST_SCORES = 30


class Score(NamedTuple):
    """One of several scores: what it is for, in a panel and as plain text."""

    heading: Html
    name: str


def inputs_note(model: NumericModel) -> Html:
    """How the columns became the model's inputs."""
    spread = "" if model.schema_.all_numeric else "A value of a category is an input of 1 or 0. "
    if model.standardise:
        return note(spread, "Every input is standardised: its mean is taken off, and it is divided by its sd.")
    return note(spread, "The inputs are not standardised, so each is in its own units.")


def weights_between(model: NumericClassifier, w: Floats, b: float, sides: Sides) -> Exhibit:
    """The weights of the one score of a model of two classes."""
    names, shown = model.encoder_.names, largest(w)
    rows = [[shortened(names[i], 36), signed(w[i])] for i in shown]
    left, right = sides.chips()
    content = join(
        paragraph(
            "The class is ", right, " if w·x + b > 0, and otherwise ", left, f". The intercept b is {number(b)}."
        ),
        two_sided(["Input x", "Weight w"], rows, w[shown].tolist(), sides, total=False),
        _units_note(model),
        cut_note(len(shown), len(names), "inputs, those with the largest weights"),
    )

    def drawn() -> go.Figure:
        colours = [sides.classes.colour(sides.favoured(weight)) for weight in w]
        measure = "Standardised weight" if model.standardise else "Weight"
        favoured = shortened(sides.classes.names[sides.right], 16)
        return bars.bar_figure(names, w, f"{measure}: + favours {favoured}", colours)

    return Exhibit(
        Panel(content, _title(model), "weights"),
        table=lambda: pd.DataFrame({"Input": [*names, INTERCEPT], "Weight": np.append(w, b)}),
        figure=drawn,
    )


def weights_of_each(model: NumericClassifier, W: Floats, b: Floats, scores: Sequence[Score], rule: str) -> Exhibit:
    """The weights of several scores, which are the rows of W. `rule` says how the scores choose a class."""
    names, sizes, first = model.encoder_.names, np.abs(W).max(axis=0, initial=0.0), slice(_MOST_SCORES)
    shown, top = largest(sizes), float(sizes.max(initial=0.0)) or 1.0
    rows: list[list[object]] = [
        [shortened(names[i], 36), *(tinted(w, top, signed(w)) for w in W[first, i])] for i in shown
    ]
    rows.append([INTERCEPT, *map(signed, b[first])])
    content = join(
        paragraph(rule),
        styled("iaa-models-rows", bars.listing(["Input x", *(score.heading for score in scores[first])], rows)),
        _units_note(model),
        cut_note(len(shown), len(names), "inputs, those with the largest weights"),
        cut_note(len(scores[first]), len(scores), "scores"),
    )

    def whole() -> pd.DataFrame:
        of = np.repeat(np.array([score.name for score in scores], dtype=object), len(names) + 1)
        weights = np.column_stack([W, b]).ravel()
        return pd.DataFrame({"Score of": of, "Input": [*names, INTERCEPT] * len(scores), "Weight": weights})

    def drawn() -> go.Figure:
        inputs, ticks = largest(sizes, bars.MOST_BARS), [shortened(score.name, 40) for score in scores[first]]
        cuts = [f"the largest {len(inputs)} of {len(names):,} inputs"] if len(inputs) < len(names) else []
        cuts += [f"the first {len(ticks)} of {len(scores):,} scores"] if len(ticks) < len(scores) else []
        across = Axis(_title(model) + (f" ({', '.join(cuts)})" if cuts else ""), names=ticks)
        down = Axis("", names=[shortened(names[i], 40) for i in inputs])
        return HeatMap(W[first, inputs].T, across, down, signed=True).figure()

    return Exhibit(Panel(content, _title(model), "weights"), whole, drawn)


def sum_panel(model: NumericClassifier, record: pd.DataFrame, w: Floats, b: float, sides: Sides, lead: Html) -> Panel:
    """w·x + b, with the inputs of each column taken together. `lead` says which score this is."""
    x, columns, names = inputs_of(model, record), column_of_each_input(model), cell_names(record)
    terms = np.bincount(columns, w * x, len(names)).astype(float)
    shown = largest(terms, bars.MOST_ROWS - 1)
    rows = {j: [names[j], product(w[columns == j], x[columns == j])] for j in shown}
    content = join(
        lead,
        added_up(["Cell", "Weight × input"], rows, terms, "other column", b, sides),
        note("The inputs are standardised: each says how many sds it is above its mean.") if model.standardise else "",
        gap_note(model, record),
    )
    return Panel(content, "Weight × value, added up", "sum")


def added_up(
    header: Sequence[str], rows: Mapping[int, Sequence[object]], terms: Floats, other: str, b: float, sides: Sides
) -> Html:
    """A sum as a table: the terms whose positions have `rows`, then every `other` term together, b, and the total."""
    total, blank = float(terms.sum() + b), [""] * (len(header) - 1)
    lines = [(row, float(terms[i])) for i, row in rows.items()]
    if len(rest := np.delete(terms, list(rows))):
        lines.append(([counted(len(rest), other), *blank], float(rest.sum())))
    lines += [([INTERCEPT, *blank], b), (["Total", *blank], total)]
    cells, amounts = [[*row, signed(amount)] for row, amount in lines], [amount for _, amount in lines]
    if total == 0:
        verdict = paragraph("The total is exactly 0, so it favours neither class.")
    else:
        favoured = sides.classes.chip(sides.favoured(total))
        verdict = paragraph(f"The total is {'above' if total > 0 else 'below'} 0, so it favours ", favoured, ".")
    return two_sided([*header, "Term"], cells, amounts, sides, total=True) + verdict


def product(w: Floats, x: Floats, text: Callable[[float], str] = number) -> str:
    """A standardised category has several inputs that are not 0."""
    used = np.flatnonzero(x) if len(x) > 1 else np.arange(len(x))
    if len(used) == 1:
        return f"{text(w[used[0]])} × {text(x[used[0]])}"
    return f"sum over {len(used)} inputs" if len(used) else "every input is 0"


def _title(model: NumericClassifier) -> str:
    return "Weights of the standardised inputs" if model.standardise else "Weights"


def _units_note(model: NumericClassifier) -> Html:
    return join(inputs_note(model), "" if model.standardise else note("So a large weight need not matter much."))
