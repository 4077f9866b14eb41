"""Limits that show on a table: identifiers, parity, many useless columns, and predicting beyond the data."""

from __future__ import annotations

import itertools
from dataclasses import replace

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Picked, Slider, Switch, Values
from iaa_core.data.builtin import load_table
from iaa_core.data.generators import generate
from iaa_core.data.pca import PCA
from iaa_core.formatting import number, percent
from iaa_core.trees import DecisionTree
from iaa_core.trees.inspection import Inspection
from iaa_core.trees.regression import RegressionTree
from iaa_core.trees.routing import Flow
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, stats, table
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.scoreboard import Scoreboard
from iaa_core.views.trees.tables import split_text
from iaa_core.views.trees.worked import trace_steps

_FOLDED = Picked("folded", "Folded nodes", "")

IDENTIFIER: list[Control] = [
    Choice("criterion", "Choose by", "entropy", {"entropy": "Gain", "gain-ratio": "Gain ratio"}),
    Switch("tid", "Offer Tid as a category", True),
    _FOLDED,
]


def identifier_frame(values: Values) -> Frame:
    tax = load_table("tax")
    X = tax.X.assign(Tid=pd.Categorical(tax.aside["Tid"], tax.aside["Tid"])) if values["tid"] else tax.X
    model = DecisionTree("id3", values["criterion"]).fit(X, tax.y)
    twin = model.schema_.encode(X.iloc[[7]].assign(Tid="11"))[0]
    content = join(
        _root_table(model),
        note(f"A new taxpayer, just like number 8, whose class is {tax.y.iloc[7]}:"),
        trace_steps(model.wording_, twin),
    )
    return Frame(panels=[_tree_panel(model, values), Panel(content, "The choice at the root", "candidates")])


PARITY: list[Control] = [
    Slider("bits", "Bits", 3, range(2, 7)),
    Slider("min_gain", "Minimum gain", 0.0, (0.0, 0.001, 0.01, 0.1), help="A split must gain at least this much."),
    _FOLDED,
]


def parity_frame(values: Values) -> Frame:
    bits = np.array(list(itertools.product([0, 1], repeat=values["bits"])))
    X = pd.DataFrame(bits, columns=[f"bit {j + 1}" for j in range(values["bits"])]).astype("category")
    y = np.where(bits.sum(axis=1) % 2, "odd", "even")
    model = DecisionTree("id3", min_gain=values["min_gain"]).fit(X, y)
    figures = stats(("Rows", len(y)), ("Leaves", model.n_leaves_), ("Rows right", percent(model.score(X, y), 0)))
    remark = note("No bit tells anything until all the others are known, so only the last test on a path gains.")
    content = join(figures, _root_table(model), remark)
    return Frame(panels=[_tree_panel(model, values), Panel(content, "The choice at the root", "candidates")])


_NOISE_COLUMNS = (0, 2, 5, 10, 20, 50, 100)
_TRAINING, _FRESH, _DRAWS = 80, 400, 20
NOISE: list[Control] = [
    Slider("columns", "Noise columns", 50, _NOISE_COLUMNS),
    Slider(
        "spread", "Spread of the noise", 0.2, (0.1, 0.2, 0.4, 0.6, 1.0),
        help="Its standard deviation. Those of the two useful columns are about 1.5 and 0.8.",
    ),
]  # fmt: skip


def noise_frame(values: Values) -> Frame:
    training, plain, on_noise = np.array([_with_noise(n, values["spread"], False) for n in _NOISE_COLUMNS]).T
    reduced = np.array([_with_noise(n, values["spread"], True)[1] for n in _NOISE_COLUMNS])
    series = [
        Series(_NOISE_COLUMNS, 100 * plain, "Tree on every column", palette.CONTRAST),
        Series(_NOISE_COLUMNS, 100 * reduced, "Tree on two principal components", style="dashed"),
    ]
    axes = Axis("noise columns"), Axis("new rows right, %", (45, 100))
    i = _NOISE_COLUMNS.index(values["columns"])
    content = join(
        stats(("Training rows right", percent(training[i])), ("Tests that use noise", percent(on_noise[i], 0))),
        stats(("New rows right", percent(plain[i])), ("With PCA first", percent(reduced[i]))),
        note(f"XOR in two useful columns, {_TRAINING} training rows; the mean of {_DRAWS} draws."),
        note(
            "PCA is fitted on the training rows and never sees their classes. It keeps whatever varies most, "
            "so it stops helping when the noise spreads as widely as the useful columns."
        ),
    )
    plot = chart(series, *axes, cursor=values["columns"], height=300)
    return Frame(panels=[Panel(plot, "Accuracy on new rows"), Panel(content, "At this setting", "summary")])


