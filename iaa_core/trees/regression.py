"""The regression tree and its forest: CART with variance as its impurity. `number_table` holds what differs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import FittedInSteps, Regressor, WeightedRegressor, check_number, seed_of
from iaa_core.data.schema import as_table
from iaa_core.data.weights import as_counts
from iaa_core.jobs import Job
from iaa_core.trees.bagging import Urn, bootstrap
from iaa_core.trees.dot_file import to_dot
from iaa_core.trees.extensions import grow
from iaa_core.trees.fast.conversion import as_flat, as_nodes
from iaa_core.trees.fast.flat_forest import FlatForest
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.flow import Flow
from iaa_core.trees.fast.intervals import grow_with_steps, steps_of, suits
from iaa_core.trees.fast.levels import CELLS_IN_A_BATCH, grow_subsets, subsets_in_steps, with_round_thresholds
from iaa_core.trees.fast.pruning import cost_complexity
from iaa_core.trees.fast.routing import flat_class_shares
from iaa_core.trees.impurity import variance
from iaa_core.trees.keys import root_keys
from iaa_core.trees.node import Node
from iaa_core.trees.number_table import MEAN, NumberTable
from iaa_core.trees.rules import DEEPEST, TOO_DEEP, Rules, depth_limit, forest_rules
from iaa_core.trees.table import Subset
from iaa_core.trees.wording import NumberWording

_CELLS_IN_ONE_STEP = 150_000


class Steps(Regressor):
    """What a tree of one numeric column predicts: its thresholds in order, and the mean of the leaf in each gap."""

    def __init__(self, thresholds: Floats, means: Floats) -> None:
        self.thresholds, self.means = thresholds, means

    def predict(self, X: Rows) -> Floats:
        """No x may be missing."""
        return np.asarray(self.means.take(self.thresholds.searchsorted(np.asarray(X)[:, 0])))


class RegressionTree(FittedInSteps, WeightedRegressor):
    """A leaf answers the mean of its rows. The parameters are as in `DecisionTree`, with `ccp_alpha` in units of y²."""

    def __init__(self, max_depth: int | None = None, min_samples_leaf: int = 1, ccp_alpha: float = 0.0) -> None:
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.ccp_alpha = ccp_alpha

    def _fit_steps(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> Job[None]:
        table = NumberTable.of(self.schema_, X, y, as_counts(row_weights))
        (tree,) = yield from subsets_in_steps(table, [table.all_rows], self._rules())
        self._finish(tree, table.unit)

    def _rules(self) -> Rules:
        check_number("min_samples_leaf", self.min_samples_leaf, 1, whole=True)
        check_number("ccp_alpha", self.ccp_alpha, 0)
        return Rules("variance", max_depth=depth_limit(self.max_depth), min_leaf=self.min_samples_leaf)

    def _finish(self, grown: FlatTree, unit: float) -> None:
        self.flat_, self.unit_ = grown, unit
        if self.ccp_alpha:  # with α as the unit of cost, one tolerance suits every target
            self.flat_ = cost_complexity(grown, variance(grown.counts) * (unit**2 / self.ccp_alpha), 1.0)
        if len(grown) > DEEPEST and grown.height >= DEEPEST:
            self.notes_.append(TOO_DEEP)
        self.steps_: tuple[Floats, Floats] | None = None  # for one numeric column: thresholds, and the means between
        if self.n_features_in_ == 1 and self.schema_.all_numeric:
            thresholds, means = steps_of(self.flat_)
            self.steps_ = thresholds, unit * means

    def _predict(self, X: Floats) -> Floats:
        if self.steps_ and not np.isnan(X).any():
            return Steps(*self.steps_).predict(X)
        return np.asarray(self.unit_ * flat_class_shares(self.flat_, X)[MEAN])

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        """Small samples of the same columns grow together, as the subsets of one table."""
        models = [self.unfitted() for _ in samples]
        prepared = [model._prepare(X, y) for model, (X, y) in zip(models, samples, strict=True)]
        if len({model.schema_ for model in models}) != 1 or sum(X.size for X, _ in prepared) > CELLS_IN_A_BATCH:
            for model, sample in zip(models, prepared, strict=True):
                model._fit(*sample)
            return models
        table = NumberTable.of(models[0].schema_, *map(np.concatenate, zip(*prepared, strict=True)))
        parts = np.split(np.arange(len(table.y)), np.cumsum([len(y) for _, y in prepared[:-1]], dtype=np.intp))
        trees = grow_subsets(table, [Subset(rows, np.ones(len(rows))) for rows in parts], self._rules())
        for model, tree in zip(models, trees, strict=True):
            model._finish(tree, table.unit)
        return models

    def fit_in_steps(
        self, samples: Sequence[tuple[Rows, Targets]], row_weights: Sequence[Floats] = ()
    ) -> Job[list[Self]]:
        """`fit_batch` as a job. Small samples take one step together."""
        if row_weights or sum(as_table(X).size for X, _ in samples) > _CELLS_IN_ONE_STEP:
            return (yield from super().fit_in_steps(samples, row_weights))
        yield 0.0
        return self.fit_batch(samples)

    def fit_with_folds(self, X: Floats, y: Floats, parts: Sequence[Ints]) -> list[Regressor]:
        """A fitted copy for all the rows, and then for each part a model that predicts as that part's tree does.

        Folds are only asked for predictions. So with one numeric column, their `Steps` stand in for their trees.
        """
        model, rules, parts = self.unfitted(), self._rules(), [np.arange(len(y)), *parts]
        values, target = model._prepare(X, y)
        table, rows = NumberTable.of(model.schema_, values, target), np.concatenate(parts)
        flow = Flow(rows, np.arange(len(parts)).repeat([len(part) for part in parts]), np.ones(len(rows)))
        grown = grow_with_steps(table, rules, flow, len(parts)) if suits(table) and not self.ccp_alpha else None
        if grown is None:
            return [*self.fit_batch([(X[part], y[part]) for part in parts])]
        tree, steps = grown
        model._finish(with_round_thresholds(tree), table.unit)
        return [model, *(Steps(thresholds, table.unit * means) for thresholds, means in steps)]

    @property
    def tree_(self) -> Node:
        """The root of the tree. `wording_` gives a node's mean and variance."""
        return as_nodes(self.flat_)

    @property
    def n_leaves_(self) -> int:
        return self.flat_.n_leaves

    @property
    def depth_(self) -> int:
        return self.flat_.height

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of all the variance that the tree's tests remove."""
        return self.flat_.importances(variance, self.n_features_in_)

    @property
    def wording_(self) -> NumberWording:
        self._check_fitted()
        return NumberWording(self.tree_, self.schema_.attributes, (), self.unit_)

    def to_text(self) -> str:
        """The tree as nested if-then rules."""
        return self.wording_.text()

    def to_dot(self) -> str:
        """The tree as a Graphviz diagram."""
        return to_dot(self.wording_, "variance")


