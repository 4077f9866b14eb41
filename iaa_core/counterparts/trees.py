"""Trees, forests and boosting in scikit-learn, which grows only one kind of tree: CART on numbers."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from iaa_core.counterparts.distances import Likeness
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.formatting import significant
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest
from iaa_core.trees.rules import tree_rules

_TIES = (
    "When two splits are equally good, the page takes the first column, and scikit-learn takes one at random. "
    "This happens often in small nodes."
)
_ONE_BRANCH = "scikit-learn sends the whole row down one branch."
_CRITERIA = {
    "error": "scikit-learn cannot choose a split by the classification error, so this tree uses the Gini index.",
    "gain-ratio": "scikit-learn has no gain ratio, so this tree uses the information gain.",
}


def tree(model: DecisionTree, facts: Facts) -> Translation:
    rules = tree_rules(model.get_params())
    is_c45 = model.algorithm == "c45"
    options: dict[str, Any] = {
        "criterion": "gini" if rules.criterion in ("gini", "error") else "entropy",
        "max_depth": model.max_depth,
        "min_samples_split": model.min_samples_split,
        "min_samples_leaf": model.min_samples_leaf or (2 if is_c45 else 1),
        "ccp_alpha": model.ccp_alpha,
        "random_state": 0,
    }
    differences = [_CRITERIA[rules.criterion]] if rules.criterion in _CRITERIA else []
    if is_c45:
        differences.append(
            "scikit-learn has no C4.5. It does not lower the gain of a column that offers many thresholds, and it puts "
            "a threshold halfway between two values, where C4.5 takes the lower value."
        )
    if rules.pruning == "error-based":
        bits = 2 - math.log2(model.confidence)  # that a leaf must save: 4 at the usual confidence
        options["ccp_alpha"] = significant(bits / len(facts.X), 2)
        differences.append(
            "scikit-learn has no error-based pruning. Cost-complexity pruning takes its place, with a `ccp_alpha` that "
            "is only a rough match for your pruning confidence."
        )
    for_table = _table_differences(facts, multiway=model.algorithm != "cart")
    return Translation(
        "DecisionTreeClassifier",
        options,
        "`DecisionTreeClassifier` grows a CART tree, in which every split has two branches." + _about_scale(facts),
        Likeness.REPLACED if differences else Likeness.RELATED if for_table else Likeness.TIES,
        [*differences, *for_table, _TIES],
        takes="gaps",
        scaled=needs_scaling(facts),
    )


def forest(model: RandomForest, facts: Facts) -> Translation:
    features = None if model.max_features == "all" else model.max_features
    for_table = _table_differences(facts, multiway=False)
    differences = ["scikit-learn chooses different random rows and columns, so it grows different trees.", *for_table]
    if model.max_depth is not None:
        differences.append(
            "On the page each tree has one vote. scikit-learn takes the mean of the trees' probabilities."
        )
    if facts.most_values > 1 and features is not None:
        differences.append(
            "Each node looks at a few columns, chosen at random. The page chooses among your table's columns. "
            "scikit-learn counts each 0/1 column as a separate one."
        )
    likeness = Likeness.RELATED if for_table else Likeness.TIES
    if model.n_trees < 10 or (model.max_depth or math.inf) < 4:
        likeness = Likeness.UNSETTLED
        differences.append("With few trees or very small ones, the score depends a lot on the random choices.")
    return Translation(
        "RandomForestClassifier",
        {"n_estimators": model.n_trees, "max_depth": model.max_depth, "max_features": features, "random_state": 0},
        "`n_estimators` is the number of trees." + _about_scale(facts),
        likeness,
        differences,
        takes="gaps",
        scaled=needs_scaling(facts),
    )


class _SmallTree(NamedTuple):
    """An option that is written as a call."""

    max_depth: int | None

    def __repr__(self) -> str:
        return f"DecisionTreeClassifier(max_depth={self.max_depth})"


def boosting(model: AdaBoost, facts: Facts) -> Translation:
    gaps = "`AdaBoostClassifier` takes no missing values, so here they are filled in first."
    for_table = _table_differences(facts, multiway=False, gaps=gaps)
    return Translation(
        "AdaBoostClassifier",
        {"estimator": _SmallTree(model.max_depth), "n_estimators": model.n_trees, "random_state": 0},
        "`estimator` is the tree that each round grows, and `n_estimators` is the number of rounds."
        + _about_scale(facts),
        Likeness.TIES if model.max_depth == 1 and not for_table else Likeness.RELATED,
        [*for_table, f"{_TIES} One different split changes the weights in all the later rounds."],
        takes="numbers" if facts.have_gaps(facts.columns) else "gaps",
        scaled=needs_scaling(facts),
    )


def _table_differences(facts: Facts, *, multiway: bool, gaps: str = _ONE_BRANCH) -> list[str]:
    differences = []
    if facts.most_values > 2:
        ours = "gives each category its own branch" if multiway else "can send any group of categories to one side"
        differences.append(
            f"A split on the page {ours}. scikit-learn's trees take only numbers, so a split here separates one "
            "category from all the others. The tree may need more levels to do the same work."
        )
    if facts.has_rare_categories:
        differences.append("A column has more than 100 categories. Here the rarest of them are treated as one.")
    if facts.have_gaps(facts.columns):
        differences.append(
            "On the page, a row with a missing value is shared among the branches, and a larger branch gets a larger "
            f"share. {gaps}"
        )
    return differences


def needs_scaling(facts: Facts) -> bool:
    """scikit-learn's trees keep about seven digits of a number, and take values less than 1e-7 apart to be equal."""
    numbers = facts.X[facts.numbers]
    sd, size = numbers.std(), numbers.abs().max()
    return bool(((sd > 0) & ((sd < 1e-4) | (size > 1e4 * sd)) | (size > 1e30)).any())


def _about_scale(facts: Facts) -> str:
    why = " A tree needs no scaling, but scikit-learn's trees would round these numbers too much without it."
    return why if needs_scaling(facts) else ""
