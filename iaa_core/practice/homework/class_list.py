"""The students that a pasted class list names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from iaa_core.data.phrases import listed, quoted
from iaa_core.dot import printable
from iaa_core.errors import DataError

MOST_SHEETS = 500
LONGEST_NAME = 150
_LONGEST_LIST = 4 * MOST_SHEETS * LONGEST_NAME
_HEADING = re.compile(r"\b(names?|surname|students?|nomes?|alun[oa]s?|e-?mail)\b(?![@.])", re.IGNORECASE)


def students_in(class_list: str) -> list[str]:
    """One for each line that is not empty. The cells of a row from a spreadsheet are joined with spaces."""
    if len(class_list) > _LONGEST_LIST:
        raise DataError(f"The class list is too long. It can have up to {MOST_SHEETS} students, one on each line.")
    lines = (printable(" ".join(line.replace("\ufeff", "").split())) for line in class_list.splitlines())
    students = [line for line in lines if line.strip(" ,;")]
    if len(students) > MOST_SHEETS:
        raise DataError(f"The class list has {len(students):,} students. It can have up to {MOST_SHEETS}.")
    for student in students:
        if len(student) > LONGEST_NAME:
            advice = f"A name can have {LONGEST_NAME} characters. Put each student on a line of their own."
            raise DataError(f"The line {quoted(student)} is too long. {advice}")
    return students


def doubts_about(students: Sequence[str]) -> list[str]:
    """What may not be as the lecturer meant it. Every line gets a sheet all the same."""
    doubts = []
    if students and _HEADING.search(students[0]) and not any(map(_HEADING.search, students[1:])):
        doubts.append(f"The first line, {quoted(students[0])}, gets a sheet too. If it is a heading, delete it.")
    if len(students) == 1 and re.search("[,;]", students[0]):
        doubts.append("The list is one line, so it makes one sheet. Put each student on a line of their own.")
    if twice := [student for student, count in Counter(students).items() if count > 1]:
        doubts.append(f"The list has {listed(twice)} more than once. Each line gets a sheet with its own number.")
    return doubts
