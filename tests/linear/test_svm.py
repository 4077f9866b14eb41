import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.io import loadmat
from scipy.optimize import LinearConstraint, linprog, minimize
from sklearn.datasets import load_svmlight_file, make_blobs, make_classification, make_moons
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from iaa_core.data.generators import GENERATORS, generate
from iaa_core.errors import DataError, FitError
from iaa_core.linear import SVM
from iaa_core.linear.fast import primal
from iaa_core.linear.fast.lifting import lift, solve_lifted
from iaa_core.linear.fast.screening import screened_optima
from iaa_core.linear.kernels import Kernel
from iaa_core.linear.machine import Place
from iaa_core.linear.problem import Problem
from iaa_core.linear.solving import solve_plainly
from iaa_core.linear.svm import PlainSVM

seeds = st.integers(0, 9999)
costs = st.sampled_from([0.01, 0.3, 1.0, 20.0, 1000.0])
kernels = st.sampled_from(["linear", "rbf", "poly"])
forms = st.sampled_from([SVM, PlainSVM])


def two_classes(seed):
    """From 4 to 40 points, overlapping or not; for odd seeds on a lattice, which brings ties and repeats."""
    rng = np.random.default_rng(seed)
    y = np.append([0, 1], rng.integers(0, 2, rng.integers(2, 39)))
    X = rng.normal(size=(len(y), 2)) + y[:, None] * rng.uniform(0, 4)
    return (X.round() if seed % 2 else X), y


def gram(kernel, X):
    return {"linear": X @ X.T, "rbf": rbf_kernel(X, gamma=0.5), "poly": polynomial_kernel(X, gamma=0.5)}[kernel]


@given(seeds, st.integers(2, 4), st.sampled_from([0.01, 0.1, 1.0, 5.0]))
def test_weights_equal_scikit_learns(seed, classes, C):
    X, y = make_blobs(50, centers=classes, center_box=(-2, 2), random_state=seed)
    ours, theirs = SVM(C).fit(X, y), SVC(C=C, kernel="linear", tol=1e-10).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)
    assert ours.decision_function(X).shape == theirs.decision_function(X).shape
    # With no point on the margin, a range of b is optimal, and rounding may send LIBSVM to its end.
    settled = [Place.ON in machine.places for machine in ours.machines_]
    np.testing.assert_allclose(ours.intercept_[settled], theirs.intercept_[settled], atol=1e-4)
    assert not all(settled) or ours.support_.tolist() == theirs.support_.tolist()


def test_of_equally_good_intercepts_the_middle_one_is_taken():
    X, y = [[0], [1], [5], [9]], [0, 0, 1, 1]
    ours = SVM(0.001).fit(X, y)
    assert Place.ON not in ours.machines_[0].places
    assert ours.intercept_ == pytest.approx(SVC(C=0.001, kernel="linear").fit(X, y).intercept_)
    assert ours.decision_function([[4.5]]) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("C", [0.1, 1, 100])
@pytest.mark.parametrize("classes", [2, 3])
def test_kernels_equal_scikit_learns(kernel, C, classes):
    X, y = make_blobs(90, centers=classes, center_box=(-2, 2), random_state=3)
    ours = SVM(C, kernel).fit(X, y)
    theirs = SVC(C=C, kernel=kernel, coef0=1, tol=1e-9, decision_function_shape="ovo").fit(X, y)
    new = X + 0.3
    np.testing.assert_allclose(ours.pair_scores(new).squeeze(), theirs.decision_function(new), atol=1e-3, rtol=1e-3)
    assert ours.support_.tolist() == theirs.support_.tolist()
    assert ours.notes_ == []
    assert not hasattr(ours, "coef_")


@pytest.mark.parametrize("form", [SVM, PlainSVM])
@given(seeds, costs, kernels)
def test_the_optimality_conditions_hold(form, seed, C, kernel):
    X, y = two_classes(seed)
    model = form(C, kernel, gamma=0.5).fit(X, y)
    alpha, signs = model.machines_[0].alpha, 2.0 * y - 1
    f = gram(kernel, X) @ (alpha * signs) + model.intercept_[0]
    np.testing.assert_allclose(model.decision_function(X), f, atol=1e-4)
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert alpha @ signs == pytest.approx(0, abs=1e-5 * alpha.max())
    assert alpha[signs * f > 1 + 1e-4] == pytest.approx(0)
    assert alpha[signs * f < 1 - 1e-4] == pytest.approx(C)
    assert model.notes_ == []


