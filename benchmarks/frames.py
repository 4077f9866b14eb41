"""A whole frame in Python, with nothing cached: six fits, the regions and the scores."""

from __future__ import annotations

import time
from collections.abc import Iterator
from statistics import median

from threadpoolctl import threadpool_limits

from benchmarks.report import Row, faster
from benchmarks.usual import PAIRS, usual_frame
from iaa_core.cache import CACHE
from iaa_core.catalog import ALGORITHMS
from iaa_core.data.generators import generate
from iaa_core.playground import model_frame

TARGETS = {300: {"tree": 2, "bayes": 2, "logistic": 2, "forest": 4, "network": 4, "svm": 5}, 3000: {"svm": 20}}


def measure() -> Iterator[Row]:
    """Ours also draws its diagram and traces its outlines; scikit-learn stops at the numbers."""
    for size, targets in TARGETS.items():
        for key, (values, model) in PAIRS.items():
            ours, theirs = [], []
            for seed in range(6 if key in ("forest", "network") or size > 300 else 22):
                points = generate("moons", size, 0.4, seed)
                CACHE.clear()
                with threadpool_limits(1):
                    start = time.perf_counter()
                    model_frame(points, key, values)
                    middle = time.perf_counter()
                    usual_frame(model, points)
                    theirs.append(1000 * (time.perf_counter() - middle))
                ours.append(1000 * (middle - start))
            name = f"Frame in Python, {ALGORITHMS[key].name}, {size:,} points"
            yield faster(name, median(ours[1:]), median(theirs[1:]), targets.get(key, 1))  # the first one warms up
