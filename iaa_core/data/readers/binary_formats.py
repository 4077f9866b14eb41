"""Workbooks, MATLAB, NumPy and Parquet files, which are opened in a process of their own.

Their parsers are native code. A file of a few kilobytes with one cell in a far corner makes them ask for gigabytes
and abort, which must not take the server and its other visitors along. Everything passes through pipes.
"""

from __future__ import annotations

import io
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from iaa_core.data.phrases import listed, quoted
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.decoding import tidy
from iaa_core.data.readers.delimited import WHOLE_LINES, joined_rows, read_delimited
from iaa_core.data.readers.finding_table import find_table
from iaa_core.data.readers.grid import Grid, Rows
from iaa_core.data.readers.limits import Limits, TooLarge
from iaa_core.data.readers.second_file import rows_to_read
from iaa_core.data.readers.table import Table, distinct_names
from iaa_core.errors import DataError

_READERS = {"workbook": "workbook", "MATLAB file": "matlab", "NumPy file": "npz", "Parquet file": "parquet"}
_SECONDS = 60
_ONE_AT_A_TIME = threading.Lock()  # so that the processes' memory never adds up


def read_binary(content: bytes, kind: str, layout: Layout, findings: Findings, limits: Limits) -> Table:
    """`kind` is one of the keys of `_READERS`."""
    findings.format = kind
    if content.startswith(b"MATLAB 7.3"):
        raise DataError("MATLAB 7.3 files cannot be read. Save it again with save('data.mat', 'X', 'y', '-v7').")
    request = {"reader": _READERS[kind], "sheet": layout.sheet, "header": layout.header}
    report: dict[str, Any] = {}
    grid = Grid.of(Rows.of(_rows(_run(content, kind, request, limits), report, findings, limits), limits), limits)
    if kind != "workbook":
        return _named_columns(report, grid, layout, findings)
    if len(findings.sheets) > 1 and layout.sheet is None:
        findings.notes.append(f"Of the {len(findings.sheets)} sheets, the largest is read: {quoted(report['sheet'])}.")
    is_one_column = report["shape"][1] == 1 and layout.separator != WHOLE_LINES
    if is_one_column and (text := joined_rows(grid.without_blank_rows())):
        return read_delimited(text, layout, findings, limits)
    return find_table(grid, layout, findings)


def too_large(limits: Limits) -> TooLarge:
    return TooLarge(
        f"The file unpacks to something huge. The limits are {limits.max_rows:,} rows, {limits.max_columns:,} columns, "
        f"{limits.max_unpacked >> 20:,} MB unpacked and {limits.max_process >> 20:,} MB of memory."
    )


def _named_columns(report: dict[str, Any], grid: Grid, layout: Layout, findings: Findings) -> Table:
    """The table of a format that names its columns, so that there is no header to look for."""
    grid = rows_to_read(grid, layout)
    names = distinct_names(list(map(tidy, report["names"])), findings)
    columns = [grid.column(j, name) for j, name in enumerate(names)]
    for j, order in enumerate(report.get("orders", [])):
        if categories := tuple(dict.fromkeys(filter(None, (tidy(value).strip() for value in order)))):
            columns[j] = replace(columns[j], kind="category", order=categories)
    if report.get("labels"):
        columns = [replace(column, role="class" if column is columns[-1] else "feature") for column in columns]
    findings.notes += _notes(report)
    return Table(tuple(columns), grid.lines, "row", literal=True)


def _notes(report: dict[str, Any]) -> Iterator[str]:
    if report["unused"] and "features" in report:
        yield f"The rows are those of {quoted(report['features'])}; not used: {listed(report['unused'])}."
    elif report["unused"]:
        yield f"Not used for lack of a single value in each row: {listed(report['unused'])}."
    if report.get("sideways"):
        yield f"Each column of {quoted(report['features'])} has a label, so its columns are read as rows."
    if "first_class" in report:
        yield f"{quoted(report['labels'])} is one-hot. Its classes are numbered from {report['first_class']}."


def _rows(output: bytes, report: dict[str, Any], findings: Findings, limits: Limits) -> Iterator[tuple[int, list[str]]]:
    """The rows that `unpack` wrote. What it says about the table goes into the report."""
    end = output.rfind(b"\n") + 1
    report |= json.loads(output[end:])
    findings.sheets = report.get("sheets", [])
    if findings.sheets:
        findings.guesses["sheet"] = report.get("sheet")
    if "refusal" in report or "huge" in report:
        raise DataError(report["refusal"]) if "refusal" in report else too_large(limits)
    if end == 0:
        limits.check_shape(*report["shape"])
    for number, line in enumerate(io.BytesIO(output), report.get("first", 1)):
        if line.endswith(b"\n"):
            yield number, tidy(line[:-1].decode()).replace("\r", "\n").split("\0")


def _run(content: bytes, kind: str, request: dict[str, Any], limits: Limits) -> bytes:
    request |= {"rows": limits.max_rows, "columns": limits.max_columns, "cells": limits.max_cells}
    request |= {"bytes": limits.max_unpacked, "memory": limits.max_process}
    seconds = int(_SECONDS * limits.scale)
    # Started by its own name, the program does not wait for iaa_core and pandas to be imported.
    command = [sys.executable, "-P", "-m", "unpack", json.dumps(request, default=int)]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(command, input=content, capture_output=True, timeout=seconds, env=environment)
    except subprocess.TimeoutExpired:
        raise DataError(f"The file took over {seconds} seconds to unpack. Save the table as CSV instead.") from None
    if done.returncode:
        if any(sign in done.stderr for sign in (b"memory allocation", b"capacity overflow", b"limit", b"MemoryError")):
            raise too_large(limits)
        raise DataError(f"The file is damaged or cut short: it cannot be read as a {kind}.")
    return done.stdout
