"""The form of a JSON document without its texts. It shows what the document would build, before anything is built."""

from __future__ import annotations

from collections.abc import Iterator

_AT_ONCE = 2**18


def outline(content: bytes) -> Iterator[bytes]:
    """The UTF-8 document in parts, without spaces, and with each text as one quote: {":[",1.5]} for {"a":["b",1.5]}."""
    in_text, pending = False, b""
    for start in range(0, len(content), _AT_ONCE):
        part = (pending + content[start : start + _AT_ONCE]).replace(b"\\\\", b"").replace(b'\\"', b"")
        pending = b"\\" if part.endswith(b"\\") else b""
        pieces = part.split(b'"')
        outside = pieces[in_text::2]
        in_text ^= len(pieces) % 2 == 0
        yield b'"'.join([*outside, b""] if in_text else outside).translate(None, b" \t\r\n")
