"""The perceptron and the network."""

from __future__ import annotations

from iaa_core import effort
from iaa_core.catalog.algorithm import Algorithm
from iaa_core.controls import Choice, Slider, log_steps
from iaa_core.counterparts import neural as sklearn_neural
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.views.models import (
    TableView,
    linear,
    network,
)
from iaa_core.views.neural.board import network_frame, perceptron_frame

PERCEPTRON = Algorithm(
    "perceptron",
    "Perceptron",
    "It moves a line a little after each point that it gets wrong.",
    (
        Slider("epochs", "Epoch", 10, range(51), play=True, help="One epoch is one pass over the points."),
        Slider("rate", "Learning rate", 0.01, log_steps(0.001, 1), help="How far each mistake moves the weights."),
    ),
    lambda values: Perceptron(rate=values["rate"], epochs=values["epochs"]),
    perceptron_frame,
    prior_knowledge="Little",
    readable="Yes: its weights",
    widest=lambda values: {"epochs": 50},
    table_view=TableView(linear.perceptron_exhibits, linear.reasons),
    counterpart=sklearn_neural.perceptron,
    effort=effort.PerceptronEffort(),
)

NETWORK = Algorithm(
    "network",
    "Neural network",
    "Layers of neurons learn a curved boundary by backpropagation.",
    (
        Slider("epochs", "Epoch", 200, (*range(20), *range(20, 100, 2), *range(100, 501, 10)), play=True),
        Slider("layers", "Hidden layers", 2, range(1, 5)),
        Slider("units", "Units per layer", 8, range(1, 17)),
        Choice("activation", "Activation", "tanh", {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid"}),
        Slider(
            "rate", "Learning rate", 0.03, log_steps(0.001, 10, (1, 3)), help="How far the weights move in each step."
        ),
        Slider("l2", "L2 penalty", 0.0, (0.0, *log_steps(0.0001, 10, (1, 3))), help="A cost for large weights."),
    ),
    lambda values: NeuralNetwork(
        hidden=(values["units"],) * values["layers"],
        activation=values["activation"],
        rate=values["rate"],
        l2=values["l2"],
        epochs=values["epochs"],
    ),
    network_frame,
    prior_knowledge="The choice of layers",
    readable="No",
    widest=lambda values: {"epochs": 500},
    table_view=TableView(network.exhibits, network.reasons),
    counterpart=sklearn_neural.network,
    effort=effort.NetworkEffort(),
)
