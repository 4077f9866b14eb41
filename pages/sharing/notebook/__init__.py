"""A Jupyter notebook that repeats the work on show, with pandas and scikit-learn alone."""
