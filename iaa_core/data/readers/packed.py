"""Workbooks and MATLAB files, which are opened in a process of their own.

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
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from iaa_core.data.readers import limits
from iaa_core.data.readers.choices import Findings, Layout, listed, quoted
from iaa_core.data.readers.decoding import tidy
from iaa_core.data.readers.delimited import joined_rows, read_delimited, rows_of
from iaa_core.data.readers.framing import frame
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.table import Table, distinct_names
from iaa_core.errors import DataError

_PROGRAM = Path(__file__).with_name("unpack.py")
_SECONDS = 60
_AT_ONCE = threading.Semaphore(2)  # a class that uploads together must not start thirty processes
_HUGE = (
    f"The file unpacks to something huge. The limits are {limits.MOST_ROWS:,} rows, {limits.MOST_COLUMNS} columns "
    f"and {limits.MOST_UNPACKED >> 20} MB unpacked."
)


def read_workbook(content: bytes, layout: Layout, findings: Findings) -> Table:
    if content.startswith(b"PK"):
        _check_archive(content)
    report, text = _unpacked(content, findings, matlab=False, sheet=layout.sheet, header=layout.header)
    if len(findings.sheets) > 1 and layout.sheet is None:
        findings.notes.append(f"Of the {len(findings.sheets)} sheets, the largest is read: {quoted(report['sheet'])}.")
    rows = (cells for _, cells in rows_of(text.split("\n"), ","))
    grid = Grid.of(enumerate(rows, report["first"]))
    if report["shape"][1] == 1 and (lines := joined_rows(grid)):
        return read_delimited("\n".join(lines), layout, findings)
    return frame(grid, layout, findings)


def read_matlab(content: bytes, findings: Findings) -> Table:
    if content.startswith(b"MATLAB 7.3"):
        raise DataError("MATLAB 7.3 files cannot be read. Save it again with save('data.mat', 'X', 'y', '-v7').")
    report, text = _unpacked(content, findings, matlab=True)
    limits.check_shape(*report["shape"])
    grid = Grid.of(rows_of(text.split("\n"), ","))
    labelled = bool(report["labels"])
    names = [f"x{j + 1}" for j in range(report["shape"][1] - labelled)] + [report["labels"]] * labelled
    columns = [grid.column(j, name) for j, name in enumerate(distinct_names(names, findings))]
    if labelled:
        columns = [replace(column, role="class" if column is columns[-1] else "feature") for column in columns]
    if unused := [name for name in report["variables"] if name not in (report["features"], report["labels"])]:
        findings.notes.append(f"The rows are those of {quoted(report['features'])}; not used: {listed(unused)}.")
    return Table(tuple(columns), grid.lines, "row", literal=True)


def _check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise DataError("The workbook is damaged or cut short. Download or save it again.") from None
    if not any(member.filename == "content.xml" or member.filename.startswith("xl") for member in members):
        raise DataError("This is a ZIP archive or a document, not a workbook. Open the table that is inside it.")
    if sum(member.file_size for member in members) > limits.MOST_UNPACKED:
        raise DataError(_HUGE)


def _unpacked(content: bytes, findings: Findings, **request: Any) -> tuple[dict[str, Any], str]:
    """What `unpack` says about the table, and the table as CSV."""
    request |= {
        "rows": limits.MOST_ROWS,
        "columns": limits.MOST_COLUMNS,
        "cells": limits.MOST_CELLS,
        "bytes": limits.MOST_UNPACKED,
    }
    command = [sys.executable, "-P", str(_PROGRAM), json.dumps(request, default=int)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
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
