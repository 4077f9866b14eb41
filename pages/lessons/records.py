"""A record to classify: a control for each attribute, and the values that they hold."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from iaa_core.cache import cached
from iaa_core.controls import LONGEST_TEXT, Checklist, Choice, Control, Text, Values
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.phrases import quoted
from iaa_core.data.schema import Schema
from iaa_core.data.text import is_free_text
from iaa_core.data.typed import typed_measurement
from iaa_core.errors import DataError
from iaa_core.views.frame import Frame
from pages.lessons.table_choice import TableChoice
from pages.workspace.scene import Scene

MOST_FIELDS = 24
MOST_OPTIONS = 200
_BLANK = "(blank)"
THOUSANDS = " (thousands)"

_LECTURE_RECORDS: dict[str, dict[str, Any]] = {
    "animals": {"Give Birth": "yes", "Can Fly": "no", "Live in Water": "yes", "Have Legs": "no"},
    "tax": {"Refund": "No", "Marital Status": "Married", "Taxable Income": 80_000.0},
    "weather": {"Outlook": "sunny", "Temperature": "cool", "Humidity": "high", "Windy": "true"},
}


class Field(NamedTuple):
    """One attribute of the record to classify. A number has no options, and a blank starts as None."""

    name: str
    options: list[Any] | None
    start: Any


class Record(NamedTuple):
    """The value, or None, for the position of each attribute on show, and a hint for each that could not be read."""

    values: dict[int, Any]
    hints: dict[int, str]

    def with_hints(self, frame: Frame) -> Frame:
        """The frame that was made from these values."""
        notes = [f"{hint} For now it counts as blank." for hint in self.hints.values()]
        return replace(frame, notes=[*notes, *frame.notes])


@dataclass(frozen=True)
class RecordForm:
    """`page` starts the controls' keys. `thousands` says which columns of a table that page lists in thousands.

    Their fields show thousands too, but what is stored is in the table's own unit, so a link gives the same record.
    """

    page: str
    tables: TableChoice
    table: Callable[[Scene], Dataset]  # the rows that the tab learns from
    thousands: Callable[[Dataset, int], bool] = lambda data, j: False
    free_text: bool = False  # whether a column of free text gets a box to type in, rather than a menu of its texts

    def inputs(self, scene: Scene) -> list[Control]:
        return [self.tables.control(scene), *self.fields(scene)]

    def fields(self, scene: Scene) -> list[Control]:
        """A field for each of the table's attributes that is on show."""
        try:
            data = self.table(scene)
        except DataError:  # the tab's view says why
            return []
        fields = [self._control(data, j) for j in self._columns(data, scene.settings)]
        return [*([self._checklist(data)] if data.X.shape[1] > MOST_FIELDS else []), *fields]

    def read(self, data: Dataset, settings: Values) -> Record:
        values: dict[int, Any] = {}
        hints = {}
        for j in self._columns(data, settings):
            text, attribute = self._control(data, j).value(settings), field(data, j)
            try:
                values[j] = (text or None) if self._is_text(data, j) else _value(attribute, text)
            except DataError as error:
                values[j] = None
                hints[j] = f"{attribute.name}: {error}"
        return Record(values, hints)

    def _is_text(self, data: Dataset, j: int) -> bool:
        return self.free_text and _has_free_text(data, j)

    def _columns(self, data: Dataset, settings: Values) -> list[int]:
        width = data.X.shape[1]
        return list(range(width)) if width <= MOST_FIELDS else self._checklist(data).value(settings)

    def _checklist(self, data: Dataset) -> Checklist:
        key, names = f"{self.page}.classify.attributes", [str(name) for name in data.X.columns]
        tip = "The other attributes are blank."
        return Checklist(key, "Attributes to fill in", list(range(8)), names, MOST_FIELDS, help=tip, group="Record")

    def _control(self, data: Dataset, j: int) -> Control:
        name, options, start = field(data, j)
        key = f"{self.page}.record.{j}-{zlib.crc32(name.encode(errors='replace')):08x}"  # so that tables do not mix
        if self._is_text(data, j):
            return Text(key, name, str(start or "")[:LONGEST_TEXT], placeholder=_BLANK, prose=True, group="Record")
        if options is not None:
            texts = {"": _BLANK} | {str(option): str(option) for option in options}
            return Choice(key, name, "" if start is None else str(start), texts, group="Record")
        box = Text(key, name, "" if start is None else f"{start:.15g}", placeholder=_BLANK, group="Record")
        if self.thousands(data, j):
            return replace(box, label=name + THOUSANDS, shown=in_thousands, stored=from_thousands)
        return box


def _value(attribute: Field, text: str) -> Any:
    if attribute.options is not None:
        return next((option for option in attribute.options if str(option) == text), None)
    try:
        return typed_measurement(text) if text.strip() else None
    except DataError as error:
        if not any(map(str.isalpha, text)):
            raise
        raise DataError(f"{quoted(text.strip())} cannot be read. Write a number like 80, 2.5 or 80K.") from error


@cached
def _has_free_text(data: Dataset, j: int) -> bool:
    return is_free_text(data.X.iloc[:, j])


@cached
def field(data: Dataset, j: int) -> Field:
    """It starts as in the lectures' record, or else as in the first row."""
    column = data.X.iloc[:, j]
    attribute = Schema.of(column).attributes[0]
    start = (lecture_record(data) or {}).get(attribute.name, column.iloc[0])
    start = None if pd.isna(start) else start
    if attribute.categories is None:
        return Field(str(column.name), None, start if start is None else float(start))
    common = {start, *column.value_counts().index[:MOST_OPTIONS]}
    return Field(str(column.name), [value for value in attribute.categories if value in common], start)


def lecture_record(data: Dataset) -> dict[str, Any] | None:
    """The record that the lectures classify, if this is one of their tables."""
    return next((record for key, record in _LECTURE_RECORDS.items() if load_table(key).digest == data.digest), None)


def in_thousands(stored: str) -> str:
    """What a field in thousands shows of a stored number: 120 for 120000 or 120K. Other text stays as it is."""
    try:
        return f"{typed_measurement(stored) / 1000:.15g}"
    except DataError:
        return stored


def from_thousands(typed: str) -> str:
    """What to store for the text in a field in thousands: 120K for 120, and for 120K too."""
    try:
        return typed if typed.rstrip().endswith(("k", "K")) else f"{typed_measurement(typed):.15g}K"
    except DataError:
        return typed
