"""One step of the perceptron rule."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from numpy.random import RandomState

from iaa_core.formatting import number
from iaa_core.neural.rule import Neuron, Update
from iaa_core.practice.marking import Number, OneOf, Part
from iaa_core.practice.problem import pick
from iaa_core.views.markup import Html, formula, join, paragraph
from iaa_core.views.neural.worked import factor, perceptron_update, signed

_TENTHS = (-8, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 8)


@dataclass(frozen=True)
class PerceptronProblem:
    title: ClassVar[str] = "Perceptron update"
    weights: tuple[float, float]
    threshold: float
    x: tuple[int, int]
    target: int
    rate: float

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The sum is never zero, and five public examples in six are mistakes.

        Homework has another learning rate, and always a mistake: otherwise a wrong rule would change nothing either.
        """
        if homework:
            problem = cls.make(rng)
            return replace(problem, target=-problem.update.output, rate=pick(rng, (0.15, 0.25, 0.3, 0.4)))
        while True:
            w1, w2, t = (pick(rng, _TENTHS) for _ in range(3))
            x1, x2 = (pick(rng, (-2, -1, 1, 2, 3)) for _ in range(2))
            if total := w1 * x1 + w2 * x2 - t:
                target = 1 if (total > 0) == (rng.randint(6) == 0) else -1
                return cls((w1 / 10, w2 / 10), t / 10, (x1, x2), target, pick(rng, (0.05, 0.1, 0.2, 0.5)))

    @property
    def update(self) -> Update:
        return Neuron(self.weights, self.threshold).learn(self.x, self.target, self.rate)

    def question(self) -> Html:
        w1, w2, t, x1, x2 = map(number, (*self.weights, self.threshold, *self.x))
        return join(
            paragraph(
                f"A perceptron has weights w = ({w1}, {w2}) and threshold t = {t}. It is shown x = ({x1}, {x2}), "
                f"whose class is y = {signed(self.target)}. With learning rate η\u00a0=\u00a0{number(self.rate)}, "
                "find its output, and then its weights and threshold after one step of the rule."
            ),
            formula("ŷ = +1 if Σ wᵢxᵢ − t > 0, and −1 otherwise"),
            formula("wᵢ ← wᵢ + η(y − ŷ)xᵢ"),
            formula("t ← t − η(y − ŷ)"),
        )

    def parts(self) -> list[Part]:
        update = self.update
        hint = {signed(-update.output): "Work out w₁x₁ + w₂x₂, subtract t, and take the sign."}
        parts: list[Part] = [OneOf("Output ŷ", ("+1", "−1"), [signed(update.output)], hint)]
        steps = zip(("w₁", "w₂", "t"), update.before.row, update.after.row, (*self.x, -1), strict=True)
        for name, old, new, x in steps:
            if update.output == self.target:
                pushes = (old + size * self.rate * x for size in (-2, -1, 1, 2))
                slips = [(pushed, "The output was right, so y − ŷ = 0 and nothing changes.") for pushed in pushes]
            else:
                backwards = "t moves against the error: subtract." if name == "t" else "The error is y − ŷ, not ŷ − y."
                slips = [
                    ((old + new) / 2, "With outputs of ±1, y − ŷ is 2 or −2, not 1 or −1."),
                    (2 * old - new, backwards),
                    (old, "The output was wrong, so this changes."),
                    (old + (new - old) / self.rate, "You left out the learning rate."),
                ]
            parts.append(Number(f"New {name}", float(new), slips))
        return parts

    def hints(self) -> list[Html]:
        w1, w2, t, x1, x2 = map(factor, (*self.weights, self.threshold, *self.x))
        return [
            paragraph("Start with the output. Multiply each input by its weight, add them, and subtract t."),
            paragraph(f"The output is the sign of {w1} × {x1} + {w2} × {x2} − {t}."),
            paragraph("Now find the error y − ŷ. Both are +1 or −1, so the error is 0, 2 or −2."),
            paragraph("Multiply the error by η. Add that times xᵢ to each weight wᵢ, and subtract it from t."),
        ]

    def solution(self) -> Html:
        return perceptron_update(self.update)
