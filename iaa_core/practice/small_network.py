"""The network that the problems on the forward pass and on backpropagation share, with one example."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import RandomState

from iaa_core.formatting import number
from iaa_core.neural.worked_example import WorkedExample
from iaa_core.practice.problem import pick, with_both_signs
from iaa_core.views.markup import Html, join, paragraph, table
from iaa_core.views.neural.labelled import Edges, Unit, units_and_edges
from iaa_core.views.standalone import standalone_svg

_PUBLIC_BIASES, _HOMEWORK_BIASES = with_both_signs(4, 6, 8, 10), with_both_signs(3, 5, 7, 9)  # in tenths

_SIZES = (2, 2, 1)
_NAMES = (("x₁", "x₂"), ("h₁", "h₂"), ("ŷ",))
_HIDDEN_WEIGHTS = with_both_signs(2, 3, 4, 5, 6, 7, 8, 9)  # in tenths
_OUTPUT_WEIGHTS = with_both_signs(13, 14, 15, 16, 18, 20)  # large, so that the hidden units' δ is not tiny
_WIDTH, _HEIGHT = 400, 230


@dataclass(frozen=True)
class SmallNetwork:
    """Two inputs, two hidden units and one output. `theta` is in the order that `backprop.unpack` reads."""

    theta: tuple[float, ...]
    x: tuple[int, int]
    target: int

    @classmethod
    def make(cls, rng: RandomState, homework: bool) -> Self:
        """The hidden units differ, and neither has an output that is near 0, ½ or 1, or near its own sum."""
        biases = _HOMEWORK_BIASES if homework else _PUBLIC_BIASES
        x = pick(rng, (-2, -1, 2, 3)), pick(rng, (-2, -1, 1, 2))
        while True:
            first, second = (_hidden_unit(rng, x, biases) for _ in range(2))
            if _sum(first, x) != _sum(second, x):
                output = pick(rng, _OUTPUT_WEIGHTS), pick(rng, _OUTPUT_WEIGHTS), pick(rng, biases)
                tenths = (*first[:2], *second[:2], first[2], second[2], *output)
                return cls(tuple(weight / 10 for weight in tenths), x, pick(rng, (0, 1)))

    @cached_property
    def example(self) -> WorkedExample:
        return WorkedExample.of(_SIZES, np.array(self.theta), np.array(self.x, dtype=float), self.target)

    def html(self) -> Html:
        """All that a student needs to know about the network and the example, in words, a picture and a table."""
        rows = [
            [name, ", ".join(f"{number(w)} from {source}" for w, source in zip(W, sources, strict=True)), number(b)]
            for sources, names, layer in zip(_NAMES, _NAMES[1:], self.example.layers, strict=False)
            for name, W, b in zip(names, layer.W, layer.b.ravel(), strict=True)
        ]
        x1, x2 = map(number, self.x)
        return join(
            paragraph(
                "In this network, each of the units h₁, h₂ and ŷ adds its bias to the weighted sum of its inputs. This "
                "gives its sum z, and its output is the sigmoid σ(z)\u00a0=\u00a01\u00a0/\u00a0(1\u00a0+\u00a0e⁻ᶻ)."
            ),
            self._picture(),
            table(["Unit", "Weights", "Bias"], rows),
            paragraph(
                f"An example has x₁\u00a0=\u00a0{x1}, x₂\u00a0=\u00a0{x2} and the target y\u00a0=\u00a0{self.target}. "
                "Its error is E\u00a0=\u00a0½(ŷ\u00a0−\u00a0y)²."
            ),
        )

    def _picture(self) -> Html:
        columns = [[Unit(name) for name in _NAMES[0]]]
        for names, layer in zip(_NAMES[1:], self.example.layers, strict=True):
            columns.append([Unit(name, below=f"bias {number(b)}") for name, b in zip(names, layer.b.flat, strict=True)])
        edges = [Edges(layer.W, [number(w) for w in layer.W.flat]) for layer in self.example.layers]
        about = "A network. The inputs x₁ and x₂ lead to the hidden units h₁ and h₂, which lead to the output ŷ."
        return standalone_svg(units_and_edges(columns, edges, _WIDTH, _HEIGHT), _WIDTH, _HEIGHT, about)


def _hidden_unit(rng: RandomState, x: tuple[int, int], biases: tuple[int, ...]) -> tuple[int, int, int]:
    """Its two weights and its bias, in tenths."""
    while True:
        unit = pick(rng, _HIDDEN_WEIGHTS), pick(rng, _HIDDEN_WEIGHTS), pick(rng, biases)
        if 2 <= abs(_sum(unit, x)) <= 16 and _sum(unit, x) not in (6, 7):
            return unit


def _sum(unit: tuple[int, int, int], x: tuple[int, int]) -> int:
    return unit[0] * x[0] + unit[1] * x[1] + unit[2]
