"""Each model's counterpart in scikit-learn, as source for a notebook, with the ways in which the two differ."""
