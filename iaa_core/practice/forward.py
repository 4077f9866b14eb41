"""A forward pass through a small network."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.random import RandomState

from iaa_core.practice.marking import Number, Part
from iaa_core.practice.shared_slips import Slips, sigmoid_slips
from iaa_core.practice.small_network import SmallNetwork
from iaa_core.probabilities import sigmoid
from iaa_core.views.markup import Html, formula, join, paragraph
from iaa_core.views.neural.backpropagation import forward_arithmetic
from iaa_core.views.neural.worked import factor, products, short


@dataclass(frozen=True)
class ForwardProblem:
    title: ClassVar[str] = "Forward pass"
    network: SmallNetwork

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The error is not tiny, the output is not near ½ or its own sum, and the hidden units' sigmoids matter."""
        while True:
            problem = cls(SmallNetwork.make(rng, homework))
            example = problem.network.example
            z, output = example.sums[1].item(), example.outputs[1].item()
            clear = min(abs(output - other) for other in (0.5, z, problem._output_from_sums())) > 0.03
            if clear and example.error > 0.04 and abs(z) < 1.95:
                return problem

    def question(self) -> Html:
        return join(self.network.html(), paragraph("Find the output of each unit, and then the error."))

    def parts(self) -> list[Part]:
        example = self.network.example
        (h1, h2), (output,) = (outputs.tolist() for outputs in example.outputs)
        skipped = self._output_from_sums(), "That uses the sums z of the hidden units. Use their outputs, σ(z)."
        miss = abs(output - example.target)
        error_slips = [
            (2 * example.error, "That leaves out the ½ in ½(ŷ − y)²."),
            (miss / 2, "That leaves out the square in ½(ŷ − y)²."),
        ]
        return [
            Number("Output of h₁", h1, self._unit_slips(0, 0)),
            Number("Output of h₂", h2, self._unit_slips(0, 1)),
            Number("Output ŷ", output, [*self._unit_slips(1, 0), skipped]),
            Number("Error E", example.error, error_slips),
        ]

    def hints(self) -> list[Html]:
        example = self.network.example
        hidden = example.layers[0]
        terms = products(map(short, hidden.W[0]), map(short, example.x))
        return [
            paragraph("Work from the inputs to the output, one layer at a time. Find h₁ and h₂ before ŷ."),
            paragraph(
                "For each unit, multiply each input by its weight, add up the products, and add the bias. Then apply "
                "the sigmoid to that sum."
            ),
            paragraph("The inputs of the last unit are the outputs of h₁ and h₂, after their sigmoids."),
            join(
                paragraph("Start with the sum of h₁. Its output is σ(z₁)."),
                formula(f"z₁ = {terms} + {factor(hidden.b[0, 0])} = {short(example.sums[0][0])}"),
            ),
        ]

    def solution(self) -> Html:
        return forward_arithmetic(self.network.example)

    def _unit_slips(self, layer: int, unit: int) -> Slips:
        example = self.network.example
        z, bias = float(example.sums[layer][unit]), float(example.layers[layer].b[unit, 0])
        subtracted = float(sigmoid(np.array(z - 2 * bias))), "That subtracts the bias, like a threshold. Add the bias."
        return [*sigmoid_slips(z, bias, "the bias"), subtracted]

    def _output_from_sums(self) -> float:
        """The output if the hidden units had no sigmoid."""
        W, b = self.network.example.layers[1]
        return float(sigmoid(W @ self.network.example.sums[0] + b).item())
