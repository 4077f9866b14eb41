"""The slides' own figures about neural networks."""

from pages.lessons.tab import Tab
from pages.neural.figures import boundaries, layers, sigmoid_unit, training, xor_line, xor_network

TABS: list[Tab] = [xor_line.TAB, layers.TAB, sigmoid_unit.TAB, xor_network.TAB, boundaries.TAB, training.TAB]
