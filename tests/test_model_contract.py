"""What every public model promises, whatever it does inside."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import cross_val_score

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Slider
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import cross_validate, fit_parts
from iaa_core.evaluation.folds import make_folds
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest

MODELS = [
    DecisionTree(),
    DecisionTree(algorithm="id3"),
    DecisionTree(algorithm="c45"),
    DecisionTree(pruning="reduced-error"),
    DecisionTree(pruning="cost-complexity", ccp_alpha=0.01),
    RandomForest(n_trees=7),
    AdaBoost(n_trees=12),
    AdaBoost(n_trees=5, max_depth=2),
    NaiveBayes(smoothing="laplace"),
    GaussianBayes(),
    LogisticRegression(standardise=True),
    SVM(standardise=True),
    SVM(kernel="rbf"),
    Perceptron(epochs=10, standardise=True),
    NeuralNetwork(hidden=(6,), epochs=40, standardise=True),
    NearestNeighbours(k=3, standardise=True),
]

RNG = np.random.default_rng(0)
CODES = RNG.permutation(np.arange(60) % 3)
X = np.array([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]])[CODES] + RNG.normal(scale=0.8, size=(60, 2))
Y = np.array(["a", "b", "c"])[CODES]
PROBES = RNG.uniform(-2, 6, size=(50, 2))


def mixed(xy, seed):
    """The points with two more columns, one of categories and one of flags, and gaps in the first three."""
    rng = np.random.default_rng(seed)
    colour = np.where(xy[:, 0] > 2, "red", rng.choice(["green", "blue"], len(xy)))
    table = pd.DataFrame({"u": xy[:, 0], "v": xy[:, 1], "colour": colour})
    return table.mask(rng.random(table.shape) < 0.08).assign(flag=xy[:, 1] > 2)


@pytest.fixture(params=MODELS, ids=repr)
def model(request):
    return request.param.unfitted()


def test_every_model_of_the_catalog_is_under_contract():
    assert {type(algorithm.build({})) for algorithm in ALGORITHMS.values()} <= {type(model) for model in MODELS}


def test_arrays_lists_and_frames_give_the_same_model(model):
    expected = model.fit(X, Y).predict(PROBES)
    assert model.score(X, Y) > 0.85
    assert model.unfitted().fit(X.tolist(), Y.tolist()).predict(PROBES.tolist()).tolist() == expected.tolist()
    index = RNG.permutation(60)
    model.fit(pd.DataFrame(X, index, ["u", "v"]), pd.Series(Y, index))
    assert model.predict(pd.DataFrame({"v": PROBES[:, 1], "u": PROBES[:, 0]})).tolist() == expected.tolist()


def test_categories_and_gaps_are_taken_as_they_are(model):
    table = mixed(X, 0)
    untouched = table.copy()
    assert model.fit(table, Y).score(table, Y) > 0.8
    odd = [{"u": None, "v": None, "colour": None, "flag": None}, {"u": 4, "v": 0, "colour": "mauve", "flag": False}]
    assert np.isfinite(model.class_scores(odd)).any(axis=1).all()
    assert not np.isnan(model.class_scores(odd)).any()
    pd.testing.assert_frame_equal(table, untouched)


@pytest.mark.parametrize("names", [[-5, 0, 7], [0.5, 1.5, 2.5], [1, "1", "b"], [(0, 1), (1, 0), (1, 1)]], ids=str)
def test_labels_of_any_type_come_back_as_given(model, names):
    expected = model.fit(X, CODES).predict(PROBES)
    model.fit(X, [names[code] for code in CODES])
    assert model.classes_.tolist() == names
    assert model.predict(PROBES).tolist() == [names[code] for code in expected]
    assert cross_validate(model, X, [names[code] for code in CODES], k=2).mean > 0.7


def test_probabilities_sum_to_one_and_agree_with_the_answer(model):
    if not hasattr(model, "predict_proba"):
        assert isinstance(model, SVM | Perceptron)
        return
    probabilities = model.fit(X, Y).predict_proba(PROBES)
    assert probabilities.min() >= 0
    assert probabilities.sum(axis=1) == pytest.approx(np.ones(50))
    assert (model.classes_[probabilities.argmax(axis=1)] == model.predict(PROBES)).all()


@pytest.mark.parametrize("n", [1, 6])
def test_one_class_is_always_the_answer(model, n):
    assert model.fit(X[:n], ["only"] * n).predict(PROBES).tolist() == ["only"] * 50


@pytest.mark.parametrize(
    "rows", [X[:3], np.ones((3, 2)), X[:3] * 1e-9, X[:3] * 1e12], ids=["plain", "same", "tiny", "huge"]
)
def test_one_row_for_each_class_gives_no_nan(model, rows):
    assert not np.isnan(model.fit(rows, list("abc")).class_scores(rows)).any()


def test_no_rows_get_no_answers(model):
    assert model.fit(X, Y).predict(np.empty((0, 2))).shape == (0,)


@pytest.mark.parametrize(("labels", "k"), [("aaabbb", 5), ("aaaab", 2)])
def test_tiny_classes_are_cross_validated_with_a_note(model, labels, k):
    result = cross_validate(model, X[: len(labels)], list(labels), k=k)
    assert 0 <= result.mean <= 1
    assert np.isfinite(result.sd)
    assert "folds instead of 5" in result.notes[0] or "single row" in result.notes[0]


@pytest.mark.parametrize("usual", [2, None])
def test_a_column_whose_only_text_is_held_out_is_still_categorical(model, usual):
    rows = [[*xy, "3+" if i == 0 else usual] for i, xy in enumerate(X.tolist())]
    assert cross_validate(model, rows, Y, k=2).mean > 0.7


def test_bad_data_is_refused_with_its_cause(model):
    with pytest.raises(ValueError, match="not fitted"):
        model.predict(X)
    for rows, labels, cause in [(X, Y[1:], "60 rows but y has 59"), (X[:0], [], "no rows"), (X * np.inf, Y, "large")]:
        with pytest.raises(DataError, match=cause):
            model.fit(rows, labels)
    with pytest.raises(DataError, match="2 columns, not 1"):
        model.fit(X, Y).predict(X[:, :1])


@pytest.mark.parametrize("bad", ["nonsense", -1, float("nan")], ids=str)
def test_a_bad_parameter_is_refused_by_name(model, bad):
    for name in model.get_params():
        with pytest.raises(ValueError, match=name):
            model.unfitted(**{name: bad}).fit(X, Y)
    with pytest.raises(ValueError, match="no parameter 'colour'"):
        model.set_params(colour=bad)


def test_fitting_leaves_the_parameters_alone_and_forgets_earlier_fits(model):
    before = model.get_params()
    expected = model.unfitted().fit(X, Y).class_scores(PROBES)
    assert model.fit(mixed(X, 0), CODES % 2).fit(X, Y) is model
    assert model.get_params() == before
    assert (model.class_scores(PROBES) == expected).all()
    assert (pickle.loads(pickle.dumps(model)).class_scores(PROBES) == expected).all()


def test_a_model_does_not_change_when_its_training_array_does(model):
    rows = X.copy()
    expected = model.fit(rows, Y).class_scores(PROBES)
    rows[:] = 0
    assert (model.class_scores(PROBES) == expected).all()


def test_scikit_learn_can_clone_and_cross_validate_it(model):
    assert is_classifier(model)
    assert clone(model).get_params() == model.get_params()
    table = mixed(X, 0)
    ours = cross_validate(model, table, Y, k=3)
    splits = [(ours.folds.training(i), rows) for i, rows in enumerate(ours.folds.held_out)]
    assert cross_val_score(model, table, Y, cv=splits, error_score="raise") == pytest.approx(ours.scores)


@pytest.mark.parametrize("shape", [lambda xy, seed: xy, mixed], ids=["numbers", "mixed"])
def test_a_batch_equals_plain_fits_however_its_samples_differ(model, shape):
    table, probes = shape(X, 0), shape(PROBES, 1)
    parts = [np.arange(60), np.arange(25), np.flatnonzero(CODES < 2), np.flatnonzero(X[:, 0] < 2)]
    samples = [(table.take(rows, axis=0), Y[rows]) for rows in parts]
    for together, sample in zip(model.fit_batch(samples), samples, strict=True):
        alone = model.unfitted().fit(*sample)
        assert together.classes_.tolist() == alone.classes_.tolist()
        assert together.class_scores(probes) == pytest.approx(alone.class_scores(probes), abs=1e-3)


@pytest.mark.parametrize("shape", [lambda xy, seed: xy, mixed], ids=["numbers", "mixed"])
def test_nothing_fitted_sees_its_held_out_rows(model, shape):
    """Wreck a fold's rows and labels: its own model must not notice, in scaling, filling gaps or pruning."""
    folds, probes = make_folds(Y, k=3), shape(PROBES, 1)
    table, held_out = shape(X, 0), folds.held_out[1]
    wrecked, labels = table.copy(), Y.copy()
    labels[held_out] = np.roll(Y[held_out], 1)
    if isinstance(table, pd.DataFrame):
        wrecked.loc[held_out, ["u", "v"]] = table.loc[held_out, ["u", "v"]] * -7 + 50
        wrecked.loc[held_out, "colour"] = "mauve"
    else:
        wrecked[held_out] = X[held_out] * -7 + 50
    parts = [folds.training(i) for i in range(len(folds))]
    before, after = (fit_parts(model, *data, parts) for data in [(table, Y), (wrecked, labels)])
    assert after[1].class_scores(probes) == pytest.approx(before[1].class_scores(probes), abs=1e-6)
    assert not np.allclose(after[0].class_scores(probes), before[0].class_scores(probes))  # it did train on them


