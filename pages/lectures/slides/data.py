"""A lecturer's own tables and drawings inside a lecture. Each is a copy, so later edits leave the slide as it is."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Mapping

from iaa_core.errors import DataError
from iaa_core.stored import damage_refused
from pages.workspace.drawings import Drawing
from pages.workspace.formats import storage
from pages.workspace.formats.packing import parsed, unpacked
from pages.workspace.table import OwnTable
from pages.workspace.workspace import Workspace

LARGEST_ITEM = 10 * 2**20
"""Bytes of JSON, once unpacked."""
MOST_CELLS = 500_000
_LARGEST_SLIDE = 2 * LARGEST_ITEM


def check_size(table: OwnTable) -> None:
    if not table.problem and table.dataset.X.size > MOST_CELLS:
        raise DataError(f"A slide can hold a table of {MOST_CELLS:,} cells, and “{table.name}” has more.")


def packed(item: OwnTable | Drawing) -> str:
    """It holds all that it is given, so give it only what the slide shows."""
    content = json.dumps(storage.record(item, whole=True), separators=(",", ":")).encode()
    if len(content) > LARGEST_ITEM:
        raise DataError(f"“{item.name}” is too large for a slide.")
    return base64.b64encode(zlib.compress(content)).decode()


def workspace_of(data: Mapping[str, str]) -> Workspace:
    """Raises DataError if any of it is damaged."""
    workspace, size = Workspace(), 0
    with damage_refused():
        for key, text in data.items():
            content = unpacked(base64.b64decode(text, validate=True), LARGEST_ITEM)
            if (size := size + len(content)) > _LARGEST_SLIDE:
                raise DataError(f"This slide's tables and drawings unpack to more than {_LARGEST_SLIDE >> 20} MB.")
            item = storage.from_record(parsed(content))
            is_whole_table = isinstance(item, OwnTable) and item.source.file and item.source.size
            if not (is_whole_table or isinstance(item, Drawing)):
                raise ValueError(key)
            workspace = workspace.with_item(key, item)
    return workspace
