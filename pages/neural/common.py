"""What the neuron's tab and the figures about networks share."""

from __future__ import annotations

from collections.abc import Sequence

from iaa_core.controls import Slider
from iaa_core.neural.rule import Neuron
from iaa_core.views.markup import Html, bold, formula, styled
from iaa_core.views.neural.cube import corners
from iaa_core.views.neural.worked import factor, products, short


def row_slider(n_inputs: int, default: int) -> Slider:
    """One row of a truth table, counted from 0."""
    names = {i: f"({', '.join(map(short, row))})" for i, row in enumerate(corners(n_inputs))}
    return Slider("row", "Inputs", default, tuple(names), names=names)


def sum_working(neuron: Neuron, x: Sequence[float]) -> Html:
    terms = products(map(short, neuron.weights), map(short, x))
    return formula(f"z = {terms} − {factor(neuron.threshold)} = ", bold(short(neuron.sums([x])[0])))


def centred(*parts: Html) -> Html:
    return styled("iaa-neural-figure", *parts)
