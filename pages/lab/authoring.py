"""The student's name and conclusions, which go in the report. They are an item of My work, so no link holds them."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.data.builtin import TABLES
from iaa_core.errors import DataError
from pages.lab import rows, take_away
from pages.lessons.contents import open_tab_key
from pages.workspace.conclusions import Conclusions
from pages.workspace.drawings import another_key
from pages.workspace.scene import Scene
from pages.workspace.workspace import CONCLUSIONS_KEY


def conclusions_of(scene: Scene) -> tuple[str | None, Conclusions]:
    """The latest on the Lab's table, and their key. New ones have none, and start with the name last used."""
    table, made = _table_name(scene, scene.lab_table), scene.workspace.conclusions
    author = next((each.author for each in reversed([*made.values()])), "")
    new = Conclusions(f"Conclusions on {rows.table_of(scene).name}", table, author, "")
    return next(((key, each) for key, each in reversed([*made.items()]) if each.table == table), (None, new))


def with_conclusions(scene: Scene, **changes: str) -> Scene:
    key, written = conclusions_of(scene)
    made = scene.workspace.with_item(key or another_key(CONCLUSIONS_KEY), written._replace(**changes))
    return replace(scene, workspace=made)


def with_lab_of(scene: Scene, written: Conclusions) -> Scene:
    """The last step of the lab that they are about. Raises DataError if its table is gone."""
    for key in (scene.lab_table, *scene.workspace.tables, *TABLES, "points"):
        if _table_name(scene, key) == written.table:
            return scene.with_settings({rows.TABLE_KEY: key, open_tab_key("Lab"): take_away.TAB.title})
    raise DataError("Their table is not in My work. Open its file in the Lab again, or download the conclusions.")


def _table_name(scene: Scene, key: str) -> str:
    return scene.workspace.tables[key].source.digest if key in scene.workspace.tables else key
