"""What both Bayes classifiers show: priors, a table of likelihoods, and a record's factors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.classifier import log
from iaa_core.bayes.likelihoods import Bell, Counts, Word
from iaa_core.data.phrases import counted
from iaa_core.formatting import number
from iaa_core.views.bayes.counts import commonest
from iaa_core.views.bayes.worked import exp_text, push, ratio_text
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import join, note, paragraph, shortened, styled
from iaa_core.views.models.bars import (
    MOST_ROWS,
    Sides,
    class_counts,
    class_figure,
    cut_note,
    largest,
    listing,
    two_sided,
)
from iaa_core.views.models.classes import Classes

Bayes: TypeAlias = NaiveBayes | GaussianBayes

_MOST_CELLS, _MOST_LINES, _MOST_VALUES = 450, 60, 6
_MEANINGS = {
    Counts: "A category has P(value | class) for each of its values.",
    Bell: "A number has a bell curve in each class, given as mean ± sd (standard deviation).",
}


class Line(NamedTuple):
    """One factor of a record's product, as its logarithm in each class."""

    name: str
    logs: Floats


def priors_exhibit(model: Bayes, classes: Classes) -> Exhibit:
    counts, priors = model.class_counts_, model.priors_
    texts = [[number(count, grouped=True), number(prior)] for count, prior in zip(counts, priors, strict=True)]
    source = (
        "Each prior is the class's share of the training rows."
        if model.priors is None
        else "The priors were chosen, not counted."
    )
    return Exhibit(
        Panel(
            join(class_counts(classes, ["Rows", "Prior"], texts, priors), note(source)), "Priors: P(class)", "priors"
        ),
        table=lambda: pd.DataFrame({"Class": classes.names, "Training rows": counts, "Prior": priors}),
        figure=lambda: class_figure(classes, priors, "Prior"),
    )


def likelihoods_exhibit(model: Bayes, classes: Classes, columns: Sequence[int]) -> Exhibit:
    """These columns in one table: P(value | class) for a category, and the mean and sd for a number."""
    rows: list[list[object]] = []
    shown = []
    for j in columns:
        if len(rows) >= min(_MOST_LINES, _MOST_CELLS // len(classes)):
            break
        rows += _rows(model, j)
        shown.append(model.likelihoods_[j])
    content = join(
        styled("iaa-models-rows", listing(["Column", *classes.chips()], rows)),
        *(note(meaning) for kind, meaning in _MEANINGS.items() if any(isinstance(of, kind) for of in shown)),
        cut_note(len(shown), len(columns), "columns"),
    )
    return Exhibit(Panel(content, "Likelihoods", "likelihoods"), table=lambda: _whole(model, classes, columns))


def factors_panel(model: Bayes, lines: Sequence[Line], sides: Sides, notes: Sequence[str]) -> Panel:
    """The prior and the factors of the two likeliest classes, and how many times larger each is for one of them."""
    chosen = largest(np.array([push(line.logs, sides) for line in lines]), MOST_ROWS - 1).tolist()
    rest = [line.logs for i, line in enumerate(lines) if i not in chosen]
    shown = [Line("Prior", log(model.priors_)), *(lines[i] for i in chosen)]
    shown += [Line(counted(len(rest), "other factor"), np.sum(rest, axis=0))] if rest else []
    shown.append(Line("Product", np.sum([line.logs for line in shown], axis=0)))
    pushes, pair = [push(line.logs, sides) for line in shown], [sides.left, sides.right]
    rows = [[shortened(name, 48), *map(exp_text, logs[pair]), ratio_text(logs, sides)] for name, logs in shown]
    more = [f"{counted(len(notes) - 3, 'more remark')} not shown."] if len(notes) > 4 else []
    content = join(
        paragraph("These are the two likeliest classes.") if len(sides.classes) > 2 else "",
        two_sided(["Factor", *sides.chips(), "Ratio"], rows, pushes, sides, total=True),
        note("Each class multiplies its prior by its factors. The ratio is the larger number over the smaller one."),
        *map(note, [*notes[:2], *more, notes[-1]] if more else notes),
    )
    return Panel(content, "The factors, and the class that each favours", "factors")


def _rows(model: Bayes, j: int) -> list[list[object]]:
    attribute, likelihood = model.schema_.attributes[j], model.likelihoods_[j]
    name = shortened(attribute.name, 24)
    if isinstance(likelihood, Bell):
        pairs = zip(likelihood.means, likelihood.sds, strict=True)
        return [[name, *(f"{number(mean, 2, grouped=True)} ± {number(sd, 2, grouped=True)}" for mean, sd in pairs)]]
    if not isinstance(likelihood, Counts):
        return [[name, *map(number, likelihood.probabilities)]]
    values, shown = attribute.categories or (), commonest(likelihood, _MOST_VALUES)
    rows: list[list[object]] = [
        [
            f"{name} = {shortened(values[likelihood.values.codes[at]], 24)}",
            *map(number, likelihood.probabilities[:, at]),
        ]
        for at in shown
    ]
    if hidden := len(likelihood.values) - len(shown):
        together = np.delete(likelihood.probabilities, shown, axis=1).sum(axis=1)
        rows.append([f"{name}: {counted(hidden, 'other value')}", *map(number, together)])
    return rows


def _whole(model: Bayes, classes: Classes, columns: Sequence[int]) -> pd.DataFrame:
    rows = []
    for j in columns:
        attribute, likelihood = model.schema_.attributes[j], model.likelihoods_[j]
        parts: list[tuple[object, str, Floats]] = []
        if isinstance(likelihood, Bell):
            parts = [("", "mean", likelihood.means), ("", "sd", likelihood.sds)]
        elif isinstance(likelihood, Word):
            parts = [("", "P(word | class)", likelihood.probabilities)]
        elif isinstance(likelihood, Counts):
            values = [(attribute.categories or ())[code] for code in likelihood.values.codes]
            parts = [
                (str(value), "P(value | class)", p) for value, p in zip(values, likelihood.probabilities.T, strict=True)
            ]
        for value, measure, amounts in parts:
            rows += [(attribute.name, value, name, measure, x) for name, x in zip(classes.names, amounts, strict=True)]
    return pd.DataFrame(rows, columns=["Column", "Value", "Class", "Measure", "Number"])
