"""What naive Bayes has counted, as fractions that are left unreduced so that the counts show."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.classifier import BayesClassifier
from iaa_core.bayes.likelihoods import Bell, Counts
from iaa_core.formatting import number
from iaa_core.views.markup import Html, chip, fraction, join, note, table

MOST_VALUES = 12

Wrap: TypeAlias = Callable[[int, int, str], object]
"""Given a cell's class, its value's position and its text, returns what to show: a button, say."""


def class_chips(model: BayesClassifier) -> list[Html]:
    return [chip(c, name) for c, name in enumerate(model.classes_.tolist())]


def prior_text(model: BayesClassifier, c: int) -> str:
    if model.priors is None:
        return f"{model.class_counts_[c]}/{model.class_counts_.sum()}"
    return number(model.priors_[c])


def count_text(counts: Counts, c: int, at: int) -> str:
    """P(value | class) as 6/7, as (6 + 1)/(7 + 2) or as (6 + 3·1/2)/(7 + 3)."""
    top, bottom = _count_parts(counts, c, at)
    return f"({top})/({bottom})" if "+" in top else f"{top}/{bottom}"


def count_fraction(counts: Counts, c: int, at: int) -> Html:
    """The same, with the numerator above the denominator."""
    return fraction(*_count_parts(counts, c, at))


def _count_parts(counts: Counts, c: int, at: int) -> tuple[str, str]:
    count, total, v = int(counts.counts[c, at]), int(counts.counts[c].sum()), len(counts.values)
    m = counts.smoothing.imagined_rows(v)
    if m == 0:
        return (str(count), str(total)) if total else ("1", f"{v} (no rows)")
    added = "1" if counts.smoothing.kind == "laplace" else f"{number(m)}·1/{v}"
    return f"{count} + {added}", f"{total} + {number(m)}"


def commonest(counts: Counts, most: int = MOST_VALUES) -> list[int]:
    """The positions, in their own order, of the values that the most rows have."""
    return sorted(np.argsort(-counts.counts.sum(axis=0), kind="stable")[:most].tolist())


def prior_table(model: BayesClassifier, wrap: Wrap) -> Html:
    cells = [wrap(c, 0, prior_text(model, c)) for c in range(len(model.classes_))]
    return table(["Prior", *class_chips(model)], [["P(class)", *cells]])


def attribute_table(model: NaiveBayes, j: int, wrap: Wrap) -> Html:
    """P(value | class) for a category, or each class's mean and variance for a number."""
    attribute, likelihood, classes = model.schema_.attributes[j], model.likelihoods_[j], range(len(model.classes_))
    header = [attribute.name, *class_chips(model)]
    if isinstance(likelihood, Bell):
        measures = {"mean": likelihood.means, "variance": likelihood.sds**2, "sd": likelihood.sds}
        rows = [
            [name, *(wrap(c, 0, number(values[c], grouped=True)) for c in classes)] for name, values in measures.items()
        ]
        return table(header, rows)
    assert isinstance(likelihood, Counts)
    names, shown = attribute.categories or (), commonest(likelihood)
    rows = [
        [names[likelihood.values.codes[at]], *(wrap(c, at, count_text(likelihood, c, at)) for c in classes)]
        for at in shown
    ]
    hidden = len(likelihood.values) - len(shown)
    return join(table(header, rows), note(f"{hidden:,} rarer values are not shown.") if hidden else "")
