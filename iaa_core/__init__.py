"""Classical models in plain NumPy, written to be read and looked inside. docs/api.md says what is promised."""

from typing import TYPE_CHECKING

from iaa_core.bayes import NaiveBayes
from iaa_core.data.readers import read_dataset
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import cross_validate
from iaa_core.linear import SVM, LinearRegression, LogisticRegression
from iaa_core.neighbours import RegressionNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron, RegressionNetwork
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest, RegressionForest, RegressionTree

__all__ = [
    "SVM",
    "AdaBoost",
    "DataError",
    "DecisionTree",
    "FitError",
    "LinearRegression",
    "LogisticRegression",
    "NaiveBayes",
    "NeuralNetwork",
    "Perceptron",
    "RandomForest",
    "RegressionForest",
    "RegressionNeighbours",
    "RegressionNetwork",
    "RegressionTree",
    "cross_validate",
    "plot_boundary",
    "read_dataset",
]

if TYPE_CHECKING:
    from iaa_core.display.boundary import plot_boundary
else:

    def __getattr__(name):
        """Plotly and the views are slow to import, so `plot_boundary` is imported when it is first asked for."""
        if name != "plot_boundary":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from iaa_core.display.boundary import plot_boundary

        return plot_boundary
