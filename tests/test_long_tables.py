"""On a long table the models work a block at a time, or take a short cut. The answers are still the plain ones."""

import re
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import StandardScaler

from iaa_core import (
    SVM,
    DataError,
    FitError,
    LinearRegression,
    LogisticRegression,
    NaiveBayes,
    NeuralNetwork,
    Perceptron,
    RegressionNetwork,
)
from iaa_core.bayes import GaussianBayes
from iaa_core.data.text import words_of
from iaa_core.jobs import Run, finished
from iaa_core.linear.fast import primal
from iaa_core.linear.fast.screening import screened_optima
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural.fast import long_tables
from iaa_core.neural.training import Plan, train


def mixed(rows=6_500, classes=2, seed=0):
    """Numbers with gaps and of different sizes, and categories of which some are rare. Also weights for the rows."""
    random = np.random.RandomState(seed)
    numbers, codes = random.normal(size=(rows, 4)), random.geometric([0.5, 0.7], (rows, 2))
    score = numbers @ [1, -1, 0.5, 0] + random.normal(size=40)[codes].sum(axis=1) + random.normal(size=rows)
    X = pd.DataFrame(numbers * [1, 1e3, 1e-2, 1] + [0, 1e4, 0, 0]).add_prefix("x").mask(random.rand(rows, 4) < 0.02)
    X["a"], X["b"], X["constant"] = pd.Categorical(codes[:, 0]), codes[:, 1].astype(str), 0.1
    return X, np.digitize(score, np.quantile(score, np.arange(1, classes) / classes)), random.uniform(0.2, 3, rows)


def as_numbers(X):
    return pd.get_dummies(X.fillna(X.mean(numeric_only=True)).drop(columns="constant")).to_numpy(float)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_inputs_are_scikit_learns(weighted):
    X, y, weights = mixed()
    X, weights = X.fillna(X.mean(numeric_only=True)), weights if weighted else None
    inputs, _ = LogisticRegression(standardise=True)._prepare(X, y, weights)
    expected = StandardScaler().fit(as_numbers(X), sample_weight=weights).transform(as_numbers(X))
    np.testing.assert_allclose(inputs, np.column_stack([expected, np.zeros(len(y))]), atol=1e-9)


@pytest.mark.parametrize("model", [LinearRegression(), NearestNeighbours(), NaiveBayes(), SVM()], ids=str)
def test_a_frame_of_floats_is_neither_changed_nor_kept(model):
    values = np.random.RandomState(0).normal(size=(50, 3))
    X, y = pd.DataFrame(values), np.arange(50) % 2
    before = model.fit(X, y).predict(X)
    assert np.array_equal(X, values)
    X.iloc[:, :] = 0.0
    assert np.array_equal(model.predict(values), before)


@pytest.mark.parametrize(("classes", "C", "weighted"), [(2, 1, False), (2, 100, True), (3, 0.01, False)])
def test_the_svms_short_cut_for_many_columns_is_exact(classes, C, weighted, monkeypatch):
    X, y, weights = mixed(9_000, classes)
    fitted, proofs = lambda: SVM(C, standardise=True).fit(X, y, weights if weighted else None), []

    def watched(programmes, most_steps):
        proofs.append((yield from screened_optima(programmes, most_steps)))
        return proofs[-1]

    monkeypatch.setattr(primal, "screened_optima", watched)
    quick = fitted()
    assert sum(map(len, proofs)) == len(quick.machines_)
    monkeypatch.setattr(primal, "screened_optima", lambda programmes, most_steps: screened_optima([], most_steps))
    whole = fitted()
    assert [own.cost for own in quick.machines_] == pytest.approx([own.cost for own in whole.machines_], rel=1e-9)
    assert quick.pair_scores(X) == pytest.approx(whole.pair_scores(X), abs=1e-3)
    assert quick.notes_ == []


def test_a_hard_margin_in_many_columns():
    X = np.random.RandomState(0).normal(size=(3_000, 12))
    X = X[np.abs(X[:, 0]) > 0.05]
    assert SVM(float("inf")).fit(X, X[:, 0] > 0).machines_[0].margins.min() == 1
    with pytest.raises(FitError, match="no line separates"):
        SVM(float("inf")).fit(X, np.arange(len(X)) % 2)


@pytest.mark.parametrize(("classes", "l2", "weighted"), [(2, 1, False), (2, 0.01, True), (4, 10, True)])
def test_logistic_regression_has_scikit_learns_optimum(classes, l2, weighted):
    X, y, weights = mixed(classes=classes)
    X, weights = StandardScaler().fit_transform(as_numbers(X)), weights if weighted else None
    theirs = linear_model.LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12).fit(X, y, weights)
    ours = LogisticRegression(l2).fit(X, y, weights)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=2e-5)
    assert ours.notes_ == []


def test_logistic_regression_still_says_when_there_is_no_optimum():
    X, y, _ = mixed()
    assert "does not exist" in LogisticRegression(0).fit(X, y).notes_[0]  # a rare category is all of one class
    assert LogisticRegression(0).fit(X.iloc[:, :4], y).notes_ == []


@pytest.mark.parametrize("l2", [0, 1e-9, 1])
def test_least_squares_is_scikit_learns(l2):
    X, _, weights = mixed()
    X, y = StandardScaler().fit_transform(as_numbers(X)), np.sin(np.arange(len(X)))
    theirs = linear_model.Ridge(l2, solver="svd") if l2 else linear_model.LinearRegression()
    predicted = theirs.fit(X, y, weights).predict(X)
    np.testing.assert_allclose(LinearRegression(l2).fit(X, y, weights).predict(X), predicted, atol=1e-6)


