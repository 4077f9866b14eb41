"""A neural network: its loss, its layers, and how its answer depends on each cell of a record."""

from __future__ import annotations

from dataclasses import replace

import pandas as pd

from iaa_core.formatting import number
from iaa_core.neural import NeuralNetwork
from iaa_core.views.chart import Series
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import join, note, stats
from iaa_core.views.models.bars import listing
from iaa_core.views.models.blanks import blanks_panel
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import BLANK_RULE, Training
from iaa_core.views.models.weights import inputs_note
from iaa_core.views.neural.losses import loss_chart

_HEADER = ["Layer", "Units", "Activation", "Weights", "Biases"]


def exhibits(model: NeuralNetwork, classes: Classes) -> list[Exhibit]:
    losses = model.losses_[: model.epochs + 1]
    every_epoch = Series(range(len(losses)), losses)
    chart = replace(loss_chart(model, height=230), series=[every_epoch])
    curve = join(
        stats(("Epochs", model.epochs), ("Loss at the start", number(losses[0])), ("Loss now", number(losses[-1]))),
        chart.html(),
        note("The loss is measured on training rows. The dashed line marks this model's epoch."),
    )
    panel, numbers = Panel(curve, "The loss in each epoch", "loss"), {"Epoch": range(len(losses)), "Loss": losses}
    return [Exhibit(panel, lambda: pd.DataFrame(numbers), chart.figure), _layers(model, classes)]


def reasons(model: NeuralNetwork, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    return [blanks_panel(model, classes, record, note(BLANK_RULE))]


def _layers(model: NeuralNetwork, classes: Classes) -> Exhibit:
    *hidden, output = model.layers_
    rows: list[list[object]] = [["Input", model.layers_[0].W.shape[1], "", 0, 0]]
    rows += [
        [f"Hidden {i}", len(each.W), model.activation, each.W.size, len(each.W)] for i, each in enumerate(hidden, 1)
    ]
    rows.append(["Output", len(output.W), "softmax" if len(classes) > 2 else "sigmoid", output.W.size, len(output.W)])
    learnt = sum(layer.W.size + len(layer.W) for layer in model.layers_)
    content = join(
        stats(("Hidden layers", len(hidden)), ("Weights and biases", f"{learnt:,}")),
        listing(_HEADER, [[cell or "–" for cell in row] for row in rows]),
        inputs_note(model),
        note("Each class has an output, which is its probability.")
        if len(classes) > 2
        else note("The output is the probability of ", classes.chip(1), "."),
    )
    return Exhibit(Panel(content, "The layers", "layers"), table=lambda: pd.DataFrame(rows, columns=_HEADER))