@pytest.mark.parametrize(
    ("widest", "changes"),
    [
        (DecisionTree(), {"max_depth": 2}),
        (DecisionTree(), {"max_depth": 4, "pruning": "cost-complexity", "ccp_alpha": 0.03}),
        (DecisionTree(algorithm="c45", pruning="none"), {"max_depth": 1, "pruning": "error-based"}),
        (RandomForest(n_trees=9), {"n_trees": 4}),
        (AdaBoost(n_trees=9), {"n_trees": 4}),
        (AdaBoost(n_trees=9), {"n_trees": 12, "max_depth": 2}),
        (Perceptron(epochs=12), {"epochs": 3}),
        (Perceptron(epochs=12), {"epochs": 0}),
        (NeuralNetwork(epochs=30), {"epochs": 11}),
        (NeuralNetwork(epochs=30), {"epochs": 0}),
    ],
    ids=repr,
)
def test_replaying_equals_fitting_afresh(widest, changes):
    noisy = np.where(np.arange(60) % 5 == 0, np.roll(Y, 1), Y)
    fitted = widest.unfitted().fit(X, noisy)
    before = fitted.class_scores(PROBES)
    replayed, afresh = fitted.replayed(**changes), widest.unfitted(**changes).fit(X, noisy)
    assert replayed.get_params() == afresh.get_params()
    assert replayed.class_scores(PROBES) == pytest.approx(afresh.class_scores(PROBES), abs=1e-6)
    assert not np.allclose(replayed.class_scores(PROBES), before)
    assert (fitted.class_scores(PROBES) == before).all()


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=list(ALGORITHMS))
def test_every_control_makes_a_model_that_trains_or_says_why_not(algorithm):
    for control in algorithm.controls:
        needs = {key: wanted[0] for key, wanted in control.when.items()}
        for value in (control.stops[0], control.stops[-1]) if isinstance(control, Slider) else control.options:
            model = algorithm.build(needs | {control.key: value})
            try:
                assert not np.isnan(model.fit(X, Y).class_scores(PROBES)).any()
            except FitError as error:
                reason = str(error)
                assert "diverged" in reason
