"""The batched engine gives the trees, the predictions and the forests of the plain form."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.trees.bagging import NOT_ASKED, Urn, ballot, bootstrap, grow_forest, running_scores, vote
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.extensions import grow
from iaa_core.trees.fast.conversion import as_flat, as_nodes, root_view
from iaa_core.trees.fast.levels import grow_subsets
from iaa_core.trees.fast.sort_keys import sorted_with_tags
from iaa_core.trees.forest import PlainForest
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.keys import root_keys
from iaa_core.trees.table import Subset
from tests.trees.tables import SETTINGS, messy, same_tree, smooth, trees_of

STOPS = st.fixed_dictionaries(
    {},
    optional={
        "max_depth": st.integers(0, 4),
        "min_samples_split": st.just(7),
        "min_gain": st.just(0.05),
        "ccp_alpha": st.just(0.01),
        "confidence": st.just(0.05),
    },
)


def numbers(seed, rows):
    """Numbers alone, some of them tied."""
    X, y = smooth(seed, rows)
    return X.round(1 + seed % 2), y


def many_classes(seed, rows):
    """A number with no ties, one with many, and more classes than a few bits hold."""
    random = np.random.RandomState(seed)
    return np.column_stack([random.normal(size=rows), random.randint(-3, 4, rows)]), random.randint(0, 11, rows)


def out_of_bag_ballots(trees, X, keys, urn):
    for tree, times_drawn in zip(trees, bootstrap(keys, urn), strict=True):
        yield np.where(times_drawn == 0, ballot(tree, X), NOT_ASKED)


TABLES = st.sampled_from([messy, numbers, many_classes])


@settings(max_examples=225)
@given(TABLES, st.integers(0, 10**6), st.integers(1, 70), SETTINGS, STOPS)
def test_the_same_tree_and_the_same_answers(table, seed, rows, rules, stops):
    (X, y), fresh = table(seed, rows), table(seed + 1, 20)[0]
    plain = PlainTree(**rules, **stops).fit(X, y)
    fast = DecisionTree(**rules, **stops).fit(X, y)
    assert same_tree(fast.grown_, plain.grown_)
    assert same_tree(fast.tree_, plain.tree_)
    assert same_tree(as_nodes(as_flat(plain.tree_)), plain.tree_)
    for view, node in zip(root_view(fast.flat_).nodes(), plain.tree_.nodes(), strict=True):
        assert (view.n_leaves, view.most_branches) == (node.n_leaves, node.most_branches)
    assert (fast.to_text(), fast.depth_, fast.n_leaves_) == (plain.to_text(), plain.depth_, plain.n_leaves_)
    np.testing.assert_allclose(fast.predict_proba(fresh), plain.predict_proba(fresh), atol=1e-12)
    np.testing.assert_allclose(fast.feature_importances_, plain.feature_importances_, atol=1e-9)


@settings(max_examples=150)
@given(TABLES, st.integers(0, 10**6), st.integers(1, 60), SETTINGS, STOPS, st.sampled_from([0.5, 2, 4]))
def test_the_same_tree_of_weighted_rows(table, seed, rows, rules, stops, spread):
    (X, y), weights = table(seed, rows), np.random.RandomState(seed).lognormal(0, spread, rows)
    weights = np.ceil(weights) if seed % 3 == 0 else weights  # whole numbers also count towards the minimum sizes
    plain = PlainTree(**rules, **stops).fit(X, y, weights)
    fast = DecisionTree(**rules, **stops).fit(X, y, weights)
    assert same_tree(fast.grown_, plain.grown_)
    assert same_tree(fast.tree_, plain.tree_)


def test_light_nodes_are_split_as_well_as_heavy_ones():
    X, y = smooth(0, 400)
    weights = np.where(X[:, 3] > 0, 1e12, 1.0) * np.random.RandomState(0).uniform(1, 2, 400)
    model = DecisionTree().fit(X, y, weights)
    rows = model.table_.all_rows
    subsets = [rows.where(X[:, 3] > 0), rows.where(X[:, 3] <= 0)]
    assert same_tree(grow_subsets(model.table_, subsets, model.rules_)[1], grow(model.table_, subsets[1], model.rules_))


@settings(max_examples=15)
@given(TABLES, st.integers(0, 10**6), st.integers(2, 50))
def test_the_same_forest_of_weighted_rows(table, seed, rows):
    (X, y), weights = table(seed, rows), np.random.RandomState(seed).lognormal(0, 1, rows)
    plain = PlainForest(3, seed=seed).fit(X, y, weights)
    fast = RandomForest(3, seed=seed).fit(X, y, weights)
    assert all(map(same_tree, trees_of(fast), trees_of(plain)))
    np.testing.assert_array_equal(fast.predict_proba(X), plain.predict_proba(X))
    ballots = out_of_bag_ballots(trees_of(plain), plain.table_.X, root_keys(seed, 3), plain.urn_)
    np.testing.assert_array_equal(
        fast.oob_curve_, running_scores(ballots, plain.table_.y, len(plain.classes_), weights)
    )


@settings(max_examples=25)
@given(TABLES, st.integers(0, 10**6), SETTINGS)
def test_the_same_trees_of_some_of_the_rows(table, seed, rules):
    model = DecisionTree(**rules, max_depth=4).fit(*table(seed, 60))
    rows = model.table_.all_rows
    subsets = [rows.where(rows.index < 15), rows.where(rows.index >= 15)]
    for fast, subset in zip(grow_subsets(model.table_, subsets, model.rules_), subsets, strict=True):
        assert same_tree(fast, grow(model.table_, subset, model.rules_))


@settings(max_examples=40)
@given(
    TABLES,
    st.integers(0, 10**6),
    st.integers(1, 50),
    st.sampled_from([1, "sqrt", "all"]),
    st.sampled_from([None, 2]),
    st.sampled_from([None, "balanced"]),
)
def test_the_same_forest_and_the_same_vote(table, seed, rows, features, depth, weight):
    (X, y), fresh = table(seed, rows), table(seed + 1, 20)[0]
    (fast,) = RandomForest(3, depth, features, seed, weight).fit_batch([(X, y)])
    rows, keys = fast.table_, root_keys(seed, 3)
    trees = grow_forest(rows, fast.rules_, keys, Urn.of(rows))
    assert all(map(same_tree, trees_of(fast), trees))
    np.testing.assert_array_equal(fast.predict_proba(fresh), vote(trees, fast.schema_.encode(fresh)) / 3)
    curve = running_scores(out_of_bag_ballots(trees, rows.X, keys, Urn.of(rows)), rows.y, len(fast.classes_))
    np.testing.assert_array_equal(fast.oob_curve_, curve)


@pytest.mark.parametrize("features", [1, 2, "all"])
def test_a_forest_whose_nodes_draw_attributes_that_cannot_split_them(features):
    random = np.random.RandomState(0)
    X, y = random.randint(0, [1, 2, 3, 1, 5], size=(80, 5)).astype(float), random.randint(0, 3, 80)
    (fast,) = RandomForest(4, max_features=features).fit_batch([(X, y)])
    assert all(
        map(same_tree, trees_of(fast), grow_forest(fast.table_, fast.rules_, root_keys(0, 4), Urn.of(fast.table_)))
    )


@pytest.mark.parametrize("weight", [0.5, 255, 256, 10**7])
def test_the_same_tree_however_often_a_row_counts(weight):
    model = DecisionTree().fit(*numbers(0, 40))
    rows = Subset(np.arange(40), np.where(np.arange(40) % 3, 1, weight))
    assert same_tree(grow_subsets(model.table_, [rows], model.rules_)[0], grow(model.table_, rows, model.rules_))


@pytest.mark.parametrize("criterion", IMPURITIES)
def test_a_table_that_the_engine_works_through_in_blocks(criterion):
    random = np.random.default_rng(0)
    X = random.normal(size=(4_000, 60)).round(2)
    model = DecisionTree(criterion=criterion, max_depth=2).fit(X, X[:, 3] + X[:, 57] > X[:, 30])
    assert same_tree(model.tree_, grow(model.table_, model.table_.all_rows, model.rules_))


def test_a_forest_that_the_engine_grows_in_several_batches():
    X, y = smooth(0, 30_000)
    forest = RandomForest(8, max_depth=3, seed=4).fit(X, y)
    assert len(forest.flat_.batches) > 1
    for model in (forest, forest.replayed(n_trees=5), forest.replayed(n_trees=7, max_depth=2)):
        keys = root_keys(4, model.n_trees)
        trees = grow_forest(model.table_, model.rules_, keys, Urn.of(model.table_))
        assert len(trees_of(model)) == model.n_trees
        assert all(same_tree(model.tree(i), tree) for i, tree in enumerate(trees))
        np.testing.assert_array_equal(model.predict_proba(X), vote(trees, X) / model.n_trees)
        np.testing.assert_array_equal(
            model.oob_curve_, running_scores(out_of_bag_ballots(trees, X, keys, model.urn_), y, 3)
        )


def test_keys_too_long_to_pack_are_sorted_all_the_same():
    keys = np.random.default_rng(0).permutation(60).reshape(3, 20)
    np.testing.assert_array_equal(*(sorted_with_tags(keys.copy(), limit, np.arange(20)) for limit in (2**62, 60)))
