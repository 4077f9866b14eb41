"""Weka's ARFF, dense or sparse. SciPy's reader takes neither sparse rows, nor string attributes, nor accents."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.data.readers.choices import Findings, counted, quoted
from iaa_core.data.readers.delimited import split_lines
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.limits import check_shape
from iaa_core.data.readers.table import Column, Table, distinct_names
from iaa_core.data.readers.vocabulary import is_class_name
from iaa_core.errors import DataError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.+)", re.IGNORECASE)
_VALUE = re.compile(rf"""\s*+((?:[0-9]++\s++)?(?:{_QUOTED})|(?!['"])[^,%]*+)\s*+(,|%.*|$)""")
_NEEDS_CARE = re.compile(r"""['"%]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\n"}


class _Attribute(NamedTuple):
    name: str
    type: str
    values: tuple[str, ...] = ()


def is_arff(text: str) -> bool:
    first = re.search(r"^[ \t]*+[^%\s].*", text[:1_000_000], re.MULTILINE)
    return bool(first and re.match(r"\s*@(relation|attribute)\s", first[0] + " ", re.IGNORECASE))


def read_arff(text: str, findings: Findings) -> Table:
    stripped = (line.strip() for line in split_lines(text))
    lines = [(number, line) for number, line in enumerate(stripped, 1) if line and not line.startswith("%")]
    start = next((i for i, (_, line) in enumerate(lines) if line[:5].lower() == "@data"), None)
    if start is None or start == len(lines) - 1:
        raise DataError(f"The file is cut short: it ends on line {lines[-1][0]:,}, with no rows after “@data”.")
    declared = [(number, line) for number, line in lines[:start] if line[:10].lower() == "@attribute"]
    check_shape(len(lines) - start - 1, len(declared))
    attributes = [_attribute(*declaration) for declaration in declared]
    grid = Grid.of(_rows(lines[start + 1 :], attributes), keep_blank=True)
    names = distinct_names([attribute.name for attribute in attributes], findings)
    nominal = [j for j, attribute in enumerate(attributes) if attribute.type == "nominal"]
    target = next((j for j in nominal[::-1] if is_class_name(names[j])), len(names) - 1)
    for _, line in lines[:start]:  # KEEL names its class
        if (output := re.fullmatch(r"@outputs?\s+(.+)", line, re.IGNORECASE)) and output[1] in names:
            target = names.index(output[1])
    columns = [_declared(grid.column(j, names[j]), attribute) for j, attribute in enumerate(attributes)]
    if target in nominal:
        columns[target] = replace(columns[target], role="class")
    table = Table(tuple(columns), grid.lines, literal=True)
    for column in columns:
        _check_values(table, column)
    return table


def _attribute(number: int, line: str) -> _Attribute:
    match = _ATTRIBUTE.fullmatch(line)
    if match and match[2].startswith("{") and "}" in match[2]:
        values = (_unquoted(value).strip() for value in _values(number, match[2][1 : match[2].rindex("}")]))
        return _Attribute(_unquoted(match[1]), "nominal", tuple(dict.fromkeys(filter(None, values))))
    kind = re.match(r"numeric|real|integer|string|date", match[2].lower()) if match else None
    if not match or not kind:
        raise DataError(f"Line {number:,} does not declare a numeric, nominal, string or date attribute.")
    return _Attribute(_unquoted(match[1]), kind[0] if kind[0] in ("string", "date") else "numeric")


def _rows(lines: list[tuple[int, str]], attributes: list[_Attribute]) -> Iterator[tuple[int, list[str]]]:
    zeros = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    for number, line in lines:
        if line.startswith("{"):
            cells = _sparse(number, line, zeros)
        else:
            cells = _values(number, line)
            if len(cells) == 1 < len(zeros):  # Weka also takes spaces and tabs between values
                cells = re.findall(rf"{_QUOTED}|\S+", line)
            if len(cells) == len(zeros) + 1 and not cells[-1]:
                cells.pop()
        if len(cells) != len(zeros):
            cause = " The file seems cut short." if number == lines[-1][0] and len(cells) < len(zeros) else ""
            raise DataError(
                f"Line {number:,} has {counted(len(cells), 'value')}, but {len(zeros)} attributes are declared.{cause}"
            )
        plain = "?" not in line and "<null>" not in line and not _NEEDS_CARE.search(line)
        yield number, cells if plain else ["" if cell.strip() in ("?", "<null>") else _unquoted(cell) for cell in cells]


def _sparse(number: int, line: str, zeros: list[str]) -> list[str]:
    """A row such as {1 X, 3 4.5}. What it leaves out is 0, or a nominal attribute's first value."""
    if not line.endswith("}"):
        raise DataError(f"Line {number:,} does not end in “}}”. Is the file cut short?")
    cells = zeros.copy()
    for entry in filter(str.strip, _values(number, line[1:-1])):
        match = re.fullmatch(r"([0-9]{1,9})\s+(.+)", entry.strip())
        if not match or int(match[1]) >= len(cells):
            raise DataError(f"Line {number:,} has {quoted(entry)}, which is not an attribute's number and its value.")
        cells[int(match[1])] = match[2]
    return cells


def _values(number: int, line: str) -> list[str]:
    """The values between commas, still in their quotes, up to a comment."""
    if not _NEEDS_CARE.search(line):
        return line.split(",")
    values, position = [], 0
    while match := _VALUE.match(line, position):
        values.append(match[1])
        if match[2] != ",":
            return values
        position = match.end()
    raise DataError(f"Line {number:,} opens a quote that is never closed.")


def _unquoted(value: str) -> str:
    if value[:1] not in ("'", '"'):
        return value
    return re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), value[1:-1]) if "\\" in value else value[1:-1]


def _declared(column: Column, attribute: _Attribute) -> Column:
    if attribute.type == "date":
        return replace(column, kind="category", role="aside")
    return replace(column, kind="number" if attribute.type == "numeric" else "category", order=attribute.values)


def _check_values(table: Table, column: Column) -> None:
    if column.kind == "number":
        allowed, expected = column.numbers.valid | column.texts.isin(["NaN", "nan"]), "a number"
    elif column.order:
        allowed, expected = column.texts.isin(column.order), "among its declared values"
    else:
        return
    for code in np.flatnonzero(~allowed & (column.texts != "")).tolist():
        raise DataError(
            f"On {table.place(column, code)}, {quoted(column.name)} is {quoted(column.texts[code])}, "
            f"which is not {expected}."
        )
