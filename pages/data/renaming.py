"""Giving a table's columns other names. The axes, drawings and Lab runs that name them follow."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from iaa_core.data.phrases import counted
from iaa_core.errors import DataError
from pages.lab import rows
from pages.lab.apart import with_renamed_column
from pages.lab.carrying import carried_over
from pages.regression import data as regression
from pages.workspace.drawings import Drawing, TablePlane, origin_of
from pages.workspace.scene import DRAWINGS, REGRESSION_AXES, Scene


def names_typed(text: str, old: Sequence[str]) -> dict[str, str]:
    """One name on each line, or a header row that was pasted. Raises DataError unless each column gets one."""
    names = [line for line in text.splitlines() if line.strip()]
    if len(names) == 1 < len(old):
        names = [name.strip().strip('"') for name in re.split("\t" if "\t" in text else "[,;]", names[0])]
    if len(names) != len(old):
        raise DataError(f"The table has {counted(len(old), 'column')}, and you gave {counted(len(names), 'name')}.")
    return dict(zip(old, names, strict=True))


def with_renamed_columns(scene: Scene, key: str, wanted: Mapping[str, str]) -> Scene:
    """`wanted` has new names by the present ones. Raises DataError for one that is empty or taken."""
    before = scene.workspace.tables[key]
    table = before.with_names(wanted)
    names = dict(zip(before.column_names, table.column_names, strict=True))
    renamed = replace(scene, workspace=scene.workspace.with_item(key, table))
    plotted, origins = regression.renamed_columns(scene, renamed, key)
    labels = plotted | names  # the Regression page also has axes such as "class = yes"
    axes = ["x", "y", "data.columns.column"] if scene.source == key else []
    axes += REGRESSION_AXES if key in (scene.source, scene.settings.get(regression.DATA)) else ()
    follow = {axis: labels[old] for axis in axes if isinstance(old := scene.settings.get(axis), str) and old in labels}
    renamed = _with_drawings(renamed, key, labels, origins)
    return _with_lab(scene, renamed.with_settings(follow), key, names)


def _with_drawings(scene: Scene, key: str, names: Mapping[str, str], origins: Mapping[str, str]) -> Scene:
    """A drawing's key names its axes and its class column. `origins` has the new ones of the Regression page."""

    def moved(drawing_key: str) -> str:
        plane = TablePlane.of_origin(origin := origin_of(drawing_key))
        if plane is None or plane.table != key:
            return origins.get(origin, origin) + drawing_key.removeprefix(origin)
        target, x, y = (names.get(name, name) for name in (plane.target, plane.x, plane.y))
        return plane._replace(target=target, x=x, y=y).origin + drawing_key.removeprefix(origin)

    def relabelled(drawing: Drawing) -> Drawing:
        x, y = (names.get(axis, axis) for axis in drawing.points.axes)
        return drawing._replace(points=replace(drawing.points, axes=(x, y)))

    drawings = {
        moved(old): each if moved(old) == old else relabelled(each) for old, each in scene.workspace.drawings.items()
    }
    shown = {moved(origin): moved(drawing) for origin, drawing in scene.drawings_shown.items()}
    scene = replace(scene, workspace=replace(scene.workspace, drawings=drawings))
    return scene.with_settings({DRAWINGS: shown}) if shown else scene


def _with_lab(before: Scene, after: Scene, key: str, names: Mapping[str, str]) -> Scene:
    """The table's lab may be on the shelf, so it is taken down and put back."""
    was, now = (scene.with_settings({rows.TABLE_KEY: key}) for scene in (before, after))
    now = replace(now, settings=with_renamed_column(now.settings, names))
    with suppress(DataError):
        settings = carried_over(replace(was, settings=after.with_settings({rows.TABLE_KEY: key}).settings), now, names)
        now = replace(now, settings=settings)
    settings = dict(now.with_settings({rows.TABLE_KEY: before.lab_table}).settings)
    if rows.TABLE_KEY not in before.settings:  # the Lab goes on following the board
        del settings[rows.TABLE_KEY]
    return replace(now, settings=settings)
