"""Logistic regression and the perceptron. Two classes share one score w·x + b, and more classes have one each."""

from __future__ import annotations

import pandas as pd

from iaa_core.linear import LogisticRegression
from iaa_core.neural import Perceptron
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, paragraph
from iaa_core.views.models.bars import Sides, two_best
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import Training
from iaa_core.views.models.weights import Score, sum_panel, weights_between, weights_of_each
from iaa_core.views.neural.board import mistakes_chart, perceptron_figures


def logistic_exhibits(model: LogisticRegression, classes: Classes) -> list[Exhibit]:
    return [_weights(model, classes)]


def perceptron_exhibits(model: Perceptron, classes: Classes) -> list[Exhibit]:
    chart = mistakes_chart(model, 230)
    numbers = {"Epoch": range(1, model.epochs + 1), "Mistakes": model.mistakes_[: model.epochs]}
    content = join(
        perceptron_figures(model),
        chart.html(),
        note("Each mistake on a training row moves the weights. The dashed line marks this model's epoch.")
        if model.epochs
        else note("There has been no training yet, so the weights are random."),
    )
    panel = Panel(content, "The mistakes in each epoch", "mistakes")
    return [_weights(model, classes), Exhibit(panel, lambda: pd.DataFrame(numbers), chart.figure)]


def reasons(
    model: LogisticRegression | Perceptron, classes: Classes, record: pd.DataFrame, training: Training
) -> list[Panel]:
    W, b = model.coef_, model.intercept_
    if len(classes) == 2:
        return [sum_panel(model, record, W[0], float(b[0]), Sides(classes, 0, 1), Html())]
    sides = two_best(classes, model.class_scores(record)[0])
    left, right = sides.left, sides.right
    lead = paragraph(
        "The two highest scores are compared. Each weight here is that of ",
        classes.chip(right), " minus that of ", classes.chip(left), ".",
    )  # fmt: skip
    return [sum_panel(model, record, W[right] - W[left], float(b[right] - b[left]), sides, lead)]


def _weights(model: LogisticRegression | Perceptron, classes: Classes) -> Exhibit:
    if len(classes) == 2:
        return weights_between(model, model.coef_[0], float(model.intercept_[0]), Sides(classes, 0, 1))
    scores = list(map(Score, classes.chips(), classes.names))
    rule = "Each class has its own weights w and intercept b. The highest score w·x + b wins."
    return weights_of_each(model, model.coef_, model.intercept_, scores, rule)
