"""A Jupyter notebook that repeats the work on show, with pandas and scikit-learn alone."""

from pages.lab.notebook.chapters import notebook
from pages.lab.notebook.plan import Plan

__all__ = ["Plan", "notebook"]
