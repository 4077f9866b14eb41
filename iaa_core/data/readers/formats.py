"""Which format a file is in, told from its content: extensions are often wrong or absent."""

from __future__ import annotations

import re
from dataclasses import replace

from iaa_core.data.phrases import quoted
from iaa_core.data.readers import archives, arff, delimited, libsvm, records
from iaa_core.data.readers.binary_formats import read_binary, too_large
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.decoding import decode
from iaa_core.data.readers.limits import Limits
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError

_BINARY = {
    rb"\xd0\xcf\x11\xe0": "workbook", rb"\x93NUMPY": "NumPy file", rb"MATLAB \d\.\d MAT-file": "MATLAB file",
    rb"(?s)PAR1(\x15|.*PAR1\Z)": "Parquet file",
}  # fmt: skip
_NOT_TABLES = {
    b"%PDF-": "a PDF document", b"\x89PNG": "an image", b"\xff\xd8\xff": "an image", b"GIF89a": "an image",
    b"7z\xbc\xaf": "a 7z archive", b"Rar!\x1a": "a RAR archive", b"SQLite format": "a database",
    b"{\\rtf": "rich text",
}  # fmt: skip


def may_expand(content: bytes) -> bool:
    """Whether the file is compressed or binary, so that its size says little about the cost of reading it."""
    return archives.is_compressed(content) or content.startswith(archives.ZIP) or bool(_binary_kind(content))


def _binary_kind(content: bytes) -> str:
    return next((kind for signature, kind in _BINARY.items() if re.match(signature, content)), "")


def read_table(content: bytes, layout: Layout, findings: Findings, limits: Limits) -> Table:
    limits.check_bytes(len(content))
    for signature, what in _NOT_TABLES.items():
        if content.startswith(signature):
            raise DataError(f"This is {what}, which cannot be read. Save the table as CSV or as a workbook.")
    if archives.is_compressed(content):
        return read_table(archives.decompressed(content, limits), layout, findings, limits)
    if content.startswith(archives.ZIP):
        table = _read_zip(content, layout, findings, limits)
    elif kind := _binary_kind(content):
        table = read_binary(content, kind, layout, findings, limits)
    else:
        table = _read_text(decode(content, layout.encoding, findings), layout, findings, limits)
    limits.check_shape(len(table), len(table.columns))  # until now, some of the rows might have been titles
    return table


def _read_zip(content: bytes, layout: Layout, findings: Findings, limits: Limits) -> Table:
    sizes = archives.members(content)
    if (purpose := archives.purpose(list(sizes))) == "files":
        tables = {name: sizes[name] for name in archives.tables(list(sizes))}
        return _read_member(content, tables, layout, findings, limits)
    if sum(sizes.values()) > limits.max_unpacked:
        raise too_large(limits)
    return read_binary(content, purpose, layout, findings, limits)


def _read_member(content: bytes, sizes: dict[str, int], layout: Layout, findings: Findings, limits: Limits) -> Table:
    """An archive's tables are offered as its sheets. A workbook among them adds its own, as "book.xlsx/Sheet2"."""
    names = list(sizes)
    if len(names) == 1:
        findings.notes.append(f"The table in the archive is {quoted(names[0])}.")
        layout = replace(layout, sheet=None) if layout.sheet == names[0] else layout
        return read_table(archives.extracted(content, names[0], limits), layout, findings, limits)
    findings.format, findings.sheets = "ZIP archive", names
    name, sheet = archives.chosen(sizes, layout.sheet)
    if layout.sheet is None:
        findings.notes.append(f"Of the {len(names)} tables in the archive, the largest is read: {quoted(name)}.")
    findings.sheets = []
    try:
        return read_table(archives.extracted(content, name, limits), replace(layout, sheet=sheet), findings, limits)
    finally:
        own = findings.sheets if len(findings.sheets) > 1 else []
        findings.sheets = names + [f"{name}/{other}" for other in own]
        findings.guesses["sheet"] = name if sheet not in own else f"{name}/{sheet}"


def _read_text(text: str, layout: Layout, findings: Findings, limits: Limits) -> Table:
    findings.opening = "\n".join(line[:200] for line in text[:100_000].split("\n", 10)[:10]).rstrip()
    if layout.separator == delimited.WHOLE_LINES:
        findings.format = "text table"
        return delimited.read_delimited(text, layout, findings, limits)
    if re.match(r"\s*```", text):  # pasted from Markdown; the lines keep their numbers
        text = re.sub(r"^ *```\w* *$", "", text, flags=re.MULTILINE)
    if not text or text.isspace():
        raise DataError("The file is empty.")
    if re.match(r"\s*<(!doctype|html|\?xml|table)[\s>]", text, re.IGNORECASE):
        raise DataError("This is a web page or XML, not a table. Download the raw file, or save the table as CSV.")
    if text.startswith("version https://git-lfs"):
        raise DataError("This is a Git LFS pointer, not the table itself. Download the raw file.")
    if arff.is_arff(text):
        findings.format = "ARFF file"
        return arff.read_arff(text, findings, limits)
    if records.is_json(text):
        findings.format = "JSON file"
        return records.read_json(text, layout, findings, limits)
    if layout.separator is None and libsvm.is_libsvm(text):
        findings.format = "LIBSVM file"
        return libsvm.read_libsvm(text, findings, limits)
    findings.format = "text table"
    return delimited.read_delimited(text, layout, findings, limits)
