"""Which translation each of the app's models gets."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from iaa_core.base import Classifier
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.trees import DecisionTree, RandomForest
from pages.lab.notebook import bayes, linear, neural, trees
from pages.lab.notebook.distances import Likeness
from pages.lab.notebook.facts import Facts
from pages.lab.notebook.translation import Translation


def translated(model: Classifier, facts: Facts) -> Translation:
    if facts.n_classes == 1:
        about = "The training rows are all of one class, so the model always answers that class."
        return Translation("DummyClassifier", {}, about, takes="table")
    return _TRANSLATORS[type(model)](model, facts)


def can_translate(model: Classifier) -> bool:
    """An algorithm that is added to the catalog has no notebook until it is added here."""
    return type(model) in _TRANSLATORS


def _neighbours(model: NearestNeighbours, facts: Facts) -> Translation:
    k = min(model.k, *map(len, facts.parts))
    differences = [
        "When several rows are exactly as far away as the last of the k neighbours, the page shares the last votes "
        "among them all. scikit-learn takes some of them, and leaves out the others."
    ]
    ties_are_rare = any(facts.X[name].nunique() > 0.8 * len(facts.X) for name in facts.numbers)
    likeness = Likeness.ROUNDING if ties_are_rare else Likeness.TIES if facts.numbers else Likeness.RELATED
    if k < model.k:
        likeness = Likeness.UNSETTLED
        differences.append(f"scikit-learn refuses a k that is more than the number of rows, so k is {k} here.")
    about = "Both use the Euclidean distance, and give each neighbour one vote."
    return Translation(
        "KNeighborsClassifier", {"n_neighbors": k}, about, likeness, differences, scaled=model.standardise
    )


_TRANSLATORS: dict[type, Callable[[Any, Facts], Translation]] = {
    DecisionTree: trees.tree,
    RandomForest: trees.forest,
    NaiveBayes: bayes.naive_bayes,
    GaussianBayes: bayes.gaussian_bayes,
    LogisticRegression: linear.logistic,
    SVM: linear.svm,
    Perceptron: neural.perceptron,
    NeuralNetwork: neural.network,
    NearestNeighbours: _neighbours,
}
