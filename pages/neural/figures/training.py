"""A network that lowers its squared error from a random start: its boundary, and its error at each epoch."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Slider, Switch, Values
from iaa_core.data.points import Points
from iaa_core.formatting import number, percent
from iaa_core.neural import NeuralNetwork, backprop, training
from iaa_core.views import palette
from iaa_core.views.chart import Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, stats
from iaa_core.views.neural.board import scored_board
from iaa_core.views.neural.losses import held_out_losses, loss_chart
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
    return train.network({**values, "loss": "squared-error"}).set_params(seed=values["start"] - 1)


def training_frame(points: Points, values: Values) -> Frame:
    fitted = train.at_epoch(values["epoch"], points, network(values), values["hold_out"])
    frame, accuracies = scored_board(fitted, size=100)  # a hall may ask for all the epochs at once
    model, (right, *held_out) = fitted.model, (percent(accuracy, 0) for accuracy in accuracies)
    weights = sum(W.size + b.size for W, b in model.layers_)
    if held_out:
        figures = stats(("Training points right", right), ("Held-out points right", held_out[0]), ("Weights", weights))
    else:
        figures = stats(("Error E", number(model.losses_[model.epochs])), ("Points right", right))
    return replace(
        frame,
        wrong=None,
        hollow=train.hold_out(points) if held_out else None,
        panels=[Panel(join(figures, _errors(model, held_out_losses(fitted))), name="errors")],
        legend=f"{weights} weights. {right} of the training points are right."
        + " Hollow points are held out." * bool(held_out),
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
