"""Naive Bayes on a table. Attributes are counted apart from each other, so a tab fits only the ones that it shows."""

from __future__ import annotations

from collections.abc import Sequence

from iaa_core.bayes import NaiveBayes
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, log_steps
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import MOST_CLASSES
from iaa_core.errors import DataError

M_STOPS = (0, *log_steps(0.01, 1000, (1, 2, 3, 5)))


@cached
def fit(data: Dataset, columns: Sequence[int], model: NaiveBayes) -> NaiveBayes:
    check_classes(data)
    return model.unfitted().fit(data.X.iloc[:, list(columns)], data.y)


def check_classes(data: Dataset) -> None:
    if (count := data.y.nunique()) > MOST_CLASSES:
        raise DataError(f"This table has {count:,} classes, and this page can show {MOST_CLASSES}.")


def smoothing_controls() -> list[Control]:
    return [
        Choice("smoothing", "Smoothing", "none", {"none": "None", "laplace": "Laplace", "m-estimate": "m-estimate"}),
        Slider(
            "m", "m", 3, M_STOPS, when={"smoothing": ("m-estimate",)},
            help="How many imaginary rows each class gets, spread evenly over an attribute's values.",
        ),
    ]  # fmt: skip
