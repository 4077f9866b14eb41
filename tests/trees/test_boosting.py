"""AdaBoost against scikit-learn, against its own plain form, and against the textbook's arithmetic."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from iaa_core import AdaBoost, FitError
from iaa_core.trees.boosting import PlainBoost
from iaa_core.trees.fast.conversion import as_nodes
from iaa_core.trees.impurity import gini
from tests.trees.tables import messy, same_tree, smooth

SEEDS = st.integers(0, 10**6)
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def theirs(n_trees, max_depth=1):
    return AdaBoostClassifier(DecisionTreeClassifier(max_depth=max_depth), n_estimators=n_trees, random_state=0)


def rounds_before_a_tie(ours, expected, X):
    """scikit-learn takes one of several equally good splits at random. No other difference is allowed."""
    for i, estimator in enumerate(expected.estimators_):
        other, waiting, has_tie = estimator.tree_, [(as_nodes(ours.tree(i)), 0, np.arange(len(X)))], False
        for node, j, rows in waiting:
            if node.split is None:
                continue
            left = X[rows, node.split.attribute] <= node.split.thresholds[0]
            children = [other.children_left[j], other.children_right[j]]
            impurity = sum(child.weight * gini(child.counts) for child in node.children)
            assert impurity == pytest.approx(other.weighted_n_node_samples[children] @ other.impurity[children])
            if (left == (X[rows, other.feature[j]] <= other.threshold[j])).all():
                waiting += zip(node.children, children, (rows[left], rows[~left]), strict=True)
            else:
                has_tie = True
        if has_tie and (ours.ballots(X)[i] != estimator.predict(X)).any():
            return i
    return len(expected.estimators_)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(SEEDS, st.integers(2, 5), st.integers(1, 3), st.booleans())
def test_it_agrees_with_scikit_learn(seed, n_classes, depth, weighted):
    X, _ = smooth(seed, 300)
    random = np.random.default_rng(seed)
    signal = X[:, 0] + X[:, 1] * X[:, 2] + random.normal(0, 0.7, len(X))
    y = np.digitize(signal, np.quantile(signal, np.arange(1, n_classes) / n_classes))
    weights = random.uniform(0.2, 3, len(y)) if weighted else None
    ours, expected = AdaBoost(25, depth).fit(X, y, weights), theirs(25, depth).fit(X, y, weights)
    if (rounds := rounds_before_a_tie(ours, expected, X)) < 25:
        assume(rounds)
        ours, expected = ours.replayed(n_trees=rounds), theirs(rounds, depth).fit(X, y, weights)
    assert ours.errors_ == pytest.approx(expected.estimator_errors_, abs=1e-9)
    assert ours.alphas_ == pytest.approx(expected.estimator_weights_, abs=1e-8)
    assert 1 - ours.error_curve_ == pytest.approx(list(expected.staged_score(X, y, weights)))
    # In a small node, two columns may part the rows in the same way. Only new rows can tell which one was taken.
    rows = X if depth > 1 else np.vstack([X, smooth(seed + 1)[0]])
    assert (ours.predict(rows) == expected.predict(rows)).all()
    assert ours.predict_proba(rows) == pytest.approx(expected.predict_proba(rows))
    if depth == 1:
        assert ours.feature_importances_ == pytest.approx(expected.feature_importances_)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(SEEDS, st.sampled_from([1, 2, 3, 6]), st.sampled_from(["smooth", "ties", "messy"]), st.booleans())
def test_the_engine_equals_the_plain_form(seed, depth, kind, weighted):
    X, y = messy(seed, 80) if kind == "messy" else smooth(seed, 80)
    X = X.round() if kind == "ties" else X
    weights = np.random.default_rng(seed).integers(0, 4, len(y)) if weighted else None
    fast, plain = (model(8, depth).fit(X, y, weights) for model in (AdaBoost, PlainBoost))
    assert fast.alphas_ == pytest.approx(plain.alphas_)
    assert all(same_tree(fast.tree(i), plain.tree(i)) for i in range(len(plain.alphas_)))
    assert fast.class_scores(X) == pytest.approx(plain.class_scores(X))


def test_a_round_follows_the_textbook():
    model = AdaBoost(2).fit([[1], [2], [3], [4], [5]], list("aabba"))
    assert model.errors_ == pytest.approx([1 / 5, 2 / 8])
    assert model.alphas_ == pytest.approx(np.log([4, 3]))
    assert model.round_weights(0) == pytest.approx([1 / 5] * 5)
    assert model.round_weights(1) == pytest.approx([1 / 8] * 4 + [1 / 2])


def test_each_tree_holds_the_weights_of_its_round():
    X, y = smooth(0)
    model = AdaBoost(12, 2).fit(X, y, np.arange(1, len(y) + 1))
    for i, answers in enumerate(model.ballots(X)):
        weights = model.round_weights(i)
        assert model.tree(i).counts[:, 0] == pytest.approx(np.bincount(y, weights))
        assert model.errors_[i] == pytest.approx(weights[answers != y].sum())


def test_the_error_curve_scores_every_replay():
    model, (X, y) = AdaBoost(10).fit(*smooth(0)), smooth(1)
    y[:5] = 7  # a class that the model never saw
    assert model.error_curve(X, y) == pytest.approx([1 - model.replayed(n_trees=n).score(X, y) for n in range(1, 11)])


def test_a_perfect_first_stump_is_the_whole_model():
    X, y = [[1.0], [2.0], [3.0], [4.0]], [0, 0, 1, 1]
    ours, expected = AdaBoost().fit(X, y), theirs(50).fit(X, y)
    assert len(expected.estimators_) == 1
    assert (ours.alphas_.tolist(), ours.errors_.tolist()) == ([expected.estimator_weights_[0]], [0])
    assert ours.predict_proba(X) == pytest.approx(expected.predict_proba(X))
    assert ours.notes_ == ["Boosting stopped after round 1, because its tree makes no mistake."]
    assert ours.replayed(n_trees=1).notes_ == []


def test_a_first_stump_at_chance_is_refused_as_in_scikit_learn():
    with pytest.raises(ValueError, match="worse than random"):
        theirs(5).fit(*XOR)
    with pytest.raises(FitError, match="no better than chance"):
        AdaBoost().fit(*XOR)
    assert AdaBoost(max_depth=2).fit(*XOR).score(*XOR) == 1


def test_a_later_stump_at_chance_ends_the_boosting():
    X, y = [[0], [0], [0], [1], [1], [1]], [0, 0, 1, 1, 1, 0]
    ours, expected = AdaBoost().fit(X, y), theirs(50).fit(X, y)
    assert ours.alphas_ == pytest.approx(expected.estimator_weights_[expected.estimator_weights_ > 1e-9])
    assert (ours.predict(X) == expected.predict(X)).all()
    assert ours.notes_ == ["Boosting stopped after round 1, because the next tree is no better than chance."]


def test_a_long_run_stays_finite():
    X, y = smooth(0, 60)
    model = AdaBoost(1500, 2).fit(X, y)
    assert np.isfinite(model.alphas_).all()
    assert model.round_weights(-1).min() > 0
    assert model.score(X, y) == 1


def test_many_rows_get_the_answers_that_a_few_do():
    X, _ = smooth(1, 9_000)
    for depth in (1, 2):
        model = AdaBoost(50, depth).fit(*smooth(0))
        assert model.class_scores(X)[-20:] == pytest.approx(model.class_scores(X[-20:]))
