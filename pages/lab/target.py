"""The Lab predicts a class or a number. These are the algorithms and the words for each.

The other differences are in `Study` (folds and the measure), in exhibits/ (the panels) and in notebook/.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from iaa_core.catalog import ALGORITHMS, REGRESSORS, Method
from iaa_core.controls import Choice
from iaa_core.data.dataset import Task
from iaa_core.views.evaluation.measures import ACCURACY, RMSE, Measure
from pages.workspace.scene import ALGORITHM


class Target(NamedTuple):
    task: Task
    noun: str  # for the column to predict
    answer: str  # for one of its cells
    drawn: str  # how a sample or a share of the rows is drawn
    measure: Measure
    algorithms: Mapping[str, Method[Any]]
    menu: Choice
    for_text: str  # what to do about a column of free text


CLASS = Target(
    "classification", "class", "class", "stratified", ACCURACY, ALGORITHMS, ALGORITHM,
    "Choose naive Bayes to count the words.",
)  # fmt: skip

_REGRESSORS = {f"number.{key}": replace(entry, key=f"number.{key}") for key, entry in REGRESSORS.items()}
"""Under keys of their own, so that a table keeps one model for its number and another for its classes."""
_MENU = Choice("regressor", "Algorithm", "number.linear", {key: entry.name for key, entry in _REGRESSORS.items()})
NUMBER = Target(
    "regression", "target", "value", "random", RMSE, _REGRESSORS, _MENU,
    "None of the algorithms that predict a number can use words.",
)  # fmt: skip

TARGETS = {target.task: target for target in (CLASS, NUMBER)}
