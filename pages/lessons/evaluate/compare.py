"""Every algorithm on the same folds: its score, what it costs, and how it stands up to wrong labels."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iaa_core.base import Classifier
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.likelihoods import Bell
from iaa_core.cache import cached, size_of
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.validation import CrossValidation, take
from iaa_core.linear import SVM
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural import NeuralNetwork
from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.views.frame import Areas, Tiles
from pages.lessons.evaluate.held_out import THUMBNAIL, Scheme, boundary, hold_out
from pages.lessons.evaluate.jobs import Job, each
from pages.lessons.evaluate.setup import Setup
from pages.lessons.evaluate.study import Study

TIMED_ROWS = 1_000
_SHORTEST_TIMING = 0.02  # seconds; longer than one tick of the processor clock on Windows


class Cost(NamedTuple):
    """Processor seconds to train on every row and to predict `TIMED_ROWS` rows, and what the model holds."""

    training: float
    prediction: float
    size: str


@dataclass(frozen=True)
class Measured:
    clean: CrossValidation
    noisy: CrossValidation | None  # None if training failed on the wrong labels alone
    cost: Cost
    regions: Tiles | Areas | None


def compare(study: Study, setups: Sequence[Setup], scheme: Scheme, noise: float) -> Job[list[Measured | str]]:
    """For each setup, its measurements or the reason why it has none."""
    return each(setups, lambda setup: _measure(study, setup.model, scheme, noise))


def model_size(model: Classifier) -> str:
    """What a fitted model needs to keep in order to predict, leaving out what it keeps only to explain itself."""
    if isinstance(model, DecisionTree):
        return _count(len(model.tree_), "node")
    if isinstance(model, RandomForest):
        return _count(sum(map(len, model.groves_)), "node")
    if isinstance(model, NaiveBayes | GaussianBayes):
        own = sum(
            2 * len(part.means) if isinstance(part, Bell) else part.probabilities.size for part in model.likelihoods_
        )
        d = len(model.joint_) if isinstance(model, GaussianBayes) else 0
        return _count(own + len(model.classes_) * (1 + d * (d - 1) // 2), "number")  # with priors and covariances
    if isinstance(model, NeuralNetwork):
        return _count(sum(W.size + b.size for W, b in model.layers_), "weight")
    if isinstance(model, NearestNeighbours):
        return _count(len(model.labels_), "row")
    if isinstance(model, SVM) and model.kernel != "linear":
        return _count(len(model.support_), "support vector")
    if hasattr(model, "coef_") and hasattr(model, "intercept_"):
        return _count(model.coef_.size + model.intercept_.size, "weight")
    return _count(size_of(model), "byte")


def _measure(study: Study, model: Classifier, scheme: Scheme, noise: float) -> Job[Measured | str]:
    def validate(share: float) -> Job[CrossValidation | str]:
        try:
            return (yield from hold_out(study, model, scheme, share)).validation
        except (DataError, FitError) as error:
            return str(error)

    clean, noisy = yield from each([0.0, noise], validate)
    if isinstance(clean, str):
        return clean
    try:
        cost, regions = _cost(study, model), boundary(study, model, size=THUMBNAIL)
    except (DataError, FitError) as error:
        return str(error)
    return Measured(clean, None if isinstance(noisy, str) else noisy, cost, regions)


@cached
def _cost(study: Study, model: Classifier) -> Cost:
    fitted, queries = model.unfitted(), take(study.X, np.arange(TIMED_ROWS) % len(study))
    training = _seconds(lambda: fitted.fit(study.X, study.labels))
    return Cost(training, _seconds(lambda: fitted.predict(queries)), model_size(fitted))


def _seconds(work: Callable[[], object]) -> float:
    """This thread's processor time for one call, which other visitors' work does not add to."""
    start, calls = time.thread_time(), 0
    while (spent := time.thread_time() - start) < _SHORTEST_TIMING:
        work()
        calls += 1
    return spent / calls


def _count(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
