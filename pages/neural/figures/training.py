"""A network that lowers its squared error from a random start: its boundary, and its error at each epoch."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Slider, Switch, Values
from iaa_core.data.points import Points
from iaa_core.formatting import number, percent
from iaa_core.neural import NeuralNetwork, backprop, training
from iaa_core.probabilities import softmax
from iaa_core.views import palette, regions
from iaa_core.views.chart import Series
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.markup import Html, join, stats
from iaa_core.views.neural.board import loss_chart
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.neural import train

EXAMPLES = {name: replace(points, axes=("x₁", "x₂")) for name, points in train.EXAMPLES.items()}  # y is the class
CONTROLS: tuple[Control, ...] = (
    train.CONTROLS[0],
    Slider("start", "Random start", 1, range(1, 7), ahead=False),
    Slider("layers", "Hidden layers", 1, range(1, 4), ahead=False),
    Slider("units", "Units per layer", 6, range(1, 17), ahead=False),
    Slider("rate", "Learning rate η", 0.03, (0.003, 0.01, 0.03), ahead=False),
    Switch("hold_out", "Hold out a third of the points", False),
)


def network(values: Values) -> NeuralNetwork:
    hidden, seed = (values["units"],) * values["layers"], values["start"] - 1
    return NeuralNetwork(
        hidden, rate=values["rate"], epochs=train.EPOCHS, loss="squared-error", seed=seed, standardise=True
    )


def training_frame(points: Points, values: Values) -> Frame:
    model, held, held_errors = train.at_epoch(values["epoch"], points, network(values), values["hold_out"])
    right = model.predict(points.xy) == points.labels
    weights = backprop.n_weights((2, *model.hidden, len(model.layers_[-1].W)))
    if held_errors is None:
        figures = stats(("Error E", number(model.losses_[model.epochs])), ("Points right", percent(right.mean(), 0)))
    else:
        scores = (percent(right[rows].mean(), 0) for rows in (~held, held))
        figures = stats(
            *zip(("Training points right", "Held-out points right"), scores, strict=True), ("Weights", weights)
        )
    return Frame(
        regions.model_areas(model, points.view, softmax, size=100),  # a hall may ask for all the epochs at once
        [Rings(points.xy[held], "square", radius=7, width=1)],
        panels=[Panel(join(figures, _errors(model, held_errors)), name="errors")],
        legend=f"{weights} weights. {percent(right[~held].mean(), 0)} of the training points are right."
        + " Boxed points are held out." * bool(held.any()),
        notes=model.notes_,
    )


def _errors(model: NeuralNetwork, held_out: Floats | None) -> Html:
    """With a dot on each curve at the model's epoch."""
    chart = loss_chart(model, held_out, height=240, measure="E")
    dots = [
        Series([model.epochs], [errors[model.epochs]], "", colour, "dots", radius=5)
        for errors, colour in ((model.losses_, palette.TRAINING), (held_out, palette.HELD_OUT))
        if errors is not None
    ]
    return replace(chart, series=[*chart.series, *dots], width=420).html()


TAB = Tab(
    "Lowering the error",
    "figures.training",
    "Training starts from random weights, and each epoch changes them to lower the error. **Play the epochs**.",
    Board(training_frame, CONTROLS, EXAMPLES, tool="move"),
    code=[training.train, backprop.squared_error, backprop.backward, backprop.gradient],
)
