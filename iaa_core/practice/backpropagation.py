"""One step of backpropagation in a small network."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from numpy.random import RandomState

from iaa_core.formatting import number
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.small_network import SmallNetwork
from iaa_core.views.markup import Html, bold, formula, join, note, paragraph
from iaa_core.views.neural.backpropagation import backward_arithmetic
from iaa_core.views.neural.worked import bracketed, factor


class Weight(NamedTuple):
    """A weight that is asked for: its position in θ, and the units at its two ends."""

    at: int
    start: str
    end: str

    @property
    def name(self) -> str:
        return f"{self.start} → {self.end}"


_UPPER, _LOWER = Weight(6, "h₁", "ŷ"), Weight(0, "x₁", "h₁")


@dataclass(frozen=True)
class BackpropagationProblem:
    title: ClassVar[str] = "Backpropagation"
    network: SmallNetwork
    rate: float

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """Each δ, each step and each new weight is large enough to show in three decimals, and h₁ is not near 1."""
        rate = pick(rng, (0.4, 0.5, 0.6, 1.5, 2))
        while True:
            network = SmallNetwork.make(rng, homework)
            example = network.example
            gradient = min(abs(example.gradient[weight.at]) for weight in (_UPPER, _LOWER))
            visible = abs(example.deltas[0][0]) > 0.03 and gradient > 0.05 and example.outputs[0][0] < 0.7
            if visible and abs(example.stepped(rate).theta[_LOWER.at]) > 0.15:
                return cls(network, rate)

    def question(self) -> Html:
        (h1, h2), (output,) = (map(number, outputs) for outputs in self.network.example.outputs)
        return join(
            self.network.html(),
            paragraph(
                f"The forward pass gives h₁\u00a0=\u00a0{h1}, h₂\u00a0=\u00a0{h2} and ŷ\u00a0=\u00a0{output}. The δ of "
                "a unit is ∂E/∂z. Find it for ŷ and for h₁, with the weights as they are now. Then take one step of "
                f"gradient descent, with the learning rate η\u00a0=\u00a0{number(self.rate)}."
            ),
        )

    def parts(self) -> list[Part]:
        example = self.network.example
        delta, hidden_delta = float(example.deltas[1][0]), float(example.deltas[0][0])
        h1, weight = float(example.outputs[0][0]), self.network.theta[_UPPER.at]
        sign = "That has the wrong sign. With δ = ∂E/∂z, the output's δ starts with ŷ − y, not y − ŷ."
        miss = float(example.outputs[1][0]) - example.target
        output_slips = [(-delta, sign), (miss, "That is only ŷ − y. Multiply it by the sigmoid's slope, ŷ·(1 − ŷ).")]
        hidden_slips = [
            (-hidden_delta, "That has the wrong sign. Check the signs of the output's δ and of the weight h₁ → ŷ."),
            (delta * weight, "That leaves out the slope of the hidden unit's sigmoid, h₁·(1 − h₁)."),
            (hidden_delta / weight, "That leaves out the weight h₁ → ŷ, through which the output's δ comes back."),
            (
                hidden_delta / delta * miss,
                "That passes back ŷ − y. Pass back the output's δ, with its slope ŷ·(1 − ŷ).",
            ),
        ]
        return [
            Number("δ of the output ŷ", delta, output_slips),
            Number("δ₁ of the hidden unit h₁", hidden_delta, hidden_slips),
            self._new_weight(_UPPER, h1),
            self._new_weight(_LOWER, self.network.x[0]),
        ]

    def hints(self) -> list[Html]:
        output = float(self.network.example.outputs[1][0])
        return [
            paragraph(
                "Use the chain rule, from the error back towards the inputs. If a sigmoid has the output a, its slope "
                "is a·(1 − a)."
            ),
            join(
                paragraph("Find the δ of the output first. It comes back to h₁ through the weight w of h₁ → ŷ."),
                formula("δ = (ŷ − y)·ŷ·(1 − ŷ)"),
                formula("δ₁ = δ·w·h₁·(1 − h₁)"),
            ),
            join(
                paragraph("The gradient ∂E/∂w of a weight is the δ at its end times the value at its start."),
                formula("new w = w − η·∂E/∂w"),
            ),
            paragraph(
                f"Here ŷ − y = {number(output - self.network.target)}, and the slope of the output's sigmoid is "
                f"ŷ·(1 − ŷ) = {number(output * (1 - output))}."
            ),
        ]

    def solution(self) -> Html:
        example = self.network.example
        after, steps = example.stepped(self.rate), []
        for weight in (_UPPER, _LOWER):
            old, new = number(example.theta[weight.at]), bold(number(after.theta[weight.at]))
            gradient = bracketed(number(example.gradient[weight.at], 4, fixed=True))
            steps.append(formula(f"{weight.name}: {old} − {factor(self.rate)}·{gradient} = ", new))
        return join(backward_arithmetic(example), note("Each weight moves against its gradient: w − η·∂E/∂w."), *steps)

    def _new_weight(self, weight: Weight, start: float) -> Number:
        """`start` is the value that the weight multiplies."""
        old, new = self.network.theta[weight.at], float(self.network.example.stepped(self.rate).theta[weight.at])
        change = new - old
        slips = [
            (old - change, "That moves the weight the wrong way. Subtract η·∂E/∂w, and check the signs."),
            (old + change / self.rate, "That leaves out the learning rate η."),
        ]
        if start != -1:  # leaving out a factor of −1 is the same as moving the wrong way
            slips.append((old + change / start, f"That leaves out {weight.start}. The gradient is δ times that value."))
        return Number(f"New weight {weight.name}", new, slips)
