"""The page: the tabs of tabs.py, and what they do with a table of the visitor's."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from pages.lessons.tab import Tab
from pages.regression import descent
from pages.regression.data import DATA, PASSES, Source
from pages.shell import lesson, session, tables, upload
from pages.shell.messages import plain
from pages.shell.navigation import page_of
from pages.workspace.table import OwnTable


def show() -> None:
    lesson.show("Regression", lesson.Additions(row=_file_row, open_table=_open_table))


def _file_row(tab: Tab) -> None:
    """How the table on the board was read."""
    scene = session.scene()
    table = scene.workspace.tables.get(key := tab.stage(scene).values[DATA])
    if not table or table.problem or session.visitor().refused:
        return
    with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
        address = {} if key == scene.source else {"table": key}
        st.page_link(page_of("Data"), label="See how it was read", icon=":material/table:", query_params=address)
        label = "Use every column in the Lab"
        st.page_link(page_of("Lab"), label=label, icon=":material/science:", query_params={"use": key})
        tables.show_problem()
        if table.task == "regression" and (notes := table.dataset.notes):  # others speak of classes
            st.caption(plain(" ".join(notes)), wrap=False)


def _open_table(table: OwnTable) -> None:
    """On this page, a target of whole numbers is a number to predict too, unless it has only two values."""
    y = None if table.problem else table.dataset.y
    if y is None or (y.dtype.kind == "i" and y.nunique() > 2):
        as_number = replace(table, meaning=replace(table.meaning, task="regression"))
        table = table if as_number.problem else as_number
    upload.open_table(table)
    scene = session.scene()
    if not table.problem and Source.of(scene, PASSES).values[DATA] != scene.source:  # it has no 0 and 1 to predict
        session.set_scene(scene.with_settings({descent.KIND: "linear"}))
