from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model, naive_bayes, neighbors, svm, tree
from sklearn.utils.class_weight import compute_sample_weight

from iaa_core import SVM, DecisionTree, LogisticRegression, NaiveBayes, cross_validate
from iaa_core.catalog import ALGORITHMS
from iaa_core.data.generators import generate
from iaa_core.evaluation.balance import METHODS, Balanced, balanced_rows, balancing_weights
from iaa_core.evaluation.split import held_out_points
from iaa_core.neighbours import NearestNeighbours

label_lists = st.lists(st.integers(0, 4), min_size=1, max_size=60).map(np.array)


def uneven(seed, classes):
    random = np.random.RandomState(seed)
    y = np.repeat(np.arange(classes), [150, 30, 12][:classes])
    return random.normal(size=(len(y), 2)) + np.array([(0, 0), (1.5, 0.5), (0, 2)])[y], y, random.normal(size=(400, 2))


@given(label_lists)
def test_the_weights_are_those_of_scikit_learn(labels):
    np.testing.assert_allclose(balancing_weights(labels), compute_sample_weight("balanced", labels))


@given(label_lists)
def test_resampling_evens_the_classes_and_repeats_no_more_than_it_must(labels):
    counts = np.bincount(labels)
    over, under = balanced_rows(labels, "oversample"), balanced_rows(labels, "undersample")
    assert set(np.bincount(labels[over])[counts > 0]) == {counts.max()}
    assert set(np.bincount(labels[under])[counts > 0]) == {counts[counts > 0].min()}
    assert len(set(under)) == len(under)
    uses = np.bincount(over, minlength=len(labels))
    assert all(uses.min() >= 1 and np.ptp(uses[labels == label]) <= 1 for label in set(labels))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_class_weights_agree_with_scikit_learn(seed, classes):
    X, y, new = uneven(seed, classes)
    ours = Balanced(LogisticRegression()).fit(X, y).model_
    theirs = linear_model.LogisticRegression(class_weight="balanced", tol=1e-10).fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(new), theirs.predict_proba(new), atol=1e-6)
    for kernel in ("linear", "rbf"):
        ours = Balanced(SVM(kernel=kernel, gamma=0.5)).fit(X, y).model_
        theirs = svm.SVC(kernel=kernel, gamma=0.5, class_weight="balanced", tol=1e-8, decision_function_shape="ovo")
        expected = theirs.fit(X, y).decision_function(new).reshape(len(new), -1)
        np.testing.assert_allclose(np.abs(ours.pair_scores(new)), np.abs(expected), atol=1e-3)
    ours = Balanced(DecisionTree(max_depth=2)).fit(X, y)
    theirs = tree.DecisionTreeClassifier(max_depth=2, class_weight="balanced", random_state=0).fit(X, y)
    np.testing.assert_allclose(ours.model_.predict_proba(X), theirs.predict_proba(X))
    # Our variances divide by n − 1, so a few rows near the boundary may differ.
    theirs = naive_bayes.GaussianNB().fit(X, y, compute_sample_weight("balanced", y))
    assert (Balanced(NaiveBayes()).fit(X, y).predict(new) == theirs.predict(new)).mean() > 0.98
    votes = neighbors.KNeighborsClassifier().fit(X, y).predict_proba(new) / np.bincount(y)
    ours = Balanced(NearestNeighbours()).fit(X, y).model_
    np.testing.assert_allclose(ours.predict_proba(new), votes / votes.sum(axis=1, keepdims=True))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("key", ALGORITHMS)
def test_a_batch_is_the_same_as_one_fit_at_a_time(key, method):
    X, y, new = uneven(0, 3)
    model, samples = Balanced(ALGORITHMS[key].build({"epochs": 10}), method), [(X, y), (X[::2], y[::2])]
    for together, sample in zip(model.fit_batch(samples), samples, strict=True):
        np.testing.assert_array_equal(together.predict(new), model.unfitted().fit(*sample).predict(new))


def test_oversampling_inside_the_folds_finds_nothing_in_noise():
    """Repeated before the folds were dealt, each rare row would be found by its own copies."""
    random = np.random.RandomState(0)
    X, y = random.normal(size=(600, 2)), np.arange(600) % 10 == 0
    assert cross_validate(Balanced(DecisionTree(), "oversample"), X, y).predictions[y].mean() < 0.25


@pytest.mark.parametrize("method", METHODS)
def test_it_takes_tables_and_named_classes(method):
    X = pd.DataFrame({"colour": ["red"] * 12 + ["red", "blue", "blue"], "size": range(15)})
    y = ["common"] * 12 + ["rare"] * 3
    assert Balanced(DecisionTree(), method).fit(X, y).predict(X.iloc[[0, -1]]).tolist() == ["common", "rare"]


@given(label_lists, st.sampled_from([0.05, 0.3, 0.9]))
def test_each_class_gives_its_share_of_held_out_points_and_keeps_one(labels, share):
    held = held_out_points(labels, share, np.arange(len(labels)))
    for label in set(labels):
        own = held[labels == label]
        assert own.sum() == min(round(share * len(own)), len(own) - 1)
    assert (held <= held_out_points(labels, 0.9, np.arange(len(labels)))).all()


def test_a_new_point_changes_at_most_one_other_and_a_copy_goes_with_its_original():
    labels = generate("blobs", 120).labels
    choices = [held_out_points(labels[:n], 0.3, np.arange(n)) for n in range(20, 120)]
    assert max((before != after[:-1]).sum() for before, after in pairwise(choices)) <= 1
    twice = held_out_points(np.tile(labels, 2), 0.3, np.tile(np.arange(120), 2))
    assert twice.any()
    np.testing.assert_array_equal(twice[:120], twice[120:])