@given(seeds, costs, kernels)
def test_deleting_points_that_are_not_support_vectors_changes_nothing(seed, C, kernel):
    X, y = two_classes(seed)
    whole = SVM(C, kernel, gamma=0.5).fit(X, y)
    assume(len(whole.support_) < len(y))
    rest = whole.unfitted().fit(X[whole.support_], y[whole.support_])
    shift = rest.decision_function(X) - whole.decision_function(X)
    assert np.ptp(shift) < 1e-3
    assert rest.machines_[0].cost == pytest.approx(whole.machines_[0].cost, rel=1e-4)
    if Place.ON in whole.machines_[0].places:  # otherwise a whole range of b is equally good
        assert np.abs(shift).max() < 1e-3


def test_deleting_a_support_vector_may_or_may_not_move_the_boundary():
    X, y = np.array([[0, 0], [2, 0], [2, 1], [2, -1], [-2, 0]]), np.array([0, 1, 1, 1, 0])
    assert SVM(math.inf).fit(X, y).support_.tolist() == [0, 1, 2, 3]
    widths = [SVM(math.inf).fit(np.delete(X, i, 0), np.delete(y, i)).machines_[0].width for i in (0, 1)]
    assert widths == pytest.approx([4, 2])


def test_a_point_on_the_margin_is_a_support_vector_even_with_no_weight():
    machine = SVM(math.inf).fit([[0, 0], [2, 0], [2, 3], [5, 1]], [0, 1, 1, 1]).machines_[0]
    assert [*machine.w, machine.b] == pytest.approx([1, 0, -1], abs=1e-12)
    assert machine.alpha == pytest.approx([0.5, 0.5, 0, 0], abs=1e-12)
    assert machine.is_support.tolist() == [True, True, True, False]


def test_the_four_places():
    x = [[-5], [-1], [-1], [-1], [1], [1], [1], [0.5], [-0.5]]
    machine = SVM(0.4).fit(x, [0, 0, 0, 0, 1, 1, 1, 1, 1]).machines_[0]
    assert machine.places.tolist() == [Place.OUTSIDE, *[Place.ON] * 6, Place.INSIDE, Place.ACROSS]
    assert machine.slacks[-2:] == pytest.approx([0.5, 1.5])
    assert (machine.width, machine.cost) == pytest.approx((2, 0.5 + 0.4 * 2))


def test_the_course_references(samples):
    table = loadmat(samples / "ex6data1.mat")
    X, y = table["X"], table["y"].ravel()
    soft, hard = SVM(1).fit(X, y), SVM(100).fit(X, y)
    assert [*soft.coef_[0], *soft.intercept_] == pytest.approx([1.40667, 2.13320, -10.34501], abs=1e-4)
    assert (len(soft.support_), soft.score(X, y)) == (12, 50 / 51)
    assert (len(hard.support_), hard.score(X, y)) == (3, 1)


def test_the_gaussian_kernel_of_the_course_exercise(samples):
    table = loadmat(samples.parent / "exercises" / "ex6data3.mat")
    model = SVM(1, "rbf", gamma=50).fit(table["X"], table["y"].ravel())
    assert model.score(table["Xval"], table["yval"].ravel()) == 0.965


def test_the_heart_scale_references(samples):
    X, y = load_svmlight_file(samples / "heart_scale")
    X = X.toarray()
    linear, rbf = SVM(1).fit(X, y), SVM(1, "rbf", gamma=1 / 13).fit(X, y)
    assert linear.machines_[0].cost == pytest.approx(92.47336, abs=1e-4)
    assert (len(linear.support_), np.sum(linear.machines_[0].alpha == 1), linear.score(X, y)) == (101, 88, 229 / 270)
    assert rbf.machines_[0].cost == pytest.approx(100.877, abs=1e-3)
    assert (len(rbf.support_), rbf.score(X, y)) == (132, 234 / 270)


