"""A lab to take away: its rows, a notebook that teaches its steps in scikit-learn, and a script of its exact model."""

from pages.lab.notebook.chapters import notebook
from pages.lab.notebook.plan import Plan
from pages.lab.notebook.script import files
from pages.lab.notebook.translation import differences

__all__ = ["Plan", "differences", "files", "notebook"]
