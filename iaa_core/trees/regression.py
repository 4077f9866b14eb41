"""The regression tree: CART with variance as its impurity. A leaf answers the mean of its rows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, Rows, Targets
from iaa_core.base import Model, check_number
from iaa_core.errors import DataError
from iaa_core.trees.extensions import grow
from iaa_core.trees.impurity import variance
from iaa_core.trees.prediction import class_shares
from iaa_core.trees.pruning.cost_complexity import cost_complexity
from iaa_core.trees.pruning.cuts import after_cuts
from iaa_core.trees.rules import Rules, depth_limit
from iaa_core.trees.table import LabelledTable, Subset

_MEAN = 1  # where a node's shares hold the mean of the target


@dataclass(eq=False)
class NumberTable(LabelledTable):
    """Rows with a number y each, the `target`. In place of class counts it gives n − Σ y − Σ y², Σ y and Σ y².

    Like class counts, these add up to n. So the same code can grow the tree, and a node's shares hold E[y] and E[y²].
    """

    target: Floats

    def counts_by_group(self, rows: Subset, group: Ints, n_groups: int) -> Floats:
        y = self.target[rows.index]
        return np.array([np.bincount(group, rows.weight * term, n_groups) for term in (1 - y - y**2, y, y**2)], float)

    def is_mixed(self, counts: Floats) -> Bools:
        return variance(counts) > 1e-13

    def ordering_class(self, counts: Floats) -> Ints:
        return np.array(_MEAN)


class RegressionTree(Model):
    """Predicts a number. The parameters are as in `DecisionTree`."""

    def __init__(self, max_depth: int | None = None, min_samples_leaf: int = 1, ccp_alpha: float = 0.0) -> None:
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.ccp_alpha = ccp_alpha

    def fit(self, X: Rows, y: Targets) -> Self:
        check_number("min_samples_leaf", self.min_samples_leaf, 1, whole=True)
        check_number("ccp_alpha", self.ccp_alpha, 0)
        rules = Rules("variance", max_depth=depth_limit(self.max_depth), min_leaf=self.min_samples_leaf)
        target = np.asarray(y, dtype=float)
        if target.ndim != 1 or not np.isfinite(target).all():
            raise DataError("y must hold one finite number for each row.")
        values = self._learn_columns(X, len(target))
        # Standardised, the sums of squares keep their precision and one tolerance suits every target.
        self.mean_, self.scale_ = float(target.mean()), float(target.std()) or 1.0
        one_class = np.zeros(len(target), dtype=np.intp)
        table = NumberTable(self.schema_, values, one_class, np.ones(1), (target - self.mean_) / self.scale_)
        tree = grow(table, table.all_rows, rules)
        cuts = cost_complexity(tree, variance, self.ccp_alpha / self.scale_**2) if self.ccp_alpha else []
        self.tree_ = after_cuts(tree, cuts, table)
        return self

    def predict(self, X: Rows) -> Floats:
        values = self._encode(X)
        means: Floats = class_shares(self.tree_, values)[_MEAN]
        return self.mean_ + self.scale_ * means
