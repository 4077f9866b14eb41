"""Zero frequency: a record that one empty count decides, and the smoothing that mends it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.likelihoods import Bell, Counts, Smoothing
from iaa_core.bayes.naive import log_products
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Values
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError
from iaa_core.views import palette
from iaa_core.views.bayes.worked import factor_table, verdict, worked_posterior
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note
from pages.bayes.tables import M_STOPS, SMOOTHING, TABLE, categorical_columns, fit
from pages.lessons.tab import Focus, Tab

MOST_ZEROS = 12
SEARCHED = 40
"""Zeros are looked for in this many categorical attributes."""
MOST_FACTORS = 6

_CURVE = [m for m in M_STOPS if f"{m:e}"[0] in "13"]

RULES = {
    "none": "Raw counts: one zero makes the whole product zero, whatever the other attributes say.",
    "laplace": "Laplace: (count + 1) / (rows + v), where v is the number of values of the attribute. "
    "Some notes put the number of classes there, which is wrong.",
    "m-estimate": "m-estimate: (count + m·p) / (rows + m), where p = 1/v is the prior of the attribute's value, "
    "not of the class.",
}


class Zero(NamedTuple):
    """No row of the class at position `label` has `value` in `column`."""

    column: int
    value: Any
    label: int
    text: str


@cached
def zeros(data: Dataset) -> list[Zero]:
    """The empty cells, those of the commonest values first."""
    columns = categorical_columns(data)[:SEARCHED]
    if not columns:
        raise DataError("Zero counts arise with categories, and this table has only numbers. Try the tax table.")
    model, found = fit(data, columns, NaiveBayes("none")), []
    for j, attribute, counts in zip(columns, model.schema_.attributes, model.likelihoods_, strict=True):
        if isinstance(counts, Counts):
            rows = counts.counts.sum(axis=0)
            cells = np.argwhere(counts.probabilities == 0)
            for c, at in cells[np.argsort(-rows[cells[:, 1]], kind="stable")[:MOST_ZEROS]].tolist():
                value = (attribute.categories or ())[counts.values.codes[at]]
                found.append((-rows[at], Zero(j, value, c, f"{attribute.name} = {value} | {model.classes_[c]}")))
    if not found:
        where = f"the first {SEARCHED} categorical attributes" if len(columns) == SEARCHED else "this table"
        raise DataError(f"Every value occurs with every class in {where}, so no count is zero. Try the tax table.")
    return [zero for _, zero in sorted(found, key=lambda pair: pair[0])[:MOST_ZEROS]]


def zero_controls(data: Dataset) -> list[Control]:
    options = {str(i): zero.text for i, zero in enumerate(zeros(data))}
    return [Choice("zero", "Zero count", "0", options), *SMOOTHING]


def zero_frame(data: Dataset, values: Values) -> Frame:
    zero, smoothing = zeros(data)[int(values["zero"])], values["smoothing"]
    columns, record = _record(data, zero)
    model = fit(data, columns, NaiveBayes(smoothing, values["m"]))
    explanation = model.explain(record)
    name, colour = model.classes_[zero.label], palette.colour(zero.label)
    curve = Chart(
        [Series(_CURVE, _against_m(data, zero), "m-estimate", colour),
         Series(_CURVE, np.full(len(_CURVE), explanation.posterior[zero.label]), "now", palette.NEUTRAL, "dashed")],
        Axis("m", log=True), Axis(f"P({name} | record)", (0, 1)),
        cursor=values["m"] if smoothing == "m-estimate" else None, height=240,
    ).html()  # fmt: skip
    arithmetic = join(
        factor_table(model, explanation),
        worked_posterior(model, explanation, zero.label),
        verdict(model, explanation),
        note(RULES[smoothing]),
    )
    left_blank = data.X.shape[1] - len(columns)
    return Frame(
        panels=[
            Panel(arithmetic, f"A typical “{name}” record, with one value changed"),
            Panel(
                join(curve, note("With a very large m, the counts hardly matter. Priors are never smoothed.")),
                "Posterior against m",
                "curve",
            ),
        ],
        notes=[
            *explanation.notes,
            *([f"The record leaves {left_blank} more attributes blank."] if left_blank else []),
            *model.notes_,
        ],
    )


def _record(data: Dataset, zero: Zero) -> tuple[list[int], list[Any]]:
    """The columns of a record that has the zero's value and is otherwise typical of its class, and its values."""
    others = [j for j in range(data.X.shape[1]) if j != zero.column]
    columns = sorted([zero.column, *others[: MOST_FACTORS - 1]])
    model, record = fit(data, columns, NaiveBayes("none")), []
    for j, attribute, likelihood in zip(columns, model.schema_.attributes, model.likelihoods_, strict=True):
        if j == zero.column:
            record.append(zero.value)
        elif isinstance(likelihood, Counts) and len(likelihood.values):
            record.append((attribute.categories or ())[likelihood.values.codes[likelihood.counts[zero.label].argmax()]])
        else:
            record.append(likelihood.means[zero.label] if isinstance(likelihood, Bell) else None)
    return columns, record


@cached
def _against_m(data: Dataset, zero: Zero) -> Floats:
    columns, record = _record(data, zero)
    models = (fit(data, columns, NaiveBayes("m-estimate", m)) for m in _CURVE)
    return np.array([model.predict_proba([record])[0, zero.label] for model in models])


TAB = Tab(
    "Zero frequency",
    "bayes.zero",
    "If a value never occurs with a class, its probability is 0. The whole product for that class is then 0. "
    "**Switch to Laplace, or to the m-estimate and move m**, and the zero becomes a small probability.",
    TABLE.sheet(zero_frame, zero_controls),
    code=[Counts.of, Smoothing.imagined_rows, Smoothing.probabilities, log_products],
    inputs=TABLE.inputs,
    focus=Focus(controls=(".smoothing", ".m", ".zero")),
)
