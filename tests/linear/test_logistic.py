import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.datasets import load_iris, make_blobs
from sklearn.model_selection import cross_val_score

from iaa_core.jobs import finished
from iaa_core.linear import LogisticRegression
from iaa_core.linear.lbfgs import lbfgs
from iaa_core.linear.logistic import cost_and_gradient, descend
from iaa_core.linear.losses import hinge_loss, log_loss
from iaa_core.linear.solvers import newton_is_practical, rough_newton_step
from iaa_core.probabilities import sigmoid, targets


def reference(X, y, l2):
    return linear_model.LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12).fit(X, y)


@given(st.integers(0, 999), st.integers(2, 5), st.integers(1, 4), st.sampled_from([0.01, 1.0, 100.0]))
def test_weights_and_probabilities_equal_scikit_learns(seed, classes, columns, l2):
    X, y = make_blobs(60, n_features=columns, centers=classes, cluster_std=4, random_state=seed)
    ours, theirs = LogisticRegression(l2).fit(X, y), reference(X, y, l2)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-5)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-4)
    assert ours.notes_ == []


def test_the_exam_scores_reference(samples):
    table = np.loadtxt(samples / "ex2data1.txt", delimiter=",")
    model = LogisticRegression(l2=0).fit(table[:, :2], table[:, 2])
    assert [*model.intercept_, *model.coef_[0]] == pytest.approx([-25.16133, 0.20623, 0.20147], abs=1e-5)
    assert model.cost_ == pytest.approx(0.20350, abs=1e-5)
    assert model.score(table[:, :2], table[:, 2]) == 0.89
    assert model.notes_ == []


def test_the_cost_is_the_syllabus_formula():
    X, y = make_blobs(40, centers=2, cluster_std=4, random_state=0)
    model = LogisticRegression(l2=7).fit(X, y)
    p = 1 / (1 + np.exp(-(X @ model.coef_[0] + model.intercept_[0])))
    loss = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
    assert model.cost_ == pytest.approx(loss + 7 / 80 * np.sum(model.coef_**2))


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0], [1], [2], [3]], list("aabb")),
        ([[0], [1], [1], [2]], list("aabb")),  # separable but for a tie on the line
        ([[1e-9], [2e-9], [3e-9], [4e-9]], list("aabb")),
        load_iris(return_X_y=True),  # only one of the three classes is separable
    ],
)
def test_without_a_penalty_separable_classes_have_no_optimum(X, y):
    model = LogisticRegression(l2=0).fit(X, y)
    assert np.isfinite(model.coef_).all()
    assert "the optimum does not exist" in model.notes_[0]
    assert model.score(X, y) >= 0.75
    assert LogisticRegression(l2=0.01).fit(X, y).notes_ == []


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1e90, 0), (1, 1e9), ([1e7, 1], 0)])
def test_without_a_penalty_units_do_not_matter(scale, shift):
    X, y = make_blobs(60, centers=3, cluster_std=5, random_state=1)
    moved = X * scale + shift
    expected = LogisticRegression(0).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(LogisticRegression(0).fit(moved, y).predict_proba(moved), expected, atol=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_constant_and_repeated_columns_change_nothing(classes):
    X, y = make_blobs(60, centers=classes, cluster_std=6, random_state=1)
    wider = np.column_stack([X, X[:, 0], np.full(60, 0.1)])
    model = LogisticRegression(0).fit(wider, y)
    np.testing.assert_allclose(model.predict_proba(wider), LogisticRegression(0).fit(X, y).predict_proba(X), atol=1e-7)
    assert model.notes_ == []


def small_problem(seed, classes):
    """θ, x, the targets and the penalty, as `cost_and_gradient` takes them."""
    rng, outputs = np.random.RandomState(seed), classes if classes > 2 else 1
    x = np.vstack([rng.normal(size=(3, 30)), np.ones(30)])
    return rng.normal(size=(outputs, 4)), x, targets(np.arange(30) % classes, outputs), np.array([0.5, 0.5, 0.5, 0])


@given(st.integers(0, 999), st.integers(2, 4))
def test_the_gradient_agrees_with_finite_differences(seed, classes):
    theta, *problem = small_problem(seed, classes)
    nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    changes = [cost_and_gradient(theta + d, *problem)[1] - cost_and_gradient(theta - d, *problem)[1] for d in nudges]
    np.testing.assert_allclose(cost_and_gradient(theta, *problem)[2].ravel(), np.divide(changes, 2e-6), atol=1e-6)


@given(st.integers(0, 999), st.integers(2, 4))
@example(451, 4)  # L-BFGS needs its last step here
def test_both_solvers_end_where_plain_gradient_descent_does(seed, classes):
    theta, *problem = small_problem(seed, classes)
    start, plain = np.zeros_like(theta), np.zeros_like(theta)
    for _ in range(300):
        plain -= 0.05 * cost_and_gradient(plain, *problem)[2]
    by_newton, ending = descend(start, *problem, max_steps=100)
    guess = rough_newton_step(problem[0], problem[2], None)
    by_lbfgs, its_ending = finished(lbfgs(lambda theta: cost_and_gradient(theta, *problem), guess, start, 1000))
    assert (ending, its_ending) == ("optimum", "optimum")
    np.testing.assert_allclose(by_newton, plain, atol=1e-5)
    np.testing.assert_allclose(by_lbfgs, plain, atol=1e-5)


WIDE = np.random.RandomState(0).normal(size=(60, 300)), np.arange(60) % 3


def test_a_problem_too_wide_for_newton_gets_the_same_answer():
    assert not newton_is_practical(classes=3, inputs=301, examples=60)
    model = LogisticRegression().fit(*WIDE)
    theirs = linear_model.LogisticRegression(solver="newton-cg", tol=1e-10).fit(*WIDE)
    np.testing.assert_allclose(model.coef_, theirs.coef_, atol=1e-4)
    assert model.notes_ == []


@pytest.mark.parametrize("table", [load_iris(return_X_y=True), WIDE], ids=["Newton", "L-BFGS"])
def test_reaching_the_cap_is_said(table):
    assert "did not converge" in LogisticRegression(max_steps=2).fit(*table).notes_[0]


def test_tables_with_categories_and_gaps_work_inside_scikit_learn():
    X = pd.DataFrame({"colour": ["red", "blue"] * 10, "size": [1.0, np.nan, 2.0, 3.0] * 5})
    assert cross_val_score(LogisticRegression(standardise=True), X, ["x", "y"] * 10).tolist() == [1] * 5


def test_one_class_is_always_predicted():
    model = LogisticRegression().fit([[0], [1]], ["a", "a"])
    assert model.predict_proba([[5]]).tolist() == [[1]]
    assert "one class" in model.notes_[0]


@pytest.mark.parametrize("bad", [{"l2": -1}, {"max_steps": 0}])
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        LogisticRegression(**bad).fit([[0], [1]], [0, 1])


def test_the_losses():
    margins = np.array([-1000.0, 0.0, 1.0, 1000.0])
    assert sigmoid(margins) == pytest.approx([0, 0.5, 0.7310586, 1])
    assert log_loss(margins) == pytest.approx([1000, 0.6931472, 0.3132617, 0])
    assert hinge_loss(margins).tolist() == [1001, 1, 0, 0]
