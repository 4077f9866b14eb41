"""Setting test rows aside, and the interval around their score."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from iaa_core.errors import DataError
from iaa_core.evaluation.metrics import wilson_interval
from iaa_core.evaluation.split import rows_alone, split_rows


@given(st.lists(st.integers(1, 60), min_size=2, max_size=6), st.sampled_from([0.1, 0.2, 0.5]), st.integers(0, 99))
def test_every_row_is_in_one_part_and_every_class_keeps_a_training_row(counts, share, seed):
    labels = np.random.RandomState(0).permutation(np.repeat(np.arange(len(counts)), [counts[0] + 1, *counts[1:]]))
    training, test = split_rows(labels, share, seed)
    assert sorted([*training, *test]) == list(range(len(labels)))
    assert (len(test) > 0, set(labels[training])) == (True, set(labels))


@given(st.lists(st.integers(10, 300), min_size=2, max_size=6), st.sampled_from([0.1, 0.2, 0.5]), st.integers(0, 99))
def test_each_class_gives_its_share_to_within_a_row_or_two(counts, share, seed):
    labels = np.repeat(np.arange(len(counts)), counts)
    _, test = split_rows(labels, share, seed)
    assert len(test) == round(share * len(labels))
    assert np.abs(np.bincount(labels[test], minlength=len(counts)) - share * np.array(counts)).max() < 2


def test_the_seed_alone_decides_the_split():
    labels = np.arange(100) % 2
    first, again, other = (split_rows(labels, 0.2, seed)[1].tolist() for seed in (3, 3, 4))
    assert first == again != other


def test_there_is_no_split_if_each_class_has_one_row():
    with pytest.raises(DataError, match="only one row"):
        split_rows(np.arange(3), 0.2)


def test_rows_alone_do_not_list_the_categories_of_other_rows():
    X = pd.DataFrame({"colour": pd.Categorical(["red", "blue", "green", None]), "size": [1.0, 2, 3, 4]})
    part = rows_alone(X, np.array([0, 1, 3]))
    assert (part["colour"].cat.categories.tolist(), part["size"].tolist()) == (["blue", "red"], [1, 2, 4])
    assert len(X["colour"].cat.categories) == 3


@given(st.integers(1, 20_000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_the_interval_is_wilsons(counts):
    expected = binomtest(*counts).proportion_ci(0.95, "wilson")
    assert wilson_interval(*counts) == pytest.approx((expected.low, expected.high), abs=1e-5)
