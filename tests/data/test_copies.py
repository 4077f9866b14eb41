"""Copies of a row stay on one side of every split. Rows that are equal by chance are not copies."""

import numpy as np
import pandas as pd
import pytest

from iaa_core import DecisionTree, RandomForest, cross_validate, read_dataset
from iaa_core.data.copies import count_copies, find_originals
from iaa_core.data.schema import encode_labels
from iaa_core.evaluation.split import split_rows

NOISE = {
    "numbers": lambda rng, n: rng.randn(n, 3).round(2),
    "two numbers": lambda rng, n: rng.randn(n, 2).round(2),
    "categories": lambda rng, n: pd.DataFrame(rng.choice([*"abcd"], (n, 7))),
    "mixed, with gaps": lambda rng, n: pd.DataFrame(rng.randn(n, 3)).mask(rng.rand(n, 3) < 0.1).assign(c="k"),
    "messages": lambda rng, n: pd.Series([" ".join(w) for w in rng.choice([*map("w{}x".format, "abcdefgh")], (n, 6))]),
}


def oversampled(kind, seed):
    """The rows, their classes, and which of the 100 different rows each one is."""
    rng = np.random.RandomState(seed)
    X, y = pd.DataFrame(NOISE[kind](rng, 100)), (np.arange(100) < 12).astype(int)
    source = rng.permutation(np.r_[np.arange(100), rng.randint(0, 12, 76)])
    return X.take(source), y[source], source


@pytest.mark.parametrize("kind", NOISE)
@pytest.mark.parametrize("seed", range(5))
def test_no_split_parts_a_copy_from_its_original(kind, seed):
    X, y, source = oversampled(kind, seed)
    result = cross_validate(DecisionTree(max_depth=1), X, y, seed=seed)
    assert "copies of other rows" in result.notes[0]
    for parts in result.folds.held_out, split_rows(y, 0.3, seed, find_originals(X, y)):
        assert sorted(np.concatenate(parts)) == list(range(len(y)))
        assert sum(len(set(source[part])) for part in parts) == 100


@pytest.mark.parametrize("trees", [2, 60], ids=["the plain form", "the engine"])
def test_a_forest_draws_a_copy_with_its_original(trees):
    X, y, source = oversampled("numbers", 0)
    forest = RandomForest(trees).fit(X, y)
    assert pd.Series(forest.times_drawn(1)).groupby(source).nunique().max() == 1
    assert forest.oob_score_ < 0.7


def test_pruning_holds_out_a_copy_with_its_original():
    X, y, _ = oversampled("numbers", 0)
    tree = DecisionTree(pruning="reduced-error").fit(X, y)
    assert not set(map(tuple, tree.table_.X)) & set(map(tuple, tree.held_out_.X))


def test_the_test_rows_keep_their_share_of_each_class():
    X, y, _ = oversampled("numbers", 0)
    assert np.bincount(y[split_rows(y, 0.25, 0, find_originals(X, y))[1]]) == pytest.approx([22, 22], abs=3)


@pytest.mark.parametrize("times", [2, 3])
def test_a_table_of_categories_that_is_pasted_again_has_copies(times):
    rng = np.random.RandomState(0)
    X, y = np.tile(rng.randint(0, 2, (200, 10)), (times, 1)), np.tile(rng.randint(0, 2, 200), times)
    assert np.ptp(find_originals(X, y).reshape(times, 200), axis=0).max() == 0


def test_leave_one_out_leaves_out_a_row_with_its_copies():
    X, y, _ = oversampled("numbers", 0)
    assert len(cross_validate(DecisionTree(max_depth=1), X, y, len(y), stratified=False).scores) == 100


@pytest.mark.parametrize("seed", range(60))
def test_rows_that_are_equal_by_chance_are_no_copies(seed):
    rng = np.random.RandomState(seed)
    n, columns, levels = rng.choice([20, 100, 1000]), rng.randint(1, 7), rng.randint(2, 6)
    X = rng.choice(levels, (n, columns), p=rng.dirichlet(np.full(levels, 2)))
    indicators, ages = np.eye(levels)[X[:, :3]].reshape(n, -1), rng.randint(18, 80, (n, 1))
    tables = [X, indicators, np.tile(X[:, :2], 3), (5 * rng.randn(n, 2)).round(), ages]
    for y in rng.randint(0, 2, n), X[:, :2].sum(axis=1) % 2, X.sum(axis=1) % 2, ages[:, 0] // 15:
        assert [count_copies(find_originals(table, y)) for table in tables] == [0] * 5


@pytest.mark.parametrize(
    ("name", "copies"),
    [("vote.arff", 0), ("zoo.tab", 0), ("titanic_train.csv", 0), ("iris.data", 0),
     ("winequality-red-decimal-comma.csv", 240)],
)  # fmt: skip
def test_real_tables(samples, name, copies):
    data = read_dataset(samples / name)
    assert data.X.duplicated().any()
    assert count_copies(data.originals) == count_copies(find_originals(data.X, encode_labels(data.y)[1])) == copies
