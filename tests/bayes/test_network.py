from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from iaa_core.bayes import BeliefNetwork, NaiveBayes
from iaa_core.data.builtin import load_table
from iaa_core.errors import DataError


def joint_probability(model, records):
    return np.exp(model._log_joint(model._encode(records))).T


@pytest.mark.parametrize("smoothing", ["none", "laplace", "m-estimate"])
@pytest.mark.parametrize("table", ["animals", "weather"])
def test_the_joint_distribution_sums_to_one(table, smoothing):
    data = load_table(table)
    model = BeliefNetwork(smoothing).fit(data.X, data.y)
    records = list(product(*(attribute.categories for attribute in model.schema_.attributes)))
    assert joint_probability(model, records).sum() == pytest.approx(1)
    assert model.predict_proba(records).sum(axis=1) == pytest.approx(np.ones(len(records)))


@pytest.mark.parametrize("seed", range(5))
def test_it_recovers_a_known_tree_and_its_tables(seed):
    rng = np.random.default_rng(seed)
    parents, n = {3: 0, 5: 0, 1: 3, 4: 3, 2: 4}, 4000
    y = rng.integers(0, 2, n)
    X = np.tile(rng.integers(0, 3, n)[:, None], 6)
    for child, parent in parents.items():
        X[:, child] = np.where(rng.random(n) < 0.7, (X[:, parent] + y) % 3, rng.integers(0, 3, n))
    model = BeliefNetwork().fit(X.astype(str), y)
    assert model.parents_ == {0: None} | parents
    assert model.tables_[2][1] == pytest.approx(0.1 + 0.7 * np.roll(np.eye(3), 1, axis=1), abs=0.06)
    nats = sum(np.mean(y == c) * mutual_info_score(X[y == c, 1], X[y == c, 2]) for c in (0, 1))
    assert model.information_[1, 2] == pytest.approx(nats / np.log(2))


def test_a_blank_or_unseen_value_is_summed_out():
    data = load_table("animals")
    model = BeliefNetwork().fit(data.X, data.y)
    record = ["yes", "no", "yes", "no"]
    for j, attribute in enumerate(model.schema_.attributes):
        versions = [[*record[:j], value, *record[j + 1 :]] for value in (None, "unheard of", *attribute.categories)]
        blank, unseen, *each = joint_probability(model, versions)
        assert blank == pytest.approx(sum(each))
        assert unseen == pytest.approx(blank)


def test_copies_fool_naive_bayes_but_not_the_network():
    data = load_table("animals")
    X = data.X[["Give Birth"]]
    copied = X.assign(a=X["Give Birth"], b=X["Give Birth"])
    assert BeliefNetwork("none").fit(copied, data.y).predict_proba([["yes"] * 3])[0, 0] == pytest.approx(6 / 7)
    assert NaiveBayes("none").fit(copied, data.y).predict_proba([["yes"] * 3])[0, 0] > 0.99


def test_it_learns_from_rows_with_gaps(samples):
    from iaa_core.data.readers import read_dataset

    data = read_dataset(samples / "vote.arff")
    X = data.X.assign(empty=pd.Categorical([None] * len(data.y)))
    assert BeliefNetwork().fit(X, data.y).score(X, data.y) > NaiveBayes().fit(X, data.y).score(X, data.y) + 0.03


def test_numbers_and_identifiers_are_refused_by_name():
    data = load_table("tax")
    with pytest.raises(DataError, match="Taxable Income"):
        BeliefNetwork().fit(data.X, data.y)
    with pytest.raises(DataError, match="200 values"):
        BeliefNetwork().fit([[str(i)] for i in range(200)], np.arange(200) % 2)
