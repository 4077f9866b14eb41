"""The perceptron and the network."""

from __future__ import annotations

from iaa_core import counterparts, effort
from iaa_core.catalog.algorithm import Algorithm
from iaa_core.controls import Choice, Slider, Values, log_steps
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
    "It moves its boundary a little after each point that it gets wrong.",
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
    counterpart=counterparts.perceptron,
    effort=effort.PerceptronEffort(),
)

_MORE = "More settings"
_MOST_LAYERS, _UNITS = 4, range(1, 17)
_PENALTIES = (0.0, *log_steps(0.0001, 10, (1, 3)))
NETWORK_CONTROLS = (
    Slider("epochs", "Epoch", 200, (*range(20), *range(20, 100, 2), *range(100, 501, 10)), play=True),
    Slider("layers", "Hidden layers", 2, range(1, _MOST_LAYERS + 1)),
    Slider("units", "Units per layer", 8, _UNITS),
    Choice("activation", "Activation", "tanh", {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid"}),
    Slider("rate", "Learning rate", 0.03, log_steps(0.001, 10, (1, 3)), help="How far the weights move in each step."),
    Slider("l2", "L2 penalty", 0.0, _PENALTIES, help="A cost for large weights."),
)
"""Those of every network, whether it predicts a class or a number."""


def _layer_slider(layer: int) -> Slider:
    return Slider(
        f"units_{layer}",
        f"Units in layer {layer}",
        None,
        (*_UNITS, None),
        names={None: "same"},
        help="At “same”, this layer follows “Units per layer”.",
        when={"layers": tuple(range(layer, _MOST_LAYERS + 1))} if layer > 1 else {},
        fold=_MORE,
        ahead=False,
    )


def _network(values: Values) -> NeuralNetwork:
    return NeuralNetwork(
        hidden=tuple(values[f"units_{layer}"] or values["units"] for layer in range(1, values["layers"] + 1)),
        activation=values["activation"],
        rate=values["rate"],
        l2=values["l2"],
        epochs=values["epochs"],
        batch_size=values["batch_size"],
        optimiser=values["optimiser"],
        l1=values["l1"],
    )


NETWORK = Algorithm(
    "network",
    "Neural network",
    "Layers of neurons learn a curved boundary by backpropagation.",
    (
        *NETWORK_CONTROLS,
        *map(_layer_slider, range(1, _MOST_LAYERS + 1)),
        Slider(
            "batch_size",
            "Batch size",
            None,
            (1, 2, 4, 8, 16, 32, 64, 128, 256, None),
            names={None: "all"},
            help="How many examples each step learns from. Smaller batches give more steps in an epoch.",
            fold=_MORE,
            ahead=False,
        ),
        Choice(
            "optimiser",
            "Optimiser",
            "adam",
            {"adam": "Adam", "descent": "Plain descent"},
            help="Adam adapts the step of each weight. Plain descent does not, and often needs a higher learning rate.",
            fold=_MORE,
        ),
        Slider(
            "l1",
            "L1 penalty",
            0.0,
            _PENALTIES,
            help="A cost that pulls many weights close to 0.",
            fold=_MORE,
            ahead=False,
        ),
    ),
    _network,
    network_frame,
    prior_knowledge="The choice of layers",
    readable="No",
    widest=lambda values: {"epochs": 500},
    table_view=TableView(network.exhibits, network.reasons),
    counterpart=counterparts.network,
    effort=effort.NetworkEffort(),
)
