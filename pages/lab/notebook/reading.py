"""The cells that give a notebook its table: from the student's file if pandas reads it as the app did."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import pandas as pd

from iaa_core.counterparts.cells import Cell, code, data, literal, markdown, plain
from pages.lab.notebook.calls import Call, is_known_to_pandas, layouts
from pages.lab.notebook.plan import Plan, ReadTable
from pages.lab.notebook.repairs import Column, cells_of, repairs
from pages.workspace.second_table import class_tops
from pages.workspace.table import OwnTable

_PASTED = "Pasted table"  # the name that the Data page gives to text that was never a file
_MOST_LAYOUTS = 4


class Names(NamedTuple):
    """What the notebook calls a table and its file."""

    table: str
    file: str


def reading(table: ReadTable, plan: Plan, columns: Sequence[str], names: Names) -> list[Cell]:
    """The class and the `columns` are sure to be as in the frame of this table, which is one of the plan's."""
    own, shown = table.own, f"{names.table}.head()"
    reason = _why_not_from_file(own)
    if own and not reason:
        if lines := _from_file(table, own, plan, columns, names):
            return [
                markdown(*_about_file(own, names)),
                code(f"{names.file} = {literal(own.name)}"),
                code(*lines, shown),
            ]
        reason = "pandas does not read this file in the same way as the page did"
    return [
        markdown(f"The rows of “{plain(table.name)}” are written in the next cell, because {reason}."),
        data(f"{names.table} = pd.DataFrame({{", *map(_column_line, table.frame.items()), "})"),
        code(shown),
    ]


def _why_not_from_file(own: OwnTable | None) -> str:
    if own is None:
        return "they come from the app, and not straight from a file of yours"
    if own.edits:
        return "you edited the table, so it is no longer the same as any file"
    if not own.source.is_file or own.source.content is None or own.name == _PASTED:
        return "the table did not reach the app as a file"
    if not is_known_to_pandas(own):
        return f"pandas cannot read a table from this {own.findings.format}"
    return ""


def _about_file(own: OwnTable, names: Names) -> list[str]:
    where = (
        f"Put your file “{plain(own.name)}” in the same folder as this notebook. If the file has another name or is in "
        f"another folder, change `{names.file}`. The options below make pandas read it as the page did."
    )
    if needs := {"workbook": "python-calamine", "Parquet file": "pyarrow"}.get(own.findings.format):
        return [where, f"To open a {own.findings.format}, pandas needs one more package: `pip install {needs}`."]
    return [where]


def _column_line(item: tuple[object, Column]) -> str:
    """A column stays on one line, however long, so that the rows never push the code far down the page."""
    name, column = item
    if column.dtype.kind != "f":
        return f"    {literal(name)}: {literal(cells_of(column))},"
    numbers = ("None" if math.isnan(value) else repr(value).removesuffix(".0") for value in column.tolist())
    values = f"[{', '.join(numbers)}]"
    needs_type = column.isna().all() or column.abs().max() > 1e15
    return f"    {literal(name)}: {f'pd.Series({values}, dtype=float)' if needs_type else values},"


def _from_file(table: ReadTable, own: OwnTable, plan: Plan, columns: Sequence[str], names: Names) -> list[str] | None:
    """Code that is known to work, because the same calls have just been made on the file's bytes."""
    content, first = own.source.content or b"", plan.table.own or own
    tops = {plan.target: class_tops(first)} if first.reading.bins else {}
    labels = [name for name, column in table.frame.items() if column.dtype.kind != "f" and name not in tops]
    for layout in islice(layouts(own, content, _column_names(table, own)), _MOST_LAYOUTS):
        call = _with_marks(layout, first, own)
        found = call.run(content)
        mistaken = [] if found is None else [name for name in labels if name in found and found[name].dtype != "str"]
        if mistaken and call.parses_text:
            call = call.adding(dtype=dict.fromkeys(mistaken, "str"))
            found = call.run(content)
        if found is not None and len(found) == len(table.frame):
            lines = _repairing(found, table.frame, [*columns, plan.target], tops, names.table)
            if lines is not None:
                return [call.written(names.table, names.file), *lines]
    return None


def _column_names(table: ReadTable, own: OwnTable) -> list[str]:
    """A name for each column of the file: the frame's name for it, or else its own if that is free."""
    known = {position: name for name, position in table.positions.items()}
    return [
        known.get(position, f"{name} (not used)" if name in table.positions else name)
        for position, name in enumerate(own.cells.names)
    ]


def _with_marks(call: Call, first: OwnTable, own: OwnTable) -> Call:
    """With the marks for a missing cell, and the decimal mark. A second file takes those of the first."""
    if not call.parses_text:
        return call
    own_marks = () if own is first else own.meaning.missing or ()
    missing = dict.fromkeys(["", *first.reading.values.missing, *own_marks])
    call = call.adding(na_values=list(missing), keep_default_na=False)
    has_commas = (first if own.problem else own).decimal_mark == ","
    return call.adding(decimal=",") if has_commas and call.function == "read_csv" else call


def _repairing(
    found: pd.DataFrame, wanted: pd.DataFrame, columns: Sequence[str], tops: Mapping[str, Column], variable: str
) -> list[str] | None:
    lines: list[str] = []
    for name in dict.fromkeys(columns):
        steps = repairs(found[name], wanted[name].reset_index(drop=True), tops.get(name))
        if steps is None:
            return None
        column = f"{variable}[{literal(name)}]"
        for step in steps:
            comment = f"# {step.comment}"
            last_comment = next((line for line in reversed(lines) if line.startswith("#")), "")
            lines += [comment] * (comment != last_comment) + [f"{column} = {step.written(column)}"]
    return lines
