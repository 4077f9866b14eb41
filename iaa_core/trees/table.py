"""What a tree learns from: a table of rows with a class each, and the subset of those rows that reaches a node."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.data.copies import find_originals
from iaa_core.data.schema import Schema
from iaa_core.data.weights import weights_of
from iaa_core.trees.impurity import TOLERANCE, mistakes

_MOST_COPIES = 1e6  # of one row, so that sums of them stay exact
_MOST_PLAIN_ROWS = 1_000
_MOST_PLAIN_CELLS = 5_000


@dataclass(frozen=True, eq=False)
class Subset:
    """Some rows of a table. Row `index[i]` counts `weight[i]` times.

    A weight is 1 unless a forest drew the row several times, or a missing value divided it between branches.
    """

    index: Ints
    weight: Floats

    @classmethod
    def whole(cls, n_rows: int) -> Subset:
        return cls(np.arange(n_rows), np.ones(n_rows))

    def __len__(self) -> int:
        return len(self.index)

    def __add__(self, other: Subset) -> Subset:
        return Subset(np.concatenate([self.index, other.index]), np.concatenate([self.weight, other.weight]))

    def where(self, wanted: Bools) -> Subset:
        return Subset(self.index[wanted], self.weight[wanted])

    def weighed(self, row_weights: RowWeights) -> Floats:
        """`weight` times each row's own weight in its table."""
        return self.weight if row_weights is None else self.weight * row_weights[self.index]


class ValueCounts(NamedTuple):
    """The table that one makes by hand before choosing a split: the class counts for each value of an attribute."""

    attribute: int
    values: Floats  # in order; a category is given by its code
    counts: Floats  # (classes, values)
    sizes: Floats  # how many rows each value stands for: see `LabelledTable.sizes_by_group`
    repeats: Ints  # how many rows have each value, whatever their weights


@dataclass(eq=False)
class LabelledTable:
    """X is (rows, attributes), with NaN for a missing value.

    Row i, of class c, counts `row_weights[i]` · `class_weight[c]` times.
    """

    schema: Schema
    X: Floats
    y: Ints
    class_weight: Floats
    row_weights: RowWeights = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        self.n_categories = np.array([len(each.categories or ()) for each in self.schema.attributes])  # 0 for a number
        self.categorical = self.n_categories.nonzero()[0]
        self.all_numeric = not len(self.categorical)
        self.complete = not np.isnan(self.X).any()
        self.weighted = self.row_weights is not None or bool((self.class_weight != 1).any())
        self.copies = _copies(self.row_weights)
        self.n_rows = len(self.y) if self.copies is None else float(self.copies.sum())

    @property
    def all_rows(self) -> Subset:
        return Subset.whole(len(self.y))

    @property
    def originals(self) -> Ints:
        """For each row, the row that it is a copy of, or else itself."""
        return find_originals(self.X, self.y)

    def where(self, wanted: Bools) -> LabelledTable:
        return replace(self, X=self.X[wanted], y=self.y[wanted], row_weights=weights_of(wanted, self.row_weights))

    def counts(self, rows: Subset) -> Floats:
        """The weight of each class among these rows."""
        return self.counts_by_group(rows, np.zeros_like(rows.index), 1)[:, 0]

    def counts_by_value(self, rows: Subset, attribute: int) -> ValueCounts:
        """Rows that lack the attribute are left out."""
        known = rows if self.complete else rows.where(~np.isnan(self.X[rows.index, attribute]))
        column = self.X[known.index, attribute]
        values = np.unique(column)
        group = values.searchsorted(column)
        counts, sizes = self.counts_by_group(known, group, len(values)), self.sizes_by_group(known, group, len(values))
        return ValueCounts(attribute, values, counts, sizes, np.bincount(group))

    def counts_by_group(self, rows: Subset, group: Ints, n_groups: int) -> Floats:
        """(classes, groups): the class counts of each group, when the i-th of the rows is in `group[i]`."""
        k = len(self.class_weight)
        counts = np.bincount(self.y[rows.index] * n_groups + group, self.weights(rows), k * n_groups).reshape(
            k, n_groups
        )
        return counts * self.class_weight[:, None] if self.weighted else counts.astype(float, copy=False)

    @staticmethod
    def together(one: Floats, other: Floats) -> Floats:
        """The counts of two groups of rows as one group."""
        return one + other

    def weights(self, rows: Subset) -> Floats:
        """How much each of these rows counts, before the weight of its class."""
        return rows.weighed(self.row_weights)

    def copies_in(self, rows: Subset) -> Floats:
        """How many rows each of these stands for, which is what minimum sizes count.

        Class weights play no part, and row weights only if they are numbers of `copies`.
        """
        return rows.weighed(self.copies)

    def size(self, rows: Subset) -> float:
        return float(self.copies_in(rows).sum())

    def sizes_by_group(self, rows: Subset, group: Ints, n_groups: int) -> Floats:
        return np.bincount(group, self.copies_in(rows), n_groups).astype(float, copy=False)

    def is_mixed(self, counts: Floats) -> Bools:
        """Whether there are rows of more than one class."""
        return mistakes((counts.T / self.class_weight).T if self.weighted else counts) > TOLERANCE

    def ordering_class(self, counts: Floats) -> Ints:
        """The class by whose share many categories are put in order: the commonest."""
        commonest: Ints = counts.argmax(axis=0)
        return commonest


def own_copy(schema: Schema, X: Floats) -> Floats:
    """Encoded rows that a model can keep. Only a table of numbers alone may share its memory with the caller's."""
    return np.array(X) if schema.all_numeric else X


def _copies(row_weights: RowWeights) -> RowWeights:
    """Weights that are all whole numbers say how many rows each row stands for. With others, a row is one row."""
    if row_weights is None or (row_weights != np.floor(row_weights)).any():
        return None
    return np.minimum(row_weights, _MOST_COPIES)


def is_large(n_rows: int, n_attributes: int) -> bool:
    """Whether growing node by node would keep the user waiting. If so, the code in `fast` grows the same trees."""
    return n_rows > _MOST_PLAIN_ROWS or n_rows * n_attributes > _MOST_PLAIN_CELLS
