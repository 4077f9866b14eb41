"""Which column is the class, where the file does not say. A class is what the other columns tell about."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints
from iaa_core.data.readers.roles import is_continuous
from iaa_core.data.readers.vocabulary import hints_at_class, is_class_name

_CLOSE = 0.9  # a column that scores within this of the best is a rival
_MOST_RIVALS = 3
_ROWS = 250  # how many are compared with each other


def guess_class(columns: Mapping[str, pd.Series[Any]]) -> tuple[str, tuple[str, ...]]:
    """The column that scores best, and its rivals: the others that come close, best first."""
    names = list(columns)
    predictable = _predictability(columns)
    scores = {name: _score(columns[name], name, names, predictable[name]) for name in reversed(names)}
    best, *others = sorted(scores, key=lambda name: -scores[name])
    rivals = [name for name in others if scores[name] > scores[best] - _CLOSE and columns[name].nunique() > 1]
    return best, tuple(rivals[:_MOST_RIVALS])


def _score(column: pd.Series[Any], name: str, names: list[str], predictable: float) -> float:
    """Points for a column's name, its place, its values, and how well the other columns predict it."""
    last = name == names[-1]
    hint = hints_at_class(name) and not (name == "y" and "x" in names)  # then y is likelier to be an axis
    if is_continuous(column):
        return 4.0 * is_class_name(name) + (1.3 + 0.5 * hint if last else -1.0)
    distinct = column.nunique()
    if distinct == 0 or (distinct == 1 and not (last or is_class_name(name))):
        return -9.0
    if distinct == 1:
        return 3.9 if is_class_name(name) else 1.0 + 0.4 * (column.dtype.kind != "f") + hint
    points = 4.0 if is_class_name(name) else 1.5 * hint
    points += 2.2 if last else 1.2 if name == names[0] else 0.0
    points += 0.7 * (column.dtype.kind != "f") - 0.25 * np.log2(distinct / 2)
    points += 3.0 * min(predictable, 0.5)  # no more for more: features that repeat each other reach 1 too
    gaps = column.isna().mean()
    return float(points - (gaps > 0) * (0.8 + 2 * gaps) - (distinct > max(2, 0.6 * len(column))))


def _predictability(columns: Mapping[str, pd.Series[Any]]) -> dict[str, float]:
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
