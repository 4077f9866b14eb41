"""Limits that show on a plane: slanting boundaries, instability, and a rare class."""

from __future__ import annotations

import itertools

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Switch, Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.data.sampling import stratified_sample
from iaa_core.errors import DataError
from iaa_core.evaluation.validation import CrossValidation, cross_validate
from iaa_core.formatting import percent
from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, join, note, stats, table
from iaa_core.views.regions import areas, grid
from iaa_core.views.thumbnails import gallery, thumbnail
from iaa_core.views.trees.regions import tiles, vote_areas, vote_shares
from pages.lessons.playground import drawing_hint

_SCATTER = np.random.RandomState(0).uniform(-4.8, 4.8, (500, 2)).round(2)
_APART = _SCATTER[np.abs(_SCATTER[:, 0] - _SCATTER[:, 1]) > 0.1]
DIAGONAL_EXAMPLES = {"Diagonal": Points(_APART, (_APART[:, 0] > _APART[:, 1]).astype(np.intp))}
DIAGONAL: list[Control] = [
    Slider("depth", "Max depth", 8, range(1, 13)),
    Switch("slanted", "Add x − y and x + y", False, help="Two more columns, worked out from the two axes."),
]


def diagonal_frame(points: Points, values: Values) -> Frame:
    _check(points)
    blank, rows = DecisionTree(max_depth=values["depth"]), []
    for name, X in (("x and y", points.xy), ("Also x − y, x + y", _slanted(points.xy))):
        model, result = _judged(blank, X, points)
        rows.append([name, model.n_leaves_, percent(model.score(X, points.labels)), percent(result.mean)])
    X = _slanted(points.xy) if values["slanted"] else points.xy
    model = _judged(blank, X, points)[0]
    content = join(
        table(["Columns", "Leaves", "Training", "Cross-validated"], rows, [int(values["slanted"])]),
        note("More depth only makes the steps finer. A column that runs across the boundary removes them."),
    )
    return Frame(
        areas(points.view, model.class_scores(_slanted(grid(points.view))), model.classes_)
        if values["slanted"]
        else tiles(model.tree_, model.classes_),
        wrong=points.xy[model.predict(X) != points.labels],
        panels=[Panel(content, "What the tree may ask about", "summary")],
    )


UNBALANCED_EXAMPLES = {"Unbalanced": generate("unbalanced", 400, 0.55)}
UNBALANCED: list[Control] = [
    Switch("weights", "Balance the classes", False, help="Weigh the rows so that every class has the same total."),
    Slider("depth", "Max depth", 2, range(1, 9)),
]


def unbalanced_frame(points: Points, values: Values) -> Frame:
    _check(points)
    fits = [
        _judged(DecisionTree(max_depth=values["depth"], class_weight=weight), points.xy, points)
        for weight in (None, "balanced")
    ]
    right = [result.predictions == points.labels for _, result in fits]
    rows: list[list[object]] = []
    for label in points.present:
        mine = points.labels == label
        rows.append([chip(label, points.classes[label]), mine.sum(), *(percent(each[mine].mean()) for each in right)])
    rows.append(["All points", len(points), *(percent(each.mean()) for each in right)])
    content = join(
        table(["Class", "Points", "No weights", "Balanced"], rows),
        note("Each figure is cross-validated. Weights buy the rare class at the price of the common one."),
    )
    model = fits[values["weights"]][0]
    return Frame(
        tiles(model.tree_, model.classes_),
        wrong=points.xy[model.predict(points.xy) != points.labels],
        panels=[Panel(content, "How much of each class is found", "summary")],
    )


_POOL, _SAMPLES, _KEPT, _COARSE = generate("blobs", 150, 0.5, 2), 5, 0.8, 80
_TREES = (1, 3, 9, 25, 49)
INSTABILITY: list[Control] = [
    Slider("draw", "Resample", 1, range(1, 9), play=True),
    Slider("trees", "Trees in a forest", 49, _TREES),
]


def instability_frame(values: Values) -> Frame:
    resampled = [_resampled(_SAMPLES * values["draw"] + i) for i in range(_SAMPLES)]
    positions, pictures, verdicts = grid(_POOL.view, _COARSE), [], []
    for points, tree, largest in resampled:
        forest = largest.replayed(n_trees=values["trees"])
        regions = tiles(tree.tree_, tree.classes_), vote_areas(forest, _POOL.view, _COARSE)
        pictures.append([thumbnail(points, each) for each in regions])
        verdicts.append([tree.predict(positions), vote_shares(forest, _POOL.view, _COARSE).argmax(axis=1)])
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
def _judged(blank: DecisionTree, X: Floats, points: Points) -> tuple[DecisionTree, CrossValidation]:
    return blank.unfitted().fit(X, points.labels), cross_validate(blank, X, points.labels)


def _slanted(xy: Floats) -> Floats:
    return np.column_stack([xy, xy[:, 0] - xy[:, 1], xy[:, 0] + xy[:, 1]])


def _check(points: Points) -> None:
    if hint := drawing_hint(points):
        raise DataError(hint)
