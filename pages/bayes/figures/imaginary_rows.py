"""Smoothing as imaginary rows: one attribute's probabilities in each class, with the part that was not counted."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.likelihoods import Counts, Smoothing
from iaa_core.controls import Choice, Control, Slider, Values
from iaa_core.data.dataset import Dataset
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.bayes.counts import class_chips, count_fraction
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import bold, join, note, styled, table
from pages.bayes.figures.common import divided_bar, fact_choice, facts
from pages.bayes.tables import TABLE, fit
from pages.lessons.tab import Tab

_M = Slider("m", "Imaginary rows m", 3, (0, 1, 2, 3, 5, 10, 20, 50, 100))


def imaginary_controls(data: Dataset) -> list[Control]:
    names = next(iter(facts(data).values())).model.classes_
    classes = Choice("class", "Class", "0", {str(c): str(name) for c, name in enumerate(names)})
    return [replace(fact_choice(data), label="Value"), classes, _M]


def imaginary_frame(data: Dataset, values: Values) -> Frame:
    chosen, c, m = facts(data)[values["fact"]], int(values["class"]), values["m"]
    (counts,) = fit(data, [chosen.column], NaiveBayes("m-estimate", m)).likelihoods_
    assert isinstance(counts, Counts)
    listed = [fact for fact in facts(data).values() if fact.column == chosen.column]
    rows, total = [], max(counts.counts[c].sum() + m, 1)
    for fact in listed:
        share, real = counts.probabilities[c, fact.at], counts.counts[c, fact.at] / total
        worked = join(count_fraction(counts, c, fact.at), " = ", bold(number(share)))
        rows.append([fact.value, worked, divided_bar([(real, palette.colour(c)), (share - real, palette.NEUTRAL)])])
    content = styled(
        "iaa-bayes-imaginary",
        styled("iaa-bayes-seen", f"P({chosen.attribute} | ", class_chips(chosen.model)[c], ")"),
        table(["Value", "Probability", "Real + imaginary"], rows, [[fact.at for fact in listed].index(chosen.at)]),
        note("The grey part of each bar comes from the imaginary rows."),
    )
    return Frame(panels=[Panel(content)])


TAB = Tab(
    "Imaginary rows",
    "figures.imaginary-rows",
    "The m-estimate shares m imaginary rows among an attribute's values. **Raise m**, and the values become alike.",
    TABLE.sheet(imaginary_frame, imaginary_controls),
    code=[Counts.of, Smoothing.imagined_rows, Smoothing.probabilities],
    inputs=TABLE.inputs,
)
