"""Least squares, ridge, the lasso and plain descent, against scikit-learn, exact fractions and finite differences."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model

from iaa_core import DataError, LinearRegression, LogisticRegression, read_dataset
from iaa_core.linear.descent import cost, descend, gradient, highest_rate


def table(seed, n=60, d=5):
    random = np.random.RandomState(seed)
    X = random.normal(size=(n, d)) * random.uniform(0.3, 5, d) + random.normal(size=d)
    return X, X @ (random.normal(size=d) * (random.rand(d) < 0.6)) + random.normal(3, 1, n)


@pytest.mark.parametrize("shape", [(60, 5), (8, 20), (2, 1), (400, 40)])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("l2", "l1"), [(0, 0), (3, 0), (0, 4), (2, 30), (0, 1e6)])
def test_the_weights_are_those_of_scikit_learn(shape, weighted, l2, l1):
    X, y = table(1, *shape)
    weights = np.random.RandomState(2).randint(1, 4, len(y)) if weighted else None
    alpha = (l1 / 2 + l2) / (len(y) if weights is None else weights.sum())
    if l1:
        theirs = linear_model.ElasticNet(alpha, l1_ratio=l1 / (l1 + 2 * l2), tol=1e-13, max_iter=10**6)
    else:
        theirs = linear_model.Ridge(l2) if l2 else linear_model.LinearRegression()
    ours = LinearRegression(l2, l1).fit(X, y, weights)
    theirs.fit(X, y, sample_weight=weights)
    np.testing.assert_allclose([ours.intercept_, *ours.coef_], [theirs.intercept_, *theirs.coef_], atol=1e-7)
    np.testing.assert_array_equal(ours.coef_ == 0, theirs.coef_ == 0)


@given(st.integers(0, 10**6), st.integers(2, 40), st.integers(1, 12), st.floats(-5, 3), st.booleans())
def test_no_weight_of_the_lasso_can_be_improved_even_for_powers_or_repeated_columns(seed, n, degree, power, repeated):
    random = np.random.RandomState(seed)
    x, l1 = random.uniform(-1, 1, n), 10.0**power
    X, y = x[:, None] ** np.arange(1, degree + 1), np.sin(4 * x) + random.normal(0, 0.3, n)
    X = np.column_stack([X, X[:, :2], -X[:, 0]]) if repeated else X
    model = LinearRegression(l1=l1).fit(X, y)
    slope, is_zero = 2 * (model.predict(X) - y) @ X, model.coef_ == 0
    assert (np.abs(slope[is_zero]) <= l1 + 1e-6).all()
    np.testing.assert_allclose(slope[~is_zero], -l1 * np.sign(model.coef_[~is_zero]), atol=1e-6)


def test_powers_of_years_keep_their_digits():
    years, y = list(range(1990, 2021)), np.random.RandomState(0).randint(0, 50, 31).tolist()
    X = np.array([[year**power for power in range(4)] for year in years], dtype=object) * Fraction(1)
    rows = np.column_stack([X.T @ X, X.T @ y])
    for i in range(4):  # Gauss and Jordan's elimination, in exact fractions
        rows[i] /= rows[i, i]
        rows -= np.outer(rows[:, i] * (np.arange(4) != i), rows[i])
    model = LinearRegression().fit(X[:, 1:].astype(float), y)
    np.testing.assert_allclose(model.predict(X[:, 1:].astype(float)), (X @ rows[:, -1]).astype(float), atol=1e-5)


@pytest.mark.parametrize("unit", [1e-40, 1e9, 1e40])
def test_the_units_of_a_column_change_no_prediction(unit):
    X, y = table(3)
    frame = pd.DataFrame(X).rename(columns=str).assign(kind=list("abc") * 20, same=7.1)
    rescaled = frame.assign(**{"0": frame["0"] * unit})
    expected = LinearRegression().fit(frame, y).predict(frame)
    np.testing.assert_allclose(LinearRegression().fit(rescaled, y).predict(rescaled), expected, atol=1e-5)


@pytest.mark.parametrize("offset", [0, 1e3, 2e4, 1e6, 1.7e9])
def test_a_column_that_follows_from_another_is_found_whatever_their_offset(offset):
    random = np.random.RandomState(0)
    small, noise = random.uniform(0, 10, 50).round(2), random.normal(size=50)
    model = LinearRegression().fit(np.column_stack([offset + small, 1.8 * (offset + small) + 32]), small + noise)
    slope = np.polyfit(small, small + noise, 1)[0]
    np.testing.assert_allclose(model.coef_, slope * np.array([1, 1.8]) / (1 + 1.8**2), rtol=1e-5)


def test_a_fit_that_is_not_the_only_one_says_so():
    X, y = table(4)
    assert LinearRegression().fit(X, y).notes_ == []
    assert "equally well" in LinearRegression().fit(X[:, [0, 0]], y).notes_[0]


@pytest.mark.parametrize(
    ("y", "message"),
    [(["1", "high"], "row 2 of y has “high”"), ([1, None], "row 2 has none"), ([np.inf, 1], "row 1 has one that is")],
)
def test_a_target_that_is_not_a_number_is_named(y, message):
    with pytest.raises(DataError, match=message):
        LinearRegression().fit([[1], [2]], y)


@pytest.mark.parametrize("logistic", [False, True])
def test_the_gradient_equals_finite_differences(logistic):
    X, y = table(5, 20, 3)
    rows, theta = (X, 1.0 * (y > np.median(y)), logistic), np.array([0.3, -0.2, 0.1])
    slopes = [(cost(theta + step, *rows) - cost(theta - step, *rows)) / 2e-6 for step in 1e-6 * np.eye(3)]
    np.testing.assert_allclose(gradient(theta, *rows), slopes, atol=1e-7)


def test_descent_reaches_the_optimum_of_logistic_regression():
    x, noise = np.random.RandomState(6).normal(size=(2, 80, 1))
    y = 1.0 * (x + noise > 0.5)[:, 0]
    X, best = np.column_stack([np.ones(80), x]), LogisticRegression(l2=0).fit(x, y)
    *_, theta = islice(descend(np.zeros(2), X, y, 0.5, logistic=True), 1000)
    np.testing.assert_allclose(theta, [*best.intercept_, *best.coef_[0]], rtol=1e-3)


def test_stochastic_descent_takes_each_example_once_in_a_pass():
    """With this X and a rate of 1, a step copies one y into θ."""
    path = list(islice(descend(np.zeros(7), np.eye(7), np.arange(1.0, 8), 1.0, stochastic=True), 8))
    assert [np.count_nonzero(theta) for theta in path] == list(range(8))
    assert path[-1].tolist() == list(range(1, 8))


def test_the_course_exercises(exercises):
    data = read_dataset(exercises / "ex1data1.txt", task="regression")
    X, y = np.column_stack([np.ones(97), data.X]), data.y.to_numpy()
    assert cost(np.zeros(2), X, y) == pytest.approx(32.0727, abs=5e-5)
    *_, theta = islice(descend(np.zeros(2), X, y, 0.01), 1501)
    assert [*theta, cost(theta, X, y)] == pytest.approx([-3.63029, 1.16636, 4.48339], abs=5e-6)
    model = LinearRegression().fit(data.X, data.y)
    assert [model.intercept_, *model.coef_] == pytest.approx([-3.89578, 1.19303], abs=5e-6)
    assert highest_rate(X) == pytest.approx(0.02432, abs=5e-6)
    data = read_dataset(exercises / "ex1data2.txt", task="regression")
    model = LinearRegression().fit(data.X, data.y)
    assert [model.intercept_, *model.coef_] == pytest.approx([89597.91, 139.2107, -8738.019], rel=2e-7)
    assert model.predict([[1650, 3]])[0] == pytest.approx(293_081.46, abs=0.005)
