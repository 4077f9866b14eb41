"""Tables as CSV files that open safely in a spreadsheet and read back equal."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

import pandas as pd

from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points

FORMULA = r"'*[=+\-@]"
"""How text begins that a spreadsheet would run. It is written behind an apostrophe, which the reader takes off."""
_PLAIN_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def points_csv(points: Points) -> bytes:
    """One row for each point: its two coordinates and its class."""
    return dataset_csv(points.as_dataset())


def dataset_csv(dataset: Dataset) -> bytes:
    """The columns set aside, the features and the class."""
    return columns_csv([column for table in (dataset.aside, dataset.X) for _, column in table.items()] + [dataset.y])


def table_csv(table: pd.DataFrame, decimal: str = ".") -> bytes:
    return columns_csv([column for _, column in table.items()], decimal)


def columns_csv(columns: Sequence[pd.Series[Any]], decimal: str = ".") -> bytes:
    """UTF-8 with a byte order mark, which Excel needs. Beside a decimal comma, semicolons separate the cells."""
    cells = zip(*(_cells(column, decimal) for column in columns), strict=True)
    header, separator = [_text(str(column.name), decimal) for column in columns], ";" if decimal == "," else ","
    with io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", newline="", write_through=True) as text:
        text.writelines(separator.join(row) + "\r\n" for row in chain([header], cells))
        return file.getvalue()


def _cells(column: pd.Series[Any], decimal: str) -> list[str]:
    codes, values = pd.factorize(column)
    texts = [
        repr(v).removesuffix(".0").replace(".", decimal) if isinstance(v, float) else _text(str(v), decimal)
        for v in values.tolist()
    ]
    texts.append("")  # a missing cell has the code −1
    return [texts[code] for code in codes.tolist()]


def _text(text: str, decimal: str) -> str:
    """Quoted if it holds any separator: a spreadsheet that splits at semicolons could find a formula after one."""
    if _PLAIN_NUMBER.fullmatch(text.replace(decimal, ".")):
        return text
    if re.match(FORMULA, text.lstrip()):
        text = f"'{text.lstrip()}"
    return '"' + text.replace('"', '""') + '"' if re.search("[,;|\"'\t\r\n]", text) else text
