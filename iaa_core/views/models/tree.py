"""A decision tree: its diagram, its rules, what it relies on, and one record's path."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
import pandas as pd

from iaa_core.formatting import percent
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest, RegressionForest, RegressionTree
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.node import Node, NodePath
from iaa_core.trees.prediction import Trace, trace
from iaa_core.trees.wording import Wording, count_text
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, shortened
from iaa_core.views.models.bars import MOST_ROWS, cut_note, largest, listing, scrolling, shares_exhibit
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import Training
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.worked import lit_path, trace_steps

_MOST_CONDITIONS = 8
_Trees: TypeAlias = DecisionTree | RandomForest | AdaBoost | RegressionTree | RegressionForest


def exhibits(model: DecisionTree, classes: Classes, folded: str | None = None) -> list[Exhibit]:
    flat = model.flat_
    wording, criterion = _wording(model, classes), model.rules_.criterion
    return [
        diagram_exhibit(Diagram(wording, criterion, classes.labels, folded or ""), flat, at_rest=folded is None),
        Exhibit(Panel(_rules(wording, flat, classes), "Its rules", "rules"), table=lambda: _all_rules(wording)),
        importances(model, "A column's importance is its share of all the impurity that the tree's tests remove."),
    ]


def diagram_exhibit(diagram: Diagram, flat: FlatTree, *, at_rest: bool) -> Exhibit:
    title = f"The tree: {size_text(flat)}"
    picture = diagram.picture(title) if at_rest else diagram.svg()
    return Exhibit(Panel(picture, title, "tree", zoom=True), svg=lambda: diagram.file(title))


def importances(model: _Trees, meaning: str) -> Exhibit:
    shares = model.feature_importances_
    meaning = meaning if shares.any() else "No test removes any impurity, so no column has any importance."
    return shares_exhibit(model.schema_.names, shares, "Importance", meaning, "The columns it relies on", "importances")


def reasons(model: DecisionTree, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    wording, row = _wording(model, classes), model.schema_.encode(record)[0]
    path = trace(wording.tree, row)
    diagram = Diagram(wording, model.rules_.criterion, classes.labels, lit=lit_path(path), tips=4)
    return path_panels(path, diagram, trace_steps(wording, row, classes.labels))


def path_panels(path: Trace, diagram: Diagram, steps: Html) -> list[Panel]:
    title = f"Its {'paths' if len(path.ended) > 1 else 'path'} through the tree"
    return [
        Panel(scrolling(steps), "The tests that the record meets", "path"),
        Panel(diagram.picture(title), title, "path-diagram", zoom=True),
    ]


def _wording(model: DecisionTree, classes: Classes) -> Wording:
    return Wording(root_view(model.flat_), model.schema_.attributes, classes.names)


def _rules(wording: Wording, flat: FlatTree, classes: Classes) -> Html:
    return rules_listing(wording, flat, "Right", lambda leaf: (classes.chip(leaf.majority), percent(_right(leaf), 0)))


def rules_listing(wording: Wording, flat: FlatTree, quality: str, of: Callable[[Node], tuple[object, str]]) -> Html:
    """The rules of the leaves that have the most rows. `of` gives a leaf's answer and its `quality`."""
    leaves = np.flatnonzero(flat.is_leaf)
    shown = [wording.tree.at(_path(flat, leaf)) for leaf in leaves[largest(flat.weight[leaves], MOST_ROWS)]]
    rows = [
        [_conditions(wording, leaf), answer, count_text(leaf.weight), figure]
        for leaf, (answer, figure) in zip(shown, map(of, shown), strict=True)
    ]
    parts = any(abs(leaf.weight - round(leaf.weight)) > 0.005 for leaf in shown)
    return join(
        listing(["If", "Then", "Rows", quality], rows),
        note("A training row with a blank is divided between branches, so a leaf may hold part of a row.")
        if parts
        else "",
        cut_note(len(shown), len(leaves), "rules, those with the most training rows"),
    )


def _path(flat: FlatTree, node: int) -> NodePath:
    branches = []
    while node:
        parent = flat.parent[node]
        branches.append(int(node - flat.first[parent]))
        node = parent
    return tuple(reversed(branches))


def _conditions(wording: Wording, leaf: Node) -> str:
    conditions = [shortened(condition, 70) for condition in wording.conditions(leaf)]
    if len(conditions) > _MOST_CONDITIONS:
        conditions[_MOST_CONDITIONS - 1 :] = [f"{len(conditions) - _MOST_CONDITIONS + 1:,} more conditions"]
    return " and ".join(conditions) or "always"


def _right(leaf: Node) -> float:
    return float(leaf.shares[leaf.majority]) if leaf.weight else np.nan


def _all_rules(wording: Wording) -> pd.DataFrame:
    return rules_table(wording, "Share right", lambda leaf: (wording.answer(leaf), _right(leaf)))


def rules_table(wording: Wording, quality: str, of: Callable[[Node], tuple[object, float]]) -> pd.DataFrame:
    """Every rule, with its figures unrounded."""
    leaves = sorted((node for node in wording.tree.nodes() if node.split is None), key=lambda leaf: -leaf.weight)
    rows = [
        (" and ".join(wording.conditions(leaf)) or "always", answer, leaf.weight, figure)
        for leaf, (answer, figure) in zip(leaves, map(of, leaves), strict=True)
    ]
    return pd.DataFrame(rows, columns=["If", "Then", "Training rows", quality])
