"""A table or a drawing as a CSV file."""

from __future__ import annotations

import re

from iaa_core.data.readers.reading import CUT
from iaa_core.data.writing import columns_csv, points_csv
from pages.workspace.drawings import Drawing
from pages.workspace.table import OwnTable


def csv_name(name: str) -> str:
    """The extension that it had, as in "heart.arff (2)", is dropped."""
    return re.sub(r"\.[A-Za-z]{2,7}(?=( \(\d+\))?$)", "", name) + ".csv"


def file_stem(name: str) -> str:
    """An item's name as the start of a file's."""
    return re.sub(r"[^\w .()-]", "_", csv_name(name).removesuffix(".csv"))[:80]


def csv_file(item: OwnTable | Drawing) -> bytes:
    """A table has all its rows, and its columns in their own order. A class that is cut keeps its numbers."""
    if isinstance(item, Drawing):
        return points_csv(item.points)
    reading = item.reading
    columns = list(reading.values.columns.values())
    if reading.bins:
        numbers = reading.values.columns[reading.target]
        cut = reading.dataset.y.set_axis(numbers.dropna().index).reindex(numbers.index)
        columns.append(cut.rename(reading.target + CUT))
    return columns_csv(columns)
