"""The page's tabs, in order. A new tab needs its own file and a place here."""

from pages.neural import backpropagation, hidden, learning, neuron, train

TABS = (neuron.TAB, learning.TAB, hidden.TAB, backpropagation.TAB, train.TAB)
