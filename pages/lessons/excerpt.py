"""The part of a scene that a page shows. A link, Share's file and a new slide hold this and nothing else.

No tab lists what it needs. Its controls name its data, and its settings are those that it is seen to read.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Button, Values, resolve
from iaa_core.errors import DataError
from pages.lab.excerpt import lab_excerpt, lab_settings
from pages.lessons.contents import LESSONS, open_tab
from pages.live.stage import Stage
from pages.playground import pin
from pages.playground.stage import playground_stage
from pages.regression.data import as_drawing
from pages.workspace.drawings import Drawing
from pages.workspace.excerpt import as_models_see_it, as_plotted, columns_in_use, with_columns
from pages.workspace.scene import DATA_KEYS, DRAWINGS, TABLE_SETTINGS, Scene
from pages.workspace.workspace import TABLE_KEY, Workspace

_PLOTTED = f"{TABLE_KEY}~board"
_COLUMN_ON_SHOW = "data.columns.column"


def excerpt(scene: Scene, page: str) -> Scene:
    """A scene in which the page shows the same, though without any column that is set aside.

    Raises DataError if a table on show cannot be read just now.
    """
    scene = used_by_page(scene, page)
    if page == "Lab":
        return lab_excerpt(scene)
    tables = {
        key: with_columns(table, columns_in_use(table)) if page == "Data" else as_models_see_it(table)
        for key, table in scene.workspace.tables.items()
    }
    return replace(scene, workspace=replace(scene.workspace, tables=tables))


def used_by_page(scene: Scene, page: str) -> Scene:
    """The settings, drawings and tables that the page uses. This is quick, but the tables may still be whole."""
    if page == "Data":
        return _of_data_page(scene)
    if page != "Playground" and page not in LESSONS:
        return Scene(_under(f"{page.lower()}.", scene.settings))
    stage, settings = _stage_and_settings(scene, page)
    chosen = [settings[key] for key in TABLE_SETTINGS if key in settings]
    on_board = "points" in chosen or (stage.origin is not None and stage.origin.key == scene.origin.key)
    shown = _board(scene) if on_board else Scene({"source": scene.source} if scene.source in chosen else {})
    tables = {key: table for key, table in scene.workspace.tables.items() if key in chosen}
    drawings = dict(shown.workspace.drawings)
    if stage.origin and not on_board and (key := scene.drawings_shown.get(stage.origin.key)):
        drawings[stage.origin.key] = scene.workspace.drawings[key]
    used = Scene({**settings, **shown.settings}, Workspace({**tables, **shown.workspace.tables}, drawings))
    return as_drawing(used, open_tab(page, settings).stage) if page == "Regression" and tables else used


def _of_data_page(scene: Scene) -> Scene:
    settings, table = _under("data.", scene.settings), scene.own_table
    if table:
        columns = columns_in_use(table)
    else:
        dataset = scene.table or scene.points.as_dataset()
        columns = [*dataset.X, *dataset.aside, str(dataset.y.name)]
    if settings.get(_COLUMN_ON_SHOW) not in columns:
        settings.pop(_COLUMN_ON_SHOW, None)
    if not scene.on_table:
        return _board(scene).with_settings(settings)
    return Scene(settings | {"source": scene.source}, Workspace({scene.source: table} if table else {}))


def _board(scene: Scene) -> Scene:
    """Of a visitor's table only the points go: as a table of two columns if they can, or else as a drawing."""
    settings, table, points = resolve(scene.data_controls, scene.settings), scene.own_table, scene.points
    drawing = scene.workspace.drawings.get(scene.drawing_key(scene.origin.key))
    if table is None:
        return Scene(settings, Workspace(drawings={scene.origin.key: drawing} if drawing else {}))
    if table.problem:
        raise DataError(table.problem)
    if drawing is None and len(points):
        plotted = Workspace({_PLOTTED: as_plotted(table, points, settings["x"], settings["y"])})
        alone = Scene({"source": _PLOTTED, **dict(zip("xy", points.axes, strict=True))}, plotted)
        if alone.points.digest == points.digest:
            return alone
        drawing = Drawing(table.name, points)
    return Scene({"source": "blank"}, Workspace(drawings={"blank": drawing} if drawing else {}))


class _Watched(dict[str, Any]):
    """Settings that note which of them are read."""

    def __init__(self, settings: Values) -> None:
        super().__init__(settings)
        self.read: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.read.add(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None) -> Any:
        self.read.add(key)
        return super().get(key, default)


def _stage_and_settings(scene: Scene, page: str) -> tuple[Stage, dict[str, Any]]:
    """The controls' values are spelt out, because their defaults may depend on data that stays behind."""
    watched = _Watched(scene.settings)
    stage_of: Callable[[Scene], Stage] = playground_stage
    settings: dict[str, Any] = {}
    if page in LESSONS:
        tab = open_tab(page, watched)
        stage_of, settings = tab.stage, _under(f"{tab.key}.", scene.settings)  # long work reads these at its end
    stage = stage_of(Scene(watched, scene.workspace))
    settings |= {key: value for key, value in watched.items() if key in watched.read and _may_be_of(page, key)}
    if page == "Lab":
        settings = lab_settings(scene)
    if page == "Playground" and (pinned := pin.pinned_scene(scene)):
        settings[f"{pin.PREFIX}.standardise"] = pinned.standardise_switch.value(pinned.settings)
    settings |= {
        control.key: stage.values[control.key] for control in stage.controls if not isinstance(control, Button)
    }
    return stage, {key: value for key, value in settings.items() if key not in (*DATA_KEYS, DRAWINGS)}


def _may_be_of(page: str, key: str) -> bool:
    """Two algorithms have the names of pages. Whatever reads all of their settings reads those pages' too."""
    prefix, _, rest = key.partition(".")
    return prefix not in ALGORITHMS or prefix == page.lower() or not ("." in rest or rest == "tab")


def _under(prefix: str, settings: Values) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key.startswith(prefix)}
