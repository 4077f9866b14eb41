"""A sheet of an Excel or ODS workbook."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias
from xml.etree import ElementTree

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from .request import Refusal, fits

_OPENING = 100  # rows in which a header is looked for
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_Range: TypeAlias = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last


def rows(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    if short_copy := _with_long_sheets_cut(content, request["rows"]):
        _sheet(short_copy, request, report)
        if not fits(report["shape"], request):
            return []
    sheet = _sheet(content, request, report)
    if not fits(report["shape"], request):
        return []
    cells: list[list[Any]] = sheet.to_python()
    top, left = sheet.start
    for (first, column), (last, right) in _merged_ranges(sheet, content):
        # A label merged down a column belongs to every row that it covers.
        if column == right and 0 <= column - left < sheet.width and first >= top:
            for row in cells[first - top + 1 : last - top + 1]:
                row[column - left] = cells[first - top][column - left]
    return cells


def _loaded(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # ODS
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _merged_ranges(sheet: CalamineSheet, content: bytes) -> Iterable[_Range]:
    try:
        return sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return _merged_in_ods(content, sheet.name)


def _merged_in_ods(content: bytes, wanted: str) -> Iterator[_Range]:
    """Calamine does not list them. A cell says how far it spans, and rows and cells say how often they are repeated."""
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        document = book.read("content.xml") if "content.xml" in book.namelist() else b""
    if b"number-rows-spanned" not in document:
        return
    name, row = "", 0
    for event, element in ElementTree.iterparse(io.BytesIO(document), ("start", "end")):
        if event == "start" and element.tag == f"{_ODS}table":
            name, row = element.get(f"{_ODS}name", ""), 0
        elif event == "end" and element.tag == f"{_ODS}table-row":
            column = 0
            for cell in element if name == wanted else ():
                if (down := _number(cell, "rows-spanned")) > 1:
                    yield (row, column), (row + down - 1, column + _number(cell, "columns-spanned") - 1)
                column += _number(cell, "columns-repeated")
            row += _number(element, "rows-repeated")
            element.clear()


def _number(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_ODS}number-{what}", 1))


def _with_long_sheets_cut(content: bytes, most_rows: int) -> bytes:
    """A copy of an .xlsx file in which each sheet that is too long has only its first rows and its last.

    Calamine must parse a whole sheet to tell its size, which takes several seconds for the largest files. A sheet of
    the copy has the same height, and is refused in a fraction of that time. Without such a sheet, the result is empty.
    """
    if not content.startswith(b"PK"):
        return b""
    short_copy, shortened = io.BytesIO(), False
    with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(short_copy, "w") as archive:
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
    return short_copy.getvalue() if shortened else b""


def _sheet(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Any:
    """The sheet that is wanted. Its name and shape go into the report."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        raise Refusal("The workbook is protected by a password. Save a copy without one.") from None
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = report["sheets"] = [sheet.name for sheet in sheets]
    wanted = request["sheet"]
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
        sheet = max((_loaded(book, name) for name in visible), key=lambda sheet: sheet.height * (sheet.width - 1))
    elif wanted in names or wanted in range(-len(names), len(names)):
        sheet = _loaded(book, wanted if wanted in names else names[wanted])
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
