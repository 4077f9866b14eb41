"""The baseline: a frame as scikit-learn computes it."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from iaa_core.arrays import Floats
from iaa_core.data.points import Points

AXIS = np.linspace(-5, 5, 200)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)

# For each algorithm: the Playground's values, and the scikit-learn model that does the same work.
# The Playground always trains a network for 500 epochs, so that is what both are given.
PAIRS: dict[str, tuple[dict[str, Any], Any]] = {
    "tree": ({"max_depth": None}, DecisionTreeClassifier(random_state=0)),
    "bayes": ({}, GaussianNB()),
    "logistic": ({"l2": 1.0}, LogisticRegression(C=1.0)),
    "forest": ({"n_trees": 100}, RandomForestClassifier(100, random_state=0)),
    "network": (
        {"epochs": 500},
        MLPClassifier((8, 8), "tanh", learning_rate_init=0.03, max_iter=500, n_iter_no_change=500, random_state=0),
    ),
    "svm": ({"C": 1.0}, SVC(kernel="linear", C=1.0)),
}


def usual_frame(model: Any, points: Points) -> tuple[Floats, float, Floats]:
    """The class at each position of the grid, the training score and the five folds' scores."""
    X, y = points.xy, points.labels
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        if isinstance(model, MLPClassifier):
            model.set_params(batch_size=len(y))  # one step an epoch, as ours takes
            warnings.simplefilter("ignore", UserWarning)  # that a fold is smaller than the batch
        model.fit(X, y)
        return model.predict(GRID).reshape(200, 200), model.score(X, y), cross_val_score(model, X, y, cv=5)
