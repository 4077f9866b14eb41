"""Pictures and worked arithmetic for the Bayes classifiers."""
