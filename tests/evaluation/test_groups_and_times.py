import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import TimeSeriesSplit

from iaa_core.errors import DataError
from iaa_core.evaluation.groups import group_folds, group_split, with_copies
from iaa_core.evaluation.time_order import time_folds, time_split

ROWS = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 12)), min_size=2, max_size=40)


@given(ROWS.filter(lambda rows: len({group for _, group in rows}) > 1), st.integers(2, 10), st.integers(0, 9))
def test_no_group_is_on_two_sides_and_no_side_is_empty(rows, k, seed):
    labels, groups = np.array(rows).T
    folds = group_folds(labels, groups, k, seed)
    assert len(folds) == min(k, len(set(groups)))
    for parts in (folds.held_out, group_split(labels, groups, k / 20, seed)):
        assert sorted(np.concatenate(parts)) == list(range(len(rows)))
        assert (all(map(len, parts)), sum(len(set(groups[part])) for part in parts)) == (True, len(set(groups)))


def test_many_groups_give_each_part_its_share_of_each_class_and_each_seed_another_split():
    random = np.random.RandomState(0)
    groups = random.randint(300, size=3_000)
    labels = (random.rand(300) < 0.2).astype(int)[groups]
    tests = [group_split(labels, groups, 0.2, seed)[1] for seed in range(3)]
    for part in (*tests, *group_folds(labels, groups).held_out):
        assert np.bincount(labels[part]) / np.bincount(labels) == pytest.approx(0.2, abs=0.02)
    assert len(np.intersect1d(tests[0], tests[1])) < len(tests[0]) / 2


def test_copies_join_their_groups():
    joined = with_copies(np.array([0, 1, 1, 2, 2, 3]), np.array([0, 0, 2, 2, 4, 5]))
    assert (joined == joined[0]).tolist() == [True] * 5 + [False]


def test_folds_in_time_order_are_those_of_scikit_learn():
    folds = time_folds(np.arange(120), 5)
    for i, (earlier, later) in enumerate(TimeSeriesSplit(5).split(range(120))):
        assert (folds.training(i).tolist(), folds.held_out[i].tolist()) == (earlier.tolist(), later.tolist())


@given(st.lists(st.integers(0, 9), min_size=2, max_size=40).map(sorted), st.integers(2, 10))
def test_a_model_learns_only_from_strictly_earlier_rows(times, k):
    times, pairs = np.array(times), []
    try:
        pairs.append(time_split(times, k / 20))
        folds = time_folds(times, k)
        pairs += [(folds.training(i), rows) for i, rows in enumerate(folds.held_out)]
    except DataError:
        assert len(pairs) == (len(set(times)) > 1)
    assert all(times[earlier].max() < times[later].min() for earlier, later in pairs)
