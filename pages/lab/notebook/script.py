"""A Python script that fits the page's own model to the two CSV files."""

from __future__ import annotations

import pandas as pd

from iaa_core.base import Classifier
from iaa_core.evaluation.balance import Balanced
from iaa_core.evaluation.curves import gives_probabilities
from pages.lab.notebook.cells import literal
from pages.lab.notebook.plan import Plan
from pages.lab.notebook.tables import reading, tables

_OPENING = '''"""The model that you tested in IAA Playground. Run this in the folder of train.csv and test.csv.

First install the project: `pip install .` in a copy of it.
"""
'''
_CATEGORIES = """\
for name, values in categories.items():
    train[name] = pd.Categorical(train[name], values)
"""
_BALANCE = "from iaa_core.evaluation.balance import"
_SAMPLING = """\
# As on the page, this model learns from a sample of the rows.
strata = {strata}
rows = balanced_rows(strata, {balance!r})
rows = rows[stratified_sample(strata[rows], {most})]
X_train, y_train = X_train.iloc[rows], y_train[rows]
"""
_OUTCOMES = "from iaa_core.evaluation.metrics import Outcomes"
_SCORES = {
    "accuracy": ("", "model.score(X_test, y_test)"),
    "f1": (_OUTCOMES, "Outcomes.of(y_test == positive, model.predict(X_test) == positive).f1"),
    "recall": (_OUTCOMES, "Outcomes.of(y_test == positive, model.predict(X_test) == positive).recall"),
    "roc_auc": (
        "from iaa_core.evaluation.curves import Curves, confidence",
        "Curves.of(y_test == positive, scores[:, positive]).auc",
    ),
    "rmse": ("from iaa_core.evaluation.metrics import Errors", "Errors.of(y_test, model.predict(X_test)).rmse"),
}
"""For each measure, what it must import, and its code."""


def files(plan: Plan) -> dict[str, bytes]:
    """The files that go beside the notebook, by name."""
    return tables(plan) | {"model.py": _script(plan).encode()}


def _script(plan: Plan) -> str:
    model, (needed, score) = plan.model, _SCORES[plan.measure]
    family = type(model).__module__.split(".")[1]
    imports = {needed, f"from iaa_core.{family} import {type(model).__name__}"}
    sampling = []
    if plan.most_rows:
        imports |= {"from iaa_core.data.sampling import stratified_sample", f"{_BALANCE} balanced_rows"}
        strata = "y_train" if plan.classes else "np.zeros(len(y_train), dtype=int)"
        sampling = [_SAMPLING.format(strata=strata, balance=plan.balance, most=plan.most_rows)]
    if isinstance(model, Classifier) and plan.balance != "none" and (plan.balance == "weights" or not sampling):
        model = Balanced(model, plan.balance)
        imports.add(f"{_BALANCE} Balanced")
    numpy = ["import numpy as np"] if sampling and not plan.classes else []
    lines = [_OPENING, *numpy, "import pandas as pd", "", *sorted(imports - {""}), "", *reading(plan, exact=True), ""]
    if categories := _categories(plan):
        lines += ["# The order of the categories settles ties.", literal(categories, "categories = "), _CATEGORIES]
    lines += [literal(list(plan.columns), "columns = "), literal(plan.target, "target = ")]
    lines += ["X_train, X_test = train[columns], test[columns]", *_targets(plan), "", *sampling]
    lines.append(f"model = {model!r}.fit(X_train, y_train)")
    if plan.measure not in ("accuracy", "rmse"):
        lines.append(f"positive = classes.index({literal(plan.positive)})")
    if plan.measure == "roc_auc":
        inner, gives = "model" if model is plan.model else "model.model_", gives_probabilities(plan.model)
        lines.append(f"scores = confidence({inner}, X_test, len(classes), probabilities={gives})")
    return "\n".join([*lines, f"score = {score}", f'print("Test {plan.measure_name}:", score)', ""])


def _categories(plan: Plan) -> dict[str, list[str]]:
    return {
        name: list(map(str, plan.training[name].cat.categories))
        for name in plan.columns
        if isinstance(plan.training[name].dtype, pd.CategoricalDtype) and name not in plan.texts
    }


def _targets(plan: Plan) -> list[str]:
    if not plan.classes:
        return ["y_train, y_test = train[target].to_numpy(float), test[target].to_numpy(float)"]
    return [
        "# The model knows each class by its position in this list.",
        literal(list(dict.fromkeys([*plan.classes, *plan.test[plan.target]])), "classes = "),
        "y_train = train[target].map(classes.index).to_numpy()",
        "y_test = test[target].map(classes.index).to_numpy()",
    ]
