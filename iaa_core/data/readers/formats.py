"""Which format a file is in, told from its content: extensions are often wrong or absent."""

from __future__ import annotations

import re

from iaa_core.data.readers import arff, delimited, libsvm, packed, records
from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.decoding import decode
from iaa_core.data.readers.limits import check_bytes
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError

_NOT_TABLES = {
    b"%PDF-": "a PDF document", b"\x89PNG": "an image", b"\xff\xd8\xff": "an image", b"GIF89a": "an image",
    b"\x1f\x8b": "a compressed archive", b"7z\xbc\xaf": "a compressed archive", b"Rar!\x1a": "a compressed archive",
    b"PAR1\x15": "a Parquet file", b"\x93NUMPY": "a NumPy file", b"SQLite format": "a database", b"{\\rtf": "rich text",
}  # fmt: skip


def read_table(content: bytes, layout: Layout, findings: Findings) -> Table:
    check_bytes(len(content))
    for signature, what in _NOT_TABLES.items():
        if content.startswith(signature):
            raise DataError(f"This is {what}, which cannot be read. Save the table as CSV or as a workbook.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        findings.format = "workbook"
        return packed.read_workbook(content, layout, findings)
    if re.match(rb"MATLAB \d\.\d MAT-file", content):
        findings.format = "MATLAB file"
        return packed.read_matlab(content, findings)
    text = decode(content, layout.encoding, findings)
    findings.opening = "\n".join(line[:200] for line in text[:100_000].split("\n", 10)[:10]).rstrip()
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
        return arff.read_arff(text, findings)
    if records.is_json(text):
        findings.format = "JSON file"
        return records.read_json(text, layout, findings)
    if layout.separator is None and libsvm.is_libsvm(text):
        findings.format = "LIBSVM file"
        return libsvm.read_libsvm(text, findings)
    findings.format = "text table"
    return delimited.read_delimited(text, layout, findings)
