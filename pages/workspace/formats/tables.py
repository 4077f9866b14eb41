"""A visitor's table as JSON, for links, scene files and the browser's storage. docs/sharing.md gives the fields."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from iaa_core.data.readers.choices import Layout, Meaning
from iaa_core.stored import of_type, one_of, text, texts
from pages.workspace.cells import settled_from_json
from pages.workspace.editing import Edits
from pages.workspace.formats.points import Json
from pages.workspace.source import Source, digest_of
from pages.workspace.table import OwnTable


def table_json(table: OwnTable, *, with_content: bool = True) -> Json:
    source, edits = table.source, table.edits
    if with_content and source.content is not None:
        content: Json = {
            "content": base64.b64encode(source.content).decode() if source.is_file else source.content.decode()
        }
    else:
        content = {"digest": source.digest, "size": source.size}
    return {
        "name": table.name,
        "source": {"file": source.is_file, "layout": _chosen(source.layout), "guesses": _chosen(source.guesses)}
        | content,
        "meaning": _chosen(table.meaning),
        "cuts": table.cuts,
        "class": table.class_column,
        "edits": {"changed": edits.changed, "added": edits.added, "deleted": edits.deleted, "settled": table.settled},
        "notes": table.notes,
    }


def table_from_json(stored: Any) -> OwnTable:
    """Checks the form of every part, under `damage_refused`. Whether the table can be read is its own `problem`."""
    edits = stored["edits"]
    return OwnTable(
        text(stored["name"]),
        _source(stored["source"]),
        _meaning(stored["meaning"]),
        Edits(
            {int(row): _cells(cells) for row, cells in edits["changed"].items()},
            tuple(map(_cells, edits["added"])),
            tuple(of_type(row, int) for row in edits["deleted"]),
        ),
        tuple(map(settled_from_json, edits["settled"])),
        None if stored["notes"] is None else texts(stored["notes"]),
        {text(name): of_type(bins, int) for name, bins in stored["cuts"].items()},
        of_type(stored["class"], str, None),
    )


def _chosen(choices: Layout | Meaning) -> Json:
    return {name: value for name, value in asdict(choices).items() if value is not None}


def _source(stored: Any) -> Source:
    is_file, layouts = of_type(stored["file"], bool), (_layout(stored["layout"]), _layout(stored["guesses"]))
    if "content" not in stored:
        return Source(text(stored["digest"]), of_type(stored["size"], int), is_file, *layouts)
    content = base64.b64decode(stored["content"], validate=True) if is_file else stored["content"].encode()
    return Source(digest_of(content), len(content), is_file, *layouts, content)


def _layout(stored: Any) -> Layout:
    skip = of_type(stored.get("skip"), int, None)
    return Layout(
        of_type(stored.get("sheet"), str, int, None),
        of_type(stored.get("encoding"), str, None),
        of_type(stored.get("separator"), str, None),
        skip and max(skip, 0),
        of_type(stored.get("header"), bool, None),
        texts(stored["like"]) if "like" in stored else None,
    )


def _meaning(stored: Any) -> Meaning:
    return Meaning(
        of_type(stored.get("target"), str, None),
        one_of(stored.get("decimal"), None, *".,"),
        texts(stored["missing"]) if "missing" in stored else None,
        of_type(stored.get("merge_case"), bool, None),
        {text(name): one_of(kind, "number", "category") for name, kind in stored["kinds"].items()},
        {text(name): of_type(used, bool) for name, used in stored["used"].items()},
        of_type(stored.get("bins"), int, None),
        of_type(stored["equal_widths"], bool),
        {text(name): texts(marks) for name, marks in stored.get("missing_in", {}).items()},
        one_of(stored.get("edition", 1), 1, 2),
    )


def _cells(stored: Any) -> Mapping[int, str]:
    return {int(column): text(cell) for column, cell in stored.items()}
