"""Orange's headers: a row of names with the types and roles in one or two rows below, or in flags such as "cD#name"."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TypeAlias

from iaa_core.data.readers.choices import Kind, Role
from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.header import recurs
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.table import Column

MISSING = ("~", "NA", ".")
_KINDS: dict[str, Kind] = {
    "c": "number", "continuous": "number", "numeric": "number",
    "d": "category", "discrete": "category", "categorical": "category",
}  # fmt: skip
_TEXTS = {"s", "string", "text", "t", "time"}
_TYPES = {*_KINDS, *_TEXTS}
_ROLES: dict[str, Role] = {
    "c": "class", "class": "class", "m": "aside", "meta": "aside", "i": "aside", "ignore": "aside",
    "w": "aside", "weight": "aside",
}  # fmt: skip
_LETTERS = re.compile("[cmiw][CDST]?|[CDST][cmiw]?")  # a role in lower case and a type in upper case, in any order

_Header: TypeAlias = tuple[list[str], list[str], Grid]  # each column's type, its flags, and the rows of data


def declarations(grid: Grid) -> tuple[list[tuple[str, str]], Grid] | None:
    """Each column's type and flags, and the rows of data, if the grid starts with a header of Orange's."""
    if len(grid) < 3 or not (header := _three_rows(grid) or _two_rows(grid)):
        return None
    types, flags, rest = header
    padding = [""] * int(grid.widths.max() + 1)
    return list(zip(types + padding, flags + padding, strict=False)), rest


def declare(column: Column, kind: str, flags: str) -> Column:
    role = next((_ROLES[word] for word in _words(flags) if word in _ROLES), "aside" if kind in _TEXTS else None)
    if " " in kind:  # the values themselves, in order
        return replace(column, kind="category", role=role, order=tuple(dict.fromkeys(_words(kind))))
    return replace(column, kind="category" if kind in _TEXTS else _KINDS.get(kind), role=role)


def declare_by_prefix(column: Column) -> Column:
    letters, _, name = column.name.partition("#")
    if not _LETTERS.fullmatch(letters) or not name[:1].strip():
        return column
    return declare(replace(column, name=name), *_type_and_role(letters))


def _three_rows(grid: Grid) -> _Header | None:
    """Names, types and flags."""
    types, flags = grid.row(1), grid.row(2)
    if not all(map(_are_flags, flags)):
        if grid.lines[1] + 1 == grid.lines[2] or grid.lines[0] + 1 < grid.lines[1]:
            return None
        flags = []  # their row is blank
    if any(cell and cell not in _TYPES and " " not in cell for cell in types):
        return None
    known = [cell in _TYPES for cell in types]
    # Rows of data may hold single letters too, but then the rows after them are no different.
    spelt_out = any(len(word) > 1 and word in _ROLES for cell in flags for word in _words(cell))
    spelt_out &= any(known) or not set(flags) <= set(_ROLES)
    rest = grid[3 if flags else 2 :]
    unlike = len(rest) > 0 and not set(rest.row(0)) <= {"", *_TYPES, *_ROLES}
    full = bool(flags) and all(flags) and not any(" " in cell or "=" in cell for cell in flags)
    return (types, flags, rest) if spelt_out or (2 * sum(known) > len(known) and unlike and not full) else None


def _two_rows(grid: Grid) -> _Header | None:
    """Names, and then types and roles together: "cD", "discrete class", "class" or "d"."""
    names, cells, below = grid.row(0), grid.row(1), grid.row(2)
    in_letters = any(_LETTERS.fullmatch(cell) and not cell.islower() for cell in cells)  # then c is not "continuous"
    types, flags = [], []
    for cell in cells:
        words = _words(cell)
        if in_letters and _LETTERS.fullmatch(cell):
            kind, flag = _type_and_role(cell)
        else:
            kind, flag = (words[0], cell[len(words[0]) :].strip()) if words and words[0] in _TYPES else ("", cell)
        types.append(kind)
        flags.append(flag)
    if not all(map(_are_flags, flags)) or grid.filled[0] < grid.filled[1] or any(map(is_number, names)):
        return None
    # Any of d, m, s, t and C may be a unit. Letters that are data come again, and stand above no numbers.
    has_class = any(_ROLES.get(word) == "class" for flag in flags for word in _words(flag))
    has_kind = any(kind in _KINDS and cell not in ("d", "C") for kind, cell in zip(types, cells, strict=True))
    if not (has_class or has_kind):
        return None
    above_numbers = any(cell and is_number(value) for cell, value in zip(cells, below, strict=False))
    unlike = above_numbers or any(len(cell) > 1 for cell in cells)
    if not unlike or any(cell and recurs(grid[1:], j) for j, cell in enumerate(cells)):
        return None
    return types, flags, grid[2:]


def _are_flags(cell: str) -> bool:
    """Roles, and any properties such as unit=cm, which have no use here."""
    return bool(re.search(r"\w=", cell)) or set(_words(cell)) <= set(_ROLES)


def _type_and_role(letters: str) -> tuple[str, str]:
    return "".join(filter(str.isupper, letters)).lower(), "".join(filter(str.islower, letters))


def _words(cell: str) -> list[str]:
    """A space within a word has a backslash before it."""
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", cell) if word]
