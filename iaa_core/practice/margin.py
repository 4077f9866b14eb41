"""The widest margin and its support vectors, for a few points on squared paper."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, Self

import numpy as np
from numpy.random import RandomState

from iaa_core.data.points import Box
from iaa_core.linear import SVM
from iaa_core.linear.machine import Machine
from iaa_core.practice.marking import AllOf, Number, Part
from iaa_core.practice.problem import pick
from iaa_core.views import palette
from iaa_core.views.frame import Lines, Mark
from iaa_core.views.linear.arithmetic import margin_working
from iaa_core.views.linear.marks import street_marks
from iaa_core.views.markup import Html, chip, join, paragraph, styled

NAMES = "ABCDEFGH"
SIZE = 8
_PAPER = list(product(range(SIZE + 1), range(SIZE + 1)))
_VIEW = Box(-0.4, SIZE + 0.4, -0.4, SIZE + 0.4)
_NORMALS = ((2, 0), (0, 2), (3, 0), (0, 4), (1, 1), (1, -1), (2, 2), (2, -2), (1, 2), (2, 1), (2, -1), (-1, 2))


@dataclass(frozen=True)
class MarginProblem:
    title: ClassVar[str] = "SVM margin"
    points: tuple[tuple[int, int], ...]
    signs: tuple[int, ...]

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """One point faces a point of the other class, or a pair of them, straight across the street."""
        count = 8 if homework else 7
        normals = (*_NORMALS, (1, 3), (3, 1), (3, -1), (-1, 3), (2, 3), (3, -2)) if homework else _NORMALS
        while True:
            (a, b), (x, y), side = pick(rng, normals), pick(rng, _PAPER), pick(rng, (1, -1))
            along = (-b // math.gcd(a, b), a // math.gcd(a, b))
            facing = [(x + a + t * along[0], y + b + t * along[1]) for t in pick(rng, ((0,), (-1, 1), (-1, 2)))]
            across = {(u, v): (a * (u - x) + b * (v - y)) / (a * a + b * b) for u, v in _PAPER}  # 0 to 1 in the street
            behind, beyond = [p for p in _PAPER if across[p] < -0.3], [p for p in _PAPER if across[p] > 1.3]
            if min(len(behind), len(beyond)) < 12 or not all(point in across for point in facing):
                continue
            signs = {(x, y): side} | dict.fromkeys(facing, -side)
            while len(signs) < 3 + len(facing):
                signs[pick(rng, behind)] = side
            while len(signs) < count:
                signs[pick(rng, beyond)] = -side
            points = tuple(sorted(signs))
            return cls(points, tuple(signs[point] for point in points))

    @property
    def names(self) -> list[str]:
        return list(NAMES[: len(self.points)])

    @cached_property
    def machine(self) -> Machine:
        return SVM(C=math.inf).fit(self.points, self.signs).machines_[0]

    def question(self) -> Html:
        named = list(zip(self.names, self.points, self.signs, strict=True))
        classes = [
            paragraph(chip(label, name), ": ", ", ".join(f"{n} {point}" for n, point, s in named if s == sign))
            for label, name, sign in ((1, "y = +1", 1), (0, "y = −1", -1))
        ]
        task = "A hard-margin linear SVM is trained on these points. Which are its support vectors, and how wide is "
        return join(paragraph(task, "its margin, from one edge to the other?"), *classes, self._picture([]))

    def parts(self) -> list[Part]:
        machine = self.machine
        support = [NAMES[row] for row in sorted(machine.rows[machine.is_support])]
        slips = [
            (machine.width / 2, "That is the distance from the boundary to one edge. The width is 2/‖w‖."),
            (machine.norm, "That is ‖w‖. The width is 2/‖w‖."),
            (2 / machine.norm**2, "Take the square root: the width is 2/‖w‖, not 2/‖w‖²."),
            (machine.width**2, "That is the square of the width."),
        ]
        too_few = "At least one is missing. Every point on either edge of the margin is a support vector."
        too_many = "At least one of those is outside the margin: deleting it would change nothing."
        return [
            AllOf("Support vectors", self.names, support, too_few, too_many),
            Number("Width of the margin", machine.width, slips),
        ]

    def hints(self) -> list[Html]:
        return [
            paragraph("Draw a line around each class, as tight as an elastic band. These are their outlines."),
            paragraph("Find the shortest link between the two outlines. It may end at a point, or between two points."),
            paragraph(
                "At each end of that link, draw a line at a right angle to it. These are the edges of the margin, "
                "and every point on them is a support vector."
            ),
            paragraph("The width is the length of the link. If it goes a across and b up, that is √(a² + b²)."),
        ]

    def solution(self) -> Html:
        machine = self.machine
        assert machine.w is not None
        working = margin_working(machine, np.array(self.points, dtype=float), self.names)
        return join(
            self._picture(street_marks(_VIEW, machine.w, machine.b)),
            paragraph("The widest street is square to the shortest link between the outlines of the two classes."),
            styled("iaa-practice-beside", working),
        )

    def _picture(self, street: Sequence[Mark]) -> Html:
        """The named points on a numbered grid, 30 pixels to the unit."""
        parts = []
        for i in range(SIZE + 1):
            parts.append(f'<path d="M{30 * i} 0V{-30 * SIZE}M0 {-30 * i}H{30 * SIZE}" stroke="#868b9855"/>')
            parts.append(f'<text x="{30 * i}" y="20">{i}</text><text x="-18" y="{-30 * i}">{i}</text>')
        for lines in (mark for mark in street if isinstance(mark, Lines)):
            look = f'fill-opacity="{lines.fill}" stroke="currentColor" stroke-width="{lines.width}"'
            look += ' stroke-dasharray="6 4"' * (lines.dash == "dashed")
            for path in lines.paths:
                parts.append(f'<polyline points="{" ".join(f"{30 * x:.1f},{-30 * y:.1f}" for x, y in path)}" {look}/>')
        for name, (x, y), sign in zip(self.names, self.points, self.signs, strict=True):
            colour, glyph = palette.colour(sign > 0), palette.glyph(sign > 0)
            parts.append(f'<text x="{30 * x}" y="{-30 * y}" font-size="26" fill="{colour}">{glyph}</text>')
            parts.append(f'<text x="{30 * x + 13}" y="{-13 - 30 * y}" font-weight="700">{name}</text>')
        return Html(
            '<svg viewBox="-28 -262 290 290" role="img" aria-label="The points on a grid" fill="currentColor" '
            'font-size="15" text-anchor="middle" dominant-baseline="central" style="max-width:100%;{}">{}</svg>'
        ).format("width:15em;float:right" if street else "width:21em", Html("".join(parts)))
