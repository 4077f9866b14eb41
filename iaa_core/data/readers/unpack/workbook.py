"""A sheet of an Excel or ODS workbook.

Calamine takes about 80 bytes for each cell of a sheet. So a long sheet of an .xlsx file is given to it in pieces.
"""

from __future__ import annotations

import io
import pickle
import posixpath
import re
import shutil
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, islice, pairwise
from typing import IO, Any, TypeAlias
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
_PIECE = 2**22  # bytes of XML
_ROWS_START = re.compile(rb'<(\w+:|)sheetData>(?=\s*<\1row r=")')  # only rows that give their numbers can be parted
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_Range: TypeAlias = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last


@dataclass
class _Sheet:
    """What has been read of a sheet. Its rows are pickled, which takes a quarter of the memory."""

    content: bytes  # the workbook
    name: str
    corners: list[tuple[int, int]] = field(default_factory=list)  # of each piece, as (row, column)
    rows: dict[int, tuple[int, bytes]] = field(default_factory=dict)  # each row's first column, and its cells
    merged: list[_Range] = field(default_factory=list)

    def span(self, axis: int) -> range:
        places = [corner[axis] for corner in self.corners]
        return range(min(places, default=0), max(places, default=-1) + 1)

    def add(self, pieces: Iterable[CalamineSheet], most_rows: int | None) -> None:
        for piece in pieces:
            if piece.start is not None and piece.end is not None:
                self.corners += [piece.start, piece.end]
                top, left = piece.start
                for i, cells in islice(enumerate(piece.iter_rows()), top, most_rows and top + most_rows):
                    self.rows[i] = left, pickle.dumps(cells)
            self.merged += () if most_rows else _merged_ranges(piece, self.content)

    def cells(self) -> Iterator[list[Any]]:
        """A label that is merged down a column belongs to every row that it covers."""
        columns, labels = self.span(1), dict[int, tuple[int, Any]]()
        down: dict[int, list[tuple[int, int]]] = {}
        for (first, column), (last, right) in self.merged:
            if column == right and column in columns:
                down.setdefault(first, []).append((column - columns.start, last))
        for i in self.span(0):
            row: list[Any] = [""] * len(columns)
            if i in self.rows:
                left, cells = self.rows[i][0] - columns.start, pickle.loads(self.rows[i][1])
                row[left : left + len(cells)] = cells
            for j, (last, label) in labels.items():
                row[j] = label if i <= last else row[j]
            labels |= {j: (last, row[j]) for j, last in down.get(i, ())}
            yield row


