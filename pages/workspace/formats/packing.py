"""Unpacking compressed bytes and parsing JSON, never to more than a limit."""

from __future__ import annotations

import io
import json
import zlib
from typing import Any

from iaa_core.errors import DataError
from pages.workspace.json_outline import outline
from pages.workspace.memory import LIMITS

LARGEST_FILE = 40 * 2**20
"""Bytes of JSON in a scene file, once unpacked."""
MOST_BUILT = 64 * 2**20
"""Bytes that the values of a document may take once parsed. The most points that a scene can hold take 48 million."""
_TOO_MUCH = "It holds more points or other values than the app can open."
_COSTS = {b",": 32, b'"': 32, b":": 32, b"[": 96, b"{": 192}  # about what Python builds for each of these marks
_SPARE_CELLS = 2**20  # for the names of columns and categories
_AT_ONCE = 2**20


def unpacked_file(content: bytes) -> bytes:
    """A scene file is JSON, which may be gzipped."""
    return unpacked(content, LARGEST_FILE, 16 + zlib.MAX_WBITS) if content.startswith(b"\x1f\x8b") else content


def unpacked(packed: bytes, limit: int, wbits: int = zlib.MAX_WBITS) -> bytes:
    unpacker, content = zlib.decompressobj(wbits), io.BytesIO()
    try:
        while content.tell() <= limit and (part := unpacker.decompress(packed, _AT_ONCE)):
            content.write(part)
            packed = b"" if unpacker.eof else unpacker.unconsumed_tail
    except zlib.error as error:
        raise DataError("It is damaged or cut short.") from error
    if content.tell() > limit:
        raise DataError(f"It unpacks to more than {limit >> 20} MB.")
    if not unpacker.eof:
        raise DataError("It is damaged or cut short.")
    return content.getvalue()


def parsed(content: bytes, table: bytes = b"") -> Any:
    """As `json.loads`, but it first counts what that would build: 40 MB of JSON can ask for a gigabyte.

    `table` is a part of the document that lists a table's cells. It may hold as many as a table can have.
    """
    if not (encoding := json.detect_encoding(content)).startswith("utf-8"):
        return parsed(content.decode(encoding).encode())
    cells = sum(part.count(b",") for part in outline(table))
    if cells > LIMITS.max_cells + _SPARE_CELLS:
        raise DataError(_TOO_MUCH)
    room = MOST_BUILT + cells * _COSTS[b","] + sum(part.count(b'"') for part in outline(table)) * _COSTS[b'"']
    for part in outline(content):
        room -= sum(cost * part.count(mark) for mark, cost in _COSTS.items())
        if room < 0:
            raise DataError(_TOO_MUCH)
    return json.loads(content)
