"""A scene as a JSON document, which both links and files carry. Every version that was ever written must open."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from msgspec import Struct, field

from iaa_core.controls import resolve
from iaa_core.errors import DataError
from iaa_core.stored import checked, damage_refused, json_text
from pages.workspace.drawings import Drawing
from pages.workspace.formats import records, version_1
from pages.workspace.formats.packing import parsed
from pages.workspace.formats.settings import PERSONAL, checked_settings
from pages.workspace.scene import ALGORITHM, LESSON_DATA, Scene
from pages.workspace.workspace import PLAIN_KINDS, TABLE_KEY, Workspace

FORMAT, VERSION = "iaa-scene", 2
PAGES = (
    "Playground", "Lectures", "Data", "Trees", "Bayes", "SVM", "Neural", "Regression", "Evaluate", "Lab", "Practice",
)  # fmt: skip
MOST_ITEMS, MOST_DRAWN = 500, 500_000
"""A document's items, and the points of all its drawings."""


class Opened(NamedTuple):
    scene: Scene
    page: str


class _Document(Struct):
    tables: dict[str, records.StoredTable]
    drawings: dict[str, records.StoredDrawing]
    lectures: dict[str, Any] = {}
    homework: dict[str, Any] = {}
    class_results: dict[str, Any] = {}
    conclusions: dict[str, Any] = {}
    record: records.StoredPractice = field(default_factory=records.StoredPractice)


def to_json(scene: Scene, page: str) -> bytes:
    """The data and model on show are spelt out in full, so that a later change of defaults cannot alter them."""
    algorithm, workspace = scene.algorithm, scene.workspace
    _check_size(len(workspace.items), sum(len(drawing.points) for drawing in workspace.drawings.values()))
    for table in workspace.tables.values():
        if table.source.file is None:
            raise DataError(f"“{table.name}” cannot be saved just now. {table.problem}")
    shown = [*scene.data_controls, ALGORITHM, *(control.under(algorithm.key) for control in algorithm.controls)]
    settings = {**scene.settings, **resolve(shown, scene.settings)}
    settings = {key: value for key, value in settings.items() if key not in PERSONAL}
    document = {"format": FORMAT, "version": VERSION, "page": page, "settings": settings}
    document["drawings"] = {key: _drawing_json(drawing) for key, drawing in workspace.drawings.items()}
    document["tables"] = {key: records.table_json(table) for key, table in workspace.tables.items()}
    for kind in PLAIN_KINDS.values():
        if items := getattr(workspace, kind.field):
            document[kind.field] = {key: records.plain_json(item) for key, item in items.items()}
    if workspace.record.attempts:
        document["record"] = {"name": workspace.record.name, "attempts": workspace.record.attempts}
    return json_text(document, separators=(",", ":")).encode()


def from_json(content: bytes) -> Opened:
    """Raises DataError, with the cause, for anything but a sound document."""
    with damage_refused():
        document = parsed(content, version_1.table_in(content))
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise DataError("It does not hold a scene.")
        if document["version"] not in (1, VERSION):
            raise DataError(f"It has format version {document['version']!r:.20}; this app reads up to {VERSION}.")
        if document["page"] not in PAGES:
            raise DataError(f"There is no page called {document['page']!r:.40}.")
        scene = _scene(document) if document["version"] == VERSION else _scene_of_version_1(document)
        for key, table in scene.workspace.tables.items():
            if table.source.file is None or not re.fullmatch(f"{TABLE_KEY}(~[0-9a-z]+)*", key):
                raise ValueError(key)
            if key in (scene.source, *map(scene.settings.get, LESSON_DATA)) and table.problem:
                raise DataError(f"Its table cannot be read. {table.problem}")
        return Opened(scene, document["page"])


def _scene(document: Any) -> Scene:
    stored = checked(document, _Document)
    plain: dict[str, Any] = {
        kind.field: {key: checked(item, schema) for key, item in getattr(stored, kind.field).items()}
        for schema, kind in PLAIN_KINDS.items()
    }
    items = len(stored.tables) + len(stored.drawings) + sum(map(len, plain.values()))
    _check_size(items, sum(len(drawing.x) for drawing in stored.drawings.values()))
    workspace = Workspace(
        {key: table.item() for key, table in stored.tables.items()},
        {key: Drawing(drawing.name, drawing.points()) for key, drawing in stored.drawings.items()},
        record=stored.record.item(),
        **plain,
    )
    return Scene(checked_settings(document["settings"], stored.tables), workspace)


def _scene_of_version_1(document: Any) -> Scene:
    sketches = checked(document["sketches"], dict[str, records.StoredDrawing])
    _check_size(len(sketches), sum(len(drawing.x) for drawing in sketches.values()))
    table = version_1.dataset(document["table"]) if "table" in document else None
    settings = checked_settings(document["settings"], [TABLE_KEY] if table else [])
    return version_1.migrated(settings, table, {key: drawing.points() for key, drawing in sketches.items()})


def _check_size(items: int, points: int) -> None:
    if items > MOST_ITEMS or points > MOST_DRAWN:
        raise DataError(f"A scene can hold {MOST_ITEMS} tables and drawings, with {MOST_DRAWN:,} drawn points in all.")


def _drawing_json(drawing: Drawing) -> dict[str, Any]:
    name, points = drawing
    x, y = points.xy.T
    return {
        "name": name, "x": x, "y": y, "labels": points.labels,
        "classes": points.classes, "axes": points.axes, "view": points.view,
    }  # fmt: skip
