import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_score
from sklearn.neural_network import MLPClassifier

from iaa_core.data.generators import generate
from iaa_core.errors import DataError, FitError
from iaa_core.neural import NeuralNetwork, backprop
from iaa_core.probabilities import targets

XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


def rows(name, size=200, seed=0):
    if name == "table":
        return XOR
    points = generate(name, size, seed=seed)
    return points.xy, points.labels


@pytest.mark.parametrize("loss", backprop.LOSSES)
@pytest.mark.parametrize("activation", backprop.ACTIVATIONS)
@given(seed=st.integers(0, 999), hidden=st.lists(st.integers(1, 3), max_size=3), outputs=st.sampled_from([1, 3]))
def test_backpropagation_agrees_with_finite_differences(loss, activation, seed, hidden, outputs):
    rng, sizes = np.random.default_rng(seed), (2, *hidden, outputs)
    theta, x = rng.normal(size=backprop.n_weights(sizes)), rng.normal(size=(2, 5))
    y = targets(rng.integers(max(2, outputs), size=5), outputs)

    def error(weights):
        z = backprop.forward(backprop.unpack(weights, sizes), x, activation)[-1]
        return backprop.LOSSES[loss](z, y)[0].sum(axis=(-2, -1))

    layers, nudges = backprop.unpack(theta, sizes), 1e-6 * np.eye(len(theta))
    values = backprop.forward(layers, x, activation)
    deltas = backprop.backward(layers, values, backprop.LOSSES[loss](values[-1], y)[1], activation)
    expected = (error(theta + nudges) - error(theta - nudges)) / 2e-6
    np.testing.assert_allclose(backprop.gradient(values, deltas), expected, atol=1e-6)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("weights", [None, np.linspace(0.1, 3, 60)], ids=["plain", "weighted"])
def test_training_matches_scikit_learn_from_the_same_start(n_classes, weights):
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % n_classes
    ours = NeuralNetwork((4, 3), l2=0.5, epochs=30).fit(X, y, weights)
    start = iter(ours.replayed(0).layers_)

    class FromOurStart(MLPClassifier):
        def _init_coef(self, *shape):  # scikit-learn has no public way to set the first weights
            layer = next(start)
            return layer.W.T.copy(), layer.b.ravel().copy()

    theirs = FromOurStart(
        (4, 3), "tanh", alpha=0.5, batch_size=60, learning_rate_init=0.03, max_iter=30, beta_2=0.99, n_iter_no_change=99
    )
    np.testing.assert_allclose(ours.predict_proba(X), theirs.fit(X, y, weights).predict_proba(X), atol=1e-4)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("name", ["table", "xor", "circles", "moons"])
def test_the_defaults_solve_the_classics_for_nine_seeds_in_ten(name, standardise):
    scores = []
    for seed in range(10):
        X, y = rows(name, seed=seed)
        scores.append(NeuralNetwork(seed=seed, standardise=standardise).fit(X, y).score(X, y))
    assert sorted(scores)[1] >= 0.97


@pytest.mark.parametrize("loss", backprop.LOSSES)
@pytest.mark.parametrize("activation", backprop.ACTIVATIONS)
@pytest.mark.parametrize(("name", "size"), [("table", 4), ("xor", 200), ("xor", 3000)])
def test_divergence_is_reported(name, size, activation, loss):
    with pytest.raises(FitError, match="diverged"):
        NeuralNetwork(activation=activation, loss=loss, rate=10, l2=10).fit(*rows(name, size))


def test_a_batch_equals_separate_fits_even_if_a_fold_lacks_a_class():
    X, y = np.random.default_rng(0).normal(size=(45, 2)), np.arange(45) % 3
    samples = [(X, y), (X[:31], y[:31]), (X[y > 0], y[y > 0]), (X[9:], y[9:])]
    model = NeuralNetwork(l2=0.3, epochs=40, standardise=True)
    for together, sample in zip(model.fit_batch(samples), samples, strict=True):
        np.testing.assert_allclose(together.predict_proba(X), clone(model).fit(*sample).predict_proba(X), atol=1e-6)