class PlainRegressionTree(RegressionTree):
    """The same tree, grown node by node by the code that the lessons show."""

    def _fit(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> None:
        table = NumberTable.of(self.schema_, X, y, as_counts(row_weights))
        self._finish(as_flat(grow(table, table.all_rows, self._rules())), table.unit)


class RegressionForest(FittedInSteps, WeightedRegressor):
    """The mean of `n_trees` regression trees, each of its own bootstrap sample. See `RandomForest` and `bagging`."""

    flat_: FlatForest

    def __init__(
        self,
        n_trees: int = 100,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: int | str | None = "all",
        seed: int = 0,
        random_state: int | None = None,
    ) -> None:
        self.n_trees = n_trees
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.seed = seed
        self.random_state = random_state

    def _fit_steps(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> Job[None]:
        check_number("min_samples_leaf", self.min_samples_leaf, 1, whole=True)
        rules = replace(
            forest_rules(self.get_params(), X.shape[1]), criterion="variance", min_leaf=self.min_samples_leaf
        )
        table = NumberTable.of(self.schema_, X, y)  # the weights decide which rows are drawn, and count no further
        self.unit_, self.urn_ = table.unit, Urn.of(table, row_weights)
        keys = root_keys(seed_of(self.get_params(), 2**63), self.n_trees)
        self.flat_ = yield from FlatForest.growing(table, rules, keys, self.urn_)

    def _predict(self, X: Floats) -> Floats:
        total: Floats = np.sum([batch.sum(axis=0) for batch in self.flat_.answers(X)], axis=0)
        return self.unit_ * total / self.flat_.n_trees

    def answers(self, X: Rows) -> Floats:
        """(trees, rows): each tree's own prediction."""
        answers: Floats = np.concatenate(list(self.flat_.answers(self._encode(X))))
        return self.unit_ * answers

    def times_drawn(self, i: int) -> Ints:
        """How often tree i drew each training row."""
        drawn: Ints = bootstrap(self.flat_.keys[i : i + 1], self.urn_)[0]
        return drawn

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the variance that a tree removes, averaged over the trees."""
        total: Floats = np.sum([tree.importances(variance, self.n_features_in_) for tree in self.flat_.trees()], axis=0)
        return total / (total.sum() or 1.0)
