"""Rebuilding a scene from what the browser kept through a reload: see pages/widgets/web/keeper.js."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from iaa_core.errors import DataError
from iaa_core.scene import Scene
from iaa_core.sharing.document import checked_settings
from iaa_core.views.wire import points_from_json


def restored(scene: Scene, settings: str, sketches: dict[str, Any]) -> Scene:
    """The scene with the kept settings and drawings laid over it. A part that cannot be read is left out."""
    with suppress(ValueError):
        scene = scene.with_settings(checked_settings(json.loads(settings)))
    for key, sent in sketches.items():
        with suppress(DataError):
            scene = scene.with_sketch(key, points_from_json(sent))
    edits = [points for key, points in scene.sketches.items() if key.startswith("upload/") and len(points)]
    if scene.settings.get("source") == "upload" and not scene.upload and edits:
        # The browser does not keep a file, but it does keep the points that were edited on it.
        points = edits[-1]
        scene = scene.with_upload(replace(points.as_dataset(), name="My edited points"))
        scene = scene.with_settings(dict(zip("xy", points.axes, strict=True)))
        scene = scene.with_sketch(scene.origin.key, points)
    return scene
