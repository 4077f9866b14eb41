"""Only the ratios of class weights matter."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core import DecisionTree, RandomForest
from iaa_core.trees.rules import ALGORITHMS, PRUNINGS
from tests.trees.tables import messy, same_tree


@pytest.mark.parametrize("pruning", PRUNINGS)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_equal_weights_are_no_weights(algorithm, pruning):
    X, y = np.arange(8.0)[:, None], list("aaaabbbb")
    plain = DecisionTree(algorithm, pruning=pruning).fit(X, y)
    for weight in (0.1, 1000):
        weighted = plain.unfitted(class_weight={"a": weight, "b": weight}).fit(X, y)
        assert weighted.to_text() == plain.to_text()


def test_c45_parts_eight_light_rows():
    model = DecisionTree("c45", class_weight={"a": 0.1, "b": 0.1})
    assert model.fit(np.arange(8.0)[:, None], list("aaaabbbb")).n_leaves_ == 2


@pytest.mark.parametrize("pruning", PRUNINGS)
@given(
    algorithm=st.sampled_from(list(ALGORITHMS)),
    seed=st.integers(0, 99),
    weights=st.lists(st.sampled_from([0.3, 1, 2, 3, 7.7]), min_size=3, max_size=3),
    factor=st.sampled_from([1e-5, 0.1, 1 / 3, 7, 1e5]),
)
def test_scaling_every_weight_changes_no_tree(pruning, algorithm, seed, weights, factor):
    one, other = (
        DecisionTree(algorithm, pruning=pruning, class_weight=dict(enumerate(scale * np.array(weights)))).fit(
            *messy(seed, 50)
        )
        for scale in (1, factor)
    )
    assert same_tree(one.tree_, other.tree_)


def test_scaling_every_weight_changes_no_forest():
    one, other = (RandomForest(5, class_weight={0: 3 * w, 1: w, 2: w}).fit(*messy(1, 80)) for w in (1, 1e-6))
    assert all(same_tree(one.tree(i), other.tree(i)) for i in range(5))


def test_the_rows_weigh_as_much_in_all_as_without_weights():
    model = DecisionTree(class_weight={"b": 6}).fit(np.arange(5.0)[:, None], list("aaaab"))
    assert model.tree_.counts == pytest.approx([2, 3])


def test_very_light_classes_are_still_told_apart():
    X, y = np.arange(12.0)[:, None], np.arange(12) // 4
    assert DecisionTree(class_weight={0: 1e6, 1: 1e-6, 2: 1e-6}).fit(X, y).score(X, y) == 1
