"""What an SVM refuses or warns of, and the words in which it does so."""

from __future__ import annotations

import math
from typing import Any

from iaa_core.base import check_choice, check_number
from iaa_core.errors import DataError, FitError
from iaa_core.linear.kernels import KERNELS
from iaa_core.linear.machine import Machine

MOST_CLASSES = 100
NOT_CONVERGED = (
    "The solver reached its limit and did not converge, so this boundary is approximate. "
    "A smaller C, or standardising, helps."
)


def check_svm(n_classes: int, **params: Any) -> None:
    """Refuse a bad parameter, or too many classes."""
    if params["C"] != math.inf:
        check_number("C", params["C"], 1e-100)
    check_choice("kernel", params["kernel"], KERNELS)
    if isinstance(params["gamma"], str):
        check_choice("gamma, unless it is a number,", params["gamma"], ["scale"])
    else:
        check_number("gamma", params["gamma"], 0, above=True)
    check_number("degree", params["degree"], 1, 10, whole=True)
    check_number("coef0", params["coef0"], 0)
    if params["max_rows"] is not None:
        check_number("max_rows", params["max_rows"], 1, whole=True)
    if params["max_work"] is not None:
        check_number("max_work", params["max_work"], 0, above=True)
    if n_classes > MOST_CLASSES:
        raise DataError(f"An SVM trains a machine for each pair of classes, and {n_classes:,} classes are too many.")


def check_hard_margin(machine: Machine, converged: bool) -> None:
    """Refuse a machine that has left a point inside its margin."""
    if machine.margins.min() >= 1:
        return
    if machine.w is None:
        reason = "No hard margin was found with this kernel."
    elif converged:
        reason = "There is no hard margin: no line separates these points."
    else:
        reason = "The solver reached its limit before it found a hard margin."
    raise FitError(f"{reason} A finite C allows some slack.")
