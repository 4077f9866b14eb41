"""A notebook runs without the app, and gets the page's scores or comes as close as it says."""

import re
from dataclasses import replace

import numpy as np
import pytest

from iaa_core.bayes import NaiveBayes
from iaa_core.catalog import ALGORITHMS
from iaa_core.counterparts import linear
from iaa_core.data.builtin import load_table
from pages.lab.notebook import notebook
from pages.workspace.table import OwnTable
from tests.pages.lab.notebook.notebook_plans import opened, page_scores, plan_of
from tests.pages.lab.notebook.notebook_runner import run_here, run_notebooks

TITANIC = "titanic_train.csv"  # two classes, with categories and gaps
WINE = "wine.data"  # three classes, with numbers of very different sizes


def built(key, **values):
    return ALGORITHMS[key].build({"standardise": True} | values)


MODELS = {(table, key): built(key) for table in (TITANIC, WINE) for key in ALGORITHMS} | {
    (WINE, "tree, entropy and leaves"): built("tree", criterion="entropy", max_depth=None, min_samples_leaf=30),
    (WINE, "tree, error"): built("tree", criterion="error"),
    (WINE, "tree, pruned"): built("tree", max_depth=None, ccp_alpha=0.3),
    (TITANIC, "tree, ID3"): built("tree", algorithm="id3", id3_criterion="gain-ratio"),
    (TITANIC, "tree, C4.5"): built("tree", algorithm="c45", max_depth=None),
    (WINE, "forest, few and shallow"): built("forest", n_trees=5, max_depth=2, max_features="all"),
    (WINE, "boosting, deeper"): built("boosting", n_trees=10, max_depth=3),
    (TITANIC, "bayes, own priors"): built("bayes", priors="own", prior_0=1, prior_1=100),
    (TITANIC, "bayes, m-estimate"): built("bayes", priors="uniform", smoothing="m-estimate", m=1_000),
    (TITANIC, "bayes, no smoothing"): built("bayes", smoothing="none"),
    (TITANIC, "gaussian, equal priors"): built("gaussian", priors="uniform"),
    (TITANIC, "logistic, no penalty"): built("logistic", l2=0.0),
    (WINE, "logistic, not standardised"): built("logistic", l2=300, standardise=False),
    (WINE, "svm, small C"): built("svm", C=0.001),
    (WINE, "svm, RBF"): built("svm", kernel="rbf", gamma=2),
    (TITANIC, "svm, polynomial"): built("svm", kernel="poly", degree=2),
    (WINE, "svm, on a sample"): built("svm", kernel="rbf").set_params(max_rows=40),
    (TITANIC, "perceptron, rows take turns"): built("perceptron", rate=0.1).set_params(rows_per_epoch=50),
    (WINE, "perceptron, rows take turns"): built("perceptron", standardise=False).set_params(rows_per_epoch=50),
    (WINE, "perceptron, untrained"): built("perceptron", epochs=0),
    (WINE, "network, untrained"): built("network", epochs=0),
    (WINE, "network, ReLU and penalty"): built("network", activation="relu", layers=1, l2=10, epochs=5),
    (WINE, "network, rows take turns"): built("network", activation="sigmoid").set_params(rows_per_epoch=50),
    (WINE, "neighbours, not standardised"): built("neighbours", k=15, standardise=False),
}
ALIKE = [
    *((table, key) for table in (TITANIC, WINE) for key in ("bayes", "gaussian", "logistic", "perceptron")),
    (WINE, "network, untrained"),
    (WINE, "network, ReLU and penalty"),
]


@pytest.fixture(scope="module")
def runs(samples, tmp_path_factory):
    """The plan of each model, and what its notebook did."""
    tables = {name: opened(samples / name) for name in (TITANIC, WINE)}
    plans = [plan_of(tables[name], model) for (name, _), model in MODELS.items()]
    files = {name: own.source.content for name, own in tables.items()}
    done = run_notebooks(list(map(notebook, plans)), tmp_path_factory.mktemp("notebooks"), files)
    return dict(zip(MODELS, zip(plans, done, strict=True), strict=True))


@pytest.mark.parametrize(("table", "key"), MODELS)
def test_the_scores_are_the_pages_or_within_the_stated_distance(runs, table, key):
    plan, run = runs[table, key]
    run.assert_repeats(**page_scores(plan))
    assert run.values["FILE"] == table
    assert run.warnings == []


@pytest.mark.parametrize(("table", "key"), ALIKE)
def test_the_same_method_gives_every_test_row_the_same_class(runs, table, key):
    plan, run = runs[table, key]
    assert run.values["predicted"] == plan.test_predictions.tolist()
    assert run.values["matrix"] == run.values["on_page"]


@pytest.mark.parametrize("key", ALGORITHMS)
def test_with_default_settings_the_stated_distance_is_small(runs, key):
    _, run = runs[TITANIC, key]
    assert run.distance("validation") <= 0.06


def test_the_check_fails_for_a_notebook_of_another_model(samples, tmp_path):
    own = opened(samples / WINE)
    swaps = [
        (built("tree"), built("tree", max_depth=1)),
        (built("logistic"), built("logistic", l2=300)),
        (built("svm"), built("svm", C=0.001)),
        (built("neighbours"), built("neighbours", standardise=False)),
    ]
    plans = [replace(plan_of(own, on_page), model=exported) for on_page, exported in swaps]
    done = run_notebooks(list(map(notebook, plans)), tmp_path, {own.name: own.source.content})
    for plan, run in zip(plans, done, strict=True):
        with pytest.raises(AssertionError, match="is not within"):
            run.assert_repeats(**page_scores(plan))


