"""The one figure by which models are compared, and how it is written: accuracy for classes, and RMSE for a number."""

from __future__ import annotations

import math
from typing import Protocol, TypeVar

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.evaluation.metrics import Errors
from iaa_core.formatting import number, percent, rounded
from iaa_core.views.evaluation.scores import mean_and_sd

S = TypeVar("S", float, Floats)


class Measure(Protocol):
    name: str
    axis: str  # the title of a chart's axis, on which a score stands at `scale` times its value
    scale: float

    def error(self, truth: Labels, predicted: Labels) -> float:
        """Lower is better."""

    def of_error(self, error: S) -> S:
        """The score that goes with an error."""

    def of(self, truth: Labels, predicted: Labels) -> float:
        """The score of these predictions."""

    def unit(self, truth: Labels) -> float:
        """The size of a large error. Two errors tie if they differ by a tiny part of it."""

    def heading(self, whose: str) -> str:
        """What a score is called. A percentage needs no name."""

    def text(self, score: float) -> str: ...

    def with_sd(self, mean: float, sd: float) -> str: ...

    def form(self, typical: float) -> str:
        """A format for scores of this size, which both Python and Plotly understand."""


class Accuracy(Measure):
    name, axis, scale = "accuracy", "Accuracy, %", 100.0

    def error(self, truth: Labels, predicted: Labels) -> float:
        return float(np.mean(predicted != truth))

    def of_error(self, error: S) -> S:
        return 1 - error

    def of(self, truth: Labels, predicted: Labels) -> float:
        return float(np.mean(predicted == truth))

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


class Rmse(Measure):
    name, axis, scale = "RMSE", "RMSE (lower is better)", 1.0

    def error(self, truth: Labels, predicted: Labels) -> float:
        return Errors.of(truth, predicted).rmse

    def of_error(self, error: S) -> S:
        return error

    def of(self, truth: Labels, predicted: Labels) -> float:
        return self.error(truth, predicted)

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
