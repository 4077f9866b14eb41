"""The sheets of one homework plan: their progress, the first one as a preview, and the files to download."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from iaa_core.data.phrases import counted, quoted
from iaa_core.practice.homework.class_list import doubts_about
from iaa_core.practice.homework.dealing import deal
from iaa_core.practice.homework.sheets import Homework
from iaa_core.scene import Scene
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, paragraph
from iaa_core.workspace.downloads import file_stem
from iaa_core.workspace.homework_plan import HomeworkPlan
from pages.live.jobs import Job, finished
from pages.live.stage import Sheet, Stage, Work
from pages.sharing.homework.answers_csv import answers_csv
from pages.sharing.homework.moodle import moodle_xml
from pages.sharing.homework.printing import key_html, sheets_html
from pages.shell import session
from pages.shell.live_view import live_view

_VIEW = "practice.homework"
_SHORT_PHRASE = 12  # characters
_MOST_PREVIEWED = 20  # problems
_Writer = Callable[[Homework, HomeworkPlan], bytes]
_FILES: tuple[tuple[str, str, str, _Writer], ...] = (
    ("Sheets", "sheets.html", "text/html", lambda homework, plan: sheets_html(homework)),
    ("Answer key", "answer key.html", "text/html", lambda homework, plan: key_html(homework, plan.phrase)),
    ("Answers (CSV)", "answers.csv", "text/csv", lambda homework, plan: answers_csv(homework)),
    ("Moodle XML", "moodle.xml", "application/xml", lambda homework, plan: moodle_xml(homework)),
)


def show(key: str) -> None:
    plan = session.scene().workspace.homework[key]
    live_view(_VIEW, partial(_stage, plan), offer=partial(_offer, key, plan))


def _stage(plan: HomeworkPlan, scene: Scene) -> Stage:
    def job() -> Job[Sheet]:
        homework = yield from deal(plan)
        return Sheet(lambda values: Frame(panels=_preview(homework), notes=_doubts(homework, plan)), result=homework)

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


def _doubts(homework: Homework, plan: HomeworkPlan) -> list[str]:
    doubts = doubts_about([sheet.student for sheet in homework.sheets if sheet.student])
    if len(plan.phrase) < _SHORT_PHRASE:
        doubts.append("This phrase is short. A student who guesses it can make the answer key.")
    return doubts


def _offer(key: str, shown: HomeworkPlan, result: object) -> None:
    if not isinstance(result, Homework):
        return
    visitor = session.visitor()

    def content(write: _Writer) -> bytes:
        """A field reports when it is left, so the click that asks for a file can also have changed the plan."""
        plan = visitor.scene.workspace.homework.get(key, shown)
        return write(result if plan == shown else finished(deal(plan)), plan)

    with st.container(key="iaa-homework-files", horizontal=True, gap="xsmall"):
        for label, name, media_type, write in _FILES:
            st.download_button(
                label, partial(content, write), f"{file_stem(shown.name)} {name}", media_type, f"iaa-homework-{name}",
                on_click="ignore", icon=":material/download:", type="primary" if label == "Sheets" else "secondary",
            )  # fmt: skip
