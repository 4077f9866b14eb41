"""Pictures and worked arithmetic for the perceptron and the network."""
