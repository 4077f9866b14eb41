"""A record to classify: what each attribute may be, and what it starts as."""

from __future__ import annotations

from typing import Any, NamedTuple

import pandas as pd

from iaa_core.cache import cached
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.schema import Schema
from iaa_core.data.typed import typed_measurement
from iaa_core.errors import DataError

MOST_OPTIONS = 200
THOUSANDS = " (thousands)"

_LECTURE_RECORDS: dict[str, dict[str, Any]] = {
    "animals": {"Give Birth": "yes", "Can Fly": "no", "Live in Water": "yes", "Have Legs": "no"},
    "tax": {"Refund": "No", "Marital Status": "Married", "Taxable Income": 80_000.0},
    "weather": {"Outlook": "sunny", "Temperature": "cool", "Humidity": "high", "Windy": "true"},
}


class Field(NamedTuple):
    """One attribute of the record to classify. A number has no options, and a blank starts as None."""

    name: str
    options: list[Any] | None
    start: Any


@cached
def field(data: Dataset, j: int) -> Field:
    """It starts as in the lectures' record, or else as in the first row."""
    column = data.X.iloc[:, j]
    attribute = Schema.of(column).attributes[0]
    start = (lecture_record(data) or {}).get(attribute.name, column.iloc[0])
    start = None if pd.isna(start) else start
    if attribute.categories is None:
        return Field(str(column.name), None, start if start is None else float(start))
    common = {start, *column.value_counts().index[:MOST_OPTIONS]}
    return Field(str(column.name), [value for value in attribute.categories if value in common], start)


def lecture_record(data: Dataset) -> dict[str, Any] | None:
    """The record that the lectures classify, if this is one of their tables."""
    return next((record for key, record in _LECTURE_RECORDS.items() if load_table(key).digest == data.digest), None)


def in_thousands(stored: str) -> str:
    """What a field in thousands shows of a stored number: 120 for 120000 or 120K. Other text stays as it is."""
    try:
        return f"{typed_measurement(stored) / 1000:.15g}"
    except DataError:
        return stored


def from_thousands(typed: str) -> str:
    """What to store for the text in a field in thousands: 120K for 120, and for 120K too."""
    try:
        return typed if typed.rstrip().endswith(("k", "K")) else f"{typed_measurement(typed):.15g}K"
    except DataError:
        return typed
