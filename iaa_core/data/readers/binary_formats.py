"""Workbooks, MATLAB, NumPy and Parquet files, which are opened in a process of their own.

Their parsers are native code. A file of a few kilobytes with one cell in a far corner makes them ask for gigabytes
and abort, which must not take the server and its other visitors along. Everything passes through pipes.
"""

from __future__ import annotations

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
from iaa_core.data.readers import limits
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.decoding import tidy
from iaa_core.data.readers.delimited import WHOLE_LINES, joined_rows, read_delimited, rows_of
from iaa_core.data.readers.finding_table import find_table
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.table import Table, distinct_names
from iaa_core.errors import DataError

_SECONDS = 60
_AT_ONCE = threading.Semaphore(2)  # a class that uploads together must not start thirty processes
_HUGE = (
    f"The file unpacks to something huge. The limits are {limits.MOST_ROWS:,} rows, {limits.MOST_COLUMNS} columns "
    f"and {limits.MOST_UNPACKED >> 20} MB unpacked."
)


def read_workbook(content: bytes, layout: Layout, findings: Findings) -> Table:
    report, text = _unpacked(content, findings, reader="workbook", sheet=layout.sheet, header=layout.header)
    if len(findings.sheets) > 1 and layout.sheet is None:
        findings.notes.append(f"Of the {len(findings.sheets)} sheets, the largest is read: {quoted(report['sheet'])}.")
    rows = (cells for _, cells in rows_of(text.split("\n"), ","))
    grid = Grid.of(enumerate(rows, report["first"]), keep_blank=layout.like is not None)
    if report["shape"][1] == 1 and layout.separator != WHOLE_LINES and (lines := joined_rows(grid)):
        return read_delimited("\n".join(lines), layout, findings)
    return find_table(grid, layout, findings)


def read_matlab(content: bytes, layout: Layout, findings: Findings) -> Table:
    if content.startswith(b"MATLAB 7.3"):
        raise DataError("MATLAB 7.3 files cannot be read. Save it again with save('data.mat', 'X', 'y', '-v7').")
    return _named_columns(*_unpacked(content, findings, reader="matlab"), layout, findings)


def read_numpy(content: bytes, layout: Layout, findings: Findings) -> Table:
    return _named_columns(*_unpacked(content, findings, reader="npz"), layout, findings)


def read_parquet(content: bytes, layout: Layout, findings: Findings) -> Table:
    return _named_columns(*_unpacked(content, findings, reader="parquet"), layout, findings)


def check_unpacked(size: int) -> None:
    if size > limits.MOST_UNPACKED:
        raise DataError(_HUGE)


def _named_columns(report: dict[str, Any], text: str, layout: Layout, findings: Findings) -> Table:
    """The table of a format that names its columns, so that there is no header to look for."""
    rows = (cells for _, cells in rows_of(text.removesuffix("\n").split("\n"), ","))
    grid = Grid.of(enumerate(rows, 1), keep_blank=layout.like is not None)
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


def _unpacked(content: bytes, findings: Findings, **request: Any) -> tuple[dict[str, Any], str]:
    """What `unpack` says about the table, and the table as CSV."""
    request |= {
        "rows": limits.MOST_ROWS,
        "columns": limits.MOST_COLUMNS,
        "cells": limits.MOST_CELLS,
        "bytes": limits.MOST_UNPACKED,
    }
    # Started by its own name, the program does not wait for iaa_core and pandas to be imported.
    command = [sys.executable, "-P", "-m", "unpack", json.dumps(request, default=int)]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    try:
        with _AT_ONCE:
            done = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS, env=environment)
    except subprocess.TimeoutExpired:
        raise DataError(f"The file took over {_SECONDS} seconds to unpack. Save the table as CSV instead.") from None
    if done.returncode:
        if any(sign in done.stderr for sign in (b"memory allocation", b"capacity overflow", b"limit", b"MemoryError")):
            raise DataError(_HUGE)
        raise DataError(f"The file is damaged or cut short: it cannot be read as a {findings.format}.")
    first_line, _, text = done.stdout.decode().partition("\n")
    report = json.loads(first_line)
    findings.sheets = report.get("sheets", [])
    if findings.sheets:
        findings.guesses["sheet"] = report.get("sheet")
    if "refusal" in report or "huge" in report:
        raise DataError(report.get("refusal", _HUGE))
    if not text:
        limits.check_shape(*report["shape"])
    return report, tidy(text)
