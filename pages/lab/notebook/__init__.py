"""A lab to take away: its rows, a notebook that teaches its steps in scikit-learn, and a script of its exact model."""

from pages.lab.notebook.plan import Plan

__all__ = ["Plan", "differences", "files", "notebook"]


def notebook(plan: Plan) -> str:
    raise NotImplementedError


def differences(plan: Plan) -> str:
    raise NotImplementedError


def files(plan: Plan) -> dict[str, bytes]:
    raise NotImplementedError
