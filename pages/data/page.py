"""The Data page from top to bottom: where the data comes from, the table, and what it adds up to."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import streamlit as st

from iaa_core.data.builtin import CLASS_MEANINGS, CREDITS, TABLES
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import MOST_POINTS, SAMPLE_SIZE
from iaa_core.data.projection import obstacle
from iaa_core.data.readers.reading import USUAL_BINS
from iaa_core.data.writing import dataset_csv
from iaa_core.errors import DataError
from iaa_core.views.data import summary
from pages.data import columns, rows, settings
from pages.live.stage import MINE
from pages.shell import downloads, inputs, large_files, page, session, tables, upload
from pages.shell.messages import plain
from pages.shell.navigation import page_of
from pages.shell.tables import Shown
from pages.workspace.downloads import csv_file, csv_name
from pages.workspace.table import OwnTable

_OWN_FILE = (
    "Drop a file here, or press **Upload** in the menu: CSV, Excel, ARFF, MATLAB, Parquet, JSON, ZIP and more, "
    "up to 20 MB."
)


def show() -> None:
    page.show("Data", _body)


def _body() -> None:
    scene = session.scene()
    dataset = scene.any_dataset(scene.source) if scene.has_number(scene.source) else scene.table
    dataset = dataset or scene.points.as_dataset()
    _sources(dataset)
    with st.container():  # always there, so that a refusal does not move, and so reset, what is below it
        if waiting := session.visitor().refused:
            _refusal(waiting)
        tables.show_problem()
    if scene.own_table and scene.own_table.problem:
        raise DataError(scene.own_table.problem)
    if len(dataset.y) == 0:
        raise DataError("The board is empty. Draw some points in the Playground, pick a table or open a file.")
    shown = tables.own(scene.source) if scene.own_table else tables.copy_of(dataset)
    if shown.table.problem:
        raise DataError(shown.table.problem)
    left, right = st.columns([5, 3], gap="medium")
    with left:
        tabs = {"Rows": rows.show, "Columns": columns.show, "Reading": settings.show}
        bound = inputs.bound_choice("data.tab", list(tabs))
        with inputs.open_tab(list(tabs), bound):
            tabs[inputs.value_in(bound)](shown)
    with right, st.container(gap="xsmall"):
        tables.class_question(shown)
        _target(shown)
        if meaning := CLASS_MEANINGS.get(scene.source):
            st.markdown(meaning)
        inputs.html(summary.size(dataset))
        inputs.html(summary.histogram(dataset.y) if dataset.task == "regression" else summary.class_counts(dataset))
        _notes(dataset)
        _onwards(dataset)


def _sources(dataset: Dataset) -> None:
    scene, page = session.scene(), session.visitor().data_page
    if not scene.on_table:
        page.drawn_source = scene.source
    options = {**scene.own_tables, page.drawn_source: MINE, **TABLES}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        # Streamlit tells options apart by their text, and does not notice that the text of the chosen one has changed.
        bound = inputs.showing("iaa-data-source", scene.source, _use, about=scene.own_tables)
        inputs.menu("Data", scene.told_apart(options), bound, label_visibility="collapsed", width=260)
        with st.popover("Paste", icon=":material/content_paste:"), st.form("iaa-data-paste", border=False):
            st.text_area("Cells copied from a spreadsheet", key="iaa-data-pasted", height=180, width=420)
            st.form_submit_button("Use this table", on_click=_paste, type="primary")
        downloads.button(
            "Download CSV",
            partial(csv_file, scene.own_table) if scene.own_table else partial(dataset_csv, dataset),
            csv_name(dataset.name),
            icon=":material/download:",
            disabled=len(dataset.y) == 0,
        )
        st.caption(_OWN_FILE, width="content")


def _use(source: str) -> None:
    session.set_scene(session.scene().with_source(source))


def _paste() -> None:
    text = session.widget_values()["iaa-data-pasted"] + "\n"
    large_files.receive(OwnTable.of_file("Pasted table", text.encode(errors="replace")), upload.open_on_data_page)


def _refusal(table: OwnTable) -> None:
    with st.container(border=True, gap="xsmall", key="iaa-refusal"):
        with st.container(horizontal=True, vertical_alignment="center"):
            upload.why_not_opened(table, upload.open_on_data_page, "The data below is unchanged.")
            st.button("Dismiss", on_click=upload.dismiss)
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            settings.settling_controls(Shown(table, upload.open_on_data_page), "refused")


def _target(shown: Shown) -> None:
    """The column to predict and, where it holds numbers, whether and how they are cut into classes."""
    reading = shown.table.reading
    column = reading.values.columns[reading.target]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        tables.class_column(shown)
        has_choice = tables.task_choice(shown)
    if not has_choice or shown.table.task == "regression" or not (reading.bins or column.nunique() > USUAL_BINS):
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        tables.cut_choice(shown)
        if reading.bins:
            ways, equal = {False: "size", True: "width"}, shown.table.meaning.equal_widths
            bound = shown.showing("widths", equal, lambda table, widths: table.with_meaning(equal_widths=widths))
            inputs.menu("Of equal", ways, bound, width=100)


def _notes(dataset: Dataset) -> None:
    scene = session.scene()
    if scene.own_table:
        if dataset.notes:
            st.markdown("**How it was read**")
            inputs.html(summary.guesses(dataset.notes))
        return
    source = CREDITS.get(scene.source, "These are the points on the Playground's board.")
    st.caption(plain(f"{source} A change made here gives you your own copy."))


def _onwards(dataset: Dataset) -> None:
    """Links to the pages that can use this table."""
    if dataset.task == "regression":
        st.caption("These pages predict numbers. The other pages need classes.")
        _links(upload.NUMBER_PAGES)
        return
    reason = obstacle(dataset)
    sample = f", and a stratified sample of {SAMPLE_SIZE:,} rows" * (len(dataset.y) > MOST_POINTS)
    if reason:
        st.info(plain(f"{reason} These pages use every column:"), icon=":material/info:")
    elif dataset.X.shape[1] > 2 or sample:
        st.caption(f"The Playground's board uses two columns at a time{sample}. The other pages use every column.")
    _links(("Playground", "Trees", "Bayes", "Evaluate", "Lab")[bool(reason) :])


def _links(titles: Sequence[str]) -> None:
    with st.container(horizontal=True, gap="xsmall", key="iaa-onwards"):
        for title in titles:
            address = {} if title == "Playground" else {"from": "data"}  # see inputs.follow_data_page
            st.page_link(page_of(title), label=title, icon=":material/arrow_forward:", query_params=address)