def test_full_covariance_is_scikit_learns():
    random = np.random.RandomState(0)
    y = np.arange(9_000) % 2
    X = random.normal(size=(9_000, 15)) @ random.normal(size=(15, 15)) + 0.1 * y[:, None]
    expected = QuadraticDiscriminantAnalysis(tol=0).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(GaussianBayes().fit(X, y).predict_proba(X), expected, atol=1e-3)


@given(st.text(st.characters(max_codepoint=127)))
def test_ascii_words_are_runs_of_two_letters_or_digits(text):
    assert words_of(text) == re.findall(r"\w\w+", text.lower())


@settings(deadline=None, derandomize=True, max_examples=40)
@given(
    seed=st.integers(0, 999),
    outputs=st.sampled_from([1, 3]),
    loss=st.sampled_from(["cross-entropy", "squared-error"]),
    weighted=st.booleans(),
    rows_per_epoch=st.sampled_from([None, 25]),
    batch_size=st.sampled_from([None, 1, 4, 25, 30]),
    optimiser=st.sampled_from(["adam", "descent"]),
)
def test_a_network_trained_in_blocks_equals_the_plain_one(seed, outputs, loss, weighted, **params):
    random = np.random.RandomState(seed)
    sample = random.normal(size=(43, 2)), np.arange(43) % max(outputs, 2), random.rand(43) + 0.2 if weighted else None
    plan = Plan.of(NeuralNetwork((3,), l2=0.2, l1=0.1, epochs=4, seed=seed, **params).get_params(), 2, outputs, loss)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_tables, "_CELLS", 0)
        patch.setattr(long_tables, "_FEWEST_ROWS", 10)
        history, losses, _ = finished(long_tables.train_in_blocks(plan, *sample))
    plain_history, plain_losses = train(plan, *sample)
    np.testing.assert_allclose(losses, plain_losses, atol=1e-9)
    np.testing.assert_allclose(history.weights, plain_history.weights, atol=1e-6)


def test_a_network_that_diverges_on_a_long_table_says_so():
    X, y, _ = mixed()
    with pytest.raises(FitError, match="diverged"):
        RegressionNetwork(rate=1e6, optimiser="descent", activation="relu").fit(X, y)


def test_a_history_that_is_smaller_than_the_rows_is_kept():
    X, y = np.random.RandomState(0).normal(size=(6_001, 500)), np.arange(6_001) % 2
    model = NeuralNetwork((16,), epochs=100, rows_per_epoch=10).fit(X, y)
    assert len(model.losses_on(X[:5], y[:5])) == 101  # this needs the weights of every epoch


IN_STEPS = [
    SVM(standardise=True),
    LogisticRegression(),
    LogisticRegression(l2=0),
    Perceptron(epochs=4, standardise=True),
    NeuralNetwork(epochs=3, standardise=True),
    RegressionNetwork(epochs=1, batch_size=64),
]


@pytest.mark.parametrize("model", IN_STEPS, ids=str)
@pytest.mark.parametrize("weighted", [False, True])
def test_a_fit_in_steps_pauses_and_equals_a_fit(model, weighted):
    tables = [mixed(), mixed(300, classes=3, seed=1)]
    run = Run(lambda: model.fit_in_steps([(X, y) for X, y, _ in tables], [w for *_, w in tables if weighted]))
    shares = []
    while not run.is_done:
        run.step()
        shares.append(run.so_far)
    assert len(shares) > 6
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1
    for fitted, (X, y, weights) in zip(run.result, tables, strict=True):
        assert fitted.predict(X) == pytest.approx(model.unfitted().fit(X, y, weights if weighted else None).predict(X))


@pytest.mark.parametrize("model", IN_STEPS, ids=str)
def test_a_fit_in_steps_refuses_a_weight_of_zero(model):
    with pytest.raises(DataError, match="above zero"):
        finished(model.fit_in_steps([([[0], [1]], [0, 1])], [np.array([0.0, 1.0])]))


@pytest.mark.parametrize(
    ("model", "copies"),
    [
        (NearestNeighbours(standardise=True), 1),
        (NeuralNetwork(epochs=1, batch_size=500, standardise=True), 1),
        (LinearRegression(standardise=True), 1),
        (LogisticRegression(standardise=True), 2),
        (SVM(standardise=True), 2),
        (Perceptron(epochs=1, standardise=True), 2),
    ],
    ids=str,
)
def test_a_fit_holds_few_copies_of_its_inputs(model, copies):
    random = np.random.RandomState(0)
    codes = random.randint(0, 20, (20_000, 3))
    X, y = pd.DataFrame(codes).astype("category"), (codes.sum(axis=1) + random.normal(0, 5, 20_000) > 28).astype(int)
    model.unfitted().fit(X[:200], y[:200])  # imports are not counted
    tracemalloc.start()
    model.unfitted().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (copies + 0.7) * 20_000 * 60 * 8


def test_the_words_of_many_texts_are_counted_as_scikit_learn_counts_them():
    random = np.random.RandomState(0)
    texts = [" ".join(f"w{word}" for word in random.randint(0, 1 + row, row % 5)) for row in range(6_000)]
    y, weights, reader = np.arange(6_000) % 3, random.uniform(1, 2, 6_000), CountVectorizer()
    (ours,) = NaiveBayes(text=[0]).fit(texts, y, weights).likelihoods_
    np.testing.assert_allclose(ours.counts, MultinomialNB().fit(reader.fit_transform(texts), y, weights).feature_count_)
    assert ours.vocabulary == reader.vocabulary_
