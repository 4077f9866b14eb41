"""The answers as CSV: one row for each part of each student's problems."""

from __future__ import annotations

import pandas as pd

from iaa_core.data.writing import table_csv
from iaa_core.practice.homework.answer_key import Accepted, also_right
from iaa_core.practice.homework.sheets import Homework
from iaa_core.practice.marking import Number, Part

_COLUMNS = ["Sheet", "Student", "Problem", "Kind", "Part", "Answer", "Tolerance", "Also right"]


def answers_csv(homework: Homework) -> bytes:
    rows = [
        [sheet.number, sheet.student, number, exercise.title, part.label, *_answer(part), _others(part)]
        for sheet in homework.sheets
        for number, exercise in enumerate(sheet.exercises, 1)
        for part in exercise.parts
    ]
    answers = pd.DataFrame(rows, columns=_COLUMNS)
    return table_csv(answers if any(answers["Also right"]) else answers.drop(columns="Also right"))


def _others(part: Part) -> str:
    return " or ".join(f"{each.value:f}" for each in also_right(part))


def _answer(part: Part) -> list[str]:
    return [f"{figure:f}" for figure in Accepted.around(part.value)] if isinstance(part, Number) else [part.answer, ""]
