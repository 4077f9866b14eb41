"""A table or a drawing as a CSV file."""

from __future__ import annotations

import re

from iaa_core.data.readers.number_column import guess_class_or_number
from iaa_core.data.readers.reading import CUT, Reading
from iaa_core.data.readers.roles import is_continuous
from iaa_core.data.readers.vocabulary import TO_PREDICT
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
    elif reading.dataset.task == "regression" and not _is_found_again(reading):
        marked = reading.target.removesuffix(TO_PREDICT) + TO_PREDICT
        columns = [column.rename(marked) if column.name == reading.target else column for column in columns]
    return columns_csv(columns)


def _is_found_again(reading: Reading) -> bool:
    """Whether the reader would take the target for the number to predict without being told."""
    columns = reading.values.columns
    in_use = {name: column for name, column in columns.items() if name not in reading.aside}
    return is_continuous(reading.dataset.y) and all(
        guess_class_or_number(each)[0] == reading.target for each in (in_use, columns)
    )
