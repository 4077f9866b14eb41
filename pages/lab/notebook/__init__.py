"""A Jupyter notebook that repeats the work on show, with pandas and scikit-learn alone."""

from pages.lab.notebook.chapters import notebook

__all__ = ["notebook"]
