"""Bayes' theorem for every class, given the value of one attribute. The largest numerator has the largest posterior."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.bayes.classifier import class_priors
from iaa_core.bayes.likelihoods import Counts
from iaa_core.bayes.naive import log_products
from iaa_core.controls import Slider, Switch, Values
from iaa_core.data.dataset import Dataset
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.bayes.counts import class_chips, count_text, prior_text
from iaa_core.views.bayes.worked import verdict
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bar, bold, join, styled, table
from pages.bayes.figures.common import UNKNOWN, Fact, fact_choice, facts
from pages.bayes.tables import TABLE
from pages.lessons.tab import Tab

_TERMS = Slider("terms", "Terms shown", 4, range(1, 5))
_DIVIDED = Switch("divided", "Divide by the denominator", True)
_NAMED = Html("<b>{}</b> <span>{}</span>")


def probable_frame(data: Dataset, values: Values) -> Frame:
    fact = facts(data)[values["fact"]]
    return Frame(
        panels=[Panel(_bars(fact, values["divided"]), name="bars"), Panel(_terms(fact, values["terms"]), name="terms")]
    )


def _bars(fact: Fact, divided: bool) -> Html:
    """The numerators and the posteriors on one scale, so that dividing is seen to stretch every bar alike."""
    model, explanation = fact.model, fact.model.explain([fact.value])
    products, classes = np.exp(explanation.log_products), range(len(model.classes_))
    total, largest = number(products.sum()), np.flatnonzero(np.isclose(products, products.max())).tolist()

    def block(heading: str, sums: Sequence[str], results: Floats, told: bool = True) -> Html:
        rows = [
            [name, join(sums[c], " = ", bold(number(results[c])) if told else UNKNOWN), share]
            for c, name in enumerate(class_chips(model))
            for share in [bar(results[c] if told else 0, palette.colour(c))]
        ]
        return join(
            styled("iaa-bayes-heading", heading), table(["C", "Arithmetic", "Size"], rows, largest if told else ())
        )

    multiplied = [f"{count_text(fact.counts, c, fact.at)} × {prior_text(model, c)}" for c in classes]
    return styled(
        "iaa-bayes-bars",
        styled("iaa-bayes-seen", f"A: {fact.text}"),
        block("The numerator, P(A | C) P(C)", multiplied, products),
        block(
            "Divided by P(A), it is P(C | A)",
            [f"{number(p)} ÷ {total}" for p in products],
            explanation.posterior,
            divided,
        ),
    )


def _terms(fact: Fact, shown: int) -> Html:
    """A line for each term of the theorem, and a column for each class."""
    model, explanation = fact.model, fact.model.explain([fact.value])
    evidence, classes = float(np.exp(explanation.log_products).sum()), range(len(model.classes_))

    def cells(texts: Sequence[str], shares: Floats) -> list[Html]:
        return [join(texts[c], bar(shares[c], palette.colour(c))) for c in classes]

    matching, counted = fact.counts.counts[:, fact.at].sum(), fact.counts.counts.sum()
    without_blanks = counted == model.class_counts_.sum()  # only then is the evidence a plain share of the rows
    evidence_text = f"{matching:.0f}/{counted:.0f}" if without_blanks else number(evidence)
    likelihoods = [count_text(fact.counts, c, fact.at) for c in classes]
    lines = {
        ("Prior", "P(y)"): cells([prior_text(model, c) for c in classes], model.priors_),
        ("× Likelihood", "P(x | y)"): cells(likelihoods, fact.counts.probabilities[:, fact.at]),
        ("÷ Evidence", "P(x)"): [join(evidence_text, bar(evidence, palette.NEUTRAL))] * len(classes),
        ("= Posterior", "P(y | x)"): cells([number(p) for p in explanation.posterior], explanation.posterior),
    }
    rows = [
        [_NAMED.format(*name), *(line if i < shown else [join(UNKNOWN, bar(0))] * len(line))]
        for i, (name, line) in enumerate(lines.items())
    ]
    return styled(
        "iaa-bayes-terms",
        styled("iaa-bayes-seen", f"x: {fact.text}"),
        table([f"y: {fact.target}", *class_chips(model)], rows, [shown - 1]),
        verdict(model, explanation) if shown == len(lines) else Html("<p>Classed as {}</p>").format(UNKNOWN),
    )


TAB = Tab(
    "The most probable class",
    "figures.most-probable",
    "Every class is divided by the same evidence, so the largest numerator wins. **Change what we see.**",
    TABLE.sheet(probable_frame, lambda data: [fact_choice(data), _DIVIDED, _TERMS]),
    code=[class_priors, Counts.of, log_products],
    inputs=TABLE.inputs,
)
