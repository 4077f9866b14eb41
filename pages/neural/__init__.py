"""Neural: from one neuron set by hand to a network that trains itself."""
