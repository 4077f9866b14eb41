"""Views of a model that was fitted on a table: what it has learnt, and why it gives one record its class.

The model's labels are positions in `classes`, the names of the table's classes. Each family has its own file.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from iaa_core.base import ONE_CLASS, Classifier
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import paragraph
from iaa_core.views.models import forest, full_covariance, linear, naive_bayes, neighbours, network, svm, tree
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import Training

__all__ = ["Training", "model_exhibits", "reason_panels"]


class _Family(NamedTuple):
    exhibits: Callable[[Any, Classes], list[Exhibit]]
    reasons: Callable[[Any, Classes, pd.DataFrame, Training], list[Panel]]


_FAMILIES: dict[type[Classifier], _Family] = {
    DecisionTree: _Family(tree.exhibits, tree.reasons),
    RandomForest: _Family(forest.exhibits, forest.reasons),
    NaiveBayes: _Family(naive_bayes.exhibits, naive_bayes.reasons),
    GaussianBayes: _Family(full_covariance.exhibits, full_covariance.reasons),
    LogisticRegression: _Family(linear.logistic_exhibits, linear.reasons),
    Perceptron: _Family(linear.perceptron_exhibits, linear.reasons),
    SVM: _Family(svm.exhibits, svm.reasons),
    NeuralNetwork: _Family(network.exhibits, network.reasons),
    NearestNeighbours: _Family(neighbours.exhibits, neighbours.reasons),
}


def model_exhibits(model: Classifier, classes: Sequence[str], folded: str | None = None) -> list[Exhibit]:
    """One to three views of what the model has learnt, the most telling first. None for a model of an unknown kind.

    A view that has a `Picked` control "folded" gives its value here. A click then folds or unfolds a tree's test.
    """
    if (family := _family(model)) is None:
        return []
    if len(model.classes_) == 1:
        return [Exhibit(Panel(paragraph(ONE_CLASS), "The model", "one-class"))]
    if isinstance(model, DecisionTree):
        return tree.exhibits(model, Classes.of(model, classes), folded)
    return family.exhibits(model, Classes.of(model, classes))


def reason_panels(model: Classifier, classes: Sequence[str], record: pd.DataFrame, training: Training) -> list[Panel]:
    """One or two panels on why the model gives its class to `record`, which is a table of one row."""
    if (family := _family(model)) is None:
        return []
    if len(model.classes_) == 1:
        return [Panel(paragraph(ONE_CLASS), "The reason", "one-class")]
    return family.reasons(model, Classes.of(model, classes), record[list(training.X.columns)], training)


def _family(model: Classifier) -> _Family | None:
    return next((family for kind, family in _FAMILIES.items() if isinstance(model, kind)), None)
