"""The tree, the forest, the neighbours and the network, and what all regressors share."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics, model_selection
from sklearn.ensemble import RandomForestRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from iaa_core import (
    FitError,
    LinearRegression,
    RandomForest,
    RegressionForest,
    RegressionNeighbours,
    RegressionNetwork,
    RegressionTree,
    cross_validate,
)
from iaa_core.neighbours.model import distances_to, k_nearest
from iaa_core.neighbours.regression import mean_of
from iaa_core.trees.regression import PlainRegressionTree
from iaa_core.trees.rules import DEEPEST, TOO_DEEP
from iaa_core.views.layout import svg_file
from iaa_core.views.regression.tree import NumberDiagram

MODELS = [
    LinearRegression(),
    LinearRegression(l2=0.1, l1=0.1),
    RegressionTree(),
    RegressionForest(10),
    RegressionNeighbours(),
    RegressionNetwork(),
]
EQUIVALENCE = [f"check_sample_weight_equivalence_on_{form}_data" for form in ("dense", "sparse")]


def exceptions(model):
    why = "The bootstrap depends on the rows' number and order."
    return dict.fromkeys(EQUIVALENCE, why) if isinstance(model, RegressionForest) else {}


with pytest.warns(UserWarning, match="does not inherit from"):
    every_check = parametrize_with_checks(MODELS, expected_failed_checks=exceptions, xfail_strict=True)


@every_check
def test_an_estimator_check(estimator, check):
    check(estimator)


def wavy(seed, n=300, d=3):
    random = np.random.RandomState(seed)
    X = random.uniform(-3, 3, (n, d)).astype(np.float32).astype(float)  # scikit-learn's trees keep no more digits
    return X, 3 * np.sin(X[:, 0]) + X[:, -1] ** 2 + random.normal(0, 0.3, n)


def awkward(seed, n):
    """Repeated values, few and many categories, and gaps."""
    random = np.random.RandomState(seed)
    X = pd.DataFrame({"x": random.normal(size=n), "step": random.randint(0, 4, n).astype(float)})
    X["few"], X["many"] = random.choice(list("abc"), n), random.choice(list("abcdefghijklmnop"), n)
    y = (X["x"] + X["step"] * (X["few"] == "a") + random.normal(size=n)).round(seed % 3).to_numpy()
    return X.mask(random.rand(n, 4) < 0.1 * (seed % 2)), y


@pytest.mark.parametrize(
    "change", [np.positive, lambda y: 1e-7 * y, lambda y: np.exp(3 * y)], ids=["y", "tiny", "wide"]
)
def test_a_whole_tree_is_that_of_scikit_learn_whatever_the_size_of_y(change):
    (X, y), fresh = wavy(0, d=1), wavy(1, d=1)[0]
    y = change(y)
    unit = np.abs(y).min()  # scikit-learn stops at a variance below 2e-16, whatever the units
    theirs = DecisionTreeRegressor(min_samples_leaf=3).fit(X, y / unit).predict(fresh) * unit
    np.testing.assert_allclose(RegressionTree(min_samples_leaf=3).fit(X, y).predict(fresh), theirs, rtol=1e-9)


def test_a_large_offset_changes_no_split():
    X, y = wavy(2)
    near, far = (RegressionTree(5, 5).fit(X, y.round(2) + offset).predict(X) for offset in (0, 1e10))
    np.testing.assert_allclose(far - 1e10, near, atol=1e-4)


def test_weights_and_importances_are_those_of_scikit_learn():
    (X, y), weights = wavy(3), np.random.RandomState(0).uniform(0.5, 3, 300)
    ours, theirs = (tree(max_depth=3).fit(X, y, weights) for tree in (RegressionTree, DecisionTreeRegressor))
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-12)


@given(st.integers(0, 10**6), st.integers(2, 50), st.sampled_from([1, 3]), st.booleans())
def test_the_engine_grows_the_plain_tree(seed, n, leaf, weighted):
    X, y = awkward(seed, n)
    weights = np.random.RandomState(seed).choice([1, 2, 0.5 * (1 + seed % 2)], n) if weighted else None
    fast, plain = (form(4, leaf).fit(X, y, weights) for form in (RegressionTree, PlainRegressionTree))
    assert [node.split for node in fast.tree_.nodes()] == [node.split for node in plain.tree_.nodes()]
    np.testing.assert_allclose(fast.predict(X), plain.predict(X), atol=1e-9)


@given(st.integers(0, 10**6), st.integers(1, 40), st.sampled_from([1, 3]), st.sampled_from([0, 2, None]))
def test_the_engine_grows_the_plain_tree_of_one_column(seed, n, leaf, depth):
    random = np.random.RandomState(seed)
    samples = [
        (random.normal(size=(size, 1)).round(seed % 3), random.normal(size=size).round(seed % 4)) for size in (n, 7)
    ]
    for fast, sample in zip(RegressionTree(depth, leaf).fit_batch(samples), samples, strict=True):
        plain = PlainRegressionTree(depth, leaf).fit(*sample)
        assert [node.split for node in fast.tree_.nodes()] == [node.split for node in plain.tree_.nodes()]
        for measure in ("mean", "support"):
            ours, theirs = (list(map(getattr(tree.wording_, measure), tree.tree_.nodes())) for tree in (fast, plain))
            assert ours == pytest.approx(theirs, abs=1e-12)
        assert fast.wording_.impurity(fast.tree_, "variance") == pytest.approx(sample[1].var(), abs=1e-12)
        np.testing.assert_allclose(fast.predict(sample[0] + 0.3), plain.predict(sample[0] + 0.3), atol=1e-12)


def assert_folds_predict_as_their_trees(model, X, y, parts, form):
    whole, *folds = model.fit_with_folds(X, y, parts)
    own, *trees = (form(**model.get_params()).fit(X[part], y[part]) for part in [slice(None), *parts])
    assert [node.split for node in whole.tree_.nodes()] == [node.split for node in own.tree_.nodes()]
    assert whole.notes_ == own.notes_
    for ours, theirs in zip([whole, *folds], [own, *trees], strict=True):
        thresholds = theirs.steps_[0]
        fresh = np.concatenate([X[:, 0], thresholds, np.nextafter(thresholds, np.inf)])[:, None]
        np.testing.assert_allclose(ours.predict(fresh), theirs.predict(fresh), rtol=1e-12, atol=1e-12)


@given(st.integers(0, 10**6), st.integers(2, 40), st.sampled_from([1, 1, 3]), st.sampled_from([0, 2, 5, None]))
def test_folds_predict_as_their_plain_trees(seed, n, leaf, depth):
    random = np.random.RandomState(seed)
    X, y = random.normal(size=(n, 1)).round(seed % 3), random.normal(size=n).round(seed % 4)
    parts = [random.permutation(n)[: random.randint(1, n)] for _ in range(seed % 5)]
    assert_folds_predict_as_their_trees(RegressionTree(depth, leaf), X, y, parts, PlainRegressionTree)


def test_a_fold_stops_at_the_greatest_depth_as_its_tree_does():
    rows = np.arange(DEEPEST + 50)
    X, y = 1.0 * rows[:, None], rows % 2.0
    assert RegressionTree().fit(X[9:], y[9:]).notes_ == [TOO_DEEP]
    assert_folds_predict_as_their_trees(RegressionTree(), X, y, [rows[9:]], RegressionTree)


@pytest.mark.parametrize(("alpha", "first"), [(0.05, 0), (0, 1e30)], ids=["pruned", "blurred"])
def test_folds_that_need_their_trees_grow_them(alpha, first):
    X, y = wavy(20, 60, 1)
    model, y[0] = RegressionTree(ccp_alpha=alpha), first
    assert_folds_predict_as_their_trees(model, X, y, [np.arange(40), np.arange(20, 60)], RegressionTree)


def test_a_tree_in_words_and_pictures():
    model = RegressionTree(1).fit(pd.DataFrame({"<b>": [1, 2, 3, 4]}), [1000, 3000, 9000, 9000])
    assert model.to_text() == "if <b> ≤ 2.5 then 2000 (2)\nif <b> > 2.5 then 9000 (2)"
    assert "variance 1000000" in svg_file(model.to_dot())
    picture = NumberDiagram(model.wording_).svg()
    assert all(text in picture for text in ("&lt;b&gt;", "mean 5500", ">2000<", "sd 1000", "2 rows"))


def test_each_tree_of_a_forest_is_that_of_scikit_learn_on_its_sample():
    (X, y), fresh = wavy(4, d=1), wavy(5, d=1)[0]
    forest = RegressionForest(7, max_depth=4).fit(X, y)
    theirs = [DecisionTreeRegressor(max_depth=4).fit(X, y, forest.times_drawn(i)).predict(fresh) for i in range(7)]
    np.testing.assert_allclose(forest.answers(fresh), theirs)
    np.testing.assert_allclose(forest.predict(fresh), np.mean(theirs, axis=0))


@pytest.mark.parametrize("features", [1, None])
def test_a_forest_is_as_good_as_that_of_scikit_learn(features):
    ours, theirs = RegressionForest(40, max_features=features), RandomForestRegressor(40, max_features=features)
    scores = [model.set_params(random_state=0).fit(*wavy(6)).score(*wavy(7)) for model in (ours, theirs)]
    assert scores[0] == pytest.approx(scores[1], abs=0.03)


@pytest.mark.parametrize("k", [1, 5, 51])
@pytest.mark.parametrize("d", [1, 3])
def test_the_neighbours_are_those_of_scikit_learn(k, d):
    (X, y), fresh = wavy(8, d=d), 2 * wavy(9, d=d)[0]
    ours, theirs = RegressionNeighbours(k).fit(X, y), KNeighborsRegressor(k).fit(X, y)
    for rows in (fresh, fresh[:2]):
        np.testing.assert_allclose(ours.predict(rows), theirs.predict(rows))


@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(1, 12), st.integers(1, 2), st.sampled_from([3, 60]))
def test_tied_neighbours_share_their_places(seed, n, k, d, levels):
    random = np.random.RandomState(seed)
    X, y, fresh = random.randint(0, levels, (n, d)), random.normal(size=n), random.randint(0, 2 * levels, (30, d)) / 2
    k = min(k, n)
    plain = [mean_of(k_nearest(distances_to(x, X), k), y, k) for x in fresh]
    np.testing.assert_allclose(RegressionNeighbours(k).fit(X[::-1], y[::-1]).predict(fresh), plain, atol=1e-12)


def test_a_networks_step_follows_finite_differences_of_its_squared_error():
    X, y = wavy(10, 30)
    model = RegressionNetwork((3,), rate=0.1, epochs=1, optimiser="descent").fit(X, y)
    start = model.replayed(0)
    theta, slopes = start._weights, []
    for step in 1e-5 * np.eye(len(theta)):
        costs = []
        for start._weights in (theta + step, theta - step):
            costs.append(np.mean(((start.predict(X) - y) / y.std()) ** 2) / 2)
        slopes.append((costs[0] - costs[1]) / 2e-5)
    np.testing.assert_allclose((theta - model._weights) / 0.1, slopes, atol=1e-5)


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_a_network_learns_in_any_units(unit):
    (X, y), (fresh, truth) = wavy(11), wavy(12)
    assert RegressionNetwork().fit(unit * X, unit * y).score(unit * fresh, unit * truth) > 0.95


def test_divergence_names_its_fold():
    with pytest.raises(FitError, match=r"Fold 1 has no score\. Training diverged"):
        cross_validate(RegressionNetwork(activation="relu", rate=10, optimiser="descent"), *wavy(13))


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("rows", [wavy(14, 80), awkward(1, 80)], ids=["numbers", "awkward"])
def test_cross_validation_equals_scikit_learns_loop_over_the_same_folds(model, rows):
    (X, y), model = rows, model.unfitted(epochs=20) if isinstance(model, RegressionNetwork) else model
    result = cross_validate(model, X, y, k=4)
    folds = [(result.folds.training(i), held_out) for i, held_out in enumerate(result.folds.held_out)]
    theirs = model_selection.cross_val_predict(model, X, y, cv=folds)
    np.testing.assert_allclose(result.predictions, theirs, atol=1e-5)
    np.testing.assert_allclose(result.scores, [metrics.r2_score(y[own], theirs[own]) for _, own in folds], atol=1e-5)
    assert [errors.r2 for errors in result.fold_errors] == pytest.approx(result.scores)
    measures = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    assert list(vars(result.errors).values()) == pytest.approx([each(y, theirs) for each in measures], abs=1e-5)


def test_folds_of_one_row_leave_no_nan_in_the_mean():
    X, y = wavy(15, 12)
    result = cross_validate(LinearRegression(), X, y, k=12)
    theirs = model_selection.cross_val_predict(LinearRegression(), X, y, cv=model_selection.LeaveOneOut())
    assert [result.mean, result.errors.r2] == pytest.approx([metrics.r2_score(y, theirs)] * 2)
    assert "against the variance of all the rows" in result.notes[0]
    assert np.isfinite([cross_validate(LinearRegression(), X[:7], each).mean for each in (y[:7], np.ones(7))]).all()


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize(
    "model", [RegressionNeighbours(), RegressionTree(min_samples_leaf=3), RegressionForest(3)], ids=repr
)
def test_one_huge_y_does_not_blur_the_predictions_far_from_it(model, d):
    X, y = wavy(18, d=d)
    X[0], rows = 50, (X < 2).all(axis=1) & (np.arange(300) > 0)
    large, huge = (model.unfitted().fit(X, np.append(first, y[1:])).predict(X[rows]) for first in (1e4, 1e30))
    assert np.median(np.abs(large - huge)) < 1e-9


@pytest.mark.parametrize("forest", [RegressionForest, RandomForest])
def test_a_fitted_forest_keeps_its_answers_when_a_parameter_changes(forest):
    X, y = wavy(19, 40)
    model = forest(4).fit(X, y > 3)
    answer = getattr(model, "predict_proba", model.predict)
    before = answer(X)
    model.set_params(n_trees=8)
    np.testing.assert_array_equal(answer(X), before)


@pytest.mark.parametrize("model", [RegressionTree(), RegressionNeighbours(1)], ids=repr)
def test_a_table_that_was_pasted_twice_does_not_make_noise_look_learnable(model):
    X, y = wavy(16, 100)[0], np.random.RandomState(0).normal(size=100)
    assert cross_validate(model, np.tile(X, (2, 1)), np.tile(y, 2)).errors.r2 < 0


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_constant_is_predicted_and_a_saved_model_predicts_alike(model):
    X, y = wavy(17, 40)
    assert model.unfitted().fit(X, np.full(40, 0.1)).predict(2 * X) == pytest.approx(0.1, rel=1e-14)
    fitted = model.unfitted().fit(X, y)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(fitted)).predict(X), fitted.predict(X))
    assert fitted.predict(X[:0]).shape == (0,)
