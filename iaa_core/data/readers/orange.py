"""Orange's headers: a row of names, one of types and one of roles; or flags in the names, as in "cD#species"."""

from __future__ import annotations

import re
from dataclasses import replace

from iaa_core.data.readers.choices import Kind, Role
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.table import Column

_KINDS: dict[str, Kind] = {"c": "number", "continuous": "number", "d": "category", "discrete": "category"}
_TEXTS = {"s", "string", "text", "t", "time"}
_ROLES: dict[str, Role] = {
    "c": "class", "class": "class", "m": "aside", "meta": "aside", "i": "aside", "ignore": "aside",
    "w": "aside", "weight": "aside",
}  # fmt: skip


def declarations(grid: Grid) -> tuple[list[tuple[str, str]], Grid] | None:
    """Each column's type and flags, and the rows of data, if the grid starts with Orange's three rows."""
    if len(grid) < 3:
        return None
    types, flags = grid.row(1), grid.row(2)
    words = {word for cell in flags for word in cell.split() if "=" not in word}
    if not words <= set(_ROLES) and grid.lines[1] + 1 < grid.lines[2] and grid.lines[0] + 1 == grid.lines[1]:
        flags, words = [], set()  # the row of roles is blank
    known = [cell in _KINDS or cell in _TEXTS for cell in types]
    if not words <= set(_ROLES) or any(
        not plain and cell and " " not in cell for plain, cell in zip(known, types, strict=True)
    ):
        return None
    # Rows of data may hold single letters too, but then the rows after them are no different.
    spelt_out = any(len(word) > 1 for word in words) and (any(known) or not all(flags))
    rest = grid[3 if flags else 2 :]
    unlike = len(rest) > 0 and not set(rest.row(0)) <= {"", *_KINDS, *_TEXTS, *_ROLES}
    if not (spelt_out or (2 * sum(known) > len(known) and unlike and not (flags and all(flags)))):
        return None
    padding = [""] * int(grid.widths.max() + 1)
    return list(zip(types + padding, flags + padding, strict=False)), rest


def declare(column: Column, kind: str, flags: str) -> Column:
    role = next((_ROLES[word] for word in flags.split() if word in _ROLES), "aside" if kind in _TEXTS else None)
    if " " in kind:  # the values themselves, in order; a space within one has a backslash before it
        order = tuple(dict.fromkeys(value.replace("\\ ", " ") for value in re.split(r"(?<!\\) +", kind)))
        return replace(column, kind="category", role=role, order=order)
    return replace(column, kind="category" if kind in _TEXTS else _KINDS.get(kind), role=role)


def declare_by_prefix(column: Column) -> Column:
    match = re.fullmatch(r"([cmi]?)([CDST]?)#(\S.*)", column.name)
    if not match or not (match[1] or match[2]):
        return column
    return declare(replace(column, name=match[3]), match[2].lower(), match[1])
