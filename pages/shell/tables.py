"""Changing the table on show. A change that would leave no table is refused, and the table stays as it was."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.data.dataset import Dataset, Task
from iaa_core.data.points import MOST_CLASSES
from iaa_core.data.readers.reading import USUAL_BINS
from iaa_core.data.readers.roles import is_continuous
from iaa_core.errors import DataError, Question
from pages.shell import inputs, session
from pages.shell.messages import plain
from pages.shell.visitor import Answers
from pages.workspace.table import OwnTable

TARGET_LABELS: dict[Task, str] = {"classification": "Class column", "regression": "Column to predict"}
_TASKS: dict[Task, str] = {"regression": "A number", "classification": "Classes"}
_CUTS = {0: "No cut"} | {count: f"{count} classes" for count in range(2, MOST_CLASSES + 1)}


@dataclass(frozen=True)
class Shown:
    """A table on screen, and what to do with a changed version of it."""

    table: OwnTable
    use: Callable[[OwnTable], None]
    key: str = ""  # in the workspace, where the table may have changed since it was drawn

    def change(self, changed: Callable[[OwnTable], OwnTable]) -> None:
        try:
            self.use(changed(session.scene().workspace.tables.get(self.key, self.table)))
        except Question as question:
            ask(question, lambda choices: self.change(lambda table: changed(table).with_meaning(**choices)))
        except DataError as error:
            session.visitor().table_problem = f"That change was not made. {error}"

    def showing(self, key: str, value: Any, changed: Callable[[OwnTable, Any], OwnTable]) -> dict[str, Any]:
        """The arguments for a widget that shows `value`, and changes the table with what is picked."""
        name = f"iaa-data-{key}-{self.key or self.table.source.digest}"  # so that no value passes to another table
        return inputs.showing(name, value, lambda new: self.change(lambda table: changed(table, new)))


def own(key: str) -> Shown:
    def use(table: OwnTable) -> None:
        session.set_scene(session.scene().with_changed_table(key, _readable(table)))

    return Shown(session.scene().workspace.tables[key], use, key)


def copy_of(dataset: Dataset) -> Shown:
    """A built-in table, or the board's points. The first change adds a copy to the workspace."""
    page, identity = session.visitor().data_page, (dataset.name, dataset.digest)
    if page.copy is None or page.copy[0] != identity:
        page.copy = identity, OwnTable.of_dataset(replace(dataset, name=f"{dataset.name} (my copy)"))
    copy = page.copy[1]
    return Shown(copy, lambda table: session.set_scene(session.scene().with_changed_copy(copy, _readable(table))))


def _readable(table: OwnTable) -> OwnTable:
    if table.problem:
        raise Question(table.problem, table.answers) if table.answers else DataError(table.problem)
    return table


def ask(question: Question, again: Callable[[Mapping[str, Any]], None]) -> None:
    """Have the question shown. `again` repeats what was tried, with the choices of the answer."""
    session.visitor().question = str(question), {words: partial(again, c) for words, c in question.answers.items()}


def show_question() -> None:
    visitor = session.visitor()
    if visitor.question:
        with st.container(key="iaa-question", horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.warning(plain(visitor.question[0]), icon=":material/help:")
            answer_buttons({**visitor.question[1], "Cancel": lambda: None}, "change")


def answer_buttons(answers: Answers, name: str) -> None:
    def give(answer: Callable[[], None]) -> None:
        session.visitor().question = None
        answer()

    for words, answer in answers.items():
        key = f"iaa-answer-{name}-{words}"
        st.button(plain(words), key, on_click=session.action(key, partial(give, answer)))


def show_problem() -> None:
    """Say why the last change was not made: once, or until its question is answered."""
    show_question()
    visitor = session.visitor()
    problem, visitor.table_problem = visitor.table_problem, ""
    if problem:
        st.error(plain(problem), icon=":material/error:")


def class_column(shown: Shown, prefix: str = "upload", **more: Any) -> None:
    bound = shown.showing(f"{prefix}-target", shown.table.class_column, OwnTable.with_target)
    inputs.menu(TARGET_LABELS[shown.table.task], shown.table.column_names, bound, **more)


def task_choice(shown: Shown, **more: Any) -> bool:
    """Whether the target is a number or classes. Returns False, and draws nothing, if it can only be classes."""
    reading, task = shown.table.reading, shown.table.task
    column = reading.values.columns[reading.target]
    if column.dtype.kind != "f" or not (reading.bins or task == "regression" or column.nunique() > 2):
        return False
    bound = shown.showing(f"task-{reading.target}", task, OwnTable.with_task)
    options: dict[str, Any] = {"default": task, "format_func": _TASKS.__getitem__, "required": True}
    st.segmented_control("Predict it as", list(_TASKS), **options, **bound, **more)
    return True


def cut_choice(shown: Shown, **more: Any) -> None:
    reading = shown.table.reading
    bound = shown.showing(f"bins-{reading.target}", reading.bins, OwnTable.with_cut)
    inputs.menu("Cut into", _CUTS, bound, width=130, **more)


def cut_button(shown: Shown) -> None:
    """For a page that needs classes, where the target is a number."""
    key, cut = f"iaa-cut-{shown.key}", partial(shown.change, partial(OwnTable.with_cut, bins=USUAL_BINS))
    st.button(f"Cut it into {USUAL_BINS} classes", key, on_click=session.action(key, cut), type="primary")


def class_question(shown: Shown) -> None:
    """Where the guess of the target was a close call, ask."""
    reading = shown.table.reading
    if not reading.rivals:
        return
    with st.container(key="iaa-class-question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        names = reading.target, *reading.rivals
        has_number = any(is_continuous(reading.values.columns[name]) for name in names)
        question = "Which column do you want to predict?" if has_number else "Which column is the class?"
        st.markdown(f"**{question}** The file does not make it clear.", width="content")
        for j, name in enumerate(names):
            key, answer = f"iaa-class-answer-{j}", partial(shown.change, partial(OwnTable.with_target, name=name))
            st.button(plain(name), key, on_click=session.action(key, answer))
