from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from iaa_core.data.generators import generate
from iaa_core.errors import DataError
from iaa_core.neural import Perceptron, rule
from iaa_core.neural.fast.perceptrons import train_quickly
from iaa_core.neural.rule import Neuron

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def by_the_book(X, y, W, order, rate, epochs):
    """One row at a time, with nothing shared with the model."""
    W, counts = W.copy(), []
    for _ in range(epochs):
        counts.append(0)
        for i in order:
            x = np.append(X[i], -1)
            if len(W) == 1:
                error = (2 * y[i] - 1) - (1 if W[0] @ x > 0 else -1)
                W[0] += rate * error * x
            elif error := (winner := np.argmax(W @ x)) != y[i]:
                W[y[i]] += 2 * rate * x
                W[winner] -= 2 * rate * x
            counts[-1] += bool(error)
    return W, counts


@given(st.integers(0, 999), st.integers(1, 4), st.integers(2, 5), st.integers(5, 90))
def test_every_path_follows_the_textbook_rule(seed, n_columns, n_classes, n_rows):
    X, y = np.random.default_rng(seed).normal(size=(n_rows, n_columns)), np.arange(n_rows) % n_classes
    model = Perceptron(rate=0.05, epochs=4, seed=seed).fit(X, y)
    rng = np.random.default_rng(seed)  # the seed gives the first weights, and then the order of the rows
    start = rng.uniform(-1, 1, (len(model.coef_), n_columns + 1))
    W, counts = by_the_book(X, y, start, rng.permutation(n_rows), 0.05, 4)
    assert model.mistakes_.tolist() == counts
    np.testing.assert_allclose(np.column_stack([model.coef_, -model.intercept_]), W, atol=1e-12)


@pytest.mark.parametrize("weighted", [False, True])
@given(st.integers(0, 999), st.integers(1, 3), st.integers(2, 4), st.integers(1, 90), st.sampled_from([None, 7, 40]))
def test_the_quick_epochs_equal_the_plain_rule(weighted, seed, n_columns, n_classes, n_rows, rows_per_epoch):
    rng = np.random.RandomState(seed)
    X, y, order = rng.normal(size=(n_rows, n_columns)), rng.randint(n_classes, size=n_rows), rng.permutation(n_rows)
    plain = rng.normal(size=(n_classes if n_classes > 2 else 1, n_columns + 1))
    quick, row_weights = plain.copy(), rng.uniform(0.1, 3, n_rows) if weighted else None
    inputs, in_order = rule.with_threshold(X[order]), row_weights[order] if weighted else None
    mistakes = list(islice(rule.train(plain, inputs, y[order], 0.1, rows_per_epoch, in_order), 5))
    assert list(islice(train_quickly(quick, X, y, order, 0.1, rows_per_epoch, row_weights), 5)) == mistakes
    np.testing.assert_allclose(quick, plain, atol=1e-12)


def test_majority_of_three():
    rows = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
    np.testing.assert_allclose(Neuron((0.3, 0.3, 0.3), 0.4).sums(rows), [-0.4, -0.1, 0.2, 0.5])


def test_a_sum_that_is_zero_on_paper_does_not_fire():
    assert Neuron((0.1, 0.2), 0.3).outputs([[1, 1]]).tolist() == [-1]


def test_one_update_by_hand():
    update = Neuron((0.2, -0.4), 0.1).learn((1, 2), 1, 0.1)
    assert (update.total, update.output) == (pytest.approx(-0.7), -1)
    assert update.after.row == pytest.approx([0.4, 0.0, -0.1])
    assert Neuron((0.2, -0.4), 0.1).learn((1, 2), -1, 0.1).after == update.before


@pytest.mark.parametrize("seed", range(10))
def test_it_settles_on_and_but_never_on_xor(seed):
    solved, stuck = (Perceptron(seed=seed).fit(SQUARE, y) for y in ([0, 0, 0, 1], [0, 1, 1, 0]))
    assert solved.score(SQUARE, [0, 0, 0, 1]) == 1
    assert not solved.notes_
    assert solved.replayed(solved.settled_).score(SQUARE, [0, 0, 0, 1]) == 1
    assert all(stuck.replayed(epoch).score(SQUARE, [0, 1, 1, 0]) < 1 for epoch in range(51))
    assert stuck.settled_ is None
    assert "not settled" in stuck.notes_[0]


@pytest.mark.parametrize("copies", [1, 1_000])  # with so many columns, the weights of each epoch are not stored
@pytest.mark.parametrize("data", ["moons", "blobs"])
def test_replaying_equals_fitting(data, copies):
    points = generate(data, 80 if copies == 1 else 12)
    X, y = np.tile(points.xy, copies), points.labels
    whole = Perceptron(epochs=200).fit(X, y)
    for epochs in (0, 1, 5, 200):
        replayed, fresh = whole.replayed(epochs=epochs), Perceptron(epochs=epochs).fit(X, y)
        np.testing.assert_array_equal(replayed.coef_, fresh.coef_)
        assert replayed.get_params() == fresh.get_params()
        assert len(replayed.mistakes_) == 200
    with pytest.raises(ValueError, match="at most 200"):
        whole.replayed(epochs=201)


def test_one_update_at_a_time_ends_where_fitting_does():
    points = generate("moons", 40)
    model = Perceptron(epochs=3).fit(points.xy, points.labels)
    updates = list(model.updates(points.xy, points.labels))
    assert np.bincount([epoch for epoch, _, _ in updates])[1:].tolist() == model.mistakes_.tolist()
    assert updates[-1][2].after.weights == pytest.approx(model.coef_[0])
    with pytest.raises(DataError, match="two classes"):
        next(model.updates(SQUARE, [0, 1, 2, 2]))


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.1])
def test_the_arithmetic_shown_is_the_step_taken_on_round_numbers(rate):
    for seed in range(20):
        updates = [update for _, _, update in Perceptron(rate, seed=seed).updates(SQUARE, [0, 1, 1, 0])]
        assert all(first.after == second.before for first, second in pairwise(updates))


def test_the_rate_moves_the_line():
    points = generate("moons", 100)
    slow, fast = (Perceptron(rate, epochs=1).fit(points.xy, points.labels) for rate in (0.001, 1))
    assert (slow.predict(points.xy) != fast.predict(points.xy)).mean() > 0.1


def test_with_rows_per_epoch_the_rows_take_turns_and_it_says_so():
    y = np.sort(np.arange(4000) % 3)
    X = np.eye(3)[y] * 4 + np.random.default_rng(0).uniform(-1, 1, (4000, 3))
    model = Perceptron(rows_per_epoch=1500).fit(X, y)
    assert model.score(X, y) == 1
    assert "of the 4,000 rows" in model.notes_[0]


def test_it_works_inside_scikit_learn():
    points = generate("blobs", 90, noise=0.05)
    labels = np.array(points.classes)[points.labels]
    assert cross_val_score(clone(Perceptron(standardise=True)), points.xy, labels, cv=3).mean() > 0.9


def test_one_class():
    assert Perceptron().fit(SQUARE, ["a"] * 4).predict([[9, 9]]).tolist() == ["a"]