@cached
def _with_noise(columns: int, spread: float, reduce: bool) -> list[float]:
    """The mean training accuracy, accuracy on new rows, and share of tests that are on noise."""
    draws = [_noisy_rows(columns, spread, seed) for seed in range(_DRAWS)]
    if reduce:
        draws = [(PCA.of(X[:_TRAINING], standardise=False).transform(X), y) for X, y in draws]
    models = DecisionTree().fit_batch([(X[:_TRAINING], y[:_TRAINING]) for X, y in draws])
    results = [
        (
            model.score(X[:_TRAINING], y[:_TRAINING]),
            model.score(X[_TRAINING:], y[_TRAINING:]),
            np.mean(model.tree_.attribute[~model.tree_.is_leaf] >= 2),
        )
        for model, (X, y) in zip(models, draws, strict=True)
    ]
    return list(np.array(results).mean(axis=0).tolist())


def _noisy_rows(columns: int, spread: float, seed: int) -> tuple[Floats, Ints]:
    xor = generate("xor", _TRAINING + _FRESH, 0.2, seed)
    noise = np.random.default_rng(seed).normal(0, spread, (columns, len(xor))).T
    return np.column_stack([xor.xy / (1.7, 3.0), noise]), xor.labels


REGRESSION: list[Control] = [
    Slider("depth", "Max depth", 3, range(9)),
    Slider("reach", "Training data ends at", 6, range(3, 10)),
]


def regression_frame(values: Values) -> Frame:
    def truth(x: Floats) -> Floats:
        return x + np.sin(1.5 * x)

    random = np.random.default_rng(0)
    x = np.sort(random.uniform(0, 10, 100))
    y, seen = truth(x) + random.normal(0, 0.4, len(x)), x <= values["reach"]
    model = RegressionTree(max_depth=values["depth"]).fit(x[seen, None], y[seen])
    grid = np.linspace(0, 10, 801)
    predicted, inside = model.predict(grid[:, None]), grid <= values["reach"]
    rows = Series(x[seen], y[seen], "Training rows", palette.NEUTRAL, "dots")
    series = [rows, replace(rows, x=grid[::8], y=truth(grid[::8]), name="The truth", style="dashed")]
    series.append(Series(grid, predicted, "The tree"))
    plot = chart(series, Axis("x", (0, 10)), Axis("y", (-1, 12)), cursor=values["reach"], height=300)
    misses = np.abs(predicted - truth(grid))
    content = join(
        stats(("Leaves", model.tree_.n_leaves), ("Highest prediction", number(predicted.max(), 2))),
        stats(
            ("Mean miss within the data", number(misses[inside].mean(), 2)),
            ("Beyond it", number(misses[~inside].mean(), 2)),
        ),
        note("Splits are chosen to lower the variance of y. A leaf predicts the mean of its rows."),
    )
    return Frame(panels=[Panel(plot, "A staircase that ends flat"), Panel(content, "At this setting", "summary")])


def _tree_panel(model: DecisionTree, values: Values) -> Panel:
    diagram = Diagram(model.wording_, model.rules_.criterion, folded=values["folded"])
    return Panel(diagram.svg(), size_text(model.tree_), zoom=True)


def _root_table(model: DecisionTree) -> Html:
    contenders = Inspection(model.data_, model.rules_, Flow.at_root(len(model.data_.y))).contenders()
    scores, splits = Scoreboard(contenders, model.rules_.criterion), [each.option.split for each in contenders]
    rows = [
        [split_text(split, model.schema_.attributes[split.attribute]), *scores.cells(contender)]
        for split, contender in zip(splits, contenders, strict=True)
    ]
    used = [i for i, split in enumerate(splits) if split.attribute == model.tree_.attribute[0]]
    return table(["Split", *scores.headings()], rows, used)
