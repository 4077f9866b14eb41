"""The majority of three inputs: as a table, as a black box, as a neuron, and as a plane through a cube."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.controls import Control, Values
from iaa_core.neural.rule import Neuron
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, formula, join, paragraph, table
from iaa_core.views.neural.box import closed_box, open_box
from iaa_core.views.neural.cube import corners, cut_picture
from iaa_core.views.neural.labelled import Unit
from iaa_core.views.neural.worked import indexed, short, signed, strong, weighted_sum
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.neural import neuron as neuron_tab
from pages.neural.figures.common import centred, row_slider, sum_working

_INPUTS, _NAMES = corners(3), indexed("x", 3)
_WANTED = [neuron_tab.GATES["majority"].fires(int(row.sum())) for row in _INPUTS]
_SHARED = ("w1", "w2", "w3", "t", "turn", "tilt")
CONTROLS: tuple[Control, ...] = (
    row_slider(3, 5),
    *(replace(control, when={}) for control in neuron_tab.CONTROLS if control.key in _SHARED),
)


def majority_frame(values: Values) -> Frame:
    neuron, row = Neuron((values["w1"], values["w2"], values["w3"]), values["t"]), values["row"]
    rows = [[*map(short, x), _answer(wanted)] for x, wanted in zip(_INPUTS, _WANTED, strict=True)]
    wrong = np.flatnonzero((neuron.outputs(_INPUTS) > 0) != _WANTED).tolist()
    score = strong(f"{len(rows) - len(wrong)} of {len(rows)} right")
    key = paragraph(
        chip(1, "y = +1"), "\u2003", chip(0, "y = −1"), "\u2003", score, " (a ring is a mistake)" * bool(wrong)
    )
    return Frame(
        panels=[
            Panel(centred(table([*_NAMES, "Output y"], rows, [row])), name="rows"),
            Panel(closed_box(_INPUTS[row].tolist(), Unit(signed(_WANTED[row]), "y", shade=_WANTED[row])), name="box"),
            Panel(_neuron(neuron, row), name="neuron"),
            Panel(centred(_sums(neuron, wrong), score), name="sums"),
            Panel(centred(cut_picture(neuron, _WANTED, values["turn"], values["tilt"]), key), name="cube"),
        ]
    )


def _answer(positive: bool) -> Html:
    return chip(positive, signed(positive))


def _neuron(neuron: Neuron, row: int) -> Html:
    x = _INPUTS[row].tolist()
    fires = bool(neuron.outputs([x])[0] > 0)
    drawn = open_box(
        neuron, x, Unit(signed(fires), "Output", shade=fires), "Sign", lambda z: np.where(z > 0, 1.0, -1.0), 1.0
    )
    verdict = formula(f"z is {'above' if fires else 'not above'} 0, so the output is ", strong(signed(fires)), ".")
    return centred(drawn, sum_working(neuron, x), verdict)


def _sums(neuron: Neuron, wrong: list[int]) -> Html:
    rows = [
        [*map(short, x), short(z), _answer(bool(output > 0)), _answer(_WANTED[i]), "✗ no" if i in wrong else "✓"]
        for i, (x, z, output) in enumerate(zip(_INPUTS, neuron.sums(_INPUTS), neuron.outputs(_INPUTS), strict=True))
    ]
    header = [*_NAMES, "z", "ŷ", "y", "Right?"]
    return join(formula(f"z = {weighted_sum(neuron, _NAMES)}"), table(header, rows, wrong))


TAB = Tab(
    "The majority of three",
    "figures.majority",
    "The majority is +1 when at least two of the three inputs are 1. **Choose the inputs**, and follow them through "
    "the neuron.",
    Sheet(majority_frame, CONTROLS),
    code=[Neuron.sums, Neuron.outputs],
)
