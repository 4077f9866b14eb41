"""The decision tree: ID3, C4.5 and CART are one grower with different rules, and different pruning."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.base import Classifier, check_choice, check_number
from iaa_core.data.sampling import stratified_sample
from iaa_core.trees import growing
from iaa_core.trees import pruning as prune
from iaa_core.trees.dot import to_dot
from iaa_core.trees.error_based import error_based
from iaa_core.trees.growing import grow, with_observed_thresholds, with_round_thresholds
from iaa_core.trees.impurity import IMPURITIES, TOLERANCE
from iaa_core.trees.routing import Flow, answers
from iaa_core.trees.structure import Split, Tree
from iaa_core.trees.training import Rules, Training
from iaa_core.trees.wording import Wording


class _Defaults(NamedTuple):
    criterion: str
    min_samples_leaf: int
    pruning: str
    category_splits: str


ALGORITHMS = {
    "cart": _Defaults("gini", 1, "cost-complexity", "binary"),
    "id3": _Defaults("entropy", 1, "none", "multiway"),
    "c45": _Defaults("gain-ratio", 2, "error-based", "multiway"),
}
PRUNINGS = ("none", "cost-complexity", "error-based", "reduced-error", "mdl")
_AFTER_GROWTH = {"max_depth", "pruning", "ccp_alpha", "confidence"}
_CELLS_IN_A_BATCH = 500_000


class DecisionTree(Classifier):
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

    tree_: Tree
    grown_: Tree
    """The tree before any pruning."""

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

    @property
    def n_leaves_(self) -> int:
        return self.tree_.n_leaves

    @property
    def depth_(self) -> int:
        return len(self.tree_.levels) - 1

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of all the impurity that the tree's tests remove."""
        return prune.importances(self.tree_, IMPURITIES[self.rules_.criterion], len(self.schema_.attributes))

    @property
    def wording_(self) -> Wording:
        return Wording(self.tree_, self.schema_.attributes, [str(name) for name in self.classes_])

    def predict_proba(self, X: Rows) -> Floats:
        """The class shares of the training rows at each row's leaf."""
        return self.class_scores(X)

    def to_text(self) -> str:
        """The tree as nested if-then rules."""
        self._check_fitted()
        return self.wording_.text()

    def to_dot(self) -> str:
        """The tree as a Graphviz diagram."""
        self._check_fitted()
        return to_dot(self.wording_, self.rules_.criterion)

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        models = [self.unfitted() for _ in samples]
        batches: dict[object, list[DecisionTree]] = {}
        for model, (X, y) in zip(models, samples, strict=True):
            model._begin(*model._prepare(X, y))
            alone = model.data_.X.size * len(samples) > _CELLS_IN_A_BATCH
            batches.setdefault(id(model) if alone else (model.schema_, model.data_.class_weight.tobytes()), []).append(
                model
            )
        for batch in batches.values():
            _grow_together(batch)
        return models

    def replayed(self, **params: Any) -> Self:
        """What fitting with these parameters gives. A smaller depth or another pruning needs no new growth."""
        model = copy.copy(self).set_params(**params)
        changed = {name for name, value in params.items() if value != getattr(self, name)}
        if not changed:
            return model
        model._begin(*self._rows)
        shallower = self.max_depth is None or (model.max_depth is not None and model.max_depth <= self.max_depth)
        if changed <= _AFTER_GROWTH and shallower and (model.held_out_ is None) == (self.held_out_ is None):
            model._finish(self.grown_.to_depth(model.max_depth))
        else:
            _grow_together([model])
        return model

    def overruled(self, splits: Mapping[int, Split]) -> Self:
        """The tree that grows from the same rows if the nodes with these keys (see `Tree.keys`) use these splits."""
        model = copy.copy(self)
        _grow_together([model], splits)
        return model

    def _fit(self, X: Floats, y: Ints) -> None:
        self._begin(X, y)
        _grow_together([self])

    def _scores(self, X: Floats) -> Floats:
        shares = answers(self.tree_, X)
        best = shares.max(axis=0)
        return np.where(shares >= best - TOLERANCE, best, shares).T  # so that rounding cannot settle a tie

    def _begin(self, X: Floats, y: Ints) -> None:
        """Check the parameters, and set aside any rows that are for pruning."""
        self.rules_, self._rows = self._checked_rules(), (np.array(X, order="C"), y)
        self.data_ = Training(self.schema_, *self._rows, class_weights(self.class_weight, self.classes_, y))
        self.held_out_: Training | None = None
        if self._setting("pruning") == "reduced-error":
            kept = np.zeros(len(y), dtype=bool)
            kept[stratified_sample(y, len(y) - len(y) // 3, self.seed)] = True
            self.held_out_ = replace(self.data_, X=self.data_.X[~kept], y=y[~kept])
            self.data_ = replace(self.data_, X=self.data_.X[kept], y=y[kept])

    def _finish(self, tree: Tree) -> None:
        self.grown_, self.notes_ = tree, [*self._label_notes, *unused_weights(self.class_weight, self.classes_)]
        if len(tree.levels) > growing.DEEPEST:
            self.notes_.append(f"Growth stopped at the greatest depth allowed, {growing.DEEPEST:,}.")
        if self.rules_.c45:
            tree = prune.apply(tree, prune.collapse(tree))
        self.unpruned_, self.cuts_ = tree, self._cuts(tree)
        tree = prune.apply(tree, self.cuts_, self.data_)
        if self.ccp_alpha > 0:
            tree = prune.apply(tree, prune.cost_complexity(tree, IMPURITIES[self.rules_.criterion], self.ccp_alpha))
        self.tree_ = tree

    def _cuts(self, tree: Tree) -> list[prune.Cut]:
        if self.held_out_ is not None:
            if len(self.held_out_.y):
                return prune.reduced_error(tree, self.held_out_)
            self.notes_.append("There are too few rows to hold any out, so the tree is not pruned.")
        if self._setting("pruning") == "error-based":
            return error_based(tree, self.data_, self.confidence)
        if self._setting("pruning") == "mdl":
            return prune.minimum_description_length(tree, len(self.schema_.attributes))
        return []

    def _setting(self, name: str) -> Any:
        value = getattr(self, name)
        return getattr(ALGORITHMS[self.algorithm], name) if value is None else value

    def _checked_rules(self) -> Rules:
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        check_choice("criterion", self._setting("criterion"), IMPURITIES)
        check_choice("pruning", self._setting("pruning"), PRUNINGS)
        check_choice("category_splits", self._setting("category_splits"), ("multiway", "binary"))
        if self.max_depth is not None:
            check_number("max_depth", self.max_depth, 0, whole=True)
        check_number("min_samples_split", self.min_samples_split, 2, whole=True)
        check_number("min_samples_leaf", self._setting("min_samples_leaf"), 1, whole=True)
        check_number("ccp_alpha", self.ccp_alpha, 0)
        check_number("confidence", self.confidence, 1e-9, 0.5)
        check_number("min_gain", self.min_gain, 0)
        check_number("intervals", self.intervals, 2, 20, whole=True)
        check_number("seed", self.seed, 0, 2**32 - 1, whole=True)
        return Rules(
            self._setting("criterion"),
            self.max_depth,
            self.min_samples_split,
            self._setting("min_samples_leaf"),
            self.min_gain,
            self._setting("category_splits") == "multiway",
            self.intervals,
            self.algorithm == "c45",
        )


def _grow_together(models: Sequence[DecisionTree], forced: Mapping[int, Split] | None = None) -> None:
    """Grow and prune trees that have the same rules, columns and class weights, each from its own rows."""
    parts, rules = [model.data_ for model in models], models[0].rules_
    data = replace(parts[0], X=np.concatenate([part.X for part in parts]), y=np.concatenate([part.y for part in parts]))
    flow = Flow.at_root(len(data.y)).moved(np.arange(len(parts)).repeat([len(part.y) for part in parts]))
    trees = with_round_thresholds(grow(data, rules, flow, np.zeros(len(parts), dtype=np.uint64), forced))
    for model, tree in zip(models, trees.separate(), strict=True):
        model._finish(with_observed_thresholds(tree, model.data_.X) if rules.c45 else tree)


def class_weights(given: str | Mapping[Any, float] | None, classes: Labels, y: Ints) -> Floats:
    """A weight for each class. "balanced" is n / (k · the class's rows), which gives all classes the same total.

    Only their ratios matter: they are scaled so that the n rows weigh n in all, because C4.5 and pruning take a
    node's weight for the number of rows that support it.
    """
    if isinstance(given, Mapping):
        for name, weight in given.items():
            check_number(f"class_weight[{name!r}]", weight, 1e-6, 1e6)
        weights: Floats = np.array([given.get(name, 1.0) for name in classes.tolist()], dtype=float)
        weights /= weights.max()  # so that equal weights come out as exactly 1
        return weights / float(weights[y].mean())
    check_choice("class_weight", given, (None, "balanced"))
    return len(y) / (len(classes) * np.bincount(y)) if given else np.ones(len(classes))


def unused_weights(given: str | Mapping[Any, float] | None, classes: Labels) -> list[str]:
    """A note for each weight of a class that no row has. It is no error, because a fold may lack a rare class."""
    names = [name for name in given if name not in classes.tolist()] if isinstance(given, Mapping) else []
    return [f"There is a class weight for {name!r}, but no row has that class." for name in names]
