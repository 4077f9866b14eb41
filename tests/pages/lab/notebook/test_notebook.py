"""The notebook, run as a student runs it: in a Jupyter kernel, beside its two files."""

import os
import sys
from dataclasses import replace

import numpy as np
import pytest

from iaa_core import read_dataset
from iaa_core.catalog import ALGORITHMS, REGRESSORS
from pages.lab.notebook import differences, notebook
from tests.conftest import ROOT, unavailable
from tests.kernels import printed, shown, started, warnings_of
from tests.pages.lab.notebook.plans import (
    awkward,
    builtin,
    each,
    mass,
    messages,
    patients,
    plan_of,
    table_of,
    with_gaps,
    write,
)

COLAB = ROOT / ".venv" / "colab" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
ILL = {"positive": "ill"}
BY_WARD = {"split": "group", "split_column": "ward"}
BY_DAY = {"split": "time", "split_column": "day"}
KERNELS = [{"kernel": kernel, "C": C} for kernel in ("linear", "rbf", "poly") for C in (0.1, 1)]
PENALTIES = [{"penalty": kind, "strength": size} for kind in ("none", "ridge", "lasso") for size in (1e-4, 100)]
LABS = {
    "tree": lambda: plan_of(with_gaps("parquet"), "tree", vary=each("algorithm", "cart", "id3", "c45")),
    "forest": lambda: plan_of(
        with_gaps("json"), "forest", {"n_trees": 5}, each("max_features", "sqrt", "all"), balance="weights"
    ),
    "boosting": lambda: plan_of(
        with_gaps("json"), "boosting", {"n_trees": 5}, each("max_depth", 1, 2), balance="weights"
    ),
    "bayes on numbers": lambda: plan_of(
        builtin("iris"), "bayes", {"priors": "uniform"}, measure="f1", positive="virginica"
    ),
    "bayes on a mixture": lambda: plan_of(with_gaps("json"), "bayes", vary=each("smoothing", "laplace", "none")),
    "bayes on text": lambda: plan_of(messages(), "bayes", {"text": ["message"]}, measure="recall", positive="spam"),
    "gaussian": lambda: plan_of(builtin("penguins"), "gaussian", measure="roc_auc", positive="Adelie"),
    "logistic": lambda: plan_of(builtin("iris"), "logistic", vary=each("l2", 0, 1, 100)),
    "logistic by group": lambda: plan_of(
        patients(), "logistic", vary=each("l2", 1, 10), measure="roc_auc", balance="undersample", **ILL, **BY_WARD
    ),
    "svm": lambda: plan_of(builtin("iris"), "svm", vary=KERNELS, measure="roc_auc", positive="versicolor"),
    "svm in time": lambda: plan_of(
        patients().drop(columns="ward"), "svm", measure="recall", balance="oversample", **ILL, **BY_DAY
    ),
    "perceptron": lambda: plan_of(builtin("wine"), "perceptron", vary=each("epochs", 0, 5)),
    "network": lambda: plan_of(builtin("iris"), "network", {"epochs": 30}, each("layers", 1, 2)),
    "neighbours": lambda: plan_of(
        builtin("penguins").head(60), "neighbours", vary=each("k", 1, 51), balance="undersample"
    ),
    "linear number": lambda: plan_of(mass(), "linear", vary=PENALTIES),
    "tree number": lambda: plan_of(mass(), "tree", vary=each("max_depth", 1, 3, None), split="time"),
    "forest number": lambda: plan_of(mass(), "forest", {"n_trees": 5}, split="group", split_column="island"),
    "neighbours number": lambda: plan_of(mass(), "neighbours"),
    "network number": lambda: plan_of(mass(), "network", {"epochs": 20}, each("units", 2, 8)),
}


@pytest.fixture(scope="module", params=["newest", "colab"])
def kernel(request):
    if request.param == "colab" and not COLAB.exists():
        unavailable("there is no environment like Colab's: run `make .venv/.colab`")
    with started(COLAB if request.param == "colab" else sys.executable) as kernel:
        is_old = kernel.value("__import__('sklearn').__version__").startswith("1.6.")
        assert is_old == (request.param == "colab")
        yield kernel


@pytest.fixture
def run(kernel, tmp_path):
    def run(plan, draw=False):
        write(plan, tmp_path)
        outputs = kernel.run(notebook(plan), tmp_path, draw)
        assert warnings_of(outputs) == ""
        return outputs

    return run


def measured(plan, predicted):
    """The plan's measure, worked out by hand."""
    truth, predicted = plan.test[plan.target].to_numpy(), np.array(predicted)
    if plan.measure == "rmse":
        return -np.sqrt(np.mean((truth - predicted) ** 2))
    if plan.measure == "accuracy":
        return np.mean(truth == predicted)
    is_positive, is_called = truth == plan.positive, predicted == plan.positive
    found = np.sum(is_positive & is_called)
    return found / is_positive.sum() if plan.measure == "recall" else 2 * found / (is_positive.sum() + is_called.sum())


def test_the_labs_have_every_algorithm():
    kinds = {type(make().model) for make in LABS.values()}
    assert kinds == {method.kind for method in (*ALGORITHMS.values(), *REGRESSORS.values())}


