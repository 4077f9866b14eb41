"""The Bayes classifiers."""

from __future__ import annotations

from typing import Any

from iaa_core import counterparts, effort
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.catalog.algorithm import Algorithm
from iaa_core.controls import Choice, Control, Slider, Values, log_steps
from iaa_core.data.points import Points
from iaa_core.views.bayes.board import bayes_frame
from iaa_core.views.models import (
    TableView,
    full_covariance,
    naive_bayes,
)

_PRIORS = Choice(
    "priors", "Priors", "data", {"data": "From data", "uniform": "Equal", "own": "My own"},
    help="How likely each class is before looking at a point.",
)  # fmt: skip


def _prior_sliders(points: Points, values: Values) -> list[Control]:
    stops, tip = log_steps(0.01, 100), "The weights are scaled to sum to one."
    return [
        Slider(f"prior_{label}", f"Weight of {points.classes[label]}", 1, stops, when={"priors": ("own",)}, help=tip)
        for label in points.present
    ]


def _priors(values: Values) -> Any:
    if values["priors"] != "own":
        return "uniform" if values["priors"] == "uniform" else None
    return {int(key.removeprefix("prior_")): w for key, w in values.items() if key.startswith("prior_")} or None


_SMOOTHING = (
    Choice(
        "smoothing", "Smoothing", "laplace", {"laplace": "Laplace", "m-estimate": "m-estimate", "none": "None"},
        help="Imagined rows keep a count of zero from giving a probability of zero.",
    ),
    Slider(
        "m", "m", 1.0, log_steps(0.1, 100_000, (1, 3)), when={"smoothing": ("m-estimate",)},
        help="How many rows or words are imagined in each class. They are spread evenly over the values.",
    ),
)  # fmt: skip


def _bayes(values: Values) -> NaiveBayes:
    for_tables = {name: values[name] for name in ("smoothing", "m", "text") if name in values}
    return NaiveBayes(priors=_priors(values), **for_tables)


BAYES = Algorithm(
    "bayes",
    "Naive Bayes",
    "It fits a bell curve to each class on each feature, and multiplies their heights by the class's prior.",
    (_PRIORS,),
    _bayes,
    bayes_frame,
    prior_knowledge="Yes: priors and smoothing",
    readable="Yes: its tables and curves",
    extras=_prior_sliders,
    counting=_SMOOTHING,
    table_view=TableView(naive_bayes.exhibits, naive_bayes.reasons),
    counterpart=counterparts.naive_bayes,
    effort=effort.BayesEffort(),
)

GAUSSIAN = Algorithm(
    "gaussian",
    "Full-covariance Bayes",
    "It fits one Gaussian to each class, on all the features together. So it can follow a correlation.",
    (_PRIORS,),
    lambda values: GaussianBayes(priors=_priors(values)),
    bayes_frame,
    prior_knowledge="Yes: priors",
    readable="Partly: means and covariances",
    extras=_prior_sliders,
    table_view=TableView(full_covariance.exhibits, full_covariance.reasons),
    counterpart=counterparts.gaussian_bayes,
    effort=effort.CovarianceEffort(),
)
