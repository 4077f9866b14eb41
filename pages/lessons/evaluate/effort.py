"""Keeping each step of training to a few seconds. Most models limit their own work; trees and covariances do not."""

from __future__ import annotations

import math
from collections.abc import Iterable

from iaa_core.base import Classifier
from iaa_core.bayes import GaussianBayes
from iaa_core.errors import DataError
from iaa_core.evaluation.validation import BATCH
from iaa_core.trees import DecisionTree, RandomForest
from pages.lessons.evaluate.study import Study

FEWEST_ROWS = 100
"""A smaller sample would say too little, so a model that needs one is refused instead."""
_TREE_WORK = 8_000_000  # about two seconds, when the labels are pure noise
_MOST_COVARIANCES = 3_000_000
_CELLS_A_STEP = 20_000


def affordable(study: Study, models: Iterable[Classifier]) -> Study:
    """The study, or the largest sample of it on which the costliest of these models trains in one step."""
    limits = (_most_rows(study, model) for model in models)
    return study.sampled(min((most for most in limits if most >= FEWEST_ROWS), default=len(study)))


def batches(study: Study, model: Classifier, n_folds: int) -> list[range]:
    """The folds, in groups small enough to train in one step. Raises DataError if even one fold is too much."""
    if _most_rows(study, model) < len(study):
        raise DataError("This forest would take too long on so many columns and classes. Use fewer trees or features.")
    if isinstance(model, GaussianBayes) and len(study.present) * len(study.columns) ** 2 > _MOST_COVARIANCES:
        raise DataError("A covariance matrix for each class would take too much memory. Set some columns aside.")
    rows = min(_CELLS_A_STEP // max(study.inputs, len(study.present)), _most_rows(study, model) // 2)
    size = max(1, min(rows // len(study), BATCH))
    return [range(start, min(start + size, n_folds)) for start in range(0, n_folds, size)]


def _most_rows(study: Study, model: Classifier) -> int:
    """A tree's work grows with rows × the columns tried at each node × classes."""
    trees, tried = 0, len(study.columns)
    if isinstance(model, RandomForest):
        trees, tried = model.n_trees, math.isqrt(tried) if model.max_features == "sqrt" else tried
    elif isinstance(model, DecisionTree):
        trees = 2  # pruning may cost as much as growing
    return _TREE_WORK // max(1, trees * (tried + 2) * (len(study.present) + 2))
