"""The pandas calls that may find a file's rows and columns, from the plainest to the most elaborate."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import pandas as pd
from python_calamine import CalamineWorkbook

from iaa_core.counterparts.cells import bracketed, keywords
from pages.workspace.table import OwnTable

_FUNCTIONS = {
    "text table": "read_csv", "workbook": "read_excel", "JSON file": "read_json", "Parquet file": "read_parquet",
}  # fmt: skip
_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "xz", b"PK\x03\x04": "zip"}
_PACKED_NAMES = (".gz", ".bz2", ".xz", ".zip", ".zst", ".tar")  # pandas would trust such a name
_SEPARATORS: dict[str, list[dict[str, Any]]] = {
    ",": [{}],
    " ": [{"sep": r"\s+"}],
    "  ": [{"sep": r"\s{2,}|\t", "engine": "python"}],
    "\t": [{"sep": "\t"}, {"sep": "\t+", "engine": "python"}],
}
_MOST_SKIPPED = 50  # lines that are listed one by one
_LARGEST_SHEET = 5_000_000  # cells, counted from A1 as pandas does


@dataclass(frozen=True)
class Call:
    """The same value is run on the server and written into the notebook, so the two cannot differ."""

    function: str
    options: Mapping[str, Any]

    def adding(self, **options: Any) -> Call:
        return Call(self.function, {**self.options, **options})

    @property
    def parses_text(self) -> bool:
        """Other formats store the types of their cells, and have their own way to say “missing”."""
        return self.function in ("read_csv", "read_excel")

    def run(self, content: bytes) -> pd.DataFrame | None:
        try:
            frame: pd.DataFrame = getattr(pd, self.function)(io.BytesIO(content), **self.options)
        except Exception:  # each of pandas' parsers has errors of its own, and all of them mean the same here
            return None
        return frame

    def written(self, variable: str, file: str) -> str:
        arguments = [file, *keywords({name: value for name, value in self.options.items() if name != "quoting"})]
        arguments += ["quoting=csv.QUOTE_NONE"] * ("quoting" in self.options)
        return bracketed(f"{variable} = pd.{self.function}(", arguments, ")")


def is_known_to_pandas(own: OwnTable) -> bool:
    return own.findings.format in _FUNCTIONS


def layouts(own: OwnTable, content: bytes, names: list[str]) -> Iterator[Call]:
    """Calls that give as many rows as the app found, in columns with these `names`."""
    function = _FUNCTIONS[own.findings.format]
    packing = _packing(own.name, content)
    if function == "read_csv":
        ways = [packing | way for way in _text_options(own, content)]
    elif function == "read_excel":
        sheet = own.source.guesses.sheet or 0
        ways = [{"sheet_name": sheet, "engine": "calamine"}] if _is_small_sheet(content, sheet) else []
    else:
        as_stored = packing | {"dtype": False, "convert_dates": False, "precise_float": True}
        ways = [as_stored, as_stored | {"lines": True}] if function == "read_json" else [{}]
    for way in ways:
        call = Call(function, way)
        for rows in _row_options(own) if call.parses_text else [{}]:
            if named := _named(call.adding(**rows), content, len(own.cells), names):
                yield named


def _named(call: Call, content: bytes, length: int, names: list[str]) -> Call | None:
    found = (call.adding(dtype=str, keep_default_na=False) if call.parses_text else call).run(content)
    if found is None or len(found) != length:
        return None
    if not call.parses_text:
        return call if set(names) <= set(found.columns) else None
    if not isinstance(found.index, pd.RangeIndex):
        return None
    if list(found.columns) == names:
        return call
    if found.shape[1] != len(names):  # the app drops a column that has no name and no values
        filled = [j for j, (_, column) in enumerate(found.items()) if column.fillna("").str.strip().ne("").any()]
        if len(filled) != len(names):
            return None
        call = call.adding(usecols=filled)
    return call.adding(header=call.options.get("header", 0), names=names)


def _packing(name: str, content: bytes) -> dict[str, Any]:
    for signature, compression in _COMPRESSIONS.items():
        if content.startswith(signature):
            return {"compression": compression}
    return {"compression": None} if name.lower().endswith(_PACKED_NAMES) else {}


def _text_options(own: OwnTable, content: bytes) -> Iterator[dict[str, Any]]:
    layout = own.source.guesses
    separator = layout.separator or ","
    encoding = {} if layout.encoding in (None, "utf-8") else {"encoding": layout.encoding}
    quotes: list[dict[str, Any]] = [{}]
    if any("quotes are read as text" in note for note in own.findings.notes):
        quotes = [{"quoting": csv.QUOTE_NONE}]
    elif b"'" in content and b'"' not in content:
        quotes.append({"quotechar": "'"})
    for way, quote in product(_SEPARATORS.get(separator, [{"sep": separator}]), quotes):
        if f"{separator} ".encode() in content.partition(b"\n")[2].partition(b"\n")[0].partition(b'"')[0]:
            yield way | encoding | quote | {"skipinitialspace": True}
        yield way | encoding | quote
        yield way | encoding | quote | {"skipinitialspace": True}


def _row_options(own: OwnTable) -> Iterator[dict[str, Any]]:
    """The file's own header if that is enough. Otherwise only the lines that the app took for rows."""
    layout, lines = own.source.guesses, own.cells.lines
    if layout.header:
        yield {"skiprows": layout.skip} if layout.skip else {}
    below: dict[str, Any] = {"header": None} | ({"skiprows": int(lines[0]) - 1} if lines[0] > 1 else {})
    yield below
    yield below | {"nrows": len(lines)}
    if lines[-1] - lines[0] >= len(lines) >= lines[-1] - _MOST_SKIPPED:
        skipped = sorted(set(range(lines[-1])) - set((lines - 1).tolist()))
        yield {"header": None, "skiprows": skipped, "nrows": len(lines)}


def _is_small_sheet(content: bytes, sheet: str | int) -> bool:
    """The app has opened this sheet within its limits. But pandas also makes the empty cells above and left of it."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        name = sheet if isinstance(sheet, str) else book.sheet_names[sheet]
        end = book.get_sheet_by_name(name, load_merged_cells=False).end
    except Exception:  # such as a workbook inside an archive
        return False
    return end is not None and (end[0] + 1) * (end[1] + 1) <= _LARGEST_SHEET