@pytest.mark.parametrize("lab", LABS)
def test_the_winner_is_tested_by_the_measure_and_beats_the_baseline(kernel, run, lab):
    plan = LABS[lab]()
    text = printed(run(plan))
    score, predicted = kernel.value("[score(model, X_test, y_test), predicted.tolist()]")
    assert f"Our model: {abs(score):{'.3f' if plan.classes else '.4g'}}" in text
    if plan.measure == "roc_auc":
        assert score > 0.8
    else:
        assert score == pytest.approx(measured(plan, predicted))
        assert score > kernel.value("score(baseline, X_test, y_test)")
    if plan.tried:
        assert kernel.value("all(model.get_params()[k] == v for k, v in search.best_params_.items() if k != 'model')")
        assert np.isfinite(kernel.value("search.cv_results_['mean_test_score'].tolist()")).all()


def test_on_a_long_table_a_search_of_kernels_learns_from_a_sample(kernel, run):
    run(plan_of(patients(4_100).drop(columns=["day", "ward"]), "svm", vary=each("kernel", "linear", "rbf"), folds=2))
    tried = kernel.value("[type(values['model']).__name__ for values in search.cv_results_['params']]")
    assert (tried, kernel.value("len(X_train)")) == (["LinearSVC", "SVC"], 3_000)


def test_training_rows_of_one_class_give_a_model_that_always_answers_it(kernel, run):
    plan = plan_of(builtin("iris"), "logistic", vary=each("l2", 1, 10))
    run(replace(plan, training=plan.training.query("species == 'setosa'")))
    assert set(kernel.value("predicted.tolist()")) == {"setosa"}


def test_heart_has_its_plots(run, samples):
    heart = table_of(read_dataset(samples / "Heart.csv"))
    outputs = run(plan_of(heart, "tree", vary=each("max_depth", 1, 2, 3), folds=5), draw=True)
    assert len(shown(outputs, "image/png")) == 8  # the classes, four columns, the search, the mistakes and the tree


def test_awkward_text_is_read_exactly_and_can_be_drawn(kernel, run):
    table = awkward()
    table.iloc[3, -1] = "a new class"
    plan = plan_of(table, "logistic", measure="f1", positive="+x")
    run(plan, draw=True)
    for name, expected in (("train", plan.training), ("test", plan.test)):
        read = kernel.value(f"{name}.astype(object).where({name}.notna(), None).to_dict('list')")
        assert list(read) == list(expected)
        for column, values in expected.items():
            if values.dtype == float:
                np.testing.assert_allclose(np.array(read[column], dtype=float), values, rtol=1e-14, atol=1e-15)
            else:
                assert read[column] == values.astype(object).where(values.notna(), None).tolist()


SAME = {
    "logistic": lambda: plan_of(builtin("penguins").dropna(), "logistic", {"l2": 10}),
    "svm": lambda: plan_of(patients().drop(columns="ward"), "svm", {"kernel": "poly", "C": 0.3}),
    "text": lambda: plan_of(messages(), "bayes", {"text": ["message"], "priors": "uniform"}),
    "ridge": lambda: plan_of(mass().drop(columns="sex"), "linear", {"penalty": "ridge", "strength": 30}),
}


@pytest.mark.parametrize("lab", SAME)
def test_a_method_that_is_said_to_be_the_same_gives_our_answers(kernel, run, lab):
    plan = SAME[lab]()
    run(plan)
    ours = plan.model.fit(plan.training[plan.columns], plan.training[plan.target]).predict(plan.test[plan.columns])
    assert differences(plan) == ""
    assert kernel.value("predicted.tolist()") == pytest.approx(ours.tolist())


def test_groups_stay_together_and_only_the_rows_to_learn_from_are_balanced(kernel, run):
    plan = plan_of(patients(), "bayes", balance="oversample", **BY_WARD)
    run(plan)
    folds = kernel.value("[[learn.tolist(), check.tolist()] for learn, check in folds]")
    wards, states = plan.training["ward"].cat.codes.to_numpy(), plan.training["state"].to_numpy()
    assert sorted(row for _, check in folds for row in check) == list(range(len(states)))
    for learn, check in folds:
        assert not set(wards[learn]) & set(wards[check])
        assert len({*learn, *check}) == len(states)
        assert np.mean(states[learn] == "ill") == 0.5


def test_a_fold_in_time_learns_from_earlier_rows_of_more_than_one_class(kernel, run):
    table = patients().drop(columns="ward")
    table.loc[:60, "state"] = "well"
    run(plan_of(table, "logistic", **BY_DAY))
    assert kernel.value("[[int(learn.max()), int(check.min())] for learn, check in folds]") == [[59, 60], [89, 90]]


@pytest.mark.parametrize("key", ["gaussian", "svm"])
def test_a_tiny_table_with_a_class_of_one_row(kernel, run, key):
    plan = plan_of(builtin("iris").head(12), key, {"priors": "uniform"}, folds=10)
    training = plan.training.assign(species=["a"] * 4 + ["b"] * 4 + ["c"])
    run(replace(plan, training=training, test=training.head(1), classes=["a", "b", "c"]))
    assert kernel.value("len(folds)") == 4
