"""Homework as a Moodle XML file: a category for each kind of problem, and a cloze question for each exercise."""

from __future__ import annotations

import base64
import io
import re
from collections.abc import Iterator

from iaa_core.practice.homework.answer_key import HOW_TO_ROUND
from iaa_core.practice.homework.sheets import Exercise, Homework, StudentSheet
from iaa_core.practice.marking import AllOf, Number, Part
from iaa_core.views.markup import Html, bold, join, note, paragraph, shortened
from pages.practice.exports.cloze import cloze_field
from pages.practice.exports.portable import Portable, inert, portable, xml_characters

_FILES = "@@PLUGINFILE@@"
_LONGEST_NAME = 255
_HOW_TO_TYPE = "Use a decimal point, unless Moodle asks for a comma. Do not type fractions or percentages."
"""Moodle in English reads 0,65 and 65% as 65, and 13/20 as 13."""
_HOW_TO_TICK = "Tick all that apply. A wrong tick loses the mark."


def moodle_xml(homework: Homework) -> bytes:
    file = io.BytesIO()
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
    file.writelines(entry.encode() for entry in _entries(homework))
    file.write(b"</quiz>\n")
    return file.getvalue()


def _entries(homework: Homework) -> Iterator[str]:
    """Moodle files each question under the category that came last before it."""
    digits = len(str(max((sheet.number for sheet in homework.sheets), default=0)))
    titles = {exercise.kind: exercise.title for sheet in homework.sheets for exercise in sheet.exercises}
    for kind, title in titles.items():
        yield _category(homework.title, title)
        for sheet in homework.sheets:
            for name, exercise in _named_exercises(sheet, kind, max(digits, 2)):
                yield _question(name, exercise)


def _named_exercises(sheet: StudentSheet, kind: str, digits: int) -> Iterator[tuple[str, Exercise]]:
    """A name is like "SVM margin, sheet 07, problem 3: Ada". Problems are counted over the whole sheet."""
    exercises = {i: exercise for i, exercise in enumerate(sheet.exercises, 1) if exercise.kind == kind}
    for position, exercise in exercises.items():
        problem = f", problem {position}" if len(exercises) > 1 else ""
        student = f": {sheet.student}" if sheet.student.strip() else ""
        yield _plain_name(f"{exercise.title}, sheet {sheet.number:0{digits}}{problem}{student}"), exercise


def _category(homework_title: str, kind_title: str) -> str:
    path = f"top/{_path_step(homework_title)}/{_path_step(kind_title)}"
    return f'<question type="category"><category>{_text(path)}</category></question>\n'


def _path_step(title: str) -> str:
    """A slash is doubled, and kept apart from the slashes of the path. Moodle skips a category called "top"."""
    name = _plain_name(title) or "Homework"
    return "“top”" if name == "top" else re.sub("^(?=/)|(?<=/)$", " ", name.replace("/", "//"))


def _plain_name(text: str) -> str:
    """Moodle deletes from a name whatever looks like a tag, and decodes entities. Full-width signs escape both."""
    name = xml_characters(" ".join(text.split())).replace("<", "＜").replace(">", "＞")
    return shortened(re.sub(r"&(?=#?\w+;)", "＆", name), _LONGEST_NAME)


def _question(name: str, exercise: Exercise) -> str:
    return (
        f'<question type="cloze">\n<name>{_text(name)}</name>\n'
        f"{_text_with_files('questiontext', _task(exercise))}\n"
        f"{_text_with_files('generalfeedback', _worked_solution(exercise))}\n"
        "</question>\n"
    )


def _task(exercise: Exercise) -> Portable:
    has_numbers = any(isinstance(part, Number) for part in exercise.parts)
    instructions = note(HOW_TO_ROUND, " ", _HOW_TO_TYPE) if has_numbers else ""
    text, pictures = portable(join(paragraph(bold(exercise.title)), exercise.question, instructions), _FILES)
    return Portable(join(text, *map(_labelled_field, exercise.parts)), pictures)


def _labelled_field(part: Part) -> Html:
    """In a div, because Moodle draws a choice as a block, which a paragraph cannot hold."""
    instruction = f" {_HOW_TO_TICK}" if isinstance(part, AllOf) else ""
    field = Html('<div style="margin:.6em 0"><b>{}:</b>{} {}</div>')
    return field.format(Html(inert(part.label)), instruction, Html(cloze_field(part)))


def _worked_solution(exercise: Exercise) -> Portable:
    """Moodle has no feedback for a box that was left empty, so the hint for too few ticks goes here."""
    answers = (Html("{}: <b>{}</b>").format(part.label, part.answer) for part in exercise.parts)
    too_few = (
        note(part.label, ", if you ticked only some of them: ", part.too_few)
        for part in exercise.parts
        if isinstance(part, AllOf) and len(part.right) > 1
    )
    return portable(join(paragraph(join(*answers, between=" · ")), *too_few, exercise.solution), _FILES)


def _text_with_files(tag: str, content: Portable) -> str:
    files = "".join(
        f'<file name="{name}" path="/" encoding="base64">{base64.b64encode(picture).decode()}</file>'
        for name, picture in content.pictures.items()
    )
    return f'<{tag} format="html">{_text(content.html)}{files}</{tag}>'


def _text(text: str) -> str:
    """CDATA, because Moodle's parser drops a space between two entities. No name or escaped HTML can hold its end."""
    return f"<text><![CDATA[{text}]]></text>"
