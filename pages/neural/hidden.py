"""Two hidden units, and the space in which they make XOR easy."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Slider, Values
from iaa_core.data.points import Box, Points
from iaa_core.neural import NeuralNetwork, backprop
from iaa_core.neural.rule import Neuron
from iaa_core.probabilities import sigmoid, softmax
from iaa_core.views import palette, regions
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel
from iaa_core.views.markup import formula, join, note
from iaa_core.views.neural.board import neuron_line
from iaa_core.views.neural.worked import indexed, weighted_sum
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.neural.examples import first_two_classes, gate_points, other_classes_veiled

EPOCHS, STARTS = 150, 6
EXAMPLES = {"XOR": gate_points("xor"), "XOR in clusters": gate_points("xor", 15), "AND": gate_points("and")}
_ABOUT = {  # by the points themselves, since an edit can make these untrue
    EXAMPLES["XOR"].digest: "One line cannot solve XOR, but two can. ",
    EXAMPLES["XOR in clusters"].digest: "One line cannot separate these clusters, but two can. ",
    EXAMPLES["AND"].digest: "One line is enough for AND, so it needs no hidden layer. ",
}
CONTROLS = (Slider("epoch", "Epoch", EPOCHS, range(0, EPOCHS + 1, 2), play=True),)
_SPACE = Box(-0.08, 1.08, -0.08, 1.08)
_TITLE = "The same points in hidden space"
_MOST_DOTS = 150  # of each class


@cached
def trained(points: Points) -> NeuralNetwork:
    """So small a network often sticks in a dip of the loss: take the first start that gets all right, or the best."""
    tried = []
    for seed in range(STARTS):
        model = NeuralNetwork((2,), "sigmoid", rate=0.1, epochs=EPOCHS, seed=seed, standardise=True)
        if model.fit(points.xy, points.labels).score(points.xy, points.labels) == 1:
            return model
        tried.append(model)
    return min(tried, key=lambda model: float(model.losses_[-1]))


def neurons(model: NeuralNetwork) -> tuple[list[Neuron], Neuron]:
    """The hidden units in terms of the board's own axes, and the output unit in terms of them."""
    first, last = model.layers_
    W = first.W / model.scaler_.scale
    hidden = np.column_stack([W, W @ model.scaler_.mean - first.b[:, 0]])
    return [Neuron.of(row) for row in hidden], Neuron.of(np.append(last.W, -last.b))


def unit_lines(units: list[Neuron], view: Box, colours: tuple[str | None, str | None]) -> list[Mark]:
    """The line along which each of the two hidden units outputs ½, with its name."""
    marks: list[Mark] = []
    for unit, name, share, colour in zip(units, indexed("h", 2), (0.15, 0.85), colours, strict=True):
        for line in neuron_line(unit, view):
            x, y = line[0] + share * (line[-1] - line[0])
            marks += [Lines([line], colour, width=3.5, dash="dashed"), Label(x, y, name)]
    return marks


def render(points: Points, values: Values) -> Frame:
    pair = first_two_classes(points)
    model = trained(pair).replayed(values["epoch"])
    (units, output), names = neurons(model), indexed("h", 2)
    marks = unit_lines(units, points.view, (palette.ACCENT, palette.CONTRAST))
    places, series = model.hidden_outputs(pair.xy)[0], []
    for label in pair.present.tolist():
        h1, h2 = _few(places[pair.labels == label]).T
        colour, radius = palette.colour(label), 7 if len(pair) < 20 else 4
        series.append(Series(h1, h2, pair.classes[label], colour, "dots", palette.marker(label), radius))
    for line in neuron_line(output, _SPACE):
        series.append(Series(line[:, 0], line[:, 1], "the output unit's line", "currentColor"))
    space = Chart(
        series, Axis("h₁", (_SPACE.left, _SPACE.right)), Axis("h₂", (_SPACE.bottom, _SPACE.top)), height=330
    ).html()
    equations = [formula(f"{h} = σ({weighted_sum(unit, pair.axes)})") for h, unit in zip(names, units, strict=True)]
    equations.append(formula(f"ŷ = σ({weighted_sum(output, names)})"))
    wrong = model.predict(pair.xy) != pair.labels
    stuck = values["epoch"] == EPOCHS and wrong.any()
    words = note(_ABOUT.get(points.digest, ""), "Points that the hidden units cannot tell apart land on one spot.")
    frame = Frame(
        regions.model_areas(model, points.view, softmax),
        marks,
        pair.xy[wrong],
        panels=[
            Panel(join(space, words), _TITLE),
            Panel(join(*equations), f"{(~wrong).sum()} of {len(pair)} right", "scores"),
        ],
        legend="Dashed: the line along which a hidden unit outputs ½.",
        notes=[f"This is the best of {STARTS} starts: these points may need more units."] if stuck else [],
    )
    return other_classes_veiled(frame, points)


def _few(places: Floats) -> Floats:
    """One of each group of dots that would cover one another, on a grid just coarse enough to leave few."""
    for cells in (100, 40, 20):
        places = places[np.unique(np.rint(places * cells) @ [1, 1000], return_index=True)[1]]
        if len(places) <= _MOST_DOTS:
            break
    return places


TAB = Tab(
    "A hidden layer",
    "neural.hidden",
    "Each hidden unit reports which side of its own line a point is on, through the sigmoid σ. That moves the point "
    "to a new place (h₁, h₂), where the output unit tries to separate the classes with one line. **Play the epochs** "
    "and watch the points move.",
    Board(render, CONTROLS, EXAMPLES, tool="move"),
    code=[sigmoid, backprop.weighted_sums, backprop.forward],
)
