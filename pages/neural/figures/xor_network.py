"""The network that solves XOR, with its trained weights, beside the lines of its two hidden units."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.formatting import number
from iaa_core.neural import backprop
from iaa_core.neural.rule import Neuron
from iaa_core.probabilities import sigmoid
from iaa_core.views import regions
from iaa_core.views.frame import Frame, Label, Panel, Rings
from iaa_core.views.neural.labelled import Edges, Unit, labelled_network
from iaa_core.views.neural.worked import indexed, short, signed
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.neural import hidden
from pages.neural.common import centred, row_slider
from pages.neural.examples import signed_gate


def network_frame(points: Points, values: Values) -> Frame:
    model, x = hidden.trained(points), points.xy[[values["row"]]]
    units, last = hidden.neurons(model)
    h, output = model.hidden_outputs(x)[0][0].tolist(), float(model.predict_proba(x)[0, 1])
    columns = [
        [Unit(short(value), name, shade=value) for value, name in zip(x[0].tolist(), points.axes, strict=True)],
        [_unit(*each) for each in zip(units, indexed("h", 2), h, strict=True)],
        [_unit(last, "output", output)],
    ]
    drawn = labelled_network(columns, [_edges(units), _edges([last])], 270, "The network that solves XOR")
    verdict = f"The output is {'above' if output > 0.5 else 'below'} 0.5, so ŷ = {signed(output > 0.5)}"
    lines = hidden.unit_lines(units, points.view, (None, None))
    marks = [replace(mark, x=mark.x + 0.22) if isinstance(mark, Label) else mark for mark in lines]  # beside its line
    marks.append(Rings(x, radius=15, width=2.5))
    return Frame(regions.model_areas(model, points.view), marks, panels=[Panel(centred(drawn), verdict)])


def _unit(neuron: Neuron, name: str, output: float) -> Unit:
    return Unit(number(output, 2, fixed=True), name, f"t = {number(neuron.threshold, 1, fixed=True)}", output)


def _edges(neurons: list[Neuron]) -> Edges:
    weights = np.array([neuron.weights for neuron in neurons])
    return Edges(weights / 15, [number(weight, 1, fixed=True) for weight in weights.ravel().tolist()])


TAB = Tab(
    "A network for XOR",
    "figures.xor-network",
    "Each hidden unit says on which side of its own line a point is. **Choose the inputs**, and follow them.",
    Board(network_frame, [row_slider(2, 0)], {"XOR": signed_gate("xor")}, mine=False, editable=False),
    code=[sigmoid, backprop.weighted_sums, backprop.forward],
)
