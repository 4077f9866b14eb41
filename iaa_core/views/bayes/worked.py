"""One naive Bayes prediction written out: the factors, the products, the posterior, and who pushed which way."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.classifier import log
from iaa_core.bayes.explanation import Explanation, Factor, WordFactor
from iaa_core.bayes.likelihoods import Counts, Text
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.bayes.counts import class_chips, count_text, prior_text
from iaa_core.views.markup import Html, bar, bold, formula, fraction, join, note, paragraph, styled, table
from iaa_core.views.models.bars import Sides, two_sided
from iaa_core.views.models.classes import Classes


def factor_table(model: NaiveBayes, explanation: Explanation, heading: str = "Factor") -> Html:
    """A column for each class: its prior, each factor, and their product. A row with a zero is marked."""
    classes = range(len(model.classes_))
    rows: list[list[object]] = [["prior", *(prior_text(model, c) for c in classes)]]
    for factor in explanation.factors:
        rows.append([f"× {factor_name(model, factor)}", *(factor_text(model, factor, c) for c in classes)])
    rows.append([bold("= product"), *(bold(exp_text(p, 4)) for p in explanation.log_products)])
    zeros = [i + 1 for i, factor in enumerate(explanation.factors) if np.isneginf(factor.logs).any()]
    listing = table([heading, *class_chips(model)], rows, marked=zeros)
    return styled("iaa-bayes-many", listing) if len(classes) > 3 else listing


def worked_posterior(model: NaiveBayes, explanation: Explanation, c: int) -> Html:
    """One class's product over the sum of them all."""
    name, posterior = f"P({model.classes_[c]} | record)", bold(probability_text(explanation.posterior[c]))
    products = [exp_text(p, 4) for p in explanation.log_products]
    total = np.logaddexp.reduce(explanation.log_products)
    if total == -np.inf:
        return formula(name, " is taken as ", posterior)
    bottom = " + ".join(products) if len(products) <= 3 else exp_text(total, 4)
    return formula(name, " = ", fraction(products[c], bottom), " = ", posterior)


def posterior_bars(model: NaiveBayes, explanation: Explanation) -> Html:
    rows = [
        [name, probability_text(p), bar(p, palette.colour(c))]
        for c, (name, p) in enumerate(zip(class_chips(model), explanation.posterior, strict=True))
    ]
    return table(["Class", "Posterior", "Share"], rows, marked=[int(explanation.posterior.argmax())])


def verdict(model: NaiveBayes, explanation: Explanation) -> Html:
    posterior = explanation.posterior
    tied = np.count_nonzero(np.isclose(posterior, posterior.max(), rtol=1e-9)) > 1
    return paragraph("Classed as ", bold(class_chips(model)[posterior.argmax()]), " (a tie)." if tied else ".")


def push_chart(model: NaiveBayes, explanation: Explanation) -> Html:
    """How many times likelier each factor makes the winner than the runner-up, as bars on a logarithmic scale."""
    if len(model.classes_) < 2:
        return note("There is only one class, so no attribute can change the decision.")
    classes = Classes(list(range(len(model.classes_))), list(map(str, model.classes_)))
    sides = Sides(classes, *sorted(np.lexsort((-explanation.log_products, -explanation.posterior))[:2].tolist()))
    logs = [log(model.priors_), *(factor.logs for factor in explanation.factors)]
    names = ["prior", *(factor_name(model, factor) for factor in explanation.factors)]
    rows = [[name, ratio_text(each, sides)] for name, each in zip(names, logs, strict=True)]
    return two_sided(["Factor", "Ratio"], rows, [push(each, sides) for each in logs], sides, total=False)


def ratio_text(logs: Floats, sides: Sides) -> str:
    return "–" if logs[sides.left] == logs[sides.right] == -np.inf else times(push(logs, sides))


def push(logs: Floats, sides: Sides) -> float:
    """ln of the right class's factor over the left one's. Two zeros favour neither."""
    return 0.0 if logs[sides.left] == logs[sides.right] else float(logs[sides.right] - logs[sides.left])


def times(log_ratio: float) -> str:
    size = abs(log_ratio)
    return f"×\u00a0{exp_text(size, 2 if size < 2.3 else 0 if 4.6 < size < 16 else 1)}"


def factor_name(model: NaiveBayes, factor: Factor) -> str:
    attribute = model.schema_.attributes[factor.column]
    if isinstance(factor, WordFactor):
        several = sum(isinstance(likelihood, Text) for likelihood in model.likelihoods_) > 1
        times = f" ({factor.count} times)" if factor.count > 1 else ""
        return f"“{factor.word}”{f' in {attribute.name}' if several else ''}{times}"
    value = (
        number(factor.code, grouped=True) if attribute.categories is None else attribute.categories[int(factor.code)]
    )
    return f"{attribute.name} = {value}"


def probability_text(p: float) -> str:
    """Three decimals, without rounding a doubt away."""
    return "> 0.999" if 0.9995 <= p < 1 else number(p)


def exp_text(logarithm: float, digits: int = 3) -> str:
    """e to this power, even where that is beyond the range of a float."""
    if abs(logarithm) < 600 or math.isinf(logarithm):
        return number(math.exp(logarithm), digits)
    return f"e^{number(logarithm, 1)}"


def factor_text(model: NaiveBayes, factor: Factor, c: int) -> Html:
    likelihood, value = model.likelihoods_[factor.column], exp_text(factor.logs[c])
    if not isinstance(likelihood, Counts):
        return join(value)
    text = count_text(likelihood, c, int(likelihood.values.positions(np.array([factor.code]))[0]))
    return bold(f"{text} = 0 ⚠\ufe0e") if factor.logs[c] == -np.inf else join(text)
