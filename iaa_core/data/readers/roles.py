"""Which columns would teach a model nothing, and which hold measurements."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.data.points import MOST_CLASSES
from iaa_core.data.readers.vocabulary import is_identifier_name, is_remarks_name
from iaa_core.data.text import is_free_text

ALMOST_EMPTY = "it is almost empty"
_DATES, _ROW_NUMBERS = "it holds dates or times", "it numbers the rows"
_AXIS = re.compile(r"[xy][0-9]?")
_FIRST_ROWS = 500
_MANY = 20  # in fewer rows, any column may look like one that misleads
_SERIALS = 32_874, 51_136  # a spreadsheet's numbers for the days from 1990 to 2040
_SECONDS = 9e8, 2.2e9  # since 1970, for about the same years
_DAY = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/. ](?:[0-9]{1,2}|[A-Za-z]{3,9})[-/. ][0-9]{2,4}"
_DATE = rf"(?:{_DAY}|[A-Za-z]{{3,9}}\.? [0-9]{{1,2}}, [0-9]{{4}})(?:[ T].*)?|[0-9]{{1,2}}:[0-9]{{2}}(?::[0-9.]+)?"
_YEAR, _SMALL = "(?:19|20)[0-9]{2}", "[0-9]{1,2}"
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_OTHER_DATE = (  # a year with a day or a month, in any language; or as a spreadsheet shortens a date
    f"[^0-9]*(?:{_YEAR}[^0-9]+{_SMALL}(?:[^0-9].*)?|{_SMALL}[^0-9]+{_YEAR}(?:[^0-9].*)?)"
    f"|{_MONTH}-(?:{_SMALL}|{_YEAR})|{_SMALL}-{_MONTH}"
)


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
        axis = _AXIS.fullmatch(name)  # but R calls its row numbers X
        return _ROW_NUMBERS if named or ((counting or serial) and not axis) else ""
    labels = column.cat.categories
    if distinct > 2 and _mostly_match(labels, _DATE):
        return _DATES
    if is_remarks_name(name):
        return "it holds remarks"
    if named or distinct == count >= 10 or distinct > max(20, count / 2):
        return "it holds free text" if is_free_text(column) else "nearly every row has its own text"
    return ""


def _mostly_match(labels: pd.Index[str], pattern: str) -> bool:
    return bool(np.mean([re.fullmatch(pattern, label) is not None for label in labels[:100].tolist()]) > 0.9)


def why_it_misleads(column: pd.Series[Any]) -> str:
    """Why a column that looks like a feature is none, or "". It is judged by its values, whatever its name.

    Tables are often sorted by class, and then a running number or a date gives the class away.
    """
    count, unnamed = column.count(), re.fullmatch(r"(column|Unnamed:) \d+", str(column.name))
    if count < len(column) / 10 and len(column) >= _MANY and (count < 3 or unnamed):
        return ALMOST_EMPTY
    if column.dtype.kind != "f":
        labels = column.cat.categories
        return _DATES if len(labels) > 2 and _mostly_match(labels, _OTHER_DATE) else ""
    values = column.dropna().to_numpy()
    if count < 10 or _AXIS.fullmatch(str(column.name)) or not 0 <= values.min() < values.max():
        return ""
    steps = np.diff(values)
    in_order = min((steps > 0).mean(), (steps < 0).mean()) <= 0.05 and (steps != 0).sum() >= 9
    whole = bool((values == values.round()).all())
    if _are_dates(values, whole=whole, in_order=in_order):
        return _DATES
    return _ROW_NUMBERS if whole and _are_running_numbers(values, in_order=in_order) else ""


def _are_dates(values: Floats, *, whole: bool, in_order: bool) -> bool:
    """20230131, perhaps with a time of day; a spreadsheet's 44957; or the seconds, or their thousandths, since 1970.

    Amounts of money can be of the same size as the last two, but are spread more widely or are round.
    """
    low, high = values.min(), values.max()
    for time_of_day in (1, 1e4, 1e6):
        if whole and low >= 1900e4 * time_of_day and high < 2100e4 * time_of_day:
            days = pd.Index(np.unique(values // time_of_day).astype(int)).astype("str")
            if pd.to_datetime(days, format="%Y%m%d", errors="coerce").notna().all():
                return True
    years = (high - low) / 365
    if _SERIALS[0] <= low and high <= _SERIALS[1]:
        return not (values % 10 == 0).all() and bool(years <= (15 if in_order else 3 * whole))
    for unit in (1, 1e3, 1e6, 1e9):
        if _SECONDS[0] * unit <= low and high <= _SECONDS[1] * unit:
            on_the_hour = (values / unit % 3600 == 0).all()
            return bool(on_the_hour or years / (86_400 * unit) <= (15 if in_order else 5))
    return False


def _are_running_numbers(values: Floats, *, in_order: bool) -> bool:
    """Whole numbers that were dealt out. So many measurements in so small a range would have ties."""
    distinct, low, span = np.unique(values), values.min(), np.ptp(values)
    steps, ties = np.diff(distinct), len(values) ** 2 / (2 * span)  # so many ties would come by chance
    all_differ, counts_on = len(distinct) == len(values), bool((steps == 1).all())
    seldom_tie = len(distinct) >= 0.9 * len(values) if in_order else all_differ and ties >= 3
    if low >= 10_000 and span < low / 100 and seldom_tie:
        return True
    if len(distinct) < _MANY:
        return False
    if not in_order:
        is_dense = (low >= 1_000 and len(distinct) > span / 20) or (counts_on and ties > 15)
        return bool(all_differ and ties >= 7 and is_dense)
    if counts_on:  # several rows may share a number, but ages count on too
        return bool(low <= 1 or low >= (100 if all_differ else 1_000))
    if np.ptp(steps) == 0:  # 20, 25, 30, … may be the levels of an experiment
        return bool(all_differ and low >= 1_000 and span < low / 10)
    evenly = np.abs((distinct - low) / span - np.linspace(0, 1, len(distinct))).max() < 0.12  # as gaps leave a count
    return bool(all_differ and ties >= 1 and evenly and values[0] < values[-1] and values.max() > 100)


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
