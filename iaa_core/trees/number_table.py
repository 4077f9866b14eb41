"""What a regression tree learns from: rows with a number y each, in place of a class.

A leaf answers the mean of its rows, and the best split is the one that lowers their variance most. The code that grows
a classification tree can find that split. Rescale a node's numbers to run from 0 to 1, and let a row with the number u
count as u of a class "high" and 1 − u of a class "low". Then

    variance of u = Gini index / 2 − mean of u(1 − u)

No split changes the last term. So the split with the highest Gini gain is the one that lowers the variance most.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.data.copies import find_originals_with_numbers
from iaa_core.data.schema import Schema
from iaa_core.trees.impurity import TINY
from iaa_core.trees.table import LabelledTable, Subset, ValueCounts

MEAN, VARIANCE = 1, 2
"""Where a node's shares hold these."""


@dataclass(eq=False)
class NumberTable(LabelledTable):
    """`target` is y / `unit`, which is at most 1 in size. The unit is a power of two, so no digit is lost."""

    target: Floats
    unit: float

    @classmethod
    def of(cls, schema: Schema, X: Floats, y: Floats, row_weights: RowWeights = None) -> NumberTable:
        unit, one_class = 2.0 ** math.frexp(np.abs(y).max())[1], np.zeros(len(y), dtype=np.intp)
        return cls(schema, X, one_class, np.ones(1), y / unit, unit, row_weights=row_weights)

    @property
    def originals(self) -> Ints:
        return find_originals_with_numbers(self.X, self.target)

    def counts_by_group(self, rows: Subset, group: Ints, n_groups: int) -> Floats:
        """In place of class counts, a group of n rows has Σ y, Σ (y − mean)², and before them what is left of n.

        Like class counts, these add up to n. So a node's shares hold its mean and its variance.
        """
        y, weights, sample = self.target.take(rows.index), self.weights(rows), np.zeros(n_groups)
        sample[group] = y  # measured from one of its own rows, a group keeps its digits, and equal rows give exactly 0
        y -= sample.take(group)
        n, sums = np.bincount(group, weights, n_groups), np.bincount(group, weighted := weights * y, n_groups)
        squares = np.maximum(np.bincount(group, weighted * y, n_groups) - sums**2 / np.maximum(n, TINY), 0.0)
        total = sums + n * sample
        return np.array([n - total - squares, total, squares])

    @staticmethod
    def together(one: Floats, other: Floats) -> Floats:
        """Σ (y − mean)² grows by d² n₁ n₂ / (n₁ + n₂), where the means of the two groups differ by d."""
        n_one, n_other, both = one.sum(axis=0), other.sum(axis=0), one + other
        between = (one[MEAN] / n_one - other[MEAN] / n_other) ** 2 * n_one * n_other / (n_one + n_other)
        both[0] -= between
        both[VARIANCE] += between
        return both

    def as_two_classes(self, rows: Subset, node: Ints) -> Floats:
        """(2, rows): how much of "low" and of "high" each row is, if the i-th of the rows is at `node[i]`."""
        y, weights, n_nodes = self.target.take(rows.index), self.weights(rows), node.max() + 1
        low, high = np.full(n_nodes, np.inf), np.full(n_nodes, -np.inf)
        np.minimum.at(low, node, y)
        np.maximum.at(high, node, y)
        of_high = weights * (y - low.take(node)) / np.maximum(high - low, TINY).take(node)
        return np.array([weights - of_high, of_high])

    def counts_by_value(self, rows: Subset, attribute: int) -> ValueCounts:
        by_value, column = super().counts_by_value(rows, attribute), self.X[rows.index, attribute]
        known = ~np.isnan(column)
        parts = self.as_two_classes(rows, np.zeros_like(rows.index))[:, known]
        group = by_value.values.searchsorted(column[known])
        return by_value._replace(counts=np.array([np.bincount(group, part) for part in parts]))

    def is_mixed(self, counts: Floats) -> Bools:
        mixed: Bools = counts[VARIANCE] > 0
        return mixed

    def ordering_class(self, counts: Floats) -> Ints:
        """Categories are put in order by their share of "high", which is the order of their means."""
        return np.ones(counts.shape[1:], dtype=np.intp)
