"""The Playground's views of a tree and of a forest."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.base import Classifier
from iaa_core.data.copies import count_copies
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
from iaa_core.views import markup, palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.evaluation.scores import mistakes_text
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Areas, Frame, Lines, Panel, Rings, Tiles
from iaa_core.views.regions import GRID
from iaa_core.views.thumbnails import gallery, thumbnail
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.regions import box_in_view, forest_regions, leaf_outlines, leaf_regions

_VOTERS_SHOWN = 3
_MOST_SMALL_LEAVES = 300
_SMALL_GRID = 80


def tree_frame(fitted: Fitted[DecisionTree]) -> Frame:
    """The leaves' regions, linked to the diagram."""
    tree = fitted.model.flat_
    frame = linked_frame(fitted, tree, fitted.model.rules_.criterion, size_text(tree))
    return replace(frame, regions=_regions(fitted, tree))


def forest_frame(fitted: Fitted[RandomForest]) -> Frame:
    """The vote and the out-of-bag score or, if the control "shown" is above 0, the tree of that number."""
    forest, points = fitted.model, fitted.points
    if shown := int(fitted.values.get("shown") or 0):
        return _voter_frame(fitted, shown)
    curve = forest.oob_curve_without_copies(points.originals)
    figures = forest_figures(forest, curve[-1])
    if math.isnan(curve[-1]):
        content = markup.join(
            figures, markup.note("Every point is in every tree's sample, so none is left to test on.")
        )
    else:
        remark = markup.note(
            "For this score, each point is classified only by the trees that did not train on it.",
            " A repeated point counts once." if count_copies(points.originals) else "",
        )
        content = markup.join(figures, out_of_bag_chart(curve).html(), remark, _voters(fitted))
    return Frame(
        forest_regions(forest, points.view, GRID, fitted.terms),
        panels=[Panel(content, "The vote")],
        legend="A stronger colour means a larger share of the votes.",
    )


def forest_figures(forest: RandomForest, out_of_bag: float) -> markup.Html:
    leaves = sum(np.count_nonzero(batch.is_leaf & (batch.root < trees)) for batch, trees in forest.flat_.voting())
    return markup.stats(
        ("Out-of-bag score", percent(out_of_bag)),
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
    tree, is_original = forest.tree(shown - 1), points.originals == np.arange(len(points))
    draws = np.bincount(points.originals, forest.times_drawn(shown - 1), len(points))
    judged = [points.take(is_original), *([fitted.unseen] if fitted.unseen else [])]
    xy, labels = np.vstack([each.xy for each in judged]), np.concatenate([each.labels for each in judged])
    wrong = xy[forest.classes_[winners(flat_class_shares(tree, fitted.terms.of(xy)))] != labels]
    mistakes = mistakes_text(len(wrong), len(xy), f"tree {shown}")
    frame = linked_frame(fitted, tree, "gini", f"Tree {shown} of {forest.n_trees}: {size_text(tree)}")
    return replace(
        frame,
        regions=_regions(fitted, tree),
        marks=[*frame.marks, Rings(points.xy[is_original & (draws == 0)], "veil")],
        wrong=wrong,
        legend=f"{mistakes} · Faded points are out of bag: this tree never saw them.",
        notes=[f"This forest has no tree {asked}, so its last tree is shown."] if shown < asked else [],
    )


def _voters(fitted: Fitted[RandomForest]) -> markup.Html:
    """The regions of the first few trees, unless they are too intricate to see when small."""
    trees = [fitted.model.tree(i) for i in range(min(fitted.model.n_trees, _VOTERS_SHOWN))]
    if max(tree.n_leaves for tree in trees) > _MOST_SMALL_LEAVES:
        return markup.Html()
    bare = replace(Points.empty(), view=fitted.points.view)
    pictures = [
        thumbnail(bare, _regions(fitted, tree, _SMALL_GRID), caption=f"Tree {i}") for i, tree in enumerate(trees, 1)
    ]
    return gallery(pictures + [markup.Html("<div></div>")] * (_VOTERS_SHOWN - len(trees)), 5)


def _regions(fitted: Fitted[Classifier], tree: FlatTree, size: int = GRID) -> Tiles | Areas:
    return leaf_regions(tree, fitted.model.classes_, fitted.points.view, size, fitted.terms)


def linked_frame(fitted: Fitted[Classifier], tree: FlatTree, criterion: str, title: str) -> Frame:
    """A tree's diagram, linked to the board. The browser lights a rectangle itself, and a bent region is a mark."""
    points, terms, labels, root = fitted.points, fitted.terms, fitted.model.classes_, root_view(tree)
    wording = Wording(root, [Attribute(name) for name in fitted.names], [points.classes[label] for label in labels])
    folded = fitted.values.get("folded") or ""
    diagram = Diagram(wording, criterion, labels.tolist(), folded, picks_leaves=not terms.is_plain)
    rectangles = diagram.ids.items() if terms.is_plain else ()
    picked = [leaf.path for leaf in diagram.picked]
    return Frame(
        marks=[Lines(leaf_outlines(tree, picked, points.view, terms), palette.ACCENT, 3, fill=0.2)] if picked else [],
        spots={spot: box_in_view(root, node.path, points.view) for node, spot in rectangles},
        panels=[Panel(diagram.svg(), title, zoom=True)],
        legend="Click or tap a leaf to see its region, or a test to hide its branches.",
    )


def size_text(tree: Node | FlatTree) -> str:
    return f"{tree.n_leaves:,} {'leaf' if tree.n_leaves == 1 else 'leaves'}, depth {tree.height:,}"
