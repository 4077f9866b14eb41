"""Naive Bayes: its words, tables and priors, and the factors of one record."""

from __future__ import annotations

import pandas as pd

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.explanation import Factor, WordFactor
from iaa_core.bayes.likelihoods import Bell, Text
from iaa_core.data.phrases import listed
from iaa_core.views.bayes.worked import factor_name
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.models.bars import two_best
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.likelihoods import Line, factors_panel, likelihoods_exhibit, priors_exhibit
from iaa_core.views.models.record import Training, cell_names
from iaa_core.views.models.words import message_panel, words_exhibit


def exhibits(model: NaiveBayes, classes: Classes) -> list[Exhibit]:
    texts = {model.schema_.names[j]: text for j, text in _texts(model).items()}
    others = [j for j, likelihood in enumerate(model.likelihoods_) if not isinstance(likelihood, Text)]
    return [
        *([words_exhibit(texts, classes)] if texts else []),
        *([likelihoods_exhibit(model, classes, others)] if others else []),
        priors_exhibit(model, classes),
    ]


def reasons(model: NaiveBayes, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    explanation, names = model.explain(record), cell_names(record)
    sides = two_best(classes, model.class_scores(record)[0])

    def name_of(factor: Factor) -> str:
        return factor_name(model, factor) if isinstance(factor, WordFactor) else names[factor.column]

    notes = []
    if any(isinstance(model.likelihoods_[factor.column], Bell) for factor in explanation.factors):
        notes.append("A number's factor is the height of its class's bell curve, which may be above 1.")
    cells = record.to_numpy(dtype=object)[0]
    if blank := list(record.columns[pd.isna(cells)]):
        notes.append(f"A blank cell gives no factor: {listed(blank)}.")
    lines = [Line(name_of(factor), factor.logs) for factor in explanation.factors]
    factors = factors_panel(model, lines, sides, [*notes, *explanation.notes])
    messages = {
        model.schema_.names[j]: (str(cells[j]), text)
        for j, text in _texts(model).items()
        if pd.notna(cells[j]) and str(cells[j]).strip()
    }
    return [message_panel(messages, sides), factors] if messages else [factors]


def _texts(model: NaiveBayes) -> dict[int, Text]:
    return {j: likelihood for j, likelihood in enumerate(model.likelihoods_) if isinstance(likelihood, Text)}
