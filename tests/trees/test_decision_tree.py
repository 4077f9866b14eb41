import copy
import itertools
import pickle
import sys
import tracemalloc

import hypothesis
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from iaa_core.errors import DataError
from iaa_core.trees import DecisionTree
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.impurity import IMPURITIES, gini
from iaa_core.trees.induction import grow
from iaa_core.trees.inspection import Inspection
from iaa_core.trees.prediction import class_shares, rows_at, trace
from iaa_core.trees.pruning.cost_complexity import cost_complexity
from iaa_core.trees.pruning.cuts import after_cuts
from iaa_core.trees.regression import RegressionTree
from iaa_core.trees.rules import DEEPEST, Rules
from tests.trees.tables import SETTINGS, counts, messy, same_tree, smooth


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    "params",
    [
        {"max_depth": 3},
        {"min_samples_leaf": 25},
        {"min_samples_split": 90},
        {"max_depth": 3, "class_weight": "balanced"},
        {"min_samples_leaf": 25, "class_weight": {0: 3.3, 1: 1, 2: 0.7}},
        {"ccp_alpha": 0.02},
    ],
)
def test_the_same_tree_as_scikit_learn(criterion, params):
    fresh = smooth(99)[0]
    for X, y in map(smooth, range(20)):  # the first table on which scikit-learn's random way with ties plays no part
        theirs, *others = (
            DecisionTreeClassifier(criterion=criterion, random_state=s, **params).fit(X, y) for s in range(6)
        )
        if all(np.array_equal(other.tree_.threshold, theirs.tree_.threshold) for other in others):
            break
    for form in (DecisionTree, PlainTree):
        ours = form(criterion=criterion, **params).fit(X, y)
        assert (ours.n_leaves_, ours.depth_) == (theirs.get_n_leaves(), theirs.get_depth())
        np.testing.assert_allclose(ours.predict_proba(fresh), theirs.predict_proba(fresh), atol=1e-9)
        np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-9)


@pytest.mark.parametrize("params", [{"max_depth": 3}, {"min_samples_leaf": 8}, {"ccp_alpha": 0.05}])
def test_the_same_regression_tree_as_scikit_learn(params):
    X, fresh = smooth(3)[0], smooth(4)[0]
    y = 1000 + 3 * np.sin(X[:, 0]) + X[:, 1] ** 2 + np.random.default_rng(0).normal(0, 0.3, len(X))
    theirs = DecisionTreeRegressor(random_state=0, **params).fit(X, y)
    np.testing.assert_allclose(RegressionTree(**params).fit(X, y).predict(fresh), theirs.predict(fresh), atol=1e-8)


def test_a_regression_tree_takes_categories_and_gaps_and_does_not_extrapolate():
    X = pd.DataFrame({"kind": [*"abcabc", None], "x": [1, 2, 3, 4, 5, 6, 7]})
    model = RegressionTree().fit(X, [10, 0, 10, 10, 0, 10, 10])
    assert model.tree_.split.groups == ((0, 2), (1,))
    assert model.predict([["a", 1e9], ["c", None]]) == pytest.approx([10, 10])
    with pytest.raises(DataError, match="finite"):
        RegressionTree().fit([[1], [2]], [1, np.nan])


@given(st.integers(0, 10**6), st.sampled_from(["gini", "entropy", "error"]), st.sampled_from([1, 3]))
def test_no_threshold_is_better_than_the_one_chosen(seed, criterion, least):
    random = np.random.default_rng(seed)
    X, y = random.integers(0, 25, (30, 2)).astype(float), random.integers(0, 3, 30)

    def cost(left):
        return sum(side.sum() * IMPURITIES[criterion](np.bincount(y[side]) * 1.0) for side in (left, ~left))

    sides = [column <= value for column in X.T for value in column]
    tree = DecisionTree(criterion=criterion, max_depth=1, min_samples_leaf=least).fit(X, y).tree_
    best = min(cost(left) for left in sides if least <= left.sum() <= 30 - least)
    assert cost(X[:, tree.split.attribute] <= tree.split.thresholds[0]) == pytest.approx(best)


@pytest.mark.parametrize(("values", "classes"), [(6, 4), (8, 3), (11, 2)])
def test_the_best_subset_of_categories(values, classes):
    random = np.random.default_rng(values)
    x, y = random.integers(0, values, 200), random.integers(0, classes, 200)

    def cost(group):
        left = np.isin(x, group)
        return sum(side.sum() * gini(np.bincount(y[side]) * 1.0) for side in (left, ~left))

    best = min(cost(group) for size in range(1, values) for group in itertools.combinations(range(values), size))
    tree = DecisionTree(max_depth=1).fit(pd.DataFrame({"x": pd.Categorical(x)}), y).tree_
    assert cost(tree.split.groups[0]) == pytest.approx(best)


