"""Classify: one record, factor by factor."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.classifier import Priors
from iaa_core.bayes.likelihoods import Bell
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, Values, log_steps
from iaa_core.data.dataset import Dataset
from iaa_core.data.schema import in_order
from iaa_core.views.bayes.worked import factor_table, posterior_bars, push_chart, verdict, worked_posterior
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note
from pages.lessons.bayes.tables import check_classes, fit, smoothing_controls, unit


def classify_controls(data: Dataset) -> list[Control]:
    weights = [
        Slider(f"prior_{c}", f"Weight of {name}", 1, log_steps(0.01, 100), when={"priors": ("own",)})
        for c, name in enumerate(_classes(data))
    ]
    priors = Choice("priors", "Priors", "data", {"data": "From data", "uniform": "Equal", "own": "My own"})
    return [*smoothing_controls(), priors, *weights]


def classify_frame(data: Dataset, record: Mapping[int, Any], values: Values) -> Frame:
    """`record` gives a value, or None, for the position of each attribute that is on show."""
    record = record or {0: None}
    model = fit(data, list(record), NaiveBayes(values["smoothing"], values["m"], _priors(data, values)))
    explanation = model.explain([_in_units(value, unit(data, j)) for j, value in record.items()])
    densities = any(isinstance(model.likelihoods_[factor.column], Bell) for factor in explanation.factors)
    arithmetic = join(
        factor_table(model, explanation),
        worked_posterior(model, explanation, int(explanation.posterior.argmax())),
        note("A number's factor is the height of its class's bell: a density, which may exceed 1.")
        if densities
        else "",
    )
    decision = join(verdict(model, explanation), posterior_bars(model, explanation), push_chart(model, explanation))
    return Frame(
        panels=[
            Panel(arithmetic, "Multiply, then share out"),
            Panel(decision, "The decision, and what pushed it", "posterior"),
        ],
        notes=[*explanation.notes, *model.notes_],
    )


def _in_units(value: Any, size: int) -> Any:
    return value if value is None or size == 1 else value / size


@cached
def _classes(data: Dataset) -> list[Any]:
    check_classes(data)
    return in_order(data.y.unique().tolist())


def _priors(data: Dataset, values: Values) -> Priors:
    if values["priors"] == "own":
        return [values[f"prior_{c}"] for c in range(len(_classes(data)))]
    return "uniform" if values["priors"] == "uniform" else None
