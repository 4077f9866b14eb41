"""Neural: from one neuron set by hand to a network that trains itself."""

from pages.shell import page
from pages.shell.neural import tabs

page.lesson(
    "Neural",
    {
        "One neuron": tabs.one_neuron,
        "Learning": tabs.perceptron_rule,
        "A hidden layer": tabs.hidden_layer,
        "Backpropagation": tabs.forward_and_back,
        "Train": tabs.training,
    },
)
