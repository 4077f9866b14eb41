"""ID3, C4.5 and CART grow in the same way, by different rules. This file turns a model's parameters into its rules."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from iaa_core.arrays import Floats
from iaa_core.base import check_choice, check_number
from iaa_core.trees.impurity import IMPURITIES, Impurity, error, gini

PRUNINGS = ("none", "cost-complexity", "error-based", "reduced-error", "mdl")

DEEPEST = 2_000
"""No tree grows deeper. Only a very odd table, such as one whose classes alternate along a line, comes near this."""

TOO_DEEP = f"Growth stopped at the greatest depth allowed, {DEEPEST:,}."

GINI_TRACE = 1e-6
"""How much of the Gini index is added to the classification error, to settle its many ties."""


@dataclass(frozen=True)
class Rules:
    """How splits are made and chosen, when growth stops, and how the tree is then pruned."""

    criterion: str = "gini"
    multiway: bool = False  # a branch for each category, rather than two subsets
    intervals: int = 2  # the most branches that a test of a number may have
    c45: bool = False  # whether C4.5's safeguards apply: see `c45`
    features: int | None = None  # in a forest, the number of attributes that each node draws
    max_depth: int = DEEPEST
    min_split: int = 2
    min_leaf: float = 1
    min_gain: float = 0.0
    pruning: str = "none"
    confidence: float = 0.25
    ccp_alpha: float = 0.0

    @property
    def impurity(self) -> Impurity:
        """What the search for a split tries to lower."""
        if self.criterion == "variance":
            return gini  # of a node's numbers as two classes, which ranks splits alike: see `number_table`
        return _error_then_gini if self.criterion == "error" else IMPURITIES[self.criterion]


ALGORITHMS = {
    "cart": Rules("gini", pruning="cost-complexity"),
    "id3": Rules("entropy", multiway=True),
    "c45": Rules("gain-ratio", multiway=True, c45=True, min_leaf=2, pruning="error-based"),
}


def _error_then_gini(counts: Floats) -> Floats:
    """Most splits leave the error as it was. Without Gini to settle those ties, each test would split off one row."""
    return error(counts) + GINI_TRACE * gini(counts)


def tree_rules(params: Mapping[str, Any]) -> Rules:
    """The rules of a `DecisionTree` with these parameters."""
    check_choice("algorithm", params["algorithm"], ALGORITHMS)
    usual = ALGORITHMS[params["algorithm"]]
    defaults = {
        "criterion": usual.criterion,
        "pruning": usual.pruning,
        "category_splits": "multiway" if usual.multiway else "binary",
        "min_samples_leaf": usual.min_leaf,
    }
    params = {**params, **{name: value for name, value in defaults.items() if params[name] is None}}
    check_choice("criterion", params["criterion"], IMPURITIES)
    check_choice("pruning", params["pruning"], PRUNINGS)
    check_choice("category_splits", params["category_splits"], ("multiway", "binary"))
    check_number("min_samples_split", params["min_samples_split"], 2, whole=True)
    check_number("min_samples_leaf", params["min_samples_leaf"], 1, whole=True)
    check_number("ccp_alpha", params["ccp_alpha"], 0)
    check_number("confidence", params["confidence"], 1e-9, 0.5)
    check_number("min_gain", params["min_gain"], 0)
    check_number("intervals", params["intervals"], 2, 20, whole=True)
    return replace(
        usual,
        multiway=params["category_splits"] == "multiway",
        max_depth=depth_limit(params["max_depth"]),
        min_split=params["min_samples_split"],
        min_leaf=params["min_samples_leaf"],
        **{name: params[name] for name in ("criterion", "intervals", "min_gain", "pruning", "confidence", "ccp_alpha")},
    )


def forest_rules(params: Mapping[str, Any], n_attributes: int) -> Rules:
    """The rules of each tree in a `RandomForest` with these parameters."""
    check_number("n_trees", params["n_trees"], 1, whole=True)
    features = params["max_features"]
    if features is None or isinstance(features, str):
        check_choice("max_features", features, ["sqrt", "all", None])
        features = math.isqrt(n_attributes) if features == "sqrt" else n_attributes
    else:
        check_number("max_features", features, 1, whole=True)
    return Rules(max_depth=depth_limit(params["max_depth"]), features=min(features, n_attributes))


def check_sizes(sizes: Sequence[int], n_trees: int) -> None:
    """Refuse any number of trees that a model of `n_trees` does not hold."""
    for size in sizes:
        check_number("n_trees", size, 1, n_trees, whole=True)


def depth_limit(max_depth: int | None) -> int:
    if max_depth is None:
        return DEEPEST
    check_number("max_depth", max_depth, 0, whole=True)
    return min(max_depth, DEEPEST)
