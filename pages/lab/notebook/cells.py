"""A notebook's cells and its file. Users' text enters code only through `literal`, and Markdown through `plain`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from iaa_core.counterparts import Estimator

_WIDTH = 88
_SYNTAX = re.compile(r"[`*\[\]<>&|~]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]")  # a _ inside a word is never emphasis


class Cell(NamedTuple):
    kind: str
    source: str


def markdown(*paragraphs: str) -> Cell:
    return Cell("markdown", "\n\n".join(filter(None, paragraphs)))


def code(*lines: str) -> Cell:
    return Cell("code", "\n".join(lines).strip("\n"))


def plain(text: object) -> str:
    """Text as Markdown that shows it as it is. Jupyter finds formulas in spite of escapes, but not across tags."""
    escaped = _SYNTAX.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(str(text).split()))
    return re.sub(r"[$\\]", lambda mark: f"<span>&#{ord(mark[0])};</span>", escaped)


def literal(value: object, opening: str = "") -> str:
    """`opening`, and then the value as Python code. A long list, dict or estimator takes several lines."""
    if isinstance(value, Estimator):
        arguments = [literal(item, f"{name}=") for name, item in value.parameters.items()]
        return bracketed(f"{opening}{value.name}(", arguments, ")")
    if isinstance(value, Mapping):
        return bracketed(f"{opening}{{", [literal(item, f"{literal(key)}: ") for key, item in value.items()], "}")
    if isinstance(value, list):
        return bracketed(f"{opening}[", list(map(literal, value)), "]", packed=True)
    if isinstance(value, np.generic):
        value = value.item()
    has_plain_quotes = isinstance(value, str) and '"' not in value and "'" not in value
    return opening + (f'"{repr(value)[1:-1]}"' if has_plain_quotes else repr(value))


def bracketed(opening: str, items: Sequence[str], closing: str, *, packed: bool = False) -> str:
    """Items between brackets: on one line if they fit, or else one to a line or, if `packed`, as many as fit."""
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= _WIDTH and "\n" not in line:
        return line
    lines: list[str] = []
    for item in items:
        if packed and lines and "\n" not in item and len(lines[-1]) + len(item) + 2 <= _WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append("    " + item.replace("\n", "\n    ") + ",")
    return "\n".join([opening, *lines, closing])


def as_json(cells: Iterable[Cell]) -> str:
    """The file, in version 4.5 of Jupyter's format."""
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    stored = [_stored(cell, position) for position, cell in enumerate(cells, 1)]
    return json.dumps({"cells": stored, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1) + "\n"


def _stored(cell: Cell, position: int) -> dict[str, Any]:
    stored = {"cell_type": cell.kind, "id": f"cell-{position}", "metadata": {}}
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if cell.kind == "code" else {}
    return stored | unrun | {"source": cell.source.splitlines(keepends=True)}
