"""How the items of a workspace are stored in links, scene files, slides and the browser."""

from __future__ import annotations

import base64
from dataclasses import asdict, replace

import numpy as np
from msgspec import Struct, to_builtins

from iaa_core.data.points import Points, checked_points
from iaa_core.data.readers.choices import Layout, Meaning
from iaa_core.stored import checked
from pages.workspace.editing import Edits, Settled
from pages.workspace.formats.points import Json
from pages.workspace.practice_record import MOST_ATTEMPTS, Attempt, PracticeRecord
from pages.workspace.source import Source
from pages.workspace.table import OwnTable
from pages.workspace.workspace import PlainItem


class StoredPractice(Struct):
    attempts: tuple[Attempt, ...] = ()

    def item(self) -> PracticeRecord:
        return PracticeRecord().merged(self.attempts[-MOST_ATTEMPTS:])


class StoredDrawing(Struct):
    x: list[float]
    y: list[float]
    labels: list[int]
    classes: list[str]
    axes: list[str]
    view: list[float]
    name: str = ""  # version 1 had none

    def points(self) -> Points:
        return checked_points(np.stack([self.x, self.y], axis=1), self.labels, self.classes, self.axes, self.view)


class _StoredSource(Struct):
    """A large file is kept apart from its record, which then has its `digest` and `size` in place of `content`."""

    file: bool
    layout: Layout
    guesses: Layout
    content: str | None = None
    digest: str = ""
    size: int = 0

    def source(self) -> Source:
        if self.content is None:
            return Source(self.digest, self.size, self.file, self.layout, self.guesses, stored=True)
        content = base64.b64decode(self.content, validate=True) if self.file else self.content.encode()
        source = Source.of_file(content)
        return replace(source, is_file=self.file, layout=self.layout, first_guesses=self.guesses, stored=True)


class _StoredEdits(Struct):
    changed: dict[int, dict[int, str]]
    added: tuple[dict[int, str], ...]
    deleted: tuple[int, ...]
    settled: tuple[Settled, ...]


class StoredTable(Struct, rename={"first_class": "class"}):
    """Whether the table can be read is not checked here. It is the table's own `problem`."""

    name: str
    source: _StoredSource
    meaning: Json
    edits: _StoredEdits
    notes: tuple[str, ...] | None
    cuts: dict[str, int | None]
    first_class: str | None
    names: dict[str, str] = {}

    def item(self) -> OwnTable:
        meaning = checked({"edition": 1, **self.meaning}, Meaning)
        edits = Edits(self.edits.changed, self.edits.added, self.edits.deleted)
        source, settled = self.source.source(), self.edits.settled
        return OwnTable(self.name, source, meaning, edits, settled, self.notes, self.cuts, self.first_class, self.names)


def plain_json(item: PlainItem) -> Json:
    return {name: to_builtins(value) for name, value in item._asdict().items()}


def table_json(table: OwnTable, *, with_content: bool = True) -> Json:
    source, edits = table.source, table.edits
    stored: Json = {"file": source.is_file, "layout": _chosen(source.layout), "guesses": _chosen(source.guesses)}
    if with_content and source.file:
        content = source.file.unpacked()
        stored["content"] = (base64.b64encode(content) if source.is_file else content).decode()
    else:
        stored |= {"digest": source.digest, "size": source.size}
    return {
        "name": table.name,
        "source": stored,
        "meaning": _chosen(table.meaning),
        "cuts": table.cuts,
        "class": table.class_column,
        "edits": {"changed": edits.changed, "added": edits.added, "deleted": edits.deleted, "settled": table.settled},
        "notes": table.notes,
    } | ({"names": table.names} if table.names else {})


def _chosen(choices: Layout | Meaning) -> Json:
    return {name: value for name, value in asdict(choices).items() if value is not None}
