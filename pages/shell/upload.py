"""Opening the visitor's file, on the Playground or the Data page. The server holds it in memory only."""

from __future__ import annotations

from typing import cast

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from iaa_core.data.readers.limits import MOST_BYTES
from iaa_core.workspace.table import OwnTable
from pages.shell import inputs, session, tables

_REFUSED, _TURN = "iaa-upload-refused", "iaa-upload-turn"

# Streamlit's web server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MOST_BYTES


def upload_status() -> None:
    """One low row for the Playground: why a file was not opened, or the table's class column. Otherwise nothing."""
    scene, waiting = session.scene(), refused()
    if not (waiting or (scene.own_table and scene.table)):
        return
    with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if waiting:
            st.error(inputs.plain(f"{waiting.name} was not opened. {waiting.problem}"), icon=":material/error:")
            if waiting.findings.format:
                st.page_link("pages/data.py", label="Choose how to read it", icon=":material/tune:")
            st.button("Dismiss", on_click=dismiss, type="tertiary")
            return
        shown = tables.own(scene.source)
        st.markdown("Class column", width="content")
        tables.class_column(shown, label_visibility="collapsed", width=200)
        st.page_link("pages/data.py", label="See how it was read", icon=":material/table:")
        tables.show_problem()
        if shown.table.reading.rivals:
            tables.class_question(shown)
        elif notes := shown.table.dataset.notes:
            st.caption(inputs.plain(" ".join(notes)), wrap=False)


def uploader() -> None:
    """It takes a file and is then replaced by a new, empty one, so that the same file can be opened again."""
    key = f"iaa-upload-file-{st.session_state.get(_TURN, 0)}"

    def take() -> None:
        # A request that crossed the upload still names the file, which Streamlit then reports as deleted.
        if isinstance(file := st.session_state[key], UploadedFile):
            st.session_state[_TURN] = st.session_state.get(_TURN, 0) + 1
            open_table(OwnTable.of_file(file.name, file.getvalue()))
            # Streamlit would keep its own copy of every file until the session ends.
            if (run := get_script_run_ctx()) and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
                run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)

    with st.container(key="iaa-uploader", width="content"):
        st.file_uploader("Open a table", key=key, on_change=take, label_visibility="collapsed", width=290)


def open_table(table: OwnTable) -> None:
    """Add a new file to the workspace and use it. One that cannot be read waits to be settled, and the data stays."""
    st.session_state[_REFUSED] = table if table.problem else None
    if not table.problem:
        visitor = session.visitor()
        visitor.scene = visitor.scene.with_table(table)
        visitor.uploaded, visitor.notice = visitor.scene.source, None


def refused() -> OwnTable | None:
    return cast("OwnTable | None", st.session_state.get(_REFUSED))


def dismiss() -> None:
    st.session_state[_REFUSED] = None
