"""The models pass scikit-learn's own checks and work inside its tools, but do not need it."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_iris, make_moons
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, VotingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks
from sklearn.utils.validation import has_fit_parameter

import iaa_core
from iaa_core import (
    SVM,
    AdaBoost,
    DecisionTree,
    LogisticRegression,
    NaiveBayes,
    NeuralNetwork,
    Perceptron,
    RandomForest,
)
from iaa_core.base import NumericClassifier
from iaa_core.bayes import GaussianBayes
from iaa_core.neighbours import NearestNeighbours
from tests.conftest import ROOT

MODELS = [
    DecisionTree(),
    RandomForest(),
    AdaBoost(),
    NaiveBayes(),
    GaussianBayes(),
    LogisticRegression(),
    SVM(),
    Perceptron(),
    NeuralNetwork(),
    NearestNeighbours(),
]

ANY_LABELS = {"check_classifiers_regression_target": "Labels such as 0.5 are classes, as released, and get a note."}
LIGHT_CLASSES = {"check_class_weight_classifiers": "A full tree gives even a very light class its leaves, as released."}
EQUIVALENCE = [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")]
EXCEPTIONS = {
    DecisionTree: LIGHT_CLASSES,
    RandomForest: LIGHT_CLASSES | dict.fromkeys(EQUIVALENCE, "The bootstrap depends on the rows' number and order."),
    Perceptron: dict.fromkeys(EQUIVALENCE, "The corrections depend on the rows' number and order."),
}

X, Y = make_moons(300, noise=0.2, random_state=0)
FRESH, FRESH_Y = make_moons(300, noise=0.2, random_state=1)


def exceptions(model):
    return ANY_LABELS | EXCEPTIONS.get(type(model), {})


with pytest.warns(UserWarning, match="does not inherit from"):
    every_check = parametrize_with_checks(MODELS, expected_failed_checks=exceptions, xfail_strict=True)


@every_check
def test_an_estimator_check(estimator, check):
    check(estimator)


def test_the_exceptions_are_few_and_the_docs_list_them():
    listed = re.findall(r"`(check_\w+)`", (ROOT / "docs" / "api.md").read_text("utf-8"))
    assert set(listed) - {"check_estimator", "check_array_api_input"} == {n for m in MODELS for n in exceptions(m)}
    assert max(len(exceptions(model)) for model in MODELS) <= 5


@pytest.mark.parametrize("prelude", ["", "sys.modules['sklearn'] = None"], ids=["not imported", "not installed"])
def test_the_models_work_without_scikit_learn(prelude):
    program = f"""
import sys
{prelude}
import numpy as np
from iaa_core import *
from iaa_core.bayes import GaussianBayes
from iaa_core.neighbours import NearestNeighbours

X, y = np.arange(-6.0, 6)[:, None], np.arange(12) // 6
for model in {MODELS!r}:
    try:
        model.predict(X)
    except ValueError as error:
        assert "not fitted" in str(error)
    else:
        sys.exit("It answered without a fit.")
    assert model.fit(X, y[:, None]).score(X, y, np.arange(12)) > 0.8
    if not isinstance(model, NearestNeighbours):
        assert model.fit(X, y, np.arange(12) % 3).score(X, y) > 0.8
