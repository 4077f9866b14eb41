"""Share links and scene files: the two wrappings of a scene's document. Nothing is stored on the server."""

from __future__ import annotations

import base64
import gzip
import zlib
from dataclasses import replace

from iaa_core.errors import DataError
from iaa_core.scene import Scene
from iaa_core.sharing.document import Opened, from_json, to_json

LONGEST_TOKEN = 7_000
"""Characters. Common proxies refuse a request line of more than 8 kB."""
LARGEST_LINKED = 2**20
LARGEST_FILE = 40 * 2**20
"""Bytes of JSON, once unpacked."""
_PLAIN_FILE = 2**20  # a larger file is gzipped


def link_token(scene: Scene, page: str) -> str | None:
    """The value of a link's `scene` parameter, or None if the scene is too large for a link."""
    shown = for_page(scene, page)
    if shown.upload and shown.upload.X.size > LARGEST_LINKED // 2:
        return None
    document = to_json(shown, page)
    token = base64.urlsafe_b64encode(zlib.compress(document, 9)).decode().rstrip("=")
    return token if len(token) <= LONGEST_TOKEN and len(document) <= LARGEST_LINKED else None


def for_page(scene: Scene, page: str) -> Scene:
    """The scene without the drawings and the table that are not in use on this page or the Playground's board."""
    sketches = {key: p for key, p in scene.sketches.items() if key == scene.origin.key or on_page(key, page)}
    picked = any(on_page(key, page) and value == "upload" for key, value in scene.settings.items())
    return replace(scene, sketches=sketches, upload=scene.upload if picked or scene.source == "upload" else None)


def on_page(key: str, page: str) -> bool:
    """Whether a setting or a sketch belongs to this lesson page."""
    return key.startswith(f"{page.lower()}.")


def open_token(token: str) -> Opened:
    try:
        if len(token) > LONGEST_TOKEN:
            raise DataError(f"It is longer than {LONGEST_TOKEN:,} characters.")
        try:
            packed = base64.b64decode(token + "=" * (-len(token) % 4), b"-_", validate=True)
        except ValueError as error:
            raise DataError("It is damaged or cut short.") from error
        return from_json(_unpack(packed, zlib.MAX_WBITS, LARGEST_LINKED))
    except DataError as error:
        raise DataError(f"This link cannot be opened. {error}") from error


def scene_file(scene: Scene, page: str) -> bytes:
    """The whole scene, with every drawing."""
    document = to_json(scene, page)
    if len(document) > LARGEST_FILE:
        raise DataError(f"This scene is larger than the {LARGEST_FILE >> 20} MB that a scene file can hold.")
    return document if len(document) <= _PLAIN_FILE else gzip.compress(document, 4, mtime=0)


def open_file(content: bytes) -> Opened:
    try:
        zipped = content.startswith(b"\x1f\x8b")
        return from_json(_unpack(content, 16 + zlib.MAX_WBITS, LARGEST_FILE) if zipped else content)
    except DataError as error:
        raise DataError(f"This file cannot be opened as a scene. {error}") from error


def _unpack(packed: bytes, wbits: int, limit: int) -> bytes:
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
