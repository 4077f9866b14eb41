"""The baseline: a frame as scikit-learn computes it."""

from __future__ import annotations

import math
import warnings
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from iaa_core.arrays import Floats
from iaa_core.data.points import Points

AXIS = np.linspace(-5, 5, 200)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)


def network(epochs: int, **options: Any) -> MLPClassifier:
    """Unless `options` has a batch size, it takes one step an epoch, as ours does."""
    usual = {"batch_size": 100_000, "learning_rate_init": 0.03, "n_iter_no_change": epochs, "random_state": 0}
    return MLPClassifier((8, 8), "tanh", max_iter=epochs, **usual | options)


# For each algorithm: the Playground's values, and the scikit-learn model that does the same work.
# The Playground always trains a network for 500 epochs, so that is what both are given.
PAIRS: dict[str, tuple[dict[str, Any], Any]] = {
    "tree": ({"max_depth": None}, DecisionTreeClassifier(random_state=0)),
    "bayes": ({}, GaussianNB()),
    "gaussian": ({}, QuadraticDiscriminantAnalysis(tol=0)),
    "perceptron": ({"epochs": 50}, Perceptron(max_iter=50, tol=None)),
    "neighbours": ({}, KNeighborsClassifier()),
    "logistic": ({"l2": 1.0}, LogisticRegression(C=1.0)),
    "forest": ({"n_trees": 100}, RandomForestClassifier(100, random_state=0)),
    "boosting": ({"n_trees": 50}, AdaBoostClassifier(n_estimators=50, random_state=0)),
    "network": ({"epochs": 500}, network(500)),
    "svm": ({"C": 1.0}, SVC(kernel="linear", C=1.0)),
}
# Each algorithm with the settings that a first visit has.
AS_FIRST_SET: dict[str, Any] = {
    "tree": DecisionTreeClassifier(max_depth=3, random_state=0),
    "forest": RandomForestClassifier(25, random_state=0),
    "boosting": AdaBoostClassifier(n_estimators=50, random_state=0),
    "bayes": GaussianNB(),
    "gaussian": QuadraticDiscriminantAnalysis(),
    "logistic": LogisticRegression(),
    "svm": SVC(kernel="linear"),
    "perceptron": Perceptron(max_iter=10, tol=None),
    "network": network(200),
    "neighbours": KNeighborsClassifier(),
}


def quietly() -> warnings.catch_warnings[None]:
    """scikit-learn warns of a network that has not converged, and of a batch that is larger than the table."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def usual_frame(model: Any, points: Points, positions: Floats = GRID) -> tuple[Floats, float, Floats]:
    """The class at each position of a square grid, the training score and the five folds' scores."""
    X, y = points.xy, points.labels
    with quietly():
        classes = model.fit(X, y).predict(positions).reshape(math.isqrt(len(positions)), -1)
        return classes, model.score(X, y), cross_val_score(model, X, y, cv=5)
