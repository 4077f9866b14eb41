"""The values that the lectures work out by hand."""

import itertools

import numpy as np
import pandas as pd
import pytest

from iaa_core.data.builtin import load_table
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.impurity import entropy, error, gini
from iaa_core.trees.inspection import Inspection
from iaa_core.trees.node import Split
from iaa_core.trees.overruling import overrule
from iaa_core.trees.prediction import class_shares

TAX = load_table("tax")
RECORD = [{"Refund": "No", "Marital Status": "Married", "Taxable Income": 80_000}]


def contenders(X, y, **params):
    model = PlainTree(**params).fit(X, y)
    return Inspection(model.table_, model.table_.all_rows, model.rules_).contenders()


def root(model):
    return model.wording_.tested(model.tree_).name


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((0, 6), (0, 0, 0)),
        ((1, 5), (0.650022, 5 / 18, 1 / 6)),
        ((2, 4), (0.918296, 4 / 9, 1 / 3)),
        ((5, 5), (1, 1 / 2, 1 / 2)),
        ((9, 1), (0.468996, 9 / 50, 1 / 10)),
        ((7, 3), (0.881291, 0.42, 0.3)),
        ((0, 0), (0, 0, 0)),
    ],
)
def test_impurity(counts, expected):
    assert [f(np.array(counts, dtype=float)) for f in (entropy, gini, error)] == pytest.approx(expected, abs=1e-6)


def test_the_root_splits_of_the_tax_table():
    refund, three_ways, income = contenders(TAX.X, TAX.y, algorithm="id3")
    married = contenders(TAX.X, TAX.y)[1]
    assert refund.option.scores[:3] == pytest.approx((0.191631, 0.217444, 12 / 35), abs=1e-6)
    assert three_ways.option.scores[:3] == pytest.approx((0.281291, 0.184825, 0.3), abs=1e-6)
    assert married.option.scores[:3] == pytest.approx((0.281291, 0.289707, 0.3), abs=1e-6)
    assert income.option.scores[:3] == pytest.approx((0.281291, 0.289707, 0.3), abs=1e-6)
    assert income.option.split.thresholds == (97_500,)
    assert married.option.split.groups == ((0, 2), (1,))
    assert [refund.merit, three_ways.merit, income.merit] == pytest.approx([0.191631, 0.281291, 0.281291], abs=1e-6)


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_a_tie_goes_to_the_leftmost_column(algorithm):
    assert root(PlainTree(algorithm).fit(TAX.X, TAX.y)) == "Marital Status"
    assert root(PlainTree(algorithm).fit(TAX.X.iloc[:, ::-1], TAX.y)) == "Taxable Income"


def test_the_rules_of_c45_pick_refund():
    assert PlainTree("c45").fit(TAX.X, TAX.y).grown_.split.attribute == 0


def test_two_different_trees_fit_the_tax_table_and_class_the_record_no():
    greedy = PlainTree("id3").fit(TAX.X, TAX.y)
    forced = overrule(greedy.tree_, greedy.table_, greedy.rules_, (), Split(0, groups=((0,), (1,))))
    assert [greedy.wording_.tested(tree).name for tree in (greedy.tree_, forced)] == ["Marital Status", "Refund"]
    for tree in (greedy.tree_, forced):
        assert greedy.classes_[class_shares(tree, greedy.table_.X).argmax(axis=0)].tolist() == TAX.y.tolist()
        assert greedy.classes_[class_shares(tree, greedy.schema_.encode(RECORD)).argmax()] == "No"


def test_gain_falls_for_an_identifier():
    X = TAX.X.assign(Tid=pd.Categorical(range(1, 11)))
    assert contenders(X, TAX.y, algorithm="id3")[3].option.scores[:2] == pytest.approx((0.881291, 0.265295), abs=1e-6)
    assert root(PlainTree("id3").fit(X, TAX.y)) == "Tid"
    assert root(PlainTree("id3", "gain-ratio").fit(X, TAX.y)) == "Taxable Income"


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
@pytest.mark.parametrize("bits", [2, 3, 5])
def test_parity_needs_a_complete_tree(algorithm, bits):
    X = np.array(list(itertools.product([0, 1], repeat=bits)))
    y = X.sum(axis=1) % 2
    assert [c.merit for c in contenders(X, y, algorithm=algorithm)] == [0] * bits
    assert PlainTree(algorithm).fit(X, y).n_leaves_ == 2**bits
    assert PlainTree(algorithm, min_gain=1e-6).fit(X, y).n_leaves_ == 1


def test_the_gains_of_the_weather_table():
    weather = load_table("weather")
    found = contenders(weather.X, weather.y, algorithm="id3")
    assert [c.option.scores.gain for c in found] == pytest.approx([0.2467, 0.0292, 0.1518, 0.0481], abs=1e-4)
    assert [c.option.scores.ratio for c in found] == pytest.approx([0.1564, 0.0188, 0.1518, 0.0488], abs=1e-4)


def test_an_empty_branch_takes_its_parents_majority():
    X = pd.DataFrame({"sky": pd.Categorical(["sun", "rain", "rain"], ["fog", "sun", "rain"])})
    model = PlainTree("id3").fit(X, ["no", "yes", "yes"])
    assert model.to_text().splitlines()[0] == "if sky = fog then yes (0)"
    assert model.predict_proba([["fog"]])[0] == pytest.approx([1 / 3, 2 / 3])
