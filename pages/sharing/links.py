"""Share links and scene files: the two wrappings of a scene's document. Nothing is stored on the server."""

from __future__ import annotations

import base64
import gzip
import zlib
from collections.abc import Iterable

from iaa_core.errors import DataError
from iaa_core.scene import Scene
from iaa_core.workspace.table import OwnTable
from pages.sharing.document import Opened, from_json, to_json
from pages.sharing.packing import LARGEST_FILE, unpacked, unpacked_file

LEFT_OUT, DRAWINGS_LEFT_OUT = "left-out", "left-out-drawings"
"""In a link that has no room for its data, the settings that name its tables and its drawings."""
LONGEST_TOKEN = 7_000
"""Characters. Common proxies refuse a request line of more than 8 kB."""
LARGEST_LINKED = 2**20
"""Bytes of JSON, once unpacked."""
LARGEST_UPLOAD = 21 * 2**20
"""A scene file must fit through the uploader that opens it: see .streamlit/config.toml."""
_PLAIN_FILE = 2**20  # a larger file is gzipped
_NO_ROOM = "This is more than one scene file can hold. Download each table and drawing under My work."


def link_token(scene: Scene, page: str) -> str | None:
    """The value of a link's `scene` parameter, or None if the scene is too large for a link.

    It holds all that it is given, so give it only what the page shows: see pages/lessons/excerpt.py.
    """
    document = to_json(scene, page)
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


def open_token(token: str) -> Opened:
    try:
        if len(token) > LONGEST_TOKEN:
            raise DataError(f"It is longer than {LONGEST_TOKEN:,} characters.")
        try:
            packed = base64.b64decode(token + "=" * (-len(token) % 4), b"-_", validate=True)
        except ValueError as error:
            raise DataError("It is damaged or cut short.") from error
        return from_json(unpacked(packed, LARGEST_LINKED))
    except DataError as error:
        raise DataError(f"This link cannot be opened. {error}") from error


def scene_file(scene: Scene, page: str) -> bytes:
    """The whole scene, with all of its workspace."""
    check_room(scene.workspace.tables.values())
    document = to_json(scene, page)
    content = document if len(document) <= _PLAIN_FILE else gzip.compress(document, 4, mtime=0)
    if len(document) > LARGEST_FILE or len(content) > LARGEST_UPLOAD:
        raise DataError(_NO_ROOM)
    return content


def check_room(tables: Iterable[OwnTable]) -> None:
    """Refuse tables that cannot fit in a scene file, before their files are fetched. Base64 adds a third."""
    if sum(table.source.size * (4 / 3 if table.source.is_file else 1) for table in tables) > LARGEST_FILE:
        raise DataError(_NO_ROOM)


def open_file(content: bytes) -> Opened:
    try:
        return from_json(unpacked_file(content))
    except DataError as error:
        raise DataError(f"This file cannot be opened as a scene. {error}") from error
