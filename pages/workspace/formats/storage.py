"""The server's half of keeping a workspace in the browser. The other half is web/browser-storage.js.

Each item of the workspace is one record. A small file is inside its table's record. A large one travels in parts,
and the server holds it only while its table is in use.
"""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from iaa_core.errors import DataError
from iaa_core.stored import checked, damage_refused
from pages.workspace.drawings import Drawing
from pages.workspace.formats.packing import LARGEST_FILE, unpacked
from pages.workspace.formats.points import Json, points_from_json, points_json
from pages.workspace.formats.records import StoredPractice, StoredTable, plain_json, table_json
from pages.workspace.memory import LEDGER, PIECE
from pages.workspace.practice_record import PracticeRecord
from pages.workspace.source import Source, digest_of
from pages.workspace.table import OwnTable
from pages.workspace.workspace import PICTURES_HEADING, PLAIN_KINDS, Item, OwnLecture, PlainItem, Workspace

VERSION = 2
SMALL_FILE = 2**18
_READERS: dict[tuple[int, str], Callable[[Any], Item]] = {
    (2, "table"): lambda stored: checked(stored, StoredTable).item(),
    (2, "drawing"): lambda stored: Drawing(checked(stored["name"], str), points_from_json(stored["points"])),
    (2, "practice"): lambda stored: checked(stored, StoredPractice).item(),
    **{(2, kind.name): partial(checked, schema=plain) for plain, kind in PLAIN_KINDS.items()},
}


def record(item: Item, *, whole: bool = False) -> Json:
    """With `whole`, a large file is inside the record too."""
    if isinstance(item, PlainItem):
        return {"version": VERSION, "kind": PLAIN_KINDS[type(item)].name, **plain_json(item)}
    if isinstance(item, PracticeRecord):
        return {"version": VERSION, "kind": "practice", "name": item.name, "attempts": [*map(list, item.attempts)]}
    if isinstance(item, Drawing):
        return {"version": VERSION, "kind": "drawing", "name": item.name, "points": points_json(item.points)}
    parts = [] if whole else part_names(item.source)
    return {"version": VERSION, "kind": "table", "parts": parts, **table_json(item, with_content=not parts)}


def from_record(stored: Any) -> Item:
    with damage_refused():
        return _READERS[checked(stored["version"], int), stored["kind"]](stored)


def with_pictures_apart(change: Json, held: str) -> Json:
    """A lecture is kept at each pause in typing. Its pictures are sent only if their digest is not the one `held`."""
    stored = change["record"]
    if not stored or stored["kind"] != PLAIN_KINDS[OwnLecture].name or PICTURES_HEADING not in stored["text"]:
        return change
    words, heading, rest = stored["text"].rpartition(PICTURES_HEADING)
    digest = digest_of(rest.encode())
    pictures = {"digest": digest, "text": None if digest == held else heading + rest}
    return change | {"record": stored | {"text": words}, "pictures": pictures}


def part_names(source: Source) -> list[str]:
    starts = range(0, min(source.size, LARGEST_FILE), PIECE) if source.size > SMALL_FILE else ()
    return [f"{source.digest}/{number}" for number in range(len(starts))]


class Lasting(NamedTuple):
    """What the browser says of how safe the work is: see web/lasting.js."""

    persistent: bool  # whether it has promised not to delete its storage
    days: int | None  # since a file of all the work was saved, if one has been
    unsaved: bool  # whether there is work that is not in that file


