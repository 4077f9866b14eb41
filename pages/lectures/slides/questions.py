"""What a step of a slide asks a live class."""

from __future__ import annotations

import re
from dataclasses import replace

from iaa_core.data.points import Box
from iaa_core.data.typed import typed_answer
from iaa_core.errors import DataError, FitError
from iaa_core.practice.marking import RELATIVE_TOLERANCE, OneOf
from pages.lectures.slides.lecture import BOARD, Question, Slide
from pages.lectures.slides.views import PRACTICE_PROBLEM, VIEWS
from pages.lessons.questions import Asked, Estimate, Tap
from pages.workspace.scene import Scene

INSIDE, OUTSIDE = "Inside the green box", "Outside the green box"
_WITHIN = 0.01
_QUESTION_LINE = re.compile(r"(?m)^ {0,3}> ?(.*)$")
_QUESTION_MARK = re.compile(r"(?m)\?[*_ ]*$")


def questions_at(slide: Slide, step: int) -> tuple[Question, ...]:
    """A Practice problem is a question, even if its slide does not say so."""
    is_problem = slide.view == PRACTICE_PROBLEM and step == 0
    return slide.steps[step].questions or ((Question(kind="view"),) if is_problem else ())


def asks(slide: Slide, step: int) -> bool:
    return bool(questions_at(slide, step))


def is_question(slide: Slide, step: int) -> bool:
    """Whether the next steps may hold an answer. classroom/web/lecture.js has the same rule, for the markup."""
    text = slide.steps[step].text
    return asks(slide, step) or bool(_QUESTION_LINE.search(text) or _QUESTION_MARK.search(text))


def asked(slide: Slide, step: int, scene: Scene) -> list[Asked]:
    """The parts of the question, for the scene on show. Raises DataError if it cannot be asked."""
    if not asks(slide, step):
        raise DataError("This step has no question.")
    parts: list[Asked] = []
    for question in questions_at(slide, step):
        if question.kind == "view":
            parts += _of_the_view(slide, scene)
        elif question.kind == "tap":
            parts.append(_tap(question, slide, step, scene))
        else:
            parts.append(_choice(question) if question.kind == "choice" else _estimate(question))
    return parts


def wording(slide: Slide, step: int) -> str:
    """The question as Markdown: the step's lines that start with >, or else the slide's title."""
    return "\n".join(_QUESTION_LINE.findall(slide.steps[step].text)).strip() or slide.title


def without_answers(slide: Slide) -> Slide:
    """The slide as far as its first question, with no right answer and no slip."""
    for at, step in enumerate(slide.steps):
        if is_question(slide, at):
            unmarked = tuple(
                Question(kind=each.kind, label=each.label, options=each.options) for each in step.questions
            )
            return replace(slide, steps=(*slide.steps[:at], replace(step, questions=unmarked)))
    return slide


def _choice(question: Question) -> OneOf:
    if len(question.options) < 2:
        raise DataError("A choice needs at least two options.")
    return OneOf(question.label, question.options, question.right, question.slips)


def _estimate(question: Question) -> Estimate:
    try:
        slips = [(typed_answer(answer), slip) for answer, slip in question.slips.items() if slip]
    except DataError as error:
        raise DataError(f"Each slip needs the number that it gives. {error}") from error
    usual = min(_WITHIN, RELATIVE_TOLERANCE * abs(question.value)) if question.value is not None else _WITHIN
    return Estimate(question.label, question.value, usual if question.within is None else question.within, slips)


def _tap(question: Question, slide: Slide, step: int, scene: Scene) -> Tap:
    if not slide.view:
        raise DataError("A tap needs a picture. Give the slide a view.")
    if (box := question.box) is None:
        return Tap(question.label)
    if not board_on_show(slide, step, scene):
        raise DataError("A tap can have a right place only on a slide that shows a board.")
    return Tap(question.label, (INSIDE, OUTSIDE), (INSIDE,), place_of=lambda x, y: _place_of(box, x, y), box=box)


def _place_of(box: Box, x: float, y: float) -> str:
    return INSIDE if box.left <= x <= box.right and box.bottom <= y <= box.top else OUTSIDE


def board_on_show(slide: Slide, step: int, scene: Scene) -> Box | None:
    """The edges of the board, if this step shows one."""
    panels = slide.panels_at(step)
    if not slide.view or (panels is not None and BOARD not in panels):
        return None
    points = VIEWS[slide.view].stage(scene).points
    return None if points is None else points.view


def _of_the_view(slide: Slide, scene: Scene) -> list[Asked]:
    view = VIEWS.get(slide.view)
    if view is None or view.asks is None:
        raise DataError("This slide's view has no question of its own.")
    try:
        return list(view.asks(scene))
    except FitError as error:
        raise DataError(str(error)) from error