@given(seeds, st.sampled_from([1e-9, 1, 1e9]))
def test_a_hard_margin_exists_just_when_a_linear_programme_finds_a_line(seed, unit):
    X, y = two_classes(seed)
    rows = (1 - 2.0 * y)[:, None] * np.column_stack([X, np.ones(len(y))])
    if linprog(np.zeros(3), rows, -np.ones(len(y)), bounds=(None, None)).success:
        machine = SVM(math.inf).fit(X * unit, y).machines_[0]
        assert machine.margins.min() == 1
        assert machine.width / unit == pytest.approx(SVM(1e9).fit(X, y).machines_[0].width)
    else:
        with pytest.raises(FitError, match="no line separates these points"):
            SVM(math.inf).fit(X * unit, y)


def test_a_kernel_has_a_hard_margin_where_a_line_has_none():
    X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]
    assert SVM(math.inf, "rbf").fit(X, y).decision_function(X) == pytest.approx([-1, -1, 1, 1])
    assert SVM().fit(X, y).machines_[0].width == math.inf
    with pytest.raises(FitError, match="No hard margin"):
        SVM(math.inf, "rbf").fit([*X, [0, 0]], [*y, 1])


def test_columns_of_very_different_sizes():
    X, y = np.column_stack([np.arange(1, 7) * 1e7, [1, 2, 1, 2, 2, 1]]), list("ababab")
    model = SVM().fit(X, y)
    # Dividing the first column by a million leaves its weight all but free, and brings it within LIBSVM's reach.
    signs, tame = np.array([-1, 1] * 3), X / [1e6, 1]
    theirs = SVC(kernel="linear", tol=1e-9).fit(tame, y)
    bound = 0.5 * np.sum(theirs.coef_**2) + np.maximum(0, 1 - signs * theirs.decision_function(tame)).sum()
    assert bound - 1e-2 < model.machines_[0].cost <= bound
    assert model.notes_ == []


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1e40, 0), (1, 1e8)])
def test_other_units_give_the_same_boundary(scale, shift):
    X, y = make_moons(60, noise=0.3, random_state=0)
    moved = X * scale + shift
    for plain, scaled in (
        (SVM(), SVM(scale**-2)),
        (SVM(kernel="rbf", gamma=1), SVM(kernel="rbf", gamma=scale**-2)),
        (SVM(standardise=True), SVM(standardise=True)),
    ):
        expected = plain.fit(X, y).decision_function(X)
        np.testing.assert_allclose(scaled.fit(moved, y).decision_function(moved), expected, atol=1e-4)


def test_a_kernel_keeps_its_digits_when_points_are_far_apart():
    X, y = make_moons(30, noise=0.3, random_state=0)
    model = SVM(kernel="rbf", gamma=1).fit(X * 1e9, y)
    assert model.decision_function(X * 1e9) == pytest.approx(2 * y - 1)


@pytest.mark.parametrize("C", [0.001, 1, 1e8])
def test_a_polynomial_of_huge_numbers_needs_only_tiny_alphas(C):
    X, y = np.random.RandomState(0).normal(size=(12, 5)) * 1e6, [0, 1] * 6
    model = SVM(C, "poly", gamma=20).fit(X, y)
    assert (model.score(X, y), model.machines_[0].margins.min(), model.notes_) == (1, 1, [])


def test_many_overlapping_pairs_all_converge():
    for seed in range(12):  # a few of these pairs send Mehrotra's bold steps round in circles
        rng, y = np.random.default_rng(seed), np.repeat(np.arange(20), 10)
        X = rng.normal(size=(20, 2))[y] * 2 + rng.normal(size=(200, 2))
        assert SVM(1000, standardise=True).fit(X, y).notes_ == []


@pytest.mark.parametrize("shape", GENERATORS)
@pytest.mark.parametrize("C", [0.001, 1, 1000])
def test_the_short_cut_for_long_tables_is_exact(shape, C, monkeypatch):
    points = generate(shape, 1500)
    screened = SVM(C).fit(points.xy, points.labels)
    monkeypatch.setattr(primal, "screened_optima", lambda programmes, most_steps: screened_optima([], most_steps))
    for ours, whole in zip(screened.machines_, SVM(C).fit(points.xy, points.labels).machines_, strict=True):
        assert [*ours.w, ours.b] == pytest.approx([*whole.w, whole.b], abs=1e-6)
        np.testing.assert_allclose(ours.alpha, whole.alpha, atol=1e-3 * C)


