"""A table with its target picked out: a class, or a number to predict."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.data.copies import find_originals, find_originals_with_numbers
from iaa_core.data.schema import encode_labels
from iaa_core.data.text import is_free_text

Task: TypeAlias = Literal["classification", "regression"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows to learn from.

    `X` holds the features: numbers as floats, everything else as pandas Categoricals, missing cells as NaN.
    `y` holds each row's class or, if the `task` is regression, its number as a float. It is named after its column.
    `notes` says what was assumed or set aside.
    `aside` holds the columns that are not features, such as identifiers, row for row.
    """

    X: pd.DataFrame
    y: pd.Series[Any]
    notes: list[str] = field(default_factory=list)
    name: str = ""
    aside: pd.DataFrame = field(default_factory=pd.DataFrame)
    task: Task = "classification"

    @cached_property
    def originals(self) -> Ints:
        """For each row, the row that it is a copy of, or else itself."""
        if self.task == "regression":
            return find_originals_with_numbers(self.compared, self.y.to_numpy(float))
        return find_originals(self.compared, encode_labels(self.y)[1])

    @property
    def compared(self) -> pd.DataFrame:
        """The features, and free text that is set aside: two people with different names are not copies."""
        return self.X.join(self.aside[[name for name, column in self.aside.items() if is_free_text(column)]])

    @cached_property
    def digest(self) -> str:
        """Equal for equal features, targets and tasks, so it can key a cache."""
        columns = [column for _, column in self.X.items()] + [self.y]
        digest = hashlib.blake2b(b"regression" if self.task == "regression" else b"", digest_size=12)
        for column in columns:
            declared = column.cat.categories.tolist() if isinstance(column.dtype, pd.CategoricalDtype) else None
            digest.update(repr((column.name, declared)).encode())
            digest.update(pd.util.hash_pandas_object(column, index=False).to_numpy().tobytes())
        return digest.hexdigest()
