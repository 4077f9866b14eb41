"""The perceptron, and networks of hidden units trained by backpropagation."""

from iaa_core.neural.network import NeuralNetwork
from iaa_core.neural.perceptron import Perceptron
from iaa_core.neural.regression import RegressionNetwork

__all__ = ["NeuralNetwork", "Perceptron", "RegressionNetwork"]
