"""Which columns would teach a model nothing, and which hold measurements."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.data.points import MOST_CLASSES
from iaa_core.data.readers.vocabulary import is_identifier_name, is_remarks_name
from iaa_core.data.text import is_free_text

_FIRST_ROWS = 500
_DAY = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/. ](?:[0-9]{1,2}|[A-Za-z]{3,9})[-/. ][0-9]{2,4}"
_DATE = rf"(?:{_DAY}|[A-Za-z]{{3,9}}\.? [0-9]{{1,2}}, [0-9]{{4}})(?:[ T].*)?|[0-9]{{1,2}}:[0-9]{{2}}(?::[0-9.]+)?"


def why_set_aside(column: pd.Series[Any], *, first: bool) -> str:
    """Why a column should be set aside, or "" if it should not."""
    name = str(column.name)
    if _starts_with_measurements(column):
        return ""
    known = column.dropna()
    count, distinct = len(known), known.nunique()
    if count == 0:
        return "it is empty"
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
        return "it holds free text" if is_free_text(column) else "nearly every row has its own text"
    return ""


def is_continuous(column: pd.Series[Any]) -> bool:
    """Whether a column holds measurements, too many or too finely spaced to be classes."""
    if column.dtype.kind != "f":
        return False
    if _starts_with_measurements(column):
        return True
    known = column.dropna()
    distinct = known.nunique()
    if (known != known.round()).any():
        return distinct > MOST_CLASSES or distinct > max(2, len(known) / 2)
    codes = known.max() - known.min() < distinct < len(known) / 10  # such as 1 to 26, with many rows of each
    return (distinct > MOST_CLASSES and not codes) or distinct > max(7, 0.8 * len(known))


def _starts_with_measurements(column: pd.Series[Any]) -> bool:
    """Whether the first rows already hold fractions, and more values than classes have. The rest need no counting."""
    if column.dtype.kind != "f":
        return False
    first = column.to_numpy()[:_FIRST_ROWS]
    first = np.unique(first[~np.isnan(first)])
    return len(first) > MOST_CLASSES and bool((first != first.round()).any())
