"""The CSV files, and the script that gives the page's own model from them."""

import csv
import io
import runpy

import numpy as np
import pytest
from sklearn import metrics

from iaa_core.catalog import ALGORITHMS, REGRESSORS
from iaa_core.evaluation.balance import METHODS, Balanced
from pages.lab.notebook import files
from tests.pages.lab.notebook.plans import awkward, builtin, mass, messages, patients, plan_of, with_gaps, write

QUICK = {"n_trees": 5, "epochs": 10}
ILL = {"positive": "ill", "split": "group", "split_column": "ward"}
LABS = {
    **{key: lambda key=key: plan_of(with_gaps("json"), key, QUICK) for key in ALGORITHMS},
    **{f"{key} number": lambda key=key: plan_of(mass(), key, QUICK) for key in REGRESSORS},
    **{way: lambda way=way: plan_of(patients(), "tree", balance=way, measure="f1", **ILL) for way in METHODS},
    "recall of text": lambda: plan_of(messages(), "bayes", {"text": ["message"]}, measure="recall", positive="spam"),
    "area of probabilities": lambda: plan_of(builtin("iris"), "bayes", measure="roc_auc", positive="virginica"),
    "area of an SVM": lambda: plan_of(patients(), "svm", measure="roc_auc", **ILL),
    "awkward": lambda: plan_of(awkward(), "network", QUICK),
}


def run_script(plan, folder, monkeypatch):
    write(plan, folder)
    monkeypatch.chdir(folder)
    return runpy.run_path("model.py")


@pytest.mark.parametrize("lab", LABS)
def test_the_script_gives_the_pages_model_and_prints_its_score(lab, tmp_path, monkeypatch, capsys):
    plan = LABS[lab]()
    script = run_script(plan, tmp_path, monkeypatch)
    y, truth = (
        np.array([plan.classes.index(value) if plan.classes else value for value in table[plan.target]])
        for table in (plan.training, plan.test)
    )
    model = plan.model if plan.balance == "none" else Balanced(plan.model, plan.balance)
    model, X = model.fit(plan.training[plan.columns], y), plan.test[plan.columns]
    answers = "class_scores" if plan.classes else "predict"
    assert np.array_equal(getattr(script["model"], answers)(script["X_test"]), getattr(model, answers)(X))

    predicted, k = model.predict(X), plan.positive and plan.classes.index(plan.positive)
    if plan.measure == "roc_auc":
        scores = model.predict_proba(X)[:, k] if len(plan.classes) > 2 else model.decision_function(X) * (2 * k - 1)
        expected = metrics.roc_auc_score(truth == k, scores)
    elif plan.positive:
        expected = getattr(metrics, f"{plan.measure}_score")(truth == k, predicted == k)
    else:
        expected = (metrics.accuracy_score if plan.classes else metrics.root_mean_squared_error)(truth, predicted)
    assert float(capsys.readouterr().out.split(":")[1]) == pytest.approx(expected)


def test_a_class_that_training_lacks_counts_as_wrong(tmp_path, monkeypatch):
    table = builtin("iris").query("species != 'virginica'").copy()
    table.iloc[3, -1] = "a new class"
    assert run_script(plan_of(table, "tree"), tmp_path, monkeypatch)["score"] == 24 / 25


def test_no_cell_is_a_formula_in_a_spreadsheet():
    written = files(plan_of(awkward(), "tree"))
    assert list(written) == ["train.csv", "test.csv", "model.py"]
    cells = {cell for row in csv.reader(io.StringIO(written["train.csv"].decode("utf-8-sig"))) for cell in row}
    assert {"'=SUM(A1)", "'=1+1", "'+x", "'@b"} <= cells
    assert all(float(cell) < 0 for cell in cells if cell.startswith(tuple("=+-@")))
