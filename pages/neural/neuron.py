"""One neuron, set by hand to compute a logic gate."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from iaa_core.controls import Choice, Control, Slider, Values, steps
from iaa_core.neural.rule import Neuron
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import chip, formula, join, note, paragraph, table
from iaa_core.views.neural.cube import corners, cut_picture
from iaa_core.views.neural.labelled import neuron_diagram
from iaa_core.views.neural.worked import indexed, short, signed, weighted_sum
from pages.lessons.tab import Tab
from pages.live.stage import Sheet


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
_RINGED = "A ring marks a wrong answer."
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


def render(values: Values) -> Frame:
    gate = GATES[values["gate"]]
    neuron = Neuron(tuple(values[f"w{i + 1}"] for i in range(gate.n_inputs)), values["t"])
    inputs, names = corners(gate.n_inputs), indexed("x", gate.n_inputs)
    wanted = [gate.fires(int(row.sum())) for row in inputs]
    rows, wrong = [], []
    for i, (x, total, output) in enumerate(zip(inputs, neuron.sums(inputs), neuron.outputs(inputs), strict=True)):
        right = (output > 0) == wanted[i]
        wrong += [] if right else [i]
        rows.append([*map(short, x), short(total), signed(output), signed(wanted[i]), "✓" if right else "✗ no"])
    truth = paragraph(gate.about) + table([*names, "Σ − t", "ŷ", "Wanted", "Right?"], rows, wrong)
    if values["gate"] == "xor":
        truth += note("No setting gets all four: a line cannot put one diagonal of a square on each side.")
    elif not wrong:
        truth += note("Every row is right. Move the threshold, or choose another gate.")
    shape = cut_picture(neuron, wanted, values["turn"], values["tilt"])
    key = note(f"Each corner ({', '.join(names)}) should give ", chip(1, "+1"), " or ", chip(0, "−1"), ". ", _RINGED)
    equation = formula(f"ŷ = sign({weighted_sum(neuron, names)})")
    return Frame(
        panels=[
            Panel(join(neuron_diagram(neuron), equation, note("A sum of exactly 0 counts as −1.")), "The neuron"),
            Panel(join(shape, key), "Its line" if gate.n_inputs == 2 else "Its plane: drag to turn", "cut"),
            Panel(truth, f"{len(rows) - len(wrong)} of {len(rows)} right", "scores"),
        ]
    )


TAB = Tab(
    "One neuron",
    "neural.neuron",
    "A neuron multiplies its inputs by weights, adds them up, and answers +1 if the sum is above its threshold. That "
    "cuts the inputs with a line, or with a plane if there are three. **Choose a gate and move the sliders**, and try "
    "to get every row right.",
    Sheet(render, CONTROLS),
    code=[Neuron.sums, Neuron.outputs],
)
