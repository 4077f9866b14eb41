"""The output and the cost of logistic regression, with given parameters."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.random import RandomState

from iaa_core.formatting import number
from iaa_core.linear.logistic import cost_and_gradient
from iaa_core.linear.losses import log_loss
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import pick, with_both_signs
from iaa_core.practice.shared_slips import sigmoid_slips
from iaa_core.views.markup import Html, bold, formula, fraction, join, paragraph, table
from iaa_core.views.neural.worked import factor, products, short

_NAMES = "ABC"
_WEIGHTS = with_both_signs(3, 4, 5, 6, 7, 8, 9, 12)  # in tenths
_POINTS = [point for point in product(range(-2, 4), repeat=2) if point != (0, 0)]


class Working(NamedTuple):
    """Each list has a number for each example. `total` is J."""

    scores: list[float]
    outputs: list[float]
    costs: list[float]
    total: float

    @property
    def mean_cost(self) -> float:
        return sum(self.costs) / len(self.costs)


@dataclass(frozen=True)
class LogisticProblem:
    """`theta` starts with the intercept. Each example is (x₁, x₂, y). `penalty` is λ."""

    title: ClassVar[str] = "Logistic regression"
    theta: tuple[float, float, float]
    examples: tuple[tuple[int, int, int], ...]
    penalty: float

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """Both classes occur, and one example is misclassified. No output is near 0, ½ or 1, or near its own score."""
        intercepts = with_both_signs(5, 7, 9, 11) if homework else with_both_signs(6, 8, 10, 12)
        while True:
            b, w1, w2 = pick(rng, intercepts), pick(rng, _WEIGHTS), pick(rng, _WEIGHTS)
            points, wrong = [pick(rng, _POINTS) for _ in _NAMES], pick(rng, range(len(_NAMES)))
            scores = [b + w1 * x1 + w2 * x2 for x1, x2 in points]  # in tenths
            labels = [int((z > 0) != (i == wrong)) for i, z in enumerate(scores)]
            moderate = all(3 <= abs(z) <= 17 and z not in (6, 7) for z in scores)
            if moderate and len(set(map(abs, scores))) == len(scores) and len(set(labels)) == 2:
                examples = tuple((x1, x2, y) for (x1, x2), y in zip(points, labels, strict=True))
                return cls((b / 10, w1 / 10, w2 / 10), examples, pick(rng, (0.5, 1, 2, 4)))

    def question(self) -> Html:
        b, w1, w2 = map(number, self.theta)
        return join(
            paragraph(
                f"A logistic regression model has the parameters θ₀\u00a0=\u00a0{b}, θ₁\u00a0=\u00a0{w1} and "
                f"θ₂\u00a0=\u00a0{w2}. Its output h(x) is the probability that y\u00a0=\u00a01."
            ),
            formula("h(x) = σ(θ₀ + θ₁x₁ + θ₂x₂), where σ is the sigmoid"),
            table(
                ["Example", "x₁", "x₂", "y"], [[n, *map(number, e)] for n, e in zip(_NAMES, self.examples, strict=True)]
            ),
            paragraph(
                "The cost of one example is −ln of the probability that the model gives to its true class; ln is the "
                f"natural logarithm. Find the whole cost J of these m\u00a0=\u00a0{len(self.examples)} examples, with "
                f"the penalty λ\u00a0=\u00a0{number(self.penalty)}."
            ),
            formula("J = ", fraction(1, "m"), " Σ cost + ", fraction("λ", "2m"), " (θ₁² + θ₂²)"),
        )

    def parts(self) -> list[Part]:
        working, m, intercept = self._working, len(self.examples), self.theta[0]
        cost, mean, total = working.costs[1], working.mean_cost, working.total
        weights = total - mean
        cost_slips = [
            (
                -math.log(1 - math.exp(-cost)),
                "That is the cost for the other class. Use h if y = 1, and 1 − h if y = 0.",
            ),
            (cost / math.log(10), "That comes from log₁₀. Use the natural logarithm, ln."),
            (cost / math.log(2), "That comes from log₂. Use the natural logarithm, ln."),
            (-cost, "A cost is never negative: the formula starts with a minus sign."),
        ]
        total_slips = [
            (mean, "That is only the mean cost of the examples. Add the penalty on the weights."),
            (total + self.penalty * intercept**2 / (2 * m), "That penalises θ₀ too. The intercept has no penalty."),
            (m * mean + weights, "That adds up the costs of the examples. Divide their sum by m."),
            (mean + m * weights, "That divides the penalty by 2. Divide it by 2m."),
            (mean + 2 * weights, "That divides the penalty by m. Divide it by 2m."),
            (mean / math.log(10) + weights, "That comes from log₁₀. Use the natural logarithm, ln."),
        ]
        return [
            Number("Output h(x) for A", working.outputs[0], sigmoid_slips(working.scores[0], intercept, "θ₀")),
            Number("Cost of B", cost, cost_slips),
            Number("Whole cost J", total, total_slips),
        ]

    def hints(self) -> list[Html]:
        return [
            join(
                paragraph("Each example gets a score z. The sigmoid turns that score into a probability."),
                formula("z = θ₀ + θ₁x₁ + θ₂x₂ and h = ", fraction(1, "1 + e⁻ᶻ")),
            ),
            paragraph("If y = 1, the cost of an example is −ln h. If y = 0, it is −ln(1\u00a0−\u00a0h)."),
            paragraph(
                "J is the mean of the three costs, plus a penalty on the weights θ₁ and θ₂. The intercept θ₀ is not "
                "part of the penalty."
            ),
            join(paragraph("Start with the score of A."), self._score_arithmetic(0)),
        ]

    def solution(self) -> Html:
        working, m, lines = self._working, len(self.examples), []
        for i, (z, h, cost) in enumerate(zip(working.scores, working.outputs, working.costs, strict=True)):
            y = self.examples[i][-1]
            probability = number(h, 4) if y else f"1 − {number(h, 4)}"
            lines += [
                paragraph(bold(f"Example {_NAMES[i]}"), f" has y = {y}."),
                self._score_arithmetic(i),
                formula(f"h = σ({short(z)}) = ", bold(number(h, 4))),
                formula(f"cost = −ln({probability}) = ", bold(number(cost))),
            ]
        squares = " + ".join(f"{factor(weight)}²" for weight in self.theta[1:])
        mean, weights = number(working.mean_cost, 4), short(working.total - working.mean_cost, 4)
        return join(
            *lines,
            paragraph(bold("The whole cost")),
            formula("Mean cost = ", fraction(" + ".join(number(cost, 4) for cost in working.costs), m), f" = {mean}"),
            formula("Penalty = ", fraction(number(self.penalty), f"2·{m}"), f" ({squares}) = {weights}"),
            formula(f"J = {mean} + {weights} = ", bold(number(working.total))),
        )

    @cached_property
    def _working(self) -> Working:
        x1, x2, y = np.array(self.examples, dtype=float).T
        theta, x = np.array([self.theta]), np.array([np.ones(len(y)), x1, x2])
        outputs, total, _ = cost_and_gradient(theta, x, y[None], np.array([0, self.penalty, self.penalty]))
        scores = (theta @ x)[0]
        return Working(scores.tolist(), outputs[0].tolist(), log_loss((2 * y - 1) * scores).tolist(), total / len(y))

    def _score_arithmetic(self, i: int) -> Html:
        terms = products(map(short, self.theta[1:]), map(short, self.examples[i][:-1]))
        return formula(f"z = {short(self.theta[0])} + {terms} = {short(self._working.scores[i])}")
