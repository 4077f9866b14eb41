"""JSON: a list of records, one record a line, or the other shapes that pandas writes."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from iaa_core.data.phrases import quoted
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.decoding import tidy
from iaa_core.data.readers.finding_table import find_table
from iaa_core.data.readers.grid import Grid, Rows
from iaa_core.data.readers.limits import Limits, TooLarge
from iaa_core.data.readers.numerals import unambiguous
from iaa_core.data.readers.second_file import rows_to_read
from iaa_core.data.readers.table import Table, distinct_names
from iaa_core.errors import DataError

_GAP = re.compile(r"(?:\s++|//.*+|(?<=[]}]),)*+")
_OPENING = re.compile(r"""\{\s*+(["}']|$)|\[\s*+([\[{\]]|$)""")


def is_json(text: str) -> bool:
    return _OPENING.match(text, _skip(text, 0)) is not None


def read_json(text: str, layout: Layout, findings: Findings, limits: Limits) -> Table:
    if text.count("{") + text.count("[") > (most := 6 * max(limits.max_rows, Limits.max_rows)):
        raise TooLarge(
            f"The JSON has over {most:,} objects and lists; the limit is {limits.max_rows:,} rows.", "max_rows"
        )
    try:
        document = _documents(text, limits)
        rows = _rows(document, findings, limits)
        if layout.header is None and isinstance(document, dict) and rows[0] is document.get("columns"):
            layout = replace(layout, header=True)
        limits.check_shape(len(rows) - isinstance(rows[0], list), 0)
        if all(isinstance(row, list) for row in rows):
            grid = Grid.of(Rows.of(enumerate((list(map(_text, row)) for row in rows), 1), limits), limits)
            return find_table(grid, layout, findings)
        for number, row in enumerate(rows, 1):
            if not isinstance(row, dict):
                raise DataError(f"Item {number:,} of the JSON list is not a record with named fields.")
        records = [_flat(row) for row in rows]
    except RecursionError:
        raise DataError("The JSON is nested too deeply to be a table.") from None
    keys = _fields(records, limits)
    if not keys:
        raise DataError("The JSON records are empty.")
    cells = ([record.get(key, "") for key in keys] for record in records)
    grid = rows_to_read(Grid.of(Rows.of(enumerate(cells, 1), limits), limits), layout)
    names = distinct_names(list(map(tidy, keys)), findings)
    return Table(tuple(grid.column(j, name) for j, name in enumerate(names)), grid.lines, "record")


def _documents(text: str, limits: Limits) -> Any:
    """The one value in the text or, where several follow each other, a list of them."""
    decoder = json.JSONDecoder(object_pairs_hook=partial(_record, limits), parse_int=str, strict=False)
    documents: list[Any] = []
    position = _skip(text, 0)
    try:
        while position < len(text):
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
            limits.check_shape(len(documents) - 1, 0)
            position = _skip(text, position)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if cut else error.msg.removesuffix(" at").lower()
        raise DataError(f"The JSON is broken on line {error.lineno:,}, column {error.colno:,}: {cause}.") from None
    return documents[0] if len(documents) == 1 else documents


def _record(limits: Limits, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is kept under a new name, where a dict would lose its value."""
    if len(record := dict(pairs)) == len(pairs):
        return record
    limits.check_shape(0, len(pairs))
    names = distinct_names([key for key, _ in pairs], Findings())
    return dict(zip(names, (value for _, value in pairs), strict=True))


def _skip(text: str, position: int) -> int:
    """Past the spaces, comments and comma between two values."""
    return gap.end() if (gap := _GAP.match(text, position)) else position


def _rows(document: Any, findings: Findings, limits: Limits) -> list[Any]:
    if isinstance(document, dict):
        values = list(document.values())
        lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
        nested = [key for key, value in lists.items() if isinstance(value[0], dict | list)]
        if "columns" in lists and "data" in nested and isinstance(lists["data"][0], list):
            return [lists["columns"], *lists["data"]]
        if nested and (len(lists) < len(values) or len(nested) == len(lists) or isinstance(lists[nested[0]][0], dict)):
            key = max(nested, key=lambda key: len(lists[key]))
            findings.notes.append(f"The rows are those under {quoted(key)}.")
            return lists[key]
        if values and len(lists) == len(values) and len(set(map(len, values))) == 1:
            limits.check_shape(len(values[0]), len(values))
            return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
        if values and all(isinstance(value, dict) for value in values):
            if len(values) == 1:
                return _rows(values[0], findings, limits)
            if len(values) > limits.max_columns or not (all(map(str.isdigit, values[0])) or _are_columns(values)):
                return values
            index = dict.fromkeys(key for value in values for key in value)  # columns, each keyed by row number
            limits.check_shape(len(index), len(values))
            return [{name: column.get(key) for name, column in document.items()} for key in index]
    if not isinstance(document, list) or not document:
        raise DataError('The JSON holds no list of records, such as [{"x": 1, "class": "a"}, …].')
    return document


def _are_columns(objects: list[Any]) -> bool:
    """A column's values are of one kind, numbers or not, and a record's are of several."""
    kinds = [{_is_number(value) for value in part.values() if value is not None} for part in objects]
    return all(len(kind) < 2 for kind in kinds) and len(set().union(*kinds)) > 1


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """Nested fields become columns such as "size.width", and a list of numbers such as "xy.1" and "xy.2"."""
    cells = {}
    for key, value in record.items():
        if isinstance(value, list) and value and all(_is_number(item) for item in value):
            value = {str(position): item for position, item in enumerate(value, 1)}
        if isinstance(value, dict):
            cells.update(_flat(value, f"{prefix}{key}."))
        else:
            cells[prefix + key] = _text(value)
    return cells


def _fields(records: list[dict[str, str]], limits: Limits) -> list[str]:
    """Every field, in the records' own order: one that the first records lack goes before the field that follows it."""
    fields: list[str] = []
    known: set[str] = set()
    for record in records:
        if not known.issuperset(record):
            known.update(record)
            limits.check_shape(len(records), len(known))
            place = len(fields)
            for key in reversed(record):
                if key in fields:
                    place = fields.index(key)
                else:
                    fields.insert(place, key)
    return fields


def _is_number(value: Any) -> bool:
    return isinstance(value, float) or (isinstance(value, str) and value.removeprefix("-").isdigit())


def _text(value: Any) -> str:
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, float):
        return unambiguous(value)
    return "" if value is None else tidy(json.dumps(value, ensure_ascii=False))
