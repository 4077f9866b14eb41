"""Tables as CSV files that open safely in a spreadsheet and read back equal."""

from __future__ import annotations

import re
from collections.abc import Sequence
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


def table_csv(table: pd.DataFrame) -> bytes:
    return columns_csv([column for _, column in table.items()])


def columns_csv(columns: Sequence[pd.Series[Any]]) -> bytes:
    """UTF-8 with a byte order mark, which Excel needs."""
    rows = [[_text(str(column.name)) for column in columns], *zip(*map(_cells, columns), strict=True)]
    return "".join(",".join(row) + "\r\n" for row in rows).encode("utf-8-sig")


def _cells(column: pd.Series[Any]) -> list[str]:
    codes, values = pd.factorize(column)
    texts = [repr(v).removesuffix(".0") if isinstance(v, float) else _text(str(v)) for v in values.tolist()]
    texts.append("")  # a missing cell has the code −1
    return [texts[code] for code in codes.tolist()]


def _text(text: str) -> str:
    """Quoted if it holds any separator: a spreadsheet that splits at semicolons could find a formula after one."""
    if re.match(FORMULA, text.lstrip()) and not _PLAIN_NUMBER.fullmatch(text):
        text = f"'{text.lstrip()}"
    return '"' + text.replace('"', '""') + '"' if re.search("[,;|\"'\t\r\n]", text) else text
