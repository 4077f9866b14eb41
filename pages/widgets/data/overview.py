"""The Data page from top to bottom: where the data comes from, the table, and what it adds up to."""

from __future__ import annotations

import streamlit as st

from iaa_core.data.builtin import CREDITS, TABLES
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import MOST_CLASSES, SAMPLE_SIZE
from iaa_core.data.projection import obstacle
from iaa_core.data.readers.reading import USUAL_BINS, Reading
from iaa_core.data.writing import dataset_csv
from iaa_core.errors import DataError
from iaa_core.lessons.data.draft import Draft
from iaa_core.stage import MINE
from iaa_core.views.data import summary
from pages.widgets import inputs, share, state, upload
from pages.widgets.data import columns, rows, settings


def show() -> None:
    dataset = state.table() or state.points().as_dataset()
    _sources(dataset)
    with st.container():  # always there, so that a refusal does not move, and so reset, what is below it
        if waiting := upload.refused():
            _refusal(waiting)
        if problem := upload.last_problem():
            st.error(inputs.plain(f"That change was not made. {problem}"), icon=":material/error:")
    if len(dataset.y) == 0:
        raise DataError("The board is empty. Draw some points in the Playground, pick a table or open a file.")
    draft = upload.draft_of(dataset)
    if draft.reading is None:
        raise DataError(draft.problem)
    left, right = st.columns([5, 3], gap="medium")
    with left:
        tabs = {"Rows": rows.show, "Columns": columns.show, "Reading": settings.show}
        for tab, body in zip(st.tabs(list(tabs), **inputs.bound_choice("data.tab", list(tabs))), tabs, strict=True):
            if tab.open:
                with tab:
                    tabs[body](draft)
    with right, st.container(gap="xsmall"):
        _classes(draft, draft.reading)
        inputs.html(summary.size(dataset))
        inputs.html(summary.class_counts(dataset))
        _notes(dataset)
        _onwards(dataset)


def _sources(dataset: Dataset) -> None:
    scene = state.scene()
    if scene.table is None:
        st.session_state["iaa-data-drawn"] = scene.source
    options = {"upload": scene.upload.name or "My table"} if scene.upload else {}
    earlier = {f"earlier:{name}": draft for name, draft in upload.earlier().items()}
    options |= {key: draft.name for key, draft in earlier.items()}
    given = {st.session_state.get("iaa-data-drawn", "moons"): MINE, **TABLES}
    # A menu tells its options apart by their text.
    options = {key: f"{name} (mine)" if name in given.values() else name for key, name in options.items()} | given

    def use(source: str) -> None:
        if source in earlier:
            upload.change(earlier[source])
        else:
            state.use_source(source)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        # The upload's name is part of the key: a menu does not notice that the text of its chosen option has changed.
        bound = inputs.showing(f"iaa-data-source-{hash(options.get('upload'))}", scene.source, use)
        st.selectbox(
            "Data", list(options), format_func=options.__getitem__, label_visibility="collapsed", width=260, **bound
        )
        upload.uploader()
        with st.popover("Paste", icon=":material/content_paste:"), st.form("iaa-data-paste", border=False):
            st.text_area("Cells copied from a spreadsheet", key="iaa-data-pasted", height=180, width=420)
            st.form_submit_button("Use this table", on_click=_paste, type="primary")
        st.download_button(
            "Download CSV",
            lambda: dataset_csv(dataset),
            f"{dataset.name.rpartition('.')[0] or dataset.name or 'table'}.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
            disabled=len(dataset.y) == 0,
        )
        st.caption("CSV, text, Excel, ODS, ARFF, Orange, MATLAB, LIBSVM or JSON; up to 20 MB", width="content")


def _paste() -> None:
    text = st.session_state["iaa-data-pasted"] + "\n"
    upload.open_draft(Draft.of_file("Pasted table", text.encode(errors="replace")))


def _refusal(draft: Draft) -> None:
    with st.container(border=True, gap="xsmall", key="iaa-refusal"):
        with st.container(horizontal=True, vertical_alignment="center"):
            text = f"{draft.name} was not opened. {draft.problem} The data below is unchanged."
            st.error(inputs.plain(text), icon=":material/error:")
            st.button("Dismiss", on_click=upload.dismiss)
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            settings.layout_controls(draft, "refused")
            if draft.table and len(draft.table.columns) > 1:
                settings.decimal_control(draft, "refused", upload.open_draft)
                upload.class_column(draft, "refused", upload.open_draft, width=170)


def _classes(draft: Draft, reading: Reading) -> None:
    """The class column and, where it holds numbers, how they are cut into classes."""
    column = reading.values.columns[reading.target]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        upload.class_column(draft)
        if column.dtype.kind != "f" or not (reading.bins or column.nunique() > USUAL_BINS):
            return
        cuts = {0: "No cut"} | {count: f"{count} classes" for count in range(2, MOST_CLASSES + 1)}
        bound = inputs.showing(
            "iaa-data-bins", reading.bins, lambda count: upload.change(draft.with_meaning(bins=count))
        )
        st.selectbox("Cut into", list(cuts), format_func=cuts.__getitem__, width=130, **bound)
        if reading.bins:
            ways = {False: "size", True: "width"}
            equal = draft.meaning.equal_widths
            bound = inputs.showing(
                "iaa-data-widths", equal, lambda widths: upload.change(draft.with_meaning(equal_widths=widths))
            )
            st.selectbox("Of equal", list(ways), format_func=ways.__getitem__, width=100, **bound)


def _notes(dataset: Dataset) -> None:
    scene = state.scene()
    if scene.source == "upload":
        if dataset.notes:
            st.markdown("**How it was read**")
            inputs.html(summary.guesses(dataset.notes))
        return
    source = CREDITS.get(scene.source, "These are the points on the Playground's board.")
    st.caption(inputs.plain(f"{source} A change made here gives you your own copy."))


def _onwards(dataset: Dataset) -> None:
    """Links to the pages that can use this table."""
    reason = obstacle(dataset)
    sample = f", and a stratified sample of {SAMPLE_SIZE:,} rows" * (len(dataset.y) > SAMPLE_SIZE)
    if reason:
        st.info(inputs.plain(f"{reason} These pages use every column:"), icon=":material/info:")
    elif dataset.X.shape[1] > 2 or sample:
        st.caption(f"The Playground's board uses two columns at a time{sample}. The other pages use every column.")
    with st.container(horizontal=True, gap="xsmall", key="iaa-onwards"):
        for title in ("Playground", "Trees", "Bayes", "Evaluate")[bool(reason) :]:
            st.page_link(share.script_of(title), label=title, icon=":material/arrow_forward:")
