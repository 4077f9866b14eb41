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
from iaa_core.data.projection import project, projected_rows
from iaa_core.errors import DataError
from pages.workspace.table import OwnTable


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
    sheet: str
    target: str
    bins: int
    equal_widths: bool
    x: str = ""
    y: str = ""

    @classmethod
    def of(cls, key: str, table: OwnTable, *axes: str) -> TablePlane:
        bins = table.reading.bins
        return cls(key, _sheet(table), table.reading.target, bins, bool(bins) and table.meaning.equal_widths, *axes)

    @classmethod
    def of_origin(cls, origin: str) -> TablePlane | None:
        found = re.fullmatch(r"([^/]+)/([^/]*)/([^/]*)/([0-9]{1,2})(w?)/([^/]*)/([^/]*)", origin)
        if not found:
            return None
        table, sheet, target, bins, widths, x, y = map(unquote, found.groups())
        return cls(table, sheet, target, int(bins), bool(widths), x, y)

    @property
    def origin(self) -> str:
        names = self.sheet, self.target, self.x, self.y
        sheet, target, x, y = (quote(name, safe=" ").replace("~", "%7E") for name in names)
        return f"{self.table}/{sheet}/{target}/{self.bins}{'w' * self.equal_widths}/{x}/{y}"

    def with_its_class(self, table: OwnTable) -> OwnTable:
        """The table with this class column and cut. Raises DataError if it cannot have them."""
        if _sheet(table) != self.sheet:
            raise DataError("The drawing was made on another sheet.")
        if table.task == "classification" and TablePlane.of(self.table, table, self.x, self.y) == self:
            return table
        return table.with_target(self.target).with_cut(self.bins).with_meaning(equal_widths=self.equal_widths)

    def plotted(self, table: OwnTable) -> Plotted:
        """The table on this plane, also while one of its axes is set aside."""
        table = self.with_its_class(table)
        for axis in {self.x, self.y} & set(table.reading.aside):
            table = table.with_role(axis, "feature")
        reading = table.reading
        points = project(reading.dataset, self.x, self.y).points
        lines = table.cells.lines[reading.values.columns[reading.target].notna().to_numpy()]
        return Plotted(points, lines[projected_rows(reading.dataset, self.x, self.y)].tolist())


class Plotted(NamedTuple):
    points: Points
    lines: list[int]  # each point's line in the table's source, which no edit changes


def _sheet(table: OwnTable) -> str:
    return str(table.source.guesses.sheet or "")


def carried_over(drawn: Points, was: Plotted, now: Plotted) -> Points:
    """`drawn` was made by editing the points of `was`. Erase the same rows from `now`, and add the same points."""
    before, after = was.points, now.points
    if before.digest == after.digest:
        return drawn
    old, mine = _rows(before), _rows(drawn)
    erased, added = {was.lines[i] for i in _unmatched(old, mine)}, [mine[i] for i in _unmatched(mine, old)]
    remaining = [row for row, line in zip(_rows(after), now.lines, strict=True) if line not in erased]
    # A cut's classes are named after their ranges, which an edit may move.
    renamed = dict(zip(before.classes, after.classes, strict=False)) if _same_but_for_names(before, after) else {}
    rows = [*remaining, *((x, y, renamed.get(name, name)) for x, y, name in added)]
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