def test_a_number_splits_into_intervals_only_as_far_as_that_gains():
    model = DecisionTree("id3", intervals=5).fit(np.arange(9.0)[:, None], list("aaabbbccc"))
    assert model.to_text() == "if x1 ≤ 2.5 then a (3)\nif x1 in (2.5, 5.5] then b (3)\nif x1 > 5.5 then c (3)"
    assert model.predict([[2.5], [2.6], [5.5], [99]]).tolist() == ["a", "b", "b", "c"]
    assert model.wording_.rule(model.tree_.children[1]) == "if 2.5 < x1 ≤ 5.5 then b"


def test_a_missing_value_divides_a_row_in_training_and_in_prediction():
    model = DecisionTree("id3").fit([["p"], ["p"], ["p"], ["q"], [None]], list("aaabb"))
    np.testing.assert_allclose(counts(model.tree_), [[3, 3, 0], [2, 0.75, 1.25]])
    np.testing.assert_allclose(model.predict_proba([["p"], [None]]), [[0.8, 0.2], [0.6, 0.4]])


@given(st.integers(0, 10**6), st.integers(1, 60), SETTINGS)
def test_any_table_gives_a_sound_tree(seed, rows, settings):
    X, y = messy(seed, rows)
    model = DecisionTree(**settings).fit(X, y)
    tree, grown = model.tree_, model.grown_
    for node in grown.nodes():
        if node.split:
            assert sum(child.counts for child in node.children) == pytest.approx(node.counts), "no weight is lost"
    fresh = messy(seed + 1, 10)[0]
    shares = model.predict_proba(fresh)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert trace(tree, model.schema_.encode(fresh)[0]).shares == pytest.approx(shares[0])
    assert len(model.to_text().splitlines()) == max(len(tree.nodes()) - 1, 1)
    assert same_tree(pickle.loads(pickle.dumps(model)).tree_, tree)


@hypothesis.settings(max_examples=20)
@given(st.integers(0, 10**6), SETTINGS)
def test_the_inspection_of_a_node_agrees_with_the_grower(seed, settings):
    model = DecisionTree(**settings).fit(*messy(seed, 40))
    tree = model.grown_
    for node in [node for node in tree.nodes() if node.split][:3]:
        look = Inspection(model.table_, rows_at(tree, model.table_, node.path), model.rules_)
        found = look.contenders()
        best = max(contender.merit for contender in found)
        assert look.counts == pytest.approx(node.counts)
        assert next(c for c in found if c.merit > best - 1e-10).option.split == node.split


@given(st.integers(0, 10**6), SETTINGS, st.sampled_from([None, 0, 2]))
def test_batches_and_replays_equal_plain_fits(seed, settings, depth):
    X, y = messy(seed, 45)
    parts = [(X, y), (X[:30], y[:30]), (X[15:], y[15:])]
    grown = DecisionTree(**settings | {"pruning": "none"}).fit_batch(parts)
    for model, part in zip(grown, parts, strict=True):
        wanted = {"max_depth": depth, "pruning": settings["pruning"], "ccp_alpha": 0.004, "confidence": 0.1}
        replayed, plain = model.replayed(**wanted), PlainTree(**settings | wanted).fit(*part)
        assert same_tree(replayed.tree_, plain.tree_)
        assert replayed.get_params() == plain.get_params()
        assert model.max_depth is None


def test_a_replay_grows_again_where_it_must():
    X, y = smooth(0)
    assert DecisionTree(max_depth=1).fit(X, y).replayed(max_depth=3).depth_ == 3


def test_tiny_numbers():
    X = [[1e-9], [2e-9], [3e-9], [4e-9]]
    assert DecisionTree().fit(X, list("aabb")).to_text() == "if x1 ≤ 2.5e−09 then a (2)\nif x1 > 2.5e−09 then b (2)"


@pytest.mark.parametrize(
    "pair",
    [
        (0.3, 0.30000000000000004),
        (0.1, 0.7),
        (1e15, 1e15 + 0.125),
        (-1e-320, 5e-324),
        (1 / 3, 1 / 3 + 1e-11),
        (1e90, 4e90),
    ],
)
def test_predictions_follow_the_rule_shown(pair):
    model, plain = (form().fit([[x] for x in pair], ["a", "b"]) for form in (DecisionTree, PlainTree))
    assert same_tree(model.tree_, plain.tree_)
    assert counts(model.tree_).tolist() == [[1, 1, 0], [1, 0, 1]]
    brief, exact = (float(model.wording_.outcomes(model.tree_, b)[0][2:].replace("−", "-")) for b in (True, False))
    assert pair[0] <= brief < pair[1]
    assert model.predict([[exact], [np.nextafter(exact, np.inf)]]).tolist() == ["a", "b"]


