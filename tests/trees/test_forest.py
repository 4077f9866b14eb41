import math

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.trees.impurity import winners
from iaa_core.trees.prediction import class_shares
from tests.trees.tables import counts, messy, same_tree, smooth, trees_of


def test_about_as_good_as_scikit_learn():
    (X, y), fresh = smooth(0), smooth(1, 2000)
    ours, theirs = RandomForest().fit(X, y), RandomForestClassifier(oob_score=True, random_state=0).fit(X, y)
    assert ours.score(*fresh) == pytest.approx(theirs.score(*fresh), abs=0.015)
    assert ours.score(*fresh) > DecisionTree().fit(X, y).score(*fresh) + 0.03
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.03)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_, abs=0.025)


@pytest.mark.parametrize("rows", [80, 200])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_vote_and_the_out_of_bag_score_tree_by_tree(seed, rows):
    X, y = messy(seed, rows)
    model = RandomForest(12).fit(X, y)
    ballots = np.array([np.eye(3)[winners(class_shares(tree, model.schema_.encode(X)))] for tree in trees_of(model)])
    np.testing.assert_allclose(model.predict_proba(X), ballots.mean(axis=0))
    votes = (ballots * (np.array([model.times_drawn(i) for i in range(12)]) == 0)[:, :, None]).sum(axis=0)
    assert model.oob_score_ == pytest.approx(np.mean((votes.argmax(axis=1) == y)[votes.any(axis=1)]))


def test_a_tree_is_cart_on_its_bootstrap_sample():
    X, y = smooth(0)
    model = RandomForest(3, max_depth=2, max_features="all").fit(X, y)
    drawn = model.times_drawn(2)
    assert drawn.sum() == 400
    assert np.mean(drawn == 0) == pytest.approx(1 / math.e, abs=0.05)
    plain = DecisionTree(max_depth=2).fit(X.repeat(drawn, axis=0), y.repeat(drawn)).tree_
    np.testing.assert_array_equal(counts(trees_of(model)[2]), counts(plain))


def test_attributes_are_drawn_evenly_and_constant_ones_do_not_stop_growth():
    X, y = smooth(0, 60)
    roots = [tree.split.attribute for tree in trees_of(RandomForest(400, max_depth=1, max_features=1).fit(X, y))]
    assert np.bincount(roots).min() > 70
    padded = np.column_stack([np.zeros((60, 9)), X[:, 0]])
    tree = trees_of(RandomForest(1, max_features=1).fit(padded, y))[0]
    assert min(node.shares.max() for node in tree.nodes() if not node.split) == 1


def test_a_replayed_forest_is_the_forest_that_a_fit_gives():
    X, y = messy(2, 70)
    large = RandomForest(9, seed=4).fit(X, y)
    for params in ({"n_trees": 5}, {"n_trees": 7, "max_depth": 2}, {"n_trees": 11}):
        replayed, plain = large.replayed(**params), RandomForest(seed=4, **params).fit(X, y)
        assert all(same_tree(replayed.tree(i), plain.tree(i)) for i in range(params["n_trees"]))
        np.testing.assert_array_equal(replayed.predict_proba(X), plain.predict_proba(X))
        np.testing.assert_array_equal(replayed.oob_curve_, plain.oob_curve_)
    assert len(large.oob_curve_) == 9
    assert not same_tree(large.tree(0), RandomForest(1, seed=5).fit(X, y).tree(0))


def test_one_row_leaves_nothing_out_of_bag():
    assert math.isnan(RandomForest(3).fit([[1]], ["a"]).oob_score_)


@pytest.mark.parametrize("params", [{"n_trees": 0}, {"max_features": 0}, {"max_features": "some"}, {"seed": -1}])
def test_a_bad_parameter_is_named(params):
    with pytest.raises(ValueError, match=next(iter(params))):
        RandomForest(**params).fit([[0], [1]], ["a", "b"])
