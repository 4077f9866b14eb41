"""One prediction of naive Bayes, taken apart so that it can be shown factor by factor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.bayes.likelihoods import Bell, Counts, Likelihood
from iaa_core.data.schema import Schema
from iaa_core.errors import DataError

ALL_ZERO = (
    "Every class has a zero factor, which would make the posterior 0/0. "
    "Instead, the classes with the fewest zeros are compared on their other factors."
)


@dataclass(frozen=True)
class Factor:
    """What one attribute of a record contributes: ln P(value | class) for each class."""

    column: int
    code: float  # the value as the schema encodes it
    logs: Floats


@dataclass(frozen=True)
class Explanation:
    """`log_products` is ln (prior × factors) for each class. `notes` says what was left out."""

    factors: list[Factor]
    log_products: Floats
    posterior: Floats
    notes: list[str]


def record_values(record: Any, schema: Schema) -> list[Any]:
    """A record's values in the order of the columns, with None for a column that it omits."""
    if isinstance(record, pd.DataFrame | np.ndarray | list) and np.asarray(record, dtype=object).ndim == 2:
        if len(record) != 1:
            raise DataError(f"explain takes one record, not {len(record)}.")
        record = record.astype(object).iloc[0] if isinstance(record, pd.DataFrame) else record[0]
    if isinstance(record, dict | pd.Series) and schema.named:
        by_name = {str(name): value for name, value in record.items()}
        if unknown := [name for name in by_name if name not in schema.names]:
            raise DataError(f"The model has no column called “{unknown[0]}”.")
        return [by_name.get(name) for name in schema.names]
    return list(record.values() if isinstance(record, dict) else record)


def factors_of(
    row: Floats, values: Sequence[Any], likelihoods: Sequence[Likelihood], schema: Schema
) -> tuple[list[Factor], list[str]]:
    """The factors of one encoded row, and a note for each of its `values` that gives no factor."""
    factors, notes = [], []
    for j, (name, likelihood) in enumerate(zip(schema.names, likelihoods, strict=True)):
        cell = row[j : j + 1]
        if likelihood.uses(cell)[0]:
            factors.append(Factor(j, float(row[j]), likelihood.log_likelihood(cell)[:, 0]))
        elif isinstance(likelihood, Bell) and not np.isnan(row[j]):
            notes.append(f"“{name}” is skipped: it does not vary in the training rows.")
        elif isinstance(likelihood, Counts) and not np.isnan(row[j]):
            notes.append(f"“{name}” is skipped: no training row has the value “{values[j]}”.")
        elif row[j] > 0:
            notes.append(f"“{name}” is skipped: no training row has that word.")
    return factors, notes
