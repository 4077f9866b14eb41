"""The random forest (Breiman, 2001): many different trees, each with one vote.

A tree learns from a bootstrap sample, n rows drawn with replacement, and each of its nodes may use only a few
attributes, drawn at random. The rows that a tree never drew are “out of bag”, and test it for free.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, Rows
from iaa_core.base import Classifier, check_choice, check_number
from iaa_core.trees.decision_tree import class_weights, unused_weights
from iaa_core.trees.growing import grow
from iaa_core.trees.impurity import gini
from iaa_core.trees.pruning import importances
from iaa_core.trees.routing import Flow, descend
from iaa_core.trees.runs import sum_by
from iaa_core.trees.structure import Keys, Tree, child_keys, winners
from iaa_core.trees.training import Rules, Training

_ROWS_AT_ONCE = 100_000  # over all the trees that grow, or vote, together


class RandomForest(Classifier):
    """`n_trees` CART trees. Each node draws `max_features` attributes: a number, "sqrt", or "all" (or None).

    `class_weight` is as in `DecisionTree`. Tree i depends on `seed` and i, not on how many trees there are.
    """

    groves_: list[Tree]
    """The trees, several to a `Tree`. After `replayed` there may be more than `n_trees`: the rest have no vote."""

    def __init__(
        self,
        n_trees: int = 100,
        max_depth: int | None = None,
        max_features: int | str | None = "sqrt",
        seed: int = 0,
        class_weight: str | Mapping[Any, float] | None = None,
    ) -> None:
        self.n_trees = n_trees
        self.max_depth = max_depth
        self.max_features = max_features
        self.seed = seed
        self.class_weight = class_weight

    def predict_proba(self, X: Rows) -> Floats:
        """Each class's share of the votes."""
        return self.class_scores(X)

    @property
    def oob_score_(self) -> float:
        """The share of rows classed correctly by the trees that never drew them. NaN if every tree drew every row."""
        return float(self.oob_curve_[-1])

    @property
    def oob_curve_(self) -> Floats:
        """The out-of-bag score of the first 1, 2, … `n_trees` trees."""
        if not self._oob_curve:  # worked out when first asked for, and shared with replayed copies
            X, y = self._rows
            votes, curve = np.zeros((len(y), len(self.classes_)), dtype=np.intp), []
            verdict = np.full(len(y), -1)
            for start, grove in self._numbered():
                for ballot in _ballots(grove, X, self.bootstrap(start, grove.roots) == 0):
                    rows = (ballot >= 0).nonzero()[0]
                    votes[rows, ballot[rows]] += 1
                    verdict[rows] = votes[rows].argmax(axis=1)
                    judged = np.count_nonzero(verdict >= 0)
                    curve.append(np.count_nonzero(verdict == y) / judged if judged else math.nan)
            self._oob_curve[:] = curve
        return np.array(self._oob_curve[: self.n_trees])

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that a tree removes, averaged over the trees."""
        trees = [tree for grove in self.groves_ for tree in grove.separate()][: self.n_trees]
        total: Floats = np.sum([importances(tree, gini, len(self.schema_.attributes)) for tree in trees], axis=0)
        return total / (total.sum() or 1.0)

    def tree(self, i: int) -> Tree:
        """Tree i, counting from 0."""
        size = self.groves_[0].roots
        return self.groves_[i // size].single(i % size)

    def voting(self) -> Iterator[tuple[Tree, int]]:
        """Each grove, and how many of its trees have a vote."""
        return ((grove, min(grove.roots, self.n_trees - i)) for i, grove in self._numbered() if i < self.n_trees)

    def bootstrap(self, start: int, count: int = 1) -> Ints:
        """(count, rows): how often each of the trees from number `start` on drew each row."""
        n = len(self._rows[1])
        dice = child_keys(self._keys(start, count)[:, None] ^ np.uint64(1), np.arange(n)) >> np.uint64(32)
        drawn = (dice * np.uint64(n) >> np.uint64(32)).astype(np.intp) + n * np.arange(count)[:, None]
        return np.bincount(drawn.ravel(), minlength=count * n).reshape(count, n)

    def replayed(self, **params: Any) -> Self:
        """What fitting with these parameters gives. Fewer or shallower trees need no new growth."""
        model = copy.copy(self).set_params(**params)
        model._checked_rules()
        changed = {name for name, value in params.items() if value != getattr(self, name)}
        shallower = self.max_depth is None or (model.max_depth is not None and model.max_depth <= self.max_depth)
        if not (changed <= {"n_trees", "max_depth"} and shallower and model.n_trees <= self.n_trees):
            model._fit(*self._rows)
        elif "max_depth" in changed:
            model.groves_, model._oob_curve = [grove.to_depth(model.max_depth) for grove, _ in model.voting()], []
        return model

    def _fit(self, X: Floats, y: Ints) -> None:
        rules, self._rows = self._checked_rules(), (np.array(X, order="C"), y)
        data = Training(self.schema_, *self._rows, class_weights(self.class_weight, self.classes_, y))
        self.notes_ = [*self._label_notes, *unused_weights(self.class_weight, self.classes_)]
        self._oob_curve: list[float] = []
        self.groves_, together = [], max(1, _ROWS_AT_ONCE // len(y))
        for start in range(0, self.n_trees, together):
            counts = self.bootstrap(start, min(together, self.n_trees - start))
            tree, row = counts.nonzero()
            flow = Flow(row, tree, counts[tree, row].astype(float))
            self.groves_.append(grow(data, rules, flow, self._keys(start, len(counts))))

    def _scores(self, X: Floats) -> Floats:
        votes = np.zeros((len(X), len(self.classes_)))
        for grove, trees in self.voting():
            together = max(1, _ROWS_AT_ONCE // trees)
            for start in range(0, len(X), together):
                block, tallies = X[start : start + together], votes[start : start + together]
                cells = _ballots(grove, block, np.ones((trees, len(block)), dtype=bool))
                cells += votes.shape[1] * np.arange(len(block))
                tallies += np.bincount(cells.ravel(), minlength=tallies.size).reshape(tallies.shape)
        return votes / self.n_trees

    def _numbered(self) -> Iterator[tuple[int, Tree]]:
        return ((i * self.groves_[0].roots, grove) for i, grove in enumerate(self.groves_))

    def _keys(self, start: int, count: int) -> Keys:
        seed = child_keys(np.array([self.seed], dtype=np.uint64), np.zeros(1, dtype=np.intp))
        return child_keys(seed, np.arange(start, start + count))

    def _checked_rules(self) -> Rules:
        check_number("n_trees", self.n_trees, 1, whole=True)
        check_number("seed", self.seed, 0, 2**63, whole=True)
        if self.max_depth is not None:
            check_number("max_depth", self.max_depth, 0, whole=True)
        rules, d = Rules(max_depth=self.max_depth), len(self.schema_.attributes)
        if self.max_features is None or isinstance(self.max_features, str):
            check_choice("max_features", self.max_features, ["sqrt", "all", None])
            return replace(rules, features=math.isqrt(d) if self.max_features == "sqrt" else d)
        check_number("max_features", self.max_features, 1, whole=True)
        return replace(rules, features=min(self.max_features, d))


def _ballots(grove: Tree, X: Floats, asked: Bools) -> Ints:
    """(trees, rows): the class that each tree gives each row, or −1 where it is not `asked`."""
    tree, row = asked.nonzero()
    ballots = np.full(asked.shape, -1)
    flow = Flow(np.arange(len(row)), tree, np.ones(len(row)))
    question, node, weight = descend(grove, X, flow, grove.weight, row)
    if len(question) == len(row):
        ballots[tree[question], row[question]] = grove.majority[node]
    else:  # rows with missing values have reached several leaves
        ballots[tree, row] = winners(sum_by(question, grove.answers[:, node] * weight, len(row)))
    return ballots
