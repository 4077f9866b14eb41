"""Instability: trees change with their rows, and forests change less."""

from __future__ import annotations

import itertools

import numpy as np

from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.data.sampling import stratified_sample
from iaa_core.formatting import percent
from iaa_core.trees import DecisionTree, RandomForest, bagging
from iaa_core.trees.forest import PlainForest
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, stats
from iaa_core.views.regions import grid
from iaa_core.views.thumbnails import gallery, thumbnail
from iaa_core.views.trees.regions import tiles, vote_areas, vote_shares
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_POOL, _SAMPLES, _KEPT, _COARSE = generate("blobs", 150, 0.5, 2), 5, 0.8, 80
_TREES = (1, 3, 9, 25, 49)
_FEW_TREES = 3  # so few grow and vote one by one; more are taken from the largest forest, which is quicker
CONTROLS: list[Control] = [
    Slider("draw", "Resample", 1, range(1, 9), play=True),
    Slider("trees", "Trees in a forest", 49, _TREES),
]


def instability_frame(values: Values) -> Frame:
    positions, pictures, verdicts = grid(_POOL.view, _COARSE), [], []
    for seed in range(_SAMPLES * values["draw"], _SAMPLES * (values["draw"] + 1)):
        points, tree, forest = _resampled(seed)
        if values["trees"] <= _FEW_TREES:
            forest = _small_forest(points, values["trees"], seed)
            shares = forest.predict_proba(positions)
        else:
            forest = forest.replayed(n_trees=values["trees"])
            shares = vote_shares(forest, _POOL.view, _COARSE)
        regions = tiles(tree.flat_, tree.classes_), vote_areas(forest, _POOL.view, _COARSE)
        pictures.append([thumbnail(points, each) for each in regions])
        verdicts.append([tree.predict(positions), shares.argmax(axis=1)])
    rows = []
    for kind, name in enumerate(("Two single trees", "Two forests")):
        differ = np.mean([one[kind] != other[kind] for one, other in itertools.combinations(verdicts, 2)])
        figure = stats((f"{name} disagree on", f"{percent(float(differ))} of the plane"))
        boards = gallery((picture[kind] for picture in pictures), 5.5)
        rows.append(Html('<div class="iaa-trees-resamples">{}{}</div>').format(figure, boards))
    return Frame(panels=[Panel(join(*rows), name="summary")])


@cached
def _resampled(seed: int) -> tuple[Points, DecisionTree, RandomForest]:
    rows = stratified_sample(_POOL.labels, round(_KEPT * len(_POOL)), seed)
    xy, labels = _POOL.xy[rows], _POOL.labels[rows]
    return (
        Points(xy, labels, _POOL.classes),
        DecisionTree().fit(xy, labels),
        RandomForest(_TREES[-1], seed=seed).fit(xy, labels),
    )


@cached
def _small_forest(points: Points, n_trees: int, seed: int) -> RandomForest:
    return PlainForest(n_trees, seed=seed).fit(points.xy, points.labels)


TAB = Tab(
    "Instability",
    "trees.instability",
    "Each tree and forest below learns from a different four fifths of the same points. Trees change a lot. A forest "
    "changes less, because many trees vote. **Resample**, and **add trees**.",
    Sheet(instability_frame, CONTROLS),
    code=[bagging.bootstrap, bagging.grow_forest, bagging.grow_random_tree, bagging.ballot, bagging.vote],
)
