"""What a model's translation depends on: the kinds of its columns, and the rows that it is trained on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.base import Model
from iaa_core.data.encoding import MOST_INDICATORS


def training_parts(folds: Sequence[Ints]) -> Iterator[Ints]:
    """The rows that each fold trains on."""
    for i in range(len(folds)):
        yield np.concatenate([rows for j, rows in enumerate(folds) if j != i])


@dataclass(frozen=True, eq=False)
class Facts:
    tables: Sequence[pd.DataFrame]  # the table that is learnt from, and any that is only tested on
    columns: Sequence[str]
    classes: Sequence[str]
    labels: Ints  # the position in `classes` of every row of the first table, or −1
    parts: Sequence[Ints]  # every set of rows that some model is fitted on; the first is the training rows
    models: Sequence[Model]  # all those of the notebook
    notes: Sequence[str]  # what the page said of the fit

    @cached_property
    def X(self) -> pd.DataFrame:
        """The training rows."""
        return self.tables[0][list(self.columns)].iloc[self.parts[0]]

    @cached_property
    def numbers(self) -> list[str]:
        return [name for name in self.columns if self.X[name].dtype.kind == "f"]

    @cached_property
    def categories(self) -> list[str]:
        return [name for name in self.columns if self.X[name].dtype.kind != "f"]

    @cached_property
    def n_classes(self) -> int:
        return self.classes_in(self.parts[0])

    def classes_in(self, rows: Ints) -> int:
        return len(np.unique(self.labels[rows]))

    def have_gaps(self, columns: Sequence[str]) -> bool:
        return any(frame[name].isna().any() for frame in self.tables for name in columns if name in frame)

    @cached_property
    def most_values(self) -> int:
        """The most categories in one column."""
        return max((self.X[name].nunique() for name in self.categories), default=0)

    @property
    def has_rare_categories(self) -> bool:
        """Whether some get no 0/1 column."""
        return self.most_values > MOST_INDICATORS

    @cached_property
    def inputs(self) -> int:
        return len(self.numbers) + sum(min(self.X[name].nunique(), MOST_INDICATORS) for name in self.categories)

    @cached_property
    def has_thin_class(self) -> bool:
        """Whether some model sees a class with fewer than two values in a column of numbers."""
        known = self.tables[0][self.numbers].notna()
        return any((known.iloc[rows].groupby(self.labels[rows]).sum() < 2).any(axis=None) for rows in self.parts)

    def squared_length(self, standardise: bool) -> float:
        """The mean of ‖x‖² over the rows that a model of numbers is given."""
        if standardise:
            return self.inputs
        return float((self.X[self.numbers] ** 2).mean().sum()) + len(self.categories)
