"""For each of our models, the estimator of scikit-learn that is most like it, and the ways in which it differs."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.classifier import class_priors
from iaa_core.bayes.likelihoods import Smoothing
from iaa_core.data.encoding import MOST_INDICATORS
from iaa_core.data.text import words_of
from iaa_core.formatting import significant
from iaa_core.linear import SVM, LinearRegression, LogisticRegression
from iaa_core.neighbours import NearestNeighbours, RegressionNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron, RegressionNetwork
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest, RegressionForest, RegressionTree
from iaa_core.trees.rules import tree_rules

BINS = 10
"""Beside categories or words, naive Bayes counts the numbers too, in this many intervals."""

_KERNEL_ROWS = 3_000  # on more rows, a search with SVC takes many minutes
_LINEAR_KERNEL_ROWS = 500  # with a large C, SVC is slower still on the linear kernel
_NEWTON_WEIGHTS = 1_000  # with more, the matrix of second derivatives takes too long
_TIES = "chooses at random between splits that are equally good"
_ONE_BRANCH = "sends a missing value down one branch"


class Estimator(NamedTuple):
    """A class of scikit-learn, by its name. A parameter may be another estimator."""

    name: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True)
class Counterpart:
    """An estimator, and what a pipeline must know of it.

    differences  each ends the sentence "Unlike the page, scikit-learn …", and the largest is first
    takes        numbers without gaps, numbers that may have gaps, or counts
    is_slow      whether a fit or a prediction takes seconds on a long table
    most_rows    the most rows that it can learn from in a reasonable time
    """

    estimator: Estimator
    differences: Sequence[str] = ()
    takes: Literal["numbers", "gaps", "counts"] = "numbers"
    standardise: bool = False
    is_slow: bool = False
    most_rows: int | None = None


@dataclass(frozen=True, eq=False)
class Training:
    """The rows to learn from. `fewest` has the fewest rows of each class that a fold may learn from, by its label."""

    X: pd.DataFrame
    texts: Sequence[str]
    fewest: pd.Series[int]

    @cached_property
    def numbers(self) -> list[str]:
        return [name for name in self.X.columns if self.X[name].dtype.kind in "fiu" and name not in self.texts]

    @cached_property
    def categories(self) -> list[str]:
        return [name for name in self.X.columns if name not in (*self.numbers, *self.texts)]

    @cached_property
    def values(self) -> list[int]:
        """How many values each of the `categories` has."""
        return [self.X[name].nunique() for name in self.categories]

    @property
    def inputs(self) -> int:
        return len(self.numbers) + sum(min(count, MOST_INDICATORS) for count in self.values)

    @cached_property
    def vocabulary(self) -> set[str]:
        return {word for name in self.texts for text in self.X[name].dropna() for word in words_of(str(text))}

    def has_gaps(self, columns: Sequence[str]) -> bool:
        return bool(self.X[list(columns)].isna().to_numpy().any())


def tree(model: DecisionTree, rows: Training) -> Counterpart:
    rules = tree_rules(model.get_params())
    parameters = {
        "criterion": "gini" if rules.criterion in ("gini", "error") else "entropy",
        "max_depth": model.max_depth,
        "min_samples_split": rules.min_split,
        "min_samples_leaf": rules.min_leaf,
        "ccp_alpha": rules.ccp_alpha,
        "random_state": 0,
    }
    differences = _true(
        ("grows only CART trees", model.algorithm != "cart"),
        ("uses the Gini index in place of the error", rules.criterion == "error"),
        ("uses the gain in place of the gain ratio", rules.criterion == "gain-ratio"),
        ("has no error-based pruning", rules.pruning == "error-based"),
    )
    return Counterpart(Estimator("DecisionTreeClassifier", parameters), [*differences, *_of_trees(rows)], "gaps")


def regression_tree(model: RegressionTree, rows: Training) -> Counterpart:
    parameters = {"max_depth": model.max_depth, "min_samples_leaf": model.min_samples_leaf, "random_state": 0}
    return Counterpart(Estimator("DecisionTreeRegressor", parameters), _of_trees(rows), "gaps")


def forest(model: RandomForest | RegressionForest, rows: Training) -> Counterpart:
    features = None if model.max_features == "all" else model.max_features
    parameters = {"n_estimators": model.n_trees, "max_depth": model.max_depth, "max_features": features}
    name, differences = "RandomForestClassifier", ["draws other random rows for its trees"]
    if isinstance(model, RegressionForest):
        name, parameters["min_samples_leaf"] = "RandomForestRegressor", model.min_samples_leaf
    else:
        differences.append("takes the mean of the trees' probabilities in place of a vote")
    estimator = Estimator(name, parameters | {"random_state": 0})
    return Counterpart(estimator, [*differences, *_of_trees(rows)], "gaps", is_slow=True)


def boosting(model: AdaBoost, rows: Training) -> Counterpart:
    small_tree = Estimator("DecisionTreeClassifier", {"max_depth": model.max_depth})
    parameters = {"estimator": small_tree, "n_estimators": model.n_trees, "random_state": 0}
    differences = _of_trees(rows, gaps="needs missing values to be filled in")
    return Counterpart(Estimator("AdaBoostClassifier", parameters), differences, is_slow=True)


def naive_bayes(model: NaiveBayes, rows: Training) -> Counterpart:
    if not rows.categories and not rows.texts:
        return _bells(model, rows, [])
    values = len(rows.vocabulary) or max(rows.values, default=1) or 1
    alpha = Smoothing(model.smoothing, model.m).imagined_rows(values) / values
    priors, about_priors = _priors(model, rows, "class_prior")
    differences = _true(
        (f"needs each column of numbers to be cut into {BINS} intervals", bool(rows.numbers)),
        ("counts the values of all the columns in one table", len(rows.X.columns) > 1),
        ("uses a tiny smoothing in place of none", alpha == 0),
        ("adds a fixed number to each count in place of the m-estimate", model.smoothing == "m-estimate"),
        ("splits some of these texts into other words", _has_other_words(rows)),
    )
    estimator = Estimator("MultinomialNB", {"alpha": significant(alpha, 3) or 1e-10, **priors})
    return Counterpart(estimator, [*differences, *about_priors, *_of_indicators(rows)], "counts")


def gaussian_bayes(model: GaussianBayes, rows: Training) -> Counterpart:
    as_numbers = _true(("takes each category as a number that is 0 or 1", bool(rows.categories)))
    if rows.fewest.min() <= rows.inputs + len(rows.categories):
        too_few = "needs more rows in each class for a full covariance, so the notebook uses naive Bayes"
        return _bells(model, rows, [too_few, *as_numbers])
    priors, _ = _priors(model, rows, "priors")
    estimator = Estimator("QuadraticDiscriminantAnalysis", {"reg_param": 0.9 if rows.categories else 0.001, **priors})
    return Counterpart(
        estimator, [*as_numbers, "mixes each covariance matrix with the identity matrix"], standardise=True
    )


def logistic(model: LogisticRegression, rows: Training) -> Counterpart:
    is_small = rows.inputs * (len(rows.fewest) if len(rows.fewest) > 2 else 1) <= _NEWTON_WEIGHTS
    parameters = {
        "C": significant(1 / model.l2, 6) if model.l2 else 10_000.0,
        "solver": "newton-cholesky" if is_small else "lbfgs",
        "max_iter": 1_000,
    }
    differences = [*_true(("uses a tiny penalty in place of λ = 0", model.l2 == 0)), *_of_indicators(rows)]
    return Counterpart(Estimator("LogisticRegression", parameters), differences, standardise=model.standardise)


def svm(model: SVM, rows: Training) -> Counterpart:
    is_multiclass = len(rows.fewest) > 2
    if model.kernel == "linear" and (len(rows.X) > _LINEAR_KERNEL_ROWS or not model.standardise):
        differences = [
            "squares the hinge loss of a linear SVM",
            *_true(("trains each class against all the others", is_multiclass)),
        ]
        differences += ["penalises the intercept", *_of_indicators(rows)]
        estimator = Estimator("LinearSVC", {"C": model.C, "dual": False, "max_iter": 10_000})
        return Counterpart(estimator, differences, standardise=model.standardise, is_slow=True)
    used = {"linear": ("C",), "rbf": ("C", "gamma"), "poly": ("C", "degree", "coef0")}[model.kernel]
    differences = _true(
        (f"learns from a random sample of {_KERNEL_ROWS:,} rows here", len(rows.X) > _KERNEL_ROWS),
        ("learns from every row", (model.max_rows or _KERNEL_ROWS) < len(rows.X) <= _KERNEL_ROWS),
        ("needs standardised columns for this kernel", model.kernel == "poly" and not model.standardise),
        ("gives a tied vote to the first class", is_multiclass),
    )
    return Counterpart(
        Estimator("SVC", {name: getattr(model, name) for name in ("kernel", *used)}),
        [*differences, *_of_indicators(rows)],
        standardise=model.standardise or model.kernel == "poly",
        is_slow=True,
        most_rows=_KERNEL_ROWS,
    )


def linear(model: LinearRegression, rows: Training) -> Counterpart:
    estimator, differences = Estimator("LinearRegression", {}), _of_indicators(rows)
    if model.l1:  # Lasso divides the squared errors by 2n
        estimator = Estimator("Lasso", {"alpha": significant(model.l1 / (2 * len(rows.X)), 6), "max_iter": 10_000})
        differences.append("has a smaller λ in a fold, because a fold has fewer rows")
    elif model.l2:
        estimator = Estimator("Ridge", {"alpha": model.l2, "solver": "svd"})
    return Counterpart(estimator, differences, standardise=model.standardise, is_slow=bool(model.l1))


def neighbours(model: NearestNeighbours | RegressionNeighbours, rows: Training) -> Counterpart:
    name = "KNeighborsClassifier" if isinstance(model, NearestNeighbours) else "KNeighborsRegressor"
    k = max(1, min(model.k, int(rows.fewest.sum())))
    differences = [
        *_true(("needs a k that is no more than the rows of a fold", k < model.k)),
        "does not share the last place among rows that are equally far away",
        *_of_indicators(rows),
    ]
    return Counterpart(Estimator(name, {"n_neighbors": k}), differences, standardise=model.standardise, is_slow=True)


def perceptron(model: Perceptron, rows: Training) -> Counterpart:
    parameters = {"eta0": model.rate, "max_iter": max(1, model.epochs), "tol": None, "random_state": 0}
    differences = [
        "starts from weights of 0",
        *_true(("trains each class against all the others", len(rows.fewest) > 2)),
        "shuffles the rows before each epoch",
    ]
    return Counterpart(Estimator("Perceptron", parameters), differences, standardise=model.standardise)


def network(model: NeuralNetwork | RegressionNetwork, rows: Training) -> Counterpart:
    n = len(rows.X)
    batch = max(1, min(max(model.batch_size or 200, n // 100), int(rows.fewest.sum())))
    parameters = {
        "hidden_layer_sizes": tuple(model.hidden),
        "activation": "logistic" if model.activation == "sigmoid" else model.activation,
        "solver": "adam" if model.optimiser == "adam" else "sgd",
        "learning_rate_init": model.rate,
        "alpha": significant(model.l2 * batch / n, 3),  # it is paid once for each batch
        "batch_size": batch,
        "max_iter": max(1, model.epochs),
        "random_state": 0,
    }
    estimator = Estimator("MLPClassifier", parameters)
    if isinstance(model, RegressionNetwork):
        parts = {"regressor": Estimator("MLPRegressor", parameters), "transformer": Estimator("StandardScaler", {})}
        estimator = Estimator("TransformedTargetRegressor", parts)
    differences = [
        "starts from other random weights",
        *_true(
            ("has no L1 penalty", bool(model.l1)), (f"learns from {batch} rows at a time", batch != model.batch_size)
        ),
        "stops when the loss no longer falls",
    ]
    return Counterpart(estimator, differences, standardise=model.standardise, is_slow=True)


def _true(*differences: tuple[str, bool]) -> list[str]:
    return [difference for difference, applies in differences if applies]


def _of_trees(rows: Training, gaps: str = _ONE_BRANCH) -> list[str]:
    one_at_a_time = ("separates one category at a time", max(rows.values, default=0) > 2)
    return [*_true(one_at_a_time, (gaps, rows.has_gaps(list(rows.X.columns)))), _TIES]


def _of_indicators(rows: Training) -> list[str]:
    return _true(
        ("takes a missing category as one more category", rows.has_gaps(rows.categories)),
        ("joins the rarest categories into one", max(rows.values, default=0) >= MOST_INDICATORS),
    )


def _bells(model: NaiveBayes | GaussianBayes, rows: Training, differences: Sequence[str]) -> Counterpart:
    priors, about_priors = _priors(model, rows, "priors")
    gaps = _true(("needs missing values to be filled in", rows.has_gaps(rows.numbers)))
    variance = "divides a variance by n in place of n − 1"
    return Counterpart(Estimator("GaussianNB", priors), [*differences, *about_priors, *gaps, variance])


def _priors(model: NaiveBayes | GaussianBayes, rows: Training, parameter: str) -> tuple[dict[str, Any], list[str]]:
    """scikit-learn takes a list, which fits only the folds that have every class."""
    if model.priors is None:
        return {}, []
    if rows.fewest.min() == 0:
        return {}, ["takes the priors from the data here"]
    return {
        parameter: class_priors(np.asarray(rows.fewest, float), model.priors, rows.fewest.index.to_numpy()).tolist()
    }, []


def _has_other_words(rows: Training) -> bool:
    texts = (str(text) for name in rows.texts for text in rows.X[name].dropna())
    return any(words_of(text) != re.findall(r"\w\w+", text.lower()) for text in texts if not text.isascii())
