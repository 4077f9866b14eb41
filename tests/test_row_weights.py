"""A row of weight 3 is three rows, and a row of weight 0 is no row. Fractions are checked against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import linear_model, naive_bayes
from sklearn.metrics import accuracy_score
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from iaa_core import (
    SVM,
    AdaBoost,
    DataError,
    DecisionTree,
    LogisticRegression,
    NaiveBayes,
    NeuralNetwork,
    Perceptron,
    RandomForest,
)
from iaa_core.bayes import GaussianBayes
from iaa_core.data.encoding import MOST_INDICATORS
from iaa_core.neural import epochs
from tests.trees.tables import SETTINGS, messy, same_tree, smooth

AS_IF_REPEATED = [
    AdaBoost(8),
    NaiveBayes(),
    NaiveBayes("m-estimate", m=3),
    GaussianBayes(),
    LogisticRegression(standardise=True),
    SVM(standardise=True),
    SVM(0.5, "rbf"),
    SVM(100, "poly", degree=2, standardise=True),
    NeuralNetwork((4,), l2=0.5, epochs=15, standardise=True),
]
MODELS = [*AS_IF_REPEATED, DecisionTree("c45"), RandomForest(5), Perceptron(epochs=5, standardise=True)]
SEEDS = st.integers(0, 10**6)


def whole(seed, rows):
    weights = np.random.RandomState(seed).randint(0, 4, rows)
    weights[0] += 1
    return weights


def fractions(seed, rows):
    return np.random.RandomState(seed).uniform(0.05, 3, rows)


def learnt_scores(model, X):
    return model.class_scores(X)[:, np.isin(model.classes_, model.learnt_classes_)]


def repeated(X, y, weights):
    rows = np.arange(len(y)).repeat(weights)
    return X.take(rows, axis=0), y[rows]


@pytest.mark.parametrize("model", AS_IF_REPEATED, ids=repr)
@settings(max_examples=12)
@given(SEEDS, st.sampled_from([6, 15, 50]))
def test_whole_weights_are_repeated_rows(model, seed, rows):
    (X, y), weights, fresh = messy(seed, rows), whole(seed, rows), messy(seed + 1, 20)[0]
    ours, plain = model.unfitted().fit(X, y, weights), model.unfitted().fit(*repeated(X, y, weights))
    np.testing.assert_allclose(learnt_scores(ours, fresh), plain.class_scores(fresh), rtol=1e-4, atol=1e-4)


@settings(max_examples=80)
@given(st.sampled_from([messy, smooth]), SEEDS, st.integers(1, 50), SETTINGS, st.sampled_from([2, 7]))
def test_whole_weights_grow_and_prune_the_tree_of_repeated_rows(table, seed, rows, rules, min_split):
    if rules["pruning"] == "reduced-error":  # it holds out whole rows, but may part the copies of one
        rules["pruning"] = "error-based"
    (X, y), weights, model = table(seed, rows), whole(seed, rows), DecisionTree(**rules, min_samples_split=min_split)
    assert same_tree(model.unfitted().fit(X, y, weights).tree_, model.fit(*repeated(X, y, weights)).tree_)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_row_of_weight_zero_leaves_no_trace(model):
    (X, y), weights, fresh = messy(1, 40), fractions(0, 40), messy(2, 20)[0]
    odd = pd.DataFrame([{"a": 1e6, "b": 3, "c": 0, "d": "not a number", "constant": 2.0, "empty": 5.0}])
    more = pd.concat([odd.astype(X.dtypes[["b", "c"]].to_dict()), X])
    ours, plain = model.unfitted().fit(more, [9, *y], [0, *weights]), model.unfitted().fit(X, y, weights)
    assert (ours.classes_.tolist(), ours.learnt_classes_.tolist()) == ([0, 1, 2, 9], [0, 1, 2])
    assert ours.predict(fresh).tolist() == plain.predict(fresh).tolist()
    np.testing.assert_allclose(learnt_scores(ours, fresh), plain.class_scores(fresh), atol=1e-9)


@pytest.mark.parametrize(
    "model",
    [
        DecisionTree("c45"),
        DecisionTree(min_samples_leaf=4, pruning="mdl"),
        RandomForest(5),
        NaiveBayes(),
        GaussianBayes(),
        Perceptron(epochs=3),
    ],
    ids=repr,
)
def test_equal_shares_that_add_up_to_one_are_no_weights(model):
    (X, y), fresh = messy(1, 64), messy(2, 20)[0]
    ours, plain = model.unfitted().fit(X, y, np.full(64, 1 / 64)), model.unfitted().fit(X, y)
    np.testing.assert_allclose(ours.class_scores(fresh), plain.class_scores(fresh), atol=1e-9)


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize(("low", "high"), [(-95, -90), (-30, 0), (-8, 8), (90, 99)])
def test_weights_of_any_size_give_usable_scores(model, low, high):
    X, y = messy(1, 30)
    weights = 10 ** np.random.RandomState(0).uniform(low, high, 30)
    model = model.unfitted(l2=0) if isinstance(model, NeuralNetwork) else model.unfitted()
    assert np.isfinite(model.fit(X, y, weights).class_scores(X).max(axis=1)).all()


@pytest.mark.parametrize("rows", [300, 1500], ids=["plain", "engine"])
@pytest.mark.parametrize(("min_leaf", "scale"), [(1, 1), (15, 1), (15, 1e-3)])
def test_a_tree_is_that_of_scikit_learn(rows, min_leaf, scale):
    (X, y), weights = smooth(0, rows), fractions(0, rows) * scale
    ours, theirs = (
        kind(max_depth=4, min_samples_leaf=min_leaf, ccp_alpha=0.002).fit(X, y, weights)
        for kind in (DecisionTree, DecisionTreeClassifier)
    )
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)


def test_a_light_row_can_have_a_leaf_of_its_own():
    X, y = smooth(0, 100)
    assert DecisionTree().fit(X, y, fractions(0, 100) ** 3).score(X, y) == 1


def test_held_out_rows_keep_their_weights():
    """Where x = 1, the second class has fewer rows but more weight. Only by weight is the split better than a leaf."""
    X, y = np.repeat([[0], [1], [1]], [300, 60, 30], axis=0), np.repeat([0, 0, 1], [300, 60, 30])
    tree = DecisionTree(pruning="reduced-error")
    assert tree.fit(X, y).n_leaves_ == 1
    assert tree.fit(X, y, 1 + 4 * y).predict([[0], [1]]).tolist() == [0, 1]


def test_a_forest_draws_rows_in_proportion_and_scores_them_by_weight():
    X, y = smooth(0, 200)
    weights = np.where(np.arange(200) < 100, 1.0, 3.0)
    forest = RandomForest(40, max_depth=2).fit(X, y, weights)
    drawn = np.array([forest.times_drawn(i) for i in range(40)])
    assert drawn[:, 100:].sum() / drawn.sum() == pytest.approx(0.75, abs=0.02)
    assert forest.tree(0).counts[:, 0].tolist() == np.bincount(y, drawn[0]).tolist()
    first, unseen = forest.replayed(n_trees=1), drawn[0] == 0
    assert first.oob_score_ == pytest.approx(first.score(X[unseen], y[unseen], weights[unseen]))


@pytest.mark.parametrize("columns", [4, 400], ids=["Newton", "L-BFGS"])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_logistic_regression_is_that_of_scikit_learn(columns, n_classes):
    rows = 100 if columns == 4 else 700
    X, y = np.random.RandomState(0).normal(size=(rows, columns)), np.arange(rows) % n_classes
    weights = fractions(0, rows)
    ours = LogisticRegression(l2=20).fit(X, y, weights)
    theirs = linear_model.LogisticRegression(C=0.05, tol=1e-10, max_iter=1000).fit(X, y, weights)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-5)
    loss = -weights @ np.log(theirs.predict_proba(X)[np.arange(rows), y])
    assert ours.cost_ == pytest.approx((loss + 10 * (theirs.coef_**2).sum()) / weights.sum())


@pytest.mark.parametrize(
    ("kernel", "C", "rows", "scale"),
    [
        ("linear", 1, 80, 1),
        ("linear", 1, 80, 0.01),
        ("linear", 0.1, 1200, 1),  # long enough for screening
        ("rbf", 1, 80, 1),
        ("rbf", 1, 80, 100),  # C times the weights is large enough for lifting
        ("poly", 5, 80, 1),
    ],
)
def test_an_svm_is_that_of_scikit_learn(kernel, C, rows, scale):
    (X, y), weights = smooth(0, rows), fractions(0, rows) * scale
    ours = SVM(C, kernel, gamma=0.3, degree=2).fit(X, y > 0, weights)
    theirs = SVC(C=C, kernel=kernel, gamma=0.3, degree=2, coef0=1, tol=1e-8).fit(X, y > 0, weights)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert ours.support_.tolist() == theirs.support_.tolist()
    (machine,) = ours.machines_
    assert machine.cost == pytest.approx(machine.alpha.sum() - machine.norm**2 / 2, rel=1e-4)  # primal equals dual


def test_support_vectors_are_named_by_their_place_in_the_given_rows():
    svm = SVM(C=float("inf")).fit([[0.4], [-3], [0], [0.6], [1], [4]], [0, 0, 0, 1, 1, 1], [0, 1, 1e-20, 0, 5, 1])
    assert svm.support_.tolist() == [2, 4]


def test_counted_bayes_is_that_of_scikit_learn():
    random = np.random.RandomState(0)
    X, y, weights = random.randint(0, 3, (60, 4)), random.randint(0, 3, 60), fractions(0, 60)
    for ours, table, theirs in (
        (NaiveBayes(word_counts=True), X, naive_bayes.MultinomialNB()),
        (NaiveBayes(), X.astype(str), naive_bayes.CategoricalNB()),
    ):
        expected = theirs.fit(X, y, weights).predict_proba(X)
        np.testing.assert_allclose(ours.fit(table, y, weights).predict_proba(table), expected)


def test_the_words_of_a_text_count_as_often_as_its_weight():
    texts, y = np.array(["win money money", "lunch money", "see you at lunch", "win tennis"]), np.array([1, 0, 0, 0])
    weights = [3, 2, 1, 0]
    ours = NaiveBayes(text=[0]).fit(texts.tolist(), y, weights)
    plain = NaiveBayes(text=[0]).fit(*repeated(texts, y, weights))
    np.testing.assert_allclose(ours.class_scores(texts.tolist()), plain.class_scores(texts.tolist()))


@pytest.mark.parametrize("model", [NaiveBayes(), GaussianBayes()], ids=repr)
def test_a_light_class_has_a_small_prior_but_the_same_gaussian(model):
    X, y = smooth(0, 60)
    ours, plain = model.unfitted().fit(X, y, np.where(y == 0, 1e-3, 1.0)), model.unfitted().fit(X, y)
    expected = plain.priors_ * [1e-3, 1, 1]
    np.testing.assert_allclose(ours.priors_, expected / expected.sum())
    shift = np.log(ours.priors_[0] / plain.priors_[0])
    np.testing.assert_allclose(ours.class_scores(X)[:, 0], plain.class_scores(X)[:, 0] + shift)


@pytest.mark.parametrize("rows", [10, 60], ids=["plain", "engine"])
def test_the_perceptron_multiplies_each_step_by_the_weight_of_its_row(rows):
    (X, y), weights = smooth(0, rows), fractions(0, rows)
    model = Perceptron(epochs=4).fit(X, y > 0, weights)
    (theta,), order = model._random_start(X)
    for i in np.tile(order, 4):
        x = np.append(X[i], -1)
        theta += 0.1 * weights[i] * ((1 if y[i] else -1) - np.sign(theta @ x)) * x
    np.testing.assert_allclose(model.decision_function(X), X @ theta[:-1] - theta[-1])


def test_rows_that_take_turns_keep_their_weights():
    X, y = np.zeros((200, 1)), np.arange(200) % 2
    network = NeuralNetwork((2,), rate=0.01, epochs=300, rows_per_epoch=100).fit(X, y, 1 + 8 * y)
    assert network.predict_proba([[0]])[0, 1] == pytest.approx(0.9, abs=0.05)


@pytest.mark.parametrize(
    ("model", "changes"),
    [
        (DecisionTree("c45"), {"criterion": "gini"}),
        (DecisionTree(), {"max_depth": 2}),
        (RandomForest(3), {"n_trees": 5}),
        (Perceptron(epochs=6), {"epochs": 2}),
        (NeuralNetwork(epochs=9), {"epochs": 4}),
    ],
    ids=repr,
)
def test_replaying_remembers_the_weights(model, changes, monkeypatch):
    monkeypatch.setattr(epochs, "_HISTORY_BYTES", 0)  # so that it has to train again
    (X, y), weights = smooth(0, 60), fractions(0, 60)
    replayed, afresh = model.fit(X, y, weights).replayed(**changes), model.unfitted(**changes).fit(X, y, weights)
    np.testing.assert_allclose(replayed.class_scores(X), afresh.class_scores(X), atol=1e-9)


def test_the_heaviest_categories_get_the_indicators():
    n = MOST_INDICATORS + 1
    model = LogisticRegression().fit([[f"c{i:03}"] for i in range(n)], np.arange(n) % 2, np.arange(n) + 1)
    assert model.encoder_.names == [f"x1 = c{i:03}" for i in range(1, n)]


def test_a_weighted_score_is_that_of_scikit_learn():
    (X, y), weights = smooth(0, 60), whole(0, 60)
    model = NaiveBayes().fit(X, y)
    assert model.score(X, y, weights) == pytest.approx(accuracy_score(y, model.predict(X), sample_weight=weights))


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -1, 1], "row 2 is negative"),
        ([1, 1, np.nan], "row 3 is missing"),
        ([None, 1, 1], "row 1 is missing"),
        ([1, np.inf, 1], "row 2 is too large"),
        ([1, 1], "3 in all, not 2"),
        ([0, 0, 0], "Every sample_weight is zero"),
        ([[1], [1], [1]], "flat list"),
        (2.0, "flat list"),
        (["a", "b", "c"], "one number for each row"),
        ([1, [1, 2], 1], "one number for each row"),
    ],
    ids=str,
)
def test_bad_weights_are_refused_with_their_cause(weights, cause):
    X, y = [[0], [1], [2]], [0, 1, 1]
    for call in (SVM().fit, DecisionTree().fit(X, y).score):
        with pytest.raises(DataError, match=cause):
            call(X, y, sample_weight=weights)
