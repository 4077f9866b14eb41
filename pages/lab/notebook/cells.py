"""A notebook's cells and its file. Users' text enters code only through `literal`, and Markdown through `plain`."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

_WIDTH = 84
_LONG_DATA = 2_000  # characters
_SYNTAX = re.compile(r"[`*\[\]<>&|~]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]")  # a _ inside a word is never emphasis
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


class Cell(NamedTuple):
    kind: str
    source: str
    folded: bool = False


def markdown(*paragraphs: str) -> Cell:
    return Cell("markdown", "\n\n".join(filter(None, paragraphs)))


def code(*lines: str) -> Cell:
    return Cell("code", "\n".join(lines).strip("\n"))


def data(*lines: str) -> Cell:
    """Code that only holds values. Jupyter folds it away if it is long."""
    cell = code(*lines)
    return cell._replace(folded=len(cell.source) > _LONG_DATA)


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def plain(text: object) -> str:
    """Text as Markdown that shows it as it is. Jupyter finds formulas in spite of escapes, but not across tags."""
    escaped = _SYNTAX.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(str(text).split()))
    escaped = _LIST_NUMBER.sub(lambda mark: f"{mark[1]}&#{ord(mark[2])};", escaped)
    return re.sub(r"[$\\]", lambda mark: f"<span>&#{ord(mark[0])};</span>", escaped)


def literal(value: object) -> str:
    """A value as Python code, on one line."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str):
        return repr(value) if '"' in value or "'" in value else f'"{repr(value)[1:-1]}"'
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return repr(value)


def bracketed(opening: str, items: Sequence[str], closing: str, *, packed: bool = False) -> str:
    """Items between brackets: on one line if they fit, or else one to a line or, if `packed`, as many as fit."""
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= _WIDTH and "\n" not in line:
        return line
    lines: list[str] = []
    for item in items:
        if packed and lines and len(lines[-1]) + len(item) + 2 <= _WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append("    " + item.replace("\n", "\n    ") + ",")
    return "\n".join([opening, *lines, closing])


def listing(opening: str, values: Iterable[object]) -> str:
    """`opening`, and then the values as a list."""
    return bracketed(f"{opening}[", [literal(value) for value in values], "]", packed=True)


def keywords(options: Mapping[str, object]) -> list[str]:
    return [assignment(f"{name}=", value) for name, value in options.items()]


def assignment(opening: str, value: object) -> str:
    """`opening`, and then the value. A long list or dict takes several lines."""
    if isinstance(value, Mapping):
        pairs = [f"{literal(key)}: {literal(item)}" for key, item in value.items()]
        return bracketed(f"{opening}{{", pairs, "}", packed=True)
    return listing(opening, value) if isinstance(value, list) else opening + literal(value)


def as_json(cells: Iterable[Cell]) -> str:
    """The file, in version 4.5 of Jupyter's format."""
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    stored = [_stored(cell, position) for position, cell in enumerate(cells, 1)]
    return json.dumps({"cells": stored, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1) + "\n"


def _stored(cell: Cell, position: int) -> dict[str, Any]:
    metadata = {"jupyter": {"source_hidden": True}} if cell.folded else {}
    stored = {"cell_type": cell.kind, "id": f"cell-{position}", "metadata": metadata}
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if cell.kind == "code" else {}
    return stored | unrun | {"source": cell.source.splitlines(keepends=True)}
