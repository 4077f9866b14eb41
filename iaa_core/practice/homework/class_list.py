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
# A spreadsheet puts a cell with a line break in quotation marks, and doubles those that are in the cell.
_BROKEN_CELL = re.compile(r'(?<![^\t\n,;])"(?:[^"\t\n]|"")*\n(?:[^"\t]|"")*"(?![^\t\n,;])')
_ROW = re.compile(f"(?:{_BROKEN_CELL.pattern}|.)+")
_HEADING = re.compile(
    r"\b(name|surname|student|role|number|group|e-?mail|nome|alun[oa]|estudante|apelido|papel|n[úu]mero|nº|turma|nombre)"
    r"s?\b(?![@.])"
)
_HEADING_LINES = 3  # a title may stand above the heading


def students_in(class_list: str) -> list[str]:
    """One for each row that is not empty. The cells of a row from a spreadsheet are joined with spaces."""
    return list(numbered_students(class_list).values())


def numbered_students(class_list: str) -> dict[int, str]:
    """By the number of each one's sheet, which is that of their first line among the lines that are not empty."""
    if len(class_list) > _LONGEST_LIST:
        raise DataError(f"The class list is too long. It can have up to {MOST_SHEETS} students, one on each line.")
    students, lines = {}, 0
    for row in _rows(class_list):
        if (student := _tidy(_BROKEN_CELL.sub(_unquoted, row))).strip(" ,;"):
            students[lines + 1] = student
        lines += sum(bool(_tidy(line).strip(" ,;")) for line in row.splitlines())
    if len(students) > MOST_SHEETS:
        raise DataError(f"The class list has {len(students):,} students. It can have up to {MOST_SHEETS}.")
    for student in students.values():
        if len(student) > LONGEST_NAME:
            advice = f"A name can have {LONGEST_NAME} characters. Put each student on a line of their own."
            raise DataError(f"The line {quoted(student)} is too long. {advice}")
    return students


def doubts_about(students: Sequence[str]) -> list[str]:
    """What may not be as the lecturer meant it. Every student gets a sheet all the same."""
    doubts = []
    if heading := _heading(students):
        doubts.append(
            f"The line {quoted(heading)} gets a sheet too. If it is a heading, delete it before you hand out the "
            "sheets, because that changes every sheet after it."
        )
    if len(students) == 1 and re.search("[,;]", students[0]):
        doubts.append("The list is one line, so it makes one sheet. Put each student on a line of their own.")
    if twice := [student for student, count in Counter(students).items() if count > 1]:
        doubts.append(f"The list has {listed(twice)} more than once. Each line gets a sheet with its own number.")
    return doubts


def _rows(class_list: str) -> list[str]:
    return _ROW.findall(re.sub("\r\n?", "\n", class_list.replace("\ufeff", "")))


def _unquoted(cell: re.Match[str]) -> str:
    return cell[0][1:-1].replace('""', '"')


def _tidy(line: str) -> str:
    return printable(" ".join(line.split()))


def _heading(students: Sequence[str]) -> str:
    """An early line with a heading's word that no other line has, or a first line that alone has no digit or @."""
    words = [set(_HEADING.findall(student.lower())) for student in students]
    lines_with = Counter(word for own in words for word in own)
    for student, own in zip(students[:_HEADING_LINES], words, strict=False):
        if any(lines_with[word] == 1 for word in own):
            return student
    for sign in (r"\d", "@"):
        if len(students) > 2 and [s for s in students if not re.search(sign, s)] == [students[0]]:
            return students[0]
    return ""