def rows(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    """The two ends of a sheet are read first. They tell the largest sheet, and one that is too long, at little cost."""
    sheets = [_Sheet(content, name) for name in _wanted(content, request, report)]
    for sheet in sheets:
        sheet.add(_pieces(content, sheet.name, only_ends=True), _OPENING)
    sheet = max(sheets, key=lambda sheet: len(sheet.span(0)) * (len(sheet.span(1)) - 1))
    report["sheet"] = sheet.name
    if not _fits(sheet, request, report):
        return []
    sheet.add(_pieces(content, sheet.name), None)
    if not sheet.corners:
        raise Refusal(f"The sheet “{sheet.name}” is empty.")
    return sheet.cells() if _fits(sheet, request, report) else []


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
    book = zipfile.ZipFile(io.BytesIO(content))
    document = book.open("content.xml") if "content.xml" in book.namelist() else io.BytesIO()
    blocks = chain([b""], iter(partial(document.read, _PIECE), b""))
    if not any(b"number-rows-spanned" in before[-20:] + block for before, block in pairwise(blocks)):
        return
    name, row = "", 0
    for event, element in ElementTree.iterparse(book.open("content.xml"), ("start", "end")):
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


def _wanted(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> list[str]:
    """The name of the sheet that is asked for, or else those of the visible sheets."""
    sheets = [sheet for sheet in _opened(content).sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = report["sheets"] = [sheet.name for sheet in sheets]
    wanted = request["sheet"]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    if wanted in names or wanted in range(-len(names), len(names)):
        return [wanted if wanted in names else names[wanted]]
    raise Refusal(f"The workbook has no sheet “{wanted}”; it has {', '.join(names)}.")


@lru_cache(1)
def _opened(content: bytes) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(content))
    except PasswordError:
        raise Refusal("The workbook is protected by a password. Save a copy without one.") from None


def _pieces(content: bytes, name: str, *, only_ends: bool = False) -> Iterator[CalamineSheet]:
    """Each piece of a long sheet is put in a copy of the workbook. Any other sheet is one piece."""
    if not (part := _long_part(content, name)):
        yield _loaded(_opened(content), name)
        return
    with zipfile.ZipFile(io.BytesIO(content)) as whole:
        with zipfile.ZipFile(shared := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for other in whole.namelist():
                if other.endswith((".xml", ".rels")) and not other.startswith("xl/worksheets/"):
                    with whole.open(other) as source, archive.open(other, "w") as target:
                        shutil.copyfileobj(source, target)
        texts = sum(entry.file_size for entry in archive.infolist())  # they are parsed again for each piece
        pieces: Iterable[bytes] = _xml_pieces(whole.open(part), max(_PIECE, texts // 4))
        if only_ends:
            with_values = (piece for piece in pieces if b"v>" in piece or b"is>" in piece)
            pieces = [*islice(pieces, 1), *deque(with_values, 1)]
        for piece in pieces:
            with zipfile.ZipFile(copy := io.BytesIO(shared.getvalue()), "a") as archive:
                archive.writestr(part, piece)
            _opened.cache_clear()  # each workbook holds all the texts of its sheets
            yield _loaded(_opened(copy.getvalue()), name)


def _long_part(content: bytes, name: str) -> str:
    """The file within an .xlsx workbook that holds the sheet, if it is longer than a piece; or else ""."""
    with (
        suppress(zipfile.BadZipFile, ElementTree.ParseError, KeyError, StopIteration),
        zipfile.ZipFile(io.BytesIO(content)) as book,
    ):
        sheets, links = (
            ElementTree.parse(book.open(f"xl/{part}")) for part in ("workbook.xml", "_rels/workbook.xml.rels")
        )
        sheet = next(sheet for sheet in sheets.iterfind(".//{*}sheet") if sheet.get("name") == name)
        key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
        target = next(link.attrib["Target"] for link in links.getroot() if link.get("Id") == key)
        part = posixpath.join("/xl", target)[1:]
        is_long = part.startswith("xl/worksheets/") and book.getinfo(part).file_size > _PIECE
        return part if is_long and _ROWS_START.search(book.open(part).read(_PIECE)) else ""
    return ""


def _xml_pieces(sheet: IO[bytes], size: int) -> Iterator[bytes]:
    """Each is a whole sheet with some of the rows. The last has what follows the rows, such as the merged cells."""
    start = next(_ROWS_START.finditer(rest := sheet.read(size)))
    opening, rest, prefix = rest[: start.end()], rest[start.end() :], start[1]
    while more := sheet.read(size):
        if (cut := rest.rfind(b'<%brow r="' % prefix)) > 0:
            yield b"%b%b</%bsheetData></%bworksheet>" % (opening, rest[:cut], prefix, prefix)
        rest = rest[max(cut, 0) :] + more
    yield opening + rest


def _fits(sheet: _Sheet, request: dict[str, Any], report: dict[str, Any]) -> bool:
    """The sheet's first row and its shape go into the report."""
    height, width = len(sheet.span(0)), len(sheet.span(1))
    above = 0  # titles and the header, which do not count towards the limit
    if height > request["rows"] and width <= request["columns"]:
        opening = list(islice(sheet.cells(), _OPENING))
        filled = [sum(cell != "" for cell in row) for row in opening]
        above = filled.index(max(filled))
        above += not _is_data(opening[above:]) if request["header"] is None else request["header"]
    report["first"], report["shape"] = sheet.span(0).start + 1, [height - above, width]
    return fits(report["shape"], request)


def _is_data(rows: list[list[Any]]) -> bool:
    """Whether the first row is plainly no header: a fraction, numbers in no order, or mostly cells that recur."""
    numbers = [cell for cell in rows[0] if isinstance(cell, float)]
    unordered = sorted(numbers) not in (numbers, numbers[::-1])
    again = sum(first in below for first, *below in zip(*rows, strict=True) if first != "")
    return 2 * again > len(rows[0]) or unordered or not all(map(float.is_integer, numbers))
