"""How the test rows, and each fold, are kept apart from the rows that a model learns from."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.cache import cached_for_owner
from iaa_core.controls import Choice, Values
from iaa_core.data.phrases import counted, quoted
from iaa_core.errors import DataError
from iaa_core.evaluation.groups import with_copies
from pages.workspace.table import OwnTable

KIND = Choice(
    "lab.rows.split", "Split", "random", {"random": "At random", "group": "By a group", "time": "In time order"},
    help="If several rows are about one patient or shop, split by that group. To predict the future, split in time "
    "order. Otherwise the scores are too good. The folds are split in the same way.",
)  # fmt: skip
GROUP_KEY, TIME_KEY = "lab.rows.group", "lab.rows.time"
_BEFORE_ORDER = "\t"  # no column's name has one
_UNCHOSEN = "\n"
_GLANCE = 30  # a column holds dates if most of so many of its values are dates


class Apart(NamedTuple):
    """`option` is the value of the Group or the Time control. For the order of the rows, it is ""."""

    kind: str = KIND.default
    option: str = ""

    @property
    def column(self) -> str:
        return self.option.partition(_BEFORE_ORDER)[0]

    @property
    def settings(self) -> dict[str, str]:
        return {KIND.key: self.kind} | ({} if self.kind == "random" else {f"lab.rows.{self.kind}": self.option})

    @property
    def sentences(self) -> list[str]:
        """What is so of the folds, and of the test rows if they are a share of the table."""
        if self.kind == "group":
            return [f"Rows with the same {quoted(self.column)} stay together, so each score is for new groups."]
        order = f"by {quoted(self.column)}" if self.column else "as the table has them, oldest first"
        return [f"The rows are in time order, {order}. A model is scored on later rows."] * (self.kind == "time")


def controls(table: OwnTable, settings: Values) -> list[Choice]:
    """No column is chosen for the visitor in place of one that is gone, and no order of day and month."""
    if (kind := KIND.value(settings)) == "random":
        return [KIND]
    key, options = (GROUP_KEY, _group_options(table)) if kind == "group" else (TIME_KEY, _time_options(table))
    first = next(iter(options), _UNCHOSEN)
    if not isinstance(asked := settings.get(key, first.partition(_BEFORE_ORDER)[0]), str) or asked not in options:
        first, options = _UNCHOSEN, {_UNCHOSEN: "Choose a column", **options}
    return [KIND, Choice(key, kind.capitalize(), first, options)]


def chosen(table: OwnTable, settings: Values) -> Apart:
    """Raises DataError if the column is still to be chosen."""
    apart = Apart(*(control.value(settings) for control in controls(table, settings)))
    if apart.option != _UNCHOSEN:
        return apart
    if apart.kind == "time":
        doubt = any(_BEFORE_ORDER in option for option in _time_options(table))
        raise DataError("In step 1, choose a column under Time." + " 3/4/2020 may be in March or in April." * doubt)
    if not _group_options(table):
        raise DataError("No column has groups of equal values. In step 1, choose another Split.")
    raise DataError("In step 1, choose a column under Group.")


def with_renamed_column(settings: Values, names: Mapping[str, str]) -> dict[str, Any]:
    """`names` has new names by the old ones."""
    chosen = {key: str(settings[key]).partition(_BEFORE_ORDER) for key in (GROUP_KEY, TIME_KEY) if key in settings}
    return {**settings, **{key: "".join([names.get(name, name), *rest]) for key, (name, *rest) in chosen.items()}}


@cached_for_owner
def marks(table: OwnTable, apart: Apart) -> Ints:
    """For each row that has a target, the number of its group or the rank of its time. A copy has its original's."""
    originals = table.dataset.originals
    if apart.kind == "group":
        codes = pd.factorize(_column(table, apart.column))[0]
        alone = codes.max() + 1 + np.arange(len(codes))
        return np.asarray(pd.factorize(with_copies(np.where(codes < 0, alone, codes), originals))[0])
    times = _values(table, apart) if apart.column else pd.Series(originals)
    earliest = times.rank(method="dense").fillna(0).groupby(originals).transform("min")
    return np.asarray(np.unique(earliest, return_inverse=True)[1])


@cached_for_owner
def gap_notes(table: OwnTable, apart: Apart) -> list[str]:
    if not apart.column or not (gaps := int(_values(table, apart).isna().sum())):
        return []
    what = "Each is a group of its own" if apart.kind == "group" else "Such a row counts as older than all the others"
    return [f"{quoted(apart.column)} is missing, or cannot be read, in {counted(gaps, 'row')}. {what}."]


def _values(table: OwnTable, apart: Apart) -> pd.Series[Any]:
    column = _column(table, apart.column)
    return dict(_times(column))[apart.option] if apart.kind == "time" else column


def _column(table: OwnTable, name: str) -> pd.Series[Any]:
    return (table.dataset.X if name in table.dataset.X else table.dataset.aside)[name]


def _names(table: OwnTable) -> list[str]:
    return [name for name in table.column_names if name != table.reading.target]


@cached_for_owner
def _group_options(table: OwnTable) -> dict[str, str]:
    """The likeliest come first: columns that are set aside, then categories, and then those with the most groups."""
    columns = {name: _column(table, name) for name in _names(table)}
    counts = {name: count for name, column in columns.items() if 1 < (count := column.nunique()) < column.count()}
    names = sorted(counts, key=lambda name: (name in table.dataset.X, columns[name].dtype.kind == "f", -counts[name]))
    return {name: name for name in names}


@cached_for_owner
def _time_options(table: OwnTable) -> dict[str, str]:
    """Dates come first, and numbers last."""
    dates, numbers = dict[str, str](), dict[str, str]()
    for name in _names(table):
        column = _column(table, name)
        for option, _ in _times(column) if column.nunique() > 1 else ():
            order = option.partition(_BEFORE_ORDER)[2]
            (numbers if column.dtype.kind == "f" else dates)[option] = f"{name} ({order})" if order else name
    return dates | {"": "The order of the rows"} | numbers


def _dates(texts: pd.Series[str], *, dayfirst: bool = False) -> pd.Series[pd.Timestamp]:
    with warnings.catch_warnings(action="ignore"):
        return pd.to_datetime(texts, format="mixed", dayfirst=dayfirst, utc=True, errors="coerce")


def _times(column: pd.Series[Any]) -> Iterator[tuple[str, pd.Series[Any]]]:
    """Each way to read the column as times, under its option. There are two if 3/4/2020 could be March or April."""
    if column.dtype.kind == "f":
        yield str(column.name), column
        return
    codes, distinct = pd.factorize(column)
    texts, found = pd.Series(distinct, dtype="str"), {}
    first_number = texts.str.extract(r"^(\d\d?)\W\d\d?\W", expand=False).astype(float)
    if _dates(texts[:_GLANCE]).count() <= len(texts[:_GLANCE]) / 2:
        return
    for order in ("day", "month") if first_number.count() else ("month",):
        dates = _dates(texts, dayfirst=order == "day")
        if (first_number.isna() | dates.isna() | (first_number == getattr(dates.dt, order))).all():
            found[order] = dates.rank(method="dense").reindex(codes).reset_index(drop=True)
    if len(found) == 2 and not found["day"].equals(found["month"]):
        yield from ((f"{column.name}{_BEFORE_ORDER}{order} first", times) for order, times in found.items())
    else:
        yield from ((str(column.name), times) for times in list(found.values())[:1])
