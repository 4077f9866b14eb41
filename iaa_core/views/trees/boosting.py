"""The Playground's view of boosting: the vote so far, and the last round's tree with the weights that it grew on."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.formatting import number, percent
from iaa_core.trees import AdaBoost
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Lines, Panel
from iaa_core.views.markup import Html, note
from iaa_core.views.regions import GRID
from iaa_core.views.trees.board import linked_frame
from iaa_core.views.trees.regions import boosting_regions, cuts

_SMALLEST, _LARGEST = 0.45, 3.2  # times the usual radius


def boosting_frame(fitted: Fitted[AdaBoost]) -> Frame:
    model, view, terms = fitted.model, fitted.points.view, fitted.terms
    tree, kind = in_percent(model.tree(-1)), tree_name(model)
    title = f"Round {len(model.alphas_)}: ε = {percent(model.errors_[-1])}, α = {number(model.alphas_[-1], 2)}"
    frame = linked_frame(fitted, tree, "", title)
    curves = {"The vote, training": model.error_curve_}
    if fitted.unseen:
        curves["The vote, held out"] = model.error_curve(terms.of(fitted.unseen.xy), fitted.unseen.labels)
    chart = replace(error_chart(model, curves), height=145)
    return replace(
        frame,
        regions=boosting_regions(model, view, GRID, terms),
        marks=[*frame.marks, Lines(cuts(root_view(tree), view, terms), width=2.5, dash="dashed")],
        panels=[*frame.panels, Panel(chart.html() + say_note(model), "Error after each round", "rounds")],
        sizes=point_sizes(fitted),
        legend=f"This round's {kind} is dashed. Larger points weigh more.",
    )


def point_sizes(fitted: Fitted[AdaBoost]) -> Floats:
    """A point's area is in proportion to its weight in the last round. Copies lie on one spot, so they add up."""
    weights, originals = fitted.model.round_weights(-1), fitted.points.originals
    on_spot = np.bincount(originals, weights)
    sizes: Floats = np.sqrt(on_spot[originals] * np.count_nonzero(on_spot)).clip(_SMALLEST, _LARGEST)
    return sizes


def tree_name(model: AdaBoost) -> str:
    return "stump" if model.max_depth == 1 else "tree"


def in_percent(tree: FlatTree) -> FlatTree:
    """A round's tree, with weights that add up to 100."""
    return replace(tree, counts=100 * tree.counts)


def say_note(model: AdaBoost) -> Html:
    """What the numbers of the last round mean."""
    K, kind = len(model.learnt_classes_), tree_name(model)
    meaning = f"The boxes show weights, out of 100. The {kind}'s error ε is the weight that it gets wrong."
    if model.errors_[-1] == 0 or model.alphas_[-1] == 1:
        return note(meaning, " The formula for its say α does not apply here, so α is set to 1.")
    return note(meaning, " Its say in the vote is α = ln((1 − ε) / ε)", f" + ln {K - 1}." if K > 2 else ".")


def error_chart(model: AdaBoost, curves: Mapping[str, Floats]) -> Chart:
    """The error of the vote after each round, on each set of rows, and the error ε of each round's own tree."""
    rounds = np.arange(1, len(model.errors_) + 1)
    colours = palette.ACCENT, palette.CONTRAST
    series = [
        Series(rounds, 100 * curve, name, colour, with_dots=len(rounds) == 1)
        for (name, curve), colour in zip(curves.items(), colours, strict=False)
    ]
    own = Series(rounds, 100 * model.errors_, f"ε of each {tree_name(model)}", palette.NEUTRAL, "dots", radius=2.0)
    highest = max(1 - 1 / len(model.learnt_classes_), *(curve.max() for curve in curves.values()))
    across = Axis("round", (1, max(len(rounds), 10)), whole=True)
    return Chart([*series, own], across, Axis("error, %", (0, 10 * math.ceil(10 * highest))))
