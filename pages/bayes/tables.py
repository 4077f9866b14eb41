"""Naive Bayes on a table. Attributes are counted apart from each other, so a tab fits only the ones that it shows."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from iaa_core.bayes import NaiveBayes
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, log_steps
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import MOST_CLASSES
from iaa_core.data.schema import Schema
from iaa_core.errors import DataError
from pages.lessons.records import THOUSANDS
from pages.lessons.table_choice import TableChoice

TABLE = TableChoice("bayes.data.table", ("animals", "tax", "weather"), needs_classes=True)
"""The tabs of this page share one choice of table."""
M_STOPS = (0, *log_steps(0.01, 1000, (1, 2, 3, 5)))
SMOOTHING: list[Control] = [
    Choice("smoothing", "Smoothing", "none", {"none": "None", "laplace": "Laplace", "m-estimate": "m-estimate"}),
    Slider(
        "m", "m", 3, M_STOPS, when={"smoothing": ("m-estimate",)},
        help="How many imaginary rows each class gets, spread evenly over an attribute's values.",
    ),
]  # fmt: skip


@cached
def fit(data: Dataset, columns: Sequence[int], model: NaiveBayes) -> NaiveBayes:
    check_classes(data)
    return model.unfitted().fit(by_hand(data, columns), data.y)


def by_hand(data: Dataset, columns: Sequence[int]) -> pd.DataFrame:
    """These columns, in the units of a calculation by hand. A unit scales every class's density alike."""
    X = data.X.iloc[:, list(columns)]
    for j in columns:
        if (size := unit(data, j)) != 1:
            name = f"{data.X.columns[j]}{THOUSANDS}"
            X = X.rename(columns={data.X.columns[j]: name})
            X[name] /= size
    return X


@cached
def unit(data: Dataset, j: int) -> int:
    """1,000 for a column of whole thousands, such as the tax table's incomes, and otherwise 1."""
    column = data.X.iloc[:, j]
    if not pd.api.types.is_float_dtype(column) or f"{column.name}{THOUSANDS}" in data.X.columns:
        return 1
    sizes = np.abs(column.dropna().to_numpy())
    return 1000 if 0 < sizes.max(initial=0) < 1e15 and not (sizes % 1000).any() else 1


def categorical_columns(data: Dataset) -> list[int]:
    return [j for j, attribute in enumerate(Schema.of(data.X.head(1_000)).attributes) if not attribute.is_numeric]


def check_classes(data: Dataset) -> None:
    if (count := data.y.nunique()) > MOST_CLASSES:
        raise DataError(f"This table has {count:,} classes, and this page can show {MOST_CLASSES}.")
