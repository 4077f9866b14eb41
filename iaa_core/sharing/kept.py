"""What the browser keeps through a reload, and rebuilding a scene from it: see pages/widgets/web/keeper.js."""

from __future__ import annotations

import base64
import gzip
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError
from iaa_core.scene import Scene
from iaa_core.sharing.document import checked_settings, to_json
from iaa_core.sharing.links import open_file
from iaa_core.views.wire import points_from_json

MOST_CELLS, LONGEST_PACKED = 100_000, 600_000
"""Browsers give a tab about 2.5 million characters, and the drawings need their share."""


def packed_table(table: Dataset) -> str:
    """The table as text for the browser to keep, or "" if it is too large."""
    if table.X.size + table.aside.size + table.y.size > MOST_CELLS:
        return ""
    packed = base64.b64encode(gzip.compress(to_json(Scene(upload=table), "Data"), 4, mtime=0)).decode()
    return packed if len(packed) <= LONGEST_PACKED else ""


def restored(scene: Scene, settings: str, sketches: dict[str, Any], table: str) -> tuple[Scene, str]:
    """The scene with what was kept laid over it, and a remark if its table is gone. An unreadable part is left out."""
    with suppress(ValueError):
        scene = replace(scene, upload=open_file(base64.b64decode(table)).scene.upload)
    with suppress(ValueError):
        scene = scene.with_settings(checked_settings(json.loads(settings)))
    for key, sent in sketches.items():
        with suppress(DataError):
            scene = scene.with_sketch(key, points_from_json(sent))
    if scene.upload or scene.settings.get("source") != "upload":
        return scene, ""
    remark = "Your table was too large for this tab to keep, so please open it again."
    edits = [points for key, points in scene.sketches.items() if key.startswith("upload/") and len(points)]
    if not edits:
        return scene.with_settings({"source": scene.source}), remark
    points = edits[-1]
    scene = scene.with_upload(replace(points.as_dataset(), name="My edited points"))
    scene = scene.with_settings(dict(zip("xy", points.axes, strict=True)))
    return scene.with_sketch(scene.origin.key, points), f"{remark} Here are the points that you edited last."
