"""A whole frame in Python, with nothing cached: six fits, the regions and the scores. Also the library's own calls."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
from sklearn import model_selection
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, faster
from benchmarks.usual import PAIRS, usual_frame
from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.evaluation.cross_validation import cross_validate
from iaa_core.trees import DecisionTree
from iaa_core.views.frame import Frame
from tests.pages.playground.frames import model_draft, model_frame

SIZES = 300, 3000


def measure() -> Iterator[Row]:
    """Ours also draws its diagram and traces its outlines; scikit-learn stops at the numbers."""
    for size in SIZES:
        for key in PAIRS:
            yield from _compare(key, size)
        yield from _library_tree(size)


def _library_tree(size: int) -> Iterator[Row]:
    calls: dict[str, tuple[Callable[..., object], Callable[..., object]]] = {
        "fit": (DecisionTree.fit, DecisionTreeClassifier.fit),
        "cross_validate": (cross_validate, model_selection.cross_validate),
    }
    times = np.zeros((_repeats(size), len(calls), 2))
    for seed, of_calls in enumerate(times):
        points = generate("moons", size, 0.4, seed)
        with threadpool_limits(1):
            for pair, (ours, theirs) in zip(of_calls, calls.values(), strict=True):
                pair[0] = milliseconds(ours, DecisionTree(), points.xy, points.labels)
                pair[1] = milliseconds(theirs, PAIRS["tree"][1], points.xy, points.labels)
    medians = np.median(times[1:], axis=0)  # the first one warms up
    for name, pair in zip([*calls, "both"], [*medians, medians.sum(axis=0)], strict=True):
        yield faster(f"Library, {size:,} points: DecisionTree, {name}", *pair)


def _repeats(size: int) -> int:
    return 6 if size > 300 else 42


def _compare(key: str, size: int) -> Iterator[Row]:
    values, model = PAIRS[key]
    costly = key in ("forest", "network")
    boundary, whole, theirs = [], [], []
    for seed in range(6 if costly else _repeats(size)):
        points = generate("moons", size, 0.4, seed)
        with threadpool_limits(1):
            boundary.append(milliseconds(_boundary, points, key, values) if costly else 0.0)
            whole.append(milliseconds(model_frame, points, key, values))
            theirs.append(milliseconds(usual_frame, model, points))
    name, baseline = f"{size:,} points: {ALGORITHMS[key].name}", median(theirs[1:])  # the first one warms up
    yield faster(f"Frame, {name}", median(whole[1:]), baseline)
    if costly:
        yield faster(f"Finished boundary, {name}", median(boundary[1:]), baseline)


def _boundary(points: Points, key: str, values: Values) -> Frame:
    """The frame that the board shows while the folds are still to come."""
    draft = model_draft(points, key, values)
    while draft.lacks == "model":
        draft.step()
    return draft.frame()


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    """Processor time, which other programs on the machine disturb less than the clock."""
    CACHE.clear()
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)
