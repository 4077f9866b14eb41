"""`RandomForest`, the model that a user calls. The algorithm itself is in `bagging`."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels, Rows, RowWeights
from iaa_core.base import FittedInSteps, WeightedClassifier, seed_of
from iaa_core.class_weights import class_weights, unused_weights
from iaa_core.data.weights import weights_of
from iaa_core.jobs import Job
from iaa_core.trees.bagging import NOT_ASKED, Urn, bootstrap, grow_forest, running_scores, vote
from iaa_core.trees.fast.conversion import as_flat, as_nodes
from iaa_core.trees.fast.flat_forest import FlatForest
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.impurity import gini
from iaa_core.trees.keys import root_keys
from iaa_core.trees.rules import check_sizes, forest_rules
from iaa_core.trees.table import LabelledTable, own_copy


class RandomForest(FittedInSteps, WeightedClassifier):
    """`n_trees` CART trees. Each node draws `max_features` attributes: a number, "sqrt", or "all" (or None).

    `class_weight` is as in `DecisionTree`. Tree i depends on `seed` and i, not on how many trees there are.
    """

    flat_: FlatForest

    def __init__(
        self,
        n_trees: int = 100,
        max_depth: int | None = None,
        max_features: int | str | None = "sqrt",
        seed: int = 0,
        class_weight: str | Mapping[Any, float] | None = None,
        random_state: int | None = None,
    ) -> None:
        self.n_trees = n_trees
        self.max_depth = max_depth
        self.max_features = max_features
        self.seed = seed
        self.class_weight = class_weight
        self.random_state = random_state

    def _fit_steps(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> Job[None]:
        self._begin(X, y, row_weights)
        self.flat_ = yield from FlatForest.growing(self.table_, self.rules_, self._keys, self.urn_)

    def _scores(self, X: Floats) -> Floats:
        return self.flat_.votes(X, len(self.learnt_classes_)) / self.flat_.n_trees

    def predict(self, X: Rows) -> Labels:
        """The class with the most votes. The count stops for a row as soon as its winner is certain."""
        values = self._encode(X)
        winners: Ints = self.flat_.votes(values, len(self.learnt_classes_), until_decided=True).argmax(axis=1)
        return self.learnt_classes_[winners]

    def _score_of_unlearnt(self, scores: Floats) -> Floats:
        return np.zeros(len(scores))

    def predict_proba(self, X: Rows) -> Floats:
        """Each class's share of the votes."""
        return self.class_scores(X)

    def predict_proba_for(self, X: Rows, sizes: Sequence[int]) -> list[Floats]:
        """What `predict_proba` would give with each of these numbers of trees. Each tree is asked only once."""
        values, shares = self._encode(X), {}
        check_sizes(sizes, self.n_trees)
        votes, rows = np.zeros((len(values), len(self.learnt_classes_))), np.arange(len(values))
        for n, ballot in enumerate(islice(self.flat_.ballots(values), max(sizes, default=0)), 1):
            votes[rows, ballot] += 1
            if n in sizes:
                shares[n] = self._for_every_class(votes / n)
        return [shares[n] for n in sizes]

    @property
    def oob_score_(self) -> float:
        """The share of rows classed correctly by the trees that never drew them. NaN if every tree drew every row."""
        return float(self.oob_curve_[-1])

    @property
    def oob_curve_(self) -> Floats:
        """The out-of-bag score of the first 1, 2, … `n_trees` trees."""
        if not self._oob_curve:  # worked out when first asked for, and shared with replayed copies
            ballots = self.flat_.out_of_bag_ballots(self.table_.X, self.urn_)
            self._oob_curve[:] = running_scores(ballots, self.table_.y, len(self.learnt_classes_), self._row_weights)
        return np.array(self._oob_curve[: self.n_trees])

    def oob_curve_without_copies(self, originals: Ints) -> Floats:
        """`oob_curve_`, where row i is known to be a copy of row `originals[i]`.

        Each original counts once, and only the trees that drew none of its copies vote on it.
        """
        is_original = originals == np.arange(len(originals))
        if is_original.all():
            return self.oob_curve_

        def unseen(ballot: Ints) -> Ints:
            ballot[originals[ballot == NOT_ASKED]] = NOT_ASKED
            return ballot.compress(is_original)

        ballots = map(unseen, islice(self.flat_.out_of_bag_ballots(self.table_.X, self.urn_), self.n_trees))
        row_weights = weights_of(is_original, self._row_weights)
        return np.array(running_scores(ballots, self.table_.y[is_original], len(self.learnt_classes_), row_weights))

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that a tree removes, averaged over the trees."""
        total: Floats = np.sum([tree.importances(gini, self.table_.X.shape[1]) for tree in self.flat_.trees()], axis=0)
        return total / (total.sum() or 1.0)

    def tree(self, i: int) -> FlatTree:
        """Tree i as arrays, counting from 0."""
        return self.flat_.tree(i)

    def times_drawn(self, i: int) -> Ints:
        """How often tree i drew each training row."""
        drawn: Ints = bootstrap(self._keys[i : i + 1], self.urn_)[0]
        return drawn

    def replayed(self, **params: Any) -> Self:
        """What fitting with these parameters gives. Fewer or shallower trees need no new growth."""
        model = copy.copy(self).set_params(**params)
        changed = {name for name, value in params.items() if value != getattr(self, name)}
        rules = forest_rules(model.get_params(), self.n_features_in_)
        is_within = rules.max_depth <= self.rules_.max_depth and model.n_trees <= self.n_trees
        if not (is_within and changed <= {"n_trees", "max_depth"}):
            model._fit(self.table_.X, self.table_.y, self._row_weights)
        elif rules.max_depth < self.rules_.max_depth:
            model.rules_, model.flat_, model._oob_curve = rules, self.flat_.smaller(model.n_trees, rules.max_depth), []
        else:
            model.flat_ = replace(self.flat_, n_trees=model.n_trees)
        return model

    def _begin(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        """Check the parameters, and keep the rows."""
        self.rules_ = forest_rules(self.get_params(), X.shape[1])
        weights = class_weights(self.class_weight, self.learnt_classes_, np.bincount(y, row_weights).astype(float))
        self.table_ = LabelledTable(self.schema_, own_copy(self.schema_, X), y, weights)
        self.notes_ = [*self._label_notes, *unused_weights(self.class_weight, self.learnt_classes_)]
        self._row_weights = row_weights  # they decide which rows are drawn, so the table does not apply them again
        self.urn_ = Urn.of(self.table_, row_weights)
        self._keys = root_keys(seed_of(self.get_params(), 2**63), self.n_trees)
        self._oob_curve: list[float] = []


class PlainForest(RandomForest):
    """The same forest, which grows and votes tree by tree, with the code that the lessons show."""

    def _fit(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        self._begin(X, y, row_weights)
        trees = grow_forest(self.table_, self.rules_, self._keys, self.urn_)
        self.flat_ = FlatForest(list(map(as_flat, trees)), self._keys, self.n_trees, self.table_.categorical)

    def predict(self, X: Rows) -> Labels:
        return WeightedClassifier.predict(self, X)

    def _scores(self, X: Floats) -> Floats:
        return vote(list(map(as_nodes, self.flat_.trees())), X) / self.flat_.n_trees