@given(seeds, st.sampled_from([0.1, 1.0, 10.0]), forms)
def test_a_general_solver_given_the_stated_problem_finds_the_same_line(seed, C, form):
    X, y = two_classes(seed)
    rows = (2.0 * y - 1)[:, None] * np.column_stack([X, np.ones(len(y))])
    theirs = minimize(  # over w, b and then each point's slack
        lambda u: (0.5 * u[:2] @ u[:2] / C + u[3:].sum(), np.r_[u[:2] / C, 0, np.ones(len(y))]),
        np.append(np.zeros(3), np.ones(len(y))),
        jac=True,
        bounds=[(None, None)] * 3 + [(0, None)] * len(y),
        constraints=LinearConstraint(np.hstack([rows, np.eye(len(y))]), lb=1),
        method="SLSQP",
        options={"ftol": 1e-12, "maxiter": 500},
    )
    ours = form(C).fit(X, y).machines_[0]
    assert ours.w == pytest.approx(theirs.x[:2], abs=1e-4)
    assert ours.cost == pytest.approx(C * theirs.fun, rel=1e-6)


@given(seeds, costs, kernels, st.booleans())
def test_smo_and_the_engine_find_the_same_optimum(seed, C, name, weighted):
    X, y = two_classes(seed)
    problem = Problem.of(X, 2.0 * y - 1, C, np.random.RandomState(seed).uniform(0.2, 3, len(y)) if weighted else None)
    if name == "linear":
        kernel, (engine,) = None, primal.solve_linear([problem])
    else:
        kernel = Kernel(name, gamma=0.1, degree=3, coef0=1)
        (engine,) = solve_lifted(kernel, [problem], [lift(kernel, X, len(X))])
    plain = solve_plainly(kernel, problem)
    assert plain.converged
    assert engine.converged
    assert plain.norm == pytest.approx(engine.norm, rel=1e-5, abs=1e-5)
    np.testing.assert_allclose(plain.projections, engine.projections, atol=1e-4)


@given(seeds, st.sampled_from([1e-3, 1, 1e3, math.inf]), st.sampled_from([1e-9, 1e-3, 1, 1e3, 1e9]), st.booleans())
def test_the_lessons_svm_is_the_librarys_in_any_units(seed, C, unit, one_column):
    X, y = two_classes(seed)
    X = X * [unit, 1 if one_column else unit]
    try:
        expected = SVM(C).fit(X, y)
    except FitError:
        with pytest.raises(FitError, match="no line separates these points"):
            PlainSVM(C).fit(X, y)
    else:
        plain = PlainSVM(C).fit(X, y)
        assert _cost(plain, X, y, C) == pytest.approx(_cost(expected, X, y, C), rel=1e-5)
        if seed % 2 == 0:  # on a lattice in such units, lines that differ can have the same cost to seven digits
            np.testing.assert_allclose(plain.decision_function(X), expected.decision_function(X), atol=1e-5)
            assert plain.support_.tolist() == expected.support_.tolist()


def _cost(model, X, y, C):
    slack = np.maximum(1 - (2 * y - 1) * model.decision_function(X), 0)
    return (model.coef_**2).sum() / 2 + (C * slack[slack > 1e-6].sum() if math.isfinite(C) else 0)


@pytest.mark.parametrize(("seed", "C", "unit"), [(801, 1e-3, 1e3), (767, 1, 1), (51, 1, 1), (8575, 1, 1)])
def test_all_the_points_on_the_margin_are_found_though_it_needs_fewer(seed, C, unit):
    X, y = two_classes(seed)
    engine, plain = SVM(C).fit(X * unit, y), PlainSVM(C).fit(X * unit, y)
    np.testing.assert_allclose(engine.decision_function(X * unit), plain.decision_function(X * unit), atol=1e-8)
    assert engine.support_.tolist() == plain.support_.tolist()


def test_more_columns_than_rows():
    X, y = np.random.default_rng(0).normal(size=(12, 40)), [0, 1, 2] * 4
    np.testing.assert_allclose(SVM().fit(X, y).coef_, SVC(kernel="linear", tol=1e-10).fit(X, y).coef_, atol=1e-6)


