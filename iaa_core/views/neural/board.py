"""The perceptron and the network on the board."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.formatting import number, percent
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.neural.rule import Neuron
from iaa_core.probabilities import softmax
from iaa_core.views import palette, regions
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Areas, Frame, Lines, Panel
from iaa_core.views.markup import Html, chip, formula, join, note, stats, table
from iaa_core.views.neural.losses import losses_figure
from iaa_core.views.neural.units import strengths, unit_thumbnails
from iaa_core.views.neural.wiring import LONGEST_NAME, PIXELS, wiring
from iaa_core.views.neural.worked import weighted_sum

_TERMS_IN_A_SUM = 9  # the weights of more terms are listed in a table
_PICTURES = "Each square is the board. A stronger colour is a higher output."


def perceptron_frame(fitted: Fitted[Perceptron]) -> Frame:
    model, view, is_plain = fitted.model, fitted.points.view, fitted.terms.is_plain
    rule, height = _perceptron_rule(fitted)
    if len(model.coef_) == 1:
        size = 2 if is_plain else regions.BENT_GRID  # a sum of x and y is known everywhere from the board's corners
        inputs = fitted.terms.of(regions.grid(view, size))
        scores = model.class_scores(inputs)
        areas = regions.areas(view, scores, model.classes_)
        marks = [Lines(regions.contour(view, scores[:, -1], 0.0), width=2)]
        if model.epochs:
            earlier = model.replayed(model.epochs - 1).class_scores(inputs)[:, -1]
            marks.append(Lines(regions.contour(view, earlier, 0.0), dash="dashed", opacity=0.6))
        legend = f"Dashed: the {'line' if is_plain else 'boundary'} one epoch earlier."
    else:
        areas, marks = fitted.areas(size=regions.GRID if is_plain else regions.BENT_GRID), []
        legend = "Each class has a neuron, and the largest Σ wᵢxᵢ − t wins."
    content = join(perceptron_figures(model), rule, mistakes_chart(model, height).html())
    if model.standardise:
        content += note("z( ) is the standardised value.")
    panel = Panel(content, "The weights, and the mistakes in each epoch")
    return Frame(areas, marks, panels=[panel], legend=legend if model.epochs else "The first weights are random.")


def _perceptron_rule(fitted: Fitted[Perceptron]) -> tuple[Html, int]:
    """The weights with their inputs' names, and the height that they leave for the chart."""
    model = fitted.model
    names = [f"z({name})" if model.standardise else name for name in fitted.names]
    classes = [chip(label, fitted.points.classes[label]) for label in model.classes_]
    neurons = [Neuron(tuple(w), -b) for w, b in zip(model.coef_.tolist(), model.intercept_.tolist(), strict=True)]

    def rule(total: str) -> Html:
        return formula(classes[-1], " if ", total, " > 0, otherwise ", classes[0])

    if len(neurons) == 1 and len(names) <= _TERMS_IN_A_SUM:
        return rule(weighted_sum(neurons[0], names)), 370 if len(names) <= 2 else 290
    scrolling, cells = Html('<div style="--table-height:{}em">{}</div>'), [[*map(number, n.row)] for n in neurons]
    if len(names) <= 2:
        rows = [(name, *own) for name, own in zip(classes, cells, strict=True)]
        return scrolling.format(8, table(["Neuron", *(f"w for {name}" for name in names), "Threshold"], rows)), 270
    header = ["Input", "Weight"] if len(neurons) == 1 else ["Weight of", *classes]
    weights = scrolling.format(12, table(header, zip([*names, "Threshold t"], *cells, strict=True)))
    return join(rule("Σ wᵢxᵢ − t") if len(neurons) == 1 else "", weights), 190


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
    """The Playground's view: the weights, with each hidden unit as its picture, over the losses."""
    points, model = fitted.points, fitted.model
    key = Html(
        '<span style="color:{}" aria-hidden="true">━━</span> positive weight &ensp;'
        '<span style="color:{}" aria-hidden="true">╍╍</span> negative &ensp;thicker is larger &ensp;'
        "<b>loss&nbsp;{}</b><br>"
    ).format(palette.ACCENT, palette.CONTRAST, number(model.losses_[model.epochs]))
    labels = model.classes_.tolist()
    outputs = [(label, points.classes[label]) for label in (labels if len(labels) > 2 else labels[-1:])]
    names, meaning = _input_names(fitted)
    diagram = wiring(model.layers_, names, outputs, 280, strengths(model, points.view, PIXELS, fitted.terms))
    content = join(
        diagram,
        note(key, "Each square shows one unit's output over the board.", meaning),
        losses_figure(fitted, 150, "Hold out some points to add the held-out loss."),
    )
    panel = Panel(content, f"The network at epoch {model.epochs}")
    return Frame(network_areas(fitted), panels=[panel], legend=regions.SHADING)


def units_frame(fitted: Fitted[NeuralNetwork]) -> Frame:
    """The lesson's view: large pictures of the hidden units, and the losses under the scores."""
    pictures = join(unit_thumbnails(fitted.model, fitted.points.view, fitted.terms), note(_PICTURES))
    losses = losses_figure(fitted, 140, "A class needs three points before one is held out.")
    frame, (training, *held_out) = scored_board(fitted)
    scores = ", held out ".join([f"Training {percent(training)} right", *map(percent, held_out)])
    return replace(frame, panels=[Panel(pictures, "What each hidden unit has learnt"), Panel(losses, scores, "scores")])


def scored_board(fitted: Fitted[NeuralNetwork], size: int = regions.GRID) -> tuple[Frame, list[float]]:
    """The regions and the mistakes. Also the accuracy in training, and on any held-out points."""
    parts = [fitted.points, *([fitted.unseen] if fitted.unseen else [])]
    right = [fitted.model.predict(fitted.terms.of(part.xy)) == part.labels for part in parts]
    wrong = np.concatenate([part.xy[~own] for part, own in zip(parts, right, strict=True)])
    legend = "Hollow points are held out: the network never trains on them." if fitted.unseen else ""
    return Frame(network_areas(fitted, size), wrong=wrong, legend=legend), [float(own.mean()) for own in right]


def network_areas(fitted: Fitted[NeuralNetwork], size: int = regions.GRID) -> Areas:
    return fitted.areas(softmax, size if fitted.terms.is_plain else min(size, regions.BENT_GRID))


def _input_names(fitted: Fitted[NeuralNetwork]) -> tuple[list[str], str]:
    """Names that fit the diagram. If they use x and y in place of the axes' names, a sentence says so."""
    names = fitted.names
    if fitted.terms.is_plain or max(map(len, names)) <= (LONGEST_NAME if len(names) <= 14 else 5):
        return names, ""
    return fitted.terms.names(), " Here x is “{}”, and y is “{}”.".format(*fitted.points.axes)
