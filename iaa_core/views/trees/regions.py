"""The regions of trees, which are painted rather than predicted point by point.

If the features are just x and y, every node of a tree is a rectangle. Any others bend it: see `blocks`.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import cast

import numpy as np

from iaa_core.arrays import Bools, Floats, Labels
from iaa_core.data.points import Box
from iaa_core.terms import PLAIN, Terms
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest
from iaa_core.trees.fast.conversion import as_flat
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.impurity import TOLERANCE, winners
from iaa_core.trees.node import Node, NodePath
from iaa_core.views.frame import Areas, Tiles
from iaa_core.views.regions import GRID, areas, contour, grid
from iaa_core.views.trees.blocks import Blocks

_CUT_GRID = 100


def tree_regions(model: DecisionTree, view: Box, size: int = GRID, terms: Terms = PLAIN) -> Tiles | Areas:
    return leaf_regions(model.flat_, model.classes_, view, size, terms)


def forest_regions(model: RandomForest, view: Box, size: int = GRID, terms: Terms = PLAIN) -> Areas:
    """Shaded by the winner's share of the votes."""
    if terms.is_plain:
        return vote_areas(model, view, size)
    blocks = Blocks(view, size, terms)
    votes = sum(blocks.votes(batch, trees, np.ones(len(batch))) for batch, trees in model.flat_.voting())
    return _bent_areas(view, np.asarray(votes) / model.n_trees, model.classes_)


def boosting_regions(model: AdaBoost, view: Box, size: int = GRID, terms: Terms = PLAIN) -> Areas:
    """Shaded by the winner's share of the say."""
    trees, rounds = model.flat_, len(model.alphas_)
    say = np.pad(model.alphas_ / model.alphas_.sum(), (0, trees.roots - rounds))[trees.root]
    if not terms.is_plain:
        return _bent_areas(view, Blocks(view, size, terms).votes(trees, rounds, say), model.classes_)
    xs, ys = _axes(view, size)
    across, up = (_cell_edges(trees, say > 0, axis, *ends) for axis, ends in enumerate([view[:2], view[2:]]))
    if max(len(across), len(up)) > size:
        return _bent_areas(view, _painted(trees, rounds, xs, ys, say), model.classes_)
    shares = _painted(trees, rounds, across[1:], up[1:], say)
    shading = shares.max(axis=0)[up[1:].searchsorted(ys)][:, across[1:].searchsorted(xs)]
    return Areas(_cell_outlines(_winning(shares), across, up, model.classes_), shading)


def leaf_regions(tree: FlatTree, labels: Labels, view: Box, size: int, terms: Terms) -> Tiles | Areas:
    """Rectangles if the features allow it, because a grid would miss slivers. `labels` are the model's `classes_`."""
    if terms.is_plain:
        return tiles(tree, labels)
    return _bent_areas(view, Blocks(view, size, terms).votes(tree, 1, tree.shares.max(axis=0)), labels)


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


def leaf_outlines(tree: FlatTree, paths: list[NodePath], view: Box, terms: Terms) -> list[Floats]:
    """Closed rings around the regions of these leaves."""
    chosen = np.zeros(len(tree))
    for path in paths:
        node = 0
        for branch in path:
            node = tree.first[node] + branch
        chosen[node] = 1
    inside = Blocks(view, GRID, terms).votes(tree, 1, chosen).sum(axis=0)
    return list(_bent_areas(view, np.array([1 - inside, inside]), np.arange(2)).outlines.get(1, ()))


def cuts(tree: Node, view: Box, terms: Terms) -> list[Floats]:
    """The lines along which the tree's two-way tests change their answers, each within its own node's region."""
    tests = [(node.path, node.split.attribute, node.split.thresholds[0]) for node in tree.nodes() if node.split]
    if terms.is_plain:
        corners = [np.reshape(box_in_view(tree, path, view), (2, 2)).T for path, _, _ in tests]
        return [np.where(np.arange(2) == axis, at, ends) for ends, (_, axis, at) in zip(corners, tests, strict=True)]
    features = terms.of(grid(view, _CUT_GRID))
    return [
        part
        for path, feature, threshold in tests
        for line in contour(view, features[:, feature], threshold)
        for part in _runs(line, _reach(tree, path, terms.of(line)))
    ]


def _reach(tree: Node, path: NodePath, X: Floats) -> Bools:
    """Whether each row reaches the node."""
    reach = np.ones(len(X), dtype=bool)
    for node, branch in zip(tree.along(path), path, strict=False):
        assert node.split is not None
        reach &= node.split.branch_of(X[:, node.split.attribute]) == branch
    return reach


def _runs(line: Floats, kept: Bools) -> Iterator[Floats]:
    bounds = np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2)
    return (line[start:stop] for start, stop in bounds if stop - start > 1)


