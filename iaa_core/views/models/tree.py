"""A decision tree: its diagram, its rules, what it relies on, and one record's path."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.formatting import percent
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.node import Node, NodePath
from iaa_core.trees.prediction import trace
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


def exhibits(model: DecisionTree, classes: Classes, folded: str | None = None) -> list[Exhibit]:
    flat = model.flat_
    wording, criterion = _wording(model, classes), model.rules_.criterion
    diagram, title = Diagram(wording, criterion, classes.labels, folded or ""), f"The tree: {size_text(flat)}"
    picture = diagram.picture(title) if folded is None else diagram.svg()
    return [
        Exhibit(Panel(picture, title, "tree", zoom=True), svg=lambda: diagram.file(title)),
        Exhibit(Panel(_rules(wording, flat, classes), "Its rules", "rules"), table=lambda: _all_rules(wording)),
        importances(model, "A column's importance is its share of all the impurity that the tree's tests remove."),
    ]


def importances(model: DecisionTree | RandomForest | AdaBoost, meaning: str) -> Exhibit:
    shares = model.feature_importances_
    meaning = meaning if shares.any() else "No test removes any impurity, so no column has any importance."
    return shares_exhibit(model.schema_.names, shares, "Importance", meaning, "The columns it relies on", "importances")


def reasons(model: DecisionTree, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    wording, row = _wording(model, classes), model.schema_.encode(record)[0]
    path = trace(wording.tree, row)
    diagram = Diagram(wording, model.rules_.criterion, classes.labels, lit=lit_path(path), tips=4)
    title = f"Its {'paths' if len(path.ended) > 1 else 'path'} through the tree"
    steps = scrolling(trace_steps(wording, row, classes.labels))
    return [
        Panel(steps, "The tests that the record meets", "path"),
        Panel(diagram.picture(title), title, "path-diagram", zoom=True),
    ]


def _wording(model: DecisionTree, classes: Classes) -> Wording:
    return Wording(root_view(model.flat_), model.schema_.attributes, classes.names)


def _rules(wording: Wording, flat: FlatTree, classes: Classes) -> Html:
    """The rules of the leaves that have the most rows."""
    leaves = np.flatnonzero(flat.is_leaf)
    shown = [wording.tree.at(_path(flat, leaf)) for leaf in leaves[largest(flat.weight[leaves], MOST_ROWS)]]
    rows = [
        [_conditions(wording, leaf), classes.chip(leaf.majority), count_text(leaf.weight), percent(_right(leaf), 0)]
        for leaf in shown
    ]
    parts = any(abs(leaf.weight - round(leaf.weight)) > 0.005 for leaf in shown)
    return join(
        listing(["If", "Then", "Rows", "Right"], rows),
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
    leaves = sorted((node for node in wording.tree.nodes() if node.split is None), key=lambda leaf: -leaf.weight)
    rows = [
        (" and ".join(wording.conditions(leaf)) or "always", wording.answer(leaf), leaf.weight, _right(leaf))
        for leaf in leaves
    ]
    return pd.DataFrame(rows, columns=["If", "Then", "Training rows", "Share right"])