def test_a_midpoint_is_the_number_that_one_would_write():
    assert DecisionTree().fit([[0.1], [0.7]], ["a", "b"]).tree_.split.thresholds[0] == 0.4 != (0.1 + 0.7) / 2


def test_identical_rows_make_one_leaf_and_a_tie_goes_to_the_first_class():
    assert DecisionTree().fit([[1, 1]] * 3, list("bab")).to_text() == "always b (3/1)"
    assert DecisionTree().fit([[1, 1]] * 4, list("baba")).predict([[1, 1]]).tolist() == ["a"]


def test_a_very_deep_tree():
    X, y = np.arange(2000.0)[:, None], np.arange(2000) % 2
    model = DecisionTree().fit(X, y)
    assert (model.depth_, model.score(X, y), model.notes_) == (1999, 1, [])
    assert model.to_dot().count("->") == len(model.to_text().splitlines()) == 3998
    assert model.replayed(pruning="mdl").n_leaves_ == 1


def test_the_plain_form_handles_a_tree_that_is_deeper_than_the_recursion_limit():
    n = sys.getrecursionlimit() + 100
    X, y = np.arange(n)[:, None], np.arange(n) % 2
    model = DecisionTree(max_depth=0).fit(X, y)
    tree = grow(model.table_, model.table_.all_rows, Rules())
    assert tree.height == n - 1
    assert (class_shares(tree, 1.0 * X).argmax(axis=0) == y).all()
    assert same_tree(pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree))
    assert after_cuts(tree, cost_complexity(tree, gini, 0.1), model.table_).n_leaves == 1


def test_the_depth_limit_is_reported():
    model = DecisionTree().fit(np.arange(DEEPEST + 9)[:, None], np.arange(DEEPEST + 9) % 2)
    assert model.depth_ == DEEPEST
    assert "greatest depth" in model.notes_[0]
    assert (model.replayed(max_depth=5).notes_, model.replayed(max_depth=DEEPEST).notes_) == ([], model.notes_)


def test_every_row_of_a_long_table_is_used_in_memory_proportional_to_the_rows():
    def peak(rows):
        X, y = smooth(0, rows)
        tracemalloc.start()
        try:
            model = DecisionTree().fit(X, y)
            return model, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    (_, small), (model, large) = peak(5_000), peak(40_000)
    assert (model.flat_.weight[0], model.score(*smooth(0, 40_000)), model.notes_) == (40_000, 1, [])
    assert large < 10 * small


@pytest.mark.parametrize("algorithm", ["cart", "id3", "c45"])
def test_an_unseen_category_takes_the_nodes_majority(algorithm):
    model = DecisionTree(algorithm, min_samples_leaf=1).fit([["sunny"], ["rain"], ["rain"]], ["no", "yes", "yes"])
    assert model.predict_proba([["fog"]])[0] == pytest.approx([1 / 3, 2 / 3])


def test_a_column_of_many_categories_gets_no_empty_branches():
    X = pd.DataFrame({"name": pd.Categorical([7, 8, 90], range(100))})
    model = DecisionTree("id3").fit(X, list("abb"))
    assert model.n_leaves_ == 3
    assert model.predict([[7], [50]]).tolist() == ["a", "b"]


def test_a_weight_for_an_absent_class_is_noted():
    assert "'A'" in DecisionTree(class_weight={"A": 2}).fit([[0], [1]], ["a", "b"]).notes_[0]


def test_no_rows_to_predict():
    assert DecisionTree().fit(*smooth(0)).predict_proba(np.empty((0, 4))).shape == (0, 3)


def test_inside_scikit_learn():
    assert cross_val_score(clone(DecisionTree("c45", max_depth=4)), *smooth(0), cv=3).min() > 0.5


@pytest.mark.parametrize(
    "params",
    [
        {"algorithm": "c50"},
        {"criterion": "luck"},
        {"pruning": "hard"},
        {"max_depth": -1},
        {"min_samples_leaf": 0},
        {"confidence": 0.9},
        {"ccp_alpha": float("nan")},
        {"intervals": 1},
        {"class_weight": "even"},
        {"class_weight": {"a": 0}},
    ],
)
def test_a_bad_parameter_is_named(params):
    with pytest.raises(ValueError, match=next(iter(params))):
        DecisionTree(**params).fit([[0], [1]], ["a", "b"])
