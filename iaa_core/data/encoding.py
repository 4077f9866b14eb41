"""Making a table fit for models that only understand numbers. Everything here is learnt from training rows alone."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats, RowWeights
from iaa_core.data.schema import Schema
from iaa_core.data.weights import mean_and_variance, weights_of

MOST_INDICATORS = 100
"""A column with more categories gets indicators for its commonest ones only."""


@dataclass(frozen=True)
class Encoder:
    """Fills a missing number with its column's mean, and spreads a category over 0/1 indicator columns.

    A missing or unseen category sets none of its indicators.
    """

    schema: Schema
    learnt: tuple[Floats, ...]  # for each column: its mean (one value), or the codes that get an indicator

    @classmethod
    def of(cls, schema: Schema, values: Floats, row_weights: RowWeights = None) -> Encoder:
        if schema.all_numeric and row_weights is None and not np.isnan(values).any():
            return cls(schema, tuple(np.sort(values.T.copy()).mean(axis=1, keepdims=True)))  # as `_mean`, all at once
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

    def transform(self, values: Floats) -> Floats:
        if self.schema.all_numeric and not np.isnan(values).any():
            return values
        blocks = [
            np.where(np.isnan(column), learnt, column) if attribute.is_numeric else column[:, None] == learnt
            for attribute, learnt, column in zip(self.schema.attributes, self.learnt, values.T, strict=True)
        ]
        return np.column_stack(blocks).astype(float, copy=False)


@dataclass(frozen=True)
class Scaler:
    """Standardising: z = (x − mean) / sd, column by column. A constant column is only centred."""

    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, X: Floats, row_weights: RowWeights = None) -> Scaler:
        mean, variance = mean_and_variance(X, row_weights)
        sd = np.sqrt(variance)
        return cls(mean, np.where(sd > 1e-14 * np.abs(mean), sd, 1.0))

    @classmethod
    def identity(cls, n_columns: int) -> Scaler:
        return cls(np.zeros(n_columns), np.ones(n_columns))

    def transform(self, X: Floats) -> Floats:
        standardised = X - self.mean
        standardised /= self.scale
        return standardised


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
