import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from iaa_core import LogisticRegression
from iaa_core.terms import FEATURES, Terms

XY = np.random.RandomState(0).normal(size=(30, 2)) * 3


@pytest.mark.parametrize("degree", range(2, 9))
def test_a_degree_gives_the_products_that_scikit_learn_gives_whatever_features_are_on(degree):
    theirs = PolynomialFeatures(degree, include_bias=False).fit(XY)
    terms = Terms(("sinx",), degree)
    np.testing.assert_allclose(terms.of(XY), theirs.transform(XY), rtol=1e-13)
    spelt = str.maketrans("2345678", "²³⁴⁵⁶⁷⁸", "^ ")
    assert terms.names() == [name.translate(spelt) for name in theirs.get_feature_names_out(["x", "y"])]
    assert len(terms) == theirs.n_output_features_


def test_each_feature_is_what_its_name_says():
    x, y = XY.T
    expected = {"x": x, "y": y, "x²": x * x, "y²": y * y, "xy": x * y, "sin x": np.sin(x), "sin y": np.sin(y)}
    for features in [*([each] for each in FEATURES), FEATURES, FEATURES[::-2]]:
        terms = Terms(tuple(features))
        assert terms.of(XY).shape == (30, len(features))
        for name, column in zip(terms.names(), terms.of(XY).T, strict=True):
            np.testing.assert_array_equal(column, expected[name])


def test_long_names_are_bracketed():
    names = Terms(("x2", "y2", "xy", "sinx")).names(["petal length", "age"])
    assert names == ["(petal length)²", "age²", "petal length × age", "sin(petal length)"]


@pytest.mark.parametrize("wrong", [{"degree": 9}, {"degree": 0}, {"features": ("z",)}])
def test_an_unknown_feature_or_degree_is_refused(wrong):
    with pytest.raises(ValueError, match="must be"):
        Terms(**wrong)


@pytest.mark.parametrize(("l2", "right", "cost"), [(1, 98, 0.52900), (10, 88, 0.64822), (100, 72, 0.68648)])
def test_the_microchip_exercise(exercises, l2, right, cost):
    rows = np.loadtxt(exercises / "ex2data2.txt", delimiter=",")
    X, y = Terms(degree=6).of(rows[:, :2]), rows[:, 2]
    model = LogisticRegression(l2).fit(X, y)
    assert (round(118 * model.score(X, y)), round(model.cost_, 5)) == (right, cost)
