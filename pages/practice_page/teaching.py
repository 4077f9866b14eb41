"""The slide of the supplied lectures that teaches each kind of problem."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from iaa_core.errors import DataError
from pages.slides import library

TITLES = {
    "impurity": "Three ways to measure impurity",
    "split": "Information gain is the fall in entropy",
    "gain-ratio": "From gain to gain ratio",
    "threshold": "Splitting on a numeric attribute",
    "pruning": "Post-pruning: grow fully, then cut back",
    "trace": "Using the tree on a new record",
    "theorem": "Bayes' theorem turns the condition around",
    "bayes": "Classifying an animal, factor by factor",
    "m-estimate": "The m-estimate: add m imaginary rows",
    "gaussian": "It assumes that numbers are Gaussian",
    "logistic": "Logistic regression: the cost of one example",
    "margin": "Support vectors: the points on the margin",
    "hinge": "The SVM: the whole cost",
    "perceptron": "This model is the perceptron",
    "forward": "What one unit does",
    "backpropagation": "Backpropagation says how to change each weight",
    "metrics": "Precision, from the confusion matrix",
    "cross-validation": "Cross-validation tests on unseen rows",
}


class Teaching(NamedTuple):
    title: str
    address: dict[str, str]


@cache
def teaching_slide(kind: str) -> Teaching | None:
    """If a lecturer has changed the lectures and that title is gone, it is the first slide that leads to this kind."""
    found = []
    for key, item in library.supplied().items():
        with suppress(DataError):
            slides = enumerate(library.lecture_of(item).slides, 1)
            found += [Teaching(s.title, {"lecture": key, "slide": str(n)}) for n, s in slides if s.practice == kind]
    return min(found, key=lambda slide: slide.title != TITLES.get(kind), default=None)
