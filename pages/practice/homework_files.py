"""The sheets of one homework plan: their progress, the first one as a preview, and the files to download."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import streamlit as st

from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.errors import DataError
from iaa_core.jobs import Job, finished, passing_on
from iaa_core.practice.homework.class_list import doubts_about, students_in
from iaa_core.practice.homework.dealing import deal
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.practice.homework.sheets import Homework
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, paragraph
from pages.live.scheduler import LONG, SCHEDULER
from pages.live.stage import Sheet, Stage, Work
from pages.practice.exports.answers_csv import answers_csv
from pages.practice.exports.moodle import moodle_xml
from pages.practice.exports.printing import key_html, sheets_html
from pages.shell import downloads
from pages.shell.live_view import live_view
from pages.shell.visitor import LiveView
from pages.workspace.downloads import file_stem
from pages.workspace.scene import Scene

_VIEW = "practice.homework"
_SHORT_PHRASE = 12  # characters
_MOST_PREVIEWED = 20  # problems
_FILES = {
    "Sheets": ("sheets.html", sheets_html),
    "Answer key": ("answer key.html", key_html),
    "Answers (CSV)": ("answers.csv", answers_csv),
    "Moodle XML": ("moodle.xml", moodle_xml),
}


def show(plan: HomeworkPlan, on_use: Callable[[], None]) -> None:
    """`on_use` is called when a file has been asked for."""
    live_view(_VIEW, partial(_stage, plan), offer=partial(_offer, plan, on_use))


def _stage(plan: HomeworkPlan, scene: Scene) -> Stage:
    def job() -> Job[Sheet]:
        try:
            homework = yield from deal(plan)
        except DataError as error:
            refusal = Frame(hint=str(error))
            return Sheet(lambda values: refusal, result=refusal)
        return Sheet(lambda values: Frame(panels=_preview(homework), notes=_doubts(plan, homework)), result=homework)

    return Work("Making the sheets", job(), pauses=False).stage(scene, _VIEW)


def _preview(homework: Homework) -> list[Panel]:
    sheets, first = homework.sheets, homework.sheets[0]
    whose = f", from {quoted(first.student)} to {quoted(sheets[-1].student)}" if first.student and sheets[1:] else ""
    summary = paragraph(
        f"There {'is' if len(sheets) == 1 else 'are'} {counted(len(sheets), 'sheet')} with "
        f"{counted(len(first.exercises), 'problem')}{whose}. No problem is set twice."
    )
    problems = (
        Html("<p><b>{}. {}</b></p>{}{}").format(
            n, exercise.title, exercise.question, note("To find: ", " · ".join(part.label for part in exercise.parts))
        )
        for n, exercise in enumerate(first.exercises[:_MOST_PREVIEWED], 1)
    )
    more = len(first.exercises) - _MOST_PREVIEWED
    rest = note(f"The sheet has {more} more.") if more > 0 else ""
    return [Panel(join(summary, note("These are the problems of the first sheet."), *problems, rest), name="homework")]


def _doubts(plan: HomeworkPlan, homework: Homework) -> list[str]:
    doubts = doubts_about(students_in(plan.class_list))
    if broken := [sheet.student for sheet, after in pairwise(homework.sheets) if after.number > sheet.number + 1]:
        doubts.append(
            f"A cell has a line break in {listed(broken)}. Such a row gets one sheet, and the next number is not used."
        )
    if len(homework.phrase) < _SHORT_PHRASE:
        doubts.append("This phrase is short. A student who guesses it can make the answer key.")
    return doubts


def _offer(plan: HomeworkPlan, on_use: Callable[[], None], view: LiveView) -> None:
    """The view's result is the homework, a refusal, or None while the sheets are being made."""
    refused = isinstance(view.result, Frame)
    with st.container(key="iaa-homework-files", horizontal=True, gap="xsmall"):
        for label, (name, write) in _FILES.items():
            look = {"type": "primary" if label == "Sheets" else "secondary", "icon": ":material/download:"}
            content, file = partial(_written, plan, write), f"{file_stem(plan.name)} {name}"
            downloads.button(label, content, file, on_click=on_use, disabled=refused, **look)


def _written(plan: HomeworkPlan, write: Callable[[Homework], bytes]) -> bytes:
    with SCHEDULER.serving(LONG) as turn:
        homework = finished(passing_on(deal(plan), lambda share: turn.wait()))
    return write(homework)
