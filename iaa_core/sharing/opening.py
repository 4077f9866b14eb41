"""Opening somebody's scene beside the visitor's own work, and putting one of their drawings on show."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from iaa_core.data.builtin import TABLES
from iaa_core.data.generators import GENERATORS
from iaa_core.scene import DRAWINGS, LESSON_DATA, SHAPE, Scene
from iaa_core.sharing.document import Opened
from iaa_core.sharing.links import drawings_on_show
from iaa_core.sharing.settings import LARGE_TEXT
from iaa_core.workspace.drawings import Drawing, TablePlane, another_key, origin_of
from iaa_core.workspace.workspace import Workspace

_SHARED = " (shared)"


class Beside(NamedTuple):
    scene: Scene
    covered: list[str]  # the names of the visitor's drawings that were on the boards which now show the author's


def beside(mine: Scene, opened: Opened) -> Beside:
    """The opened scene as its author made it, in a workspace that still holds everything of the visitor's."""
    theirs, page = opened
    workspace, keys = mine.workspace, {}
    for key, table in theirs.workspace.tables.items():
        workspace, keys[key] = workspace.with_new_table(table)

    def here(key: str) -> str:
        """A source or an origin, with its table's key in the visitor's workspace."""
        source, slash, rest = key.partition("/")
        return keys.get(source, source) + slash + rest

    settings = {key: value for key, value in theirs.settings.items() if key not in (DRAWINGS, LARGE_TEXT)}
    settings |= {key: here(settings[key]) for key in ("source", *LESSON_DATA) if isinstance(settings.get(key), str)}
    settings |= {key: mine.settings[key] for key in (DRAWINGS, LARGE_TEXT) if key in mine.settings}
    scene = Scene(settings, workspace)
    covered = drawings_on_show(scene, page)
    for origin in covered:
        scene = scene.showing(origin, another_key(origin))
    shown, on_show = theirs.drawings_shown, drawings_on_show(theirs, page).values()
    copies = {}
    for key, drawing in theirs.workspace.drawings.items():
        workspace, copies[key] = _with_copy(workspace, here(origin_of(key)), drawing, apart=key in on_show)
    for origin, key in shown.items():
        if key in on_show or here(origin) not in mine.drawings_shown:
            scene = scene.showing(here(origin), copies[key])
    scene = replace(scene, workspace=workspace)
    names = [workspace.drawings[key].name for origin, key in covered.items() if scene.drawing_key(origin) != key]
    return Beside(scene, names)


def _with_copy(workspace: Workspace, origin: str, drawing: Drawing, *, apart: bool) -> tuple[Workspace, str]:
    """Add an author's drawing, unless it is here already. With `apart`, only an earlier copy counts as being here.

    An edit to the copy then leaves the visitor's drawing as it is, even when they opened their own link.
    """
    copy = f"{origin}~{drawing.points.digest[:8]}"
    for key, other in workspace.drawings.items():
        if other.points.digest == drawing.points.digest and (
            key.startswith(copy) if apart else origin_of(key) == origin
        ):
            return workspace, key
    key = another_key(copy)
    if apart:
        drawing = Drawing(f"{drawing.name.removesuffix(_SHARED)}{_SHARED}", drawing.points)
    return workspace.with_item(key, drawing), key


def with_drawing_on_board(scene: Scene, key: str) -> Scene:
    """Set the Playground to the data that a drawing was made on. If that is gone, the blank board shows it."""
    origin = origin_of(key)
    source, *rest = origin.split("/")
    plane, workspace = TablePlane.of_origin(origin), scene.workspace
    settings: dict[str, Any] = {}
    if plane and (table := workspace.tables.get(plane.table)):
        workspace = workspace.with_item(plane.table, plane.with_its_class(table))
        settings = {"x": plane.x, "y": plane.y}
    elif source in TABLES:
        settings = dict(zip("xy", rest, strict=False))
    elif source in GENERATORS:
        with suppress(ValueError):
            settings = {control.key: json.loads(value) for control, value in zip(SHAPE, rest, strict=True)}
    found = replace(scene, workspace=workspace).with_source(source).with_settings(settings)
    on_its_way = found.own_table and found.own_table.source.content is None and not found.own_table.source.lost
    if on_its_way or found.origin.key == origin:
        return found.showing(origin, key)
    return scene.with_source("blank").showing("blank", key)
