"""What the notebook says and holds, without running it."""

import ast
import json
import re
from dataclasses import replace

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from sklearn.model_selection import GroupKFold, ParameterGrid

from pages.lab.notebook import differences, notebook
from pages.lab.notebook.translation import Translation, grids
from tests.pages.lab.notebook.plans import awkward, builtin, each, patients, plan_of, with_gaps


def source(plan, kind):
    return "\n\n".join(
        "".join(cell["source"]) for cell in json.loads(notebook(plan))["cells"] if cell["cell_type"] == kind
    )


def test_it_is_short_and_uses_only_public_parts_of_stock_packages():
    code = source(plan_of(with_gaps("json"), "network", vary=each("units", 2, 8), balance="oversample"), "code")
    nodes = list(ast.walk(ast.parse(code)))
    packages = {name.split(".")[0] for name in re.findall(r"^(?:from|import) (\S+)", code, re.MULTILINE)}
    assert packages == {"matplotlib", "numpy", "pandas", "sklearn", "warnings"}
    assert not any(isinstance(node, ast.ClassDef) for node in nodes)
    assert not any(isinstance(node, ast.Attribute) and node.attr.startswith("_") for node in nodes)
    assert len(code.splitlines()) < 170


def test_it_holds_no_rows():
    plan = plan_of(builtin("iris"), "tree", vary=each("max_depth", 1, 2))
    assert notebook(plan) == notebook(replace(plan, training=plan.training.iloc[::-2], test=plan.test.head(20)))


def test_users_text_stays_text_in_markdown():
    name = "<img src=x> *a* [b](c) `d` $e$\n# f"
    html = MarkdownIt().render(source(plan_of(awkward(), "tree", name=name, measure="f1", positive=name), "markdown"))
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "p", "strong", "code", "span", "ul", "ol", "li"}
    assert html.count("&lt;img src=x&gt; *a* [b](c) `d` ") == 2
    assert "$" not in html.replace("<span>$</span>", "")


@pytest.mark.parametrize(
    ("key", "values", "changes", "words"),
    [
        ("tree", {"criterion": "error"}, {}, "uses the Gini index in place of the error"),
        ("tree", {"algorithm": "c45"}, {}, "grows only CART trees"),
        ("tree", {}, {"vary": each("algorithm", "cart", "id3")}, "grows only CART trees"),
        ("bayes", {}, {"balance": "weights"}, "so the notebook repeats the rows of the rare classes."),
        ("svm", {"standardise": False}, {}, "trains each class against all the others"),
        ("logistic", {"l2": 0}, {}, "a tiny penalty"),
    ],
)
def test_one_sentence_says_how_the_method_differs(key, values, changes, words):
    plan = plan_of(builtin("iris"), key, values, **changes)
    sentence = differences(plan)
    assert words in sentence
    assert re.fullmatch(r"Unlike the page, scikit-learn [^.]+\.", sentence)
    assert sentence in source(plan, "markdown")


def test_a_long_table_gets_a_shorter_search_and_a_kernel_gets_a_sample():
    long, costs = patients(4_400), each("C", *range(1, 9))
    kernel, linear = plan_of(long, "svm", {"kernel": "rbf"}, costs), plan_of(long, "svm", vary=costs)
    assert "a random sample of 3,000 rows" in differences(kernel)
    assert "train.sample(3000" in source(kernel, "code")
    assert "train.sample" not in source(linear, "code")
    assert "only 6 of the 8 settings" in source(linear, "markdown")


def test_the_grids_have_each_setting_once_and_no_other():
    settings = [{"a": 1, "b": 1}, {"a": 1, "b": 2}, {"a": 2, "b": 1}, {"c": None}, {"a": 3, "b": (1, 2)}]
    found = list(ParameterGrid(grids(settings)))
    assert len(found) == len(settings)
    assert all(setting in found for setting in settings)
    assert grids([{"a": a, "b": b} for a in (1, 2) for b in (3, 4)]) == [{"a": [1, 2], "b": [3, 4]}]


def test_the_fewest_rows_of_a_class_in_group_folds_are_those_of_scikit_learn():
    plan = plan_of(patients(), "tree", split="group", split_column="ward")
    rows = plan.training
    folds = GroupKFold(3).split(rows, groups=pd.factorize(rows["ward"], use_na_sentinel=False)[0])
    counts = pd.DataFrame([rows["state"].iloc[learn].value_counts() for learn, _ in folds])
    assert Translation(plan).training.fewest.tolist() == counts.min()[plan.classes].tolist()
