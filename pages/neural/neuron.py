"""One neuron, set by hand to compute a logic gate."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from iaa_core.controls import Choice, Control, Slider, Switch, Values, steps
from iaa_core.neural.rule import Neuron
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bold, chip, formula, note, paragraph, table
from iaa_core.views.neural.box import closed_box, open_box
from iaa_core.views.neural.cube import corners, cut_picture
from iaa_core.views.neural.labelled import Unit
from iaa_core.views.neural.worked import indexed, short, signed, weighted_sum
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.neural.common import centred, row_slider, sum_working


class Gate(NamedTuple):
    name: str
    n_inputs: int
    fires: Callable[[int], bool]  # given how many inputs are 1
    about: str


GATES = {
    "and": Gate("AND", 2, lambda ones: ones == 2, "AND should give +1 only when both inputs are 1."),
    "or": Gate("OR", 2, lambda ones: ones >= 1, "OR should give +1 when at least one input is 1."),
    "majority": Gate(
        "Majority of three", 3, lambda ones: ones >= 2, "The majority should give +1 when at least two inputs are 1."
    ),
    "xor": Gate("XOR", 2, lambda ones: ones == 1, "XOR should give +1 when exactly one input is 1."),
}
_DEGREES = {angle: f"{short(angle)}°" for angle in range(-180, 181, 5)}
_CUBE = {"gate": ["majority"]}
CONTROLS: tuple[Control, ...] = (
    Choice("gate", "Gate", "and", {key: gate.name for key, gate in GATES.items()}),
    Slider("w1", "Weight w₁", 0.3, steps(-1, 1, 0.1)),
    Slider("w2", "Weight w₂", 0.3, steps(-1, 1, 0.1)),
    Slider("w3", "Weight w₃", 0.3, steps(-1, 1, 0.1), when=_CUBE),
    Slider("t", "Threshold t", 0.4, steps(-1, 1, 0.1)),
    Slider("turn", "Turn the cube", 20, range(-180, 181, 5), names=_DEGREES, when=_CUBE),
    Slider("tilt", "Tilt the cube", 20, range(-90, 91, 5), names=_DEGREES, when=_CUBE),
)
_BOX = Switch("box", "Add a black box", False)


def _controls(stored: Values) -> list[Control]:
    return [*CONTROLS, row_slider(GATES[CONTROLS[0].value(stored)].n_inputs, 3), _BOX]


def render(values: Values) -> Frame:
    gate, row = GATES[values["gate"]], values["row"]
    neuron = Neuron(tuple(values[f"w{i + 1}"] for i in range(gate.n_inputs)), values["t"])
    inputs, names = corners(gate.n_inputs), indexed("x", gate.n_inputs)
    wanted = [gate.fires(int(x.sum())) for x in inputs]
    sums, fires = neuron.sums(inputs), (neuron.outputs(inputs) > 0).tolist()
    wrong = [i for i in range(len(inputs)) if fires[i] != wanted[i]]
    score = f"{len(inputs) - len(wrong)} of {len(inputs)} right"
    rows = [
        [*map(short, x), short(sums[i]), _answer(fires[i]), _answer(wanted[i]), "✗ no" if i in wrong else "✓"]
        for i, x in enumerate(inputs)
    ]
    truth = formula(f"z = {weighted_sum(neuron, names)}") + table([*names, "z", "ŷ", "y", "Right?"], rows, wrong)
    truth += note(gate.about, " Every row is right." * (not wrong))
    if values["gate"] == "xor":
        truth += note("No setting gets all four: a line cannot put one diagonal of a square on each side.")
    shape = cut_picture(neuron, wanted, values["turn"], values["tilt"])
    ringed = " (a ring is a mistake)" * bool(wrong)
    key = paragraph(chip(1, "y = +1"), "\u2003", chip(0, "y = −1"), "\u2003", bold(score), ringed)
    panels = [
        Panel(_working(neuron, inputs[row].tolist(), fires[row]), "The neuron"),
        Panel(centred(shape, key), "Its line" if gate.n_inputs == 2 else "Its plane: drag to turn", "cut"),
        Panel(centred(truth), score, "scores"),
    ]
    if values["box"]:
        given = [[*map(short, x), _answer(y)] for x, y in zip(inputs, wanted, strict=True)]
        panels += [
            Panel(centred(table([*names, "Output y"], given, [row])), name="rows"),
            Panel(closed_box(inputs[row].tolist(), Unit(signed(wanted[row]), "y", shade=wanted[row])), name="box"),
        ]
    return Frame(panels=panels)


def _answer(positive: bool) -> Html:
    return chip(positive, signed(positive))


def _working(neuron: Neuron, x: list[float], fires: bool) -> Html:
    output = Unit(signed(fires), "Output", shade=fires)
    drawn = open_box(neuron, x, output, "Sign", lambda z: np.where(z > 0, 1.0, -1.0), 1.0)
    verdict = formula(f"z is {'above' if fires else 'not above'} 0, so the output is ", bold(signed(fires)), ".")
    return centred(drawn, sum_working(neuron, x), verdict)


TAB = Tab(
    "One neuron",
    "neural.neuron",
    "A neuron multiplies its inputs by weights, adds them up, and answers +1 if the sum is above its threshold. That "
    "cuts the inputs with a line, or with a plane if there are three. **Choose a gate and move the sliders**, and try "
    "to get every row right.",
    Sheet(render, _controls),
    code=[Neuron.sums, Neuron.outputs],
)
