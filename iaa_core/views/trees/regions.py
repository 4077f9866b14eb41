"""On a plane every node of a tree is a rectangle, so regions are painted rather than predicted point by point."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.data.points import Box
from iaa_core.trees import RandomForest
from iaa_core.trees.fast.conversion import as_flat
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.impurity import winners
from iaa_core.trees.node import Node, NodePath
from iaa_core.views.frame import Areas, Tiles
from iaa_core.views.regions import GRID, areas


def boxes(tree: FlatTree) -> Floats:
    """(nodes, 4): the left, right, bottom and top of each node of a tree of two numeric attributes."""
    parent, nodes = tree.parent, np.arange(tree.roots, len(tree))
    above = parent[nodes]
    side, branch = 2 * tree.attribute[above], nodes - tree.first[above]
    cuts = np.full((len(tree.thresholds) + 2, len(tree)), np.inf)
    cuts[0], cuts[1:-1] = -np.inf, tree.thresholds
    reach = np.full((len(tree), 4), np.inf)  # left and bottom are negated, so that every edge is a minimum
    reach[nodes, side], reach[nodes, side + 1] = -cuts[branch, above], cuts[branch + 1, above]
    for level in tree.levels[2:]:
        np.minimum(reach[level], reach.take(parent[level], 0), out=reach[level])
    reach[:, ::2] *= -1
    return reach


def tiles(tree: Node | FlatTree, labels: Labels) -> Tiles:
    """The leaves. `labels` are the model's `classes_`."""
    tree = as_flat(tree)
    edges = boxes(tree)
    leaves = (tree.is_leaf & (edges[:, 0] < edges[:, 1]) & (edges[:, 2] < edges[:, 3])).nonzero()[0]
    shares = tree.shares.take(leaves, 1)
    return Tiles(edges.take(leaves, 0), labels[winners(shares)].astype(np.intp), shares.max(axis=0))


def box_in_view(tree: Node, path: NodePath, view: Box) -> Box:
    """The part of one node's rectangle that is in view."""
    low, high = [-math.inf, -math.inf], [math.inf, math.inf]
    for node, branch in zip(tree.along(path), path, strict=False):
        assert node.split is not None
        axis, edges = node.split.attribute, (-math.inf, *node.split.thresholds, math.inf)
        low[axis], high[axis] = max(low[axis], edges[branch]), min(high[axis], edges[branch + 1])
    (left, bottom), (right, top) = low, high
    across = (min(max(x, view.left), view.right) for x in (left, right))
    return Box(*across, *(min(max(y, view.bottom), view.top) for y in (bottom, top)))


def vote_shares(forest: RandomForest, view: Box, size: int = GRID) -> Floats:
    """(size², classes): `predict_proba` on `regions.grid`.

    Each leaf marks its four corners with ±1, and a running sum along each axis then fills in all the rectangles.
    """
    xs, ys = np.linspace(view.left, view.right, size), np.linspace(view.bottom, view.top, size)
    marks = np.zeros(len(forest.classes_) * (size + 1) ** 2, dtype=np.intp)
    for batch, trees in forest.flat_.voting():
        leaves = batch.is_leaf & (batch.root < trees)
        edges, layer = boxes(batch)[leaves].T, batch.majority[leaves] * (size + 1)
        left, right = xs.searchsorted(edges[:2], side="right")
        bottom, top = (layer + ys.searchsorted(edges[2:], side="right")) * (size + 1)
        marks += np.bincount(np.concatenate([bottom + left, top + right]), minlength=len(marks))
        marks -= np.bincount(np.concatenate([bottom + right, top + left]), minlength=len(marks))
    votes = marks.reshape(-1, size + 1, size + 1).cumsum(axis=1).cumsum(axis=2)[:, :size, :size]
    shares: Floats = votes.reshape(len(votes), -1).T / forest.n_trees
    return shares


def vote_areas(forest: RandomForest, view: Box, size: int = GRID) -> Areas:
    """The forest's regions, shaded by the winner's share of the votes."""
    shares = vote_shares(forest, view, size)
    # Half a vote's head start for earlier classes settles ties as `predict` does, and keeps outlines off the grid.
    head_start = np.linspace(0.5, 0, shares.shape[1]) / forest.n_trees
    return areas(view, shares + head_start, forest.classes_, shares)
