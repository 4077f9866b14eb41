"""A neural network: its loss, its layers, and how its answer depends on each cell of a record."""

from __future__ import annotations

import pandas as pd

from iaa_core.formatting import number
from iaa_core.neural import NeuralNetwork, RegressionNetwork
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, stats
from iaa_core.views.models.bars import listing
from iaa_core.views.models.blanks import blanks_panel
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import BLANK_RULE, Training
from iaa_core.views.models.weights import inputs_note

_HEADER = ["Layer", "Units", "Activation", "Weights", "Biases"]


def exhibits(model: NeuralNetwork, classes: Classes) -> list[Exhibit]:
    if len(classes) > 2:
        layers = layers_exhibit(model, "softmax", note("Each class has an output, which is its probability."))
    else:
        layers = layers_exhibit(model, "sigmoid", note("The output is the probability of ", classes.chip(1), "."))
    return [loss_exhibit(model, "The loss is measured on training rows."), layers]


def loss_exhibit(model: NeuralNetwork | RegressionNetwork, meaning: str) -> Exhibit:
    losses = model.losses_[: model.epochs + 1]
    axes = Axis("Epoch", whole=True), Axis("Loss", (0, float(losses.max())))
    chart = Chart([Series(range(len(losses)), losses)], *axes, cursor=model.epochs, height=230)
    curve = join(
        stats(("Epochs", model.epochs), ("Loss at the start", number(losses[0])), ("Loss now", number(losses[-1]))),
        chart.html(),
        note(f"{meaning} The dashed line marks this model's epoch."),
    )
    panel, numbers = Panel(curve, "The loss in each epoch", "loss"), {"Epoch": range(len(losses)), "Loss": losses}
    return Exhibit(panel, lambda: pd.DataFrame(numbers), chart.figure)


def reasons(model: NeuralNetwork, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    return [blanks_panel(model, classes, record, note(BLANK_RULE))]


def layers_exhibit(model: NeuralNetwork | RegressionNetwork, activation: str, meaning: Html) -> Exhibit:
    """`activation` and `meaning` are those of the output."""
    *hidden, output = model.layers_
    rows: list[list[object]] = [["Input", model.layers_[0].W.shape[1], "", 0, 0]]
    rows += [
        [f"Hidden {i}", len(each.W), model.activation, each.W.size, len(each.W)] for i, each in enumerate(hidden, 1)
    ]
    rows.append(["Output", len(output.W), activation, output.W.size, len(output.W)])
    learnt = sum(layer.W.size + len(layer.W) for layer in model.layers_)
    content = join(
        stats(("Hidden layers", len(hidden)), ("Weights and biases", f"{learnt:,}")),
        listing(_HEADER, [[cell or "–" for cell in row] for row in rows]),
        inputs_note(model),
        meaning,
    )
    return Exhibit(Panel(content, "The layers", "layers"), table=lambda: pd.DataFrame(rows, columns=_HEADER))
