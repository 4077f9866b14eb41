"""A whole frame in Python, with nothing cached: six fits, the regions and the scores."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from benchmarks.report import Row, faster
from benchmarks.usual import PAIRS, usual_frame
from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS, TREE
from iaa_core.controls import Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.trees import DecisionTree
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame
from iaa_core.views.trees.regions import tiles
from pages.playground.stage import model_draft, model_frame

SIZES = 300, 3000


def measure() -> Iterator[Row]:
    """Ours also draws its diagram and traces its outlines; scikit-learn stops at the numbers.

    Laying out a tree is a large part of its frame, so the tree is timed both without and with its diagram.
    """
    for size in SIZES:
        with patch.dict(ALGORITHMS, tree=replace(TREE, view=_regions_only)):
            yield from _compare("tree", size, " without its diagram")
        for key in PAIRS:
            yield from _compare(key, size)


def _regions_only(fitted: Fitted[DecisionTree]) -> Frame:
    return Frame(tiles(fitted.model.flat_, fitted.model.classes_))


def _compare(key: str, size: int, remark: str = "") -> Iterator[Row]:
    values, model = PAIRS[key]
    costly = key in ("forest", "network")
    boundary, whole, theirs = [], [], []
    for seed in range(6 if costly or size > 300 else 42):
        points = generate("moons", size, 0.4, seed)
        with threadpool_limits(1):
            boundary.append(_milliseconds(_boundary, points, key, values) if costly else 0.0)
            whole.append(_milliseconds(model_frame, points, key, values))
            theirs.append(_milliseconds(usual_frame, model, points))
    name, baseline = f"{size:,} points: {ALGORITHMS[key].name}{remark}", median(theirs[1:])  # the first one warms up
    yield faster(f"Frame, {name}", median(whole[1:]), baseline)
    if costly:
        yield faster(f"Finished boundary, {name}", median(boundary[1:]), baseline)


def _boundary(points: Points, key: str, values: Values) -> Frame:
    """The frame that the board shows while the folds are still to come."""
    draft = model_draft(points, key, values)
    while draft.lacks == "model":
        draft.step()
    return draft.frame()


def _milliseconds(work: Callable[..., object], *arguments: object) -> float:
    CACHE.clear()
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)
