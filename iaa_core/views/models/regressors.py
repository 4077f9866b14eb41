"""The models that predict a number. Each has its `exhibits` and its `reasons`, made of its classifier's parts."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.base import Regressor
from iaa_core.data.phrases import counted
from iaa_core.formatting import digits, number
from iaa_core.linear import LinearRegression
from iaa_core.neighbours import RegressionNeighbours
from iaa_core.neighbours.model import distances_to, k_nearest
from iaa_core.neural import RegressionNetwork
from iaa_core.trees import RegressionForest, RegressionTree
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.node import Node
from iaa_core.trees.prediction import trace
from iaa_core.trees.wording import NumberWording
from iaa_core.views import palette
from iaa_core.views.evaluation.measures import amount, predicted_amount
from iaa_core.views.evaluation.scores import unbroken
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, bar, join, note, paragraph, shortened, stats, styled, table
from iaa_core.views.models import blanks, neighbours, network, tree
from iaa_core.views.models.bars import bar_figure, cut_note, largest
from iaa_core.views.models.record import (
    BLANK_RULE,
    Training,
    cell_names,
    column_of_each_input,
    gap_note,
    inputs_of,
    rows_beside,
)
from iaa_core.views.models.weights import inputs_note, product
from iaa_core.views.regression.tree import NumberDiagram
from iaa_core.views.trees.worked import lit_path, tests_and_rules

_INTERCEPT = "Intercept θ₀"
_MOST_TERMS = 24


def own_weights(model: LinearRegression) -> tuple[float, Floats]:
    """θ₀ and the other weights in the columns' own units, from  Σ w (x − mean) / sd = Σ (w / sd) x − Σ w mean / sd."""
    theta = model.coef_ / model.scaler_.scale
    return model.intercept_ - float(theta @ model.scaler_.mean), theta


def linear_exhibits(model: LinearRegression) -> list[Exhibit]:
    names, (intercept, theta), w = model.encoder_.names, own_weights(model), model.coef_
    shown, top = np.sort(largest(w, _MOST_TERMS)), float(np.abs(w).max(initial=0)) or 1.0
    header, colours = ["Input x", "Weight θ"], [palette.ACCENT if each > 0 else palette.CONTRAST for each in w]
    rows: list[list[object]] = [[shortened(names[i], 36), _weight(theta[i])] for i in shown]
    numbers = {"Input": [_INTERCEPT, *names], "Weight": np.append(intercept, theta)}
    comparing = "The inputs have different units, so a large weight need not matter much."
    if model.standardise:
        header += ["θ × sd", "Size"]
        rows = [[*row, amount(w[i]), bar(abs(w[i]) / top, colours[i])] for row, i in zip(rows, shown, strict=True)]
        numbers["Weight × sd of the input"] = np.append(np.nan, w)
        comparing = "To compare the inputs, use θ × sd: the change in the prediction when x rises by one sd."
    categories = "A value of a category is an input of 1 or 0. "
    content = join(
        paragraph("The prediction is θ₀ + θ₁x₁ + θ₂x₂ + …, with each input x in its column's own unit."),
        _whole_table(header, [[_INTERCEPT, _weight(intercept), *[""] * (len(header) - 2)], *rows]),
        note("" if model.schema_.all_numeric else categories, comparing),
        cut_note(len(shown), len(names), f"inputs, those with the largest {'θ × sd' if model.standardise else 'θ'}"),
    )
    measure = "Weight × sd of the input" if model.standardise else "Weight"
    panel = Panel(content, "Weights", "weights")
    return [Exhibit(panel, lambda: pd.DataFrame(numbers), lambda: bar_figure(names, w, measure, colours))]


def linear_reasons(model: LinearRegression, record: pd.DataFrame, training: Training) -> list[Panel]:
    (intercept, theta), columns, names = own_weights(model), column_of_each_input(model), cell_names(record)
    x = model.encoder_.transform(model.schema_.encode(record))[0]
    terms = np.bincount(columns, theta * x, len(names)).astype(float)
    shown = np.sort(largest(terms, _MOST_TERMS))
    lines = [(_INTERCEPT, _weight(intercept), intercept)]
    lines += [(names[j], product(theta[columns == j], x[columns == j], _weight), terms[j]) for j in shown]
    if len(rest := np.delete(terms, shown)):
        lines.append((counted(len(rest), "other column"), "", float(rest.sum())))
    lines.append(("Total", "", float(model.predict(record)[0])))
    rows = [[name, unbroken(how), predicted_amount(term)] for name, how, term in lines]
    content = join(_whole_table(["Cell", "Weight θ × input", "Term"], rows, [len(rows) - 1]), gap_note(model, record))
    return [Panel(content, "Weight × value, added up", "sum")]


def _whole_table(header: Sequence[str], rows: Sequence[Sequence[object]], marked: Sequence[int] = ()) -> Html:
    """It does not scroll, so no weight and no total is out of sight."""
    return styled("iaa-models-whole", table(header, rows, marked))


def _weight(value: float) -> str:
    return digits(value, 7)


def tree_exhibits(model: RegressionTree, folded: str | None) -> list[Exhibit]:
    wording = _wording(model)

    def of(leaf: Node) -> tuple[float, float]:
        return wording.mean(leaf), wording.impurity(leaf, "variance") ** 0.5

    def texts(leaf: Node) -> tuple[str, str]:
        mean, sd = of(leaf)
        return predicted_amount(mean), amount(sd, 3)

    rules = Panel(tree.rules_listing(wording, model.flat_, "sd", texts), "Its rules", "rules")
    diagram = NumberDiagram(wording, folded=folded or "", in_full=True)
    return [
        tree.diagram_exhibit(diagram, model.flat_, at_rest=folded is None),
        Exhibit(rules, table=lambda: tree.rules_table(wording, "sd", of)),
        tree.importances(model, "A column's importance is its share of all the variance that the tree's tests remove."),
    ]


