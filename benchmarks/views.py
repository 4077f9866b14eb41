"""Features, held-out points, balancing, resamples and the gallery, each beside the same work in scikit-learn."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from statistics import geometric_mean, median
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.metrics import accuracy_score, recall_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, PolynomialFeatures, StandardScaler
from sklearn.utils import resample
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_limits

from benchmarks.frames import SIZES, milliseconds
from benchmarks.report import Row, faster
from benchmarks.usual import AS_FIRST_SET, GRID, PAIRS, network, quietly, usual_frame
from iaa_core.data.generators import generate
from iaa_core.data.points import DRAWING_AREA, Points
from iaa_core.views.regions import grid
from pages.live.stage import whole_frame
from pages.playground.draft import ModelDraft
from pages.workspace.scene import Scene
from tests.pages.playground.frames import board_scene

# The board refuses 100 trees at degree 6 on 3,000 points, so the forest has its first size.
_ALL = PAIRS | {"forest": ({"n_trees": 25}, AS_FIRST_SET["forest"])}


class View(NamedTuple):
    """`theirs` is given the algorithm's counterpart in scikit-learn, and the points."""

    settings: dict[str, Any]
    theirs: Callable[[Any, Points], object]
    shape: str = "moons"
    pairs: Mapping[str, tuple[dict[str, Any], Any]] = _ALL


def _seven_features(xy: Any) -> Any:
    return np.column_stack([xy, xy**2, xy[:, 0] * xy[:, 1], np.sin(xy)])


def _with_features(step: Any, model: Any, points: Points) -> object:
    return usual_frame(make_pipeline(step, StandardScaler(), model), points)


def _held_out(model: Any, points: Points) -> object:
    training, test = train_test_split(np.arange(len(points)), test_size=0.3, stratify=points.labels, random_state=0)
    return usual_frame(model, points.take(training)), model.score(points.xy[test], points.labels[test])


class _Balanced(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """scikit-learn has no resampling of its own. This does what imbalanced-learn's pipeline does."""

    def __init__(self, model: Any, method: str) -> None:
        self.model, self.method = model, method

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_, counts = np.unique(y, return_counts=True)
        if self.method == "weights":
            takes_weights = has_fit_parameter(self.model, "sample_weight")  # if not, it has less to do than ours
            weights = {"sample_weight": compute_sample_weight("balanced", y)} if takes_weights else {}
            self.model_ = clone(self.model).fit(X, y, **weights)
            return self
        size = counts.max() if self.method == "oversample" else counts.min()
        classes = [np.flatnonzero(y == label) for label in self.classes_]
        rows = np.concatenate([resample(each, n_samples=size, replace=size > len(each)) for each in classes])
        self.model_ = clone(self.model).fit(X[rows], y[rows])
        return self

    def predict(self, X: Any) -> Any:
        return self.model_.predict(X)


def _balanced(method: str, model: Any, points: Points) -> object:
    X, y = points.xy, points.labels
    whole, folds = _Balanced(model, method).fit(X, y), list(StratifiedKFold(5).split(X, y))
    answers = cross_val_predict(whole, X, y, cv=folds)  # one fit for each fold gives its score and the recalls
    scores = [accuracy_score(y[held_out], answers[held_out]) for _, held_out in folds]
    return whole.predict(GRID), whole.score(X, y), scores, recall_score(y, answers, average=None)


def _resamples(model: Any, points: Points) -> object:
    positions, samples = grid(DRAWING_AREA, 100), (resample(points.xy, points.labels) for _ in range(20))
    return usual_frame(model, points), [clone(model).fit(*sample).predict(positions) for sample in samples]


def _gallery(model: Any, points: Points) -> object:
    small = grid(DRAWING_AREA, 60)
    others = [usual_frame(other, points, small) for key, other in AS_FIRST_SET.items() if key != "tree"]
    return usual_frame(model, points), others


VIEWS = {
    "Seven features": View(
        {"features": ["x", "y", "x2", "y2", "xy", "sinx", "siny"], "standardise": True},
        partial(_with_features, FunctionTransformer(_seven_features)),
    ),
    "Degree 6": View(
        {"degree": 6, "standardise": True}, partial(_with_features, PolynomialFeatures(6, include_bias=False))
    ),
    "30% held out": View({"test": 0.3}, _held_out),
    "Class weights": View({"balance": "weights"}, partial(_balanced, "weights"), shape="unbalanced"),
    "Oversampling": View({"balance": "oversample"}, partial(_balanced, "oversample"), shape="unbalanced"),
    "Undersampling": View({"balance": "undersample"}, partial(_balanced, "undersample"), shape="unbalanced"),
    "20 resamples": View({"resamples": True}, _resamples),
    "All at once": View({"gallery": True}, _gallery, pairs={"tree": PAIRS["tree"]}),
    "A network in batches": View(
        {}, usual_frame, pairs={"network": ({"epochs": 500, "batch_size": 256}, network(500, batch_size=256))}
    ),
    "A network by plain descent": View(
        {},
        usual_frame,
        pairs={"network": ({"epochs": 500, "optimiser": "descent"}, network(500, solver="sgd", momentum=0))},
    ),
}


def measure() -> Iterator[Row]:
    """A view's times are geometric means over the algorithms. Any that are under twice the baseline are named."""
    for size in SIZES:
        for name, view in VIEWS.items():
            times = {key: timed(view, key, size) for key in view.pairs}
            row = faster(f"{name}, {size:,} points", *map(geometric_mean, zip(*times.values(), strict=True)))
            slow = [f"{key} {theirs / ours:.1f} ×" for key, (ours, theirs) in times.items() if theirs < 2 * ours]
            yield row._replace(ratio="; ".join([row.ratio, *slow]))


def timed(view: View, key: str, size: int) -> tuple[float, float]:
    """Ours and theirs, in milliseconds. A slow pair is repeated less often."""
    (values, model), times = view.pairs[key], list[tuple[float, float]]()
    while len(times) < 15 and sum(map(sum, times)) < 2_000:
        points = generate(view.shape, size, 0.4, len(times))
        scene = board_scene(points, key, values, **view.settings)
        with threadpool_limits(1), quietly():
            times.append((milliseconds(_ours, scene), milliseconds(view.theirs, model, points)))
    return median(ours for ours, _ in times), median(theirs for _, theirs in times)


def _ours(scene: Scene) -> None:
    if refusal := whole_frame(ModelDraft(scene)).hint:
        raise RuntimeError(f"There is no model to time. {refusal}")
