"""How well the other columns of a table predict each column. A class is what the features tell about."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints

_ROWS = 250  # how many are compared with each other


def predictability(columns: Mapping[str, pd.Series[Any]]) -> dict[str, float]:
    """From 0 to 1 for each column: how much more often than by luck two similar rows have the same value in it."""
    length = len(next(iter(columns.values())))
    if length < 2:
        return dict.fromkeys(columns, 0.0)
    rows = np.random.RandomState(0).permutation(length)[:_ROWS]
    samples = [column.iloc[rows] for column in columns.values()]
    codes = np.column_stack([pd.factorize(sample, sort=True)[0] + 1 for sample in samples])  # 0 is a missing cell
    agreement = np.maximum(_agreement_by_all(samples, codes), _agreement_by_one(codes))
    chance = np.array([((np.bincount(column) / len(rows)) ** 2).sum() for column in codes.T])
    # The best of m tries is about √(2 ln m) standard errors above chance, even if the columns are unrelated.
    luck = chance + np.sqrt(2 * np.log(len(columns)) * chance * (1 - chance).clip(0) / len(rows))
    gain = np.divide(agreement - luck, 1 - luck, out=np.zeros_like(luck), where=agreement > luck)
    trust = len(rows) / (len(rows) + 10)
    return dict(zip(columns, (trust * gain).tolist(), strict=True))


def _agreement_by_all(samples: list[pd.Series[Any]], codes: Ints) -> Floats:
    """For each column, how often a row has the value of its nearest neighbour in all the other columns."""
    total = np.diag(np.full(len(codes), np.inf, dtype=np.float32))
    for sample in samples:
        total += _distances(sample)
    nearest = np.column_stack([(total - _distances(sample)).round(3).argmin(axis=1) for sample in samples])
    return np.asarray((np.take_along_axis(codes, nearest, axis=0) == codes).mean(axis=0))


def _agreement_by_one(codes: Ints) -> Floats:
    """For each column, how often a row has the value of the next, when the best other column sorts the rows.

    This finds a class that one feature decides, where the other features are noise.
    """
    orders = np.argsort(codes, axis=0, kind="stable").T
    agreement = np.array([(codes[order[1:]] == codes[order[:-1]]).mean(axis=0) for order in orders])
    np.fill_diagonal(agreement, 0)
    return np.asarray(agreement.max(axis=0))


def _distances(column: pd.Series[Any]) -> Floats:
    """Between every two rows, from 0 to 1: whether their categories differ, or how far apart their ranks are."""
    if column.dtype.kind != "f":
        codes = column.cat.codes.to_numpy()
        return np.asarray(codes[:, None] != codes, dtype=np.float32)
    ranks = column.rank(pct=True).fillna(0.5).to_numpy(dtype=np.float32)
    return np.asarray(np.abs(ranks[:, None] - ranks))