def test_the_check_fails_for_a_notebook_that_uses_the_app(tmp_path):
    text = notebook(plan_of(OwnTable.of_dataset(load_table("iris")), built("bayes")))
    (run,) = run_notebooks([text.replace("import pandas as pd", "__import__('iaa_core')")], tmp_path)
    assert "ModuleNotFoundError" in run.error


@pytest.mark.parametrize("k", [3, 12])
def test_the_split_and_the_folds_are_the_apps(k):
    plan = plan_of(OwnTable.of_dataset(load_table("penguins")), built("bayes"), seed=5, k=k)
    values = run_here(notebook(plan)).values
    assert values["training_rows"] == sorted(plan.training)
    assert values["test_rows"] == sorted(plan.test)
    fold_of = {row: i for i, rows in enumerate(plan.folds) for row in rows}
    assert values["fold"] == [fold_of[row] for row in sorted(plan.training)]


@pytest.mark.parametrize("table", ["penguins", "weather", "tax", "animals"])
@pytest.mark.parametrize("key", ["bayes", "logistic"])
def test_a_built_in_table_needs_no_file(table, key):
    plan = plan_of(OwnTable.of_dataset(load_table(table)), built(key))
    run = run_here(notebook(replace(plan, table=replace(plan.table, own=None))))
    run.assert_repeats(**page_scores(plan))


@pytest.mark.parametrize("key", ["tree", "bayes", "gaussian", "logistic"])
def test_a_new_row_may_have_missing_values_as_the_notebook_says(key):
    plan = plan_of(OwnTable.of_dataset(load_table("tax")), built(key), k=0)
    text = notebook(plan)
    missing = re.search(r"Write `(.*?)` for a missing value", text)[1]
    run = run_here(text.replace("new_rows[COLUMNS]", f"pd.DataFrame([dict.fromkeys(COLUMNS, {missing})])"))
    assert not run.error, run.error
    assert run.printed.splitlines()[-1] in ("['No']", "['Yes']")


def test_a_linear_svm_on_many_rows_uses_a_quicker_solver(monkeypatch):
    monkeypatch.setattr(linear, "_SVC_ROWS", 100)
    plan = plan_of(OwnTable.of_dataset(load_table("penguins")), built("svm"), tried=[built("svm", C=C) for C in (1, 3)])
    run = run_here(notebook(plan))
    run.assert_repeats(**page_scores(plan))
    assert "`LinearSVC`" in run.words


def test_a_sample_of_the_training_rows_is_the_same_sample():
    own = OwnTable.of_dataset(load_table("penguins"))
    plan = replace(plan_of(own, built("perceptron"), sample=40), notes=["The model learnt from a sample."])
    run = run_here(notebook(plan))
    run.assert_repeats(**page_scores(plan))
    assert (len(run.values["y_train"]), len(run.values["y_test"])) == (40, 86)
    assert "The model learnt from a sample." in run.words


def test_a_second_file_gives_the_test_rows(lab_files, tmp_path):
    first, second = opened(lab_files / "adult-train.csv"), opened(lab_files / "adult-test.csv")
    plan = plan_of(first, NaiveBayes(), second=second, k=0)
    (run,) = run_notebooks([notebook(plan)], tmp_path, {own.name: own.source.content for own in (first, second)})
    run.assert_repeats(**page_scores(plan))
    assert (run.values["FILE"], run.values["TEST_FILE"]) == (first.name, second.name)
    assert len(run.values["predicted"]) == 16_281
    assert round(run.values["test_accuracy"], 3) == 0.830


def test_naive_bayes_counts_the_words_of_messages(lab_files, tmp_path):
    own = opened(lab_files / "SMSSpamCollection")
    label, message = own.cells.names
    plan = plan_of(own.with_target(label).with_role(message, "feature"), NaiveBayes(text=[message]))
    (run,) = run_notebooks([notebook(plan)], tmp_path, {own.name: own.source.content})
    run.assert_repeats(**page_scores(plan))
    assert run.values["FILE"] == own.name
    assert run.values["predicted"] == plan.test_predictions.tolist()
    assert run.values["test_accuracy"] >= 0.98


SEARCHES = {
    "one parameter": (built("logistic"), [built("logistic", l2=l2) for l2 in (3_000, 1, 300)], None),
    "two parameters": (
        built("perceptron"),
        [built("perceptron", epochs=epochs, rate=rate) for epochs in (1, 3) for rate in (0.001, 0.01)],
        None,
    ),
    "standardising": (built("logistic"), [built("logistic", l2=300, standardise=on) for on in (False, True)], None),
    "other columns": (
        built("bayes"),
        [built("bayes", smoothing="m-estimate", m=m) for m in (1, 1e5)],
        ["island", "sex"],
    ),
}


@pytest.mark.parametrize(("model", "tried", "columns"), SEARCHES.values(), ids=SEARCHES)
def test_a_search_scores_each_setting_and_leaves_the_model_as_it_is(model, tried, columns):
    plan = plan_of(OwnTable.of_dataset(load_table("penguins")), model, tried=tried, searched_columns=columns)
    run = run_here(notebook(plan))
    run.assert_repeats(**page_scores(plan))
    on_page = [setting.score for setting in plan.search.tried]
    assert np.ptp(on_page) > 0
    assert run.values["search_accuracies"] == pytest.approx(on_page)


def test_a_search_among_kernels_comes_as_close_as_it_says():
    tried = [built("svm", kernel=kernel, gamma=20) for kernel in ("linear", "rbf", "poly")]
    plan = plan_of(OwnTable.of_dataset(load_table("wine")), built("svm"), tried=tried)
    run = run_here(notebook(plan))
    on_page = [setting.score for setting in plan.search.tried]
    assert np.ptp(on_page) > 2 * run.distance("search")
    assert run.values["search_accuracies"] == pytest.approx(on_page, abs=run.distance("search"))
