"""The regression tree: CART with variance as its impurity. A leaf answers the mean of its rows."""

from __future__ import annotations

from typing import Self

import numpy as np

from iaa_core.arrays import Floats, Rows, Targets
from iaa_core.base import Model, check_number
from iaa_core.errors import DataError
from iaa_core.trees import pruning
from iaa_core.trees.growing import grow, with_round_thresholds
from iaa_core.trees.impurity import variance
from iaa_core.trees.routing import Flow, answers
from iaa_core.trees.training import RegressionTraining, Rules


class RegressionTree(Model):
    """Predicts a number. The parameters are as in `DecisionTree`."""

    def __init__(self, max_depth: int | None = None, min_samples_leaf: int = 1, ccp_alpha: float = 0.0) -> None:
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.ccp_alpha = ccp_alpha

    def fit(self, X: Rows, y: Targets) -> Self:
        if self.max_depth is not None:
            check_number("max_depth", self.max_depth, 0, whole=True)
        check_number("min_samples_leaf", self.min_samples_leaf, 1, whole=True)
        check_number("ccp_alpha", self.ccp_alpha, 0)
        target = np.asarray(y, dtype=float)
        if target.ndim != 1 or not np.isfinite(target).all():
            raise DataError("y must hold one finite number for each row.")
        values = np.ascontiguousarray(self._learn_columns(X, len(target)))
        # Standardised, the sums of squares keep their precision and one tolerance suits every target.
        self.mean_, self.scale_ = float(target.mean()), float(target.std()) or 1.0
        ranks = np.unique(target, return_inverse=True)[1]
        data = RegressionTraining(self.schema_, values, ranks, np.ones(1), (target - self.mean_) / self.scale_)
        rules = Rules("variance", self.max_depth, min_leaf=self.min_samples_leaf)
        tree = with_round_thresholds(grow(data, rules, Flow.at_root(len(target)), np.zeros(1, dtype=np.uint64)))
        cuts = pruning.cost_complexity(tree, variance, self.ccp_alpha / self.scale_**2) if self.ccp_alpha else []
        self.tree_ = pruning.apply(tree, cuts)
        return self

    def predict(self, X: Rows) -> Floats:
        values = self._encode(X)
        means: Floats = answers(self.tree_, values)[1]
        return self.mean_ + self.scale_ * means
