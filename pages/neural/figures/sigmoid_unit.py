"""What one unit of a network does: a weighted sum, and then the sigmoid."""

from __future__ import annotations

from iaa_core.controls import Control, Slider, Values, steps
from iaa_core.formatting import number
from iaa_core.neural.rule import Neuron
from iaa_core.probabilities import sigmoid
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import bold, formula
from iaa_core.views.neural.box import open_box
from iaa_core.views.neural.labelled import Unit
from iaa_core.views.neural.worked import short
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.neural.common import centred, sum_working

_INPUTS = (1.0, 0.5, 0.2)
CONTROLS: tuple[Control, ...] = (
    Slider("w1", "Weight w₁", 2.0, steps(-5, 5, 0.5)),
    Slider("w2", "Weight w₂", -1.0, steps(-5, 5, 0.5)),
    Slider("w3", "Weight w₃", 0.5, steps(-5, 5, 0.5)),
    Slider("t", "Threshold t", 0.5, steps(-5, 5, 0.5)),
)


def unit_frame(values: Values) -> Frame:
    neuron = Neuron((values["w1"], values["w2"], values["w3"]), values["t"])
    z = neuron.sums([_INPUTS])
    output = float(sigmoid(z)[0])
    text = number(output, fixed=True)
    drawn = open_box(neuron, _INPUTS, Unit(text, "Output", shade=output), "Sigmoid σ", sigmoid, 6.0)
    working = formula(f"output = σ({short(z[0])}) = ", bold(text))
    return Frame(panels=[Panel(centred(drawn, sum_working(neuron, _INPUTS), working))])


TAB = Tab(
    "What one unit does",
    "figures.unit",
    "A unit adds up its weighted inputs, and passes the sum through the sigmoid. **Change a weight**.",
    Sheet(unit_frame, CONTROLS),
    code=[Neuron.sums, sigmoid],
)
