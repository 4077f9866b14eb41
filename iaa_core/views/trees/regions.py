"""On a plane every node of a tree is a rectangle, so regions are painted rather than predicted point by point."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.data.points import Box
from iaa_core.trees import RandomForest
from iaa_core.trees.structure import Tree
from iaa_core.views.frame import Areas, Tiles
from iaa_core.views.regions import GRID, areas


def boxes(tree: Tree) -> Floats:
    """(nodes, 4): the left, right, bottom and top of each node of a tree of two numeric attributes."""
    edges, parent = np.tile([-np.inf, np.inf, -np.inf, np.inf], (len(tree), 1)), tree.parent
    nodes = np.arange(tree.roots, len(tree))
    side = 2 * tree.attribute[parent[nodes]]
    edges[nodes, side] = np.where(nodes == tree.first[parent[nodes]], -np.inf, tree.upper[nodes - 1])
    edges[nodes, side + 1] = tree.upper[nodes]
    for level in tree.levels[2:]:
        around = edges[parent[level]]
        edges[level, ::2] = np.maximum(edges[level, ::2], around[:, ::2])
        edges[level, 1::2] = np.minimum(edges[level, 1::2], around[:, 1::2])
    return edges


def tiles(tree: Tree, labels: Labels, edges: Floats | None = None) -> Tiles:
    """The leaves. `labels` are the model's `classes_`, and `edges` its `boxes` if they are at hand."""
    edges = boxes(tree) if edges is None else edges
    leaves = tree.is_leaf & (edges[:, ::2] < edges[:, 1::2]).all(axis=1)
    return Tiles(edges[leaves], labels[tree.majority[leaves]].astype(np.intp), tree.answers.max(axis=0)[leaves])


def in_view(edges: Floats, view: Box) -> Box:
    """The part of a node's rectangle that is in view."""
    left, right, bottom, top = edges.tolist()
    across = (min(max(x, view.left), view.right) for x in (left, right))
    return Box(*across, *(min(max(y, view.bottom), view.top) for y in (bottom, top)))


def vote_shares(forest: RandomForest, view: Box, size: int = GRID) -> Floats:
    """(size², classes): `predict_proba` on `regions.grid`.

    Each leaf marks its four corners with ±1, and a running sum along each axis then fills in all the rectangles.
    """
    xs, ys = np.linspace(view.left, view.right, size), np.linspace(view.bottom, view.top, size)
    marks = np.zeros(len(forest.classes_) * (size + 1) ** 2, dtype=np.intp)
    for grove, trees in forest.voting():
        leaves = grove.is_leaf & (grove.root < trees)
        edges, layer = boxes(grove)[leaves].T, grove.majority[leaves] * (size + 1)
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
