"""Logistic regression and the support vector machine."""

from __future__ import annotations

from itertools import combinations

from iaa_core import counterparts, effort
from iaa_core.catalog.algorithm import Algorithm
from iaa_core.controls import Choice, Control, Slider, Values, log_steps
from iaa_core.data.points import Box, Points
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.terms import Terms
from iaa_core.views.frame import Areas
from iaa_core.views.linear.board import logistic_frame, svm_frame
from iaa_core.views.models import (
    TableView,
    linear,
    svm,
)
from iaa_core.views.regions import model_areas


def _regions(model: LogisticRegression | SVM, view: Box, size: int, terms: Terms) -> Areas:
    """One straight line is found exactly from the corners alone."""
    is_one_line = terms.is_plain and len(model.classes_) == 2 and hasattr(model, "coef_")
    return model_areas(model, view, size=2 if is_one_line else size, terms=terms)


LOGISTIC = Algorithm(
    "logistic",
    "Logistic regression",
    "It turns a weighted sum of the features into a probability. With only x and y, its boundary is straight.",
    (
        Slider(
            "l2", "Penalty λ", 1.0, (0.0, *log_steps(0.01, 10_000)),
            help="A larger penalty keeps the weights small, so the probabilities are less extreme.",
        ),
    ),
    lambda values: LogisticRegression(l2=values["l2"]),
    logistic_frame,
    prior_knowledge="Little: the penalty",
    readable="Yes: its weights",
    regions=_regions,
    table_view=TableView(linear.logistic_exhibits, linear.reasons),
    counterpart=counterparts.logistic,
    effort=effort.LogisticEffort(),
)  # fmt: skip


def _pair_choice(points: Points, values: Values) -> list[Control]:
    pairs = {f"{i}-{j}": f"{points.classes[i]} against {points.classes[j]}" for i, j in combinations(points.present, 2)}
    return [Choice("pair", "Margin of", next(iter(pairs)), pairs)] if len(pairs) > 1 else []


SUPPORT_VECTORS = Algorithm(
    "svm",
    "Support vector machine",
    "It looks for the boundary with the widest margin between the classes.",
    (
        Choice("kernel", "Kernel", "linear", {"linear": "Linear", "rbf": "RBF", "poly": "Polynomial"}),
        Slider(
            "C", "C", 1.0, log_steps(0.001, 1000, (1, 1.5, 2, 3, 5, 7)),
            help="The cost of a point inside the margin or on the wrong side. A larger C makes the margin narrower.",
        ),
        Slider(
            "gamma", "γ", 0.5, log_steps(0.01, 20), when={"kernel": ("rbf",)},
            help="With a larger γ, each support vector affects a smaller area around it.",
        ),
        Slider("degree", "Degree", 3, range(2, 7), when={"kernel": ("poly",)}),
    ),
    lambda values: SVM(
        C=values["C"],
        kernel=values["kernel"],
        gamma=values["gamma"] if values["kernel"] == "rbf" else "scale",
        degree=values["degree"],
    ),
    svm_frame,
    prior_knowledge="The choice of kernel",
    readable="Only with the linear kernel",
    extras=_pair_choice,
    whole=lambda points: "All classes" if len(points.present) > 2 else "",
    regions=_regions,
    table_view=TableView(svm.exhibits, svm.reasons),
    counterpart=counterparts.svm,
    effort=effort.SvmEffort(),
)  # fmt: skip
