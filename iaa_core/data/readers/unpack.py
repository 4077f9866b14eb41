"""A program that turns a workbook or a MATLAB file into CSV. `packed` runs it; it imports nothing of ours.

It reads the file on standard input, and writes one line of JSON about the table and then the table's rows.
"""

from __future__ import annotations

import csv
import io
import json
import math
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from typing import Any

_MEMORY = 600 * 2**20
_OPENING = 100  # rows in which a header is looked for


class Refusal(Exception):
    """Its message is for the user."""


def sheet_rows(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    if outline := _outline(content, request["rows"]):
        _sheet(outline, request, report)
        if not _fits(report["shape"], request):
            return []
    sheet = _sheet(content, request, report)
    if not _fits(report["shape"], request):
        return []
    rows: list[list[Any]] = sheet.to_python()
    top, left = sheet.start
    for (first, column), (last, right) in sheet.merged_cell_ranges or []:
        # A label merged down a column belongs to every row that it covers.
        if column == right and 0 <= column - left < sheet.width and first >= top:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
    return rows


def _outline(content: bytes, most_rows: int) -> bytes:
    """An .xlsx file with only the first rows and the last of each overlong sheet: as tall, but read in an instant."""
    if not content.startswith(b"PK"):
        return b""
    outline, shortened = io.BytesIO(), False
    with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(outline, "w") as archive:
        for name in whole.namelist():
            if name.startswith(("xl", "[", "_rels")):
                part = whole.read(name)
                if part.count(b"</row>") > most_rows:
                    *_, opening = islice(re.finditer(b"</row>", part), _OPENING)
                    last = part.rfind(b"<row ", 0, max(part.rfind(b"</v>"), part.rfind(b"</is>"), 0))
                    if last >= opening.end():
                        ending = part[last : part.index(b"</row>", last)] + part[part.rindex(b"</row>") :]
                        part, shortened = part[: opening.end()] + ending, True
                archive.writestr(name, part)
    return outline.getvalue() if shortened else b""


def _sheet(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Any:
    """The sheet that is wanted. Its name and shape go into the report."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        raise Refusal("The workbook is protected by a password. Save a copy without one.") from None
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = report["sheets"] = [sheet.name for sheet in sheets]
    wanted = request["sheet"]
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
        sheet = max(map(book.get_sheet_by_name, visible), key=lambda sheet: sheet.height * (sheet.width - 1))
    elif wanted in names or wanted in range(-len(names), len(names)):
        sheet = book.get_sheet_by_name(wanted if wanted in names else names[wanted])
    else:
        raise Refusal(f"The workbook has no sheet “{wanted}”; it has {', '.join(names)}.")
    report["sheet"] = sheet.name
    if sheet.start is None:
        raise Refusal(f"The sheet “{sheet.name}” is empty.")
    report["first"] = sheet.start[0] + 1
    above = 0  # titles and the header, which do not count towards the limit
    if sheet.height > request["rows"] and sheet.width <= request["columns"]:
        opening = sheet.to_python(nrows=_OPENING)
        filled = [sum(cell != "" for cell in row) for row in opening]
        above = filled.index(max(filled))
        above += not _is_data(opening[above:]) if request["header"] is None else request["header"]
    report["shape"] = [sheet.height - above, sheet.width]
    return sheet


def _is_data(rows: list[list[Any]]) -> bool:
    """Whether the first row is plainly no header: a fraction, numbers in no order, or mostly cells that recur."""
    numbers = [cell for cell in rows[0] if isinstance(cell, float)]
    unordered = sorted(numbers) not in (numbers, numbers[::-1])
    again = sum(first in below for first, *below in zip(*rows, strict=True) if first != "")
    return 2 * again > len(rows[0]) or unordered or not all(map(float.is_integer, numbers))


def matlab_rows(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    import numpy as np
    from scipy.io import loadmat, whosmat

    file: Any = io.BytesIO(content)
    shapes = {name: shape for name, shape, kind in whosmat(file) if kind != "struct" and shape}
    features, labels = _variables(shapes)
    rows, columns = shapes[features]
    transposed = bool(labels) and rows not in shapes[labels] and columns in shapes[labels]
    report.update(variables=list(shapes), features=features, labels=labels)
    report["shape"] = [columns, rows + 1] if transposed else [rows, columns + bool(labels)]
    if not _fits(report["shape"], request):
        return []
    loaded = loadmat(file, variable_names=[features, labels])
    X = loaded[features].toarray() if hasattr(loaded[features], "toarray") else loaded[features]
    if X.dtype.kind not in "fiub":
        raise Refusal(f"The variable “{features}” is not a matrix of real numbers.")
    X = (X.T if transposed else X).astype(float)
    if not labels:
        return (row.tolist() for row in X)
    y = loaded[labels].toarray() if hasattr(loaded[labels], "toarray") else loaded[labels]
    if y.size > len(X) == len(y) and y.dtype.kind in "fiub" and np.isin(y, (0, 1)).all() and (y.sum(axis=1) == 1).all():
        y = y.argmax(axis=1) + 1  # one column for each class, counted as MATLAB counts
    if y.size != len(X):
        raise Refusal(f"“{features}” has {len(X):,} rows, but “{labels}” has {y.size:,} values, not one for each.")
    y = [next(iter(np.ravel(label).tolist()), "") for label in y.ravel()]
    return ([*row.tolist(), label] for row, label in zip(X, y, strict=True))


def _variables(shapes: dict[str, tuple[int, ...]]) -> tuple[str, str]:
    """The names of the features and of the labels: X and y, or else the largest matrix and a vector as long."""
    matrices = [name for name, shape in shapes.items() if len(shape) == 2 and max(shape) > 1]
    if not matrices:
        raise Refusal(f"The MATLAB file should hold a matrix X and labels y; it has {', '.join(shapes) or 'neither'}.")
    features = max(matrices, key=lambda name: (name.lower() == "x", math.prod(shapes[name])))
    vectors = [name for name, shape in shapes.items() if name != features and math.prod(shape) in shapes[features]]
    named = [name for name in shapes if name.lower() == "y" and name != features]
    vectors.sort(key=lambda name: -SequenceMatcher(None, features.lower(), name.lower()).ratio())  # Xtrain, ytrain
    return features, next(iter(named + [name for name in vectors if math.prod(shapes[name]) > 1]), "")


def _fits(shape: list[int], request: dict[str, Any]) -> bool:
    return bool(shape[0] <= request["rows"] and shape[1] <= request["columns"] and math.prod(shape) <= request["cells"])


def _texts(row: list[Any]) -> Iterator[str]:
    for cell in row:
        if isinstance(cell, float):
            text = repr(cell).removesuffix(".0") if cell == cell else ""
            yield text + "0" if text[-4:-3] == "." and "e" not in text else text  # as numerals.exact does
        else:
            yield str(cell).upper() if isinstance(cell, bool) else str(cell).replace("\r", "").replace("\0", "")


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the file to disk
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    request = json.loads(sys.argv[1])
    report: dict[str, Any] = {}
    table = io.StringIO()
    try:
        read = matlab_rows if request["matlab"] else sheet_rows
        writer = csv.writer(table, lineterminator="\n")
        for row in read(sys.stdin.buffer.read(), request, report):
            writer.writerow(_texts(row))
            if table.tell() > request["bytes"]:
                raise MemoryError
    except Refusal as refusal:
        report["refusal"] = str(refusal)
    except MemoryError:
        report["huge"] = True
    rows = "" if "refusal" in report or "huge" in report else table.getvalue()
    sys.stdout.buffer.write(f"{json.dumps(report)}\n{rows}".encode(errors="replace"))


if __name__ == "__main__":
    main()
