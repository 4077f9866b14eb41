"""The lines that turn a column, as pandas read it, into the column that the app has."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from iaa_core.counterparts.cells import bracketed, listing, literal

Column: TypeAlias = "pd.Series[Any]"

_MOST_SPELLINGS = 40
_NOT_NUMERAL = r"[^0-9.,eE+-]"


class Repair(NamedTuple):
    """`written` gives the code of `applied`, from the code of the column."""

    comment: str
    applied: Callable[[Column], Column]
    written: Callable[[str], str]


_AS_TEXT = Repair(
    "The page takes these values for categories.", lambda c: c.astype("string"), '{}.astype("string")'.format
)
_STRIP = Repair("Spaces around a value do not count.", lambda c: c.str.strip(), "{}.str.strip()".format)
_FULL_STOP = Repair(
    "A final full stop does not count.", lambda c: c.str.removesuffix("."), '{}.str.removesuffix(".")'.format
)
_NUMBERS = Repair(
    "A value that is not a number counts as missing.",
    lambda c: pd.to_numeric(c, errors="coerce"),
    'pd.to_numeric({}, errors="coerce")'.format,
)
_UNITS = Repair(
    "Only the number counts, without its unit.",
    lambda c: c.str.replace(_NOT_NUMERAL, "", regex=True),
    lambda c: f'{c}.str.replace({literal(_NOT_NUMERAL)}, "", regex=True)',
)


def _swap(comment: str, old: str, new: str) -> Repair:
    return Repair(
        comment, lambda c: c.str.replace(old, new), lambda c: f"{c}.str.replace({literal(old)}, {literal(new)})"
    )


_COMMA = _swap("The comma is a decimal mark.", ",", ".")
_MARKS = (
    (),
    (_COMMA,),
    (_swap("The comma groups thousands.", ",", ""),),
    (_swap("The point groups thousands.", ".", ""), _COMMA),
)


def repairs(found: Column, wanted: Column, tops: Column | None = None) -> Sequence[Repair] | None:
    """The first series of repairs that makes the columns equal, or None.

    If the classes are ranges of numbers, `tops` gives the highest number of each, in rising order.
    """
    if wanted.dtype.kind == "f":
        attempts = _to_numbers(found)
    elif tops is not None:
        cut = _bins([-math.inf, *tops.tolist()[:-1], math.inf], tops.index.tolist())
        attempts = ((*steps, cut) for steps in _to_numbers(found))
    else:
        attempts = _to_labels(found, wanted)
    return next((steps for steps in attempts if _are_equal(_after(steps, found), wanted)), None)


def _after(steps: Sequence[Repair], column: Column) -> Column:
    for step in steps:
        column = step.applied(column)
    return column


def _are_equal(found: Column, wanted: Column) -> bool:
    if wanted.dtype.kind == "f":  # pandas' quick parser may get a number's last digits wrong
        return found.dtype.kind in "fiu" and np.allclose(found.astype(float), wanted, 1e-12, 0, equal_nan=True)
    return cells_of(found) == cells_of(wanted)


def cells_of(column: Column) -> list[Any]:
    """With None for a missing cell."""
    return [None if is_missing else cell for cell, is_missing in zip(column.tolist(), column.isna(), strict=True)]


def _to_numbers(found: Column) -> Iterator[Sequence[Repair]]:
    if found.dtype.kind in "fiu":
        yield ()
    elif isinstance(found.dtype, pd.StringDtype):
        yield from ((*units, *marks, _NUMBERS) for units in ((), (_UNITS,)) for marks in _MARKS)
    else:
        yield (_NUMBERS,)


def _to_labels(found: Column, wanted: Column) -> Iterator[Sequence[Repair]]:
    first = () if isinstance(found.dtype, pd.StringDtype) else (_AS_TEXT,)
    attempts = [first, (*first, _STRIP), (*first, _FULL_STOP), (*first, _STRIP, _FULL_STOP)]
    yield from attempts
    for steps in attempts[:2]:
        pairs = zip(cells_of(_after(steps, found)), cells_of(wanted), strict=True)
        changed = {old: new for old, new in pairs if old != new and old is not None}
        if len(changed) <= _MOST_SPELLINGS:
            yield (*steps, _spellings(changed))


def _spellings(changed: dict[str, str | None]) -> Repair:
    pairs = [f"{literal(old)}: {literal(new)}" for old, new in changed.items()]
    return Repair(
        "Each value is spelt as on the page.",
        lambda c: c.replace(changed),
        lambda c: bracketed(f"{c}.replace({{", pairs, "})"),
    )


def _bins(edges: list[float], labels: list[str]) -> Repair:
    return Repair(
        "The numbers are cut into classes.",
        lambda c: pd.cut(c, edges, labels=labels).astype(object),
        lambda c: bracketed("pd.cut(", [c, listing("bins=", edges), listing("labels=", labels)], ").astype(object)"),
    )
