"""The students' sheets and the answer key, each as one HTML file that prints on A4."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

from iaa_core.data.phrases import counted
from iaa_core.formatting import number
from iaa_core.practice.homework.answer_key import HOW_TO_ROUND, Accepted, also_right
from iaa_core.practice.homework.sheets import Exercise, Homework, StudentSheet
from iaa_core.practice.marking import Number, OneOf, Part
from iaa_core.views.markup import Html, join, note, paragraph, table
from pages.lessons.paper import page

_STYLES = ("markup", "trees", "bayes", "neural", "evaluate", "practice")
_HOW_TO_PRINT = Html(
    '<p class="screen-only">Print this page from your browser, on one side of the paper, or save it as a PDF. '
    "Each student starts on a new page.</p>"
)
# On a screen, which may be a projector, the phrase is hidden until it is asked for.
_PHRASE = Html(
    '<p class="phrase">Keep this page from the students. <label><input type="checkbox" autocomplete="off"> '
    "Show the secret phrase.</label> <span>The secret phrase is <b>{}</b>.</span></p>"
)
# A browser repeats the head of a table on every page, so every page has its student's name.
_SHEET = Html(
    '<table class="sheet" role="presentation"><thead><tr><td><header><span>{title}</span> <h1>{whose}</h1></header>'
    "</td></tr></thead><tbody>{rows}</tbody></table>\n"
)
_ROW = Html('<tr><td class="iaa-body">{}</td></tr>')
_PROBLEM = Html(
    '<article class="{}"><h2>{}. {}</h2><div class="question">{}</div><div class="beside">{}</div></article>'
)


def sheets_html(homework: Homework) -> bytes:
    return _file(homework.title, [_HOW_TO_PRINT], homework, _for_student)


def key_html(homework: Homework) -> bytes:
    """Its first page says how to make the sheets again. Without it, each student can be given their part."""
    title, kinds = f"Answer key: {homework.title}", Counter(each.title for each in homework.sheets[0].exercises)
    cover = Html('<div class="iaa-body cover"><h1>{}</h1>{}{}{}</div>').format(
        title,
        _PHRASE.format(homework.phrase),
        paragraph(
            f"With the same list and these problems, it gives the {counted(len(homework.sheets), 'sheet')} again."
        ),
        table(["Kind", "On each sheet"], kinds.items()),
    )
    return _file(title, [_HOW_TO_PRINT, cover], homework, _for_marker)


def _file(
    title: str, opening: list[Html], homework: Homework, rows_of: Callable[[StudentSheet], Iterable[Html]]
) -> bytes:
    sheets = (
        _SHEET.format(title=title, whose=_whose(sheet), rows=join(*map(_ROW.format, rows_of(sheet))))
        for sheet in homework.sheets
    )
    file = io.BytesIO()
    file.writelines(map(str.encode, page(title, _STYLES, Path(__file__).with_suffix(".css"), chain(opening, sheets))))
    return file.getvalue()


def _whose(sheet: StudentSheet) -> Html:
    if sheet.student:
        return Html("<bdi>{}</bdi> <small>Sheet {}</small>").format(sheet.student, sheet.number)
    return Html("Sheet {}").format(sheet.number)


def _for_student(sheet: StudentSheet) -> list[Html]:
    name = Html() if sheet.student else Html('<p class="answer"><span>Name</span><i></i></p>')
    first, *others = (
        _PROBLEM.format("to-solve", n, exercise.title, exercise.question, join(*map(_blank, exercise.parts)))
        for n, exercise in enumerate(sheet.exercises, 1)
    )
    return [name + note("Show your working. ", HOW_TO_ROUND) + first, *others]


def _blank(part: Part) -> Html:
    if isinstance(part, Number):
        return Html('<p class="answer"><span>{}</span><i></i></p>').format(part.label)
    shape, how = ("round", "choose one") if isinstance(part, OneOf) else ("square", "choose all that apply")
    options = join(*(Html('<span class="{}">{}</span>').format(shape, each) for each in part.options), between=" ")
    return Html('<p class="choice"><span>{} <small>({})</small></span> {}</p>').format(part.label, how, options)


def _for_marker(sheet: StudentSheet) -> list[Html]:
    numbered = list(enumerate(sheet.exercises, 1))
    answers = [[n, part.label, *_answer(part)] for n, exercise in numbered for part in exercise.parts]
    at_a_glance = Html('<div class="answers">{}</div>').format(
        table(["Problem", "Part", "Answer", "Tolerance"], answers)
    )
    others = (_also_right(n, part) for n, exercise in numbered for part in exercise.parts)
    return [join(at_a_glance, *others), *(_worked(n, exercise) for n, exercise in numbered)]


def _answer(part: Part) -> tuple[str, str]:
    if not isinstance(part, Number):
        return part.answer, ""
    value, tolerance = Accepted.around(part.value)
    return f"{value:f}".replace("-", "−"), f"± {tolerance:f}"


def _also_right(position: int, part: Part) -> Html:
    if not (values := [f"{each.value:f}" for each in also_right(part)]):
        return Html()
    return note(
        f"Problem {position}, {part.label}: rounding on the way gives {' or '.join(values)}. That is right too."
    )


def _worked(position: int, exercise: Exercise) -> Html:
    """On paper, nothing can be unfolded."""
    solution = Html(str(exercise.solution).replace("<details >", "<details open>"))
    return _PROBLEM.format("solved", position, exercise.title, exercise.question, solution) + _slips(exercise.parts)


def _slips(parts: Iterable[Part]) -> Html:
    """They tell the marker what a wrong answer came from."""
    lines = [
        paragraph(Html("<b>{}</b> ").format(f"{part.label}: {number(round(value, 12))}."), hint)
        for part in parts
        if isinstance(part, Number)
        for value, hint in part.slips
    ]
    return Html('<div class="slips"><h3>Typical slips</h3>{}</div>').format(join(*lines)) if lines else Html()
