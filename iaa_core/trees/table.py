"""What a tree learns from: a table of rows with a class each, and the subset of those rows that reaches a node."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.schema import Schema
from iaa_core.trees.impurity import TOLERANCE, first_best, mistakes

LIGHTEST = 5e-4
"""A row is not cut into pieces that are lighter than this on average, or there would be no end to the pieces."""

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

    def shared_out(self, sizes: Floats) -> list[Subset]:
        """For rows that lack a tested value: a piece of every row for each branch v, with the weight w · nᵥ / n.

        Here nᵥ is `sizes[v]`, and n is their sum. A row that is too light to be cut takes the largest branch whole.
        """
        too_light = self.weight < LIGHTEST * len(sizes)
        heavy = self.where(~too_light)
        pieces = [Subset(heavy.index, weight) for weight in sizes[:, None] * (heavy.weight / sizes.sum())]
        pieces[first_best(sizes)] += self.where(too_light)
        return [piece.where(piece.weight > 0) for piece in pieces]


class ValueCounts(NamedTuple):
    """The table that one makes by hand before choosing a split: the class counts for each value of an attribute."""

    attribute: int
    values: Floats  # in order; a category is given by its code
    counts: Floats  # (classes, values)
    repeats: Ints  # how many rows have each value, whatever their weights


@dataclass(eq=False)
class LabelledTable:
    """X is (rows, attributes), with NaN for a missing value. A row of class c counts `class_weight[c]` times."""

    schema: Schema
    X: Floats
    y: Ints
    class_weight: Floats

    def __post_init__(self) -> None:
        self.n_categories = np.array([len(each.categories or ()) for each in self.schema.attributes])  # 0 for a number
        self.all_numeric = not self.n_categories.any()
        self.complete = not np.isnan(self.X).any()
        self.weighted = bool((self.class_weight != 1).any())

    @property
    def all_rows(self) -> Subset:
        return Subset.whole(len(self.y))

    def counts(self, rows: Subset) -> Floats:
        """The weight of each class among these rows."""
        return self.counts_by_group(rows, np.zeros_like(rows.index), 1)[:, 0]

    def counts_by_value(self, rows: Subset, attribute: int) -> ValueCounts:
        """Rows that lack the attribute are left out."""
        known = rows if self.complete else rows.where(~np.isnan(self.X[rows.index, attribute]))
        column = self.X[known.index, attribute]
        values = np.unique(column)
        group = values.searchsorted(column)
        return ValueCounts(attribute, values, self.counts_by_group(known, group, len(values)), np.bincount(group))

    def counts_by_group(self, rows: Subset, group: Ints, n_groups: int) -> Floats:
        """(classes, groups): the class counts of each group, when the i-th of the rows is in `group[i]`."""
        k = len(self.class_weight)
        counts = np.bincount(self.y[rows.index] * n_groups + group, rows.weight, k * n_groups).reshape(k, n_groups)
        return counts * self.class_weight[:, None] if self.weighted else counts.astype(float, copy=False)

    def n_rows(self, counts: Floats) -> Floats:
        """How many rows these counts stand for. Minimum sizes count rows, whatever their class weights."""
        n: Floats = np.tensordot(1 / self.class_weight, counts, 1) if self.weighted else counts.sum(axis=0)
        return n

    def is_mixed(self, counts: Floats) -> Bools:
        """Whether there are rows of more than one class."""
        return mistakes((counts.T / self.class_weight).T if self.weighted else counts) > TOLERANCE

    def ordering_class(self, counts: Floats) -> Ints:
        """The class by whose share many categories are put in order: the commonest."""
        commonest: Ints = counts.argmax(axis=0)
        return commonest


def is_large(n_rows: int, n_attributes: int) -> bool:
    """Whether growing node by node would keep the user waiting. If so, the code in `fast` grows the same trees."""
    return n_rows > _MOST_PLAIN_ROWS or n_rows * n_attributes > _MOST_PLAIN_CELLS
