"""Naive Bayes with one numeric attribute, which has a Gaussian in each class."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, cast

import numpy as np
import pandas as pd
from numpy.random import RandomState

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.explanation import Explanation
from iaa_core.bayes.likelihoods import Bell
from iaa_core.formatting import number
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.shared_slips import Slips, posterior_slips
from iaa_core.practice.stories import CLASSES
from iaa_core.views.bayes.worked import factor_table, worked_posterior
from iaa_core.views.markup import Html, bold, formula, fraction, join, paragraph, table

_NO, _YES = 0, 1
_SIZES = ((3, 4), (4, 3), (3, 5), (5, 3), (4, 5), (5, 4))


class Words(NamedTuple):
    target: str
    attribute: str
    unit: str


_WORDS = (
    Words("Passes", "Sleep", "hours"),
    Words("Ripe", "Width", "centimetres"),
    Words("Edible", "Height", "centimetres"),
    Words("Late", "Distance", "kilometres"),
)


@dataclass(frozen=True)
class GaussianProblem:
    """`values` holds the training values of class no, and then those of class yes. `x` is the new record's value."""

    title: ClassVar[str] = "Gaussian naive Bayes"
    values: tuple[tuple[float, ...], ...]
    x: float
    words: Words = field(compare=False)

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The products are large enough to be rounded to three decimals, and neither class is all but certain."""
        tenths = range(45, 83, 2) if homework else range(44, 82, 2)
        x, sizes, words = pick(rng, tenths), pick(rng, _SIZES), pick(rng, _WORDS)
        while True:
            no, yes = (_class_values(rng, size, x) for size in sizes)
            bell = Bell.of(np.array(no + yes), ByClass(np.repeat([_NO, _YES], sizes), 2))
            products = np.exp(bell.log_likelihood(np.array([x / 10]))[:, 0]) * sizes / sum(sizes)
            if products.sum() > 0.3 and 0.03 < abs(products[_YES] / products.sum() - 0.5) < 0.38:
                return cls((no, yes), x / 10, words)

    def question(self) -> Html:
        (target, name, unit), x = self.words, number(self.x)
        rows = [[CLASSES[c], ", ".join(number(value, 1, fixed=True) for value in self.values[c])] for c in (_NO, _YES)]
        return join(
            paragraph(
                f"Naive Bayes predicts {target} from one number, {name}, in {unit}. The table lists the values of all "
                f"{sum(map(len, self.values))} training rows."
            ),
            table([target, name], rows),
            paragraph(
                "Each class has a Gaussian with its own mean μ and variance σ². For a class of n rows, the variance "
                "divides by n\u00a0−\u00a01. The priors are the classes' shares of the rows."
            ),
            formula("p(x | class) = ", fraction(1, "σ √(2π)"), " exp(−", fraction("(x − μ)²", "2σ²"), ")"),
            paragraph(f"A new record has {name}\u00a0=\u00a0{x}. How likely is {target} = yes?"),
        )

    def parts(self) -> list[Part]:
        x, n, variance = number(self.x), len(self.values[_YES]), self._variance(_YES)
        variance_slips = [
            (variance * (n - 1) / n, "That divides by n. Divide the sum of the squares by n − 1."),
            (variance * (n - 1), "That is the sum of the squares. Divide it by n − 1."),
            (math.sqrt(variance), "That is the standard deviation σ. The variance is its square."),
        ]
        slips = posterior_slips(np.exp(self._explanation.log_products), self._model.priors_)
        return [
            Number("Variance σ² of class yes", variance, variance_slips),
            Number(f"Density p({x} | yes)", self._density(_YES), self._density_slips()),
            Number(f"Posterior P(yes | {x})", float(self._explanation.posterior[_YES]), slips),
        ]

    def hints(self) -> list[Html]:
        mean = float(self._bell.means[_YES])
        return [
            paragraph(
                "For a number, the likelihood is the height of the class's bell curve at that number. So each class "
                "needs its own mean and variance first."
            ),
            join(
                paragraph("Use only the rows of one class at a time. The σ in front is the square root of σ²."),
                formula("μ = ", fraction("Σ x", "n"), " and σ² = ", fraction("Σ (x − μ)²", "n − 1")),
            ),
            join(
                paragraph("Multiply each class's density by its prior. Then compare the two products."),
                formula("P(yes | x) = ", fraction("P(yes) p(x | yes)", "P(yes) p(x | yes) + P(no) p(x | no)")),
            ),
            paragraph(
                f"The mean of class yes is {number(mean)}, and its prior is ",
                fraction(len(self.values[_YES]), sum(map(len, self.values))),
                f". Its first row adds ({number(self.values[_YES][0])} − {number(mean)})² to the sum of the squares.",
            ),
        ]

    def solution(self) -> Html:
        return join(
            self._bell_arithmetic(_NO),
            self._bell_arithmetic(_YES),
            factor_table(self._model, self._explanation),
            worked_posterior(self._model, self._explanation, _YES),
        )

    @cached_property
    def _model(self) -> NaiveBayes:
        X = pd.DataFrame({self.words.attribute: self.values[_NO] + self.values[_YES]})
        return NaiveBayes().fit(X, [CLASSES[c] for c in (_NO, _YES) for _ in self.values[c]])

    @cached_property
    def _explanation(self) -> Explanation:
        return self._model.explain([self.x])

    @property
    def _bell(self) -> Bell:
        return cast("Bell", self._model.likelihoods_[0])

    def _variance(self, c: int) -> float:
        return round(float(self._bell.sds[c]) ** 2, 12)

    def _density(self, c: int) -> float:
        return math.exp(self._explanation.factors[0].logs[c])

    def _density_slips(self) -> Slips:
        density, sd, n = self._density(_YES), float(self._bell.sds[_YES]), len(self.values[_YES])
        power = density * sd * math.sqrt(2 * math.pi)  # the formula without its first factor
        widening = n / (n - 1)
        by_n = density * math.sqrt(widening) * power ** (widening - 1)
        return [
            (by_n, "That comes from a variance that divides by n. Divide by n − 1."),
            (density / sd, "That has σ² in the first factor. It needs σ, the square root of the variance."),
            (power, "That leaves out the first factor. Divide it by σ √(2π)."),
            (density * power, "That leaves out the 2 in the exponent, which divides by 2σ²."),
        ]

    def _bell_arithmetic(self, c: int) -> Html:
        values, mean, variance = self.values[c], float(self._bell.means[c]), number(self._variance(c), 4)
        squares = " + ".join(f"{number(round(abs(value - mean), 9))}²" for value in values)
        return join(
            paragraph(bold(f"Class {CLASSES[c]}")),
            formula("μ = ", fraction(" + ".join(map(number, values)), len(values)), f" = {number(mean)}"),
            formula("σ² = ", fraction(squares, f"{len(values)} − 1"), " = ", bold(variance)),
            formula(
                f"p({number(self.x)} | {CLASSES[c]}) = ",
                fraction(1, f"{number(self._bell.sds[c], 4)} √(2π)"),
                " exp(−",
                fraction(f"({number(self.x)} − {number(mean)})²", f"2 · {variance}"),
                ") =\u00a0",
                bold(number(self._density(c))),
            ),
        )


def _class_values(rng: RandomState, size: int, x: int) -> tuple[float, ...]:
    """Values whose mean has one decimal, and is near x, which is in tenths.

    x is never about one σ from the mean, because there a variance that divides by n gives the same density.
    """
    while True:
        *steps, offset = rng.randint(-10, 11, size=size, dtype="int64").tolist()
        steps.append(-sum(steps))
        variance = Fraction(sum(step * step for step in steps), size - 1)
        if 22 <= variance <= 70:
            percent = 100 * offset * offset / variance  # z², as a percentage
            if 15 <= percent <= 50 or 140 <= percent <= 300:
                return tuple((x + offset + step) / 10 for step in sorted(steps))
