"""The perceptron, and networks of hidden units trained by backpropagation."""

from iaa_core.neural.network import NeuralNetwork
from iaa_core.neural.perceptron import Perceptron

__all__ = ["NeuralNetwork", "Perceptron"]
