"""The Playground's views of a tree and of a forest."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.data.schema import Attribute
from iaa_core.formatting import number, percent
from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.routing import flat_class_shares
from iaa_core.trees.impurity import winners
from iaa_core.trees.node import Node
from iaa_core.trees.wording import Wording
from iaa_core.views import markup
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.evaluation.scores import mistakes_text
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.thumbnails import gallery, thumbnail
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.regions import box_in_view, tiles, vote_areas

_VOTERS_SHOWN = 3
_MOST_SMALL_LEAVES = 300


def tree_frame(fitted: Fitted[DecisionTree]) -> Frame:
    """The leaves as rectangles, linked to the diagram."""
    model = fitted.model
    return _linked_frame(fitted.points, model.flat_, model.classes_, model.rules_.criterion, fitted.values)


def forest_frame(fitted: Fitted[RandomForest]) -> Frame:
    """The vote and the out-of-bag score or, if the control "shown" is above 0, the tree of that number."""
    forest, points = fitted.model, fitted.points
    if shown := int(fitted.values.get("shown") or 0):
        return _voter_frame(fitted, shown)
    curve, figures = forest.oob_curve_, forest_figures(forest)
    if math.isnan(curve[-1]):
        content = markup.join(
            figures, markup.note("Every point is in every tree's sample, so none is left to test on.")
        )
    else:
        remark = markup.note("For this score, each point is classified only by the trees that did not train on it.")
        content = markup.join(figures, out_of_bag_chart(curve).html(), remark, _voters(forest, points))
    return Frame(
        vote_areas(forest, points.view),
        panels=[Panel(content, "The vote")],
        legend="A stronger colour means a larger share of the votes.",
    )


def forest_figures(forest: RandomForest) -> markup.Html:
    leaves = sum(np.count_nonzero(batch.is_leaf & (batch.root < trees)) for batch, trees in forest.flat_.voting())
    return markup.stats(
        ("Out-of-bag score", percent(forest.oob_score_)),
        ("Trees", forest.n_trees),
        ("Leaves per tree", number(leaves / forest.n_trees, 1)),
    )


def out_of_bag_chart(curve: Floats) -> Chart:
    series = Series(np.arange(1, len(curve) + 1), 100 * curve, style="line" if len(curve) > 1 else "dots")
    span = 5 * math.floor(20 * min(np.nanmin(curve), 0.95)), 100
    return Chart([series], Axis("trees", whole=True), Axis("out-of-bag score, %", span))


def _voter_frame(fitted: Fitted[RandomForest], asked: int) -> Frame:
    """One tree of the forest, counted from 1, with its own mistakes."""
    forest, points = fitted.model, fitted.points
    shown = min(asked, forest.n_trees)
    tree = forest.tree(shown - 1)
    wrong = points.xy[forest.classes_[winners(flat_class_shares(tree, points.xy))] != points.labels]
    mistakes = mistakes_text(len(wrong), len(points), f"tree {shown}")
    return replace(
        _linked_frame(points, tree, forest.classes_, "gini", fitted.values, f"Tree {shown} of {forest.n_trees}: "),
        marks=[Rings(points.xy[forest.times_drawn(shown - 1) == 0], "veil")],
        wrong=wrong,
        legend=f"{mistakes} · Faded points are out of bag: this tree never saw them.",
        notes=[f"This forest has no tree {asked}, so its last tree is shown."] if shown < asked else [],
    )


def _voters(forest: RandomForest, points: Points) -> markup.Html:
    """The regions of the first few trees, unless they are too intricate to see when small."""
    trees = [forest.tree(i) for i in range(min(forest.n_trees, _VOTERS_SHOWN))]
    if max(tree.n_leaves for tree in trees) > _MOST_SMALL_LEAVES:
        return markup.Html()
    bare = replace(Points.empty(), view=points.view)
    pictures = [thumbnail(bare, tiles(tree, forest.classes_), caption=f"Tree {i}") for i, tree in enumerate(trees, 1)]
    return gallery(pictures + [markup.Html("<div></div>")] * (_VOTERS_SHOWN - len(trees)), 5)


def _linked_frame(
    points: Points, tree: FlatTree, labels: Labels, criterion: str, values: Values, name: str = ""
) -> Frame:
    """A tree of the board's points: its regions, and its diagram with each node linked to its rectangle."""
    root = root_view(tree)
    wording = Wording(root, [Attribute(axis) for axis in points.axes], [points.classes[label] for label in labels])
    diagram = Diagram(wording, criterion, labels.tolist(), values.get("folded") or "")
    return Frame(
        tiles(tree, labels),
        spots={spot: box_in_view(root, node.path, points.view) for node, spot in diagram.ids.items()},
        panels=[Panel(diagram.svg(), name + size_text(tree), zoom=True)],
        legend="Click or tap a leaf to see its region, or a test to hide its branches.",
    )


def size_text(tree: Node | FlatTree) -> str:
    return f"{tree.n_leaves:,} {'leaf' if tree.n_leaves == 1 else 'leaves'}, depth {tree.height:,}"
