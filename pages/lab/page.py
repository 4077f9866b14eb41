"""The page: the steps of tabs.py, and the buttons over each step's live view for opening files and going on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.errors import DataError, Question
from iaa_core.views.markup import styled
from pages.data import name_fields
from pages.lab import exports, opening, predicting, set_lab, split
from pages.lab.tabs import NUMBER_CODE
from pages.lessons.contents import LESSONS, open_tab_key
from pages.lessons.tab import Tab
from pages.shell import inputs, lesson, session, share, tables, upload
from pages.shell.fields import Fields
from pages.shell.messages import explaining, plain
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable


def show() -> None:
    lesson.show("Lab", lesson.Additions(_buttons, _rows, exports.offer, _code, _open_table))


def _code(tab: Tab) -> Sequence[Any]:
    scene = session.scene()
    return NUMBER_CODE.get(tab.key, tab.code) if scene.has_number(scene.lab_table) else tab.code


def _buttons(tab: Tab) -> None:
    if tab is split.TAB:
        _set_a_lab()
    titles = [each.title for each in LESSONS["Lab"]]
    if tab.title != titles[-1]:
        title = titles[titles.index(tab.title) + 1]
        label, icon = f"Next: {title.partition(' ')[2]}", ":material/arrow_forward:"
        st.button(label, icon=icon, type="primary", on_click=inputs.remember, args=[open_tab_key("Lab"), title])


def _rows(tab: Tab) -> None:
    if text := set_lab.instructions_of(session.scene()):
        with st.expander("Instructions for this lab", expanded=tab is split.TAB, icon=":material/assignment:"):
            inputs.html(styled("iaa-lab-instructions", text))
    _file_row(tab)


def _set_a_lab() -> None:
    """No frame shows the instructions, so typing them leaves the live view as it is."""
    visitor = session.visitor()
    if not (
        popover := st.popover("Set a lab", icon=":material/assignment:", key="iaa-set-lab", on_change="rerun")
    ).open:
        return

    def keep(text: str) -> None:
        visitor.go_on_with(visitor.scene.with_settings({set_lab.INSTRUCTIONS: text}))

    with popover, st.container(width=650, gap="xsmall", key="iaa-lab-to-set"):
        st.markdown("Students get this table, this split and your instructions, at step 1. They get none of your runs.")
        fields, more = Fields(("instructions", visitor.scene.lab_table)), {"max_chars": set_lab.LONGEST_INSTRUCTIONS}
        fields.lines("Instructions", set_lab.instructions_of(visitor.scene), keep, height=88, **more)
        with explaining():
            share.link_and_code(set_lab.for_students(visitor.scene), "Lab", "lab")


def _file_row(tab: Tab) -> None:
    """A step's button for a second file, and then why that was not opened, or else the choice of the target."""
    if tab is not split.TAB and tab is not predicting.TAB:
        session.visitor().lab_problem, session.visitor().question = "", None
        return
    visitor, scene = session.visitor(), session.scene()
    own = opening.own_key(scene) if tab is split.TAB else ""
    with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if tab is split.TAB:
            _second_file("test", "Add a test file", opening.with_test_file)
        else:
            _second_file("new", "Add a file to predict", opening.with_file_to_predict)
        if visitor.question:
            tables.show_question()
        elif visitor.lab_problem:
            st.error(plain(visitor.lab_problem), icon=":material/error:")
            st.button("Dismiss", on_click=lambda: setattr(session.visitor(), "lab_problem", ""), type="tertiary")
        elif own and not scene.workspace.tables[own].problem:
            with st.container(key="iaa-lab-class", horizontal=True, vertical_alignment="center", gap="xsmall"):
                name_fields.all_names(tables.own(own))
                upload.class_row(tables.own(own), with_notes=False)
        elif tab is split.TAB:
            st.caption("To use a table of your own, press **Upload** in the menu, or drop the file on this page.")


def _second_file(name: str, words: str, used: Callable[[Scene, OwnTable], Scene]) -> None:
    opened = partial(upload.open_file, lambda file: _open_second(file, used))
    upload.file_button(f"iaa-lab-open-{name}", words, opened, words=words)


def _open_table(file: OwnTable) -> None:
    """A new table starts at the first step."""
    visitor = session.visitor()
    upload.open_table(file)
    visitor.lab_problem = ""
    if not visitor.refused:
        visitor.scene = opening.with_table_in_use(visitor.scene).with_settings({open_tab_key("Lab"): split.TAB.title})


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