assert sys.modules.get("sklearn") is None
"""
    subprocess.run([sys.executable, "-W", "error::UserWarning", "-c", program], cwd=ROOT, check=True)


def test_boosted_stumps_are_those_of_scikit_learn():
    ours, theirs = (
        AdaBoostClassifier(stump, n_estimators=60, random_state=0).fit(X, Y)
        for stump in (DecisionTree(max_depth=1), DecisionTreeClassifier(max_depth=1))
    )
    np.testing.assert_allclose(ours.estimator_errors_, theirs.estimator_errors_)
    assert ours.score(FRESH, FRESH_Y) > DecisionTree(max_depth=1).fit(X, Y).score(FRESH, FRESH_Y) + 0.1


@pytest.mark.parametrize(
    "model",
    [
        DecisionTree("c45", max_depth=1),
        DecisionTree(max_depth=1, min_samples_leaf=10, pruning="mdl"),
        DecisionTree(max_depth=1, pruning="reduced-error"),
        RandomForest(3, max_depth=1),
    ],
    ids=repr,
)
def test_boosting_improves_a_weak_model(model):
    boosted = AdaBoostClassifier(model, n_estimators=30).fit(X, Y)
    assert boosted.score(X, Y) > model.unfitted().fit(X, Y).score(X, Y) + 0.03


def test_boosted_naive_bayes_follows_that_of_scikit_learn():
    ours, theirs = (AdaBoostClassifier(model, n_estimators=3).fit(X, Y) for model in (NaiveBayes(), GaussianNB()))
    np.testing.assert_allclose(ours.estimator_errors_, theirs.estimator_errors_, atol=0.02)  # n − 1 against n


@pytest.mark.parametrize("model", [RandomForest(5), *MODELS[:1], *MODELS[2:]], ids=repr)
def test_a_model_works_inside_the_tools(model):
    for tool in (
        BaggingClassifier(model, n_estimators=3, random_state=0),
        make_pipeline(StandardScaler(), model.unfitted()),
        CalibratedClassifierCV(model, cv=2),
    ):
        assert tool.fit(X, Y).score(FRESH, FRESH_Y) > 0.75
    assert cross_val_score(model, X, Y, cv=2, scoring="roc_auc", error_score="raise").min() > 0.8


def test_the_tools_pass_weights_on():
    """Most labels are flipped, and only the weights say which rows to believe."""
    trusted = np.arange(len(Y)) % 3 == 0
    y, weights = np.where(trusted, Y, 1 - Y), np.where(trusted, 1.0, 0.01)
    voters = [(type(model).__name__, model) for model in (LogisticRegression(), NaiveBayes(), RandomForest(9))]
    for tool in (
        VotingClassifier(voters, voting="soft"),
        GridSearchCV(DecisionTree(), {"max_depth": [0, 2]}, cv=2, error_score="raise"),
        CalibratedClassifierCV(SVM(), cv=2),
    ):
        assert tool.fit(X, y, sample_weight=weights).score(FRESH, FRESH_Y) > 0.8


def test_only_nearest_neighbours_takes_no_weights():
    assert [type(model) for model in MODELS if not has_fit_parameter(model, "sample_weight")] == [NearestNeighbours]


def test_a_model_that_takes_no_weights_is_resampled_and_not_weighted():
    class NearestMean(NumericClassifier):
        def __init__(self, standardise=False):
            self.standardise = standardise

        def _fit(self, X, y):
            self.means_ = np.array([X[y == k].mean(axis=0) for k in range(len(self.classes_))])

        def _scores(self, X):
            return -np.abs(X[:, None] - self.means_).sum(axis=2)

    assert not has_fit_parameter(NearestMean(), "sample_weight")
    assert BaggingClassifier(NearestMean(), random_state=0).fit(X, Y).score(X, Y) > 0.7


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_infinity_is_a_class_beside_others_but_not_alone(model):
    upper_limits = np.where(Y, np.inf, 10.0)
    assert model.unfitted().fit(X, upper_limits).score(X, upper_limits) > 0.75
    with pytest.raises(iaa_core.DataError, match="Every label in y is infinite"):
        model.unfitted().fit(X, np.full(len(X), np.inf))


def test_a_fit_describes_its_columns_and_forgets_those_of_the_last():
    model = SVM().fit(pd.DataFrame({"size": [1, 2, 3], "colour": ["red", "green", "blue"]}), [0, 0, 1])
    assert (model.n_features_in_, model.feature_names_in_.tolist()) == (2, ["size", "colour"])
    assert model.fit([[1], [2]], [0, 1]).n_features_in_ == 1
    assert not hasattr(model, "feature_names_in_")


def test_the_perceptron_gives_its_sums():
    model = Perceptron().fit(X, Y)
    sums = model.decision_function(FRESH)
    np.testing.assert_allclose(sums, FRESH @ model.coef_[0] + model.intercept_)
    assert roc_auc_score(FRESH_Y, sums) > 0.85
    model.fit(X, Y + (X[:, 0] > 1))
    np.testing.assert_allclose(model.decision_function(FRESH), FRESH @ model.coef_.T + model.intercept_)


def test_a_failed_fit_can_be_caught_by_its_public_name():
    assert "FitError" in iaa_core.__all__
    with pytest.raises(iaa_core.FitError, match="no line separates"):
        SVM(C=float("inf")).fit(X, Y)


@pytest.mark.parametrize("model", [m for m in MODELS if has_fit_parameter(m, "sample_weight")], ids=repr)
@pytest.mark.parametrize("silent", [0, 1, 2])
def test_a_class_of_weight_zero_keeps_its_column(model, silent):
    X, y = load_iris(return_X_y=True)
    X, weights, heard = StandardScaler().fit_transform(X), (y != silent).astype(float), y != silent
    tools = [CalibratedClassifierCV(model, cv=3)]
    if hasattr(model, "predict_proba"):
        tools.append(
            VotingClassifier([("ours", model), ("theirs", DecisionTreeClassifier(max_depth=1))], voting="soft")
        )
        shares = model.unfitted().fit(X, y, weights).predict_proba(X)
        assert (shares.shape, shares[:, silent].max()) == ((150, 3), 0)
        np.testing.assert_allclose(shares.sum(axis=1), 1)
    for tool in tools:
        assert tool.fit(X, y, sample_weight=weights).score(X[heard], y[heard]) > 0.88


def test_bagging_scores_out_of_bag_although_samples_miss_a_rare_class():
    y = np.r_[Y[:-1], 2]
    assert BaggingClassifier(DecisionTree(), 30, oob_score=True, random_state=0).fit(X, y).oob_score_ > 0.9


@pytest.mark.parametrize(
    "model",
    [RandomForest(2), Perceptron(epochs=1), NeuralNetwork(epochs=3), DecisionTree(pruning="reduced-error")],
    ids=repr,
)
def test_an_ensembles_copies_differ_and_its_random_state_repeats_them(model):
    def scores(random_state):
        copies = BaggingClassifier(model, 3, bootstrap=False, random_state=random_state).fit(X, Y).estimators_
        return [copy.class_scores(FRESH).tobytes() for copy in copies]

    assert len(set(scores(0))) == 3
    assert scores(0) == scores(0) != scores(1)
