"""The perceptron and the network on the board."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import Box, Points
from iaa_core.formatting import number
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.neural.rule import Neuron
from iaa_core.probabilities import softmax
from iaa_core.views import palette, regions
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Areas, Frame, Lines, Panel
from iaa_core.views.markup import Html, chip, formula, join, note, stats, table
from iaa_core.views.neural.wiring import wiring
from iaa_core.views.neural.worked import weighted_sum

_CURVE_POINTS = 100


def perceptron_frame(fitted: Fitted[Perceptron]) -> Frame:
    points, model = fitted.points, fitted.model
    names = [f"z({axis})" if model.standardise else axis for axis in points.axes]
    classes = [chip(label, points.classes[label]) for label in model.classes_]
    neurons = [Neuron(tuple(w), -b) for w, b in zip(model.coef_.tolist(), model.intercept_.tolist(), strict=True)]
    if len(neurons) == 1:
        rule = formula(classes[-1], " if ", weighted_sum(neurons[0], names), " > 0, otherwise ", classes[0])
        areas, legend = regions.model_areas(model, points.view, size=2), "Dashed: the line one epoch earlier."
        marks = [Lines(_line(model, points.view), width=2)]
        if model.epochs:
            marks.append(Lines(_line(model.replayed(model.epochs - 1), points.view), dash="dashed", opacity=0.6))
    else:
        rows = [(c, *map(number, n.row.tolist())) for c, n in zip(classes, neurons, strict=True)]
        weights = table(["Neuron", *(f"w for {name}" for name in names), "Threshold"], rows)
        rule = Html('<div style="--table-height:8em">{}</div>').format(weights)
        areas, marks = regions.model_areas(model, points.view), []
        legend = "Each class has a neuron, and the largest Σ wᵢxᵢ − t wins."
    content = join(perceptron_figures(model), rule, mistakes_chart(model, 370 if len(neurons) == 1 else 270).html())
    if model.standardise:
        content += note("z( ) is the standardised value.")
    panel = Panel(content, "The weights, and the mistakes in each epoch")
    return Frame(areas, marks, panels=[panel], legend=legend if model.epochs else "The first weights are random.")


def perceptron_figures(model: Perceptron) -> Html:
    return stats(
        ("Epoch", model.epochs),
        ("Mistakes in this epoch", int(model.mistakes_[model.epochs - 1]) if model.epochs else "–"),
        ("Settled", "not yet" if model.settled_ is None else f"at epoch {model.settled_}"),
    )


def mistakes_chart(model: Perceptron, height: int) -> Chart:
    counts = model.mistakes_
    across = Axis("Epoch", (0, len(counts) + 0.5), whole=True)
    up = Axis("Mistakes", (0, max(1, counts.max(initial=0))), whole=True)
    return Chart(
        [Series(range(1, len(counts) + 1), counts, style="bars")], across, up, cursor=model.epochs, height=height
    )


def half_planes(neuron: Neuron, view: Box, labels: tuple[int, int] = (0, 1)) -> Areas:
    """Where a neuron of two inputs says −1, and where +1."""
    sums = neuron.sums(regions.grid(view, 2))
    return regions.areas(view, np.column_stack([np.zeros_like(sums), sums]), np.array(labels))


def neuron_line(neuron: Neuron, view: Box) -> list[Floats]:
    return regions.straight_line(view, np.array(neuron.weights), -neuron.threshold)


def network_frame(fitted: Fitted[NeuralNetwork]) -> Frame:
    points, model = fitted.points, fitted.model
    key = Html(
        '<span style="color:{}" aria-hidden="true">━━</span> positive weight &ensp;'
        '<span style="color:{}" aria-hidden="true">╍╍</span> negative &ensp;thicker is larger &ensp;<b>loss {}</b>'
    ).format(palette.ACCENT, palette.CONTRAST, number(model.losses_[model.epochs]))
    diagram = wiring(model.layers_, points.axes, _outputs(points, model), 270)
    panel = Panel(
        join(diagram, note(key), loss_chart(model, height=200).html()), f"The network at epoch {model.epochs}"
    )
    areas = regions.model_areas(model, points.view, softmax)
    return Frame(areas, panels=[panel], legend="A stronger colour means a higher probability of that class.")


def loss_chart(model: NeuralNetwork, held_out: Floats | None = None, *, height: int, measure: str = "Loss") -> Chart:
    """The loss of every epoch, with a cursor at the model's epoch."""
    top = float(np.nanmax(model.losses_))  # while it trains, the later losses are not known
    if held_out is None:
        series = [Series(*thinned(model.losses_), colour=palette.TRAINING)]
    else:
        series = [
            Series(*thinned(model.losses_), "training", palette.TRAINING, "dashed"),
            Series(*thinned(held_out), "held out", palette.HELD_OUT),
        ]
        top = max(top, float(held_out.max()))
    return Chart(series, Axis("Epoch", whole=True), Axis(measure, (0, top)), cursor=model.epochs, height=height)


def thinned(curve: Floats) -> tuple[Floats, Floats]:
    """Fewer points to draw: both ends, and the highest of each short stretch, so that no spike is lost."""
    stretch = -(-len(curve) // _CURVE_POINTS)
    stretches = np.pad(curve, (0, -len(curve) % stretch)).reshape(-1, stretch)
    epochs = np.unique([0, *(stretches.argmax(axis=1) + stretch * np.arange(len(stretches))), len(curve) - 1])
    return epochs.astype(float), curve[epochs]


def _outputs(points: Points, model: NeuralNetwork) -> list[tuple[int, str]]:
    labels = model.classes_.tolist()
    return [(label, points.classes[label]) for label in (labels if len(labels) > 2 else labels[-1:])]


def _line(model: Perceptron, view: Box) -> list[Floats]:
    return regions.contour(view, model.class_scores(regions.grid(view, 2))[:, -1], 0.0)
