"""A whole frame in Python, with nothing cached: six fits, the regions and the scores."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from benchmarks.report import Row, faster
from benchmarks.usual import PAIRS, usual_frame
from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS, TREE
from iaa_core.data.generators import generate
from iaa_core.trees import DecisionTree
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame
from iaa_core.views.trees.regions import tiles
from pages.lessons.playground import model_frame

SIZES = 300, 3000


def measure() -> Iterator[Row]:
    """Ours also draws its diagram and traces its outlines; scikit-learn stops at the numbers.

    Laying out a tree is a large part of its frame, so the tree is timed both without and with its diagram.
    """
    for size in SIZES:
        with patch.dict(ALGORITHMS, tree=replace(TREE, view=_regions_only)):
            yield _compare("tree", size, " without its diagram")
        for key in PAIRS:
            yield _compare(key, size)


def _regions_only(fitted: Fitted[DecisionTree]) -> Frame:
    return Frame(tiles(fitted.model.flat_, fitted.model.classes_))


def _compare(key: str, size: int, remark: str = "") -> Row:
    values, model = PAIRS[key]
    ours, theirs = [], []
    for seed in range(6 if key in ("forest", "network") or size > 300 else 42):
        points = generate("moons", size, 0.4, seed)
        CACHE.clear()
        with threadpool_limits(1):
            start = time.perf_counter()
            model_frame(points, key, values)
            middle = time.perf_counter()
            usual_frame(model, points)
            theirs.append(1000 * (time.perf_counter() - middle))
        ours.append(1000 * (middle - start))
    name = f"Frame, {size:,} points: {ALGORITHMS[key].name}{remark}"
    return faster(name, median(ours[1:]), median(theirs[1:]))  # the first one warms up
