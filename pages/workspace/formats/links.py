"""Share links and scene files: the two wrappings of a scene's document. Nothing is stored on the server."""

from __future__ import annotations

import base64
import gzip
import re
import zlib
from contextlib import suppress

from iaa_core.errors import DataError
from iaa_core.stored import json_text
from pages.workspace.class_results import ClassResults
from pages.workspace.drawings import Drawing
from pages.workspace.formats.document import MOST_DRAWN, MOST_ITEMS, Opened, from_json, to_json
from pages.workspace.formats.packing import LARGEST_FILE, unpacked, unpacked_file
from pages.workspace.formats.records import plain_json
from pages.workspace.memory import LIMITS
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from pages.workspace.workspace import Item, Workspace

LEFT_OUT, DRAWINGS_LEFT_OUT = "left-out", "left-out-drawings"
"""In a link that has no room for its data, the settings that name its tables and its drawings."""
LONGEST_TOKEN = 7_000
"""Characters. Common proxies refuse a request line of more than 8 kB."""
LARGEST_LINKED = 2**20
"""Bytes of JSON, once unpacked."""
LARGEST_UPLOAD = 21 * 2**20
"""The most that the route for uploads takes, and so the most that a scene file may have."""
_PLAIN_FILE = 2**20  # a larger file is gzipped
_START = 1024  # bytes in which a gzipped document names its format
_CLAIM = rb'(?s)(\xef\xbb\xbf)?\s*\{.*?"format"\s*:\s*"iaa-scene"'
_COUNTS_WEIGHT = 6  # a class's JSON has many small objects, so it reaches `packing.MOST_BUILT` this much sooner
_NO_ROOM = "This is more than one scene file can hold. Download the table under My work instead."


def link_token(scene: Scene, page: str) -> str | None:
    """The value of a link's `scene` parameter, or None if the scene is too large for a link.

    It holds all that it is given, so give it only what the page shows: see pages/lessons/excerpt.py.
    """
    return token_of(to_json(scene, page))


def token_of(document: bytes) -> str | None:
    if len(document) > LARGEST_LINKED:
        return None
    token = base64.urlsafe_b64encode(zlib.compress(document, 9)).decode().rstrip("=")
    return token if len(token) <= LONGEST_TOKEN else None


def may_fit_a_link(table: OwnTable) -> bool:
    """A quick look at its size. A file of rows to predict has no class, so it may be unreadable on its own."""
    return (table.source.size if table.problem else table.dataset.X.size) <= LARGEST_LINKED // 4


def without_data(scene: Scene) -> Scene:
    """The settings alone, with the names of the tables and drawings that stay behind."""
    made = scene.workspace
    tables, drawings = ([item.name for item in items.values()] for items in (made.tables, made.drawings))
    names = {key: names for key, names in ((LEFT_OUT, tables), (DRAWINGS_LEFT_OUT, drawings)) if names}
    return Scene({**scene.settings, **names})


def drawings_on_show(scene: Scene, page: str) -> dict[str, str]:
    """The part of `scene.drawings_shown` that belongs to this page or to the Playground's board."""
    return {o: key for o, key in scene.drawings_shown.items() if o == scene.origin.key or on_page(o, page)}


def on_page(key: str, page: str) -> bool:
    """Whether a setting or an origin belongs to this lesson page."""
    return key.startswith(f"{page.lower()}.")


def content_of_token(token: str) -> bytes:
    if len(token) > LONGEST_TOKEN:
        raise DataError(f"It is longer than {LONGEST_TOKEN:,} characters.")
    try:
        packed = base64.b64decode(token + "=" * (-len(token) % 4), b"-_", validate=True)
    except ValueError as error:
        raise DataError("It is damaged or cut short.") from error
    return unpacked(packed, LARGEST_LINKED)


def open_token(token: str) -> Opened:
    try:
        return from_json(content_of_token(token))
    except DataError as error:
        raise DataError(f"This link cannot be opened. {error}") from error


def scene_file(scene: Scene, page: str) -> bytes:
    """The whole scene, with all of its workspace."""
    sources = (table.source for table in scene.workspace.tables.values())
    if sum(source.size * (4 / 3 if source.is_file else 1) for source in sources) > LARGEST_FILE:  # base64 adds a third
        raise DataError(_NO_ROOM)  # before the tables are written out
    document = to_json(scene, page)
    content = document if len(document) <= _PLAIN_FILE else gzip.compress(document, 4, mtime=0)
    if len(document) > LARGEST_FILE or len(content) > LARGEST_UPLOAD:
        raise DataError(_NO_ROOM)
    return content


def in_files(workspace: Workspace) -> list[Workspace]:
    """All of a workspace, in as many parts as it needs scene files. A drawing stays with its table."""
    groups: dict[str, dict[str, Item]] = {}
    for key, item in workspace.items.items():
        table = key.partition("/")[0]
        groups.setdefault(table if table in workspace.tables else key, {})[key] = item
    parts, room = [Workspace()], LIMITS.max_bytes
    for group in groups.values():
        size = sum(max(_bytes_of(item), LIMITS.max_bytes // MOST_ITEMS + 1) for item in group.values())
        if size > room and parts[-1].items:
            parts, room = [*parts, Workspace()], LIMITS.max_bytes
        room -= size
        for key, item in group.items():
            parts[-1] = parts[-1].with_item(key, item)
    return parts


def _bytes_of(item: Item) -> int:
    if isinstance(item, Drawing):
        return len(item.points) * (LIMITS.max_bytes // MOST_DRAWN + 1)
    if isinstance(item, ClassResults):
        return _COUNTS_WEIGHT * len(json_text(plain_json(item)))
    return item.source.size if isinstance(item, OwnTable) else len(getattr(item, "text", ""))


def is_scene_file(name: str, content: bytes) -> bool:
    """Whether a file claims to be one, by its name or by its content."""
    if content.startswith(b"\x1f\x8b"):
        with suppress(zlib.error):
            content = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(content[:_START], _START)
    return name.lower().endswith(".iaa") or bool(re.match(_CLAIM, content))


def open_file(content: bytes) -> Opened:
    try:
        return from_json(unpacked_file(content))
    except DataError as error:
        raise DataError(f"This file cannot be opened as a scene. {error}") from error
