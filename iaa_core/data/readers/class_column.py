"""Which column is the class, where the file does not say."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.data.readers.predictability import predictability
from iaa_core.data.readers.roles import is_continuous
from iaa_core.data.readers.vocabulary import hints_at_class, is_class_name

_CLOSE = 0.9  # a column that scores within this of the best is a rival
_MOST_RIVALS = 3


def guess_class(columns: Mapping[str, pd.Series[Any]]) -> tuple[str, tuple[str, ...]]:
    """The column that scores best, and its rivals: the others that come close, best first."""
    names = list(columns)
    predictable = predictability(columns)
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
