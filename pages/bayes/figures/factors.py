"""One record, one factor at a time, with each class's share of the products so far."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.classifier import log
from iaa_core.bayes.explanation import Explanation, Factor
from iaa_core.bayes.likelihoods import Counts, Smoothing
from iaa_core.bayes.naive import log_products
from iaa_core.controls import Slider, Values, resolve, within
from iaa_core.data.dataset import Dataset
from iaa_core.practice.marking import OneOf
from iaa_core.practice.shared_slips import NO_PRIOR
from iaa_core.probabilities import softmax
from iaa_core.views import palette
from iaa_core.views.bayes.counts import class_chips, count_fraction, prior_text
from iaa_core.views.bayes.worked import exp_text, factor_name, factor_text, verdict, worked_posterior
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bold, join, styled, table
from pages.bayes.classify import FORM, explained, record_sheet
from pages.bayes.figures.common import UNKNOWN, divided_bar
from pages.bayes.tables import SMOOTHING, TABLE
from pages.lessons.tab import Tab
from pages.workspace.scene import Scene

_KEY = "figures.factors"
_MOST_FACTORS = 5
_SHOWN = Slider("shown", "Lines shown", None, (*range(_MOST_FACTORS + 2), None), names={None: "all"}, play=True)


def _explained(data: Dataset, record: Mapping[int, Any], values: Values) -> tuple[NaiveBayes, Explanation]:
    return explained(data, dict(islice(record.items(), _MOST_FACTORS)), NaiveBayes(values["smoothing"], values["m"]))


def factors_frame(data: Dataset, record: Mapping[int, Any], values: Values) -> Frame:
    model, explanation = _explained(data, record, values)
    factors, classes, finished = explanation.factors, range(len(model.classes_)), values["shown"] is None
    lines: list[list[object]] = [["prior", *(prior_text(model, c) for c in classes)]]
    lines += [[f"× {factor_name(model, each)}", *(_factor(model, each, c) for c in classes)] for each in factors]
    lines += [[bold("= product"), *(bold(exp_text(p, 4)) for p in explanation.log_products)]]
    so_far = np.cumsum([log(model.priors_), *(factor.logs for factor in factors)], axis=0)
    shown = len(lines) if finished else min(values["shown"], len(so_far))
    rows = [
        [*line, _shares(so_far[i]) if i < len(so_far) else ""]
        if i < shown
        else [line[0], *[UNKNOWN] * len(classes), ""]
        for i, line in enumerate(lines)
    ]
    zeros = [i + 1 for i, factor in enumerate(factors) if np.isneginf(factor.logs).any()]
    listing = table(["Factor", *class_chips(model), "Shares"], rows, zeros if finished else [shown - 1])
    if finished:
        answer = join(worked_posterior(model, explanation, 0), verdict(model, explanation))
    else:
        answer = Html("<p>Classed as {}</p>").format(UNKNOWN)
    used = min(len(record), _MOST_FACTORS)
    notes = [f"This figure uses the first {used} attributes."] if used < data.X.shape[1] else []
    content = styled("iaa-bayes-factors", listing, styled("iaa-bayes-answer", answer))
    return Frame(panels=[Panel(content)], notes=notes + explanation.notes)


def _factor(model: NaiveBayes, factor: Factor, c: int) -> Html:
    """A smoothed count is too wide for one line, so it is stacked."""
    counts = model.likelihoods_[factor.column]
    if isinstance(counts, Counts) and counts.smoothing.imagined_rows(len(counts.values)):
        return count_fraction(counts, c, int(counts.values.positions(np.array([factor.code]))[0]))
    return factor_text(model, factor, c)


def _shares(logs: Floats) -> Html:
    """One bar, divided among the classes in proportion to their products."""
    if np.isneginf(logs).all():
        return Html("all 0")
    return divided_bar((share, palette.colour(c)) for c, share in enumerate(softmax(logs)))


def _asks(scene: Scene) -> list[OneOf]:
    data, values = TABLE.table(scene), resolve(SMOOTHING, within(_KEY, scene.settings))
    model, explanation = _explained(data, FORM.read(data, scene.settings).values, values)
    classes, posterior = list(map(str, model.classes_)), explanation.posterior
    right = [name for name, p in zip(classes, posterior, strict=True) if np.isclose(p, posterior.max())]
    # Where several slips lead to one class, the later one is named.
    guesses = [
        *(
            (each.logs, f"{factor_name(model, each)} favours that class, but the whole product decides.")
            for each in explanation.factors
        ),
        (model.priors_, "That class has the largest prior, but the record's factors outweigh it."),
        (explanation.log_products - log(model.priors_), NO_PRIOR),
    ]
    slips = {classes[scores.argmax()]: slip for scores, slip in guesses if scores.max() > scores.min()}
    return [OneOf("Its class", classes, right, {name: slip for name, slip in slips.items() if name not in right})]


TAB = Tab(
    "Factor by factor",
    _KEY,
    "Each class starts from its prior, and multiplies by one factor for each attribute. **Step through the lines.**",
    record_sheet(factors_frame, lambda data: [_SHOWN, *SMOOTHING]),
    code=[Counts.of, Smoothing.probabilities, log_products, softmax],
    inputs=FORM.inputs,
    asks=_asks,
)
