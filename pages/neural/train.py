"""Training a network epoch by epoch, with some points held out to show overfitting."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

import numpy as np

from iaa_core.arrays import Bools
from iaa_core.cache import cached
from iaa_core.catalog import NETWORK
from iaa_core.controls import Choice, Control, Slider, Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.errors import FitError
from iaa_core.formatting import number
from iaa_core.neural import NeuralNetwork, backprop, training
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame
from iaa_core.views.neural.board import units_frame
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
_EPOCH, *_SHARED = NETWORK.controls


def _own(control: Control) -> Control:
    """One of the Playground's controls, which a preset hides."""
    control = replace(control, when={**control.when, "preset": ["own"]})
    return replace(control, ahead=False) if isinstance(control, Slider) else control


CONTROLS: tuple[Control, ...] = (
    replace(_EPOCH, key="epoch", default=EPOCHS),
    Choice("preset", "Settings", "own", _SETTINGS),
    Choice("loss", "Loss", "cross-entropy", {"cross-entropy": "Cross-entropy", "squared-error": "Squared error"}),
    *map(_own, _SHARED),
)


def network(values: Values) -> NeuralNetwork:
    """The Playground's network. A preset takes the place of all its settings."""
    model = NETWORK.build({**PRESETS.get(values.get("preset", ""), values), "epochs": EPOCHS, "standardise": True})
    return cast("NeuralNetwork", model).set_params(loss=values["loss"])


def hold_out(points: Points) -> Bools:
    """A third of each class, rounded down, so that every class keeps a point to train on."""
    held, shuffled = np.zeros(len(points), dtype=bool), np.argsort(np.random.default_rng(0).random(len(points)))
    for label in points.present:
        rows = shuffled[points.labels[shuffled] == label]
        held[rows[: len(rows) // 3]] = True
    return held


@cached
def trained_on(points: Points, untrained: NeuralNetwork) -> NeuralNetwork | str:
    """The trained network, or why there is none. The reason is returned, not raised, so that it is cached too."""
    try:
        return budget.limited(untrained, budget.Size.of(points)).fit(points.xy, points.labels)
    except FitError as error:
        return str(error)


def at_epoch(epoch: int, points: Points, untrained: NeuralNetwork, holds_out: bool = True) -> Fitted[NeuralNetwork]:
    need_two_classes(points)
    held = hold_out(points) & holds_out
    seen = points.take(~held)
    model = trained_on(seen, untrained)
    if isinstance(model, str):
        raise FitError(model)
    return Fitted(seen, model.replayed(epoch), {}, unseen=points.take(held) if held.any() else None)


def render(points: Points, values: Values) -> Frame:
    fitted = at_epoch(values["epoch"], points, network(values))
    model = fitted.model
    preset = (
        f"This preset uses {model.activation}, learning rate {number(model.rate)} and L2 penalty {number(model.l2)}."
    )
    notes = [*model.notes_, preset] if values["preset"] in PRESETS else model.notes_
    return replace(units_frame(fitted), notes=notes, hollow=hold_out(points))


TAB = Tab(
    "Train",
    "neural.train",
    "In each epoch, the weights move to lower the loss on the training points. **Play from epoch 0** and "
    "watch the boundary change. The held-out loss shows how well the network does on points that it never trains on.",
    Board(render, CONTROLS, EXAMPLES, tool="move"),
    code=[training.train, training.Adam.step, backprop.forward, backprop.backward, backprop.gradient],
)
