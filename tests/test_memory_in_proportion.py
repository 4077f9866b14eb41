"""Bayes, k-NN and cross-validation use every row, in memory that grows in proportion to the rows."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from iaa_core import NaiveBayes, cross_validate
from iaa_core.bayes import BeliefNetwork, GaussianBayes
from iaa_core.neighbours import NearestNeighbours


def table(n, kind):
    rng = np.random.RandomState(0)
    y = rng.randint(0, 3, n)
    X = rng.normal(size=(n, 3)) + y[:, None]
    if kind == "categories":
        return pd.DataFrame(X.round().clip(-1, 3)).astype("category"), y
    return X.round() if kind == "ties" else X, y


def peak_bytes(work, X, y):
    tracemalloc.start()
    try:
        work(X, y)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


CASES = [
    (NaiveBayes(), "numbers"),
    (NaiveBayes(), "categories"),
    (GaussianBayes(), "numbers"),
    (BeliefNetwork(), "categories"),
    (NearestNeighbours(), "numbers"),
    (NearestNeighbours(), "ties"),
]


@pytest.mark.parametrize(("model", "kind"), CASES, ids=str)
@pytest.mark.parametrize("validating", [False, True])
def test_four_times_the_rows_take_about_four_times_the_memory(model, kind, validating):
    def work(X, y):
        return cross_validate(model, X, y) if validating else model.unfitted().fit(X, y).predict(X)

    work(*table(50, kind))  # imports are not counted
    assert peak_bytes(work, *table(12_000, kind)) < 5 * peak_bytes(work, *table(3_000, kind))


def test_every_row_of_a_long_table_is_learnt():
    X, y = table(50_000, "numbers")
    for model in NaiveBayes().fit(X, y), GaussianBayes().fit(X, y):
        assert model.likelihoods_[0].means == pytest.approx([X[y == c, 0].mean() for c in range(3)], abs=1e-12)
    assert NearestNeighbours(1).fit(X, y).score(X, y) == 1
