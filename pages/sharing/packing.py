"""Unpacking compressed bytes, never to more than a limit."""

from __future__ import annotations

import zlib

from iaa_core.errors import DataError

LARGEST_FILE = 40 * 2**20
"""Bytes of JSON in a scene file, once unpacked."""


def unpacked_file(content: bytes) -> bytes:
    """A scene file is JSON, which may be gzipped."""
    return unpacked(content, LARGEST_FILE, 16 + zlib.MAX_WBITS) if content.startswith(b"\x1f\x8b") else content


def unpacked(packed: bytes, limit: int, wbits: int = zlib.MAX_WBITS) -> bytes:
    unpacker = zlib.decompressobj(wbits)
    try:
        content = unpacker.decompress(packed, limit + 1)
    except zlib.error as error:
        raise DataError("It is damaged or cut short.") from error
    if len(content) > limit:
        raise DataError(f"It unpacks to more than {limit >> 20} MB.")
    if not unpacker.eof:
        raise DataError("It is damaged or cut short.")
    return content