def vote_shares(forest: RandomForest, view: Box, size: int = GRID) -> Floats:
    """(size², classes): `predict_proba` on `regions.grid`."""
    xs, ys = _axes(view, size)
    marks = sum(_corner_marks(batch, trees, xs, ys) for batch, trees in forest.flat_.voting())
    shares: Floats = _filled(np.asarray(marks)).reshape(-1, size * size).T / forest.n_trees
    return shares


def vote_areas(forest: RandomForest, view: Box, size: int = GRID) -> Areas:
    """The regions of a forest of x and y, shaded by the winner's share of the votes."""
    shares = vote_shares(forest, view, size)
    # Half a vote's head start for earlier classes settles ties as `predict` does, and keeps outlines off the grid.
    head_start = np.linspace(0.5, 0, shares.shape[1]) / forest.n_trees
    return areas(view, shares + head_start, forest.classes_, shares)


def _axes(view: Box, size: int) -> tuple[Floats, Floats]:
    return np.linspace(view.left, view.right, size), np.linspace(view.bottom, view.top, size)


def _painted(batch: FlatTree, voters: int, xs: Floats, ys: Floats, say: Floats) -> Floats:
    """(classes, ys, xs): as `Blocks.votes`, for trees of x and y."""
    return np.clip(_filled(_corner_marks(batch, voters, xs, ys, say)), 0, 1)


def _corner_marks(batch: FlatTree, voters: int, xs: Floats, ys: Floats, say: Floats | None = None) -> Floats:
    """Each leaf marks its four corners with ± its say, or with ±1, on the layer of its class."""
    leaves, shape = batch.is_leaf & (batch.root < voters), (len(batch.counts), len(ys) + 1, len(xs) + 1)
    edges, layer = boxes(batch)[leaves].T, batch.majority[leaves] * shape[1]
    left, right = xs.searchsorted(edges[:2], side="right")
    bottom, top = (layer + ys.searchsorted(edges[2:], side="right")) * shape[2]
    weights = None if say is None else np.tile(say[leaves], 2)
    marks = np.bincount(np.concatenate([bottom + left, top + right]), weights, math.prod(shape))
    marks -= np.bincount(np.concatenate([bottom + right, top + left]), weights, len(marks))
    return cast("Floats", marks.reshape(shape))


def _filled(marks: Floats) -> Floats:
    """A running sum along each axis fills in all the rectangles whose corners are marked."""
    return marks.cumsum(axis=1).cumsum(axis=2)[:, :-1, :-1]


def _cell_edges(trees: FlatTree, voting: Bools, axis: int, low: float, high: float) -> Floats:
    """The thresholds on one axis cut the view into cells, and the vote is the same all over a cell."""
    thresholds = trees.thresholds[0, voting & (trees.attribute == axis)]
    return np.unique([low, *thresholds.clip(low, high), high])


def _cell_outlines(wins: Bools, across: Floats, up: Floats, labels: Labels) -> dict[int, list[Floats]]:
    """Exact outlines of cells. Each cell is traced as 2 × 2 positions, which then move out to its corners."""
    size = 2 * max(wins.shape[1:])
    rows, columns = (np.minimum(np.arange(size) // 2, n - 1) for n in wins.shape[1:])
    doubled = wins[:, rows][:, :, columns].reshape(len(wins), -1).T.astype(np.float64)
    traced = areas(Box(0, size - 1, 0, size - 1), doubled, labels)

    def placed(ring: Floats) -> Floats:
        i, j = ((ring.T + 1) // 2).astype(np.intp)
        xy = np.column_stack([across.take(i, mode="clip"), up.take(j, mode="clip")])
        corners: Floats = xy[np.r_[True, (xy[1:] != xy[:-1]).any(axis=1)]]
        return corners

    outlines = {label: list(map(placed, rings)) for label, rings in traced.outlines.items()}
    return {label: [ring for ring in rings if len(ring) > 3] for label, rings in outlines.items()}


def _winning(shares: Floats) -> Bools:
    """Where each class wins. A tie goes to the first."""
    wins: Bools = shares >= shares.max(axis=0) - TOLERANCE
    taken = wins[0].copy()
    for layer in wins[1:]:
        layer &= ~taken
        taken |= layer
    return wins


def _bent_areas(view: Box, shares: Floats, labels: Labels) -> Areas:
    """From the (classes, size, size) shares of the vote.

    Votes jump, so an outline through them would be a staircase. Each position keeps its winner, and its neighbours
    decide where the outline passes between it and the next one.
    """
    wins = _winning(shares)
    near = np.pad(wins.view(np.uint8), ((0, 0), (1, 1), (1, 1)), mode="edge")
    near = near[:, :-2] + near[:, 1:-1] + near[:, 2:]
    near = near[:, :, :-2] + near[:, :, 1:-1] + near[:, :, 2:]  # of the nine positions around, how many the class wins
    scores: Floats = np.where(wins, np.maximum(near, 5), np.minimum(near, 4)).astype(np.float64)
    return Areas(areas(view, scores.reshape(len(wins), -1).T, labels).outlines, shares.max(axis=0))
