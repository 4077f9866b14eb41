"""The slides of the supplied lectures that teach each kind of problem."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from iaa_core.errors import DataError
from pages.lectures.slides import library

TITLES = {
    "impurity": ["Three ways to measure impurity"],
    "split": ["Information gain is the fall in entropy"],
    "gain-ratio": ["From gain to gain ratio"],
    "threshold": ["Splitting on a numeric attribute", "Scoring a test with Gini"],
    "pruning": ["Post-pruning: grow fully, then cut back"],
    "trace": ["Using the tree on a new record"],
    "theorem": ["Bayes' theorem turns the condition around"],
    "bayes": ["Classifying an animal, factor by factor"],
    "m-estimate": ["The m-estimate: add m imaginary rows"],
    "gaussian": ["It assumes that numbers are Gaussian"],
    "logistic": ["Logistic regression: the cost of one example", "Logistic regression: the whole cost"],
    "margin": ["Support vectors: the points on the margin"],
    "hinge": ["Two things to lower: the errors and ‖w‖²", "The SVM makes the two curves straight"],
    "perceptron": ["This model is the perceptron"],
    "forward": ["Backpropagation says how to change each weight"],
    "backpropagation": ["Backpropagation says how to change each weight"],
    "least-squares": ["The cost adds up the squared errors", "The normal equation gives the best line"],
    "descent-step": ["One step goes against the gradient"],
    "metrics": ["Precision, from the confusion matrix"],
    "cross-validation": ["Cross-validation tests on unseen rows"],
}


class Teaching(NamedTuple):
    title: str
    address: dict[str, str]


@cache
def teaching_slides(kind: str) -> list[Teaching]:
    """If the lectures were changed and those titles are gone, it is the first slide that leads to this kind."""
    slides = []
    for key, item in library.supplied().items():
        with suppress(DataError):
            for number, slide in enumerate(library.lecture_of(item).slides, 1):
                slides.append((Teaching(slide.title, {"lecture": key, "slide": str(number)}), slide.practice))
    named = [each for title in TITLES.get(kind, ()) for each, _ in slides if each.title == title]
    return named or [each for each, practice in slides if practice == kind][:1]
