"""A drawing: points that a visitor has edited on a board.

Its key starts with its origin, which names the data that it was made on: `blank`, `moons/200/0.2/0`, `iris/<x>/<y>`,
`<page>.<view>/<example>`, or what `TablePlane` writes. Several drawings of one origin differ in suffixes like `~3f9a`.
"""

from __future__ import annotations

import re
import secrets
from collections import Counter
from typing import NamedTuple
from urllib.parse import quote, unquote

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import MOST_CLASSES, MOST_POINTS, Box, Points
from iaa_core.data.projection import project
from iaa_core.workspace.table import OwnTable


class Drawing(NamedTuple):
    name: str
    points: Points


def origin_of(key: str) -> str:
    return re.sub(r"(~[0-9a-z]+)+$", "", key)


def another_key(key: str) -> str:
    """A key of the same origin that no tab has used."""
    return f"{key}~{secrets.token_hex(4)}"


class TablePlane(NamedTuple):
    """How a visitor's table was put on the board. A drawing's points have a meaning only with these choices."""

    table: str  # its key in the workspace
    target: str
    bins: int
    equal_widths: bool
    x: str = ""
    y: str = ""

    @classmethod
    def of(cls, key: str, table: OwnTable, *axes: str) -> TablePlane:
        reading = table.reading
        return cls(key, reading.target, reading.bins, bool(reading.bins) and table.meaning.equal_widths, *axes)

    @classmethod
    def of_origin(cls, origin: str) -> TablePlane | None:
        found = re.fullmatch(r"([^/]+)/([^/]*)/([0-9]{1,2})(w?)/([^/]*)/([^/]*)", origin)
        if not found:
            return None
        table, target, bins, widths, x, y = map(unquote, found.groups())
        return cls(table, target, int(bins), bool(widths), x, y)

    @property
    def origin(self) -> str:
        target, x, y = (quote(name, safe=" ").replace("~", "%7E") for name in (self.target, self.x, self.y))
        return f"{self.table}/{target}/{self.bins}{'w' * self.equal_widths}/{x}/{y}"

    def with_its_class(self, table: OwnTable) -> OwnTable:
        """The table with this class column and cut."""
        if not table.problem and TablePlane.of(self.table, table, self.x, self.y) == self:
            return table
        return table.with_meaning(target=self.target, bins=self.bins, equal_widths=self.equal_widths)

    def points(self, table: OwnTable) -> Points:
        return project(self.with_its_class(table).dataset, self.x, self.y).points


def carried_over(drawn: Points, before: Points, after: Points) -> Points:
    """`drawn` was made by editing `before`. Erase the same points from `after`, and add the same ones to it."""
    if before.digest == after.digest:
        return drawn
    old, new, mine = _rows(before), _rows(after), _rows(drawn)
    erased, added = _unmatched(old, mine), [mine[i] for i in _unmatched(mine, old)]
    gone = [old[i] for i in erased]
    kept = set(_unmatched(new, gone))
    if len(old) == len(new):  # an erased row whose values have changed is still in its place
        kept -= {erased[i] for i in _unmatched(gone, new)}
    # A cut's classes are named after their ranges, which an edit may move.
    renamed = dict(zip(before.classes, after.classes, strict=False)) if _same_but_for_names(before, after) else {}
    rows = [*(new[i] for i in sorted(kept)), *((x, y, renamed.get(name, name)) for x, y, name in added)]
    own_classes = (name for name in drawn.classes if name not in before.classes)
    classes = tuple(dict.fromkeys([*after.classes, *own_classes, *(name for _, _, name in rows)]))
    if len(rows) > MOST_POINTS or len(classes) > MOST_CLASSES:
        return drawn
    xy = np.array([row[:2] for row in rows], dtype=float).reshape(-1, 2)
    labels = np.array([classes.index(row[2]) for row in rows], dtype=np.intp)
    return Points(xy, labels, classes, after.axes, _holding(after.view, xy))


_Row = tuple[float, float, str]


def _rows(points: Points) -> list[_Row]:
    return [(x, y, points.classes[k]) for (x, y), k in zip(points.xy.tolist(), points.labels.tolist(), strict=True)]


def _unmatched(rows: list[_Row], others: list[_Row]) -> list[int]:
    """The positions of the rows that are left when each of `others` has cancelled one equal row."""
    spare, positions = Counter(others), []
    for i, row in enumerate(rows):
        spare[row] -= 1
        if spare[row] < 0:
            positions.append(i)
    return positions


def _same_but_for_names(before: Points, after: Points) -> bool:
    """Whether both have the classes of one cut: "1: …", "2: …" and so on."""
    numbers = [[name.partition(": ")[0] for name in points.classes] for points in (before, after)]
    return numbers[0] == numbers[1]


def _holding(view: Box, xy: Floats) -> Box:
    (left, bottom), (right, top) = xy.min(axis=0, initial=np.inf), xy.max(axis=0, initial=-np.inf)
    inside = view.left <= left and right <= view.right and view.bottom <= bottom and top <= view.top
    return view if inside else Box.around(xy)
