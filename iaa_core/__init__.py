"""Classical classifiers in plain NumPy, written to be read and looked inside."""
