"""Which format a file is in, told from its content: extensions are often wrong or absent."""

from __future__ import annotations

import re
from dataclasses import replace

from iaa_core.data.phrases import quoted
from iaa_core.data.readers import archives, arff, binary_formats, delimited, libsvm, records
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.decoding import decode
from iaa_core.data.readers.limits import Limits
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError

_OLD_EXCEL, _NUMPY = b"\xd0\xcf\x11\xe0", b"\x93NUMPY"
_NOT_TABLES = {
    b"%PDF-": "a PDF document", b"\x89PNG": "an image", b"\xff\xd8\xff": "an image", b"GIF89a": "an image",
    b"7z\xbc\xaf": "a 7z archive", b"Rar!\x1a": "a RAR archive", b"SQLite format": "a database",
    b"{\\rtf": "rich text",
}  # fmt: skip


def may_expand(content: bytes) -> bool:
    """Whether the file is compressed or binary, so that its size says little about the cost of reading it."""
    return archives.is_compressed(content) or content.startswith(
        (*archives.ZIP, _OLD_EXCEL, _NUMPY, b"PAR1", b"MATLAB")
    )


def read_table(content: bytes, layout: Layout, findings: Findings, limits: Limits) -> Table:
    limits.check_bytes(len(content))
    table = _read_any(content, layout, findings, limits)
    limits.check_shape(len(table), len(table.columns))  # until now, some of the rows might have been titles
    return table


def _read_any(content: bytes, layout: Layout, findings: Findings, limits: Limits) -> Table:
    for signature, what in _NOT_TABLES.items():
        if content.startswith(signature):
            raise DataError(f"This is {what}, which cannot be read. Save the table as CSV or as a workbook.")
    if archives.is_compressed(content):
        return read_table(archives.decompressed(content, limits), layout, findings, limits)
    if content.startswith(archives.ZIP):
        return _read_zip(content, layout, findings, limits)
    if content.startswith(_OLD_EXCEL):
        findings.format = "workbook"
        return binary_formats.read_workbook(content, layout, findings, limits)
    if content.startswith(_NUMPY):
        findings.format = "NumPy file"
        return binary_formats.read_numpy(content, layout, findings, limits)
    if content.startswith(b"PAR1") and (content.endswith(b"PAR1") or content[4:5] == b"\x15"):
        findings.format = "Parquet file"
        return binary_formats.read_parquet(content, layout, findings, limits)
    if re.match(rb"MATLAB \d\.\d MAT-file", content):
        findings.format = "MATLAB file"
        return binary_formats.read_matlab(content, layout, findings, limits)
    return _read_text(decode(content, layout.encoding, findings), layout, findings, limits)


def _read_zip(content: bytes, layout: Layout, findings: Findings, limits: Limits) -> Table:
    sizes = archives.members(content)
    purpose = archives.purpose(list(sizes))
    if purpose == "files":
        return _read_member(
            content, {name: sizes[name] for name in archives.tables(list(sizes))}, layout, findings, limits
        )
    binary_formats.check_unpacked(sum(sizes.values()), limits)
    if purpose == "arrays":
        findings.format = "NumPy file"
        return binary_formats.read_numpy(content, layout, findings, limits)
    findings.format = "workbook"
    return binary_formats.read_workbook(content, layout, findings, limits)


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
