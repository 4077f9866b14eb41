"""A Jupyter notebook that repeats the work on show, with pandas and scikit-learn alone."""

from pages.sharing.notebook.chapters import notebook
from pages.sharing.notebook.plan import Plan

__all__ = ["Plan", "notebook"]
