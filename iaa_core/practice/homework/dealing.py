"""Dealing problems to a class, like cards. The secret phrase shuffles one pack for each kind.

The same plan must give the same sheets in every release, so nothing here may change which problems are dealt.
"""

from __future__ import annotations

import hashlib
import unicodedata
from collections.abc import Generator
from dataclasses import replace
from itertools import count
from typing import Any, cast

import numpy as np
from numpy.random import RandomState

from iaa_core.cache import cached
from iaa_core.data.phrases import counted, quoted
from iaa_core.errors import DataError
from iaa_core.practice.homework.answer_key import tells_methods_apart
from iaa_core.practice.homework.class_list import MOST_SHEETS, numbered_students
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.practice.homework.sheets import Exercise, Homework, StudentSheet
from iaa_core.practice.kinds import KINDS, checked_kind
from iaa_core.practice.problem import CourseProblem

MOST_OF_A_KIND = 10  # on one sheet
MOST_PROBLEMS = 10_000  # on all the sheets
_BATCH = 10  # draws
_PATIENCE = 10  # batches in a row with nothing new, after which a kind has run out


def deal(plan: HomeworkPlan) -> Generator[float, None, Homework]:
    """Yields the share that is done, and returns the homework. Raises DataError if the plan cannot be met.

    The first sheet gets the first problems of each kind, so a student who is added at the end changes no other sheet.
    """
    students, counts = checked(plan)
    phrase = " ".join(unicodedata.normalize("NFKC", plan.phrase).casefold().split())
    hands: dict[int, list[Exercise]] = {sheet: [] for sheet in students}
    done, total = 0, max(students) * sum(counts.values())
    for kind, each in counts.items():
        needed = each * max(students)
        found: dict[CourseProblem, Exercise] = {}
        sizes = []
        for number in count():
            for problem, exercise in _batch(phrase, kind, number):
                found.setdefault(problem, exercise)
            if len(found) >= needed:
                break
            sizes.append(len(found))
            if number >= _PATIENCE and sizes[number - _PATIENCE] == len(found):
                raise DataError(_too_few(kind, len(found), max(students), each))
            yield (done + len(found)) / total
        pack = list(found.values())
        for sheet, hand in hands.items():
            hand += pack[(sheet - 1) * each : sheet * each]
        done += needed
    sheets = [StudentSheet(sheet, student, hands[sheet]) for sheet, student in students.items()]
    return Homework(plan.name, sheets, plan.phrase)


def checked(plan: HomeworkPlan) -> tuple[dict[int, str], dict[str, int]]:
    """The student of each sheet, who is "" without a class list, and how many problems a sheet has of each kind."""
    if not plan.phrase.strip():
        raise DataError("The secret phrase is empty.")
    students = numbered_students(plan.class_list)
    if not students and not 1 <= plan.versions <= MOST_SHEETS:
        raise DataError(f"The number of versions must be from 1 to {MOST_SHEETS}.")
    students = students or dict.fromkeys(range(1, plan.versions + 1), "")
    asked = {checked_kind(kind): each for kind, each in plan.counts}
    counts = {kind: asked[kind] for kind in KINDS if kind in asked}
    if not counts:
        raise DataError("Choose at least one kind of problem.")
    if not all(1 <= each <= MOST_OF_A_KIND for each in counts.values()):
        raise DataError(f"A sheet can have from 1 to {MOST_OF_A_KIND} problems of each kind that you choose.")
    if (on_a_sheet := sum(counts.values())) * max(students) > MOST_PROBLEMS:
        raise DataError(
            f"One piece of homework can have {MOST_PROBLEMS:,} problems in all. With {max(students)} sheets, that is "
            f"{MOST_PROBLEMS // max(students)} on each, and you have chosen {on_a_sheet}."
        )
    return students, counts


@cached
def _batch(phrase: str, kind: str, number: int) -> list[tuple[CourseProblem, Exercise]]:
    """Those of some draws that are fair to set. `replace` copies a problem without the models that solved it."""
    digest = hashlib.sha256(f"{kind}\n{number}\n{phrase}".encode()).digest()
    rng = RandomState(np.frombuffer(digest, "<u4"))
    drawn = (KINDS[kind].make(rng, homework=True) for _ in range(_BATCH))
    return [(replace(cast("Any", p)), Exercise.of(kind, p)) for p in drawn if tells_methods_apart(p.parts())]


def _too_few(kind: str, found: int, sheets: int, each: int) -> str:
    return (
        f"There are too few problems of the kind {quoted(KINDS[kind].title)}. {counted(sheets, 'sheet')} with "
        f"{each} on each need {sheets * each:,} different ones, and only {found:,} were found that tell the right "
        "method from its typical slips. Put fewer of this kind on each sheet, or make fewer sheets."
    )
