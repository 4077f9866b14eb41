"""Homework that has been set: each student's sheet, with its questions, answers and worked solutions."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from iaa_core.practice.marking import Part
from iaa_core.practice.problem import CourseProblem
from iaa_core.views.markup import Html


@dataclass(frozen=True)
class Exercise:
    """A problem, written out. A large class has thousands, so the text is kept compressed."""

    kind: str
    title: str
    parts: Sequence[Part]
    _question: bytes
    _solution: bytes

    @classmethod
    def of(cls, kind: str, problem: CourseProblem) -> Exercise:
        question, solution = (zlib.compress(html.encode()) for html in (problem.question(), problem.solution()))
        return cls(kind, problem.title, problem.parts(), question, solution)

    @property
    def question(self) -> Html:
        return Html(zlib.decompress(self._question).decode())

    @property
    def solution(self) -> Html:
        return Html(zlib.decompress(self._solution).decode())


class StudentSheet(NamedTuple):
    """`number` counts from 1. `student` is "" if there is no class list."""

    number: int
    student: str
    exercises: Sequence[Exercise]


class Homework(NamedTuple):
    """Every sheet has the same kinds in the same order. `title` and the students' names are the lecturer's text."""

    title: str
    sheets: Sequence[StudentSheet]
    phrase: str = ""
