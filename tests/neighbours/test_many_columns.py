"""The search of a table with many columns, and the answers for several values of k, against the plain vote."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.neighbours import NearestNeighbours, RegressionNeighbours
from iaa_core.neighbours.fast.finders import Scan, Tree, finder_for
from iaa_core.neighbours.fast.search import Index
from iaa_core.neighbours.model import distances_to, k_nearest, vote
from iaa_core.neighbours.regression import mean_of

TABLES = {
    "normal": lambda random, shape: random.normal(size=shape),
    "ties and copies": lambda random, shape: 0.7 + 0.1 * (random.rand(*shape) < 0.15),
    "nearly ties": lambda random, shape: random.randint(0, 2, shape) + 1e-7 * random.normal(size=shape),
    "far clusters": lambda random, shape: random.normal(size=shape) + 1e6 * random.randint(0, 3, (shape[0], 1)),
    "outliers": lambda random, shape: (
        random.normal(size=shape) * 10.0 ** random.choice([0, 0, 0, -30, 8], (shape[0], 1))
    ),
    "huge": lambda random, shape: 1e90 * random.normal(size=shape),
    "tiny": lambda random, shape: 1e-90 * random.normal(size=shape),
}


@pytest.mark.parametrize("kind", TABLES)
@settings(deadline=None, derandomize=True, max_examples=12)
@given(seed=st.integers(0, 999), ks=st.lists(st.integers(1, 12) | st.just(251), min_size=1, max_size=3))
def test_a_scan_gives_the_plain_votes_and_means(kind, seed, ks):
    random = np.random.RandomState(seed)
    table, labels, y = TABLES[kind](random, (271, 9)), np.arange(251) % 3, random.normal(size=251)
    rows, new = table[:251], table[240:]
    index = Index(rows, labels)
    index.finder = Scan(rows, np.unique(index.entry_of, return_index=True)[1])
    for k, votes, means in zip(ks, index.votes(new, ks), index.means(new, ks, y), strict=True):
        voters = [k_nearest(distances_to(x, rows), k) for x in new]
        assert np.array_equal(votes, [vote(own, labels, k, 3) for own in voters])
        assert means == pytest.approx([mean_of(own, y, k) for own in voters], abs=1e-12)


def test_the_search_suits_the_dimensions_and_not_the_columns():
    random, rows = np.random.RandomState(0), np.arange(1_000)
    assert isinstance(finder_for(random.normal(size=(1_000, 20)), rows), Scan)
    assert isinstance(finder_for(random.normal(size=(1_000, 2)) @ random.normal(size=(2, 20)), rows), Tree)


@pytest.mark.parametrize("columns", [1, 2, 12])
@pytest.mark.parametrize("n_new", [0, 3, 60])
def test_several_values_of_k_give_what_their_own_models_give(columns, n_new):
    random, ks = np.random.RandomState(columns), [7, 1, 2, 500]
    X, y, new = random.randint(0, 4, (300, columns)), random.randint(0, 3, 300), random.randint(0, 4, (n_new, columns))
    classifier, regressor = NearestNeighbours(class_weight="balanced").fit(X, y), RegressionNeighbours().fit(X, y)
    for k, scores, means in zip(
        ks, classifier.class_scores_for(new, ks), regressor.predictions_for(new, ks), strict=True
    ):
        assert np.array_equal(scores, classifier.unfitted(k=k).fit(X, y).class_scores(new))
        assert means == pytest.approx(regressor.unfitted(k=k).fit(X, y).predict(new))
    with pytest.raises(ValueError, match="k must be"):
        classifier.class_scores_for(new, [0])


def test_left_out_errors_in_many_columns_are_those_of_the_plain_vote():
    random = np.random.RandomState(0)
    X, y = random.randint(0, 2, (200, 12)).astype(float), random.randint(0, 2, 200)
    others = [(distances_to(x, np.delete(X, i, axis=0)), np.delete(y, i)) for i, x in enumerate(X)]
    answers = [[vote(k_nearest(own, k), labels, k, 2).argmax() for own, labels in others] for k in (1, 2, 3)]
    assert NearestNeighbours(4).fit(X, y).left_out_errors() == pytest.approx((answers != y).mean(axis=1))


def test_rows_that_tie_with_every_training_row_take_little_memory():
    random = np.random.RandomState(0)
    model = NearestNeighbours().fit(random.choice([-1, 1], (4_000, 24)), np.arange(4_000) % 4)
    tracemalloc.start()
    shares = model.predict_proba(np.vstack([np.zeros((1_000, 24)), np.full((1, 24), 1e100)]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (shares == 0.25).all()
    assert peak < 70e6