@dataclass
class Storage:
    """What one tab's browser holds, as far as the server knows. A message is repeated until it is acknowledged."""

    _held: dict[str, Item] = field(default_factory=dict)
    _changes: list[Json] = field(default_factory=list)
    _count: int = 0
    _lacking: list[str] = field(default_factory=list)  # the parts that the browser's records need and it does not have
    _arrived: dict[str, bytes] = field(default_factory=dict)
    _heard: int = 0  # the number of the last item of the browser's news
    unreadable: set[str] = field(default_factory=set)  # the keys of records that could not be read. It keeps those too

    def with_news(self, news: Iterable[tuple[int, str, Any]], workspace: Workspace) -> Workspace:
        """Take in the records that the browser holds and this session has not heard of. None is a removed one."""
        fresh = [(number, key, stored) for number, key, stored in news if number > self._heard]
        for number, key, stored in fresh:
            self._heard = max(self._heard, number)
            self.unreadable.discard(key)
            if stored is None and self._held.pop(key, None) is not None:
                workspace = workspace.without(key)
            elif stored is not None:
                workspace = self._with_record(workspace, key, stored)
        return workspace

    def _with_record(self, workspace: Workspace, key: str, stored: Any) -> Workspace:
        try:
            item = from_record(stored)
        except DataError:
            self.unreadable.add(key)
            return workspace
        workspace = workspace.with_item(key, item)
        # Two tabs may each have left a practice record. The browser is then sent their sum, in place of both.
        self._note(key, item if isinstance(item, PracticeRecord) else workspace.items[key])
        return workspace

    def note_edits(self, workspace: Workspace, edits: Mapping[str, Any]) -> None:
        """The browser keeps its own edits to a drawing, even while the server is away, so none is sent back."""
        for key, points in edits.items():
            if points and key in workspace.drawings:
                self._note(key, workspace.drawings[key])

    def is_behind(self, workspace: Workspace) -> bool:
        return workspace.items != self._held

    def has_all(self, workspace: Workspace) -> bool:
        """Whether the browser has said that it holds all that the server could give it."""
        sources = [table.source for table in workspace.tables.values() if table.source.file is not None]
        unsent = any(name in self._lacking for source in sources for name in part_names(source))
        return not (unsent or self._changes or self.is_behind(workspace))

    def message(self, workspace: Workspace, needed: Iterable[str]) -> Json:
        """The changes to make, a part of a file to keep, and a part to send. `needed` names the tables in use."""
        items = workspace.items
        changed = [key for key, item in items.items() if self._held.get(key) != item]
        for key in [*changed, *(key for key in self._held if key not in items)]:
            self._count += 1
            stored = record(items[key]) if key in items else None
            self._changes = [change for change in self._changes if change["key"] != key]
            self._changes.append({"seq": self._count, "key": key, "record": stored})
            self._note(key, items.get(key))
        sources = [workspace.tables[key].source for key in needed if key in workspace.tables]
        wanted = [name for s in sources if s.file is None and not s.lost for name in part_names(s)]
        self._arrived = {name: part for name, part in self._arrived.items() if name in wanted}
        want = next((name for name in wanted if name not in self._arrived), None)
        progress = len(self._arrived) / max(len(wanted), 1)
        message = {"changes": self._changes, "keep": self._part_to_keep(workspace), "want": want, "progress": progress}
        return message | {"heard": self._heard}

    def take(self, report: Mapping[str, Any], workspace: Workspace) -> Workspace:
        """Hear from the browser. The workspace gains a file if the report held its last part."""
        self._changes = [change for change in self._changes if change["seq"] > report["ack"]]
        found, self._lacking = set(self._lacking) - set(report["lacking"]), report["lacking"]
        for key, table in workspace.tables.items():  # another tab was still writing its file when it was asked for
            if table.source.lost and found.intersection(part_names(table.source)):
                workspace = workspace.with_item(key, replace(table, source=replace(table.source, lost=False)))
        if not (part := report.get("part")):
            return workspace
        for source in (table.source for table in workspace.tables.values()):
            if source.file is None and part["name"] in (names := part_names(source)):
                with suppress(DataError), damage_refused():
                    self._arrived[part["name"]] = unpacked(base64.b64decode(part["text"]), PIECE)
                    if not all(name in self._arrived for name in names):
                        return workspace
                    content = b"".join(self._arrived.pop(name) for name in names)
                    if digest_of(content) == source.digest:
                        return workspace.with_file(source.digest, LEDGER.file(source.digest, content))
                return workspace.with_file(source.digest, None)
        return workspace

    def lightened(self, workspace: Workspace, needed: Iterable[str]) -> Workspace:
        """Let go of what is not in use: all that was derived from a table, and a large file that the browser holds."""
        tables = dict(workspace.tables)
        for key in tables.keys() - set(needed):
            table, parts = tables[key], part_names(tables[key].source)
            safe = parts and not self._changes and self._held.get(key) == table and not set(parts) & set(self._lacking)
            tables[key] = table.at_rest(with_content=not safe)
        return replace(workspace, tables=tables)

    def _note(self, key: str, item: Item | None) -> None:
        if item is None:
            del self._held[key]
        else:
            self._held[key] = item.at_rest(with_content=False) if isinstance(item, OwnTable) else item

    def _part_to_keep(self, workspace: Workspace) -> Json | None:
        for table in workspace.tables.values():
            names = part_names(table.source)
            for number, name in enumerate(names):
                if name in self._lacking and (file := table.source.file):
                    packed = base64.b64encode(file.pieces[number])
                    return {"name": name, "text": packed.decode(), "table": table.name, "progress": number / len(names)}
        return None
