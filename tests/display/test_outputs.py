"""What models and the results of cross-validation show in Jupyter."""

import json
import re
import subprocess
import sys
from html import unescape

import numpy as np
import pandas as pd
import pytest

from iaa_core import SVM, DecisionTree, LinearRegression, LogisticRegression, NaiveBayes, cross_validate
from iaa_core.catalog import ALGORITHMS, REGRESSORS
from iaa_core.data.builtin import load_table
from iaa_core.evaluation.balance import Balanced
from iaa_core.evaluation.baseline import MajorityClass
from tests.conftest import ROOT
from tests.kernels import shown, started, warnings_of

METHODS = {**ALGORITHMS, **{f"{key} number": method for key, method in REGRESSORS.items()}}
TITLES = {
    "tree": "The tree: ",
    "forest": "The forest",
    "boosting": "Its stumps",
    "bayes": "Likelihoods",
    "gaussian": "Correlations",
    "network": "The layers",
    "neighbours": "What it stores",
}
QUICK = {"n_trees": 3, "epochs": 3}
IRIS = load_table("iris")


def text_of(shown):
    return " ".join(unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", shown._repr_html_())).split())


@pytest.mark.parametrize("key", METHODS)
def test_every_model_shows_its_own_view_with_users_text_as_text(key):
    random = np.random.RandomState(0)
    X = pd.DataFrame({"<q>a": random.randn(60), "b": random.randn(60), "c": random.choice(["<q>", "</style>"], 60)})
    y = X["<q>a"] if key.endswith("number") else np.where(X["<q>a"] > 0, "<q>yes", "no")
    model = METHODS[key].build(QUICK).fit(X, y)
    html, text = model._repr_html_(), text_of(model)
    assert TITLES.get(key.split()[0], "Weights") in text
    assert "<q>" in text or key == "network number"
    assert "<q>" not in html
    assert html.count("</style>") == 1
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", html)


def test_the_figures_are_the_models_own_and_it_is_left_as_it_was():
    model = NaiveBayes().fit(IRIS.X, IRIS.y)
    lengths = IRIS.X["sepal length (cm)"][IRIS.y == "setosa"]
    assert f"sepal length (cm) {lengths.mean():.2f} ± {lengths.std():.2f}" in text_of(model)
    assert model.classes_.tolist() == ["setosa", "versicolor", "virginica"]


def test_a_class_without_weight_keeps_the_others_names():
    model = LogisticRegression().fit(IRIS.X, IRIS.y, IRIS.y != "setosa")
    assert re.search(r"The class is \S+ virginica if .* otherwise \S+ versicolor", text_of(model))


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (SVM(C=3), "SVM(C=3) This model is not fitted yet."),
        (Balanced(SVM()), "not fitted yet"),
        (Balanced(DecisionTree()).fit(IRIS.X, IRIS.y), "Its rules"),
        (SVM().fit([[0], [1]], [0.5, 0.5]), "all of one class"),
        (MajorityClass().fit(IRIS.X, IRIS.y), "From 4 columns, it predicts a class"),
    ],
    ids=repr,
)
def test_unusual_models_show_something_sensible(model, words):
    assert words in text_of(model)


@pytest.mark.parametrize(("rows", "columns", "classes"), [(3_000, 3, 2), (60, 500, 2), (1_200, 3, 600)])
@pytest.mark.parametrize("model", [DecisionTree(), NaiveBayes(), LogisticRegression(max_steps=2)], ids=repr)
def test_a_huge_model_has_a_small_output(model, rows, columns, classes):
    X = np.random.RandomState(0).randn(rows, columns)
    assert 2_000 < len(model.fit(X, np.arange(rows) % classes)._repr_html_()) < 150_000


def test_cross_validation_is_a_table_of_its_folds():
    result = cross_validate(DecisionTree(max_depth=1), IRIS.X, IRIS.y)
    folds = " ".join(f"{i} 30 66.7%" for i in range(1, 6))
    assert f"Fold Rows held out Accuracy {folds} Mean ± sd 66.7% ± 0.0%" in text_of(result)


def test_many_folds_of_a_number_are_cut_short_and_have_their_errors():
    x = np.arange(30.0)
    result = cross_validate(LinearRegression(), x[:, None], x**2, k=30)
    errors = np.abs(result.predictions - x**2)
    assert "R² RMSE MAE" in text_of(result)
    assert f"{errors.mean():.4g} ± {errors.std(ddof=1):.4g} Showing 20 of the 30 folds" in text_of(result)


def test_importing_the_library_imports_no_views():
    code = (
        "import iaa_core, sys; print([name for name in sys.modules if name.startswith(('plotly', 'iaa_core.views'))])"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout == "[]\n"


def test_the_example_notebook_runs_in_a_kernel(monkeypatch):
    text = (ROOT / "docs" / "example.ipynb").read_text("utf-8")
    assert not any(cell.get("outputs") for cell in json.loads(text)["cells"])
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with started(sys.executable) as kernel:
        outputs = kernel.run(text, ROOT / "docs")
    assert warnings_of(outputs) == ""
    assert sum("iaa-output" in html for html in shown(outputs, "text/html")) == 5
    assert len(shown(outputs, "application/vnd.plotly.v1+json")) == 2