def tree_reasons(model: RegressionTree, record: pd.DataFrame, training: Training) -> list[Panel]:
    wording, row = _wording(model), model.schema_.encode(record)[0]
    path = trace(wording.tree, row)
    how = "the weighted mean of these answers" if len(path.ended) > 1 else "the mean of the training rows that get here"
    verdict = paragraph(f"The prediction is {how}: {predicted_amount(model.predict(record)[0])}.")
    diagram = NumberDiagram(wording, lit=lit_path(path), tips=4, in_full=True)
    return tree.path_panels(path, diagram, tests_and_rules(wording, row, path) + verdict)


class _PredictionWording(NumberWording):
    """A leaf's answer is written like every other prediction."""

    def answer(self, node: Node) -> str:
        return predicted_amount(self.mean(node))


def _wording(model: RegressionTree) -> NumberWording:
    return _PredictionWording(root_view(model.flat_), model.schema_.attributes, (), model.unit_)


def forest_exhibits(model: RegressionForest) -> list[Exhibit]:
    leaves = [each.n_leaves for each in model.flat_.trees()]
    content = join(
        stats(("Trees", model.n_trees), ("Leaves in a tree, on average", amount(float(np.mean(leaves)), 3))),
        note("Each tree learns from its own random sample of the rows. The forest answers the mean of their answers."),
    )
    numbers = {"Tree": range(1, len(leaves) + 1), "Leaves": leaves}
    return [
        tree.importances(model, "A column's importance is its share of the variance that a tree removes, on average."),
        Exhibit(Panel(content, "The forest", "forest"), table=lambda: pd.DataFrame(numbers)),
    ]


def forest_reasons(model: RegressionForest, record: pd.DataFrame, training: Training) -> list[Panel]:
    answers = model.answers(record)[:, 0]
    figures = {"Lowest": answers.min(), "Mean": answers.mean(), "Highest": answers.max()}
    content = join(
        paragraph(f"The prediction is the mean of the answers of {counted(model.n_trees, 'tree')}."),
        stats(*((name, predicted_amount(value)) for name, value in figures.items())),
    )
    rule = note("At a test of a blank cell, a tree divides the record between the branches.")
    return [Panel(content, "The trees' answers", "answers"), _blanks_panel(model, record, rule)]


def neighbours_exhibits(model: RegressionNeighbours) -> list[Exhibit]:
    n, d = model.rows_.shape
    content = join(
        stats(("Rows", f"{n:,}"), ("Inputs", f"{d:,}"), ("Neighbours k", model.k_)),
        note("Training only stores the rows. A new record gets the mean of the values of its k nearest rows."),
        inputs_note(model),
    )
    return [Exhibit(Panel(content, "What it stores", "stored")), *neighbours.distance_exhibits(model)]


def neighbours_reasons(model: RegressionNeighbours, record: pd.DataFrame, training: Training) -> list[Panel]:
    distances, k = distances_to(inputs_of(model, record), model.rows_), model.k_
    nearer, tied, _ = k_nearest(distances, k)
    everyone, left = np.concatenate([nearer, tied]), k - len(nearer)
    shown = everyone[: neighbours.MOST_VOTERS]
    extra, mean = {"Distance": [number(distances[i]) for i in shown]}, "mean"
    sentences = ["Distances are between standardised inputs."] if model.standardise else []
    if len(tied) > left:
        extra["Weight"], mean = ["1" if i in nearer else f"{left}/{len(tied)}" for i in shown], "weighted mean"
        sentences.append(f"{len(tied):,} rows are equally far away, so they share {counted(left, 'place')}.")
    content = join(
        paragraph(f"The prediction is the {mean} of these rows' values: {predicted_amount(model.predict(record)[0])}."),
        rows_beside(record, training, None, shown, extra),
        note(" ".join(sentences)) if sentences else "",
        cut_note(len(shown), len(everyone), "rows that count"),
        gap_note(model, record),
    )
    return [Panel(content, "The nearest training rows", "neighbours")]


def network_exhibits(model: RegressionNetwork) -> list[Exhibit]:
    loss = "The loss is half the mean squared error of the standardised target, on training rows."
    output = note(f"The prediction is {amount(model.mean_)} + {amount(model.sd_)} × the output.")
    return [network.loss_exhibit(model, loss), network.layers_exhibit(model, "none", output)]


def network_reasons(model: RegressionNetwork, record: pd.DataFrame, training: Training) -> list[Panel]:
    return [_blanks_panel(model, record, note(BLANK_RULE))]


def _blanks_panel(model: Regressor, record: pd.DataFrame, rule: Html) -> Panel:
    """`rule` says what this model does with a blank."""
    filled, copies = blanks.blanked(record)
    answers, names = model.predict(copies), cell_names(record)
    changes = np.where(np.isclose(answers[:-1], answers[-1], rtol=1e-12, atol=0), 0.0, answers[:-1] - answers[-1])
    rows: list[list[object]] = [
        [names[filled[i]], predicted_amount(answers[i]), "+" * bool(changes[i] > 0) + amount(changes[i])]
        for i in largest(changes)
    ]
    lead = paragraph(
        f"The whole record gives {predicted_amount(answers[-1])}.",
        " If that falls without a cell, the cell raises the prediction." if rows else "",
    )
    content = join(lead, blanks.changes_table(["Prediction", "Change"], rows, len(filled)), rule)
    return Panel(content, blanks.TITLE, "blanks")