@given(
    seed=st.integers(0, 999),
    sizes=st.lists(st.integers(4, 30), min_size=1, max_size=4),
    n_classes=st.integers(2, 4),
    hidden=st.lists(st.integers(1, 4), max_size=2),
    activation=st.sampled_from(list(backprop.ACTIVATIONS)),
    loss=st.sampled_from(list(backprop.LOSSES)),
    rows_per_epoch=st.sampled_from([None, 12]),
)
def test_networks_trained_together_equal_the_plain_ones(seed, sizes, n_classes, **params):
    rng = np.random.RandomState(seed)
    samples = [(rng.normal(size=(n, 2)), np.arange(n) % n_classes) for n in sizes]
    model = NeuralNetwork(l2=0.2, epochs=8, seed=seed, **params)
    for together, (X, y) in zip(model.fit_batch(samples), samples, strict=True):
        plain = model.unfitted().fit(X, y)
        np.testing.assert_allclose(together.losses_, plain.losses_, atol=1e-7)
        np.testing.assert_allclose(together.predict_proba(X), plain.predict_proba(X), atol=1e-6)
        assert together.notes_ == plain.notes_


@pytest.mark.parametrize("columns", [2, 5_000])  # the wide one has too many weights to store those of every epoch
def test_replaying_equals_fitting(columns):
    X, y = np.random.RandomState(0).normal(size=(20, columns)), np.arange(20) % 2
    whole = NeuralNetwork(epochs=20).fit(X, y)
    for epochs in (0, 1, 7, 20):
        replayed = whole.replayed(epochs=epochs)
        np.testing.assert_array_equal(replayed.class_scores(X), NeuralNetwork(epochs=epochs).fit(X, y).class_scores(X))
        np.testing.assert_array_equal(replayed.losses_, whole.losses_)
    if columns > 2:
        with pytest.raises(DataError, match="too many weights"):
            whole.losses_on(X, y)


def test_the_curves_are_the_losses_of_the_replayed_models():
    (X, y), (other_X, other_y) = rows("moons", 60), rows("moons", 900, seed=1)
    model = NeuralNetwork(epochs=15).fit(X, y)
    for curve, inputs, labels in [(model.losses_, X, y), (model.losses_on(other_X, other_y), other_X, other_y)]:
        expected = [log_loss(labels, model.replayed(epoch).predict_proba(inputs)) for epoch in range(16)]
        np.testing.assert_allclose(curve, expected, rtol=1e-5)
    with pytest.raises(DataError, match="trained on"):
        model.losses_on(X, y + 5)


def test_a_wide_table_does_not_store_every_epoch():
    X = np.random.default_rng(0).normal(size=(20, 500))
    assert len(pickle.dumps(NeuralNetwork((16,), epochs=100).fit(X, np.arange(20) % 2))) < 500_000


def test_with_rows_per_epoch_the_rows_take_turns_and_it_says_so():
    X, y = rows("circles", 3000)
    order = np.argsort(y)
    model = NeuralNetwork((16,) * 4, epochs=60, rows_per_epoch=1400).fit(X[order], y[order])
    assert model.score(X, y) > 0.97
    assert "of the 3,000 rows" in model.notes_[0]


@pytest.mark.parametrize("activation", backprop.ACTIVATIONS)
@pytest.mark.parametrize("scale", [1e-9, 1e7, 1e99])
def test_extreme_numbers_give_probabilities_and_advice(scale, activation):
    X, y = XOR[0] * scale, XOR[1]
    model = NeuralNetwork(activation=activation, epochs=30).fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    assert "standardising" in model.notes_[0]


def test_categories_gaps_and_scikit_learn():
    X = pd.DataFrame({"sky": ["sun", "rain", "fog"] * 8, "wind": [1.0, None, 3.0, 2.0] * 6})
    assert cross_val_score(NeuralNetwork(epochs=60), X, X["sky"] == "sun", cv=2).tolist() == [1, 1]


def test_one_class():
    assert NeuralNetwork(epochs=3).fit(XOR[0], ["a"] * 4).predict_proba([[9, 9]]).tolist() == [[1]]


@pytest.mark.parametrize(
    "bad",
    [
        {"hidden": 8},
        {"hidden": (0,)},
        {"activation": "step"},
        {"rate": 0},
        {"l2": -1},
        {"epochs": 1.5},
        {"rows_per_epoch": 0},
    ],
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        NeuralNetwork(**bad).fit(*XOR)