def test_the_class_with_most_votes_wins():
    X, y = make_blobs(120, centers=6, cluster_std=4, random_state=2)
    model, new = SVM().fit(X, y), np.random.default_rng(0).uniform(-15, 15, (5000, 2))
    votes = np.zeros((len(new), 6))
    for machine, f in zip(model.machines_, model.pair_scores(new).T, strict=True):
        votes[np.arange(len(new)), np.where(f > 0, machine.positive, machine.negative)] += 1
    assert (votes.max(axis=1) < 5).any()
    assert (votes[np.arange(len(new)), model.predict(new)] == votes.max(axis=1)).all()


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_a_batch_equals_separate_fits(kernel):
    X, y = make_blobs(80, centers=3, cluster_std=3, random_state=0)
    parts = [(X, y), (X[:30], y[:30]), (X[y < 2], y[y < 2]), (X[y == 1], y[y == 1]), (X[:, :1], y)]
    for together, part in zip(SVM(kernel=kernel).fit_batch(parts), parts, strict=True):
        alone, rows = SVM(kernel=kernel).fit(*part), part[0]
        np.testing.assert_allclose(together.class_scores(rows), alone.class_scores(rows), atol=1e-3)


def test_reaching_a_cap_is_said_and_still_gives_a_useful_model():
    X, y = make_moons(200, noise=0.2, random_state=0)
    exact, rough = SVM(1000, "rbf").fit(X, y), SVM(1000, "rbf", max_work=2e6).fit(X, y)
    assert "did not converge" in rough.notes_[0]
    assert np.mean(rough.predict(X) == exact.predict(X)) > 0.97
    np.testing.assert_allclose(rough.decision_function(X) * (2 * y - 1), rough.machines_[0].margins, atol=1e-5)
    assert "did not converge" in SVM(max_work=4_000).fit(X, y).notes_[0]


def test_many_noisy_classes_get_nearly_the_optimum_from_little_work():
    X, y = make_classification(2_000, 16, n_informative=12, n_classes=10, flip_y=0.15, class_sep=1.5, random_state=0)
    rough, exact = SVM(100, "rbf", max_work=3e7).fit(X[:1_000], y[:1_000]), SVC(C=100).fit(X[:1_000], y[:1_000])
    assert np.mean(rough.predict(X[1_000:]) == exact.predict(X[1_000:])) > 0.87


def test_max_rows_takes_a_sample_from_every_class_and_says_so():
    y = np.repeat([0, 1, 2], [900, 99, 1])
    model = SVM(max_rows=100).fit(np.arange(1000)[:, None], y)
    used = np.unique(np.concatenate([machine.rows for machine in model.machines_]))
    assert np.bincount(y[used]).tolist() == [90, 10, 1]
    assert "101 of the 1,000 rows" in model.notes_[0]


def test_it_works_inside_scikit_learn():
    X, y = make_moons(60, noise=0.2, random_state=0)
    assert cross_val_score(SVM(kernel="rbf"), X, y).tolist() == cross_val_score(SVC(), X, y).tolist()


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_rows_that_tell_nothing_give_the_majority(kernel):
    for X in ([[0, 0]] * 3, [[7, 7]] * 3, pd.DataFrame({"empty": pd.Categorical([None] * 3, ["u"])})):
        assert SVM(kernel=kernel, coef0=0).fit(X, list("abb")).predict(X).tolist() == ["b"] * 3


@pytest.mark.parametrize(
    "bad",
    [
        {"C": 0},
        {"C": math.nan},
        {"kernel": "sigmoid"},
        {"gamma": "auto"},
        {"gamma": 0},
        {"degree": 2.5},
        {"max_rows": 0},
        {"max_work": 0},
    ],
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        SVM(**bad).fit([[0], [1]], [0, 1])


def test_what_cannot_be_computed_is_refused():
    with pytest.raises(FitError, match="too large"):
        SVM(kernel="poly", gamma=1).fit([[0], [1e90]], [0, 1])
    with pytest.raises(DataError, match="too many"):
        SVM().fit(np.arange(200)[:, None], np.arange(200))
