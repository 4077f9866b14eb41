"""The one figure by which models are compared, and how it is written: accuracy or a measure of one class, or RMSE."""

from __future__ import annotations

import math
from typing import Protocol, TypeVar

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.data.phrases import quoted
from iaa_core.errors import DataError
from iaa_core.evaluation.curves import Curves
from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.metrics import Errors, Outcomes
from iaa_core.formatting import number, percent, rounded
from iaa_core.views.evaluation.scores import mean_and_sd

S = TypeVar("S", float, Floats)


class Measure(Protocol):
    key: str  # the Lab's runs store it
    name: str
    axis: str  # the title of a chart's axis, on which a score stands at `scale` times its value
    scale: float

    def of(self, truth: Labels, predicted: Labels, confidence: Floats | None = None) -> float:
        """The score of these predictions. Only an area needs `confidence`: see `curves.confidence`."""

    def error(self, truth: Labels, predicted: Labels, confidence: Floats | None = None) -> float:
        """Lower is better."""
        return self.of_error(self.of(truth, predicted, confidence))

    def of_error(self, error: S) -> S:
        """The score that goes with an error, and so also the error that goes with a score."""

    def check_folds(self, truth: Labels, folds: Folds) -> None:
        """Raise DataError if the measure has no value on one of them."""
        return

    def unit(self, truth: Labels) -> float:
        """The size of a large error. Two errors tie if they differ by a tiny part of it."""

    def heading(self, whose: str) -> str:
        """What a score is called. A percentage needs no name."""

    def text(self, score: float) -> str: ...

    def with_sd(self, mean: float, sd: float) -> str: ...

    def form(self, typical: float) -> str:
        """A format for scores of this size, which both Python and Plotly understand."""


class Accuracy(Measure):
    key, name, axis, scale = "accuracy", "accuracy", "Accuracy, %", 100.0

    def of(self, truth: Labels, predicted: Labels, confidence: Floats | None = None) -> float:
        return float(np.mean(predicted == truth))

    def of_error(self, error: S) -> S:
        return 1 - error

    def unit(self, truth: Labels) -> float:
        return 1.0

    def heading(self, whose: str) -> str:
        return whose

    def text(self, score: float) -> str:
        return percent(score)

    def with_sd(self, mean: float, sd: float) -> str:
        return mean_and_sd(mean, sd)

    def form(self, typical: float) -> str:
        return ".1%"


OF_A_CLASS = {"f1": "F1", "recall": "Recall", "roc_auc": "ROC area"}


class OfClass(Accuracy):
    """One of `OF_A_CLASS`, for a positive class against all the others. It is NaN where it would be 0/0."""

    def __init__(self, kind: str, positive: int, class_name: str) -> None:
        self.kind, self.positive, self.class_name = kind, positive, class_name
        title = f"{OF_A_CLASS[kind]} of {quoted(class_name)}"
        self.key, self.name, self.axis = f"{kind} {positive}", title.replace("Recall", "recall", 1), f"{title}, %"

    def of(self, truth: Labels, predicted: Labels, confidence: Floats | None = None) -> float:
        is_positive = truth == self.positive
        if self.kind != "roc_auc":
            return float(getattr(Outcomes.of(is_positive, predicted == self.positive), self.kind))
        assert confidence is not None
        return Curves.of(is_positive, confidence[:, self.positive]).auc if np.ptp(is_positive * 1) else math.nan

    def check_folds(self, truth: Labels, folds: Folds) -> None:
        for number_of_fold, rows in enumerate(folds.held_out, 1):
            is_positive = truth[rows] == self.positive
            if not is_positive.any() or (self.kind == "roc_auc" and is_positive.all()):
                raise DataError(
                    f"Fold {number_of_fold} has {'only rows' if is_positive.any() else 'no row'} of that class, so it "
                    f"has no {self.name}. Use fewer folds, or score by accuracy."
                )

    def heading(self, whose: str) -> str:
        return f"{whose} ({self.name})"


class Rmse(Measure):
    key, name, axis, scale = "rmse", "RMSE", "RMSE (lower is better)", 1.0

    def of(self, truth: Labels, predicted: Labels, confidence: Floats | None = None) -> float:
        return Errors.of(truth, predicted).rmse

    def of_error(self, error: S) -> S:
        return error

    def unit(self, truth: Labels) -> float:
        return float(truth.std()) or 1.0

    def heading(self, whose: str) -> str:
        return f"{whose} (RMSE)"

    def text(self, score: float) -> str:
        return amount(score)

    def with_sd(self, mean: float, sd: float) -> str:
        decimals = _decimals(mean, 4)
        return f"{amount(mean)} ± {amount(sd, 2) if decimals is None else amount(rounded(sd, decimals))}"

    def form(self, typical: float) -> str:
        return ".3g" if (decimals := _decimals(typical, 3)) is None else f",.{decimals}f"


ACCURACY, RMSE = Accuracy(), Rmse()


def amount(value: float, digits: int = 4, decimals: int = 0) -> str:
    """A number in the target's own unit, to at least so many significant digits and decimals: 0.6543, 65,432."""
    if (needed := _decimals(value, digits)) is None:
        return number(value, digits)
    most = max(decimals, needed)
    whole, _, fraction = f"{rounded(value, most):,.{most}f}".replace("-", "−").partition(".")
    return f"{whole}.{fraction.rstrip('0').ljust(decimals, '0')}" if fraction.strip("0") else whole


def predicted_amount(value: float) -> str:
    """A prediction has enough digits to be checked by hand: 293,081.46."""
    return amount(value, 5, 2)


def _decimals(value: float, digits: int) -> int | None:
    """The decimals that give so many significant digits, or None if the value is better written with an exponent."""
    return max(0, digits - 1 - math.floor(math.log10(abs(value)))) if 1e-4 <= abs(value) < 1e12 else None
