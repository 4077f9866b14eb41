"""Making a table fit for models that only understand numbers. Everything here is learnt from training rows alone."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.data.blocks import blocks
from iaa_core.data.schema import Schema
from iaa_core.data.weights import mean_and_variance, total_weight, weights_of

MOST_INDICATORS = 100
"""A column with more categories gets indicators for its commonest ones only."""

Layout: TypeAlias = Literal["C", "F"]
"""NumPy's names for a matrix that has each row (C), or each column (F), in one piece of memory."""


@dataclass(frozen=True)
class Encoder:
    """Fills a missing number with its column's mean, and spreads a category over 0/1 indicator columns.

    A missing or unseen category sets none of its indicators.
    """

    schema: Schema
    learnt: tuple[Floats, ...]  # for each column: its mean (one value), or the codes that get an indicator

    @classmethod
    def of(cls, schema: Schema, values: Floats, row_weights: RowWeights = None) -> Encoder:
        if schema.all_numeric and row_weights is None and not _has_gaps(values):
            return cls(schema, tuple(np.asfortranarray(values).mean(axis=0)[:, None]))
        learnt = []
        for attribute, column in zip(schema.attributes, values.T, strict=True):
            is_known = ~np.isnan(column)
            known, weights = column[is_known], weights_of(is_known, row_weights)
            learnt.append(np.array([_mean(known, weights)]) if attribute.is_numeric else _commonest(known, weights))
        return cls(schema, tuple(learnt))

    @property
    def names(self) -> list[str]:
        """A name for each encoded column, such as “age” or “island = Biscoe”."""
        names = []
        for attribute, learnt in zip(self.schema.attributes, self.learnt, strict=True):
            if attribute.categories is None:
                names.append(attribute.name)
            else:
                names += [f"{attribute.name} = {attribute.categories[int(code)]}" for code in learnt]
        return names

    def transform(self, values: Floats, layout: Layout = "F") -> Floats:
        """The (n, inputs) matrix of numbers. It is always a new one, so the caller may change it."""
        if self.schema.all_numeric and not _has_gaps(values):
            return values.copy(layout)
        numbers, start = np.zeros((len(values), sum(map(len, self.learnt))), order=layout), 0
        for attribute, learnt, column in zip(self.schema.attributes, self.learnt, values.T, strict=True):
            if attribute.is_numeric:
                numbers[:, start] = np.where(np.isnan(column), learnt, column)
            else:
                found = positions_of_codes(column, learnt.astype(np.intp))
                rows = np.flatnonzero(found >= 0)
                numbers[rows, start + found.take(rows)] = 1.0
            start += len(learnt)
        return numbers


@dataclass(frozen=True)
class Scaler:
    """Standardising: z = (x − mean) / sd, column by column. A constant column is only centred."""

    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, X: Floats, row_weights: RowWeights = None) -> Scaler:
        mean, variance = column_moments(X, row_weights)
        sd = np.sqrt(variance)
        return cls(mean, np.where(sd > 1e-14 * np.abs(mean), sd, 1.0))

    @classmethod
    def identity(cls, n_columns: int) -> Scaler:
        return cls(np.zeros(n_columns), np.ones(n_columns))

    def transform(self, X: Floats, in_place: bool = False) -> Floats:
        standardised: Floats = np.subtract(X, self.mean, out=X if in_place else None)
        standardised /= self.scale
        return standardised


def column_moments(X: Floats, row_weights: RowWeights) -> tuple[Floats, Floats]:
    """Each column's mean and variance, with no copy of a long table.

    The variance is the mean variance within a block of rows, plus the variance of the blocks' means.
    """
    if len(parts := blocks(*X.shape)) == 1:
        return mean_and_variance(X, row_weights)
    sizes = np.array([total_weight(len(X[rows]), weights_of(rows, row_weights)) for rows in parts], dtype=float)
    within = np.array([mean_and_variance(X[rows], weights_of(rows, row_weights)) for rows in parts])
    mean, between = mean_and_variance(within[:, 0], sizes)
    return mean, between + sizes @ within[:, 1] / sizes.sum()


def _has_gaps(values: Floats) -> bool:
    return bool(np.isnan(values.min(initial=0)))


def positions_of_codes(column: Floats, codes: Ints) -> Ints:
    """Each cell's position among some of its column's codes, or −1 if it is missing or is none of them."""
    position = np.full(int(codes.max(initial=-1)) + 2, -1)  # the last entry serves UNSEEN, later codes and gaps
    position[codes] = np.arange(len(codes))
    return position.take(np.fmin(column, len(position) - 1).astype(np.intp))


def _mean(values: Floats, row_weights: RowWeights) -> float:
    if len(values) == 0:
        return 0.0
    if row_weights is None:  # sorted, the sum is rounded in the same way whatever the order of the rows
        return float(np.sort(values).mean())
    return float(mean_and_variance(values, row_weights)[0])


def _commonest(codes: Floats, row_weights: RowWeights) -> Floats:
    """The codes that get an indicator, in order."""
    counts = np.bincount(codes.astype(np.intp), row_weights)
    commonest = np.argsort(-counts, kind="stable")[: min(MOST_INDICATORS, np.count_nonzero(counts))]
    return np.sort(commonest).astype(float)
