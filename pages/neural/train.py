"""Training a network epoch by epoch, with some points held out to show overfitting."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, Values, log_steps
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.errors import FitError
from iaa_core.formatting import number, percent
from iaa_core.neural import NeuralNetwork, backprop, training
from iaa_core.probabilities import softmax
from iaa_core.views import regions
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.markup import join, note
from iaa_core.views.neural.board import loss_chart
from iaa_core.views.neural.units import unit_thumbnails
from pages.lessons.tab import Tab
from pages.live import budget
from pages.live.stage import Board
from pages.playground.stage import need_two_classes

EPOCHS = 500
EXAMPLES = {
    "Noisy moons": generate("moons", 150, noise=0.5),
    "Circles": generate("circles"),
    "XOR": generate("xor"),
    "Spirals": generate("spirals", 300),
}
PRESETS: dict[str, dict[str, Any]] = {
    "spirals": {"layers": 2, "units": 16, "activation": "tanh", "rate": 0.03, "l2": 0.0},
    "smooth": {"layers": 2, "units": 8, "activation": "tanh", "rate": 0.03, "l2": 0.3},
}
_SETTINGS = {"own": "My own", "spirals": "For the spirals", "smooth": "Against overfitting"}
_OWN = {"preset": ["own"]}
_ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid"}
CONTROLS: tuple[Control, ...] = (
    Slider("epoch", "Epoch", EPOCHS, (*range(20), *range(20, 100, 2), *range(100, EPOCHS + 1, 10)), play=True),
    Choice("preset", "Settings", "own", _SETTINGS),
    Choice("loss", "Loss", "cross-entropy", {"cross-entropy": "Cross-entropy", "squared-error": "Squared error"}),
    Slider("layers", "Hidden layers", 2, range(1, 5), when=_OWN, ahead=False),
    Slider("units", "Units per layer", 8, range(1, 17), when=_OWN, ahead=False),
    Choice("activation", "Activation", "tanh", _ACTIVATIONS, when=_OWN),
    Slider("rate", "Learning rate", 0.03, log_steps(0.001, 10, (1, 3)), when=_OWN, ahead=False),
    Slider("l2", "L2 penalty", 0.0, (0.0, *log_steps(0.01, 10, (1, 3))), when=_OWN, ahead=False),
)


class Trained(NamedTuple):
    model: NeuralNetwork
    held_out: Bools
    held_out_losses: Floats | None


def network(values: Values) -> NeuralNetwork:
    chosen = {**values, **PRESETS.get(values["preset"], {})}
    hidden = (chosen["units"],) * chosen["layers"]
    return NeuralNetwork(
        hidden, chosen["activation"], chosen["rate"], chosen["l2"], EPOCHS, chosen["loss"], standardise=True
    )


def hold_out(points: Points) -> Bools:
    """A third of each class, rounded down, so that every class keeps a point to train on."""
    held, shuffled = np.zeros(len(points), dtype=bool), np.argsort(np.random.default_rng(0).random(len(points)))
    for label in points.present:
        rows = shuffled[points.labels[shuffled] == label]
        held[rows[: len(rows) // 3]] = True
    return held


@cached
def trained_on(points: Points, untrained: NeuralNetwork, holds_out: bool = True) -> Trained | str:
    """The trained network, or why there is none. The reason is returned, not raised, so that it is cached too."""
    held = hold_out(points) & holds_out
    try:
        size = budget.Size.of(points)._replace(rows=int((~held).sum()))
        model = budget.limited(untrained, size).fit(points.xy[~held], points.labels[~held])
    except FitError as error:
        return str(error)
    return Trained(model, held, model.losses_on(points.xy[held], points.labels[held]) if held.any() else None)


def at_epoch(epoch: int, points: Points, untrained: NeuralNetwork, holds_out: bool = True) -> Trained:
    need_two_classes(points)
    trained = trained_on(points, untrained, holds_out)
    if isinstance(trained, str):
        raise FitError(trained)
    return trained._replace(model=trained.model.replayed(epoch))


def render(points: Points, values: Values) -> Frame:
    model, held, curve = at_epoch(values["epoch"], points, network(values))
    right = model.predict(points.xy) == points.labels
    scores = f"Training {percent(right[~held].mean())} right"
    if curve is None:
        remark = "A class needs three points before one is held out."
    else:
        scores += f", held out {percent(right[held].mean())}"
        remark = f"The held-out loss is lowest at epoch {curve.argmin()}."
        if curve[-1] > 1.2 * curve.min() + 0.03 and model.losses_[-1] < model.losses_[curve.argmin()]:
            remark += " Then it rises, because the network overfits. A larger L2 penalty reduces that."
    key = "Each square is the board. A stronger colour is a higher output."
    rate, l2 = number(model.rate), number(model.l2)
    preset = f"This preset uses {model.activation}, learning rate {rate} and L2 penalty {l2}."
    return Frame(
        regions.model_areas(model, points.view, softmax),
        [Rings(points.xy[held], "square", radius=7, width=1)],
        points.xy[~right],
        panels=[
            Panel(join(unit_thumbnails(model, points.view), note(key)), "What each hidden unit has learnt"),
            Panel(join(loss_chart(model, curve, height=140).html(), note(remark)), scores, "scores"),
        ],
        legend="Boxed points are held out: the network never trains on them.",
        notes=[*model.notes_, preset] if values["preset"] in PRESETS else model.notes_,
    )


TAB = Tab(
    "Train",
    "neural.train",
    "In each epoch, the weights take one step to lower the loss on all the training points. **Play from epoch 0** and "
    "watch the boundary change. The held-out loss shows how well the network does on points that it never trains on.",
    Board(render, CONTROLS, EXAMPLES, tool="move"),
    code=[training.train, training.Adam.step, backprop.forward, backprop.backward, backprop.gradient],
)
