"""The page: the steps of tabs.py, and the buttons over each step's live view for opening files and going on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.errors import DataError, Question
from pages.lab import exports, opening, predicting, split
from pages.lab.tabs import NUMBER_CODE
from pages.lessons.contents import LESSONS, open_tab_key
from pages.lessons.tab import Tab
from pages.shell import inputs, lesson, session, tables, upload
from pages.shell.messages import plain
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable


def show() -> None:
    lesson.show("Lab", lesson.Additions(_next_button, _file_row, exports.offer, _code))


def _code(tab: Tab) -> Sequence[Any]:
    scene = session.scene()
    return NUMBER_CODE.get(tab.key, tab.code) if scene.has_number(scene.lab_table) else tab.code


def _next_button(tab: Tab) -> None:
    titles = [each.title for each in LESSONS["Lab"]]
    if tab.title != titles[-1]:
        title = titles[titles.index(tab.title) + 1]
        label, icon = f"Next: {title.partition(' ')[2]}", ":material/arrow_forward:"
        st.button(label, icon=icon, type="primary", on_click=inputs.remember, args=[open_tab_key("Lab"), title])


def _file_row(tab: Tab) -> None:
    """A step's uploaders, and then why the last file was not opened, or else the choice of the target."""
    if tab is not split.TAB and tab is not predicting.TAB:
        session.visitor().lab_problem, session.visitor().question = "", None
        return
    visitor, scene = session.visitor(), session.scene()
    own = opening.own_key(scene) if tab is split.TAB else ""
    with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if tab is split.TAB:
            _uploader("table", "Your table", _open_table)
            _uploader("test", "Test file, if you have one", lambda file: _open_second(file, opening.with_test_file))
        else:
            _uploader("new", "File to predict", lambda file: _open_second(file, opening.with_file_to_predict))
        if visitor.refused and tab is split.TAB:
            upload.refusal(visitor.refused, _open_table)
        elif visitor.question:
            tables.show_question()
        elif visitor.lab_problem:
            st.error(plain(visitor.lab_problem), icon=":material/error:")
            st.button("Dismiss", on_click=lambda: setattr(session.visitor(), "lab_problem", ""), type="tertiary")
        elif own and not scene.workspace.tables[own].problem:
            with st.container(key="iaa-lab-class", horizontal=True, vertical_alignment="center", gap="xsmall"):
                upload.class_row(tables.own(own), with_notes=False)


def _uploader(name: str, label: str, opened: Callable[[OwnTable], None]) -> None:
    upload.file_button(f"iaa-lab-open-{name}", label, partial(upload.open_file, opened), title=label)


def _open_table(file: OwnTable) -> None:
    visitor = session.visitor()
    upload.open_table(file)
    visitor.lab_problem = ""
    if not visitor.refused:
        visitor.scene = opening.with_table_in_use(visitor.scene)


def _open_second(file: OwnTable, opened: Callable[[Scene, OwnTable], Scene]) -> None:
    visitor = session.visitor()
    visitor.question, visitor.lab_problem = None, ""
    try:
        visitor.scene = opened(visitor.scene, file)
    except Question as question:
        tables.ask(question, lambda choices: _open_second(file.with_meaning(**choices), opened))
    except DataError as error:
        visitor.lab_problem = f"That file was not opened. {error}"
    visitor.refused = None
