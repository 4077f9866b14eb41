"""Opening somebody's scene beside the visitor's own work, and putting one of their drawings on show."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from iaa_core.controls import Values
from iaa_core.data.builtin import TABLES
from iaa_core.data.generators import GENERATORS
from iaa_core.errors import DataError
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.stored import damage_refused
from pages.workspace.drawings import Drawing, TablePlane, another_key, origin_of
from pages.workspace.formats.document import Opened
from pages.workspace.formats.links import DRAWINGS_LEFT_OUT, LEFT_OUT, drawings_on_show, on_page
from pages.workspace.formats.settings import HOMEWORK_ON_SHOW, PERSONAL
from pages.workspace.scene import DRAWINGS, LAB_FOUND, LAB_RUNS, LAB_SEARCHES, LAB_TABLES, SHAPE, TABLE_SETTINGS, Scene
from pages.workspace.source import FETCHING
from pages.workspace.workspace import PLAIN_KINDS, RECORD_KEY, Workspace

SHARED = " (shared)"


class Beside(NamedTuple):
    scene: Scene
    covered: list[str]  # the names of the visitor's drawings that were on the boards which now show the author's


def beside(mine: Scene, opened: Opened, suffix: str = "") -> Beside:
    """The opened scene as its author made it, in a workspace that still holds everything of the visitor's.

    `suffix` is added to the names of the author's drawings.
    """
    theirs, page = opened
    workspace, keys = mine.workspace, {}
    for key, table in theirs.workspace.tables.items():
        workspace, keys[key] = workspace.with_new(table)
    homework = {}
    for kind in PLAIN_KINDS.values():
        for item in getattr(theirs.workspace, kind.field).values():
            workspace, key = workspace.with_new(item)
            if isinstance(item, HomeworkPlan):
                homework[HOMEWORK_ON_SHOW] = key
    workspace = workspace.with_item(RECORD_KEY, theirs.workspace.record)

    def here(key: str) -> str:
        """A source or an origin, with its table's key in the visitor's workspace."""
        source, slash, rest = key.partition("/")
        return keys.get(source, source) + slash + rest

    def with_keys_here(value: Any) -> Any:
        """Settings, or a run of the Lab, which has settings of its own."""
        if isinstance(value, dict):
            named = (key for key in ("source", *TABLE_SETTINGS) if isinstance(value.get(key), str))
            return {**value, **{key: here(value[key]) for key in named}}
        return [with_keys_here(part) if isinstance(part, dict) else part for part in value]

    not_shared = DRAWINGS, LEFT_OUT, DRAWINGS_LEFT_OUT, *PERSONAL
    settings = with_keys_here({key: value for key, value in theirs.settings.items() if key not in not_shared})
    if isinstance(runs := settings.get(LAB_RUNS), list):
        settings[LAB_RUNS] = [with_keys_here(run) if isinstance(run, list) else run for run in runs]
    own = mine.settings
    if any(on_page(key, "Lab") for key in settings):  # the visitor's lab on another table goes on the shelf
        own = Scene(own, workspace).with_settings({LAB_TABLES[0]: Scene(settings, workspace).lab_table}).settings
    settings |= {key: own[key] for key in (DRAWINGS, *PERSONAL) if key in own}
    scene = Scene(settings | homework | _lab_to_keep(own, settings), workspace)
    covered = drawings_on_show(scene, page)
    for origin in covered:
        scene = scene.showing(origin, another_key(origin))
    shown, on_show = theirs.drawings_shown, drawings_on_show(theirs, page).values()
    copies = {}
    for key, drawing in theirs.workspace.drawings.items():
        origin = here(origin_of(key))
        known = _known_copy(mine.workspace, origin, drawing, on_show=key in on_show)
        copies[key] = known or another_key(_copies(origin, drawing))
        if not known:
            name = drawing.name.removesuffix(suffix) + suffix
            workspace = workspace.with_item(copies[key], Drawing(name, drawing.points))
    for origin, key in shown.items():
        if key in on_show or here(origin) not in mine.drawings_shown:
            scene = scene.showing(here(origin), copies[key])
    scene = replace(scene, workspace=workspace)
    names = [workspace.drawings[key].name for origin, key in covered.items() if scene.drawing_key(origin) != key]
    return Beside(scene, names)


def _lab_to_keep(mine: Values, theirs: Values) -> dict[str, Any]:
    """The visitor's lab stays as it is, unless another lab is opened. Their runs and searches stay even then."""
    if not any(on_page(key, "Lab") for key in theirs):
        return {key: value for key, value in mine.items() if on_page(key, "Lab")}
    searches = {key: mine[key] for key in mine if key.startswith((LAB_SEARCHES, LAB_FOUND)) and key not in theirs}
    with suppress(DataError), damage_refused():
        runs = {run[0]: run for settings in (theirs, mine) for run in settings.get(LAB_RUNS, [])}
        return searches | ({LAB_RUNS: list(runs.values())} if runs else {})
    return searches | {LAB_RUNS: mine.get(LAB_RUNS, [])}


def _known_copy(mine: Workspace, origin: str, drawing: Drawing, *, on_show: bool) -> str | None:
    """The key of a drawing of the visitor's that is the same as an author's, and can stand for it.

    One that is on show may be edited next, so only an earlier copy will do. Otherwise a visitor who opened their own
    link would change the drawing that they had shared.
    """
    same = (key for key, other in mine.drawings.items() if other.points.digest == drawing.points.digest)
    if on_show:
        return next((key for key in same if key.startswith(_copies(origin, drawing))), None)
    return next((key for key in same if origin_of(key) == origin), None)


def _copies(origin: str, drawing: Drawing) -> str:
    """How the keys of this drawing's copies begin."""
    return f"{origin}~{drawing.points.digest[:8]}"


def with_drawing_on_board(scene: Scene, key: str) -> Scene:
    """Set the Playground to the data that a drawing was made on. If that is gone, the blank board shows it."""
    origin = origin_of(key)
    source, *rest = origin.split("/")
    plane, workspace = TablePlane.of_origin(origin), scene.workspace
    settings: dict[str, Any] = {}
    table = workspace.tables.get(plane.table) if plane else None
    if plane and table:
        settings = {"x": plane.x, "y": plane.y}
        if table.problem == FETCHING and table.class_column == plane.target:  # nothing more can be checked yet
            return scene.with_source(source).with_settings(settings).showing(origin, key)
        with suppress(DataError):
            workspace = workspace.with_item(source, plane.with_its_class(table))
    elif source in TABLES:
        settings = dict(zip("xy", rest, strict=False))
    elif source in GENERATORS:
        with suppress(ValueError):
            settings = {control.key: json.loads(value) for control, value in zip(SHAPE, rest, strict=True)}
    found = replace(scene, workspace=workspace).with_source(source).with_settings(settings)
    if found.origin.key == origin:
        return found.showing(origin, key)
    return scene.with_source("blank").showing("blank", key)
