"""The slides' own figures about neural networks."""

from pages.lessons.figures.neural import boundaries, layers, majority, sigmoid_unit, training, xor_line, xor_network
from pages.lessons.tab import Tab

TABS: list[Tab] = [
    majority.TAB,
    xor_line.TAB,
    layers.TAB,
    sigmoid_unit.TAB,
    xor_network.TAB,
    boundaries.TAB,
    training.TAB,
]
