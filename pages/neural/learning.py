"""The perceptron rule, one correction at a time."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Values, log_steps
from iaa_core.data.encoding import Scaler
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.neural import Perceptron, rule
from iaa_core.neural.rule import Neuron, Update
from iaa_core.views import palette
from iaa_core.views.frame import Frame, Lines, Mark, Panel, Rings
from iaa_core.views.markup import Html, bold, chip, join, paragraph, table
from iaa_core.views.neural.board import half_planes, neuron_line
from iaa_core.views.neural.worked import perceptron_update, short
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.neural.examples import first_two_classes, gate_points, other_classes_veiled
from pages.playground.stage import drawing_hint

MOST_UPDATES = 100
EXAMPLES = {
    "AND": gate_points("and"),
    "OR": gate_points("or"),
    "XOR": gate_points("xor"),
    "Diagonal": generate("diagonal", 60, noise=0.0),
}
_SEED = 9  # its first line is in view, and a few updates away from AND and from OR
_RATE = Slider("rate", "Learning rate η", 0.1, log_steps(0.01, 1))


@dataclass(frozen=True)
class Corrections:
    """Each step is (epoch, row, update). `overlap` is a spot that lies amid both classes, if any does."""

    start: Neuron
    steps: list[tuple[int, int, Update]]
    overlap: Floats | None


@cached
def corrections(points: Points, rate: float) -> Corrections:
    model = Perceptron(rate, epochs=0, seed=_SEED).fit(points.xy, points.labels)
    start = Neuron(tuple(model.coef_[0].tolist()), -float(model.intercept_[0]))
    steps = list(islice(model.unfitted(epochs=MOST_UPDATES).updates(points.xy, points.labels), MOST_UPDATES))
    return Corrections(start, steps, overlap(points) if len(steps) == MOST_UPDATES else None)


def overlap(points: Points) -> Floats | None:
    """A spot that is a weighted mean of each class's points. A line separates the classes unless one exists."""
    from scipy.optimize import linprog  # slow to import

    second = points.labels == points.present[1]
    signed = Scaler.of(points.xy).transform(points.xy) * np.where(second, 1, -1)[:, None]
    found = linprog(np.zeros(len(points)), A_eq=np.vstack([signed.T, second, ~second]), b_eq=[0, 0, 1, 1])
    return None if found.x is None or not found.success else np.asarray(found.x[second] @ points.xy[second])


def controls(points: Points, values: Values) -> list[Control]:
    rate = _RATE.value(values)
    count = 1 if drawing_hint(points) else len(corrections(first_two_classes(points), rate).steps)
    return [Slider("step", "Update", min(1, count), range(count + 1), names={0: "start"}, play=True), _RATE]


def render(points: Points, values: Values) -> Frame:
    pair = first_two_classes(points)
    trained, step, view = corrections(pair, values["rate"]), values["step"], points.view
    low, high = pair.present.tolist()
    marks: list[Mark] = []
    if step:
        epoch, row, update = trained.steps[step - 1]
        neuron, title = update.after, f"Update {step}, in epoch {epoch}"
        marks += [Lines(neuron_line(update.before, view), dash="dashed"), Rings(pair.xy[[row]], radius=15, width=2.5)]
        label = int(pair.labels[row])
        fault = paragraph(f"Misclassified: x = {_pair(update.x)}, of class ", chip(label, pair.classes[label]))
        working = join(fault, perceptron_update(update), _latest(trained, step))
        legend = "Ring: the point of this update. Dashed: the line before."
    else:
        neuron, title, legend = trained.start, "Before any update", ""
        working = paragraph(f"A random start: w = {_pair(neuron.weights)} and t = {short(neuron.threshold)}.")
    line = neuron_line(neuron, view)
    marks.append(Lines(line, width=2.5))
    if not line:
        legend += " The line is now off the board."
    if trained.overlap is not None:
        marks += [outline(pair, label) for label in (low, high)]
        marks.append(Rings(trained.overlap[None], "diamond", radius=7, width=2))
    wrong = (neuron.outputs(pair.xy) > 0) != (pair.labels == high)
    verdict = Panel(_verdict(trained, step), f"{(~wrong).sum()} of {len(pair)} right", "scores")
    panels = [Panel(working, title), verdict]
    frame = Frame(half_planes(neuron, view, (low, high)), marks, pair.xy[wrong], panels=panels, legend=legend)
    return other_classes_veiled(frame, points)


def _pair(numbers: tuple[float, ...]) -> str:
    return f"({', '.join(map(short, numbers))})"


def _latest(trained: Corrections, step: int) -> Html:
    rows = [
        (i, epoch, _pair(update.x), _pair(update.after.weights), short(update.after.threshold))
        for i, (epoch, _, update) in enumerate(trained.steps[:step], 1)
    ][-8:]
    return table(["Update", "Epoch", "Point", "New w", "New t"], rows, [len(rows) - 1])


def _verdict(trained: Corrections, step: int) -> Html:
    count = len(trained.steps)
    if trained.overlap is not None:
        return paragraph(
            bold("It never settles. "),
            "The dotted shapes that join up each class's points meet at the diamond. A line would have to put that "
            "spot on both of its sides, so some point is always wrong and the rule always has a correction to make.",
        )
    if count == MOST_UPDATES:
        return paragraph(f"A line can separate these points, so it will settle, but not in these {count} updates.")
    if step == count:
        return paragraph(
            bold("Settled. "),
            "No point is misclassified, so the weights never change again. ",
            "Now try classes that no line separates, as in XOR.",
        )
    return paragraph(f"A line can separate these points, so the rule must settle. Here it does at update {count}.")


def outline(points: Points, label: int) -> Lines:
    """The convex hull of a class."""
    from scipy.spatial import ConvexHull

    xy = np.unique(points.xy[points.labels == label], axis=0)
    if len(xy) > 2:
        xy = xy[ConvexHull(Scaler.of(xy).transform(xy), qhull_options="QJ").vertices]  # QJ copes with points in a row
        xy = np.vstack([xy, xy[:1]])
    return Lines([xy], palette.colour(label), width=2, dash="dotted")


TAB = Tab(
    "Learning",
    "neural.learning",
    "A perceptron finds its own weights. It goes through the points in turn, and each one that it gets wrong moves the "
    "line towards a correct answer. One pass is an epoch. **Step through the updates** and see whether it settles.",
    Board(render, controls, EXAMPLES, tool="move"),
    code=[rule.answer, rule.correct, rule.epoch],
)
