"""Classify: one record, factor by factor."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.classifier import Priors
from iaa_core.bayes.explanation import Explanation
from iaa_core.bayes.likelihoods import Bell, Counts
from iaa_core.bayes.naive import log_products
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, Values, log_steps
from iaa_core.data.dataset import Dataset
from iaa_core.data.schema import in_order
from iaa_core.probabilities import softmax
from iaa_core.views.bayes.worked import factor_table, posterior_bars, push_chart, verdict, worked_posterior
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note
from pages.bayes.tables import SMOOTHING, TABLE, check_classes, fit, unit
from pages.lessons.records import RecordForm
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet
from pages.workspace.scene import Scene

FORM = RecordForm("bayes", TABLE, TABLE.table, thousands=lambda data, j: unit(data, j) == 1000)


def classify_controls(data: Dataset) -> list[Control]:
    weights = [
        Slider(f"prior_{c}", f"Weight of {name}", 1, log_steps(0.01, 100), when={"priors": ("own",)})
        for c, name in enumerate(_classes(data))
    ]
    priors = Choice("priors", "Priors", "data", {"data": "From data", "uniform": "Equal", "own": "My own"})
    return [replace(control, group="Model") for control in (*SMOOTHING, priors, *weights)]


def classify_frame(data: Dataset, record: Mapping[int, Any], values: Values) -> Frame:
    """`record` gives a value, or None, for the position of each attribute that is on show."""
    model, explanation = explained(data, record, NaiveBayes(values["smoothing"], values["m"], _priors(data, values)))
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
            Panel(arithmetic, "Multiply, then divide by the total"),
            Panel(decision, "The decision, and the reasons for it", "posterior"),
        ],
        notes=[*explanation.notes, *model.notes_],
    )


def explained(data: Dataset, record: Mapping[int, Any], model: NaiveBayes) -> tuple[NaiveBayes, Explanation]:
    """The model, fitted to the record's attributes, and its arithmetic for the record."""
    record = record or {0: None}
    model = fit(data, list(record), model)
    return model, model.explain([_in_units(value, unit(data, j)) for j, value in record.items()])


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


def record_sheet(
    frame: Callable[[Dataset, Mapping[int, Any], Values], Frame], controls: Callable[[Dataset], Sequence[Control]]
) -> Callable[[Scene], Sheet]:
    """The view of a tab that classifies the record in `FORM`."""

    def view(scene: Scene) -> Sheet:
        data = TABLE.table(scene)
        record = FORM.read(data, scene.settings)
        return Sheet(lambda values: record.with_hints(frame(data, record.values, values)), controls(data))

    return view


TAB = Tab(
    "Classify",
    "bayes.classify",
    "Each class multiplies its prior by one factor for each attribute, as if the attributes were independent. "
    "**Change the record**, or leave a value blank: its factor is then left out.",
    record_sheet(classify_frame, classify_controls),
    code=[log_products, Counts.log_likelihood, Bell.log_likelihood, softmax],
    inputs=FORM.inputs,
    focus=Focus(controls=("bayes.record.*",)),
)
