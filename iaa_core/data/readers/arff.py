"""Weka's ARFF, dense or sparse. SciPy's reader takes neither sparse rows, nor string attributes, nor accents."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from iaa_core.data.phrases import counted, quoted
from iaa_core.data.readers.choices import Findings
from iaa_core.data.readers.delimited import trimmed
from iaa_core.data.readers.grid import Grid, Rows
from iaa_core.data.readers.limits import Limits
from iaa_core.data.readers.table import Column, Table, distinct_names
from iaa_core.data.readers.vocabulary import is_class_name
from iaa_core.errors import DataError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.+)", re.IGNORECASE)
_CONTENT = re.compile(rf"""(?:[\s,{{}}]++|{_QUOTED}|[^\s,{{}}%'"][^\s,{{}}%]*+)*+""")  # up to a comment
_WORD = re.compile(rf"{_QUOTED}|[^\s,]++")
_FIELD = re.compile(rf"(?:^|,)((?:\s++|{_WORD.pattern})*+)")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*+[0-9.]++(?:[eE][-+]?[0-9]++)?\s*+\}$")
_NEEDS_CARE = re.compile(r"""['"%]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\n"}


class _Attribute(NamedTuple):
    name: str
    type: str
    values: tuple[str, ...] = ()


def is_arff(text: str) -> bool:
    first = re.search(r"^[ \t]*+[^%\s].*", text[:1_000_000], re.MULTILINE)
    return bool(first and re.match(r"\s*@(relation|attribute)\s", first[0] + " ", re.IGNORECASE))


def read_arff(text: str, findings: Findings, limits: Limits) -> Table:
    stripped = (line.strip() for line in trimmed(text, limits).split("\n"))
    lines = [(number, line) for number, line in enumerate(stripped, 1) if line and not line.startswith("%")]
    start = next((i for i, (_, line) in enumerate(lines) if line[:5].lower() == "@data"), None)
    rows = [] if start is None else _data(lines[start:], findings)
    if not rows:
        raise DataError(f"The file is cut short: it ends on line {lines[-1][0]:,}, with no rows after “@data”.")
    declared = [(number, line) for number, line in lines[:start] if line[:10].lower() == "@attribute"]
    limits.check_shape(len(rows), len(declared))
    attributes = [_attribute(*declaration) for declaration in declared]
    grid = Grid.of(Rows.of(_rows(rows, attributes), limits), limits)
    names = distinct_names([attribute.name for attribute in attributes], findings)
    nominal = [j for j, attribute in enumerate(attributes) if attribute.type == "nominal"]
    target = next((j for j in nominal[::-1] if is_class_name(names[j])), len(names) - 1)
    for _, line in lines[:start]:  # KEEL names its class
        if (output := re.fullmatch(r"@outputs?\s+(.*?\S)(?:\s++%.*)?", line, re.IGNORECASE)) and output[1] in names:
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
    if match and match[2].startswith("{") and "}" in (braces := _without_comment(number, match[2])):
        values = (_unquoted(value).strip() for value in _declared_values(braces[1 : braces.rindex("}")]))
        return _Attribute(_unquoted(match[1]), "nominal", tuple(dict.fromkeys(filter(None, values))))
    kind = re.match(r"numeric|real|integer|string|date", match[2].lower()) if match else None
    if not match or not kind:
        raise DataError(f"Line {number:,} does not declare a numeric, nominal, string or date attribute.")
    return _Attribute(_unquoted(match[1]), kind[0] if kind[0] in ("string", "date") else "numeric")


def _declared_values(text: str) -> Iterator[str]:
    """Where commas separate the values, one with a space in it may go without quotes."""
    fields = _fields(text)
    for field in map(str.strip, fields):
        several = len(fields) == 1 or re.search(r"""\t|(?:^|\s)['"]""", field)
        yield from _WORD.findall(field) if several else [field]


def _data(lines: list[tuple[int, str]], findings: Findings) -> list[tuple[int, str]]:
    """The rows from “@data” on, without their comments and weights."""
    rows, weighted = [], False
    number, keyword = lines[0]
    first = (number, "".join(keyword.split(maxsplit=1)[1:]) if keyword[5:6].isspace() else "")  # a row may start here
    for number, line in [first, *lines[1:]]:
        row = _without_comment(number, line)
        if row.endswith("}") and (weight := _WEIGHT.search(row)):
            row, weighted = row[: weight.start()].rstrip(", \t"), True
        if row:
            rows.append((number, row))
    if weighted:
        findings.notes.append("The file gives weights to its rows. They are not used: every row counts once.")
    return rows


def _rows(lines: list[tuple[int, str]], attributes: list[_Attribute]) -> Iterator[tuple[int, list[str]]]:
    zeros = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    for number, line in lines:
        cells = _sparse(number, line, zeros) if line.startswith("{") else _dense(line, len(zeros))
        if len(cells) != len(zeros):
            cause = " The file seems cut short." if number == lines[-1][0] and len(cells) < len(zeros) else ""
            raise DataError(
                f"Line {number:,} has {counted(len(cells), 'value')}, but {len(zeros)} attributes are declared.{cause}"
            )
        plain = "?" not in line and "<null>" not in line and not _NEEDS_CARE.search(line)
        yield number, cells if plain else [_cell(cell.strip()) for cell in cells]


def _dense(line: str, count: int) -> list[str]:
    """Weka splits at any commas, spaces and tabs. Between commas, a value may here also be empty or hold spaces."""
    fields = _fields(line)
    if len(fields) == count + 1 and not fields[-1]:
        fields.pop()
    if len(fields) == count and fields[-1]:
        return fields
    words = _WORD.findall(line)
    return fields if len(fields) == count != len(words) else words


def _sparse(number: int, line: str, zeros: list[str]) -> list[str]:
    """A row such as {1 X, 3 4.5}. What it leaves out is 0, or a nominal attribute's first value."""
    if not line.endswith("}"):
        raise DataError(f"Line {number:,} does not end in “}}”. Is the file cut short?")
    cells = zeros.copy()
    words = _WORD.findall(line[1:-1])
    for index, value in zip_longest(words[::2], words[1::2], fillvalue=""):
        if not (value and index.isdecimal() and len(index) < 10 and int(index) < len(cells)):
            entry = quoted(f"{index} {value}".strip())
            raise DataError(f"Line {number:,} has {entry}, which is not an attribute's number and its value.")
        cells[int(index)] = value
    return cells


def _without_comment(number: int, line: str) -> str:
    match = _NEEDS_CARE.search(line) and _CONTENT.match(line)
    content = match[0] if match else line
    if line.startswith(("'", '"'), len(content)):
        raise DataError(f"Line {number:,} opens a quote that is never closed.")
    return content.rstrip()


def _fields(line: str) -> list[str]:
    """What stands between the commas, still in its quotes."""
    return _FIELD.findall(f" {line}") if _NEEDS_CARE.search(line) else line.split(",")


def _cell(value: str) -> str:
    return "" if value in ("?", "<null>") else _unquoted(value)


def _unquoted(value: str) -> str:
    if value[:1] not in ("'", '"') or value[-1] != value[0]:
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
