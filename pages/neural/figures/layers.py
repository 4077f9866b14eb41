"""A network that was trained on the iris table, and one flower's way through it, layer by layer."""

from __future__ import annotations

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Values
from iaa_core.data.builtin import load_table
from iaa_core.formatting import number
from iaa_core.neural import NeuralNetwork, backprop
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import note
from iaa_core.views.neural.labelled import Edges, Unit, labelled_network
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.neural.common import centred

_LAYERS = ("Input layer", "Hidden layer", "Output layer")
CONTROLS: tuple[Control, ...] = (
    Slider("flower", "Flower", 60, range(1, 151)),
    Slider("units", "Hidden units", 4, range(1, 6)),
    Slider("reached", "Layers with numbers", 3, range(4)),
)


@cached
def trained(units: int) -> NeuralNetwork:
    iris = load_table("iris")
    return NeuralNetwork((units,), "sigmoid", rate=0.05, l2=0.1, epochs=300, standardise=True).fit(iris.X, iris.y)


def layers_frame(values: Values) -> Frame:
    iris, model, row = load_table("iris"), trained(values["units"]), values["flower"] - 1
    flower = iris.X.iloc[[row]]
    lengths = zip(flower.to_numpy()[0], iris.X.columns, strict=True)
    columns = [
        [Unit(number(length), name.removesuffix(" (cm)")) for length, name in lengths],
        _units(model.hidden_outputs(flower)[0][0], [""] * values["units"]),
        _units(model.predict_proba(flower)[0], model.classes_.tolist()),
    ]
    shown = [
        column if i < values["reached"] else [Unit("", unit.above) for unit in column]
        for i, column in enumerate(columns)
    ]
    # Trained weights are large, and would all get the thickest line.
    edges = [Edges(0.6 * layer.W / abs(layer.W).max(), [""] * layer.W.size) for layer in model.layers_]
    drawn = labelled_network(shown, edges, 370, "A network of three layers", width=560, headings=_LAYERS)
    key = note(f"This iris is a {iris.y.iloc[row]}. Each line is a weight, and a dashed one is negative.")
    return Frame(panels=[Panel(centred(drawn, key))])


def _units(outputs: Floats, names: list[str]) -> list[Unit]:
    pairs = zip(outputs.tolist(), names, strict=True)
    return [Unit(number(output, 2, fixed=True), name, shade=output) for output, name in pairs]


TAB = Tab(
    "Layers",
    "figures.layers",
    "The numbers go from the input layer, through the hidden layer, to the output layer. **Choose a flower**.",
    Sheet(layers_frame, CONTROLS),
    code=[backprop.weighted_sums, backprop.forward],
)
