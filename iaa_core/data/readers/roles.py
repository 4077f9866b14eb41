"""Which column is the class, and which columns would teach a model nothing."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.data.points import MOST_CLASSES
from iaa_core.data.readers.vocabulary import hints_at_class, is_class_name, is_identifier_name, is_remarks_name

_DAY = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/. ](?:[0-9]{1,2}|[A-Za-z]{3,9})[-/. ][0-9]{2,4}"
_DATE = rf"(?:{_DAY}|[A-Za-z]{{3,9}}\.? [0-9]{{1,2}}, [0-9]{{4}})(?:[ T].*)?|[0-9]{{1,2}}:[0-9]{{2}}(?::[0-9.]+)?"
_ROWS = 250  # how many are compared with each other to see which column the rest can predict


def uselessness(column: pd.Series[Any], *, first: bool) -> str:
    """Why a column should be set aside, or "" if it should not."""
    known = column.dropna()
    count, distinct = len(known), known.nunique()
    if count == 0:
        return "it is empty"
    name = str(column.name)
    named = is_identifier_name(name) and count > 1 and distinct > 0.9 * count
    if column.dtype.kind == "f":
        if (known != known.round()).any():
            return ""
        span = known.max() - known.min() + 1
        in_order = known.is_monotonic_increasing or known.is_monotonic_decreasing
        counting = distinct == count >= 10 and span <= 1.1 * count and known.min() <= 2 and (first or in_order)
        serial = name == "column 1" and distinct > 0.9 * count >= 18 and known.median() > 500_000
        axis = re.fullmatch(r"[xy][0-9]?", name)  # but R calls its row numbers X
        return "it numbers the rows" if named or ((counting or serial) and not axis) else ""
    labels = column.cat.categories
    if distinct > 2 and labels[:100].str.fullmatch(_DATE).mean() > 0.9:
        return "it holds dates or times"
    if is_remarks_name(name):
        return "it holds remarks"
    if named or distinct == count >= 10 or distinct > max(20, count / 2):
        return "nearly every row has its own text"
    return ""


def is_continuous(column: pd.Series[Any]) -> bool:
    """Whether a column holds measurements, too many or too finely spaced to be classes."""
    if column.dtype.kind != "f":
        return False
    known = column.dropna()
    distinct = known.nunique()
    if (known != known.round()).any():
        return distinct > MOST_CLASSES or distinct > max(2, len(known) / 2)
    codes = known.max() - known.min() < distinct < len(known) / 10  # such as 1 to 26, with many rows of each
    return (distinct > MOST_CLASSES and not codes) or distinct > max(7, 0.8 * len(known))


def guess_class(columns: Mapping[str, pd.Series[Any]]) -> str:
    """The column that scores best on its values, its name, its place, and how well the other columns predict it."""
    names = list(columns)
    predictable = _predictability(columns)

    def score(name: str) -> float:
        column = columns[name]
        distinct, last = column.nunique(), name == names[-1]
        hint = hints_at_class(name) and not (name == "y" and "x" in names)  # then y is likelier to be an axis
        if distinct == 0 or (distinct == 1 and not (last or is_class_name(name))):
            return -9.0
        if distinct == 1:
            return 3.9 if is_class_name(name) else 1.0 + 0.4 * (column.dtype.kind != "f") + hint
        if is_continuous(column):
            return 4.0 * is_class_name(name) + (1.3 + 0.5 * hint if last else -1.0)
        points = 4.0 if is_class_name(name) else 1.5 * hint
        points += 2.2 if last else 1.2 if name == names[0] else 0.0
        points += 0.7 * (column.dtype.kind != "f") + 1.5 * predictable[name] - 0.25 * np.log2(distinct / 2)
        gaps = column.isna().mean()
        return float(points - (gaps > 0) * (0.8 + 2 * gaps) - (distinct > max(2, 0.6 * len(column))))

    return max(reversed(names), key=score)


def _predictability(columns: Mapping[str, pd.Series[Any]]) -> dict[str, float]:
    """From 0 to 1: how much more often than by chance a row's nearest neighbour shares its value in each column."""
    length = len(next(iter(columns.values())))
    rows = np.random.RandomState(0).permutation(length)[:_ROWS]
    samples = {name: column.iloc[rows] for name, column in columns.items()}
    total = np.diag(np.full(len(rows), np.inf, dtype=np.float32))
    for sample in samples.values():
        total += _distances(sample)
    result = {}
    for name, sample in samples.items():
        codes = pd.factorize(sample, use_na_sentinel=False)[0]
        chance = float(((np.bincount(codes) / len(codes)) ** 2).sum())
        agreement = float(np.mean(codes[(total - _distances(sample)).round(3).argmin(axis=1)] == codes))
        trust = len(rows) / (len(rows) + 30)
        result[name] = trust * max(0.0, (agreement - chance) / (1 - chance)) if chance < 1 else 0.0
    return result


def _distances(column: pd.Series[Any]) -> Floats:
    """Between every two rows, from 0 to 1: whether their categories differ, or how far apart their ranks are."""
    if column.dtype.kind != "f":
        codes = column.cat.codes.to_numpy()
        return np.asarray(codes[:, None] != codes, dtype=np.float32)
    ranks = column.rank(pct=True).fillna(0.5).to_numpy(dtype=np.float32)
    return np.asarray(np.abs(ranks[:, None] - ranks))
