"""What a tree is grown from: the rows, what is to be predicted, and the rules of the algorithm."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.schema import Schema
from iaa_core.trees.impurity import IMPURITIES, TOLERANCE, Impurity, error, gini, mistakes, variance
from iaa_core.trees.runs import tally


@dataclass(frozen=True)
class Rules:
    """How splits are made and chosen, and when growth stops. The defaults are CART's."""

    criterion: str = "gini"
    max_depth: int | None = None
    min_split: int = 2
    min_leaf: int = 1
    min_gain: float = 0.0
    multiway: bool = False  # a branch for each category, rather than two subsets
    intervals: int = 2  # the most branches that a test of a number may have
    c45: bool = False  # C4.5's safeguards: see `splitting.candidates` and `choosing.merits`
    features: int | None = None  # each node looks at only this many attributes, drawn at random

    @property
    def impurity(self) -> Impurity:
        """What the search for a split minimises."""
        if self.criterion == "variance":
            return variance
        return _error_then_gini if self.criterion == "error" else IMPURITIES[self.criterion]


def _error_then_gini(counts: Floats) -> Floats:
    """Most splits leave the error as it was. A trace of Gini settles those ties, which would peel off row after row."""
    return error(counts) + 1e-6 * gini(counts)


@dataclass(frozen=True, eq=False)
class Training:
    """Rows with a class each. A row of class c counts `class_weight[c]` times, except towards a minimum size."""

    schema: Schema
    X: Floats  # stored row by row
    y: Ints
    class_weight: Floats

    @cached_property
    def ranks(self) -> NDArray[np.int32]:
        """(columns, rows): each value's place among the distinct values of its column. Missing values come last."""
        return np.array([np.unique(column, return_inverse=True)[1] for column in self.X.T], dtype=np.int32)

    @cached_property
    def n_values(self) -> Ints:
        """How many categories each column has: 0 for a number."""
        return np.array([len(attribute.categories or ()) for attribute in self.schema.attributes])

    @cached_property
    def all_numeric(self) -> bool:
        return not self.n_values.any()

    @cached_property
    def complete(self) -> bool:
        return not np.isnan(self.X).any()

    @cached_property
    def weighted(self) -> bool:
        return bool((self.class_weight != 1).any())

    def totals(self, row: Ints, weight: Floats, index: Ints, size: int) -> Floats:
        """(k, size): the class counts of the rows at each index."""
        k = len(self.class_weight)
        counts = tally(self.y[row] * size + index, weight, k * size).reshape(k, size)
        return counts * self.class_weight[:, None] if self.weighted else counts

    def weight(self, totals: Floats) -> Floats:
        weight: Floats = totals.sum(axis=0)
        return weight

    def rows(self, totals: Floats) -> Floats:
        """How many rows these totals stand for, whatever their class weights."""
        return np.tensordot(1 / self.class_weight, totals, 1) if self.weighted else self.weight(totals)

    def mixed(self, totals: Floats) -> Bools:
        return mistakes(totals / self.class_weight[:, None] if self.weighted else totals) > TOLERANCE

    def leaning(self, totals: Floats, whole: Floats) -> Floats:
        """What to sort categories by: their share of the class that is commonest in the `whole`."""
        commonest: Floats = totals[whole.argmax(axis=0), np.arange(totals.shape[1])]
        return commonest / self.weight(totals)


@dataclass(frozen=True, eq=False)
class RegressionTraining(Training):
    """Rows with a standardised number each, summed up as (Σ w, Σ w y, Σ w y²). `y` ranks the numbers."""

    target: Floats

    def totals(self, row: Ints, weight: Floats, index: Ints, size: int) -> Floats:
        return np.array([tally(index, weight * self.target[row] ** power, size) for power in range(3)])

    def weight(self, totals: Floats) -> Floats:
        weight: Floats = totals[0]
        return weight

    def mixed(self, totals: Floats) -> Bools:
        return variance(totals) > 1e-13

    def leaning(self, totals: Floats, whole: Floats) -> Floats:
        mean: Floats = totals[1] / totals[0]
        return mean
