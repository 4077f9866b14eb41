"""What the visitor has made, as one value. Opening something adds to it; only `without` takes something away."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from iaa_core.data.builtin import TABLES
from iaa_core.data.generators import GENERATORS, PRESETS
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.practice.homework.plan import HomeworkPlan
from pages.workspace.class_results import ClassResults
from pages.workspace.conclusions import Conclusions
from pages.workspace.drawings import Drawing, TablePlane, another_key, carried_over, origin_of
from pages.workspace.memory import File
from pages.workspace.practice_record import PracticeRecord
from pages.workspace.table import OwnTable

TABLE_KEY = "upload"
"""Every table's key starts with this. The key is what a Data menu stores when that table is chosen."""
LECTURE_KEY = "mine"
"""Every lecture's key starts with this."""
HOMEWORK_KEY, CLASS_KEY, CONCLUSIONS_KEY, RECORD_KEY = "homework", "class", "conclusions", "record"
LONGEST_NAME = 120
PICTURES_HEADING = "\n[pictures]\n"
"""It starts the last part of a lecture's file."""


class OwnLecture(NamedTuple):
    """`text` is the lecture's file."""

    name: str
    text: str


PlainItem: TypeAlias = OwnLecture | HomeworkPlan | ClassResults | Conclusions
"""An item that is stored as its fields, and that only a file from My work holds."""
Item: TypeAlias = OwnTable | Drawing | PlainItem | PracticeRecord


class PlainKind(NamedTuple):
    """These names are stored, so they never change."""

    name: str  # the `kind` of its record in the browser
    field: str  # of a workspace, and of a scene's document
    key: str  # how its keys start


PLAIN_KINDS: dict[type[PlainItem], PlainKind] = {
    OwnLecture: PlainKind("lecture", "lectures", LECTURE_KEY),
    HomeworkPlan: PlainKind("homework", "homework", HOMEWORK_KEY),
    ClassResults: PlainKind("class", "class_results", CLASS_KEY),
    Conclusions: PlainKind("conclusions", "conclusions", CONCLUSIONS_KEY),
}
_FIELDS = {OwnTable: "tables", Drawing: "drawings"} | {plain: kind.field for plain, kind in PLAIN_KINDS.items()}


@dataclass(frozen=True, eq=False)
class Workspace:
    """The items of each kind are in the order in which they were made, and no two of them have the same name."""

    tables: Mapping[str, OwnTable] = field(default_factory=dict)
    drawings: Mapping[str, Drawing] = field(default_factory=dict)
    lectures: Mapping[str, OwnLecture] = field(default_factory=dict)
    homework: Mapping[str, HomeworkPlan] = field(default_factory=dict)
    record: PracticeRecord = field(default_factory=PracticeRecord)
    class_results: Mapping[str, ClassResults] = field(default_factory=dict)
    conclusions: Mapping[str, Conclusions] = field(default_factory=dict)

    @property
    def items(self) -> dict[str, Item]:
        record = {RECORD_KEY: self.record} if self.record.attempts else {}
        return {key: item for kind in _FIELDS.values() for key, item in getattr(self, kind).items()} | record

    def with_item(self, key: str, item: Item) -> Workspace:
        """Put an item under this key. If another has its name, it gets a number. A record joins the one here."""
        if isinstance(item, PracticeRecord):
            return replace(self, record=self.record.merged(item.attempts))
        item = _named(item, self._free_name(item.name, key))
        kind = _FIELDS[type(item)]
        changed: dict[str, Any] = {kind: {**getattr(self, kind), key: item}}
        return replace(self, **changed)

    def renamed(self, key: str, name: str) -> Workspace:
        item = self.items[key]
        return self.with_item(key, _named(item, name)) if name.strip() else self

    def without(self, key: str) -> Workspace:
        """The drawings that were made on a table outlive it."""
        kept = {kind: {k: item for k, item in getattr(self, kind).items() if k != key} for kind in _FIELDS.values()}
        return Workspace(**kept, record=PracticeRecord() if key == RECORD_KEY else self.record)

    def with_new(self, item: OwnTable | PlainItem) -> tuple[Workspace, str]:
        """Add an item, unless the very same one is here under any name. Returns its key too."""
        workspace = self.with_file(item.source.digest, item.source.file) if isinstance(item, OwnTable) else self
        for key, other in workspace.items.items():
            if _named(item, other.name) == other:
                return workspace, key
        key = another_key(TABLE_KEY if isinstance(item, OwnTable) else PLAIN_KINDS[type(item)].key)
        return workspace.with_item(key, item), key

    def with_changed_table(self, key: str, table: OwnTable) -> Workspace:
        """The drawings on the table follow its changes, and keep the points that were added, moved and erased."""
        before, workspace = self.tables[key], self.with_item(key, table)
        for drawing_key, (name, points) in self.drawings.items():
            plane = TablePlane.of_origin(origin_of(drawing_key))
            if plane and plane.table == key:
                with suppress(DataError):  # its sheet or its columns are gone for now, so it stays as it is
                    points = carried_over(points, plane.plotted(before), plane.plotted(table))
                    workspace = workspace.with_item(drawing_key, Drawing(name, points))
        return workspace

    def with_file(self, digest: str, file: File | None) -> Workspace:
        """Give a file to the tables that lack it. None says that the browser does not have it either."""
        filled = {
            key: replace(table, source=replace(table.source, file=file, lost=file is None))
            for key, table in self.tables.items()
            if table.source.digest == digest and table.source.file is None
        }
        return replace(self, tables={**self.tables, **filled})

    def with_points(self, key: str, points: Points) -> Workspace:
        """An edit on a board. The first one starts a drawing, unless it only undoes `with_drawing_put_away`."""
        if key not in self.drawings:
            for other, drawing in self.drawings.items():
                if other.rpartition("~")[0] == f"{key}~away" and drawing.points.digest == points.digest:
                    return self.without(other).with_item(key, Drawing(drawing.name, points))
        return self.with_item(key, Drawing(self.drawing_name(key), points))

    def with_drawing_put_away(self, key: str) -> Workspace:
        """Take a drawing off its board, which then shows the original points. It stays in the workspace."""
        if key not in self.drawings:
            return self
        return self.without(key).with_item(another_key(f"{key}~away"), self.drawings[key])

    def drawing_name(self, key: str) -> str:
        """The name that this drawing has, or will get with its first edit."""
        if key in self.drawings:
            return self.drawings[key].name
        source, _, example = origin_of(key).partition("/")
        titles = {**GENERATORS, **PRESETS, **TABLES, **{k: table.name for k, table in self.tables.items()}}
        title = titles.get(source, example if "." in source else "")
        return self._free_name(f"Drawing on {title}" if title else "Drawing", key)

    def _free_name(self, wanted: str, key: str) -> str:
        name = " ".join(wanted.split())[:LONGEST_NAME] or "Untitled"
        taken = {item.name for other, item in self.items.items() if other != key}
        numbered = (f"{name[: LONGEST_NAME - 7]} ({number})" for number in count(2))
        return name if name not in taken else next(other for other in numbered if other not in taken)


def _named(item: Item, name: str) -> Item:
    """A table that keeps its name is not copied, because a copy would have to be read again."""
    if name == item.name or isinstance(item, PracticeRecord):
        return item
    return replace(item, name=name) if isinstance(item, OwnTable) else item._replace(name=name)
