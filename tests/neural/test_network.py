import pickle
from functools import partial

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
from iaa_core.effort import NetworkEffort, Size
from iaa_core.errors import DataError, FitError
from iaa_core.jobs import finished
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


def flat(model):
    return np.concatenate([part.ravel() for layer in model.layers_ for part in layer])


def slopes(cost, theta):
    return np.array([cost(theta + nudge) - cost(theta - nudge) for nudge in 1e-6 * np.eye(len(theta))]) / 2e-6


def cost_by_hand(theta, X, y, shares, l1, l2):
    """Of a network with two inputs, three tanh units and one output."""
    W, b, v, c = theta[:6].reshape(3, 2), theta[6:9], theta[9:12], theta[12]
    p, weights = 1 / (1 + np.exp(-(np.tanh(X @ W.T + b) @ v + c))), np.append(W, v)
    return -shares @ np.log(np.where(y, p, 1 - p)) + l1 * np.abs(weights).sum() + l2 / 2 * (weights**2).sum()


@pytest.mark.parametrize("batch_size", [None, 1, 4, 99])
@pytest.mark.parametrize("weights", [np.ones(10), np.linspace(0.2, 5, 10)], ids=["plain", "weighted"])
def test_descent_with_both_penalties_follows_the_finite_differences_of_each_batch(batch_size, weights):
    X, y = np.random.RandomState(0).normal(size=(10, 2)), np.arange(10) % 2
    model = NeuralNetwork((3,), rate=0.1, l2=0.7, l1=0.4, epochs=3, batch_size=batch_size, optimiser="descent")
    theta, m = flat(model.fit(X, y, weights).replayed(0)), weights.sum()
    order, shuffled = np.random.default_rng(0).permutation(10), np.random.RandomState(0).permutation
    for _ in range(3):
        for batch in np.split(shuffled(order), range(batch_size or 10, 10, batch_size or 10)):
            shares = weights[batch] / weights.mean() / len(batch)
            cost = partial(cost_by_hand, X=X[batch], y=y[batch], shares=shares, l1=0.4 / m, l2=0.7 / m)
            theta = theta - 0.1 * slopes(cost, theta)
    np.testing.assert_allclose(flat(model), theta, atol=1e-5)
    assert model.losses_[-1] == pytest.approx(cost_by_hand(theta, X, y, weights / m, 0, 0), abs=1e-5)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(("optimiser", "solver"), [("descent", "sgd"), ("adam", "adam")])
@pytest.mark.parametrize(("batch_size", "l2"), [(60, 0.5), (12, 0.5), (25, 0)])
def test_batches_match_scikit_learn_from_the_same_start(n_classes, optimiser, solver, batch_size, l2):
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % n_classes
    ours = NeuralNetwork((4, 3), l2=l2, epochs=12, batch_size=batch_size, optimiser=optimiser).fit(X, y)
    start = iter(ours.replayed(0).layers_)

    class FromOurStart(MLPClassifier):
        def _init_coef(self, *shape):
            layer = next(start)
            return layer.W.T.copy(), layer.b.ravel().copy()

    theirs = FromOurStart((4, 3), "tanh", solver=solver, momentum=0, beta_2=0.99, shuffle=False)
    theirs.set_params(alpha=l2 * batch_size / 60, batch_size=batch_size, learning_rate_init=0.03)
    order, shuffled = np.random.default_rng(0).permutation(60), np.random.RandomState(0).permutation
    for _ in range(12):
        epoch = shuffled(order)
        theirs.partial_fit(X[epoch], y[epoch], classes=range(n_classes))
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-4)


@pytest.mark.parametrize("batch_size", [1, 8])
def test_row_weights_count_in_batches_of_any_size(batch_size):
    X, y = np.ones((40, 1)), np.arange(40) % 2
    model = NeuralNetwork((2,), rate=0.01, epochs=150, batch_size=batch_size, optimiser="descent").fit(X, y, 1 + 3 * y)
    assert model.predict_proba(X[:1])[0, 1] == pytest.approx(0.8, abs=0.03)


def test_l1_pulls_more_weights_to_zero_than_l2():
    def share_near_zero(**penalty):
        model = NeuralNetwork(rate=0.01, epochs=500, **penalty).fit(*rows("circles"))
        assert model.score(*rows("circles")) > 0.95
        return np.mean(np.abs(np.concatenate([W.ravel() for W, _ in model.layers_])) < 0.02)

    assert share_near_zero(l1=1) > 0.6 > share_near_zero(l2=1)


@pytest.mark.parametrize("batch_size", [None, 8])
def test_plain_descent_that_diverges_says_what_to_change(batch_size):
    model = NeuralNetwork(activation="relu", rate=10, l1=1, optimiser="descent", batch_size=batch_size)
    advice = "Lower the learning rate or the L1 penalty" + (", or use larger batches." if batch_size else ".")
    for fit in (model.fit, lambda *sample: model.fit_batch([sample])):
        with pytest.raises(FitError, match=f"diverged at epoch .*{advice}$"):
            fit(*rows("xor"))


@pytest.mark.parametrize("batch_size", [1, 4, 32, 256])
@pytest.mark.parametrize("hidden", [(1,), (8, 8), (16,) * 4])
@pytest.mark.parametrize("inputs", [2, 44, 2_000])
def test_the_apps_limit_bounds_the_steps_and_never_adds_rows(batch_size, hidden, inputs):
    size = Size(100_000, inputs, inputs, 2)
    limit, without_batches = (
        NetworkEffort().row_limit(NeuralNetwork(hidden, batch_size=each), size)["rows_per_epoch"]
        for each in (batch_size, None)
    )
    assert min(batch_size, without_batches) <= limit <= without_batches
    assert limit / batch_size * (len(hidden) + 1) <= 100


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("name", ["table", "xor", "circles", "moons"])
def test_the_defaults_solve_the_classics_for_nine_seeds_in_ten(name, standardise):
    scores = []
    for seed in range(10):
        X, y = rows(name, seed=seed)
        scores.append(NeuralNetwork(seed=seed, standardise=standardise).fit(X, y).score(X, y))
    assert sorted(scores)[1] >= 0.97


@pytest.mark.parametrize("loss", backprop.CLASS_LOSSES)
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
    loss=st.sampled_from(list(backprop.CLASS_LOSSES)),
    rows_per_epoch=st.sampled_from([None, 12]),
    batch_size=st.sampled_from([None, 1, 5, 16]),
    optimiser=st.sampled_from(["adam", "descent"]),
    l1=st.sampled_from([0, 0.3]),
    has_weights=st.booleans(),
)
def test_networks_trained_together_equal_the_plain_ones(seed, sizes, n_classes, has_weights, **params):
    rng = np.random.RandomState(seed)
    samples = [(rng.normal(size=(n, 2)), np.arange(n) % n_classes) for n in sizes]
    model = NeuralNetwork(l2=0.2, epochs=8, seed=seed, **params)
    weights = [rng.uniform(0.2, 3, n) if has_weights else None for n in sizes]
    models = finished(model.fit_in_steps(samples, weights)) if has_weights else model.fit_batch(samples)
    for together, (X, y), own in zip(models, samples, weights, strict=True):
        plain = model.unfitted().fit(X, y, own)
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
        {"batch_size": 0},
        {"batch_size": 2.5},
        {"optimiser": "newton"},
        {"l1": -1},
    ],
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        NeuralNetwork(**bad).fit(*XOR)
