"""`DecisionTree`, the model that a user calls: it grows a tree (see `induction`) and then prunes it (see `pruning`).

It leaves that work to the engine in `fast`. `PlainTree` runs the plain form, and gives the same tree.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import WeightedClassifier, seed_of
from iaa_core.class_weights import class_weights, unused_weights
from iaa_core.data.weights import as_counts
from iaa_core.jobs import Job, finished
from iaa_core.probabilities import with_exact_ties
from iaa_core.trees.dot_file import to_dot
from iaa_core.trees.extensions import grow
from iaa_core.trees.fast.conversion import as_flat, as_nodes
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.levels import grow_tables
from iaa_core.trees.fast.pruning import prune_flat
from iaa_core.trees.fast.routing import flat_class_shares
from iaa_core.trees.importance import importances
from iaa_core.trees.impurity import IMPURITIES, TOLERANCE
from iaa_core.trees.node import Node
from iaa_core.trees.prediction import class_shares
from iaa_core.trees.pruning.cost_complexity import cost_complexity
from iaa_core.trees.pruning.cuts import after_cuts
from iaa_core.trees.pruning.description_length import minimum_description_length
from iaa_core.trees.pruning.error_based import collapse, error_based
from iaa_core.trees.pruning.reduced_error import hold_out_a_third, reduced_error
from iaa_core.trees.rules import DEEPEST, TOO_DEEP, Rules, depth_limit, tree_rules
from iaa_core.trees.table import LabelledTable, is_large, own_copy
from iaa_core.trees.wording import Wording

_AFTER_GROWTH = {"max_depth", "pruning", "ccp_alpha", "confidence"}


class DecisionTree(WeightedClassifier):
    """A classification tree for numbers, categories and missing values. None stands for the algorithm's own default.

    algorithm: "cart", "id3" or "c45".
    criterion: "gini", "entropy", "error" or "gain-ratio".
    max_depth, min_samples_split, min_samples_leaf, min_gain: stop growth early.
    pruning: "none", "cost-complexity", "error-based" (at `confidence`), "mdl", or "reduced-error", which holds out a
        third of the rows, picked by `seed`.
    ccp_alpha: the price of a leaf. Above 0 it prunes by cost-complexity, after any other pruning.
    category_splits: "multiway" or "binary".
    intervals: the most branches that a test of a number may have.
    class_weight: "balanced", or a weight for each class by its label. Only the ratios of the weights matter.
    """

    def __init__(
        self,
        algorithm: str = "cart",
        criterion: str | None = None,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int | None = None,
        pruning: str | None = None,
        ccp_alpha: float = 0.0,
        confidence: float = 0.25,
        min_gain: float = 0.0,
        category_splits: str | None = None,
        intervals: int = 2,
        class_weight: str | Mapping[Any, float] | None = None,
        seed: int = 0,
        random_state: int | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.pruning = pruning
        self.ccp_alpha = ccp_alpha
        self.confidence = confidence
        self.min_gain = min_gain
        self.category_splits = category_splits
        self.intervals = intervals
        self.class_weight = class_weight
        self.seed = seed
        self.random_state = random_state

    def _fit(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        self._begin(X, y, as_counts(row_weights))
        self._finish(self._grow())

    def _grow(self) -> Node | FlatTree:
        return finished(grow_tables([self.table_], self.rules_))[0]

    def _begin(self, X: Floats, y: Ints, row_weights: RowWeights = None, rules: Rules | None = None) -> None:
        """Keep the rows, and set aside any that are for pruning. Without `rules`, check the parameters first."""
        self.rules_, seed = rules or tree_rules(self.get_params()), seed_of(vars(self), 2**32 - 1)
        weights = class_weights(self.class_weight, self.learnt_classes_, np.bincount(y, row_weights).astype(float))
        self.table_ = LabelledTable(self.schema_, own_copy(self.schema_, X), y, weights, row_weights=row_weights)
        self._whole_table = self.table_
        self.notes_ = [*self._label_notes, *unused_weights(self.class_weight, self.learnt_classes_)]
        self.held_out_: LabelledTable | None = None
        if self.rules_.pruning == "reduced-error" and len(y) < 3:
            self.notes_.append("There are too few rows to hold any out, so the tree is not pruned.")
        elif self.rules_.pruning == "reduced-error":
            self.table_, self.held_out_ = hold_out_a_third(self.table_, seed)

    def _finish(self, grown: Node | FlatTree) -> None:
        """Prune the tree, in the form in which it was grown."""
        self._grown = grown
        if isinstance(grown, Node):
            self._pruned: Node | FlatTree = prune(grown, self.table_, self.held_out_, self.rules_)
        else:
            self._pruned = prune_flat(grown, self.table_, self.held_out_, self.rules_)
            if len(grown) > DEEPEST and grown.height >= DEEPEST:
                self.notes_.append(TOO_DEEP)

    def _scores(self, X: Floats) -> Floats:
        tree = self._pruned
        shares = class_shares(tree, X) if isinstance(tree, Node) else flat_class_shares(tree, X)
        return with_exact_ties(shares, TOLERANCE).T

    def _score_of_unlearnt(self, scores: Floats) -> Floats:
        return np.zeros(len(scores))

    def predict_proba(self, X: Rows) -> Floats:
        """The class shares of the training rows at each row's leaf."""
        return self.class_scores(X)

    @property
    def tree_(self) -> Node:
        """The root of the tree."""
        return as_nodes(self._pruned)

    @property
    def grown_(self) -> Node:
        """The root of the tree before any pruning."""
        return as_nodes(self._grown)

    @property
    def flat_(self) -> FlatTree:
        """The tree as arrays, for work that must be quick."""
        return as_flat(self._pruned)

    @property
    def n_leaves_(self) -> int:
        return self._pruned.n_leaves

    @property
    def depth_(self) -> int:
        return self._pruned.height

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of all the impurity that the tree's tests remove."""
        tree, impurity, d = self._pruned, IMPURITIES[self.rules_.criterion], self.table_.X.shape[1]
        return importances(tree, impurity, d) if isinstance(tree, Node) else tree.importances(impurity, d)

    @property
    def wording_(self) -> Wording:
        self._check_fitted()
        return self.wording_of(self.tree_)

    def wording_of(self, tree: Node) -> Wording:
        """Any tree of this model's columns and classes, in words."""
        return Wording(tree, self.schema_.attributes, [str(name) for name in self.learnt_classes_])

    def to_text(self) -> str:
        """The tree as nested if-then rules."""
        return self.wording_.text()

    def to_dot(self) -> str:
        """The tree as a Graphviz diagram."""
        return to_dot(self.wording_, self.rules_.criterion)

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        return finished(self.fit_in_steps(samples))

    def fit_in_steps(
        self, samples: Sequence[tuple[Rows, Targets]], row_weights: Sequence[Floats] = ()
    ) -> Job[list[Self]]:
        """`fit_batch` as a job that yields the share that is done."""
        models, rules = [], tree_rules(self.get_params())
        for model, (X, y, weights) in self._prepare_copies(samples, row_weights):
            model._begin(X, y, as_counts(weights), rules)
            models.append(model)
        trees = yield from grow_tables([model.table_ for model in models], rules)
        for model, tree in zip(models, trees, strict=True):
            model._finish(tree)
            yield 1.0
        return models

    def replayed(self, **params: Any) -> Self:
        """What fitting with these parameters gives. A smaller depth or another pruning needs no new growth."""
        model = copy.copy(self).set_params(**params)
        changed = {name for name, value in params.items() if value != getattr(self, name)}
        if not changed:
            return model
        if changed == {"max_depth"}:
            model.rules_ = replace(self.rules_, max_depth=depth_limit(model.max_depth))
            model.notes_ = [note for note in self.notes_ if note != TOO_DEEP]
        else:
            model._begin(self._whole_table.X, self._whole_table.y, self._whole_table.row_weights)
        same_rows = len(model.table_.y) == len(self.table_.y)
        if changed <= _AFTER_GROWTH and same_rows and model.rules_.max_depth <= self.rules_.max_depth:
            model._finish(as_flat(self._grown).to_depth(model.rules_.max_depth))
        else:
            model._finish(finished(grow_tables([model.table_], model.rules_))[0])
        return model


class PlainTree(DecisionTree):
    """The same tree, grown node by node by the code that the lessons show, unless the table is too large for that."""

    def _grow(self) -> Node | FlatTree:
        table = self.table_
        return super()._grow() if is_large(*table.X.shape) else grow(table, table.all_rows, self.rules_)


def prune(tree: Node, table: LabelledTable, held_out: LabelledTable | None, rules: Rules) -> Node:
    """The pruned tree. The given one is left as it is. Only reduced-error pruning has rows that were `held_out`."""
    if rules.c45:
        tree = after_cuts(tree, collapse(tree), table)
    if held_out is not None:
        tree = after_cuts(tree, reduced_error(tree, held_out), table)
    elif rules.pruning == "error-based":
        tree = after_cuts(tree, error_based(tree, table, rules.confidence), table)
    elif rules.pruning == "mdl":
        tree = after_cuts(tree, minimum_description_length(tree, table.X.shape[1]), table)
    if rules.ccp_alpha > 0:
        tree = after_cuts(tree, cost_complexity(tree, IMPURITIES[rules.criterion], rules.ccp_alpha), table)
    return tree
