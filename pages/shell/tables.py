"""Changing the table on show. A change that would leave no table is refused, and the table stays as it was."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError, Question
from pages.shell import inputs, session
from pages.shell.messages import plain
from pages.shell.visitor import Answers
from pages.workspace.table import OwnTable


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
    inputs.menu("Class column", shown.table.column_names, bound, **more)


def class_question(shown: Shown) -> None:
    """Where the guess of the class column was a close call, ask."""
    reading = shown.table.reading
    if not reading.rivals:
        return
    with st.container(key="iaa-class-question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**Which column is the class?** The file does not make it clear.", width="content")
        for j, name in enumerate((reading.target, *reading.rivals)):
            key, answer = f"iaa-class-answer-{j}", partial(shown.change, partial(OwnTable.with_target, name=name))
            st.button(plain(name), key, on_click=session.action(key, answer))
