"""What the engine does only for large tables. Its limits are lowered here, so that the plain form can keep up."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.cache import size_of
from iaa_core.jobs import finished
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest, RegressionForest, RegressionTree
from iaa_core.trees.bagging import grow_forest, vote
from iaa_core.trees.boosting import PlainBoost
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.fast.packed_tree import PackedTree
from iaa_core.trees.keys import root_keys
from iaa_core.trees.regression import PlainRegressionTree
from tests.trees.tables import SETTINGS, messy, same_tree, smooth, trees_of

LIMITS = st.fixed_dictionaries(
    {
        "sort_keys._COUNTS_AT_ONCE": st.sampled_from([1, 600, 10**5]),
        "sort_keys._PLACES_FOR_A_ROW": st.sampled_from([0, 1, 100]),
        "sort_keys._PLACES_IN_ANY_CASE": st.just(0),
        "splitting._LARGEST_RUNNING_SUM": st.sampled_from([0, 10**5]),
        "choosing._CELLS_TO_SPARE": st.sampled_from([0, 10**4]),
        "routing._MOST_CODES": st.sampled_from([2, 63]),
        "routing._ROWS_AT_ONCE": st.just(17),
        "routing._FIRST_STUCK_ROWS": st.just(3),
        "flat_forest._ROWS_AT_ONCE": st.sampled_from([50, 10**5]),
        "flat_forest._MOST_UNPACKED": st.sampled_from([0, 10**5]),
    }
)
SEEDS = st.integers(0, 10**6)


@contextmanager
def lowered(limits):
    with ExitStack() as stack:
        for name, value in limits.items():
            stack.enter_context(patch(f"iaa_core.trees.fast.{name}", value))
        yield


def with_names(seed, rows):
    """`messy`, and a column of many names, of which other rows will have new ones."""
    X, y = messy(seed, rows)
    names = pd.Series(np.random.RandomState(seed).zipf(1.2, rows) % 90).astype(str)
    return X.assign(name=names.mask(X["a"].isna())), y


def with_numbers(seed, rows):
    X, y = with_names(seed, rows)
    return X, y + np.random.RandomState(seed).normal(size=rows)


@settings(max_examples=60)
@given(SEEDS, st.integers(2, 90), SETTINGS, LIMITS, st.booleans())
def test_the_same_tree_whatever_the_limits(seed, rows, rules, limits, has_weights):
    (X, y), fresh = with_names(seed, rows), with_names(seed + 1, 30)[0]
    weights = np.random.RandomState(seed).lognormal(size=rows) if has_weights else None
    plain = PlainTree(**rules).fit(X, y, weights)
    with lowered(limits):
        fast = DecisionTree(**rules).fit(X, y, weights)
        np.testing.assert_allclose(fast.predict_proba(fresh), plain.predict_proba(fresh), atol=1e-12)
    assert same_tree(fast.tree_, plain.tree_)


@settings(max_examples=20)
@given(SEEDS, st.integers(2, 70), LIMITS)
def test_the_same_regression_tree_whatever_the_limits(seed, rows, limits):
    X, y = with_numbers(seed, rows)
    with lowered(limits):
        assert same_tree(RegressionTree().fit(X, y).tree_, PlainRegressionTree().fit(X, y).tree_)


@settings(max_examples=20)
@given(SEEDS, st.integers(2, 60), st.sampled_from([1, "sqrt"]), LIMITS)
def test_the_same_forest_whatever_the_limits(seed, rows, features, limits):
    (X, y), fresh = with_names(seed, rows), with_names(seed + 1, 30)[0]
    with lowered(limits):
        whole = RandomForest(5, max_features=features, seed=seed).fit(X, y)
        for forest in (whole, whole.replayed(n_trees=4, max_depth=2)):
            trees = grow_forest(forest.table_, forest.rules_, root_keys(seed, forest.n_trees), forest.urn_)
            votes = vote(trees, forest.schema_.encode(fresh))
            assert all(same_tree(*pair) for pair in zip(trees_of(forest), trees, strict=True))
            np.testing.assert_array_equal(forest.predict_proba(fresh), votes / forest.n_trees)
            np.testing.assert_array_equal(forest.predict(fresh), forest.classes_[votes.argmax(axis=1)])


def test_the_pieces_of_rows_count_in_a_table_of_numbers_alone():
    X, y = smooth(0, 50)
    X[::5] = np.nan
    assert same_tree(*(form(max_depth=2).fit(X, y).tree_ for form in (DecisionTree, PlainTree)))
    with lowered({"sort_keys._PLACES_FOR_A_ROW": 0, "sort_keys._PLACES_IN_ANY_CASE": 0}):
        assert same_tree(*(form().fit(X[:, :1].round(1), y).tree_ for form in (DecisionTree, PlainTree)))


def test_a_column_of_more_categories_than_the_table_of_children_holds():
    random = np.random.RandomState(0)
    X = pd.DataFrame({"name": pd.Categorical(random.randint(0, 300, 900))})
    y, fresh = random.randint(0, 2, 900), pd.DataFrame({"name": pd.Categorical([*range(310), None])})
    for algorithm in ("cart", "id3"):
        fast, plain = (form(algorithm, max_depth=3).fit(X, y) for form in (DecisionTree, PlainTree))
        assert same_tree(fast.tree_, plain.tree_)
        np.testing.assert_allclose(fast.predict_proba(fresh), plain.predict_proba(fresh), atol=1e-12)


@pytest.mark.parametrize(("kind", "table"), [(RandomForest, with_names), (RegressionForest, with_numbers)])
def test_a_packed_forest_is_small_and_loses_nothing(kind, table):
    X, y = table(1, 1_000)
    roomy = kind(4).fit(X, y)
    with lowered({"flat_forest._MOST_UNPACKED": 0}):
        packed = kind(4).fit(X, y)
    assert all(isinstance(batch, PackedTree) for batch in packed.flat_.batches)
    assert size_of(packed.flat_) < size_of(roomy.flat_) / 3
    for one, other in zip(packed.flat_.trees(), roomy.flat_.trees(), strict=True):
        for name in ("attribute", "first", "leeway", "members", "member_branch"):
            np.testing.assert_array_equal(*(getattr(tree, name) for tree in (one, other)))
        np.testing.assert_array_equal(one.thresholds[:, ~one.is_leaf], other.thresholds[:, ~other.is_leaf])
        np.testing.assert_allclose(one.counts, other.counts, atol=1e-9)
    assert packed.score(X, y) == pytest.approx(roomy.score(X, y), abs=1e-12)
    assert packed.predict(X[:0]).shape == (0,)


@pytest.mark.parametrize("depth", [1, 3])
def test_boosting_that_works_through_the_columns_in_blocks(depth):
    X, y = smooth(0, 80)
    X = np.column_stack([np.zeros(80), X.round(1), X[:, 0].round(1)])  # a block with no gap, and a tie between blocks
    with lowered({"reweighted._SUMS_AT_ONCE": 1}):
        fast, plain = (form(6, depth).fit(X, y) for form in (AdaBoost, PlainBoost))
    assert all(same_tree(fast.tree(i), plain.tree(i)) for i in range(6))


@pytest.mark.parametrize("has_weights", [False, True])
@pytest.mark.parametrize(
    "model", [DecisionTree(), RandomForest(4), AdaBoost(4), RegressionTree(), RegressionForest(3)], ids=repr
)
def test_a_fit_in_steps_reports_its_progress_and_gives_the_same_models(model, has_weights):
    samples = [messy(1, 60), messy(3, 80)]
    weights = [np.random.RandomState(0).uniform(0.1, 2, len(y)) for _, y in samples] if has_weights else []
    with lowered({"levels._WORK_IN_A_STEP": 500}), patch("iaa_core.trees.regression._CELLS_IN_ONE_STEP", 0):
        shares = list(model.fit_in_steps(samples, weights))
        fitted = finished(model.fit_in_steps(samples, weights))
    assert all(isinstance(share, float) for share in shares)
    assert (len(set(shares)) > 4, shares, shares[-1]) == (True, sorted(shares), 1)
    for stepped, (X, y), own in zip(fitted, samples, weights or [None, None], strict=True):
        at_once = model.unfitted().fit(X, y, own)
        np.testing.assert_allclose(stepped.predict(X), at_once.predict(X), atol=1e-12)
        np.testing.assert_allclose(stepped.feature_importances_, at_once.feature_importances_, atol=1e-12)


@pytest.mark.parametrize("model", [RandomForest(7), AdaBoost(7), AdaBoost(7, None)], ids=repr)
def test_the_probabilities_of_several_sizes_are_those_of_separate_fits(model):
    (X, y), fresh, sizes = messy(2, 80), messy(1, 30)[0], [7, 1, 4, 4]
    weights = 1.0 * (y != 1)  # a class that is not learnt keeps its column
    fitted = model.unfitted().fit(X, y, weights)
    for n, shares in zip(sizes, fitted.predict_proba_for(fresh, sizes), strict=True):
        np.testing.assert_allclose(shares, model.unfitted(n_trees=n).fit(X, y, weights).predict_proba(fresh))
    with pytest.raises(ValueError, match="n_trees"):
        fitted.predict_proba_for(fresh, [8])


@pytest.mark.parametrize("model", [DecisionTree(), RandomForest(3), AdaBoost(3, 2), RegressionForest(2)], ids=repr)
@pytest.mark.parametrize("has_gaps", [False, True])
def test_the_layout_of_the_rows_in_memory_makes_no_difference(model, has_gaps):
    X, y = smooth(0, 90)
    X[::7, 1] = np.nan if has_gaps else 0.0
    expected = model.unfitted().fit(X, y).predict(X)
    for rows in (np.asfortranarray(X), X.repeat(2, axis=1)[:, ::2], X[::-1].copy()[::-1]):
        np.testing.assert_array_equal(model.unfitted().fit(rows, y).predict(rows), expected)


@pytest.mark.parametrize("model", [DecisionTree(), RandomForest(2), AdaBoost(2)], ids=repr)
def test_a_model_keeps_its_own_rows(model):
    X, y = smooth(0, 40)
    for rows in (X, pd.DataFrame(X), pd.DataFrame(X).astype({0: "category"})):
        kept = model.unfitted().fit(rows, y).table_.X
        assert not any(np.shares_memory(kept, np.asarray(rows)[:, j]) for j in range(4))
